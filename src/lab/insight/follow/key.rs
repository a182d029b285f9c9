//! The values that are followed, and how they are recognised in each store.

use std::collections::HashMap;

use crate::data::{Condition, Rows, Selection};
use crate::lab::insight::rows::{describe, read_value};
use crate::message;
use crate::message::Message;
use crate::model::{Dtp, Model, Object, Origin};

pub struct FollowedKey {
    /// Pairs of a field and its value, as the user gave them.
    pub values: Vec<(String, String)>,
    /// A rule may copy a field into one of another name. For an object and a position in `values`,
    /// this has that other name.
    aliases: HashMap<(String, usize), String>,
}

impl FollowedKey {
    pub fn new(model: &Model, values: &[(String, String)]) -> FollowedKey {
        let mut key = FollowedKey { values: values.into(), aliases: HashMap::new() };
        // Each round carries a name at least one DTP further, whatever the order of the DTPs.
        for _ in 0..model.dtps.len() {
            let known = key.aliases.len();
            for dtp in model.dtps.values() {
                key.add_aliases(dtp);
            }
            if key.aliases.len() == known {
                break;
            }
        }
        key
    }

    /// Follows the direct assignments of a DTP's transformation, forwards and backwards.
    fn add_aliases(&mut self, dtp: &Dtp) {
        for (to, rule) in dtp.transformation.groups[0].iter().enumerate() {
            let Origin::Direct { column: from, .. } = rule.origin else { continue };
            for part in 0..self.values.len() {
                let in_source = self.column_in(&dtp.source, part);
                let in_target = self.column_in(&dtp.target, part);
                let (object, column) = match (in_source, in_target) {
                    (Some(known), None) if known == from => (&dtp.target, to),
                    (None, Some(known)) if known == to => (&dtp.source, from),
                    _ => continue,
                };
                let alias = object.fields[column].name.clone();
                self.aliases.insert((object.name.clone(), part), alias);
            }
        }
    }

    fn column_in(&self, object: &Object, part: usize) -> Option<usize> {
        let (field, _) = &self.values[part];
        object.column(self.aliases.get(&(object.name.clone(), part)).unwrap_or(field))
    }

    /// Selects the key's rows in an object, unless the object lacks one of the fields.
    pub fn selection(&self, object: &Object) -> Option<Selection> {
        let mut selection = Selection::default();
        for (part, (_, text)) in self.values.iter().enumerate() {
            let column = self.column_in(object, part)?;
            let field = &object.fields[column];
            // A value that does not fit the field can still lie in a PSA or on an error stack.
            let value = read_value(field, text).unwrap_or_else(|_| field.reject(text));
            selection.conditions.push(Condition::equal(column, field, value));
        }
        Some(selection)
    }

    /// The key's rows among some rows of an object.
    pub fn among(&self, object: &Object, parts: &[Rows]) -> Rows {
        let mut found = Rows::empty(object.width());
        if let Some(selection) = self.selection(object) {
            for part in parts {
                found.append(&selection.filter(part));
            }
        }
        found
    }
}

/// "ORDER 1, QTY 5", or "3 rows, the last with ORDER 1, QTY 5". There must be a row.
pub fn describe_rows(object: &Object, rows: &Rows) -> Message {
    let last = describe(object, rows, rows.len() - 1, None);
    if rows.len() == 1 { last } else { message!(FollowSeveralRows { rows: rows.len(), last }) }
}
