//! Carries a deletion out. Activations are undone by their change log, the newest first.

use super::Deletion;
use crate::data::{Column, RecordMode, Rows, positions_where};
use crate::engine::store::{Shelf, deletions, negated};
use crate::engine::{
    Beat, Cause, Finish, MarkKind, Marked, Phase, RequestId, State, Status, Warehouse,
};
use crate::model::Object;

impl Deletion {
    pub(super) fn carry_out(self, warehouse: &mut Warehouse) -> Finish {
        let (object, store) = (&self.object, warehouse.store(&self.object.name));
        let (name, kind) = (&object.name, object.kind);
        let rows_of = |shelf: Shelf, ids: &[RequestId]| {
            ids.iter().filter_map(|id| store.shelf(shelf).get(id)).map(|batch| batch.length).sum()
        };
        let (inbound, logged) =
            (rows_of(Shelf::Inbound, &self.requests), rows_of(Shelf::Changelog, &self.activations));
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
        let cause = first.map_or(Cause::Deletion, |&first| Cause::Rollback(first));
        let change = warehouse.overwrite_active(object, undoing, cause);
        for &id in &self.activations {
            warehouse.put_batch(name, Shelf::Changelog, id, None);
            warehouse.set_state(id, State::Deleted);
        }
        for &id in &self.requests {
            warehouse.put_batch(name, Shelf::Inbound, id, None);
            warehouse.set_state(id, State::Deleted);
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
            .marking(name, Some("changelog"), MarkKind::Removed, Marked::Gone(logged))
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
