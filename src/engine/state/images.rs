//! Rows as images. A row's last column is its record mode (`0RECORDMODE`), which says whether the
//! row is new, the state before or after a change, or a deletion.

use super::batch::Updates;
use crate::data::{Aggregation, Column, RecordMode, Rows};
use crate::model::Object;

/// The same rows, all with this record mode.
pub fn with_mode(rows: &Rows, mode: RecordMode) -> Rows {
    let mut rows = rows.clone();
    let length = rows.len();
    if let Some(last) = rows.columns.last_mut() {
        *last = Column::constant(mode.code(), length);
    }
    rows
}

/// The rows with the sign of every key figure turned.
pub fn negated(object: &Object, rows: &Rows) -> Rows {
    let mut rows = rows.clone();
    for (column, field) in rows.columns.iter_mut().zip(&object.fields) {
        if field.kind.is_key_figure() {
            let values: Vec<i64> = column.to_vec().iter().map(|value| -value).collect();
            *column = Column::from_values(&values);
        }
    }
    rows
}

/// Rows that delete these keys.
pub fn deletions(object: &Object, keys: &Rows) -> Rows {
    let columns: Vec<Option<usize>> = (0..object.width())
        .map(|column| Some(column).filter(|_| column < object.key_width))
        .collect();
    with_mode(&keys.reshape(&columns), RecordMode::Delete)
}

/// Updates that replace whole rows.
pub fn overwriting(object: &Object) -> Updates {
    vec![Some(Aggregation::Overwrite); object.width()].into()
}
