//! One package on its way through a DTP, and which of its rows have failed or must wait.

use std::rc::Rc;

use crate::data::{Column, Rows, counts_from};
use crate::engine::state::{Fault, RequestId, StoredPackage};
use crate::engine::transform::{RowErrors, RuledPackage};
use crate::language::Package;
use crate::message;
use crate::model::Dtp;

/// Rows count within what the transformation gets, which leaves out those that the stack holds
/// back.
pub struct Passage<'a> {
    pub dtp: &'a Dtp,
    pub request: Option<RequestId>,
    pub number: usize,
    pub rows: Rows,
    /// Each row's place in the whole package.
    pub places: Vec<u32>,
    /// Each place's semantic group.
    pub groups: &'a [u32],
    pub errors: RowErrors,
    /// Sound rows that wait because the end routine saw them merged with a row that is not written.
    pub tied: RowErrors,
}

impl Passage<'_> {
    /// The form in which temporary storage keeps a stage. Its record numbers are places in the
    /// whole package.
    pub fn stored(&self, package: &Package) -> StoredPackage {
        let rows = package.rows.clone();
        // The usual numbers, 1, 2, 3 and so on, are not stored.
        if counts_from(&package.records, 1) && counts_from(&self.places[..package.records.len()], 0)
        {
            return StoredPackage { rows, records: None };
        }
        let number = |&record: &u32| {
            record.checked_sub(1).map_or(0, |row| i64::from(self.places[row as usize]) + 1)
        };
        let numbers: Vec<i64> = package.records.iter().map(number).collect();
        let are_usual = numbers.iter().copied().eq(1..=numbers.len() as i64);
        StoredPackage { rows, records: (!are_usual).then(|| Column::from_values(&numbers)) }
    }

    /// Whether the later of two rows must wait while the earlier is on the error stack.
    pub fn waits_behind(&self, earlier: usize, later: usize) -> bool {
        let group = |row: usize| self.groups.get(*self.places.get(row)? as usize);
        self.dtp.holds_back()
            && self.dtp.errors.has_stack()
            && group(later).is_some()
            && group(earlier) == group(later)
    }

    /// The fault of the rows that wait behind this row of their semantic group.
    pub fn held_behind(&self, row: usize) -> Rc<Fault> {
        let group =
            self.dtp.source.describe(&self.rows, row, self.dtp.semantic_group.iter().copied());
        Fault::held(message!(HeldBehindRecord {
            record: self.places[row] + 1,
            package: self.number,
            request: self.request.unwrap_or(0),
            group
        }))
    }

    /// Why each row is not written: its own error, or one that it waits behind.
    pub fn verdicts(&self) -> RowErrors {
        let mut verdicts = RowErrors::default();
        for (row, fault) in self.errors.iter() {
            if verdicts.get(row).is_some() {
                continue;
            }
            verdicts.add(row, fault);
            if self.waits_behind(row, row + 1) {
                let held = self.held_behind(row);
                for later in (row + 1..).take_while(|&later| self.waits_behind(row, later)) {
                    verdicts.add(later, &held);
                }
            }
        }
        for (row, fault) in self.tied.iter() {
            verdicts.add(row, fault);
        }
        verdicts
    }

    /// The verdicts by each row's place in the whole package.
    pub fn faults_by_place(&self) -> Vec<(u32, Rc<Fault>)> {
        self.verdicts().iter().map(|(row, fault)| (self.places[row], fault.clone())).collect()
    }

    /// Whether the package is dropped anyway, so that no more work on it is needed.
    pub fn has_too_many_errors(&self) -> bool {
        self.verdicts().iter().filter(|(_, fault)| !fault.is_held()).count()
            > self.dtp.tolerated_errors()
    }

    /// The target rows whose source row has neither failed nor is held. Nothing if that is all of
    /// them.
    pub fn sound_rows(&self, ruled: &RuledPackage) -> Option<RuledPackage> {
        let verdicts = self.verdicts();
        let is_sound = |record: u32| record == 0 || verdicts.get(record as usize - 1).is_none();
        (!verdicts.is_empty()).then(|| ruled.filter(|row| is_sound(ruled.package.records[row])))
    }
}
