//! Clears old requests out of a PSA, a change log or a write-optimized store, once every delta
//! has them. Unlike a deletion, it makes no DTP fetch anything again.

use std::rc::Rc;

use crate::engine::beat::{Beat, Finish, MarkKind, Marked};
use crate::engine::refusal::Refusal;
use crate::engine::state::{BatchTable, Phase, RequestId, RequestState, Status};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;
use crate::model::Object;

/// Leaves the newest `keep` requests, and everything from the first that a delta still needs.
pub fn clean_up(
    warehouse: &mut Warehouse,
    object: &Rc<Object>,
    keep: usize,
) -> Result<Finish, Refusal> {
    let name = &object.name;
    if !object.kind.has_housekeeping() {
        let cause = message!(NothingToCleanUp { name, kind: object.kind.indefinite() });
        return Err(Refusal::new(cause, message!(NothingToCleanUpHint)));
    }
    let store = warehouse.store(name);
    let batch_table = store.delta_table();
    let table = store.table_kind(batch_table).expect("housekeeping has a table to clean up");
    let batches = store.batch_table(batch_table);

    let mut requests = Vec::new();
    let mut stays = None;
    for &id in batches.keys().take(batches.len().saturating_sub(keep)) {
        stays = reason_to_stay(warehouse, object, id);
        if stays.is_some() {
            break;
        }
        requests.push(id);
    }
    let rows = store.rows_of(batch_table, &requests);
    for &id in &requests {
        warehouse.put_batch(name, batch_table, id, None);
        warehouse.set_state(id, RequestState::Purged);
    }

    let beat = if requests.is_empty() {
        Beat::new(
            Phase::Write,
            name,
            message!(HousekeepingFindsNothing { table: table.title(), name }),
        )
    } else {
        let sentence = message!(HousekeepingRemoves { requests, table: table.title(), name, rows });
        let consequence = match batch_table {
            BatchTable::Changelog => message!(CleanedLogCannotRollBack),
            BatchTable::Inbound => message!(CleanedRequestsCannotReload),
        };
        Beat::new(Phase::Write, name, sentence).with_notes([consequence])
    };
    Ok(beat
        .with_notes(stays)
        .with_mark(name, table, MarkKind::Removed, Marked::Gone(rows))
        .finish(Status::Green))
}

fn reason_to_stay(warehouse: &Warehouse, object: &Object, request: RequestId) -> Option<Message> {
    if warehouse.request(request).status != Status::Green {
        return Some(message!(RedRequestStays { request }));
    }
    let dtp = warehouse.model.deltas_from(&object.name).find(|dtp| {
        let position = &warehouse.dtp_state(&dtp.name).position;
        // A delta that has not begun may start from the active table, and then needs none of the
        // log.
        let starts_from_active =
            !position.is_initialised() && object.kind.has_changelog() && !dtp.init_from_changelog;
        position.fetcher(request).is_none() && !starts_from_active
    })?;
    Some(message!(UnfetchedRequestStays { request, dtp: &dtp.name }))
}
