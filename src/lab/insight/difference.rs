//! The rows in which two warehouses differ. Each has its own codes, so rows are compared by a hash of their values.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use super::rows::cell;
use super::{TableDifference, TableSide};
use crate::data::{Column, Distinct, FAULT_FIELDS, Field, Rows, TECHNICAL_KEY, is_reject, mix};
use crate::engine::report::{Query, Total};
use crate::engine::{Table, Warehouse};
use crate::model::{Role, TableKind, TableName};

const LISTED_ROWS: usize = 20;
const CHUNK: usize = 100_000;

/// The stored tables of both, and the reports that are more than an active table.
pub fn compared_tables(sides: [&Warehouse; 2]) -> Vec<TableName> {
    let (mut names, mut seen) = (Vec::new(), BTreeSet::new());
    for warehouse in sides {
        for name in warehouse.table_names() {
            let object = warehouse.model().objects.get(&name.owner);
            let is_compared = match name.kind {
                TableKind::Report => object
                    .is_none_or(|object| matches!(object.role(), Role::Additive | Role::Appending)),
                TableKind::Requests | TableKind::QueueRequests | TableKind::Stage(..) => false,
                // Only a characteristic with master data is an object.
                TableKind::Sids => object.is_some(),
                TableKind::SourceRows
                | TableKind::Setup
                | TableKind::Pending
                | TableKind::DeltaQueue
                | TableKind::Psa
                | TableKind::ActivationQueue
                | TableKind::Inbound
                | TableKind::Active
                | TableKind::ChangeLog
                | TableKind::FTable
                | TableKind::ETable
                | TableKind::Modified
                | TableKind::ErrorStack => true,
            };
            if is_compared && seen.insert(name.clone()) {
                names.push(name);
            }
        }
    }
    names
}

/// A hash of each row. A key figure goes by its number, unless it is among those that are taken `as_text`.
pub fn row_hashes(fields: &[Rc<Field>], rows: &Rows, as_text: &[usize]) -> Vec<u64> {
    let (mut all, hasher) = (vec![0u64; rows.len()], BuildHasherDefault::<DefaultHasher>::new());
    for (at, (field, column)) in fields.iter().zip(&rows.columns).enumerate() {
        let as_text = as_text.contains(&at);
        let hash = |&value: &i64| match field.kind.is_key_figure() && !is_reject(value) {
            _ if as_text => hasher.hash_one(cell(field, value)) as i64,
            true => value,
            false => hasher.hash_one(&*field.text(value)) as i64,
        };
        let hashed =
            (as_text || !field.kind.is_key_figure() || Field::has_rejects(column)).then(|| {
                let distinct = Distinct::of(column);
                distinct.spread(&distinct.values.iter().map(hash).collect::<Vec<_>>())
            });
        hashed
            .as_ref()
            .unwrap_or(column)
            .fold_into(&mut all, |hash, value| mix(mix(!hash) ^ value as u64));
    }
    all
}

fn table_hashes(table: &Table, columns: &[usize], as_text: &[usize]) -> Vec<u64> {
    let fields: Vec<Rc<Field>> =
        columns.iter().map(|&column| table.fields[column].clone()).collect();
    let chunks = (0..table.count).step_by(CHUNK).map(|offset| table.rows(offset, CHUNK));
    chunks
        .flat_map(|rows| row_hashes(&fields, &rows.project(columns.iter().copied()), as_text))
        .collect()
}

/// `None` if the table has the same rows on both sides, in whatever order.
pub fn difference(sides: [&Warehouse; 2], name: &TableName) -> Option<TableDifference> {
    differing_rows(sides, name).or_else(|| differing_totals(sides, name))
}

/// Equal lines of a report can still have different totals, since a join may count a row once or in each line.
fn differing_totals(sides: [&Warehouse; 2], name: &TableName) -> Option<TableDifference> {
    let provider = &name.owner;
    let totals_of = |warehouse: &Warehouse| {
        let fields = &warehouse
            .model()
            .providers
            .get(provider)
            .filter(|provider| !provider.joins.is_empty())?
            .fields;
        let figures =
            (0..fields.len()).filter(|&column| fields[column].kind.is_key_figure()).collect();
        Some(warehouse.report(&Query::of(provider, figures)).ok()?.totals)
    };
    let base = totals_of(sides[0])?;
    let variant = totals_of(sides[1])?;
    let side = |totals: &[Total], others: &[Total]| {
        let rows: Vec<_> = totals
            .iter()
            .filter(|total| !others.contains(total))
            .map(|total| vec![total.describe().to_string()])
            .collect();
        TableSide { count: Some(totals.len()), differing: rows.len(), rows }
    };
    (base != variant).then(|| TableDifference {
        table: name.clone(),
        columns: vec!["Total".into()],
        base: side(&base, &variant),
        variant: side(&variant, &base),
    })
}

fn differing_rows(sides: [&Warehouse; 2], name: &TableName) -> Option<TableDifference> {
    let tables = sides.map(|warehouse| warehouse.open_table(name).ok());
    let present = || tables.iter().flatten();
    // A fault's message names requests and packages, as the technical key does.
    let [_, message] = FAULT_FIELDS;
    let is_technical = |name: &str| TECHNICAL_KEY.contains(&name) || name == message;
    let is_shared =
        |name: &&String| !is_technical(name) && present().all(|table| table.column(name).is_some());
    let columns: Vec<String> = present()
        .next()?
        .fields
        .iter()
        .map(|field| &field.name)
        .filter(is_shared)
        .cloned()
        .collect();
    let places =
        |table: &Table| columns.iter().filter_map(|name| table.column(name)).collect::<Vec<_>>();
    let is_retyped = |&at: &usize| {
        let mut kinds =
            present().filter_map(|table| Some(table.fields[table.column(&columns[at])?].kind));
        kinds.next() != kinds.next()
    };
    let retyped: Vec<usize> = (0..columns.len()).filter(is_retyped).collect();
    let hashes_of = |table: &Table| table_hashes(table, &places(table), &retyped);
    let hashes = tables.each_ref().map(|table| table.as_ref().map_or(Vec::new(), hashes_of));
    if hashes[0] == hashes[1] {
        return None;
    }
    // A key has room for one bit less.
    let all = Column::from_values(
        &hashes.iter().flatten().map(|&hash| (hash >> 1) as i64).collect::<Vec<_>>(),
    );
    let groups = Distinct::of(&all);
    let of_row: [&[u32]; 2] = groups.of_row.split_at(hashes[0].len()).into();
    let [base, variant] = [0, 1].map(|side| {
        let Some(table) = &tables[side] else { return TableSide::default() };
        let (mut unmatched, mut own) = (
            vec![0i32; groups.values.len()],
            TableSide { count: Some(table.count), ..TableSide::default() },
        );
        of_row[1 - side].iter().for_each(|&group| unmatched[group as usize] += 1);
        for (row, &group) in of_row[side].iter().enumerate() {
            let left = &mut unmatched[group as usize];
            *left -= 1;
            own.differing += usize::from(*left < 0);
            if *left < 0 && own.rows.len() < LISTED_ROWS {
                let cells = table.text(row, 1).rows.remove(0);
                own.rows
                    .push(places(table).into_iter().map(|column| cells[column].clone()).collect());
            }
        }
        own
    });
    (base.differing + variant.differing > 0).then(|| TableDifference {
        table: name.clone(),
        columns,
        base,
        variant,
    })
}
