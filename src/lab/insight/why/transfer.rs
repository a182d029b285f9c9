//! Back through a DTP: from written rows to the rows read, and from those to the source's.

use super::trace::{Link, Place, Trace, TracedRows, deciding, deciding_columns};
use crate::data::{Aggregation, Parts, RecordMode, Rows};
use crate::engine::store::StoredPackage;
use crate::engine::{Change, Stages, TransferMode, Warehouse, merged_mode};
use crate::lab::insight::rows::{Sought, logs_of, rows_as, shelved};
use crate::model::Dtp;

pub const UNWRITTEN: &str = "The field is initial: no rule writes it, or only a before image came, which overwrites nothing.";
const HIDDEN: &str =
    "A routine made a row for it and gave that no RECORD number, so its origin is not known.";

/// The place of the extracted row that a row of a stage comes from.
fn origin(stage: &StoredPackage, row: u32) -> Option<u32> {
    stage
        .records
        .as_ref()
        .map_or(Some(row), |records| (records.get(row as usize) as u32).checked_sub(1))
}

fn record_column(stage: &StoredPackage) -> Rows {
    Rows::new(vec![stage.record_numbers(0..stage.rows.len())], stage.rows.len())
}

/// For each written row, the merged row that the end routine made it from.
fn before_end_routine(dtp: &Dtp, stages: &Stages, written: &[u32]) -> Vec<Option<u32>> {
    let Some(ended) = &stages.ended else { return written.iter().copied().map(Some).collect() };
    let sought = Sought::new(&record_column(ended).gather(written));
    let hits = sought.find(&Parts::new(vec![record_column(&stages.merged)]));
    let merged = |(&row, &class): (&u32, &u32)| {
        origin(ended, row)?;
        let pairs = || {
            ended.rows.columns.iter().zip(&stages.merged.rows.columns).take(dtp.target.key_width)
        };
        let has_key = |&&own: &&u32| {
            pairs().all(|(after, before)| after.get(row as usize) == before.get(own as usize))
        };
        let candidates = hits.of(class);
        candidates.iter().find(has_key).or(candidates.first()).copied()
    };
    written.iter().zip(&sought.class_of).map(merged).collect()
}

/// The transformed rows that went into these merged rows, and how many into each.
fn before_merge(dtp: &Dtp, stages: &Stages, merged: Vec<u32>) -> (Vec<u32>, Vec<usize>) {
    let (rows, mode) = (&stages.transformed.rows, dtp.target.mode_column());
    if rows.len() == stages.merged.rows.len() {
        let sizes = vec![1; merged.len()];
        return (merged, sizes);
    }
    let sought = Sought::new(&dtp.target.keys(&stages.merged.rows).gather(&merged));
    let (hits, mut members) = (sought.find(&Parts::new(vec![rows.clone()])), Vec::new());
    let mode_of = |rows: &Rows, row: u32| merged_mode(rows.columns[mode].get(row as usize));
    let add = |(&row, &class): (&u32, &u32)| {
        let wanted = mode_of(&stages.merged.rows, row);
        let mut candidates = hits.of(class);
        // A deletion replaces the after images before it.
        let last_deletion =
            candidates.iter().rposition(|&other| RecordMode::removes_key(mode_of(rows, other)));
        if let Some(deletion) = last_deletion.filter(|_| wanted == RecordMode::After.code()) {
            candidates = &candidates[deletion + 1..];
        }
        let before = members.len();
        members.extend(candidates.iter().filter(|&&other| mode_of(rows, other) == wanted));
        members.len() - before
    };
    let sizes = merged.iter().zip(&sought.class_of).map(add).collect();
    (members, sizes)
}

/// For each wanted row that a DTP read, the offered row that it is. Filters and semantic groups keep equal
/// rows in their order, so the last of them that was read is the last that was offered, and so on.
fn counterparts(read: &Parts, width: usize, wanted: &[u32], offered: &Parts) -> Vec<Option<u32>> {
    if offered.rows() == 0 {
        return vec![None; wanted.len()];
    }
    let sought = Sought::new(&read.gather(width, wanted));
    let (read, offered) = (sought.find(read), sought.find(offered));
    let counterpart = |(&row, &class): (&u32, &u32)| {
        let later = read.of(class).len() - read.of(class).partition_point(|&own| own <= row);
        offered.of(class).iter().rev().nth(later).copied()
    };
    wanted.iter().zip(&sought.class_of).map(counterpart).collect()
}

