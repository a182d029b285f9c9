//! A DataSource's operational delta queue (ODQ), and what waits before it.
//!
//! Its lists only grow. What has left a list is marked by a position, which makes undoing cheap.

use std::collections::BTreeMap;
use std::ops::Range;

use super::request_id::RequestId;
use crate::data::Rows;

/// Rows in the DataSource's format. In a logging table they are keys in the source table's.
#[derive(Clone)]
pub struct QueueUnit {
    pub rows: Rows,
    /// How many changes in the source it stands for, and when the first was posted.
    pub postings: usize,
    pub posted: u64,
}

#[derive(Clone, Default)]
pub struct Subscription {
    /// The first unit that it has not fetched.
    pub next: usize,
    /// Earlier units whose request was deleted.
    pub reopened: Vec<Range<usize>>,
    /// Its open request in the monitor, while a streaming chain is scheduled.
    pub stream: Option<usize>,
    /// The request that began it.
    pub init: Option<RequestId>,
}

/// What one BW request got.
#[derive(Clone)]
pub struct Fetch {
    pub subscriber: String,
    pub request: RequestId,
    pub units: Vec<Range<usize>>,
    pub at: u64,
    /// Its request in the monitor.
    pub monitor: usize,
    pub rows: usize,
    /// For a daemon, whose request ends much later: when reports saw the rows.
    pub reportable: Option<u64>,
}

/// A request in the queue's monitor (ODQMON).
#[derive(Clone)]
pub struct QueueRequest {
    pub subscriber: String,
    pub kind: QueueRequestKind,
    pub request: Option<RequestId>,
    /// Whether its BW request was put back, so that the rows come again.
    pub repeated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum QueueRequestKind {
    Init,
    Delta,
    Full,
    /// It stays open while a streaming chain is scheduled.
    Streaming,
}

/// All of a queue that is not a growing list.
#[derive(Clone, Default)]
pub struct QueuePositions {
    /// The first unit that clean-up has left, and the first of `staged` that still waits.
    pub kept_from: usize,
    pub staged_from: usize,
    pub subscriptions: BTreeMap<String, Subscription>,
    /// How far a generic delta has read.
    pub pointer: u64,
    pub setup: Vec<Rows>,
}

#[derive(Default)]
pub struct Queue {
    pub units: Vec<QueueUnit>,
    /// The extraction queue, the V3 update table or the logging table.
    pub staged: Vec<QueueUnit>,
    pub fetches: Vec<Fetch>,
    pub requests: Vec<QueueRequest>,
    /// When postings were captured, and how many.
    pub captures: Vec<(u64, usize)>,
    pub at: QueuePositions,
}

impl Queue {
    pub fn waiting(&self) -> &[QueueUnit] {
        &self.staged[self.at.staged_from..]
    }

    /// Whether this is a fetch of a delta or its init, and no full load.
    pub fn is_delta(&self, fetch: &Fetch) -> bool {
        self.requests[fetch.monitor].kind != QueueRequestKind::Full
    }

    /// Whether anybody has subscribed. Only then are postings kept.
    pub fn is_capturing(&self) -> bool {
        self.at.subscriptions.values().any(|subscription| subscription.init.is_some())
    }

    pub fn subscription(&self, subscriber: &str) -> Option<&Subscription> {
        self.at.subscriptions.get(subscriber).filter(|subscription| subscription.init.is_some())
    }

    /// The units that a subscriber's next delta would get.
    pub fn open_for(&self, subscriber: &str) -> Vec<Range<usize>> {
        let Some(subscription) = self.subscription(subscriber) else { return Vec::new() };
        let mut units = subscription.reopened.clone();
        units.push(subscription.next..self.units.len());
        units.retain(|units| !units.is_empty());
        units
    }
}
