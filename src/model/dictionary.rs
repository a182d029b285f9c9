//! The model as ABAP sees it: BW's generated table names, and fields as data elements.

use std::rc::Rc;

use super::{Model, Object, Role, TEXTS_SUFFIX};
use crate::data::Field;
use crate::language::{Catalog, DatabaseTable};

/// How a table's name is made from its object's, and whether it is the inbound table. `None`
/// stands for the one table that a report would read.
pub const TABLE_NAMES: [(&str, &str, Option<bool>); 8] = [
    ("A", "00", None),
    ("A", "40", Some(true)),
    ("A", "1", Some(true)),
    ("A", "2", Some(false)),
    ("P", "", None),
    ("Q", "", None),
    ("M", "", None),
    ("T", "", None),
];

impl Model {
    /// The object behind a [`DatabaseTable`], and whether that is its inbound table.
    pub fn database_table(&self, id: usize) -> (&Rc<Object>, bool) {
        (&self.objects[id / 2], id % 2 == 1)
    }

    fn table_of(&self, name: &str, is_inbound: Option<bool>) -> Option<DatabaseTable> {
        let (at, object) =
            self.objects.values().enumerate().find(|(_, object)| object.name.eq_ignore_ascii_case(name))?;
        let is_inbound = is_inbound.unwrap_or(object.role() == Role::Appending);
        let exists = if is_inbound { object.kind.inbound_table() } else { object.kind.active_table() }.is_some();
        (exists && object.kind != super::ObjectKind::Cube && object.kind.is_provider()).then(|| DatabaseTable {
            id: 2 * at + usize::from(is_inbound),
            fields: object.fields.clone(),
            key_width: if is_inbound { 0 } else { object.key_width },
        })
    }
}

impl Catalog for Model {
    fn table(&self, name: &str) -> Option<DatabaseTable> {
        let (zero, generated) = name
            .strip_prefix("/BIC/")
            .map(|rest| ("", rest))
            .or(name.strip_prefix("/BI0/").map(|rest| ("0", rest)))
            .unzip();
        let by_pattern = |&(prefix, suffix, is_inbound): &(&str, &str, Option<bool>)| {
            let own = generated?.strip_prefix(prefix)?.strip_suffix(suffix)?;
            let table =
                self.table_of(&format!("{}{own}{}", zero?, if prefix == "T" { TEXTS_SUFFIX } else { "" }), is_inbound)?;
            ((self.database_table(table.id).0.role() == Role::Master) == (prefix != "A")).then_some(table)
        };
        TABLE_NAMES.iter().find_map(by_pattern).or_else(|| self.table_of(name, None))
    }

    fn field(&self, name: &str) -> Option<Rc<Field>> {
        self.fields.values().find(|field| field.name.eq_ignore_ascii_case(name)).cloned()
    }
}
