//! What a DTP remembers between its runs. A delta DTP has a position: which source requests it has
//! fetched, and with which of its requests. Seen from the source, that is the data mart status.

use std::collections::HashMap;

use super::error_stack::ErrorStack;
use super::request_id::RequestId;

#[derive(Clone, Default)]
pub struct DtpState {
    pub position: DeltaPosition,
    pub stack: ErrorStack,
}

#[derive(Clone, Default)]
pub struct DeltaPosition {
    /// For each fetched source request, the request that fetched it.
    pub(in crate::engine) fetchers: HashMap<RequestId, RequestId>,
    /// No source request before this one is open, so a run need not look at them.
    pub(in crate::engine) first_open: RequestId,
    /// The request that initialised the delta.
    pub(in crate::engine) init: Option<RequestId>,
}

impl DeltaPosition {
    pub fn is_initialised(&self) -> bool {
        self.init.is_some() || !self.fetchers.is_empty()
    }

    pub fn fetcher(&self, source: RequestId) -> Option<RequestId> {
        self.fetchers.get(&source).copied()
    }
}
