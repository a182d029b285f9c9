//! Activation moves waiting requests into the active table and logs one net change per key.
//! A cube's compression is the same job: it aggregates, and it keeps no log.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::net_change::Tally;
use super::{Batch, BatchTable, Incoming, SidRows, Updates, deletions};
use crate::data::words::{count, requests, verb};
use crate::data::{ABSENT, Groups, KeyedTable, Rows, Selection, positions_where};
use crate::engine::{
    Advance, Beat, ChangeCause, Checkpoint, Job, JobFailure, MarkKind, Marked, PackageLog, Phase,
    Refusal, Remedy,
};
use crate::engine::{RequestId, RequestKind, RequestState, Status, Warehouse, schedule};
use crate::model::{Object, ObjectKind, Role, SidTiming, TableKind};

#[derive(Clone, Copy)]
pub struct ActivationOptions {
    pub condense: bool,
    pub until: Option<RequestId>,
    pub zero_elimination: bool,
}

pub struct Activation {
    object: Rc<Object>,
    options: ActivationOptions,
    start: Checkpoint,
    /// The load requests of each activation request that is still to be made.
    runs: VecDeque<Vec<RequestId>>,
    /// The first waiting request that is not green.
    blocker: Option<RequestId>,
    id: RequestId,
    /// An open request that it adds to.
    reused: Option<RequestId>,
    stage: Stage,
}

enum Stage {
    Read,
    DrawSids {
        parts: Vec<Rows>,
        next: usize,
        drawn: Drawn,
    },
    Package,
    Compare {
        incoming: Box<Incoming>,
        packages: Vec<Range<usize>>,
        images: Vec<Rows>,
        tally: Tally,
    },
    Write {
        images: Vec<Rows>,
        removed: usize,
        next: usize,
    },
}

/// How many SIDs an activation has drawn so far, and the master data rows that came with them.
#[derive(Default)]
struct Drawn {
    sids: usize,
    master_rows: SidRows,
}

impl Activation {
    pub fn start(
        warehouse: &Warehouse,
        object: Rc<Object>,
        options: ActivationOptions,
    ) -> Result<Activation, Refusal> {
        let name = &object.name;
        if !matches!(object.role(), Role::Keyed | Role::Additive) {
            let cause = format!(
                "{name} is {}, which has nothing to activate or compress.",
                object.kind.with_article()
            );
            return Err(Refusal::new(cause, "Its rows can be read as soon as they are written."));
        }
        let extreme = object.fields.iter().find(|field| field.extreme.is_some());
        if let Some(field) = extreme.filter(|_| options.zero_elimination) {
            let cause =
                format!("{} keeps its minimum or maximum, for which a zero counts.", field.name);
            return Err(Refusal::new(cause, "Compress without zero elimination."));
        }
        let inbound = warehouse.store(name).inbound.keys().map(|&id| warehouse.request(id));
        let mut waiting: Vec<_> =
            inbound.filter(|request| request.state == RequestState::Loaded).collect();
        if let Some(until) = options.until {
            let at = waiting.iter().position(|request| request.id == until).ok_or_else(|| {
                Refusal::new(
                    format!("Request {until} is not waiting in {name}."),
                    "Name one that is, or activate up to the newest.",
                )
            })?;
            waiting.truncate(at + 1);
        }
        let taken: Vec<RequestId> = waiting
            .iter()
            .take_while(|request| request.status == Status::Green)
            .map(|request| request.id)
            .collect();
        let blocker = waiting.get(taken.len()).map(|request| request.id);
        if let Some(blocker) =
            blocker.filter(|&id| taken.is_empty() && warehouse.request(id).status == Status::Red)
        {
            return Err(Refusal::blocked_by(
                blocker,
                format!("Request {blocker} is first in line in {name}, and it is red."),
            ));
        }
        if !object.kind.has_changelog() && !object.keep_inbound {
            check_fetched(warehouse, name, &taken)?;
        }
        let runs = taken
            .chunks(if options.condense { taken.len().max(1) } else { 1 })
            .map(Vec::from)
            .collect();
        Ok(Activation {
            object,
            options,
            start: warehouse.checkpoint(),
            runs,
            blocker,
            id: 0,
            reused: None,
            stage: Stage::Read,
        })
    }

    pub fn reusing(self, reused: Option<RequestId>) -> Activation {
        Activation { reused, ..self }
    }

