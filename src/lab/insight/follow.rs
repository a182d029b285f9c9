//! One key through all stores and all steps, read from the ledger of a replay.

use std::collections::HashMap;

use super::investigation::Work;
use super::replay::Replay;
use super::rows::{
    describe, fetched_units, find_field, logs_of, place_name, positions, read_value, rows_as,
    rows_of, shelved,
};
use super::{Event, InquiryStatus, Insight, Journey, Presence, Whereabouts};
use crate::data::words::{count, list, printable};
use crate::data::{Condition, RecordMode, Rows, Selection};
use crate::engine::store::BatchTable;
use crate::engine::{Change, ChangeCause, RequestId, RequestState, TransferMode, Warehouse};
use crate::lab::{Lab, Notice};
use crate::model::{Dtp, Model, Object, Origin, Role};

const EVENTS: usize = 200;

pub struct Following {
    replay: Replay,
    key: Key,
    log: Log,
    /// The first ledger entry that has not been read.
    next: usize,
}

struct Key {
    values: Vec<(String, String)>,
    /// The name of one of the fields in an object that gets it from a field of another name.
    aliases: HashMap<(String, usize), String>,
}

#[derive(Default)]
struct Log {
    step: usize,
    journey: Journey,
    /// For each store, the last thing that kept the key out of it.
    losses: HashMap<String, (Presence, String)>,
    /// The key's rows in each request of an inbound table.
    shelved: HashMap<RequestId, Rows>,
}

/// "ORDER 1, QTY 5", or "3 rows, the last with ORDER 1, QTY 5".
fn told(object: &Object, rows: &Rows) -> String {
    let last = describe(object, rows, rows.len() - 1, None);
    if rows.len() == 1 {
        last
    } else {
        format!("{}, the last with {last}", count(rows.len(), "row"))
    }
}

impl Key {
    fn name_in(&self, object: &Object, at: usize) -> Option<usize> {
        object.column(self.aliases.get(&(object.name.clone(), at)).unwrap_or(&self.values[at].0))
    }

    /// Follows direct rules in both directions.
    fn find_aliases(&mut self, model: &Model) {
        for dtp in model.dtps.values().cycle().take(model.dtps.len().pow(2)) {
            for (to, rule) in dtp.transformation.groups[0].iter().enumerate() {
                let Origin::Direct { column: from, .. } = rule.origin else { continue };
                for at in 0..self.values.len() {
                    let (object, column) =
                        match (self.name_in(&dtp.source, at), self.name_in(&dtp.target, at)) {
                            (Some(known), None) if known == from => (&dtp.target, to),
                            (None, Some(known)) if known == to => (&dtp.source, from),
                            _ => continue,
                        };
                    self.aliases
                        .insert((object.name.clone(), at), object.fields[column].name.clone());
                }
            }
        }
    }

    /// `None` for an object that lacks one of the fields.
    fn selection(&self, object: &Object) -> Option<Selection> {
        let condition = |at: usize| {
            let column = self.name_in(object, at)?;
            let (field, text) = (&object.fields[column], &self.values[at].1);
            Some(Condition::equal(
                column,
                field,
                read_value(field, text).unwrap_or_else(|_| field.reject(text)),
            ))
        };
        Some(Selection {
            conditions: (0..self.values.len()).map(condition).collect::<Option<_>>()?,
        })
    }

    fn among(&self, object: &Object, parts: &[Rows]) -> Rows {
        let mut found = Rows::empty(object.width());
        if let Some(selection) = self.selection(object) {
            parts.iter().for_each(|part| found.append(&selection.filter(part)));
        }
        found
    }
}

impl Log {
    fn tell(&mut self, subject: &str, sentence: String) {
        match self.journey.events.len() < EVENTS {
            true => self.journey.events.push(Event {
                step: self.step,
                subject: subject.into(),
                sentence,
            }),
            false => self.journey.unlisted += 1,
        }
    }

    fn lose(&mut self, subject: &str, store: &str, presence: Presence, sentence: String) {
        self.losses.insert(store.into(), (presence, format!("Step {}: {sentence}", self.step + 1)));
        self.tell(subject, sentence);
    }

