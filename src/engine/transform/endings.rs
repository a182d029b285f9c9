//! The records that do not get through all rules. What happens to a record first is what counts:
//! a skipped record cannot fail, and a failed one is not skipped.

use std::rc::Rc;

use super::faults::RowErrors;
use crate::engine::state::Fault;
use crate::language::Failure;

#[derive(Clone)]
pub enum RecordEnding {
    Skip,
    Error(Rc<Fault>),
    /// It ends the whole package.
    Abort(Rc<Failure>),
}

/// For each row, the turn of the rule that ends it, and how. Costs nothing while no row ends.
#[derive(Default)]
pub struct Endings(Vec<Option<(usize, RecordEnding)>>);

impl Endings {
    pub const AFTER_ALL_RULES: usize = usize::MAX - 1;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn get(&self, row: usize) -> Option<&(usize, RecordEnding)> {
        self.0.get(row)?.as_ref()
    }

    /// The turn at which a row ends, or `usize::MAX` if it gets through.
    pub fn turn_of(&self, row: usize) -> usize {
        self.get(row).map_or(usize::MAX, |(turn, _)| *turn)
    }

    /// Has no effect if the row has ended by that turn.
    pub fn add(&mut self, row: usize, turn: usize, ending: RecordEnding) {
        if turn < self.turn_of(row) {
            self.0.resize(self.0.len().max(row + 1), None);
            self.0[row] = Some((turn, ending));
        }
    }

    pub fn add_errors(&mut self, turn: usize, errors: &RowErrors) {
        for (row, fault) in errors.iter() {
            self.add(row, turn, RecordEnding::Error(fault.clone()));
        }
    }

    pub fn is_skip(&self, row: usize) -> bool {
        matches!(self.get(row), Some((_, RecordEnding::Skip)))
    }

    pub fn is_abort(&self, row: usize) -> bool {
        matches!(self.get(row), Some((_, RecordEnding::Abort(_))))
    }

    pub fn first_abort(&self) -> Option<&Failure> {
        self.0.iter().flatten().find_map(|(_, ending)| match ending {
            RecordEnding::Abort(failure) => Some(&**failure),
            RecordEnding::Skip | RecordEnding::Error(_) => None,
        })
    }

    pub fn errors(&self) -> RowErrors {
        let mut errors = RowErrors::default();
        for (row, ended) in self.0.iter().enumerate() {
            if let Some((_, RecordEnding::Error(fault))) = ended {
                errors.add(row, fault);
            }
        }
        errors
    }
}
