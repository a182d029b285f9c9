//! Where the rows of a trace lie now, in the tables as the warehouse shows them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::trace::{Place, Trace, TracedRows, once_each};
use crate::engine::{Change, Warehouse};
use crate::lab::insight::MarkedRows;
use crate::model::{Object, TableKind, TableName};

const MARKED_ROWS: usize = 500;

/// The first of `0..length` that is not before what is sought, if it is that.
fn search(length: usize, compare: &dyn Fn(usize) -> Ordering) -> Option<usize> {
    let (mut low, mut high) = (0, length);
    while low < high {
        let middle = low.midpoint(high);
        if compare(middle).is_lt() { low = middle + 1 } else { high = middle }
    }
    (low < length && compare(low).is_eq()).then_some(low)
}

fn active_position(
    warehouse: &Warehouse,
    lot: &TracedRows,
    object: &Object,
    row: u32,
) -> Option<usize> {
    let active = &warehouse.store(&object.name).active;
    let key = lot.rows.gather(lot.object.width(), &[row]).reshape(&object.columns_in(&lot.object));
    search(active.len(), &|position| {
        active.keyed().slots().compare(
            active.slot_at(object, position),
            &key,
            0,
            object.key_fields(),
        )
    })
}

impl Trace {
    /// Where a request or unit begins in a table that has these, each with its number of rows.
    fn beginning(
        &self,
        table: TableName,
        parts: &mut dyn Iterator<Item = (usize, usize)>,
        part: usize,
    ) -> Option<usize> {
        let (mut tables, mut end) = (self.beginnings.borrow_mut(), 0);
        let begin = |(part, rows): (usize, usize)| {
            end += rows;
            (part, end - rows)
        };
        let beginnings = tables.entry(table).or_insert_with(|| parts.map(begin).collect());
        Some(beginnings[beginnings.binary_search_by_key(&part, |own| own.0).ok()?].1)
    }

    /// The table of a lot, and the positions of those of its rows that are still there. An active
    /// row counts as there while its key is. Only the first few of those are looked for.
    pub(super) fn positions(
        &self,
        warehouse: &Warehouse,
        index: usize,
        rows: &[u32],
    ) -> Option<(TableName, Vec<usize>)> {
        if let Some((table, row)) = self.asked.as_ref().filter(|_| index == 0) {
            return Some((table.clone(), vec![*row]));
        }
        let lot = &self.lots[index];
        let (store, name) = (warehouse.store(&lot.object.name), &lot.object.name);
        let (table, positions) = match lot.place {
            Place::Active | Place::Posted => {
                let position = |&row: &u32| active_position(warehouse, lot, &store.object, row);
                (
                    store.object.kind.active_table()?,
                    rows.iter().take(MARKED_ROWS).filter_map(position).collect(),
                )
            }
            Place::Queue => {
                let queue = warehouse.queue(name);
                let units = || {
                    queue
                        .units
                        .iter()
                        .map(|unit| unit.rows.len())
                        .enumerate()
                        .skip(queue.at.kept_from)
                };
                let starts: Vec<Option<usize>> = lot
                    .units
                    .iter()
                    .map(|&unit| {
                        self.beginning(
                            TableName::new(name, TableKind::DeltaQueue),
                            &mut units(),
                            unit,
                        )
                    })
                    .collect();
                let position = |&row: &u32| {
                    let (part, place) = lot.rows.locate(row);
                    Some((*starts.get(part)?)? + place)
                };
                (TableKind::DeltaQueue, rows.iter().filter_map(position).collect())
            }
            Place::Stored => {
                let Change::Stored { batch_table, request, .. } = warehouse.ledger()[lot.at].change
                else {
                    return None;
                };
                let batch = store.batch_table(batch_table).get(&request)?;
                let mut batches = store
                    .batch_table(batch_table)
                    .iter()
                    .map(|(&id, batch)| (id as usize, batch.length));
                let table = store.table_kind(batch_table)?;
                let mut starts = vec![self.beginning(
                    TableName::new(name, table),
                    &mut batches,
                    request as usize,
                )?];
                batch.parts().for_each(|part| starts.push(starts[starts.len() - 1] + part.len()));
                let position = |&row: &u32| {
                    let (number, record) = lot.address(warehouse, row);
                    let package = batch.packages.get(number)?;
                    let place = match &package.records {
                        Some(records) => search(records.len(), &|place| {
                            (records.get(place) as usize - 1).cmp(&record)
                        }),
                        None => (record < package.rows.len()).then_some(record),
                    };
                    Some(starts[number] + place?)
                };
                (table, rows.iter().filter_map(position).collect())
            }
            _ => return None,
        };
        Some((TableName::new(name, table), positions))
    }

    pub(super) fn marks(&self, warehouse: &Warehouse) -> Vec<MarkedRows> {
        // For each table the positions found, and how many active rows were not looked for.
        let mut tables: BTreeMap<TableName, (Vec<u32>, usize)> = BTreeMap::new();
        for (index, lot) in self.lots.iter().enumerate().filter(|own| !own.1.wanted.is_empty()) {
            let Some((table, positions)) = self.positions(warehouse, index, &lot.wanted) else {
                continue;
            };
            let (found, beyond) = tables.entry(table).or_default();
            found.extend(positions.into_iter().map(|position| position as u32));
            if matches!(lot.place, Place::Active | Place::Posted) {
                *beyond = lot.wanted.len().saturating_sub(MARKED_ROWS).max(*beyond);
            }
        }
        let marked = |(table, (found, beyond)): (TableName, (Vec<u32>, usize))| {
            let found = once_each(found);
            let (count, rows) = (
                found.len() + beyond,
                found.iter().take(MARKED_ROWS).map(|&row| row as usize).collect(),
            );
            (count > 0).then_some(MarkedRows { table, rows, count })
        };
        let mut marks: Vec<MarkedRows> = tables.into_iter().filter_map(marked).collect();
        marks.sort_by_cached_key(|marked| marked.table.to_string());
        marks
    }
}