    fn read_entry(&mut self, warehouse: &Warehouse, key: &Key, at: usize) {
        let entry = &warehouse.ledger()[at];
        let (object, name) = (&*entry.object, &entry.object.name);
        let found = key.among(object, &rows_of(warehouse, at).parts);
        match &entry.change {
            Change::Transferred { request, dtp, .. } => {
                self.read_run(warehouse, key, at, *request, dtp)
            }
            Change::Stored { batch_table: BatchTable::Changelog, request, .. }
                if !found.is_empty() =>
            {
                self.tell(
                    name,
                    format!(
                        "Activation {request} writes to the change log of {name}: {}.",
                        told(object, &found)
                    ),
                )
            }
            Change::Stored { batch_table: BatchTable::Inbound, request: id, batch } => {
                let (table, old) =
                    (place_name(object, object.kind.inbound_table()), self.shelved.remove(id));
                let is_same = |old: &Rows| {
                    old.columns
                        .iter()
                        .zip(&found.columns)
                        .all(|(old, new)| old.to_vec() == new.to_vec())
                };
                let was_taken = matches!(warehouse.request(*id).state, RequestState::Activated(_))
                    || object.role() == Role::Master;
                let removes =
                    |row| RecordMode::removes_key(found.columns[object.mode_column()].get(row));
                match (old, found.is_empty()) {
                    (None, true) => {}
                    (Some(old), false) if is_same(&old) => {}
                    (Some(_), true) if batch.is_none() && was_taken => {}
                    (Some(_), true) => {
                        let actor = if batch.is_some() {
                            "An edit or a selective deletion"
                        } else {
                            "Deletion of the request"
                        };
                        self.lose(
                            name,
                            name,
                            Presence::Deleted,
                            format!("{actor} takes it out of request {id} in {table}."),
                        )
                    }
                    (Some(_), false) => self.tell(
                        name,
                        format!("Request {id} in {table} now has {}.", told(object, &found)),
                    ),
                    (None, false) => {
                        let sentence =
                            format!("Request {id} brings to {table}: {}.", told(object, &found));
                        let fate = if removes(found.len() - 1) {
                            Presence::Deleted
                        } else {
                            Presence::Overwritten
                        };
                        self.lose(name, name, fate, sentence)
                    }
                }
                self.shelved.extend((!found.is_empty()).then_some((*id, found)));
            }
            Change::Posted { cause, .. } if !found.is_empty() => {
                self.read_images(object, *cause, &found)
            }
            _ => {}
        }
    }

    fn read_images(&mut self, object: &Object, cause: ChangeCause, images: &Rows) {
        let actor = match cause {
            ChangeCause::Activation { request, .. } if object.role() == Role::Additive => {
                format!("Compression {request}")
            }
            ChangeCause::Activation { request, .. } => format!("Activation {request}"),
            ChangeCause::Rollback(_) => "A rollback".into(),
            ChangeCause::Transfer => "A load of data".into(),
            ChangeCause::Sid => "Drawing a SID".into(),
            ChangeCause::Deletion => "A deletion".into(),
            ChangeCause::ZeroElimination => "Zero elimination".into(),
            ChangeCause::Api => "An API call".into(),
            ChangeCause::Posting => "A posting".into(),
        };
        let (name, table) = (&object.name, place_name(object, object.kind.active_table()));
        let modes = images.columns[object.mode_column()].to_vec();
        let with = |mode: RecordMode| {
            images.gather(&positions(
                &modes.iter().map(|&own| own == mode.code()).collect::<Vec<_>>(),
            ))
        };
        let [new, changed, old, removed] =
            [RecordMode::New, RecordMode::After, RecordMode::Before, RecordMode::Reverse].map(with);
        if !new.is_empty() {
            let plain =
                new.reshape(&(0..object.mode_column()).map(Some).chain([None]).collect::<Vec<_>>());
            self.tell(name, format!("{actor} adds to {table}: {}.", told(object, &plain)));
        }
        if !changed.is_empty() {
            self.tell(
                name,
                format!("{actor} changes it in {table} to {}.", told(object, &changed)),
            );
        } else if !old.is_empty() {
            self.lose(
                name,
                name,
                Presence::Overwritten,
                format!("{actor} overwrites it in {table} with other values."),
            );
        }
        if !removed.is_empty() {
            self.lose(name, name, Presence::Deleted, format!("{actor} removes it from {table}."));
        }
    }

