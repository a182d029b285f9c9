//! Decides each row's fate: written, skipped, failed, held behind a failed row of its semantic
//! group, or dropped with its package.
//!
//! A target row that fails takes all its source rows along, and those may hold back others. So a
//! package is merged and checked again until no new row fails. An end routine runs only once, and
//! what fails after it is [withdrawn](super::withdrawal).

use std::collections::HashSet;
use std::rc::Rc;

use super::admission::{check_keys, check_sids};
use super::passage::{Passage, held};
use super::withdrawal::withdraw;
use crate::data::{ABSENT, Groups, KeyedTable, SKIP, counts_from, positions_where};
use crate::engine::transform::{Merged, Pipeline, RowErrors, Ruled, blame, merge, reject_faults};
use crate::engine::{Fault, PackageLog, RequestId, Stages, TransferMode, Warehouse};
use crate::language::{Failure, Package};
use crate::model::Dtp;

/// What the packages of one request share.
pub struct Screening {
    dtp: Rc<Dtp>,
    request: Option<RequestId>,
    /// The groups that are on the stack already, each with the request that put it there.
    blocked: KeyedTable,
    /// The unique keys that earlier packages of this request will write.
    written_keys: KeyedTable,
    /// Whether a routine has run into a limit, which later packages need not repeat.
    is_cancelled: bool,
    pub pipeline: Pipeline,
}

impl Screening {
    /// Without a request it is a trial, which no stack holds back.
    pub fn new(warehouse: &Warehouse, dtp: &Rc<Dtp>, request: Option<RequestId>) -> Screening {
        let width = dtp.semantic_group.len();
        let mut blocked = KeyedTable::new(width, width + 1);
        if dtp.holds_back()
            && request.is_some_and(|id| warehouse.request(id).mode() != Some(TransferMode::Errors))
        {
            let stack = warehouse.dtp_state(&dtp.name).stack.all(dtp);
            let mut groups = stack.rows.project(dtp.semantic_group.iter().copied());
            let first_rows = Groups::of(&groups).first_rows;
            groups.columns.push(stack.requests().clone());
            blocked.insert(&groups.gather(&first_rows));
        }
        let written_keys = KeyedTable::new(dtp.target.key_width, dtp.target.key_width);
        Screening {
            dtp: dtp.clone(),
            request,
            blocked,
            written_keys,
            is_cancelled: false,
            pipeline: Pipeline::new(dtp, request),
        }
    }

    /// Fills in the log of package `number`. `groups` has each row's semantic group.
    pub fn screen(
        &mut self,
        warehouse: &Warehouse,
        number: usize,
        log: &mut PackageLog,
        groups: &[u32],
    ) {
        let Some(mut stages) = log.stages.take() else { return };
        let (dtp, extracted) = (self.dtp.clone(), &stages.extracted);
        let on_stack = self.blocked.find(&extracted.project(dtp.semantic_group.iter().copied()));
        let places = positions_where(extracted.len(), |row| on_stack[row] == ABSENT);
        let mut passage = Passage {
            dtp: &dtp,
            request: self.request,
            number,
            rows: extracted.gather(&places),
            places,
            groups,
            errors: RowErrors::default(),
            tied: RowErrors::default(),
        };
        if !self.is_cancelled
            && let Err(failure) = self.pass(warehouse, &mut passage, &mut stages, log)
        {
            self.is_cancelled = failure.is_limit;
            log.abort = Some(failure.message);
        }
        log.faults = passage.faults_by_place();
        let mut behind: Option<(u32, Rc<Fault>)> = None;
        for (row, &slot) in on_stack.iter().enumerate().filter(|(_, slot)| **slot != ABSENT) {
            behind.take_if(|behind| behind.0 != slot);
            let request = self.blocked.slots().columns[dtp.semantic_group.len()].get(slot as usize);
            let fault = &behind
                .get_or_insert_with(|| {
                    (
                        slot,
                        held(
                            &dtp,
                            &stages.extracted,
                            row,
                            format!("a record of request {request}"),
                        ),
                    )
                })
                .1;
            log.faults.push((row as u32, fault.clone()));
        }
        log.faults.sort_by_key(|fault| fault.0);
        log.dropped =
            self.is_cancelled || log.abort.is_some() || log.errors() > dtp.tolerated_errors();
        if log.dropped {
            stages.drop_results();
        }
        if dtp.target.checks_key_on_load() {
            self.written_keys.insert(&stages.written().rows);
        }
        log.written = stages.written().rows.len();
        log.stages = Some(stages);
    }

