//! Carries packages into a routine's memory and results out of it.
//!
//! BW calls a start, end or expert routine once for a package, which it gets as an internal table.
//! It calls a field routine once for each record, with `SOURCE_FIELDS` and `RESULT`. Either may
//! report through the table `MONITOR`.

use std::rc::Rc;

use super::compiler::Body;
use super::dictionary::MONITOR;
use crate::data::{Column, Distinct, Field, Rows, is_reject};
use crate::language::cells::{cell_of, explain_reject, result_cell};
use crate::language::evaluator::value_of;
use crate::language::evaluator::{
    AbapValue, Evaluated, Exception, ExceptionCause, Machine, MemoryLayout, raise, system,
};
use crate::language::{Event, Failure, Host, MonitorEntry, Package, RoutineOutcome};
use crate::message;

/// The memory of one set of routines. Use it only with the routines that made it.
pub struct RoutineState {
    machine: Machine,
    initial: Vec<AbapValue>,
}

impl RoutineState {
    pub(super) fn new(layout: &MemoryLayout) -> RoutineState {
        RoutineState { machine: Machine::new(layout), initial: layout.variables.clone() }
    }

    /// Sets the clock, and the budgets for so many rows.
    pub(super) fn begin(&mut self, host: &dyn Host, rows: usize, width: usize) {
        self.machine.begin(host.clock(), rows, width);
    }
}

#[derive(Debug)]
pub struct Routine {
    pub name: RoutineName,
    pub body: Body,
    /// The number of the table `MONITOR`.
    pub monitor: usize,
    /// The slot of `REQUEST`.
    pub request: usize,
    /// The slot of `DATAPACKID`.
    pub package: usize,
}

/// A start, end or expert routine, with the tables in which it gets and leaves its rows.
#[derive(Debug)]
pub struct PackageRoutine {
    pub routine: Routine,
    pub input: usize,
    pub output: usize,
    /// Whether the routine makes up `RECORD` numbers.
    pub numbers_rows: bool,
    pub from: Vec<Rc<Field>>,
    pub to: Vec<Rc<Field>>,
}

/// A field or transfer routine.
#[derive(Debug)]
pub struct FieldRoutine {
    pub routine: Routine,
    /// The slot of the first source column.
    pub inputs: usize,
    pub columns: Vec<usize>,
    pub result: usize,
    /// The slots of a transfer routine's `RETURNCODE` and `ABORT`.
    pub codes: Option<[usize; 2]>,
    pub from: Vec<Rc<Field>>,
    pub target: Rc<Field>,
}

/// How a failure names its routine.
#[derive(Debug)]
pub enum RoutineName {
    Start,
    End,
    Expert,
    /// With the name of the field that the routine fills.
    Field(String),
    Transfer(String),
    /// ABAP outside any transformation.
    Program,
}

impl RoutineName {
    pub fn failure(&self, exception: &Exception) -> Failure {
        let (routine, field) = match self {
            RoutineName::Start => ("start", ""),
            RoutineName::End => ("end", ""),
            RoutineName::Expert => ("expert", ""),
            RoutineName::Field(field) => ("field", field.as_str()),
            RoutineName::Transfer(field) => ("transfer", field.as_str()),
            RoutineName::Program => ("program", ""),
        };
        let cause = &exception.message;
        exception.failure(match exception.line {
            0 => message!(RoutineFailed { routine, field, cause }),
            line => message!(RoutineFailedInLine { line, routine, field, cause }),
        })
    }
}

fn record_number(value: &AbapValue) -> u32 {
    value.as_number().and_then(|number| u32::try_from(number.digits).ok()).unwrap_or(0)
}

/// A row of `MONITOR`. `record` takes the place of its `RECNO`.
fn monitor_entry(row: &[AbapValue], record: Option<u32>) -> MonitorEntry {
    let cell = |name| &row[MONITOR.iter().position(|(known, _)| *known == name).unwrap_or(0)];
    let joined = |names: &[&'static str]| {
        let mut texts: Vec<String> =
            names.iter().map(|&name| cell(name).text().trim().to_owned()).collect();
        texts.retain(|text| !text.is_empty());
        texts.join(" ")
    };
    let mut text = joined(&["MSGV1", "MSGV2", "MSGV3", "MSGV4"]);
    if text.is_empty() {
        text = joined(&["MSGID", "MSGNO"]);
    }
    MonitorEntry {
        kind: cell("MSGTY").text().chars().next().unwrap_or('I'),
        text,
        record: record.unwrap_or_else(|| record_number(cell("RECNO"))),
    }
}