    fn read_run(&mut self, warehouse: &Warehouse, key: &Key, at: usize, id: RequestId, dtp: &Dtp) {
        let (request, source, name, target) =
            (warehouse.request(id), &*dtp.source, &dtp.name, &dtp.target.name);
        let Some(selection) = key.selection(source) else { return };
        if request.filtered > 0 && request.mode() != Some(TransferMode::Errors) {
            let offered = key.among(source, &offered(warehouse, at, id, dtp));
            if request.filter.filter(&offered).len() < offered.len() {
                let sentence = format!(
                    "The filter of {name} ({}) keeps it out of request {id}.",
                    request.filter.describe()
                );
                self.lose(name, target, Presence::Filtered, sentence);
            }
        }
        for (log, number) in logs_of(warehouse, at).iter().zip(1..) {
            let Some(stages) = &log.stages else { continue };
            let mut told_of = Vec::new();
            for row in positions(&selection.matches(&stages.extracted)) {
                let (presence, fate) = match log.fault(row) {
                    fault if log.dropped => {
                        let cause = fault.map(|own| &own.message).or(log.abort.as_ref());
                        let cause = cause.map_or(
                            "Other rows of the package have errors.".into(),
                            ToString::to_string,
                        );
                        (
                            Presence::Dropped,
                            format!("drops it with package {number} of request {id}. {cause}"),
                        )
                    }
                    Some(fault) => (
                        Presence::Held,
                        format!("puts it on the error stack in request {id}. {}", fault.message),
                    ),
                    None if log.skipped.binary_search(&row).is_ok() => (
                        Presence::Skipped,
                        format!("reads it in request {id}, but the transformation leaves it out."),
                    ),
                    None => (
                        Presence::Overwritten,
                        format!("reads it in package {number} of request {id}, and passes it on."),
                    ),
                };
                if !told_of.contains(&presence) {
                    told_of.push(presence);
                    self.lose(name, target, presence, format!("{name} {fate}"));
                }
            }
        }
    }
}

/// The rows that a DTP run had before its filter. An active table is taken as it is after the step.
fn offered(warehouse: &Warehouse, at: usize, id: RequestId, dtp: &Dtp) -> Vec<Rows> {
    let (request, source, store) =
        (warehouse.request(id), &dtp.source, warehouse.store(&dtp.source.name));
    if let Some(extractor) = source.extractor.as_ref().filter(|_| dtp.from_queue) {
        let (units, queue) = (fetched_units(warehouse, at, id), warehouse.queue(&source.name));
        return match units.is_empty() {
            true => vec![
                warehouse.store(&extractor.table.name).active.rows().reshape(&extractor.columns),
            ],
            false => units.iter().map(|&unit| queue.units[unit].rows.clone()).collect(),
        };
    }
    let mut parts = Vec::from_iter(request.read_active.then(|| store.active.rows()));
    if !(request.read_active && source.kind.has_changelog()) {
        for entry in shelved(warehouse, at, &source.name, store.delta_table(), &request.sources) {
            parts.extend(rows_as(warehouse, entry, source).parts);
        }
    }
    parts
}

impl Following {
    pub fn new(lab: &Lab, values: &[(String, String)]) -> Result<Following, Notice> {
        let model = lab.warehouse().model();
        let fields: Vec<_> = model.fields.values().cloned().collect();
        for (name, _) in values {
            find_field(&fields, "The model", name)?;
        }
        let mut key = Key { values: values.into(), aliases: HashMap::new() };
        key.find_aliases(model);
        if values.is_empty() || model.objects.values().all(|object| key.selection(object).is_none())
        {
            return Err(Notice::new(
                "No store has such a key.",
                "Give values for fields of one store.",
            ));
        }
        Ok(Following { replay: Replay::of(lab), key, log: Log::default(), next: 0 })
    }

    /// The key's rows that are active, and those that are in the inbound table.
    fn stored(&self, object: &Object) -> [Rows; 2] {
        let store = self.replay.lab.warehouse().store(&object.name);
        let inbound: Vec<Rows> =
            store.inbound.values().flat_map(|batch| batch.parts()).cloned().collect();
        [self.key.among(object, &[store.active.rows()]), self.key.among(object, &inbound)]
    }

    /// Whether a DTP has yet to read rows of the key.
    fn has_unfetched(&self, dtp: &Dtp) -> bool {
        let (warehouse, source) = (self.replay.lab.warehouse(), &*dtp.source);
        let (store, position) =
            (warehouse.store(&source.name), &warehouse.dtp_state(&dtp.name).position);
        let last = warehouse
            .requests_in(&dtp.target.name)
            .rfind(|own| own.dtp().is_some_and(|own| own.name == dtp.name));
        let parts: Vec<Rows> = match source.extractor.as_ref().filter(|_| dtp.from_queue) {
            Some(extractor) if last.is_none() => {
                return !self.stored(&extractor.table)[0].is_empty();
            }
            Some(extractor) => {
                let queue = warehouse.queue(&source.name);
                let open = queue
                    .open_for(&dtp.name)
                    .into_iter()
                    .flatten()
                    .map(|unit| queue.units[unit].rows.clone());
                let as_delivered = |rows: &Rows| match extractor.process.reads_late() {
                    true => rows.reshape(
                        &extractor
                            .columns
                            .iter()
                            .map(|own| own.filter(|&own| own < rows.columns.len()))
                            .collect::<Vec<_>>(),
                    ),
                    false => rows.clone(),
                };
                open.chain(queue.waiting().iter().map(|unit| as_delivered(&unit.rows))).collect()
            }
            None if last.is_none() && !self.stored(source)[0].is_empty() => return true,
            None => {
                let is_open = |id: RequestId| {
                    if dtp.delta {
                        position.fetcher(id).is_none()
                    } else {
                        last.is_none_or(|last| last.id < id)
                    }
                };
                let open =
                    store.batch_table(store.delta_table()).iter().filter(|own| is_open(*own.0));
                open.flat_map(|own| own.1.parts()).cloned().collect()
            }
        };
        !self.key.among(source, &parts).is_empty()
    }

