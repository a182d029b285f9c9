//! One run of a DTP, in beats: read, package, transform, hold, write.

use std::collections::VecDeque;
use std::rc::Rc;

use super::extraction::{Extraction, Plan};
use super::screening::Screening;
use super::{RunMode, narration, packaging, remarks};
use crate::data::words::{count, list};
use crate::data::{Rows, Selection};
use crate::engine::store::{Batch, BatchTable, SidRows};
use crate::engine::{
    Advance, Beat, Change, ChangeCause, Job, JobFailure, MarkKind, Marked, PackageLog, Phase,
    Refusal, RequestId, RequestKind,
};
use crate::engine::{Stages, Status, TransferMode, Warehouse, schedule};
use crate::model::{Dtp, ErrorHandling, Object, ObjectKind, Role, SidTiming, TableKind};

pub struct Transfer {
    dtp: Rc<Dtp>,
    mode: TransferMode,
    without_data: bool,
    filter: Selection,
    extractions: VecDeque<Extraction>,
    not_green: Vec<RequestId>,
    first_request: Option<RequestId>,
    id: RequestId,
    /// A request that it repairs or adds to.
    reused: Option<RequestId>,
    stage: Stage,
}

enum Stage {
    Read,
    Package(Vec<Vec<Rows>>),
    Transform { screening: Box<Screening>, groups: Vec<Vec<u32>>, next: usize },
    Hold,
    Write,
}

impl Transfer {
    pub fn start(warehouse: &Warehouse, dtp: Rc<Dtp>, run: &RunMode) -> Result<Transfer, Refusal> {
        let Plan { mode, filter, extractions, not_green } = Plan::new(warehouse, &dtp, run)?;
        let (without_data, extractions) = (matches!(run, RunMode::WithoutData), extractions.into());
        Ok(Transfer {
            dtp,
            mode,
            without_data,
            filter,
            extractions,
            not_green,
            first_request: None,
            id: 0,
            reused: None,
            stage: Stage::Read,
        })
    }

    pub fn reusing(self, reused: Option<RequestId>) -> Transfer {
        Transfer { reused, ..self }
    }

    fn beat(&self, phase: Phase, sentence: String) -> Beat {
        Beat::new(phase, &self.dtp.name, sentence)
    }

    fn read(&mut self, warehouse: &mut Warehouse) -> Result<Advance, Refusal> {
        let (dtp, extraction) =
            (self.dtp.clone(), self.extractions.pop_front().unwrap_or_default());
        let pulls = dtp.from_queue && self.mode != TransferMode::Errors;
        let pull = pulls
            .then(|| {
                warehouse.pull(
                    &dtp.source,
                    &dtp.name,
                    &dtp.target.name,
                    self.mode == TransferMode::Delta,
                )
            })
            .transpose()?;
        let mut portions = match self.mode {
            _ if self.without_data => Vec::new(),
            TransferMode::Errors => vec![vec![warehouse.dtp_state(&dtp.name).stack.all(&dtp).rows]],
            _ => pull.as_ref().map_or_else(
                || extraction.portions(warehouse, &dtp),
                |pull| vec![pull.parts.clone()],
            ),
        };
        let length =
            |portions: &[Vec<Rows>]| portions.iter().flatten().map(Rows::len).sum::<usize>();
        let offered = length(&portions);
        portions.iter_mut().flatten().for_each(|rows| *rows = self.filter.filter(rows));
        let transferred = length(&portions);
        schedule::check_package_count(&dtp.name, transferred, dtp.package_size)?;

        self.id = warehouse.reopen_request(
            self.reused.take(),
            &dtp.target.name,
            RequestKind::Transfer(dtp.clone(), self.mode),
        );
        self.first_request.get_or_insert(self.id);
        let request = warehouse.request_mut(self.id);
        (request.sources, request.read_active) = (extraction.requests.clone(), extraction.active);
        (request.filter, request.filtered, request.transferred) =
            (self.filter.clone(), offered - transferred, transferred);
        match &pull {
            Some(pull) => warehouse.confirm_pull(&dtp.source.name, &dtp.name, pull, self.id),
            None => warehouse.record_fetch(self.id),
        }
        warehouse.request_mut(self.id).broke = warehouse.takes_failure(&dtp.name);
        let beat = match pull.filter(|_| !self.without_data) {
            Some(pull) => self
                .beat(
                    Phase::Read,
                    format!(
                        "{} asks {} and gets {} from {}.",
                        dtp.name,
                        dtp.source.name,
                        count(offered, "row"),
                        pull.origin
                    ),
                )
                .marking(&dtp.source.name, pull.table, MarkKind::Read, Marked::Newest(offered)),
            None => self.read_beat(warehouse, &extraction),
        };
        self.stage = if transferred == 0 || warehouse.request(self.id).broke {
            Stage::Write
        } else {
            Stage::Package(portions)
        };
        Ok(Advance::Beat(warehouse.log(self.id, beat)))
    }