/// A source row makes its rows in the order of the rule groups. Where a routine has copied it, they cannot be told apart.
fn rule_group(dtp: &Dtp, stage: &StoredPackage, row: u32) -> Option<u8> {
    let (groups, own) = (dtp.transformation.groups.len(), origin(stage, row));
    if groups == 1 {
        return Some(0).filter(|_| !dtp.transformation.is_expert);
    }
    let is_sibling = |other: &u32| origin(stage, *other) == own;
    let before = (0..row).rev().take_while(is_sibling).count();
    (before + (row..stage.rows.len() as u32).take_while(is_sibling).count() == groups)
        .then_some(before as u8)
}

impl Trace {
    /// Links rows that the DTP run at a ledger entry wrote to the rows that it read.
    pub(super) fn find_merged(&mut self, warehouse: &Warehouse, lot: &mut TracedRows, run: usize) {
        let Change::Transferred { dtp, .. } = &warehouse.ledger()[run].change else { return };
        let (logs, column, target) =
            (logs_of(warehouse, run), lot.column_in(&dtp.target), &dtp.target);
        let (wanted, parts) = (lot.wanted.clone(), lot.rows.clone());
        let feeding = |rules: &Vec<crate::model::Rule>| {
            column.map(|column| rules[column].columns()).unwrap_or_default()
        };
        let sources: Vec<Vec<usize>> = dtp.transformation.groups.iter().map(feeding).collect();
        let (mut counts, mut latest) = (Vec::new(), None);
        for (package, rows) in parts.by_part(&wanted) {
            let Some(stages) = logs.get(package).and_then(|log| log.stages.as_ref()) else {
                continue;
            };
            let written: Vec<u32> =
                rows.iter().map(|&row| lot.address(warehouse, row).1 as u32).collect();
            let merged = before_end_routine(dtp, stages, &written);
            let (members, sizes) =
                before_merge(dtp, stages, merged.iter().flatten().copied().collect());
            let (mut later_members, mut sizes) = (&members[..], sizes.into_iter());
            let transformed = &stages.transformed;
            let value =
                |column: usize, row: u32| transformed.rows.columns[column].get(row as usize);
            for ((&row, written), merged) in rows.iter().zip(written).zip(merged) {
                let Some(merged) = merged else {
                    lot.remarks.push((row, HIDDEN));
                    continue;
                };
                let members =
                    later_members.split_off(..sizes.next().unwrap_or(0)).unwrap_or_default();
                let columns = deciding_columns(target, column);
                let result =
                    |column: usize| stages.merged.rows.columns[column].get(merged as usize);
                counts.clear();
                counts.resize(members.len(), columns.is_empty());
                for column in columns {
                    let update = dtp.transformation.updates[column];
                    let brought = |at: usize| {
                        let member = members[at];
                        let is_before =
                            value(target.mode_column(), member) == RecordMode::Before.code();
                        (
                            value(column, member),
                            update.filter(|&update| update == Aggregation::Sum || !is_before),
                        )
                    };
                    deciding(result(column), &brought, &mut counts);
                }
                let is_unwritten = !counts.contains(&true);
                if is_unwritten {
                    counts.fill(true);
                }
                if is_unwritten && column.is_some() {
                    lot.remarks.push((row, UNWRITTEN));
                }
                let is_changed = |column: usize| {
                    stages.written().rows.columns[column].get(written as usize) != result(column)
                };
                if column.map_or_else(|| (0..target.width()).any(is_changed), is_changed) {
                    lot.remarks.push((
                        row,
                        "The end routine changed it, and may have used any row of the package.",
                    ));
                }
                for (&member, &counts) in members.iter().zip(&counts) {
                    let Some(place) = origin(transformed, member) else {
                        lot.remarks.push((row, HIDDEN));
                        continue;
                    };
                    let group = rule_group(dtp, transformed, member);
                    let source = group
                        .map(|group| &sources[usize::from(group)])
                        .filter(|own| own.len() == 1);
                    let source = source.map(|own| own[0]);
                    latest.take_if(|(column, _)| *column != source);
                    let read = latest
                        .get_or_insert_with(|| (source, self.read_lot(warehouse, run, dtp, source)))
                        .1;
                    let (parent, value) = (
                        self.lots[read].rows.starts[package] + place,
                        column.filter(|_| !is_unwritten).map_or(0, |column| value(column, member)),
                    );
                    self.link(lot, Link { row, lot: read as u32, parent, value, counts, group });
                }
            }
        }
    }

