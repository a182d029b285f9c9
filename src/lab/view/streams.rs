//! How fresh a target is over time: latency from posting to reporting, backlog, and requests made.

use serde::{Deserialize, Serialize};

use crate::engine::source::Fetch;
use crate::engine::{RequestState, Status, Warehouse};
use crate::model::{Dtp, Role};

const BUCKETS: usize = 90;

/// Each series has a value for each equal part of the time from the DTP's init until now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stream {
    pub dtp: String,
    pub target: String,
    pub from: String,
    pub to: String,
    /// The longest wait, in milliseconds, of the postings that reached reports then.
    pub latency: Vec<Option<f64>>,
    /// The most postings that no report saw yet.
    pub backlog: Vec<f64>,
    pub requests: Vec<f64>,
    pub empty_requests: usize,
}

/// When reports first saw a fetch's rows.
fn reportable(warehouse: &Warehouse, dtp: &Dtp, fetch: &Fetch) -> Option<u64> {
    let request = warehouse.request(fetch.request);
    let seen = match request.state {
        RequestState::Deleted => None,
        _ if warehouse.queue(&dtp.source.name).requests[fetch.monitor].repeated
            && fetch.at < request.started =>
        {
            None
        }
        _ if fetch.reportable.is_some() => fetch.reportable,
        RequestState::Activated(by) if dtp.target.role() == Role::Keyed => {
            Some(warehouse.request(by).ended)
        }
        _ => (dtp.target.role() != Role::Keyed && request.status == Status::Green)
            .then_some(request.ended),
    };
    seen.filter(|&seen| seen <= warehouse.now())
}

impl Stream {
    pub fn of(warehouse: &Warehouse, dtp: &Dtp) -> Option<Stream> {
        let (queue, now) = (warehouse.queue(&dtp.source.name), warehouse.now());
        let init = queue.subscription(&dtp.name).filter(|_| dtp.from_queue)?.init?;
        let first = warehouse.request(init).started;
        let bucket = |moment: u64| {
            (moment.saturating_sub(first) * BUCKETS as u64 / (now - first + 1))
                .min(BUCKETS as u64 - 1) as usize
        };
        let (mut latency, mut requests, mut empty_requests) =
            (vec![None; BUCKETS], vec![0.0; BUCKETS], 0);
        let mut changes: Vec<(u64, i64)> = queue
            .captures
            .iter()
            .filter(|capture| capture.0 >= first)
            .map(|&(at, postings)| (at, postings as i64))
            .collect();
        let mut previous = None;
        for fetch in
            queue.fetches.iter().filter(|fetch| fetch.subscriber == dtp.name && fetch.at >= first)
        {
            if previous.replace(fetch.request) != Some(fetch.request) {
                requests[bucket(fetch.at)] += 1.0;
                empty_requests += usize::from(fetch.rows == 0);
            }
            let units = || fetch.units.iter().flat_map(|units| &queue.units[units.clone()]);
            if let Some((seen, oldest)) = reportable(warehouse, dtp, fetch).zip(units().next()) {
                let longest = latency[bucket(seen)].get_or_insert(0.0);
                *longest = f64::max(*longest, (seen - oldest.posted) as f64);
                changes.push((seen, -(units().map(|unit| unit.postings).sum::<usize>() as i64)));
            }
        }
        changes.sort_by_key(|change| change.0);
        let (mut changes, mut level) = (changes.into_iter().peekable(), 0);
        let highest = |at: usize| {
            let mut highest = level;
            while let Some((_, change)) = changes.next_if(|change| bucket(change.0) == at) {
                level += change;
                highest = highest.max(level);
            }
            highest.max(0) as f64
        };
        (1..BUCKETS).for_each(|at| requests[at] += requests[at - 1]);
        let (from, to, backlog) = (
            warehouse.time_text(first),
            warehouse.time_text(now),
            (0..BUCKETS).map(highest).collect(),
        );
        Some(Stream {
            dtp: dtp.name.clone(),
            target: dtp.target.name.clone(),
            from,
            to,
            latency,
            backlog,
            requests,
            empty_requests,
        })
    }
}
