//! Back through a table that is kept by key: the loads and postings that made a row what it was.

use std::collections::HashMap;

use super::trace::{Link, Place, Trace, TracedRows, deciding, deciding_columns};
use crate::data::{Aggregation, Parts, RecordMode, Rows};
use crate::engine::store::BatchTable;
use crate::engine::{Change, ChangeCause, RequestId, Warehouse};
use crate::lab::insight::rows::{Hits, Sought, rows_as};
use crate::model::{Object, Role};

/// Rows that reached the table together.
struct Feed {
    /// The ledger entries that have the rows, and at which they took effect.
    entry: usize,
    effective: usize,
    /// Zero where no rollback can undo it.
    activation: RequestId,
    /// The entry of the rollback that undid it, if one did.
    undone: Option<usize>,
    rows: Parts,
    updates: Vec<Option<Aggregation>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Writes,
    Removes,
    /// A rollback brought the key back.
    Restores,
}

/// Everything that happened to the keys that are sought.
pub(super) struct History {
    sought: Sought,
    feeds: Vec<Feed>,
    /// A feed, its row and what that did.
    events: Vec<(u32, u32, Effect)>,
    /// The events of each key's class.
    by_key: Hits,
    /// For each activation, the entries at which it wrote a package, with that package's number.
    packages: HashMap<RequestId, Vec<(usize, usize)>>,
}

impl History {
    /// Without `wanted` keys, it is the history of all.
    fn of(warehouse: &Warehouse, object: &Object, wanted: Option<&Rows>) -> History {
        let ledger = warehouse.ledger();
        let entries = || ledger.iter().enumerate().filter(|own| own.1.object.name == object.name);
        let sought = Sought::new(&wanted.cloned().unwrap_or_else(|| {
            let parts: Vec<Rows> =
                entries().flat_map(|own| rows_as(warehouse, own.0, object).parts).collect();
            Rows::concat(object.identity_width(), &parts)
        }));
        let (mut feeds, mut events, mut by_key) = (Vec::<Feed>::new(), Vec::new(), Vec::new());
        let (mut waiting, mut packages) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (at, entry) in entries() {
            let mut feed = |from: usize,
                            activation,
                            updates: &[Option<Aggregation>],
                            effect: fn(i64) -> Option<Effect>| {
                let (then, rows) = (&ledger[from].object, rows_as(warehouse, from, object));
                for (class, row) in sought.hits(&rows) {
                    if let Some(effect) = effect(rows.get(row, object.mode_column())) {
                        by_key.push((class, events.len() as u32));
                        events.push((feeds.len() as u32, row, effect));
                    }
                }
                let update = |column: Option<usize>| match object.role() {
                    Role::Additive => Some(
                        column.map_or(Aggregation::Sum, |column| then.fields[column].aggregation()),
                    ),
                    Role::Direct => Some(Aggregation::Overwrite),
                    _ => *updates.get(column?)?,
                };
                let updates = object.columns_in(then).into_iter().map(update).collect();
                feeds.push(Feed {
                    entry: from,
                    effective: at,
                    activation,
                    undone: None,
                    rows,
                    updates,
                });
            };
            let any = |mode| {
                Some(if RecordMode::removes_key(mode) { Effect::Removes } else { Effect::Writes })
            };
            let removal = |mode| RecordMode::removes_key(mode).then_some(Effect::Removes);
            match &entry.change {
                Change::Stored {
                    batch_table: BatchTable::Inbound,
                    request,
                    batch: Some(batch),
                } => {
                    waiting.insert(*request, (at, &batch.updates));
                }
                Change::Transferred { dtp, .. }
                    if matches!(object.role(), Role::Direct | Role::Master) =>
                {
                    feed(at, 0, &dtp.transformation.updates, any)
                }
                Change::Posted { cause, .. } => match *cause {
                    ChangeCause::Activation { request, package } => {
                        packages.entry(request).or_default().push((at, package));
                        let loads =
                            warehouse.request(request).sources.iter().filter(|_| package == 0);
                        loads
                            .filter_map(|load| waiting.get(load))
                            .for_each(|own| feed(own.0, request, own.1, any));
                        if entry.object.snapshot {
                            feed(at, request, &[], removal);
                        }
                    }
                    ChangeCause::Rollback(first) => {
                        feed(at, 0, &[], |mode| {
                            (mode == RecordMode::New.code()).then_some(Effect::Restores)
                        });
                        let undone = feeds.iter_mut().filter(|feed| feed.activation >= first);
                        undone.for_each(|feed| _ = feed.undone.get_or_insert(at));
                    }
                    ChangeCause::Api | ChangeCause::Posting | ChangeCause::Sid => {
                        feed(at, 0, &[], |mode| match mode {
                            _ if RecordMode::removes_key(mode) => Some(Effect::Removes),
                            _ => (mode != RecordMode::Before.code()).then_some(Effect::Writes),
                        })
                    }
                    ChangeCause::Deletion | ChangeCause::ZeroElimination => {
                        feed(at, 0, &[], removal)
                    }
                    ChangeCause::Transfer => {}
                },
                _ => {}
            }
        }
        History { by_key: sought.by_class(&by_key), sought, feeds, events, packages }
    }