    /// Links rows that a DTP read to those of its source. Those left over are from the active table.
    pub(super) fn find_sources(&mut self, warehouse: &Warehouse, lot: &mut TracedRows) {
        let Change::Transferred { request, dtp, .. } = &warehouse.ledger()[lot.at].change else {
            return;
        };
        let (request, source) = (warehouse.request(*request), &dtp.source);
        if request.mode() == Some(TransferMode::Errors) {
            return self.find_stacked(warehouse, lot);
        }
        let mut lots = Vec::new();
        if dtp.from_queue {
            let Some(queue) = self.queue_lot(warehouse, lot, request.id) else {
                return self.find_postings(warehouse, lot);
            };
            lots.push((Err(queue), (*self.lots[queue].rows).clone()));
        } else if !(request.read_active && source.kind.has_changelog()) {
            let batch_table = warehouse.store(&source.name).delta_table();
            for at in shelved(warehouse, lot.at, &source.name, batch_table, &request.sources) {
                lots.push((Ok(at), rows_as(warehouse, at, source)));
            }
        }
        let offered = Parts::new(lots.iter().flat_map(|own| own.1.parts.clone()).collect());
        let mut starts = vec![0];
        lots.iter().for_each(|own| starts.push(starts[starts.len() - 1] + own.1.rows()));
        let rows = lot.rows.clone();
        let is_plain_copy = !dtp.from_queue
            && !request.read_active
            && dtp.semantic_group.is_empty()
            && offered.rows() == rows.rows();
        let parents = match is_plain_copy {
            true => lot.wanted.iter().copied().map(Some).collect(),
            false => counterparts(&rows, source.width(), &lot.wanted, &offered),
        };
        let (mut indices, mut active) = (vec![None; lots.len()], None);
        for (row, parent) in lot.wanted.clone().into_iter().zip(parents) {
            if let Some(parent) = parent {
                let own = starts.partition_point(|&start| start <= parent) - 1;
                let index = || {
                    lots[own].0.map_or_else(|queue| queue, |at| self.entry_lot(warehouse, at, lot))
                };
                let index = *indices[own].get_or_insert_with(index);
                self.copy(lot, row, index, parent - starts[own]);
            } else if request.read_active {
                let index =
                    || self.lot((lot.at, Place::Active), source, lot.column, &|| (*rows).clone());
                let index = *active.get_or_insert_with(index);
                self.copy(lot, row, index, row);
            }
        }
    }

    /// Links rows of an error stack, which end in their request and their number, to where they failed.
    pub(super) fn find_stacked(&mut self, warehouse: &Warehouse, lot: &mut TracedRows) {
        let (width, ledger) = (lot.object.width(), warehouse.ledger());
        let mut run = None;
        for row in lot.wanted.clone() {
            let (id, arrival) = (lot.rows.get(row, width), lot.rows.get(row, width + 1));
            run.take_if(|(_, _, first, places): &mut (_, _, i64, Vec<u32>)| {
                !(*first..*first + places.len() as i64).contains(&arrival)
            });
            let stacked = |(at, entry): (usize, &crate::engine::LedgerEntry)| match &entry.change {
                Change::Transferred { request, dtp, arrivals, .. }
                    if i64::from(*request) == id && arrival < *arrivals =>
                {
                    let (mut places, mut start) = (Vec::new(), 0);
                    for log in logs_of(warehouse, at) {
                        places.extend(
                            log.faults.iter().filter(|_| !log.dropped).map(|fault| start + fault.0),
                        );
                        start += log.rows as u32;
                    }
                    Some((at, dtp.clone(), arrivals - places.len() as i64, places))
                }
                _ => None,
            };
            run = run.or_else(|| ledger.iter().enumerate().find_map(stacked));
            let Some((at, dtp, first, places)) = &run else { continue };
            let Some(&parent) = places.get((arrival - first) as usize) else { continue };
            let read = self.read_lot(warehouse, *at, dtp, lot.column_in(&dtp.source));
            let mut columns = lot.object.columns_in(&dtp.source).into_iter().enumerate();
            if columns.any(|(now, then)| {
                then.is_some_and(|then| {
                    self.lots[read].rows.get(parent, then) != lot.rows.get(row, now)
                })
            }) {
                lot.remarks.push((row, "It was corrected on the error stack."));
            }
            self.copy(lot, row, read, parent);
        }
    }
}
