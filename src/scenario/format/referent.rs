//! What the names in a step stand for, and which names a form offers for them.

use super::verb::{Verb, verb};
use crate::model::format::referent::{DTPS, STORES};
use crate::model::format::{FieldEntry, FormDraft, Noun, Referent};
use crate::model::{ObjectKind, Role};

pub const SOURCES: Referent = Referent::new(Noun::Origin, sources);

pub const TEMPLATES: Referent = Referent::new(Noun::DataSource, sources);

pub const PROVIDERS: Referent = Referent::new(Noun::Store, |draft| {
    [(STORES.offered)(draft), draft.inventory.providers.clone()].concat()
});

/// A name that the step itself defines.
pub const NEW_STORE: Referent = Referent::new(Noun::Store, |_| Vec::new());

/// What a technical failure can strike: the run of a DTP, or the activation of a store.
pub const DTPS_AND_ACTIVATED_STORES: Referent = Referent::new(Noun::DtpOrStore, |draft| {
    let stores = draft.inventory.objects_where(&|object| is_activated(object.kind.role()));
    [(DTPS.offered)(draft), stores].concat()
});

/// The fields of the rows that the step acts on.
pub const ROW_FIELDS: Referent =
    Referent::new(Noun::Field, |draft| FieldEntry::names(row_fields(draft)));

pub const ROW_CHARACTERISTICS: Referent =
    Referent::new(Noun::Field, |draft| FieldEntry::characteristics(row_fields(draft)));

pub fn is_activated(role: Role) -> bool {
    matches!(role, Role::Keyed | Role::Additive)
}

fn sources(draft: &FormDraft) -> Vec<String> {
    let kinds = [ObjectKind::SourceTable, ObjectKind::DataSource];
    draft.inventory.objects_where(&|object| kinds.contains(&object.kind))
}

/// The fields of the step's object, of its DTP's source or of its template. For any other subject,
/// such as a table or a MultiProvider, all fields of the model are offered.
fn row_fields<'a>(draft: &FormDraft<'a>) -> &'a [FieldEntry] {
    let inventory = draft.inventory;
    let object = match verb(draft.node) {
        (Some(Verb::CreateAdso), _) => draft.object(TEMPLATE_KEY),
        (_, subject) => {
            let dtp = inventory.dtps.iter().find(|dtp| dtp.name == subject);
            inventory.object(dtp.map_or(subject, |dtp| &dtp.source))
        }
    };
    object.map_or(&inventory.fields, |object| &object.fields)
}

/// The key of a `create_adso` step that names the object whose fields the step's `key` lists.
pub const TEMPLATE_KEY: &str = "template";
