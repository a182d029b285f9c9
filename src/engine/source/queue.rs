//! A DataSource's operational delta queue, and what waits before it.
//!
//! Its lists only grow. What has left one is marked by a position, which makes undoing cheap.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::data::Rows;
use crate::engine::{RequestId, RequestState, Status, Warehouse};

/// Rows in the DataSource's format. In a logging table they are keys in the source table's.
#[derive(Clone)]
pub struct Unit {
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

#[derive(Clone)]
pub struct QueueRequest {
    pub subscriber: String,
    /// `init`, `delta`, `full` or `streaming`.
    pub kind: &'static str,
    pub request: Option<RequestId>,
    /// Whether its BW request was put back, so that the rows come again.
    pub repeated: bool,
}

/// All of a queue that is not a growing list.
#[derive(Clone, Default)]
pub struct Positions {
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
    pub units: Vec<Unit>,
    /// The extraction queue, the V3 update table or the logging table.
    pub staged: Vec<Unit>,
    pub fetches: Vec<Fetch>,
    pub requests: Vec<QueueRequest>,
    /// When postings were captured, and how many.
    pub captures: Vec<(u64, usize)>,
    pub at: Positions,
}

impl Queue {
    pub fn waiting(&self) -> &[Unit] {
        &self.staged[self.at.staged_from..]
    }

    pub fn is_capturing(&self) -> bool {
        self.at.subscriptions.values().any(|subscription| subscription.init.is_some())
    }

    pub fn subscription(&self, subscriber: &str) -> Option<&Subscription> {
        self.at.subscriptions.get(subscriber).filter(|subscription| subscription.init.is_some())
    }

    /// The units that a subscriber's next delta would get.
    pub fn open_for(&self, subscriber: &str) -> Vec<Range<usize>> {
        let all = self.subscription(subscriber).map(|own| {
            own.reopened.iter().cloned().chain(std::iter::once(own.next..self.units.len()))
        });
        all.into_iter().flatten().filter(|units| !units.is_empty()).collect()
    }

    pub fn status(&self, warehouse: &Warehouse, at: usize) -> &'static str {
        let own = &self.requests[at];
        match own.request.map(|id| warehouse.request(id)) {
            None if self
                .at
                .subscriptions
                .get(&own.subscriber)
                .is_some_and(|subscription| subscription.stream == Some(at)) =>
            {
                "extraction-running"
            }
            None => "confirmed",
            Some(request)
                if own.repeated || request.state == RequestState::Deleted || request.broke =>
            {
                "failed"
            }
            Some(request) if request.status == Status::Green => "confirmed",
            Some(_) => "extracted",
        }
    }
}

impl Warehouse {
    pub fn queue(&self, source: &str) -> &Queue {
        self.queues.get(source).unwrap_or(&self.no_queue)
    }

    /// Changes a queue's positions and adds to its lists.
    pub(in crate::engine) fn change_queue<T>(
        &mut self,
        source: &str,
        change: impl FnOnce(&mut Queue) -> T,
    ) -> T {
        let (name, queue) = (source.to_owned(), self.queues.entry(source.into()).or_default());
        let (at, lengths) = (
            queue.at.clone(),
            [
                queue.units.len(),
                queue.staged.len(),
                queue.fetches.len(),
                queue.requests.len(),
                queue.captures.len(),
            ],
        );
        let result = change(queue);
        self.journal(move |warehouse| {
            let queue = warehouse.queues.entry(name).or_default();
            queue.at = at;
            queue.units.truncate(lengths[0]);
            queue.staged.truncate(lengths[1]);
            queue.fetches.truncate(lengths[2]);
            queue.requests.truncate(lengths[3]);
            queue.captures.truncate(lengths[4]);
        });
        result
    }
}
