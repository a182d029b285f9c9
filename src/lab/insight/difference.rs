//! The rows in which two warehouses differ. Each has its own codes, so rows are compared by a hash of their text.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::rows::cell;
use super::{TableDifference, TableSide};
use crate::data::{Distinct, FAULT_FIELDS, TECHNICAL_KEY};
use crate::engine::{Table, Warehouse};
use crate::model::Role;

const LISTED_ROWS: usize = 20;
const CHUNK: usize = 100_000;

/// The stored tables of both, and the reports that are more than an active table.
pub fn compared_tables(sides: [&Warehouse; 2]) -> Vec<String> {
    let mut names = Vec::new();
    for warehouse in sides {
        for name in warehouse.table_names() {
            let (owner, table) = name.split_once('.').unwrap_or_default();
            let is_compared = match (table, warehouse.model().objects.get(owner)) {
                ("report", object) => {
                    object.is_none_or(|object| matches!(object.role(), Role::Additive | Role::Appending))
                }
                ("requests" | "odq_requests", _) => false,
                (_, object) => object.is_some() || table == "errors",
            };
            if is_compared && !names.contains(&name) {
                names.push(name);
            }
        }
    }
    names
}

fn hashes(table: &Table, columns: &[usize]) -> Vec<u64> {
    let (mut all, hasher) = (Vec::new(), BuildHasherDefault::<DefaultHasher>::new());
    for offset in (0..table.count).step_by(CHUNK) {
        let rows = table.rows(offset, CHUNK);
        all.resize(offset + rows.len(), 0u64);
        for &column in columns {
            let distinct = Distinct::of(&rows.columns[column]);
            let texts: Vec<u64> =
                distinct.values.iter().map(|&value| hasher.hash_one(cell(&table.fields[column], value))).collect();
            for (hash, &value) in all[offset..].iter_mut().zip(&distinct.of_row) {
                *hash = (hash.rotate_left(23) ^ texts[value as usize]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
    }
    all
}

/// `None` if the table has the same rows on both sides, in whatever order.
pub fn difference(sides: [&Warehouse; 2], name: &str) -> Option<TableDifference> {
    let tables = sides.map(|warehouse| warehouse.table(name).ok());
    let present = || tables.iter().flatten();
    // A fault's message names requests and packages, as the technical key does.
    let [_, message] = FAULT_FIELDS;
    let is_technical = |name: &str| TECHNICAL_KEY.contains(&name) || name == message;
    let is_shared = |name: &&String| !is_technical(name) && present().all(|table| table.column(name).is_some());
    let columns: Vec<String> =
        present().next()?.fields.iter().map(|field| &field.name).filter(is_shared).cloned().collect();
    let places = |table: &Table| columns.iter().filter_map(|name| table.column(name)).collect::<Vec<_>>();
    let hashes =
        tables.each_ref().map(|table| table.as_ref().map_or(Vec::new(), |table| hashes(table, &places(table))));
    if hashes[0] == hashes[1] {
        return None;
    }
    let [base, variant] = [0, 1].map(|side| {
        let Some(table) = &tables[side] else { return TableSide::default() };
        let (mut unmatched, mut own) =
            (HashMap::<u64, isize>::new(), TableSide { count: Some(table.count), ..TableSide::default() });
        hashes[1 - side].iter().for_each(|&hash| *unmatched.entry(hash).or_default() += 1);
        for (row, &hash) in hashes[side].iter().enumerate() {
            let left = unmatched.entry(hash).or_default();
            *left -= 1;
            own.differing += usize::from(*left < 0);
            if *left < 0 && own.rows.len() < LISTED_ROWS {
                let cells = table.text(row, 1).rows.remove(0);
                own.rows.push(places(table).into_iter().map(|column| cells[column].clone()).collect());
            }
        }
        own
    });
    (base.differing + variant.differing > 0).then(|| TableDifference { table: name.into(), columns, base, variant })
}
