//! A transformation at work on one request. It keeps the routines' global data between packages.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::amounts::Amounts;
use super::assign::{Adjustments, RowErrors};
use super::rules::reported;
use super::system::{System, VersionCache};
use super::translation::Rates;
use crate::data::words::{count, grouped, list, verb};
use crate::data::{Column, Distinct, Field, RecordMode, Rows, is_reject, positions_where};
use crate::engine::{Fault, RequestId, Warehouse};
use crate::language::{
    Adjustment, Failure, MonitorEntry, Outcome, Package, RoutineState, Routines, explain_reject,
};
use crate::model::{Dtp, Object, Role};

/// Monitor messages beyond this many are counted but not kept.
const KEPT_MESSAGES: usize = 50;

pub struct Pipeline {
    pub(super) dtp: Rc<Dtp>,
    request: Option<RequestId>,
    pub(super) state: Option<RoutineState>,
    pub(super) transfer_states: Vec<RoutineState>,
    /// By rule group and target column.
    pub(super) rates: HashMap<(usize, usize), Rates>,
    pub(super) adjustments: Adjustments,
    pub(super) amounts: Amounts,
    versions: VersionCache,
    /// How many rows the routines have added without a `RECORD` number of their own.
    unnumbered: usize,
    /// Whether each row of the present package is known to come from one source row.
    is_traceable: bool,
    messages: Vec<String>,
    unlisted_messages: usize,
    /// The columns that the end routine filled in vain.
    lost: BTreeSet<usize>,
}

/// A package in the target's format. Its record numbers are places in the source package.
#[derive(Clone)]
pub struct Ruled {
    pub package: Package,
    /// Each row's rule group. Empty where there is only one.
    pub groups: Vec<u8>,
}

pub fn fault_of(failure: &Failure, source: &Object) -> Rc<Fault> {
    Fault::error(
        failure.column.map(|column| &*source.fields[column]),
        failure.label.clone(),
        failure.message.clone(),
    )
}

/// Values that a routine left in fields which cannot hold them.
pub fn reject_faults(object: &Object, rows: &Rows, errors: &mut RowErrors) {
    for (field, column) in
        object.fields.iter().zip(&rows.columns).filter(|(_, column)| Field::has_rejects(column))
    {
        let distinct = Distinct::of(column);
        errors.add_by_group(
            &distinct.of_row,
            &distinct
                .values
                .iter()
                .map(|&value| {
                    is_reject(value).then(|| fault_of(&explain_reject(field, value), object))
                })
                .collect::<Vec<_>>(),
        );
    }
}

impl Ruled {
    pub fn keeping(&self, test: impl FnMut(usize) -> bool) -> Ruled {
        self.gather(&positions_where(self.package.rows.len(), test))
    }

    fn gather(&self, rows: &[u32]) -> Ruled {
        let groups = rows.iter().map_while(|&row| self.groups.get(row as usize).copied()).collect();
        Ruled { package: self.package.gather(rows), groups }
    }
}

impl Pipeline {
    /// Without a request, it is a trial.
    pub fn new(dtp: &Rc<Dtp>, request: Option<RequestId>) -> Pipeline {
        let transformation = &dtp.transformation;
        Pipeline {
            dtp: dtp.clone(),
            request,
            state: transformation.routines.as_ref().map(Routines::state),
            transfer_states: transformation
                .transfer_routines
                .iter()
                .map(|own| own.1.state())
                .collect(),
            rates: HashMap::new(),
            adjustments: Adjustments::new(),
            amounts: Amounts::default(),
            versions: VersionCache::default(),
            unnumbered: 0,
            is_traceable: true,
            messages: Vec::new(),
            unlisted_messages: 0,
            lost: BTreeSet::new(),
        }
    }