    fn read_beat(&mut self, warehouse: &Warehouse, extraction: &Extraction) -> Beat {
        let (dtp, request) = (&*self.dtp, warehouse.request(self.id));
        let source = &dtp.source.name;
        if self.without_data {
            return self.beat(
                Phase::Read,
                format!(
                    "{} counts all that is in {source} as fetched, and moves no data.",
                    dtp.name
                ),
            );
        }
        let beat = self
            .beat(Phase::Read, narration::read(dtp, request, &extraction.describe(warehouse, dtp)));
        if self.mode == TransferMode::Errors {
            return beat;
        }
        let filtered = format!(
            "The filter ({}) keeps {} out.",
            self.filter.describe(),
            count(request.filtered, "row")
        );
        let red = std::mem::take(&mut self.not_green);
        let skipped = match self.mode {
            TransferMode::Delta => {
                format!("The delta stops before request {}, which is not green.", list(&red))
            }
            _ => format!("Red requests are not read: {}.", list(&red)),
        };
        let (batch_table, requests) = extraction.read_requests(dtp);
        let active = dtp.source.kind.active_table().filter(|_| extraction.active);
        beat.noting((request.filtered > 0).then_some(filtered))
            .noting((!red.is_empty()).then_some(skipped))
            .marking(source, active, MarkKind::Read, Marked::Matching(self.filter.clone()))
            .marking(
                source,
                warehouse.store(source).table_kind(batch_table),
                MarkKind::Read,
                Marked::Requests(requests.into(), self.filter.clone()),
            )
    }

    fn package(&mut self, warehouse: &mut Warehouse, portions: &[Vec<Rows>]) -> Advance {
        let (mut packages, mut groups) = (Vec::new(), Vec::new());
        for cut in packaging::cut(&self.dtp, portions) {
            packages.push(PackageLog {
                rows: cut.rows.len(),
                groups: cut.groups.last().map_or(0, |&last| last as usize + 1),
                stages: Some(Stages::new(cut.rows, self.dtp.target.width())),
                ..PackageLog::default()
            });
            groups.push(cut.groups);
        }
        schedule::assign(&mut packages, self.dtp.processes);
        warehouse.request_mut(self.id).packages = packages;
        self.stage = Stage::Transform {
            screening: Box::new(Screening::new(warehouse, &self.dtp, Some(self.id))),
            groups,
            next: 0,
        };
        let beat =
            self.beat(Phase::Package, narration::package(&self.dtp, warehouse.request(self.id)));
        Advance::Beat(warehouse.log(self.id, beat))
    }

    fn transform(
        &mut self,
        warehouse: &mut Warehouse,
        mut screening: Box<Screening>,
        groups: Vec<Vec<u32>>,
        next: usize,
    ) -> Advance {
        if let Some(own_groups) = groups.get(next) {
            let mut log = std::mem::take(&mut warehouse.request_mut(self.id).packages[next]);
            screening.screen(warehouse, next + 1, &mut log, own_groups);
            warehouse.request_mut(self.id).packages[next] = log;
            let progress = Advance::package("Transforming", next + 1, groups.len());
            self.stage = Stage::Transform { screening, groups, next: next + 1 };
            return progress;
        }
        let request = warehouse.request(self.id);
        self.stage =
            if request.packages.iter().any(goes_to_stack) { Stage::Hold } else { Stage::Write };
        let (sentence, errors) = narration::transform(&self.dtp, request);
        let beat = self
            .beat(Phase::Transform, sentence)
            .noting(errors)
            .noting(screening.pipeline.notes())
            .noting(remarks::notes(&self.dtp));
        Advance::Beat(warehouse.log(self.id, beat))
    }

    fn hold(&mut self, warehouse: &mut Warehouse) -> Advance {
        let (dtp, request) = (&self.dtp, warehouse.request(self.id));
        let mut beat = self.beat(Phase::Hold, narration::hold(dtp, request));
        if self.mode != TransferMode::Errors {
            let (mut rows, mut faults) = (Rows::empty(dtp.source.width()), Vec::new());
            for package in request.packages.iter().filter(|package| goes_to_stack(package)) {
                let positions: Vec<u32> = package.faults.iter().map(|fault| fault.0).collect();
                package
                    .stages
                    .iter()
                    .for_each(|stages| rows.append(&stages.extracted.gather(&positions)));
                faults.extend(package.faults.iter().map(|fault| fault.1.clone()));
            }
            warehouse.push_on_stack(dtp, self.id, rows, faults);
            beat = beat.marking(
                &dtp.name,
                Some(TableKind::ErrorStack),
                MarkKind::Written,
                Marked::request(self.id),
            );
        }
        self.stage = Stage::Write;
        Advance::Beat(warehouse.log(self.id, beat))
    }

