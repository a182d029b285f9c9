//! The `set` of a step that edits rows by hand, in the PSA or on an error stack. Its values are
//! pairs of a column and a cell.

use crate::data::{Column, Condition, Rows, Selection};
use crate::message;
use crate::message::Message;
use crate::model::Object;

pub fn assign_values(rows: &mut Rows, positions: &[u32], values: &[(usize, i64)]) {
    for &(column, value) in values {
        rows.columns[column].scatter(positions, &Column::constant(value, positions.len()));
    }
}

/// Selects the rows that have these values.
pub fn having_values(object: &Object, values: &[(usize, i64)]) -> Selection {
    let equal =
        |&(column, value): &(usize, i64)| Condition::equal(column, &object.fields[column], value);
    Selection { conditions: values.iter().map(equal).collect() }
}

/// A clause for each value: `QTY becomes “20”`.
pub fn describe_values(object: &Object, values: &[(usize, i64)]) -> Vec<Message> {
    let clause = |&(column, value): &(usize, i64)| {
        let field = &object.fields[column];
        message!(FieldBecomes { field: &field.name, value: field.format(value) })
    };
    values.iter().map(clause).collect()
}
