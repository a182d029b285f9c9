//! The journalled ways to change a DTP's error stack.

use std::rc::Rc;

use super::Warehouse;
use crate::data::Rows;
use crate::engine::state::{ErrorStack, Fault, RequestId, RequestState};
use crate::model::Dtp;

impl Warehouse {
    pub(in crate::engine) fn change_stack(
        &mut self,
        dtp: &Dtp,
        change: impl FnOnce(&mut ErrorStack),
    ) {
        let name = dtp.name.clone();
        let stack = &mut self.dtp_state_mut(&name).stack;
        let old = stack.clone();
        change(stack);
        self.journal(move |warehouse| warehouse.dtp_state_mut(&name).stack = old);
    }

    /// Unlike [`Warehouse::change_stack`] it keeps no copy, since a daemon may push very often.
    pub(in crate::engine) fn push_on_stack(
        &mut self,
        dtp: &Dtp,
        request: RequestId,
        rows: Rows,
        faults: Vec<Rc<Fault>>,
    ) {
        let name = dtp.name.clone();
        self.dtp_state_mut(&name).stack.push(request, rows, faults);
        self.journal(move |warehouse| warehouse.dtp_state_mut(&name).stack.pop());
    }

    /// After an error request: the rows that got through leave, the others get their new faults.
    pub(in crate::engine) fn settle_stack(&mut self, dtp: &Dtp, request: RequestId) {
        let mut all = self.dtp_state(&dtp.name).stack.all(dtp);
        let arrivals = all.arrivals();
        let mut stays = vec![true; all.rows.len()];
        for package in &self.request(request).packages {
            // The rows were extracted from the stack, so their last column is their arrival number.
            let extracted = package.stages.as_ref().map(|stages| &stages.extracted);
            let Some(numbers) = extracted.and_then(|rows| rows.columns.last()) else { continue };
            for row in 0..package.rows {
                let at = arrivals.partition_point(|&arrival| arrival < numbers.get(row));
                match package.fault(row as u32) {
                    Some(fault) => all.faults[at] = fault.clone(),
                    None => stays[at] = package.dropped,
                }
            }
        }
        self.change_stack(dtp, |stack| {
            stack.replace(all.filter(|row| stays[row]));
            stack.note_posted(request, all.filter(|row| !stays[row]));
        });
    }

    /// Makes a stack follow the deletion of requests.
    pub(in crate::engine) fn unwind_stack(&mut self, dtp: &Dtp) {
        let stack = &self.dtp_state(&dtp.name).stack;
        if !stack.remembers_rows() {
            return;
        }
        let mut unwound = stack.clone();
        unwound.unwind(dtp, |request| self.request(request).state == RequestState::Deleted);
        self.change_stack(dtp, |stack| *stack = unwound);
    }
}
