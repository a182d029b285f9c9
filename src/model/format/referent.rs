//! What the name in a key stands for, and which names a form offers for it.

use super::draft::FormDraft;
use super::inventory::FieldEntry;

#[derive(Clone, Copy)]
pub struct Referent {
    pub noun: Noun,
    pub offered: fn(&FormDraft) -> Vec<String>,
}

/// What a message calls the thing that a name must stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Field,
    SourceTable,
    DataSource,
    /// A source table or a DataSource.
    Origin,
    /// A DataSource or a store.
    Object,
    Store,
    Dso,
    Dtp,
    DtpOrStore,
    Chain,
    /// A process of the same chain. Its name is not one of the model's.
    Process,
}

impl Noun {
    /// For the catalogue to choose a sentence by.
    pub fn keyword(self) -> &'static str {
        match self {
            Noun::Field => "field",
            Noun::SourceTable => "source-table",
            Noun::DataSource => "datasource",
            Noun::Origin => "origin",
            Noun::Object => "object",
            Noun::Store => "store",
            Noun::Dso => "dso",
            Noun::Dtp => "dtp",
            Noun::DtpOrStore => "dtp-or-store",
            Noun::Chain => "chain",
            Noun::Process => "process",
        }
    }
}

impl Referent {
    pub const fn new(noun: Noun, offered: fn(&FormDraft) -> Vec<String>) -> Referent {
        Referent { noun, offered }
    }
}

pub const FIELDS: Referent =
    Referent::new(Noun::Field, |draft| FieldEntry::names(&draft.inventory.fields));

pub const CHARACTERISTICS: Referent =
    Referent::new(Noun::Field, |draft| FieldEntry::characteristics(&draft.inventory.fields));

pub const OBJECTS: Referent =
    Referent::new(Noun::Object, |draft| draft.inventory.objects_where(&|_| true));

pub const STORES: Referent = Referent::new(Noun::Store, |draft| {
    draft.inventory.objects_where(&|object| object.kind.is_provider())
});

pub const DTPS: Referent = Referent::new(Noun::Dtp, |draft| {
    draft.inventory.dtps.iter().map(|dtp| dtp.name.clone()).collect()
});

pub const CHAINS: Referent = Referent::new(Noun::Chain, |draft| draft.inventory.chains.clone());