    fn pass(
        &mut self,
        warehouse: &Warehouse,
        passage: &mut Passage,
        stages: &mut Stages,
        log: &mut PackageLog,
    ) -> Result<(), Failure> {
        let (started, ruled) =
            self.pipeline.apply(warehouse, passage.number, &passage.rows, &mut passage.errors)?;
        stages.started = started.map(|package| passage.stored(&package));
        loop {
            self.pipeline.check_traceable(&passage.errors)?;
            let kept = passage.sound_rows(&ruled);
            let sound = kept.as_ref().unwrap_or(&ruled);
            stages.transformed = passage.stored(&sound.package);
            if passage.has_too_many_errors() {
                return Ok(());
            }
            let merged = merge(&self.dtp, sound)?;
            stages.merged = passage.stored(&merged.package);
            if self.dtp.transformation.has_end {
                let ended = self.end(warehouse, passage, &sound.package, &merged)?;
                log.skipped = skipped(passage, &merged, sound, Some(&ended));
                stages.ended = Some(passage.stored(&with_source_records(&ended, &merged)));
                return Ok(());
            }
            let refused = self.admit(warehouse, passage, &merged.package);
            if refused.is_empty() {
                log.skipped = skipped(passage, &merged, sound, None);
                return Ok(());
            }
            blame(&contributors(&merged, &refused), &sound.package.records, &mut passage.errors)?;
        }
    }

    /// Runs the end routine, and takes out what it reports or the target refuses. A row that is left has
    /// the number of the merged row that it was made from.
    fn end(
        &mut self,
        warehouse: &Warehouse,
        passage: &mut Passage,
        sound: &Package,
        merged: &Merged,
    ) -> Result<Package, Failure> {
        let mut failed = RowErrors::default();
        let mut ended =
            self.pipeline.finish(warehouse, passage.number, &merged.package.rows, &mut failed)?;
        loop {
            if !failed.is_empty() {
                self.pipeline.check_traceable(&failed)?;
                blame(&contributors(merged, &failed), &sound.records, &mut passage.errors)?;
                let is_withdrawn = withdraw(passage, sound, merged)?;
                let stays = |record: u32| record == 0 || !is_withdrawn[record as usize - 1];
                ended = ended
                    .gather(&positions_where(ended.records.len(), |row| stays(ended.records[row])));
                if passage.has_too_many_errors() {
                    return Ok(ended);
                }
            }
            let refused = self.admit(warehouse, passage, &with_source_records(&ended, merged));
            if refused.is_empty() {
                return Ok(ended);
            }
            failed = RowErrors::default();
            blame(&refused, &ended.records, &mut failed)?;
        }
    }

    /// The rows that the target will not take.
    fn admit(&self, warehouse: &Warehouse, passage: &Passage, package: &Package) -> RowErrors {
        let (dtp, mut errors) = (&*self.dtp, RowErrors::default());
        reject_faults(&dtp.target, &package.rows, &mut errors);
        if errors.is_empty() {
            check_sids(warehouse, dtp, &package.rows, &mut errors);
        }
        let source_row = |row: usize| (package.records[row] as usize).checked_sub(1);
        let waits = |failed: usize, row: usize| {
            source_row(failed)
                .zip(source_row(row))
                .is_some_and(|(failed, row)| passage.waits_behind(failed, row))
        };
        check_keys(warehouse, dtp, &package.rows, &self.written_keys, waits, &mut errors);
        errors
    }
}

/// The end routine's rows, each with the record number of the source row that opened its merged row.
fn with_source_records(ended: &Package, merged: &Merged) -> Package {
    let source =
        |&record: &u32| record.checked_sub(1).map_or(0, |row| merged.package.records[row as usize]);
    Package { rows: ended.rows.clone(), records: ended.records.iter().map(source).collect() }
}

/// The rows before the merge that make up the merged rows that have failed.
fn contributors(merged: &Merged, failed: &RowErrors) -> RowErrors {
    let mut contributors = RowErrors::default();
    for (row, &target) in merged.targets.iter().enumerate() {
        failed.get(target as usize).into_iter().for_each(|fault| contributors.add(row, fault));
    }
    contributors
}

/// The places of the rows that a routine or formula left out. `ended` goes by the numbers of the merged rows.
fn skipped(passage: &Passage, merged: &Merged, sound: &Ruled, ended: Option<&Package>) -> Vec<u32> {
    let records = &sound.package.records;
    let length = passage.rows.len();
    let has_all = |records: &[u32], count: usize| records.len() == count && counts_from(records, 1);
    if has_all(records, length)
        && ended.is_none_or(|ended| has_all(&ended.records, merged.package.records.len()))
    {
        return Vec::new();
    }
    // An end routine that rebuilds its package without record numbers hides what it left out.
    let survivors: Option<HashSet<u32>> = ended
        .filter(|ended| !ended.records.contains(&0))
        .map(|ended| ended.records.iter().copied().collect());
    let mut arrived = vec![records.contains(&0); length + 1];
    for (&record, &target) in records.iter().zip(&merged.targets) {
        arrived[record as usize] |= target == SKIP
            || survivors.as_ref().is_none_or(|survivors| survivors.contains(&(target + 1)));
    }
    (0..length).filter(|&row| !arrived[row + 1]).map(|row| passage.places[row]).collect()
}
