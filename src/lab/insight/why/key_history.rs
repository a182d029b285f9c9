//! Everything that happened to some keys of an active table, read from the ledger.
//!
//! ```text
//! key 1:  written by request 2 │ removed │ written by request 5 │ written by request 6
//!                                          └── these two make today's row ──────────┘
//! ```

use std::collections::HashMap;

use crate::data::{Aggregation, Parts, RecordMode, Rows};
use crate::engine::store::BatchTable;
use crate::engine::{Change, ChangeCause, RequestId, Warehouse};
use crate::lab::insight::ledger::rows_as;
use crate::lab::insight::search::{Hit, HitsByClass, SoughtRows};
use crate::model::{Object, Role};

pub(super) struct KeyHistory {
    pub keys: SoughtRows,
    pub arrivals: Vec<Arrival>,
    events: Vec<KeyEvent>,
    /// The positions in `events` for each key's class.
    events_by_key: HitsByClass,
    /// The packages that each activation wrote.
    pub activated_packages: HashMap<RequestId, Vec<ActivatedPackage>>,
}

/// Rows that reached the active table together.
pub(super) struct Arrival {
    /// The ledger entry that has the rows.
    pub entry: usize,
    /// The entry at which they took effect. For a load, that is its activation.
    effective: usize,
    /// The activation that a rollback would have to take back to undo it.
    activation: Option<RequestId>,
    /// The entry of the rollback that undid it.
    undone: Option<usize>,
    pub rows: Parts,
    /// How each column was written, if at all.
    pub aggregations: Vec<Option<Aggregation>>,
}

pub(super) struct ActivatedPackage {
    pub entry: usize,
    /// Counts from 0.
    pub number: usize,
}

/// One row of an arrival.
#[derive(Clone, Copy)]
pub(super) struct ArrivedRow {
    pub arrival: u32,
    pub row: u32,
}

#[derive(Clone, Copy)]
struct KeyEvent {
    row: ArrivedRow,
    effect: KeyEffect,
}

#[derive(Clone, Copy, PartialEq)]
enum KeyEffect {
    Writes,
    Removes,
    /// A rollback brought the key back.
    Restores,
}

/// What a row does to its key, by its record mode. Each kind of arrival has its own such rule.
type EffectRule = fn(i64) -> Option<KeyEffect>;

fn effect_of_loaded_row(mode: i64) -> Option<KeyEffect> {
    Some(if RecordMode::removes_key(mode) { KeyEffect::Removes } else { KeyEffect::Writes })
}

/// A change is posted as a before and an after image, and the after image says it all.
fn effect_of_posted_image(mode: i64) -> Option<KeyEffect> {
    effect_of_loaded_row(mode).filter(|_| mode != RecordMode::Before.code())
}

fn effect_of_deletion(mode: i64) -> Option<KeyEffect> {
    RecordMode::removes_key(mode).then_some(KeyEffect::Removes)
}

fn effect_of_rollback(mode: i64) -> Option<KeyEffect> {
    (mode == RecordMode::New.code()).then_some(KeyEffect::Restores)
}

impl KeyHistory {
    /// The history of the `wanted` keys, or else of all keys.
    pub fn of(warehouse: &Warehouse, object: &Object, wanted: Option<&Rows>) -> KeyHistory {
        let ledger = warehouse.ledger();
        let entries: Vec<usize> =
            (0..ledger.len()).filter(|&entry| ledger[entry].object.name == object.name).collect();
        let keys = wanted.cloned().unwrap_or_else(|| {
            let parts = entries.iter().flat_map(|&entry| rows_as(warehouse, entry, object).parts);
            Rows::concat(object.identity_width(), &parts.collect::<Vec<_>>())
        });
        let history = KeyHistory {
            keys: SoughtRows::new(&keys),
            arrivals: Vec::new(),
            events: Vec::new(),
            events_by_key: HitsByClass::default(),
            activated_packages: HashMap::new(),
        };
        let mut reader = LedgerReader {
            warehouse,
            object,
            history,
            event_keys: Vec::new(),
            waiting_loads: HashMap::new(),
        };
        for entry in entries {
            reader.read(entry);
        }
        let events_by_key = reader.history.keys.by_class(&reader.event_keys);
        KeyHistory { events_by_key, ..reader.history }
    }

    /// Fills `written` with the rows that were written to a key before the ledger entry `end`,
    /// since the key was last removed. What a rollback undid before the entry `now` does not count.
    pub fn rows_written(&self, class: u32, end: usize, now: usize, written: &mut Vec<ArrivedRow>) {
        written.clear();
        // How many rows had been written at each removal.
        let mut removals = Vec::new();
        for &event in self.events_by_key.of(class) {
            let KeyEvent { row, effect } = self.events[event as usize];
            let arrival = &self.arrivals[row.arrival as usize];
            if arrival.effective >= end.min(now) {
                break;
            }
            if arrival.undone.is_some_and(|undone| undone < now) {
                continue;
            }
            match effect {
                KeyEffect::Writes => written.push(row),
                KeyEffect::Removes => removals.push(written.len()),
                KeyEffect::Restores => {
                    while removals.pop_if(|last| *last == written.len()).is_some() {}
                }
            }
        }
        written.drain(..removals.pop().unwrap_or(0));
    }
}