    fn whereabouts(&self, object: &Object) -> Whereabouts {
        let (warehouse, name) = (self.replay.lab.warehouse(), &object.name);
        let [mut visible, mut waiting] = self.stored(object);
        if !matches!(object.role(), Role::Keyed | Role::Master) {
            visible.append(&std::mem::replace(&mut waiting, Rows::empty(0)));
        }
        let is_loaded = |(id, _): (&RequestId, _)| {
            warehouse.request(*id).state == RequestState::Loaded
                && self.log.shelved.contains_key(id)
        };
        let dtps = || warehouse.model().dtps_into(name);
        let is_held = |dtp: &&std::rc::Rc<Dtp>| {
            !self
                .key
                .among(&dtp.source, &[warehouse.dtp_state(&dtp.name).stack.all(dtp).rows])
                .is_empty()
        };
        let waits = !waiting.is_empty() && warehouse.store(name).inbound.iter().any(is_loaded);
        let mut reasons = Vec::from_iter(
            (!visible.is_empty())
                .then(|| (Presence::Present, format!("{name} has {}.", told(object, &visible)))),
        );
        reasons.extend(waits.then(|| {
            (
                Presence::NotActivated,
                format!(
                    "It waits in {} and is not active yet.",
                    place_name(object, object.kind.inbound_table())
                ),
            )
        }));
        reasons.extend(dtps().find(is_held).map(|dtp| {
            (Presence::Held, format!("A row of it is on the error stack of {}.", dtp.name))
        }));
        reasons.extend(dtps().find(|dtp| self.has_unfetched(dtp)).map(|dtp| {
            (
                Presence::NotFetched,
                format!("{} has rows of it that {} has yet to fetch.", dtp.source.name, dtp.name),
            )
        }));
        if reasons.is_empty() {
            reasons.push(match self.log.losses.get(name).cloned() {
                Some((Presence::Held, sentence)) => (
                    Presence::Deleted,
                    format!("{sentence} It has left the stack without arriving."),
                ),
                Some((Presence::Overwritten, sentence)) => {
                    (Presence::Overwritten, format!("{sentence} Other values took its place."))
                }
                Some(loss) => loss,
                None => (Presence::Unseen, format!("No row of it has reached {name}.")),
            });
        }
        let sentence = reasons.iter().map(|reason| reason.1.as_str()).collect::<Vec<_>>().join(" ");
        Whereabouts { store: name.clone(), presence: reasons[0].0, sentence }
    }
}

impl Work for Following {
    fn advance(&mut self, _: &Lab) -> Result<InquiryStatus, Notice> {
        let warehouse = self.replay.lab.warehouse();
        if !self.replay.lab.is_running() && self.next < warehouse.ledger().len() {
            self.log.step = self.replay.lab.position() - 1;
            self.log.read_entry(warehouse, &self.key, self.next);
            self.next += 1;
        } else if !self.replay.has_ended() {
            self.replay.tick()?;
        } else {
            let is_used = |object: &Object| {
                object.extractor.is_none() || !warehouse.store(&object.name).loads.is_empty()
            };
            let objects = warehouse
                .model()
                .objects
                .values()
                .filter(|object| is_used(object) && self.key.selection(object).is_some());
            let stores: Vec<Whereabouts> = objects.map(|object| self.whereabouts(object)).collect();
            let key = self
                .key
                .values
                .iter()
                .map(|(name, value)| format!("{name} {}", printable(value)))
                .collect::<Vec<_>>()
                .join(", ");
            let with = |present: bool| {
                list(
                    stores
                        .iter()
                        .filter(|own| (own.presence == Presence::Present) == present)
                        .map(|own| &own.store),
                )
            };
            let headline = match (with(true), with(false)) {
                (present, _) if present.is_empty() => format!("{key} is in no store."),
                (present, absent) if absent.is_empty() => format!("{key} is in {present}."),
                (present, absent) => format!("{key} is in {present}, but not in {absent}."),
            };
            return Ok(InquiryStatus::Done(Insight::Follow(Journey {
                headline,
                stores,
                ..std::mem::take(&mut self.log.journey)
            })));
        }
        self.replay.progress(0, 1)
    }
}
