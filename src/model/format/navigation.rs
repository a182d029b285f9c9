//! Follows a key from the shape of a table to the shape of that key's value.

use super::description::{MapKeys, ValueShape};
use super::selection::SELECTION;
use crate::model::node::Node;

impl ValueShape {
    /// What a key is in a table of this shape, and the shape of its value. A list stands for its
    /// items. `table`, if it is at hand, decides between several shapes that have such a key.
    pub fn entry(&self, key: &str, table: Option<&Node>) -> Option<(MapKeys, ValueShape)> {
        match *self {
            ValueShape::Table(keys) => Some((MapKeys::Any, keys.key(key)?.shape)),
            ValueShape::Map { keys, values, .. } => Some((keys, *values)),
            ValueShape::Selection(_) => SELECTION.entry(key, table),
            ValueShape::List { items: inner, .. } | ValueShape::Named(_, inner) => {
                inner.entry(key, table)
            }
            ValueShape::AnyOf(shapes) => {
                let chosen = table.and_then(|table| shapes.iter().find(|shape| shape.leads(table)));
                chosen.into_iter().chain(shapes).find_map(|shape| shape.entry(key, table))
            }
            _ => None,
        }
    }

    /// Whether a table has this shape's first key, which is a step's verb or a rule's type.
    fn leads(&self, table: &Node) -> bool {
        let ValueShape::Table(keys) = self else { return false };
        keys.listed.first().is_some_and(|key| key.is_required() && key.get(table).is_some())
    }
}