    /// Leaves in `written` the feeds and rows that were written to a key before the ledger entry `end`, since
    /// it was last removed. What a rollback undid before the entry `now` does not count.
    fn written(&self, class: u32, (end, now): (usize, usize), written: &mut Vec<(usize, u32)>) {
        written.clear();
        // How many had been written at each removal.
        let mut removals = Vec::new();
        for &event in self.by_key.of(class) {
            let (number, row, effect) = self.events[event as usize];
            let feed = &self.feeds[number as usize];
            match effect {
                _ if feed.effective >= end.min(now) => break,
                _ if feed.undone.is_some_and(|undone| undone < now) => {}
                Effect::Writes => written.push((number as usize, row)),
                Effect::Removes => removals.push(written.len()),
                Effect::Restores => {
                    while removals.pop_if(|last| *last == written.len()).is_some() {}
                }
            }
        }
        written.drain(..removals.pop().unwrap_or(0));
    }
}

impl Trace {
    /// Links active rows and change-log images to the rows that were written to their keys.
    pub(super) fn find_history(&mut self, warehouse: &Warehouse, lot: &mut TracedRows) {
        let (object, rows) = (lot.object.clone(), lot.rows.clone());
        let keys = rows.gather(object.identity_width(), &lot.wanted);
        let history =
            self.histories.get(&object, &keys, &|wanted| History::of(warehouse, &object, wanted));
        // For each package of a change log, the entry at which its activation began to write.
        let id = lot.request(warehouse).filter(|_| lot.place == Place::Stored);
        let packages = id.and_then(|id| history.packages.get(&id)).into_iter().flatten();
        let beginnings: Vec<usize> =
            packages.filter(|own| own.0 < lot.at).map(|(at, package)| at - package).collect();
        let (mut written, mut counts, mut latest) = (Vec::new(), Vec::new(), None);
        for (row, class) in lot.wanted.clone().into_iter().zip(history.sought.classes(&keys)) {
            let (package, place) = rows.locate(row);
            let cell = |column: usize| rows.parts[package].columns[column].get(place);
            let is_old = [RecordMode::Before.code(), RecordMode::Reverse.code()]
                .contains(&cell(object.mode_column()));
            let end = beginnings
                .get(package)
                .map_or(lot.at, |&at| if is_old { at } else { at + package + 1 });
            let sign = |column: usize| {
                if is_old && object.fields[column].kind.is_key_figure() { -1 } else { 1 }
            };
            let columns = deciding_columns(&object, lot.column);
            history.written(class, (end, lot.at), &mut written);
            counts.clear();
            counts.resize(written.len(), columns.is_empty());
            for column in columns {
                let brought = |at: usize| {
                    let (feed, row) = (&history.feeds[written[at].0], written[at].1);
                    (feed.rows.get(row, column), feed.updates[column])
                };
                deciding(cell(column) * sign(column), &brought, &mut counts);
            }
            if lot.column.is_none() && !counts.contains(&true) {
                counts.fill(true);
            }
            if !counts.contains(&true) {
                lot.remarks.push((row, "No row that was loaded wrote this value."));
            }
            for (&(feed, parent), &counts) in written.iter().zip(&counts) {
                let feed = &history.feeds[feed];
                let value =
                    lot.column.map_or(0, |column| feed.rows.get(parent, column) * sign(column));
                latest.take_if(|(entry, _)| *entry != feed.entry);
                let from = latest
                    .get_or_insert_with(|| (feed.entry, self.entry_lot(warehouse, feed.entry, lot)))
                    .1;
                self.link(lot, Link { row, lot: from as u32, parent, value, counts, group: None });
            }
        }
    }
}