    fn write(&mut self, warehouse: &mut Warehouse) -> Advance {
        let (dtp, id) = (self.dtp.clone(), self.id);
        let (target, packages) = (&dtp.target, &warehouse.request(id).packages);
        let failed = |package: &PackageLog| {
            package.dropped || (goes_to_stack(package) && dtp.errors != ErrorHandling::RequestGreen)
        };
        let status = if packages.iter().any(failed) || warehouse.request(id).broke {
            Status::Red
        } else {
            Status::Green
        };
        let merged: Vec<Rows> = packages
            .iter()
            .filter_map(|package| Some(package.stages.as_ref()?.written().rows.clone()))
            .collect();
        warehouse.request_mut(id).added = merged.iter().map(Rows::len).sum();
        let master_rows = draw_sids(warehouse, target, &merged);
        let (packages, arrivals) = (merged.len(), warehouse.dtp_state(&dtp.name).stack.arrivals);
        warehouse.enter(
            &target.name,
            Change::Transferred { request: id, dtp: dtp.clone(), packages, arrivals },
        );
        let updates = &dtp.transformation.updates;
        let images = match target.role() {
            Role::Direct => {
                Some(warehouse.overwrite_active(target, merged, ChangeCause::Transfer).images)
            }
            Role::Master => Some(warehouse.receive_master_data(target, id, merged, updates)),
            _ => {
                warehouse.put_batch(
                    &target.name,
                    BatchTable::Inbound,
                    id,
                    Some(Batch::new(merged, updates.clone())),
                );
                None
            }
        };
        let modified =
            warehouse.store(&target.name).inbound.get(&id).filter(|_| target.role() == Role::Master).map(|batch| {
                format!(
                    "New keys are active at once. Changes to known ones wait for the change run: {}.",
                    count(batch.length, "row")
                )
            });
        if self.mode == TransferMode::Errors {
            warehouse.settle_stack(&dtp, id);
        }
        warehouse.set_status(id, status);
        let (sentence, notes) = narration::write(&dtp, warehouse.request(id));
        let beat = self
            .beat(Phase::Write, sentence)
            .noting(notes)
            .noting(warehouse.delete_overlapping(id, self.first_request.unwrap_or(id)))
            .noting(modified)
            .noting(master_rows.notes())
            .marking(
                &target.name,
                target.kind.inbound_table(),
                MarkKind::Written,
                Marked::request(id),
            )
            .marking(
                &target.name,
                images.as_ref().and(target.kind.active_table()),
                MarkKind::Written,
                Marked::Keys(Vec::from_iter(images)),
            )
            .marking(
                &dtp.name,
                Some(TableKind::ErrorStack),
                MarkKind::Removed,
                Marked::Gone(warehouse.dtp_state(&dtp.name).stack.posted_by(id)),
            );
        let beat = warehouse.log(id, beat);
        if status == Status::Red || self.extractions.is_empty() {
            Advance::Done(beat.finish(status))
        } else {
            Advance::Beat(beat)
        }
    }
}

/// Draws the SIDs of a target that does so on loading. Returns the master data rows that came with them.
fn draw_sids(warehouse: &mut Warehouse, target: &Object, packages: &[Rows]) -> SidRows {
    let key = &target.fields[..target.identity_width()];
    // A load of attributes brings the rows of its own characteristic, which ends the key.
    let lacking_rows = &key[..key.len() - usize::from(target.kind == ObjectKind::Attributes)];
    let mut master_rows = SidRows::default();
    for rows in packages.iter().filter(|_| target.sids == SidTiming::Load) {
        for (field, column) in key.iter().zip(&rows.columns) {
            // Screening has taken out the values that could fail here.
            let _ = warehouse.draw_sids(field, column, "load");
        }
        master_rows.create(warehouse, lacking_rows, rows);
    }
    master_rows
}

fn goes_to_stack(package: &PackageLog) -> bool {
    !package.dropped && !package.faults.is_empty()
}

impl Job for Transfer {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        Ok(match std::mem::replace(&mut self.stage, Stage::Read) {
            Stage::Read => self.read(warehouse)?,
            Stage::Package(portions) => self.package(warehouse, &portions),
            Stage::Transform { screening, groups, next } => {
                self.transform(warehouse, screening, groups, next)
            }
            Stage::Hold => self.hold(warehouse),
            Stage::Write => self.write(warehouse),
        })
    }
}
