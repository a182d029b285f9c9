//! A DTP's `delete_overlapping`: a new request replaces earlier ones from the same source.

use super::deletion::delete_request;
use crate::engine::state::{Request, RequestId, Status, TransferMode};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;
use crate::model::Overlap;

/// Deletes the requests before `before` that a new request replaces, and says what became of each.
pub fn delete_overlapping(
    warehouse: &mut Warehouse,
    id: RequestId,
    before: RequestId,
) -> Vec<Message> {
    let new = warehouse.request(id);
    let replaces = new.status == Status::Green
        && new.transferred > 0
        && new.mode() != Some(TransferMode::Errors);
    if !replaces || new.dtp().is_none_or(|dtp| dtp.delete_overlapping == Overlap::Off) {
        return Vec::new();
    }
    let newest_first = warehouse.requests_in(&new.object).rev();
    let overlapping = newest_first.filter(|old| old.id < before && overlaps(new, old));
    let overlapping: Vec<RequestId> = overlapping.map(|old| old.id).collect();
    let delete = |request: RequestId| match delete_request(warehouse, request) {
        Ok(_) => message!(OverlapIsDeleted { request }),
        Err(refusal) => message!(OverlapStays { request }).followed_by(refusal.message),
    };
    overlapping.into_iter().map(delete).collect()
}

fn overlaps(new: &Request, old: &Request) -> bool {
    let (Some(new_dtp), Some(old_dtp)) = (new.dtp(), old.dtp()) else { return false };
    if old_dtp.source.name != new_dtp.source.name {
        return false;
    }
    // An error request's rows belong to the requests that it made up for, and go with them.
    let filter =
        if old.mode() == Some(TransferMode::Errors) { &old_dtp.filter } else { &old.filter };
    if new_dtp.delete_overlapping == Overlap::Covered {
        new.filter.covers(filter)
    } else {
        new.filter.overlaps(filter)
    }
}