    fn noun(&self) -> &'static str {
        if self.object.kind == ObjectKind::Cube { "Compression" } else { "Activation" }
    }

    fn beat(&self, phase: Phase, sentence: String) -> Beat {
        Beat::new(phase, &self.object.name, sentence)
    }

    fn batches(&self, warehouse: &Warehouse) -> Vec<Rc<Batch>> {
        let inbound = &warehouse.store(&self.object.name).inbound;
        warehouse.request(self.id).sources.iter().map(|id| inbound[id].clone()).collect()
    }

    fn read(&mut self, warehouse: &mut Warehouse) -> Result<Advance, Refusal> {
        let (name, kind) = (&self.object.name, self.object.kind);
        let table = kind.inbound_table().unwrap_or(TableKind::Active).title();
        let Some(loads) = self.runs.pop_front() else {
            let sentence =
                format!("No request waits in the {table} of {name}, so nothing changes.");
            return Ok(Advance::Done(self.beat(Phase::Read, sentence).finish(Status::Green)));
        };
        self.id = warehouse.reopen_request(self.reused.take(), name, RequestKind::Activation);
        warehouse.request_mut(self.id).sources = loads.clone();
        let parts: Vec<Rows> =
            self.batches(warehouse).iter().flat_map(|batch| batch.parts()).cloned().collect();
        let rows = parts.iter().map(Rows::len).sum();
        schedule::check_package_count(name, rows, self.object.package_size)?;
        warehouse.request_mut(self.id).transferred = rows;
        if warehouse.takes_failure(name) {
            return Ok(self.fail(
                warehouse,
                Phase::Read,
                "An injected failure ends it.",
                "Activate again.".into(),
            ));
        }
        let requests = requests(&loads);
        let sentence = format!(
            "{} takes {requests} from the {table} of {name}: {}.",
            self.noun(),
            count(rows, "row")
        );
        let stopped = self
            .blocker
            .take()
            .map(|id| format!("Request {id} is not green, so it and all later ones keep waiting."));
        let marked = Marked::Requests(loads, Selection::default());
        let beat = self.beat(Phase::Read, sentence).noting(stopped).marking(
            name,
            kind.inbound_table(),
            MarkKind::Read,
            marked,
        );
        self.stage = match self.object.sids {
            SidTiming::Activation => Stage::DrawSids { parts, next: 0, drawn: Drawn::default() },
            _ => Stage::Package,
        };
        Ok(Advance::Beat(warehouse.log(self.id, beat)))
    }

    fn draw_sids(
        &mut self,
        warehouse: &mut Warehouse,
        parts: Vec<Rows>,
        next: usize,
        mut drawn: Drawn,
    ) -> Advance {
        let Some(rows) = parts.get(next) else {
            self.stage = Stage::Package;
            let sentence = match drawn.sids {
                0 => "Every value has a SID already.".into(),
                sids => format!(
                    "{} the character check and {} a SID.",
                    count(sids, "new value") + verb(sids, " passes", " pass"),
                    verb(sids, "gets", "get")
                ),
            };
            let beat = self.beat(Phase::Check, sentence).noting(drawn.master_rows.notes());
            return Advance::Beat(warehouse.log(self.id, beat));
        };
        let characteristics = self
            .object
            .own_fields()
            .iter()
            .zip(&rows.columns)
            .filter(|(field, _)| !field.kind.is_key_figure());
        for (field, column) in characteristics {
            match warehouse.draw_sids(field, column, "activation") {
                Ok(fresh) => drawn.sids += fresh,
                Err(forbidden) => {
                    return self.fail(warehouse, Phase::Check, &forbidden.message, forbidden.hint);
                }
            }
        }
        drawn.master_rows.create(warehouse, &self.object.fields, rows);
        let progress = Advance::package("Drawing SIDs for", next + 1, parts.len());
        self.stage = Stage::DrawSids { parts, next: next + 1, drawn };
        progress
    }

    /// The rows of the run in the order in which they take effect.
    fn incoming(&self, warehouse: &Warehouse) -> Incoming {
        let object = &self.object;
        let compressing: Updates =
            object.fields.iter().map(|field| Some(field.aggregation())).collect();
        let mut parts = Vec::new();
        let mut snapshot =
            object.snapshot.then(|| object.keys(&warehouse.store(&object.name).active.rows()));
        for batch in self.batches(warehouse).iter().filter(|batch| batch.length > 0) {
            let updates =
                if object.role() == Role::Additive { &compressing } else { &batch.updates };
            if let Some(earlier) = &mut snapshot {
                let keys = Rows::concat(object.key_width, batch.parts());
                let keys = keys.gather(&Groups::of(&keys).first_rows);
                let mut sent = KeyedTable::new(object.key_width, object.key_width);
                sent.insert(&keys);
                let slots = sent.find(earlier);
                let missing =
                    earlier.gather(&positions_where(slots.len(), |row| slots[row] == ABSENT));
                parts.push((deletions(object, &missing), updates.clone()));
                *earlier = keys;
            }
            parts.extend(batch.parts().map(|rows| (rows.clone(), updates.clone())));
        }
        Incoming::new(object, parts)
    }

    fn package(&mut self, warehouse: &mut Warehouse) -> Advance {
        let incoming = Box::new(self.incoming(warehouse));
        let packages = incoming.sorted.packages(self.object.package_size);
        let log = |keys: &Range<usize>| PackageLog {
            rows: incoming.sorted.rows(keys.clone()).len(),
            groups: keys.len(),
            ..PackageLog::default()
        };
        let request = warehouse.request_mut(self.id);
        request.packages = packages.iter().map(log).collect();
        schedule::assign(&mut request.packages, self.object.processes);
        let lacking = incoming.sorted.order.len() - request.transferred;
        let sentence = format!(
            "Sorted by key, the rows make {} in {}.",
            count(incoming.sorted.groups(), "key"),
            schedule::describe(packages.len(), self.object.processes)
        );
        let snapshot = (lacking > 0).then(|| {
            format!(
                "The snapshot lacks {}, which counts as a deletion.",
                count(lacking, "earlier key")
            )
        });
        self.stage =
            Stage::Compare { incoming, packages, images: Vec::new(), tally: Tally::default() };
        Advance::Beat(warehouse.log(self.id, self.beat(Phase::Package, sentence).noting(snapshot)))
    }

    fn compare(&mut self, warehouse: &mut Warehouse) -> Advance {
        let Stage::Compare { incoming, packages, images, tally } = &mut self.stage else {
            unreachable!("called in this stage")
        };
        let (name, table) = (&self.object.name, self.object.kind.active_table());
        let Some(keys) = packages.get(images.len()) else {
            let (images, tally) = (std::mem::take(images), *tally);
            warehouse.store_mut(name).active.table.reserve(tally.new);
            let sentence = format!(
                "Against the {}, that makes {}.",
                table.unwrap_or(TableKind::Active).title(),
                tally.describe()
            );
            let beat = self.beat(Phase::Compare, sentence).marking(
                name,
                table,
                MarkKind::Read,
                Marked::Keys(images.clone()),
            );
            self.stage = Stage::Write { images, removed: tally.removed, next: 0 };
            return Advance::Beat(warehouse.log(self.id, beat));
        };
        match incoming.compare(keys.clone(), &warehouse.store(name).active) {
            Err(overflow) => self.fail(
                warehouse,
                Phase::Compare,
                &overflow,
                "Give the field more digits.".into(),
            ),
            Ok(change) => {
                if let Some(key) = change.present_key.filter(|_| self.object.unique) {
                    let cause =
                        format!("{key} is active already, and {name} takes unique records only.");
                    return self.fail(
                        warehouse,
                        Phase::Compare,
                        &cause,
                        "Delete the request, or switch unique records off.".into(),
                    );
                }
                warehouse.request_mut(self.id).packages[images.len()].written = change.images.len();
                tally.add(change.tally);
                images.push(change.images);
                Advance::package("Comparing", images.len(), packages.len())
            }
        }
    }

    fn write(
        &mut self,
        warehouse: &mut Warehouse,
        images: Vec<Rows>,
        removed: usize,
        next: usize,
    ) -> Advance {
        if let Some(package) = images.get(next) {
            warehouse.post(
                &self.object,
                package.clone(),
                ChangeCause::Activation { request: self.id, package: next },
            );
            let progress = Advance::package("Writing", next + 1, images.len());
            self.stage = Stage::Write { images, removed, next: next + 1 };
            return progress;
        }
        let (object, id) = (self.object.clone(), self.id);
        let (name, kind) = (&object.name, object.kind);
        for load in warehouse.request(id).sources.clone() {
            warehouse.set_state(load, RequestState::Activated(id));
            if !object.keep_inbound {
                warehouse.put_batch(name, BatchTable::Inbound, load, None);
            }
        }
        let log = Batch::new(images.clone(), Rc::new([]));
        let zeros =
            if self.options.zero_elimination { warehouse.eliminate_zeros(&object) } else { 0 };
        let table = kind.active_table().unwrap_or(TableKind::Active).title();
        let holds = format!(
            "The {table} of {name} now holds {}",
            count(warehouse.store(name).active.len(), "row")
        );
        let sentence = match kind.has_changelog() {
            true => format!(
                "{holds}, and the change log gains {} as request {id}.",
                count(log.length, "row")
            ),
            false => format!("{holds}. No change log is written, so this cannot be rolled back."),
        };
        let left = if object.keep_inbound { 0 } else { warehouse.request(id).transferred };
        let beat = self
            .beat(Phase::Write, sentence)
            .noting(
                (zeros > 0).then(|| format!("Zero elimination removed {}.", count(zeros, "row"))),
            )
            .marking(name, kind.inbound_table(), MarkKind::Removed, Marked::Gone(left))
            .marking(name, kind.active_table(), MarkKind::Removed, Marked::Gone(removed + zeros))
            .marking(name, kind.active_table(), MarkKind::Written, Marked::Keys(images))
            .marking(
                name,
                kind.has_changelog().then_some(TableKind::ChangeLog),
                MarkKind::Written,
                Marked::request(id),
            );
        if kind.has_changelog() {
            warehouse.request_mut(id).added = log.length;
            warehouse.put_batch(name, BatchTable::Changelog, id, Some(log));
        }
        warehouse.set_status(id, Status::Green);
        let beat = warehouse.log(id, beat);
        if self.runs.is_empty() {
            Advance::Done(beat.finish(Status::Green))
        } else {
            Advance::Beat(beat)
        }
    }

    /// Takes back everything that this step did, and leaves a red request in the monitor.
    fn fail(&self, warehouse: &mut Warehouse, phase: Phase, cause: &str, hint: String) -> Advance {
        let failed = warehouse.request(self.id);
        let (loads, rows) = (failed.sources.clone(), failed.transferred);
        warehouse.undo_to(self.start);
        let id = warehouse.open_request(&self.object.name, RequestKind::Activation);
        let request = warehouse.request_mut(id);
        (request.sources, request.transferred) = (loads, rows);
        warehouse.set_status(id, Status::Red);
        let unchanged =
            "Nothing has changed. The load requests stay green and keep waiting.".into();
        let beat =
            self.beat(phase, format!("{} is red. {cause}", self.noun())).noting([unchanged, hint]);
        Advance::Done(warehouse.log(id, beat).finish(Status::Red))
    }
}

