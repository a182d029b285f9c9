//! Decides each row's fate: written, skipped, failed, held behind a failed row of its semantic
//! group, or dropped with its package.
//!
//! A target row that fails takes all its source rows along, and those may hold back others. So a
//! package is merged and checked again until no new row fails.

use std::collections::HashSet;
use std::rc::Rc;

use super::admission::{check_keys, check_sids, source_of};
use crate::data::{ABSENT, Column, Groups, KeyedTable, Rows, counts_from, positions_where};
use crate::engine::store;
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

/// One package on its way. Rows count within what the transformation gets, which leaves out those
/// that the stack holds back.
struct Passage<'a> {
    number: usize,
    rows: Rows,
    /// Each row's place in the whole package.
    places: Vec<u32>,
    /// Each place's semantic group.
    groups: &'a [u32],
    errors: RowErrors,
}

impl Passage<'_> {
    /// The form in which temporary storage keeps a stage.
    fn stored(&self, package: &Package) -> store::Package {
        let number = |&record: &u32| record.checked_sub(1).map_or(0, |row| i64::from(self.places[row as usize]) + 1);
        let records = (!(counts_from(&package.records, 1) && counts_from(&self.places[..package.records.len()], 0)))
            .then(|| package.records.iter().map(number).collect::<Vec<_>>())
            .filter(|numbers| !numbers.iter().copied().eq(1..=numbers.len() as i64))
            .map(|numbers| Column::from_values(&numbers));
        store::Package { rows: package.rows.clone(), records }
    }

    fn group_of(&self, record: u32) -> Option<u32> {
        self.groups.get(self.places[record.checked_sub(1)? as usize] as usize).copied()
    }
}