/// Builds a history from the ledger entries of one object, oldest first.
struct LedgerReader<'a> {
    warehouse: &'a Warehouse,
    object: &'a Object,
    history: KeyHistory,
    /// Each event's position, with its key's class.
    event_keys: Vec<Hit>,
    /// For each request in the inbound table: its entry, and how its columns are to be written.
    waiting_loads: HashMap<RequestId, (usize, &'a [Option<Aggregation>])>,
}

impl LedgerReader<'_> {
    fn read(&mut self, entry: usize) {
        match &self.warehouse.ledger()[entry].change {
            Change::Stored { batch_table: BatchTable::Inbound, request, batch: Some(batch) } => {
                self.waiting_loads.insert(*request, (entry, &batch.updates));
            }
            Change::Stored { .. } => {}
            Change::Transferred { dtp, .. } => {
                // Only these are written by the DTP itself, with no activation in between.
                if matches!(self.object.role(), Role::Direct | Role::Master) {
                    let aggregations = &dtp.transformation.updates;
                    self.add_arrival(entry, entry, None, aggregations, effect_of_loaded_row);
                }
            }
            Change::Posted { cause, .. } => self.read_images(entry, *cause),
        }
    }

    fn read_images(&mut self, entry: usize, cause: ChangeCause) {
        match cause {
            ChangeCause::Activation { request, package } => {
                self.read_activation(entry, request, package)
            }
            ChangeCause::Rollback(first) => {
                self.add_arrival(entry, entry, None, &[], effect_of_rollback);
                for arrival in &mut self.history.arrivals {
                    if arrival.activation.is_some_and(|activation| activation >= first) {
                        arrival.undone.get_or_insert(entry);
                    }
                }
            }
            ChangeCause::Api | ChangeCause::Posting | ChangeCause::Sid => {
                self.add_arrival(entry, entry, None, &[], effect_of_posted_image)
            }
            ChangeCause::Deletion | ChangeCause::ZeroElimination => {
                self.add_arrival(entry, entry, None, &[], effect_of_deletion)
            }
            // The DTP's own entry has these rows.
            ChangeCause::Transfer => {}
        }
    }

    fn read_activation(&mut self, entry: usize, activation: RequestId, package: usize) {
        let packages = self.history.activated_packages.entry(activation).or_default();
        packages.push(ActivatedPackage { entry, number: package });

        // All loads of an activation take effect with its first package.
        if package == 0 {
            for load in &self.warehouse.request(activation).sources {
                if let Some(&(stored, aggregations)) = self.waiting_loads.get(load) {
                    let activation = Some(activation);
                    self.add_arrival(stored, entry, activation, aggregations, effect_of_loaded_row);
                }
            }
        }
        // A snapshot also removes the keys that its load lacks, and only its images show those.
        if self.warehouse.ledger()[entry].object.snapshot {
            self.add_arrival(entry, entry, Some(activation), &[], effect_of_deletion);
        }
    }

    /// Adds the rows of `entry`. `aggregations` are for the columns that the object had then.
    fn add_arrival(
        &mut self,
        entry: usize,
        effective: usize,
        activation: Option<RequestId>,
        aggregations: &[Option<Aggregation>],
        effect_of: EffectRule,
    ) {
        let history = &mut self.history;
        let rows = rows_as(self.warehouse, entry, self.object);
        for Hit { class, row } in history.keys.hits(&rows) {
            if let Some(effect) = effect_of(rows.get(row, self.object.mode_column())) {
                self.event_keys.push(Hit { class, row: history.events.len() as u32 });
                let row = ArrivedRow { arrival: history.arrivals.len() as u32, row };
                history.events.push(KeyEvent { row, effect });
            }
        }

        let object_then = &self.warehouse.ledger()[entry].object;
        let aggregation_of = |column_then: Option<usize>| match self.object.role() {
            Role::Additive => {
                let field = column_then.map(|column| &object_then.fields[column]);
                Some(field.map_or(Aggregation::Sum, |field| field.aggregation()))
            }
            Role::Direct => Some(Aggregation::Overwrite),
            _ => *aggregations.get(column_then?)?,
        };
        let columns_then = self.object.columns_in(object_then);
        let aggregations = columns_then.into_iter().map(aggregation_of).collect();
        let arrival = Arrival { entry, effective, activation, undone: None, rows, aggregations };
        history.arrivals.push(arrival);
    }
}