impl Routine {
    /// Fills `REQUEST` and `DATAPACKID`.
    pub fn provide_names(&self, state: &mut RoutineState, host: &dyn Host) {
        state.machine.set(self.request, host.request().chars().take(30).collect::<String>().into());
        state.machine.set(self.package, format!("{:06}", host.package() % 1_000_000).into());
    }

    /// Gives the routine's own variables, tables and field symbols their first values.
    fn reset(&self, state: &mut RoutineState) {
        for &slot in &self.body.variables {
            state.machine.set(slot, state.initial[slot].clone());
        }
        self.body.tables.iter().for_each(|&table| state.machine.empty(table));
        state.machine.symbols[self.body.symbols.clone()].fill(None);
        state.machine.set(system::SUBRC, AbapValue::ZERO);
    }

    fn take_messages(
        &self,
        machine: &Machine,
        record: Option<u32>,
        messages: &mut Vec<MonitorEntry>,
    ) {
        let table = &machine.tables[self.monitor];
        for position in 0..table.len() {
            let row = table.row(table.row_at(position));
            messages.push(monitor_entry(row, record));
        }
    }

    /// An exception that the routine raised itself is explained by its last error message.
    fn failure(&self, exception: &Exception, messages: &[MonitorEntry]) -> Failure {
        let mut failure = self.name.failure(exception);
        let raised = matches!(
            exception.cause,
            ExceptionCause::Abort
                | ExceptionCause::SkipRecord
                | ExceptionCause::SkipValue
                | ExceptionCause::SkipAsError
        );
        if let Some(message) = messages.iter().rfind(|message| raised && message.is_error()) {
            failure.message =
                failure.message.followed_by(message!(RoutineReported { text: &message.text }));
        }
        failure
    }
}

impl PackageRoutine {
    pub fn run(
        &self,
        state: &mut RoutineState,
        host: &dyn Host,
        package: &Package,
    ) -> RoutineOutcome {
        state.begin(host, package.rows.len(), package.rows.columns.len());
        self.routine.provide_names(state, host);
        self.routine.reset(state);

        // The package becomes an internal table, with RECORD as its last component.
        let mut cells = Vec::with_capacity(package.rows.len() * (self.from.len() + 1));
        for row in 0..package.rows.len() {
            let columns = self.from.iter().zip(&package.rows.columns);
            cells.extend(columns.map(|(field, column)| value_of(field, column.get(row))));
            cells.push(AbapValue::integer(
                package.records.get(row).map_or(0, |&record| record.into()),
            ));
        }
        state.machine.tables[self.input].load(cells);
        let result = state.machine.run(&self.routine.body.block, host);
        let mut messages = Vec::new();
        self.routine.take_messages(&state.machine, None, &mut messages);
        let result = match result {
            Ok(_) => Ok(self.results(&state.machine, package)),
            Err(exception) => Err(self.routine.failure(&exception, &messages)),
        };
        let is_traceable =
            !self.numbers_rows && result.as_ref().is_ok_and(|made| !made.records.contains(&0));
        let unnumbered =
            result.as_ref().map_or(0, |made| self.count_unnumbered(&state.machine, made));
        self.routine.reset(state);
        RoutineOutcome { result, unnumbered, is_traceable, messages }
    }

    /// How many rows have no `RECORD` number, or that of an earlier row.
    fn count_unnumbered(&self, machine: &Machine, made: &Package) -> usize {
        if made.records.is_sorted_by(|left, right| left < right) && made.records.first() != Some(&0)
        {
            return 0;
        }

        // `made` has lost the numbers that the routine counted up by itself.
        let table = &machine.tables[self.output];
        let number = |position| record_number(&table.row(table.row_at(position))[self.to.len()]);
        let numbers: Vec<i64> =
            (0..table.len()).map(number).filter(|&number| number > 0).map(i64::from).collect();
        table.len() - Distinct::of(&Column::from_values(&numbers)).values.len()
    }