    fn system<'a>(&self, warehouse: &'a Warehouse, package: usize) -> System<'a> {
        System { warehouse, request: self.request, package, versions: self.versions.clone() }
    }

    fn routines(&mut self) -> (&Routines, &mut RoutineState) {
        self.dtp
            .transformation
            .routines
            .as_ref()
            .zip(self.state.as_mut())
            .expect("a sound model has compiled its routines")
    }

    pub(super) fn note(&mut self, messages: Vec<MonitorEntry>) {
        for message in messages {
            let record = if message.record > 0 {
                format!(" for record {}", message.record)
            } else {
                String::new()
            };
            let line = format!("Monitor ({}){record}: {}", message.kind, message.text);
            match self.messages.len() < KEPT_MESSAGES {
                true => self.messages.push(line),
                false => self.unlisted_messages += 1,
            }
        }
    }

    /// Takes what a start, end or expert routine made of so many rows. A monitor message of type E
    /// that names a record makes that record fail.
    fn settle(
        &mut self,
        outcome: Outcome,
        errors: &mut RowErrors,
        length: usize,
    ) -> Result<Package, Failure> {
        for message in outcome.messages.iter().filter(|message| message.is_error()) {
            if (1..=length).contains(&(message.record as usize)) {
                errors.add(message.record as usize - 1, &reported(message));
            }
        }
        self.note(outcome.messages);
        self.unnumbered += outcome.unnumbered;
        self.is_traceable &= outcome.is_traceable;
        outcome.result
    }

    /// A failed row can go to the error stack only if it is known which rows were made from its source
    /// row. Otherwise the error DTP would make some of them a second time, and miss others.
    pub fn check_traceable(&self, failed: &RowErrors) -> Result<(), Failure> {
        match failed.iter().next() {
            Some((_, fault)) if !self.is_traceable && self.dtp.errors.has_stack() => {
                Err(untraceable(fault))
            }
            _ => Ok(()),
        }
    }

    /// Runs the start routine and the rules, or the expert routine. Errors are by source row.
    /// Returns the package after the start routine too, if there is one.
    pub fn apply(
        &mut self,
        warehouse: &Warehouse,
        number: usize,
        rows: &Rows,
        errors: &mut RowErrors,
    ) -> Result<(Option<Package>, Ruled), Failure> {
        let system = self.system(warehouse, number);
        let given = Package::numbered(rows);
        self.is_traceable = true;
        if self.dtp.transformation.is_expert {
            let package = self.run_expert_routine(&system, &given, errors)?;
            return Ok((None, self.with_fitting_modes(Ruled { package, groups: Vec::new() })));
        }
        let started = match self.dtp.transformation.has_start {
            true => Some(self.run_start_routine(&system, &given, errors)?),
            false => None,
        };
        let ruled = self.apply_groups(&system, started.as_ref().unwrap_or(&given), errors)?;
        Ok((started, self.with_fitting_modes(ruled)))
    }

    fn run_start_routine(
        &mut self,
        system: &System,
        given: &Package,
        errors: &mut RowErrors,
    ) -> Result<Package, Failure> {
        let source = self.dtp.source.clone();
        let stored = self.amounts.as_stored(&source.fields, &given.rows, 0..source.width());
        let (routines, state) = self.routines();
        let outcome = routines.run_start(state, system, &stored);
        let made = self.settle(outcome, errors, stored.len())?;
        Ok(Package { rows: self.amounts.as_real_again(&source.fields, given, &made), ..made })
    }

    fn run_expert_routine(
        &mut self,
        system: &System,
        given: &Package,
        errors: &mut RowErrors,
    ) -> Result<Package, Failure> {
        let dtp = self.dtp.clone();
        let stored = self.amounts.as_stored(&dtp.source.fields, &given.rows, 0..dtp.source.width());
        let (routines, state) = self.routines();
        let outcome = routines
            .run_expert(state, system, &stored)
            .expect("the transformation has an expert routine");
        let mut made = self.settle(outcome, errors, stored.len())?;
        made.rows = self.amounts.as_real(&dtp.target.fields, &made.rows, 0..dtp.target.width());
        let mut unfit = RowErrors::default();
        reject_faults(&dtp.target, &made.rows, &mut unfit);
        blame(&unfit, &made.records, errors)?;
        Ok(made)
    }

    /// The rows of all rule groups, source row by source row. A skip drops a source row from every group.
    fn apply_groups(
        &mut self,
        system: &System,
        package: &Package,
        errors: &mut RowErrors,
    ) -> Result<Ruled, Failure> {
        let applied = self.apply_rules(system, package)?;
        blame(&applied.endings.errors(), &package.records, errors)?;
        let count = applied.groups.len();
        let length = package.rows.len();
        let group_numbers = (0..count as u8)
            .filter(|_| count > 1)
            .flat_map(|group| std::iter::repeat_n(group, length));
        let all = Ruled {
            package: Package {
                rows: Rows::concat(self.dtp.target.width(), &applied.groups),
                records: package.records.repeat(count),
            },
            groups: group_numbers.collect(),
        };
        if count == 1 && applied.endings.is_empty() {
            return Ok(all);
        }
        let kept = (0..length).filter(|&row| !applied.endings.is_skip(row));
        let order: Vec<u32> = kept
            .flat_map(|row| (0..count).map(move |group| (group * length + row) as u32))
            .collect();
        Ok(all.gather(&order))
    }

    /// A cube has no use for record modes, and master data takes only what a row is now.
    fn with_fitting_modes(&self, mut ruled: Ruled) -> Ruled {
        let (role, mode) = (self.dtp.target.role(), self.dtp.target.mode_column());
        if role == Role::Master {
            let modes = ruled.package.rows.columns[mode].to_vec();
            ruled = ruled.keeping(|row| {
                modes[row] != RecordMode::Before.code() && !RecordMode::removes_key(modes[row])
            });
        }
        if matches!(role, Role::Master | Role::Additive) {
            ruled.package.rows.columns[mode] = Column::constant(0, ruled.package.rows.len());
        }
        ruled
    }

    /// Runs the end routine, which sees the merged rows numbered from 1. Its result and `errors` go by those numbers.
    pub fn finish(
        &mut self,
        warehouse: &Warehouse,
        number: usize,
        merged: &Rows,
        errors: &mut RowErrors,
    ) -> Result<Package, Failure> {
        let system = self.system(warehouse, number);
        let target = self.dtp.target.clone();
        let stored = self.amounts.as_stored(&target.fields, merged, 0..target.width());
        let (routines, state) = self.routines();
        let outcome = routines.run_end(state, &system, Package::numbered(&stored));
        let mut package = self.settle(outcome, errors, merged.len())?;
        package.rows =
            self.amounts.as_real_again(&target.fields, &Package::numbered(merged), &package);
        for column in self
            .dtp
            .target
            .data_columns()
            .filter(|&column| self.dtp.transformation.updates[column].is_none())
        {
            let values = std::mem::replace(
                &mut package.rows.columns[column],
                Column::constant(0, package.records.len()),
            );
            self.lost.extend((!values.is_empty() && values.bounds() != (0, 0)).then_some(column));
        }
        Ok(self.with_fitting_modes(Ruled { package, groups: Vec::new() }).package)
    }

    pub fn notes(&self) -> Vec<crate::message::Message> {
        let fields = &self.dtp.target.fields;
        let adjusted = self.adjustments.iter().map(|((field, how), (rows, example))| {
            format!(
                "A rule {} {} to fit {field}, as in {example}.",
                if *how == Adjustment::Cut { "cut" } else { "rounded" },
                count(*rows, "value")
            )
        });
        let lost = format!(
            "The end routine fills {}, which no rule writes, so that is lost. Give it the rule “initial”, or let the routine update all fields.",
            list(self.lost.iter().map(|&column| &fields[column].name))
        );
        let more = (self.unlisted_messages > 0).then(|| {
            format!("The routines wrote {} more messages.", grouped(self.unlisted_messages))
        });
        let unnumbered = (self.unnumbered > 0).then(|| {
            format!(
                "A routine made {} without a RECORD number of {} own. Stagelab takes such rows, but BW is reported to fail on them, above all with error handling on.",
                count(self.unnumbered, "row"),
                verb(self.unnumbered, "its", "their")
            )
        });
        adjusted
            .chain(self.amounts.notes())
            .chain(unnumbered)
            .chain((!self.lost.is_empty()).then_some(lost))
            .chain(self.messages.iter().cloned())
            .chain(more)
            .map(Into::into)
            .collect()
    }
}

/// Puts the errors of rows on the source rows that they came from. One that came from none cannot
/// go to the error stack, and ends its package.
pub fn blame(found: &RowErrors, records: &[u32], errors: &mut RowErrors) -> Result<(), Failure> {
    for (row, fault) in found.iter() {
        let source_row = records[row].checked_sub(1).ok_or_else(|| untraceable(fault))?;
        errors.add(source_row as usize, fault);
    }
    Ok(())
}

/// What ends a package when it is not known which source rows a failure concerns.
pub fn untraceable(fault: &Fault) -> Failure {
    let cause = "No source row can be blamed, because a routine has made rows whose RECORD does not name their source row.";
    Failure::new("aborted".into(), format!("{} {cause}", fault.message).into())
}
