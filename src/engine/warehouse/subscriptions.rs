//! What a subscriber gets from a delta queue, and how it gets the same rows again after a failure.
//! A subscriber is a DTP, or the InfoPackage that fills the PSA.

use std::ops::Range;

use super::Warehouse;
use super::queues::extractor_of;
use crate::data::{Rows, SharedSort};
use crate::engine::refusal::{Refusal, Remedy};
use crate::engine::state::{
    Fetch, LoadOrigin, QueueRequest, QueueRequestKind, Request, RequestId, RequestKind,
    RequestState, Status,
};
use crate::message;
use crate::model::{DeltaProcess, Extractor, Object};

/// The subscriber that fills the PSA.
pub const INFOPACKAGE: &str = "InfoPackage";

/// Rows on their way from the source system.
pub struct Pull {
    pub parts: Vec<Rows>,
    pub origin: LoadOrigin,
    kind: QueueRequestKind,
    units: Vec<Range<usize>>,
    /// The monitor's entry for the red delta that it repeats.
    repeats: Option<usize>,
}

impl Warehouse {
    /// Gets the rows for a request into `target`. [`Warehouse::confirm_pull`] must follow.
    pub(in crate::engine) fn pull(
        &mut self,
        source: &Object,
        subscriber: &str,
        target: &str,
        is_delta: bool,
    ) -> Result<Pull, Refusal> {
        let name = &source.name;
        let extractor = extractor_of(source)?;
        if !is_delta {
            return Ok(self.pull_everything(name, extractor, QueueRequestKind::Full));
        }
        if extractor.process == DeltaProcess::Full {
            return Err(Refusal::new(
                message!(ExtractorGivesNoDelta { name }),
                message!(ExtractorGivesNoDeltaHint),
            ));
        }

        // What waits at an init is in the table already, so it goes to the earlier subscribers now.
        let is_init = self.queue(name).subscription(subscriber).is_none();
        if (is_init || extractor.process.reads_late()) && self.queue(name).is_capturing() {
            self.feed_queue(source, extractor);
        }
        if is_init {
            return Ok(self.pull_everything(name, extractor, QueueRequestKind::Init));
        }

        let queue = self.queue(name);
        let red = self.red_delta(name, subscriber);
        let mut units = queue.open_for(subscriber);
        units.extend(red.iter().flat_map(|fetch| fetch.units.clone()));
        units.shared_sort_by_key(|units| units.start);
        units.dedup();
        if units.first().is_some_and(|units| units.start < queue.at.kept_from) {
            let cause = message!(DeltaIsCleanedUp { subscriber, name });
            let hint = message!(DeltaIsCleanedUpHint { target });
            return Err(Refusal::new(cause, hint).with_remedy(Remedy::Empty(target.into())));
        }
        let parts = units.iter().flat_map(|units| &queue.units[units.clone()]);
        Ok(Pull {
            parts: vec![Rows::concat(source.width(), parts.map(|unit| &unit.rows))],
            origin: red
                .map_or(LoadOrigin::DeltaQueue, |red| LoadOrigin::RepeatedDelta(red.request)),
            kind: QueueRequestKind::Delta,
            units,
            repeats: red.map(|fetch| fetch.monitor),
        })
    }

    /// An init or a full load reads the setup tables, or without any the source table itself.
    fn pull_everything(&self, source: &str, extractor: &Extractor, kind: QueueRequestKind) -> Pull {
        let pull = |parts, origin| Pull { parts, origin, kind, units: Vec::new(), repeats: None };
        if extractor.setup_tables {
            return pull(self.queue(source).at.setup.clone(), LoadOrigin::SetupTables);
        }
        let origin = LoadOrigin::SourceTable(extractor.table.name.clone());
        pull(vec![self.snapshot_of(extractor)], origin)
    }

    /// An InfoPackage's last delta, if that is red. The source then takes it as not arrived.
    /// A DTP has no such case, because its red request must be deleted before it runs again.
    fn red_delta(&self, source: &str, subscriber: &str) -> Option<&Fetch> {
        self.not_green_in(source).next().filter(|_| subscriber == INFOPACKAGE)?;
        let queue = self.queue(source);
        let last = queue.fetches.iter().rfind(|fetch| {
            fetch.subscriber == subscriber
                && queue.is_delta(fetch)
                && self.request(fetch.request).state != RequestState::Deleted
        })?;
        (self.request(last.request).status == Status::Red && !last.units.is_empty()).then_some(last)
    }

