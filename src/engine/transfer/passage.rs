//! One package on its way through a DTP, and which of its rows have failed or must wait.

use std::rc::Rc;

use crate::data::{Column, Rows, counts_from};
use crate::engine::transform::{RowErrors, Ruled};
use crate::engine::{Fault, RequestId, store};
use crate::language::Package;
use crate::model::Dtp;

/// Rows count within what the transformation gets, which leaves out those that the stack holds back.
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

/// The fault of a row that waits behind another of its semantic group.
pub fn held(dtp: &Dtp, rows: &Rows, row: usize, behind: String) -> Rc<Fault> {
    let group = dtp.source.describe(rows, row, dtp.semantic_group.iter().copied());
    waiting(format!("Held behind {behind}, which also has {group}."))
}

pub fn waiting(message: String) -> Rc<Fault> {
    Fault::held(message.into())
}

impl Passage<'_> {
    /// The form in which temporary storage keeps a stage.
    pub fn stored(&self, package: &Package) -> store::StoredPackage {
        let number = |&record: &u32| {
            record.checked_sub(1).map_or(0, |row| i64::from(self.places[row as usize]) + 1)
        };
        let records = (!(counts_from(&package.records, 1)
            && counts_from(&self.places[..package.records.len()], 0)))
        .then(|| package.records.iter().map(number).collect::<Vec<_>>())
        .filter(|numbers| !numbers.iter().copied().eq(1..=numbers.len() as i64))
        .map(|numbers| Column::from_values(&numbers));
        store::StoredPackage { rows: package.rows.clone(), records }
    }

    /// Whether the later of two rows must wait while the earlier is on the error stack.
    pub fn waits_behind(&self, earlier: usize, later: usize) -> bool {
        let group = |row: usize| self.groups.get(*self.places.get(row)? as usize);
        self.dtp.holds_back()
            && self.dtp.errors.has_stack()
            && group(later).is_some()
            && group(earlier) == group(later)
    }

    pub fn held_behind(&self, row: usize) -> Rc<Fault> {
        let record = self.places[row] + 1;
        let behind = format!(
            "record {record} of package {} in request {}",
            self.number,
            self.request.unwrap_or(0)
        );
        held(self.dtp, &self.rows, row, behind)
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
        self.tied.iter().for_each(|(row, fault)| verdicts.add(row, fault));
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

    /// The target rows whose source row has neither failed nor is held. Nothing if that is all of them.
    pub fn sound_rows(&self, ruled: &Ruled) -> Option<Ruled> {
        let verdicts = self.verdicts();
        let is_sound = |record: u32| record == 0 || verdicts.get(record as usize - 1).is_none();
        (!verdicts.is_empty()).then(|| ruled.keeping(|row| is_sound(ruled.package.records[row])))
    }
}
