//! What a `create_adso` step adds to the model.
//!
//! It is short for three definitions: a field-based ADSO with the fields of a template, the 1:1
//! transformation from that template, and the DTP.

use super::assignment::{Assignment, DefinitionPath};
use crate::model::keys::{adso, transformation};
use crate::model::{Node, Object, ObjectKind, SectionKind};
use crate::scenario::format::step::{ADSO_KEY, ADSO_TYPE};

/// The names of the three definitions.
pub struct CreatedAdso {
    pub adso: String,
    pub transformation: String,
    pub dtp: String,
}

impl CreatedAdso {
    pub fn named(name: &str) -> CreatedAdso {
        CreatedAdso {
            adso: name.into(),
            transformation: format!("T_{name}"),
            dtp: format!("TO_{name}"),
        }
    }

    pub fn definitions(&self, template: &Object, step: &Node) -> [Assignment; 3] {
        // The template's fields that are not in the key are data fields.
        let key = ADSO_KEY.get(step).cloned().unwrap_or(Node::list::<Node>([]));
        let key_names = ADSO_KEY.of(step);
        let fields = template.own_fields().iter().map(|field| &field.name);
        let data = fields.filter(|field| !key_names.contains(field)).cloned();
        let usual_kind =
            if key.items().is_empty() { ObjectKind::StagingAdso } else { ObjectKind::StandardAdso };
        let kind = ADSO_TYPE.get(step).cloned().unwrap_or(adso::TYPES.name_of(usual_kind).into());
        let store = Node::table([
            (adso::TYPE.name, kind),
            (adso::DATA.name, Node::list(data)),
            (adso::KEY.name, key),
            (adso::FIELD_BASED.name, true.into()),
        ]);
        let ends = ends(&template.name, &self.adso);
        let define =
            |section, name, node| DefinitionPath::at(section, name).assign(&[], Some(node));
        [
            define(SectionKind::Adso, &self.adso, store),
            define(SectionKind::Transformation, &self.transformation, ends.clone()),
            define(SectionKind::Dtp, &self.dtp, ends),
        ]
    }
}

/// A transformation or a DTP that has only its *ends*: a source and a target.
pub(super) fn ends(source: &str, target: &str) -> Node {
    Node::table([
        (transformation::SOURCE.name, source.into()),
        (transformation::TARGET.name, target.into()),
    ])
}