    /// The units of a request that no later request has brought again as a repeat.
    pub(in crate::engine) fn units_only_in(&self, id: RequestId) -> Vec<Range<usize>> {
        let request = self.request(id);
        let Some((source, subscriber)) = self.subscriber_of(request) else { return Vec::new() };
        let mut units: Vec<_> =
            self.fetches_of(id).iter().flat_map(|fetch| fetch.units.clone()).collect();
        if subscriber != INFOPACKAGE {
            return units;
        }
        let newest_first = self.queue(source).fetches.iter().rev();
        for later in newest_first.take_while(|fetch| fetch.at >= request.started) {
            let is_later = later.subscriber == subscriber && later.request > id;
            if is_later && self.request(later.request).state != RequestState::Deleted {
                units.retain(|units| !later.units.contains(units));
            }
        }
        units
    }

    /// Books a pull on the request that took its rows.
    pub(in crate::engine) fn confirm_pull(
        &mut self,
        source: &str,
        subscriber: &str,
        pull: &Pull,
        request: RequestId,
    ) {
        let now = self.now;
        if let Some(monitor) = pull.repeats {
            self.mark_repeated(source, monitor);
        }
        self.change_queue(source, |queue| {
            // The first init starts the capture of postings.
            if pull.kind == QueueRequestKind::Init && !queue.is_capturing() {
                queue.at.pointer = now;
                queue.at.staged_from = queue.staged.len();
            }

            // A full load leaves the subscription alone.
            let mut stream = None;
            if pull.kind != QueueRequestKind::Full {
                let subscription = queue.at.subscriptions.entry(subscriber.into()).or_default();
                subscription.next = queue.units.len();
                subscription.reopened.clear();
                subscription.init.get_or_insert(request);
                stream = subscription.stream;
            }

            // All fetches of a streaming chain share one request in the monitor.
            let monitor = stream.unwrap_or(queue.requests.len());
            if stream.is_none() {
                queue.requests.push(QueueRequest {
                    subscriber: subscriber.into(),
                    kind: pull.kind,
                    request: Some(request),
                    repeated: false,
                });
            }
            queue.fetches.push(Fetch {
                subscriber: subscriber.into(),
                request,
                units: pull.units.clone(),
                at: now,
                monitor,
                rows: pull.parts.iter().map(Rows::len).sum(),
                reportable: None,
            });
        });
    }

    /// The DataSource and the subscriber, if a request came from a queue.
    pub fn subscriber_of<'a>(&self, request: &'a Request) -> Option<(&'a str, &'a str)> {
        match &request.kind {
            RequestKind::Transfer(dtp, _) => {
                dtp.from_queue.then_some((&dtp.source.name, &dtp.name))
            }
            RequestKind::Load => {
                self.queues.contains_key(&request.object).then_some((&request.object, INFOPACKAGE))
            }
            RequestKind::Activation => None,
        }
    }

    /// What a request has fetched and not given back. A request fetches no earlier than it starts.
    pub fn fetches_of(&self, id: RequestId) -> Vec<&Fetch> {
        let request = self.request(id);
        let fetches =
            self.subscriber_of(request).map_or(&[][..], |(source, _)| &self.queue(source).fetches);
        fetches[fetches.partition_point(|fetch| fetch.at < request.started)..]
            .iter()
            .take_while(|fetch| fetch.at <= request.ended.max(request.started))
            .filter(|fetch| fetch.request == id)
            .collect()
    }

    /// Lets the next delta deliver again what a deleted request had. Without its init, a
    /// subscription ends.
    pub(super) fn release_pull(&mut self, id: RequestId) {
        let Some((source, subscriber)) = self.subscriber_of(self.request(id)) else { return };
        let source = source.to_owned();
        let subscriber = subscriber.to_owned();
        let monitors: Vec<usize> = self.fetches_of(id).iter().map(|fetch| fetch.monitor).collect();
        let mut units = self.units_only_in(id);
        self.change_queue(&source, |queue| {
            if let Some(subscription) = queue.at.subscriptions.get_mut(&subscriber) {
                subscription.init.take_if(|init| *init == id);
                units.retain(|units| !subscription.reopened.contains(units));
                subscription.reopened.extend(units);
                subscription.reopened.shared_sort_by_key(|units| units.start);
            }
        });
        for monitor in monitors {
            self.mark_repeated(&source, monitor);
        }
    }

    fn mark_repeated(&mut self, source: &str, monitor: usize) {
        let mark = move |warehouse: &mut Warehouse, source: &str, repeated| {
            let entry = &mut warehouse.queues.entry(source.into()).or_default().requests[monitor];
            std::mem::replace(&mut entry.repeated, repeated)
        };
        let before = mark(self, source, true);
        let source = source.to_owned();
        self.journal(move |warehouse| _ = mark(warehouse, &source, before));
    }
}