impl Screening {
    /// Without a request it is a trial, which no stack holds back.
    pub fn new(warehouse: &Warehouse, dtp: &Rc<Dtp>, request: Option<RequestId>) -> Screening {
        let width = dtp.semantic_group.len();
        let mut blocked = KeyedTable::new(width, width + 1);
        if dtp.holds_back() && request.is_some_and(|id| warehouse.request(id).mode() != Some(TransferMode::Errors)) {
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
    pub fn screen(&mut self, warehouse: &Warehouse, number: usize, log: &mut PackageLog, groups: &[u32]) {
        let Some(mut stages) = log.stages.take() else { return };
        let (dtp, extracted) = (self.dtp.clone(), &stages.extracted);
        let on_stack = self.blocked.find(&extracted.project(dtp.semantic_group.iter().copied()));
        let places = positions_where(extracted.len(), |row| on_stack[row] == ABSENT);
        let mut passage =
            Passage { number, rows: extracted.gather(&places), places, groups, errors: RowErrors::default() };
        if !self.is_cancelled
            && let Err(failure) = self.pass(warehouse, &mut passage, &mut stages, log)
        {
            self.is_cancelled = failure.is_limit();
            log.abort = Some(failure.message);
        }
        log.faults = self.judge(&passage);
        let mut behind: Option<(u32, Rc<Fault>)> = None;
        for (row, &slot) in on_stack.iter().enumerate().filter(|(_, slot)| **slot != ABSENT) {
            behind.take_if(|behind| behind.0 != slot);
            let request = self.blocked.slots().columns[dtp.semantic_group.len()].get(slot as usize);
            let fault = &behind
                .get_or_insert_with(|| {
                    (slot, self.held(&stages.extracted, row, format!("a record of request {request}")))
                })
                .1;
            log.faults.push((row as u32, fault.clone()));
        }
        log.faults.sort_by_key(|fault| fault.0);
        log.dropped = self.is_cancelled || log.abort.is_some() || log.errors() > dtp.tolerated_errors();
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
        let (dtp, length) = (self.dtp.clone(), passage.rows.len());
        let (started, ruled) = self.pipeline.apply(warehouse, passage.number, &passage.rows, &mut passage.errors)?;
        stages.started = started.map(|package| passage.stored(&package));
        loop {
            let faults = self.judge(passage);
            let kept = (!faults.is_empty()).then(|| {
                let mut is_sound = vec![true; stages.extracted.len()];
                faults.iter().for_each(|fault| is_sound[fault.0 as usize] = false);
                let place = |row: usize| Some(passage.places[ruled.package.records[row].checked_sub(1)? as usize]);
                ruled.keeping(|row| place(row).is_none_or(|place| is_sound[place as usize]))
            });
            let (sound, known) = (kept.as_ref().unwrap_or(&ruled), passage.errors.iter().count());
            stages.transformed = passage.stored(&sound.package);
            if faults.iter().filter(|fault| !fault.1.held).count() > dtp.tolerated_errors() {
                return Ok(());
            }
            let mut failed = RowErrors::default();
            match merge(&dtp, sound) {
                Err(overflow) => {
                    let field = &dtp.target.fields[overflow.column];
                    let message =
                        format!("The rows of this key add up to more than {} can hold as {}.", field.name, field.kind);
                    let fault = Fault::error(source_of(&dtp, overflow.column), "sum too large", message);
                    overflow.rows.iter().for_each(|&row| failed.add(row as usize, &fault));
                }
                Ok(merged) => {
                    let mut reported = RowErrors::default();
                    let ended = dtp
                        .transformation
                        .has_end
                        .then(|| {
                            self.pipeline.finish(warehouse, passage.number, &merged.package, &mut reported, length)
                        })
                        .transpose()?;
                    let refused = self.admit(warehouse, passage, ended.as_ref().unwrap_or(&merged.package));
                    failed = contributors(&merged, ended.as_ref(), refused, reported)?;
                    log.skipped = skipped(passage, &merged, sound, ended.as_ref());
                    (stages.merged, stages.ended) =
                        (passage.stored(&merged.package), ended.map(|package| passage.stored(&package)));
                }
            }
            blame(&failed, &sound.package.records, &mut passage.errors)?;
            if passage.errors.iter().count() == known {
                return Ok(());
            }
        }
    }

    /// The rows that the target will not take.
    fn admit(&self, warehouse: &Warehouse, passage: &Passage, package: &Package) -> RowErrors {
        let (dtp, mut errors) = (&*self.dtp, RowErrors::default());
        reject_faults(&dtp.target, &package.rows, &mut errors);
        if errors.is_empty() {
            check_sids(warehouse, dtp, &package.rows, &mut errors);
        }
        let holds = dtp.holds_back() && dtp.errors.has_stack();
        let waits = |failed: usize, row: usize| {
            holds
                && passage
                    .group_of(package.records[failed])
                    .is_some_and(|group| Some(group) == passage.group_of(package.records[row]))
        };
        check_keys(warehouse, dtp, &package.rows, &self.written_keys, waits, &mut errors);
        errors
    }

    fn held(&self, rows: &Rows, row: usize, behind: String) -> Rc<Fault> {
        let group = self.dtp.source.describe(rows, row, self.dtp.semantic_group.iter().copied());
        Rc::new(Fault {
            held: true,
            field: None,
            label: "held".into(),
            message: format!("Held behind {behind}, which also has {group}."),
        })
    }

    /// The errors by place in the package, and the rows that wait behind them.
    fn judge(&self, passage: &Passage) -> Vec<(u32, Rc<Fault>)> {
        let (holds, places) = (self.dtp.holds_back() && self.dtp.errors.has_stack(), &passage.places);
        let mut faults: Vec<(u32, Rc<Fault>)> = Vec::new();
        for (row, fault) in passage.errors.iter() {
            let place = places[row];
            if faults.last().is_some_and(|last| last.0 >= place) {
                continue;
            }
            faults.push((place, fault.clone()));
            let mut later = places[row + 1..]
                .iter()
                .take_while(|&&later| holds && passage.groups[later as usize] == passage.groups[place as usize])
                .peekable();
            if later.peek().is_some() {
                let held = self.held(
                    &passage.rows,
                    row,
                    format!(
                        "record {} of package {} in request {}",
                        place + 1,
                        passage.number,
                        self.request.unwrap_or(0)
                    ),
                );
                faults.extend(later.map(|&later| (later, held.clone())));
            }
        }
        faults
    }
}

/// The rows before the merge that make up the refused rows, or those that the end routine `reported` by record.
fn contributors(
    merged: &Merged,
    ended: Option<&Package>,
    mut refused: RowErrors,
    mut reported: RowErrors,
) -> Result<RowErrors, Failure> {
    if let Some(ended) = ended {
        blame(&std::mem::take(&mut refused), &ended.records, &mut reported)?;
        for (row, &record) in merged.package.records.iter().enumerate().filter(|(_, record)| **record > 0) {
            reported.get(record as usize - 1).into_iter().for_each(|fault| refused.add(row, fault));
        }
    }
    let mut failed = RowErrors::default();
    for (row, &target) in merged.targets.iter().enumerate().filter(|_| !refused.is_empty()) {
        refused.get(target as usize).into_iter().for_each(|fault| failed.add(row, fault));
    }
    Ok(failed)
}

/// The places of the rows that a routine or formula left out.
fn skipped(passage: &Passage, merged: &Merged, sound: &Ruled, ended: Option<&Package>) -> Vec<u32> {
    let (records, length) = (&sound.package.records, passage.rows.len());
    if ended.is_none_or(|ended| ended.records == merged.package.records)
        && records.len() == length
        && counts_from(records, 1)
    {
        return Vec::new();
    }
    // An end routine that rebuilds its package without record numbers hides what it left out.
    let survivors: Option<HashSet<u32>> =
        ended.filter(|ended| !ended.records.contains(&0)).map(|ended| ended.records.iter().copied().collect());
    let mut arrived = vec![records.contains(&0); length + 1];
    for (&record, &target) in records.iter().zip(&merged.targets) {
        arrived[record as usize] |= survivors
            .as_ref()
            .zip(merged.package.records.get(target as usize))
            .is_none_or(|(survivors, record)| survivors.contains(record));
    }
    (0..length).filter(|&row| !arrived[row + 1]).map(|row| passage.places[row]).collect()
}
