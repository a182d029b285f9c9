//! Clears old requests out of a PSA, a change log or a write-optimized store, once every delta
//! has them. Unlike a deletion, it makes no DTP fetch anything again.

use std::rc::Rc;

use crate::data::words::{count, requests};
use crate::engine::{
    Beat, Finish, MarkKind, Marked, Phase, Refusal, RequestId, RequestState, Status, Warehouse,
};
use crate::model::{Object, TableKind};

/// Leaves the newest `keep` requests, and everything from the first that a delta still needs.
pub fn clean_up(
    warehouse: &mut Warehouse,
    object: &Rc<Object>,
    keep: usize,
) -> Result<Finish, Refusal> {
    let (name, store) = (&object.name, warehouse.store(&object.name));
    if !object.kind.has_housekeeping() {
        let cause = format!(
            "{name} is {}, which has no PSA, change log or staged requests to clean up.",
            object.kind.with_article()
        );
        return Err(Refusal::new(cause, "Delete its rows selectively."));
    }
    let batch_table = store.delta_table();
    let (table, batches) = (store.table_kind(batch_table), store.batch_table(batch_table));
    // A delta that has not begun will start from the active table, and needs none of the log.
    let needed_by = |id: RequestId| {
        warehouse.model.deltas_from(name).find(|dtp| {
            let position = &warehouse.dtp_state(&dtp.name).position;
            position.fetcher(id).is_none()
                && (position.is_initialised()
                    || !object.kind.has_changelog()
                    || dtp.init_from_changelog)
        })
    };
    let old: Vec<RequestId> =
        batches.keys().copied().take(batches.len().saturating_sub(keep)).collect();
    let reason_to_stay = |&id: &RequestId| match needed_by(id) {
        _ if warehouse.request(id).status != Status::Green => {
            Some(format!("Request {id} and later ones stay: it is red."))
        }
        Some(dtp) => {
            Some(format!("Request {id} and later ones stay: {} has not fetched it.", dtp.name))
        }
        None => None,
    };
    let purged: Vec<RequestId> =
        old.iter().copied().take_while(|id| reason_to_stay(id).is_none()).collect();
    let stays = old.get(purged.len()).and_then(reason_to_stay);
    let rows = purged.iter().map(|id| batches[id].length).sum();
    let title = table.unwrap_or(TableKind::Active).title();
    let sentence = match purged.len() {
        0 => format!("Housekeeping finds nothing to remove from the {title} of {name}."),
        _ => format!(
            "Housekeeping removes {} from the {title} of {name}: {}.",
            requests(&purged),
            count(rows, "row")
        ),
    };
    let consequence = match object.kind.has_changelog() {
        true => "What they activated can no longer be rolled back.",
        false => "They can no longer be loaded again from here.",
    };
    for &id in &purged {
        warehouse.put_batch(name, batch_table, id, None);
        warehouse.set_state(id, RequestState::Purged);
    }
    Ok(Beat::new(Phase::Write, name, sentence)
        .noting((!purged.is_empty()).then_some(consequence))
        .noting(stays)
        .marking(name, table, MarkKind::Removed, Marked::Gone(rows))
        .finish(Status::Green))
}