/// Without a change log, a delta can read a request only until it is activated.
fn check_fetched(
    warehouse: &Warehouse,
    object: &str,
    requests: &[RequestId],
) -> Result<(), Refusal> {
    for dtp in warehouse.model.deltas_from(object) {
        let position = &warehouse.dtp_state(&dtp.name).position;
        if let Some(id) =
            requests.iter().find(|&&id| position.is_initialised() && position.fetcher(id).is_none())
        {
            let cause = format!(
                "{} has not fetched request {id} yet, and could not once it is merged into the rest.",
                dtp.name
            );
            return Err(Refusal::new(cause, format!("Run {} first.", dtp.name))
                .offering(Remedy::Run(dtp.name.clone())));
        }
    }
    Ok(())
}

impl Warehouse {
    /// Removes the active rows whose key figures are all zero, and counts them.
    fn eliminate_zeros(&mut self, object: &Rc<Object>) -> usize {
        let rows = self.store(&object.name).active.rows();
        let figures = &rows.columns[object.data_columns()];
        let zeros = positions_where(rows.len(), |row| {
            !figures.is_empty() && figures.iter().all(|column| column.get(row) == 0)
        });
        self.overwrite_active(
            object,
            [deletions(object, &rows.gather(&zeros))],
            ChangeCause::ZeroElimination,
        )
        .tally
        .removed
    }
}

impl Job for Activation {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        Ok(match std::mem::replace(&mut self.stage, Stage::Read) {
            Stage::Read => self.read(warehouse)?,
            Stage::DrawSids { parts, next, drawn } => self.draw_sids(warehouse, parts, next, drawn),
            Stage::Package => self.package(warehouse),
            stage @ Stage::Compare { .. } => {
                self.stage = stage;
                self.compare(warehouse)
            }
            Stage::Write { images, removed, next } => self.write(warehouse, images, removed, next),
        })
    }
}
