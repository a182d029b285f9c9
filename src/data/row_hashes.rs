//! Hashes of rows by their values, for comparing rows of warehouses whose dictionary codes differ.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use super::{Column, Distinct, Field, Rows, decimal, is_reject, mix};

/// A hash of each row. The columns `as_text` go by how their values are written, so that equal
/// values of different types are the same.
pub fn row_hashes(fields: &[Rc<Field>], rows: &Rows, as_text: &[usize]) -> Vec<u64> {
    let mut hashes = vec![0u64; rows.len()];
    for (position, (field, column)) in fields.iter().zip(&rows.columns).enumerate() {
        let as_text = as_text.contains(&position);
        // A number is the same in every warehouse, so it can stand for itself.
        let has_only_numbers = field.kind.is_key_figure() && !Field::has_rejects(column);
        let hashed = (as_text || !has_only_numbers).then(|| value_hashes(field, column, as_text));
        let values = hashed.as_ref().unwrap_or(column);
        values.fold_into(&mut hashes, |hash, value| mix(mix(!hash) ^ value as u64));
    }
    hashes
}

/// Hashes each distinct value of a column once.
fn value_hashes(field: &Field, column: &Column, as_text: bool) -> Column {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let hash = |&value: &i64| {
        let is_number = field.kind.is_key_figure() && !is_reject(value);
        match (is_number, as_text) {
            (true, false) => value,
            (true, true) => {
                let text = decimal::format(value.into(), field.kind.decimals());
                hasher.hash_one(decimal::normalize(&text).unwrap_or(text)) as i64
            }
            (false, true) => hasher.hash_one(field.format(value)) as i64,
            (false, false) => hasher.hash_one(&*field.text(value)) as i64,
        }
    };
    let distinct = Distinct::of(column);
    distinct.spread(&distinct.values.iter().map(hash).collect::<Vec<_>>())
}