    /// The rows that the routine has left in its output table.
    fn results(&self, machine: &Machine, given: &Package) -> Package {
        let table = &machine.tables[self.output];
        let mut columns =
            self.to.iter().map(|_| Vec::with_capacity(table.len())).collect::<Vec<_>>();
        let mut records = Vec::with_capacity(table.len());
        let last = given.records.iter().copied().max().unwrap_or(0);
        for position in 0..table.len() {
            let row = table.row(table.row_at(position));
            for ((cells, field), value) in columns.iter_mut().zip(&self.to).zip(row) {
                cells.push(cell_of(field, value));
            }
            // A number that no given row has names no source.
            let record = record_number(&row[self.to.len()]);
            records.push(if record <= last { record } else { 0 });
        }

        // A column that the routine has left alone is shared, not stored twice.
        let column = |(at, cells): (usize, &Vec<i64>)| match given.rows.columns.get(at) {
            Some(same) if same.len() == cells.len() && same.to_vec() == *cells => same.clone(),
            _ => Column::from_values(cells),
        };
        Package {
            rows: Rows::new(columns.iter().enumerate().map(column).collect(), table.len()),
            records,
        }
    }
}

impl FieldRoutine {
    /// Runs it for one record, of which `cell_in` gives the columns. Its messages are added to
    /// `messages`.
    pub fn run(
        &self,
        state: &mut RoutineState,
        host: &dyn Host,
        cell_in: impl Fn(usize) -> i64,
        record: u32,
        messages: &mut Vec<MonitorEntry>,
    ) -> Result<i64, Event> {
        let error = |failure| Event::Error(Rc::new(failure));
        self.routine.reset(state);

        // Fill in the source fields that the routine names.
        for &column in &self.columns {
            let field = &self.from[column];
            let cell = cell_in(column);
            if is_reject(cell) {
                let column = Some(column).filter(|_| self.codes.is_none());
                return Err(error(Failure { column, ..explain_reject(field, cell) }));
            }
            state.machine.set(self.inputs + column, value_of(field, cell));
        }
        if self.codes.is_none() {
            state.machine.set(self.inputs + self.from.len(), AbapValue::integer(record.into()));
        }

        let result = state
            .machine
            .run(&self.routine.body.block, host)
            .and_then(|_| self.check_codes(&state.machine));
        if result.as_ref().is_err_and(|exception| exception.cause == ExceptionCause::SkipValue)
            && self.target.kind.is_key_figure()
        {
            // BW clears the key figure, and drops what the routine has reported.
            return Ok(0);
        }
        let earlier = messages.len();
        self.routine.take_messages(&state.machine, Some(record), messages);
        let Err(exception) = result else {
            let cell = result_cell(&self.target, state.machine.get(self.result));
            return if is_reject(cell) {
                Err(error(explain_reject(&self.target, cell)))
            } else {
                Ok(cell)
            };
        };

        // A skip is an error if the routine has also reported one.
        let messages = &messages[earlier..];
        let failure = || self.routine.failure(&exception, messages);
        Err(match exception.cause {
            ExceptionCause::SkipRecord | ExceptionCause::SkipValue
                if !messages.iter().any(MonitorEntry::is_error) =>
            {
                Event::Skip
            }
            cause if cause.ends_package() => Event::Abort(Rc::new(failure())),
            _ => error(failure()),
        })
    }

    /// A transfer routine fails by setting `ABORT` or `RETURNCODE`.
    fn check_codes(&self, machine: &Machine) -> Evaluated<()> {
        match self.codes.map(|slots| slots.map(|slot| machine.get(slot).equals(&AbapValue::ZERO))) {
            Some([_, false]) => Err(raise(ExceptionCause::Abort, message!(AbortWasSet))),
            Some([false, _]) => Err(raise(ExceptionCause::SkipAsError, message!(ReturnCodeWasSet))),
            _ => Ok(()),
        }
    }
}
