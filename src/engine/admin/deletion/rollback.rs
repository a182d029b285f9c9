//! Carries a deletion out. Activations are undone by their change log, the newest first.

use super::Deletion;
use crate::data::{Column, RecordMode, Rows, positions_where};
use crate::engine::store::{BatchTable, deletions, negated};
use crate::engine::{
    Beat, ChangeCause, Finish, MarkKind, Marked, Phase, RequestId, RequestState, Status, Warehouse,
};
use crate::model::{Object, TableKind};

impl Deletion {
    pub(super) fn carry_out(self, warehouse: &mut Warehouse) -> Finish {
        let (object, store) = (&self.object, warehouse.store(&self.object.name));
        let (name, kind) = (&object.name, object.kind);
        let rows_of = |batch_table: BatchTable, ids: &[RequestId]| {
            ids.iter()
                .filter_map(|id| store.batch_table(batch_table).get(id))
                .map(|batch| batch.length)
                .sum()
        };
        let (inbound, logged) = (
            rows_of(BatchTable::Inbound, &self.requests),
            rows_of(BatchTable::Changelog, &self.activations),
        );
        let undoing: Vec<Rows> = match self.everything {
            true => vec![deletions(object, &store.active.rows())],
            false => self
                .activations
                .iter()
                .rev()
                .flat_map(|id| store.changelog[id].parts().rev())
                .map(|log| inverse(object, log))
                .collect(),
        };
        let first = self.activations.first().filter(|_| !self.everything);
        let cause = first.map_or(ChangeCause::Deletion, |&first| ChangeCause::Rollback(first));
        let change = warehouse.overwrite_active(object, undoing, cause);
        for &id in &self.activations {
            warehouse.put_batch(name, BatchTable::Changelog, id, None);
            warehouse.set_state(id, RequestState::Deleted);
        }
        for &id in &self.requests {
            warehouse.put_batch(name, BatchTable::Inbound, id, None);
            warehouse.set_state(id, RequestState::Deleted);
            if warehouse
                .request(id)
                .dtp()
                .is_none_or(|dtp| !warehouse.model.dtps[&dtp.name].only_once)
            {
                warehouse.release(id);
            }
        }
        for dtp in warehouse.model.clone().dtps_into(name) {
            warehouse.unwind_stack(dtp);
        }
        Beat::new(Phase::Write, name, self.summary())
            .noting(self.effects)
            .marking(name, kind.inbound_table(), MarkKind::Removed, Marked::Gone(inbound))
            .marking(name, Some(TableKind::ChangeLog), MarkKind::Removed, Marked::Gone(logged))
            .marking(
                name,
                kind.active_table(),
                MarkKind::Removed,
                Marked::Gone(change.tally.removed),
            )
            .marking(
                name,
                kind.active_table(),
                MarkKind::Written,
                Marked::Keys(vec![change.images]),
            )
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
