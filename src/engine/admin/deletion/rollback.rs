//! Carries a deletion out. Activations are undone by their change log, the newest first.

use super::Deletion;
use crate::data::{Column, RecordMode, Rows, positions_where};
use crate::engine::beat::{Beat, Finish, MarkKind, Marked};
use crate::engine::state::{
    BatchTable, ChangeCause, Phase, RequestState, Status, deletions, negated,
};
use crate::engine::warehouse::Warehouse;
use crate::model::{Object, TableKind};

impl Deletion {
    pub(super) fn carry_out(self, warehouse: &mut Warehouse) -> Finish {
        let object = &self.object;
        let name = &object.name;
        let store = warehouse.store(name);
        let inbound = store.rows_of(BatchTable::Inbound, &self.requests);
        let logged = store.rows_of(BatchTable::Changelog, &self.activations);

        // The active table first, while the change log is still there.
        let mut cause = ChangeCause::Deletion;
        let mut undoing = Vec::new();
        if self.everything {
            undoing.push(deletions(object, &store.active.rows()));
        } else {
            for &id in self.activations.iter().rev() {
                undoing.extend(store.changelog[&id].parts().rev().map(|log| inverse(object, log)));
                cause = ChangeCause::Rollback(id);
            }
        }
        let change = warehouse.overwrite_active(object, undoing, cause);

        for &id in &self.activations {
            warehouse.put_batch(name, BatchTable::Changelog, id, None);
            warehouse.set_state(id, RequestState::Deleted);
        }
        for &id in &self.requests {
            warehouse.put_batch(name, BatchTable::Inbound, id, None);
            warehouse.set_state(id, RequestState::Deleted);
            // The DTP's present setting decides whether the source can be fetched again.
            let dtp = warehouse.request(id).dtp();
            if dtp.is_none_or(|dtp| !warehouse.model.dtps[&dtp.name].only_once) {
                warehouse.release(id);
            }
        }
        for dtp in warehouse.model.clone().dtps_into(name) {
            warehouse.unwind_stack(dtp);
        }

        let active = object.kind.active_table();
        Beat::new(Phase::Write, name, self.summary())
            .with_notes(self.effects)
            .with_mark(name, object.kind.inbound_table(), MarkKind::Removed, Marked::Gone(inbound))
            .with_mark(name, TableKind::ChangeLog, MarkKind::Removed, Marked::Gone(logged))
            .with_mark(name, active, MarkKind::Removed, Marked::Gone(change.counts.removed))
            .with_mark(name, active, MarkKind::Written, Marked::Keys(vec![change.images]))
            .finish(Status::Green)
    }
}

/// The rows that undo part of a change log: a deletion for each N, the old row for each X and R.
fn inverse(object: &Object, log: &Rows) -> Rows {
    let modes = log.columns[object.mode_column()].to_vec();
    let picked = positions_where(modes.len(), |row| modes[row] != RecordMode::After.code());
    let undoing = |&row: &u32| {
        if modes[row as usize] == RecordMode::New.code() {
            RecordMode::Delete
        } else {
            RecordMode::After
        }
    };
    let mut rows = negated(object, &log.gather(&picked));
    rows.columns[object.mode_column()] =
        Column::from_values(&picked.iter().map(|row| undoing(row).code()).collect::<Vec<_>>());
    rows
}
