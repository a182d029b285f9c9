//! A DTP's `delete_overlapping`: a new request replaces earlier ones from the same source.

use super::delete_request;
use crate::engine::{Request, RequestId, Status, TransferMode, Warehouse};
use crate::model::Overlap;

impl Warehouse {
    /// Deletes the requests before `before` that a new one replaces, and says what became of each.
    pub(in crate::engine) fn delete_overlapping(
        &mut self,
        id: RequestId,
        before: RequestId,
    ) -> Vec<String> {
        let new = self.request(id);
        let replaces = new.status == Status::Green
            && new.transferred > 0
            && new.mode() != Some(TransferMode::Errors);
        let Some(dtp) = new.dtp().filter(|dtp| replaces && dtp.delete_overlapping != Overlap::Off)
        else {
            return Vec::new();
        };
        // An error request's rows belong to the requests that it made up for, and go with them.
        let filter_of = |old: &Request| {
            if old.mode() == Some(TransferMode::Errors) {
                old.dtp().map(|own| own.filter.clone())
            } else {
                Some(old.filter.clone())
            }
        };
        let overlaps = |old: &&Request| {
            old.id < before
                && old.dtp().is_some_and(|own| own.source.name == dtp.source.name)
                && filter_of(old).is_some_and(|filter| match dtp.delete_overlapping {
                    Overlap::Covered => new.filter.covers(&filter),
                    _ => new.filter.overlaps(&filter),
                })
        };
        let overlapping: Vec<RequestId> =
            self.requests_in(&new.object).rev().filter(overlaps).map(|old| old.id).collect();
        let delete = |old: RequestId| match delete_request(self, old) {
            Ok(_) => format!("Request {old} overlaps it, and is deleted."),
            Err(refusal) => format!("Request {old} overlaps it, but stays. {}", refusal.message),
        };
        overlapping.into_iter().map(delete).collect()
    }
}
