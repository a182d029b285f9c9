//! What a subscriber gets from a delta queue, how it gets it again, and when the queue lets go of it.

use super::capture::extractor_of;
use super::{Fetch, QueueRequest};
use crate::data::{RecordMode, Rows};
use crate::engine::store::with_mode;
use crate::engine::{
    Refusal, Remedy, Request, RequestId, RequestKind, RequestState, Status, Warehouse,
};
use crate::model::{DeltaProcess, Extractor, Object, TableKind};

/// The subscriber that fills the PSA.
pub const INFOPACKAGE: &str = "InfoPackage";

/// Rows on their way from the source system.
pub struct Pull {
    pub parts: Vec<Rows>,
    /// "the table VBAP", "the delta queue".
    pub origin: String,
    /// The DataSource's table that they come from, if any.
    pub table: Option<TableKind>,
    kind: &'static str,
    units: Vec<std::ops::Range<usize>>,
    /// The monitor's entry for the red delta that it repeats.
    repeats: Option<usize>,
}

impl Warehouse {
    pub(super) fn snapshot_of(&self, extractor: &Extractor) -> Rows {
        let active = &self.store(&extractor.table.name).active;
        let mode = if extractor.process == DeltaProcess::Add {
            RecordMode::Additive
        } else {
            RecordMode::After
        };
        with_mode(&active.in_key_order(&extractor.table, 0..active.len()), mode)
            .reshape(&extractor.columns)
    }

    /// Gets the rows for a request into `target`. [`Warehouse::confirm_pull`] must follow.
    pub(in crate::engine) fn pull(
        &mut self,
        source: &Object,
        subscriber: &str,
        target: &str,
        is_delta: bool,
    ) -> Result<Pull, Refusal> {
        let (name, extractor) = (&source.name, extractor_of(source)?);
        if is_delta && extractor.process == DeltaProcess::Full {
            return Err(Refusal::new(format!("{name} gives no delta."), "Load it in full."));
        }
        let is_init = self.queue(name).subscription(subscriber).is_none();
        // What waits at an init is in the table already, so it goes to the earlier subscribers now.
        if is_delta
            && (is_init || extractor.process.reads_late())
            && self.queue(name).is_capturing()
        {
            self.feed_queue(source, extractor);
        }
        let queue = self.queue(name);
        if is_init || !is_delta {
            let (parts, origin) = match extractor.setup_tables {
                true => (queue.at.setup.clone(), "the setup tables".into()),
                false => (
                    vec![self.snapshot_of(extractor)],
                    format!("the table {}", extractor.table.name),
                ),
            };
            return Ok(Pull {
                parts,
                origin,
                table: extractor.setup_tables.then_some(TableKind::Setup),
                kind: if is_delta { "init" } else { "full" },
                units: Vec::new(),
                repeats: None,
            });
        }
        let red = self.red_delta(name, subscriber);
        let mut units = queue.open_for(subscriber);
        units.extend(red.iter().flat_map(|fetch| fetch.units.clone()));
        units.sort_by_key(|units| units.start);
        units.dedup();
        if units.first().is_some_and(|units| units.start < queue.at.kept_from) {
            let cause = format!(
                "The delta of {subscriber} can no longer be recovered: clean-up has removed it from the queue of {name}."
            );
            return Err(Refusal::new(cause, format!("Empty {target} and start with a new init."))
                .offering(Remedy::Empty(target.into())));
        }
        let rows = Rows::concat(
            source.width(),
            units.iter().flat_map(|units| &queue.units[units.clone()]).map(|unit| &unit.rows),
        );
        let origin = match red {
            Some(fetch) => {
                format!("the delta queue (which repeats the red request {})", fetch.request)
            }
            None => "the delta queue".into(),
        };
        let repeats = red.map(|fetch| fetch.monitor);
        Ok(Pull {
            parts: vec![rows],
            origin,
            table: Some(TableKind::DeltaQueue),
            kind: "delta",
            units,
            repeats,
        })
    }

    /// An InfoPackage's last delta, if that is red. The source then takes it as not arrived.
    /// A DTP has no such case, because its red request must be deleted before it runs again.
    fn red_delta(&self, source: &str, subscriber: &str) -> Option<&Fetch> {
        self.not_green_in(source).next().filter(|_| subscriber == INFOPACKAGE)?;
        let queue = self.queue(source);
        let last = queue.fetches.iter().rfind(|fetch| {
            fetch.subscriber == subscriber
                && queue.requests[fetch.monitor].kind != "full"
                && self.request(fetch.request).state != RequestState::Deleted
        })?;
        (self.request(last.request).status == Status::Red && !last.units.is_empty()).then_some(last)
    }

    /// The units of a request that no later one has brought again as a repeat.
    pub(in crate::engine) fn units_only_in(&self, id: RequestId) -> Vec<std::ops::Range<usize>> {
        let request = self.request(id);
        let Some((source, subscriber)) = self.subscriber_of(request) else { return Vec::new() };
        let mut units: Vec<_> =
            self.fetches_of(id).iter().flat_map(|fetch| fetch.units.clone()).collect();
        let since =
            self.queue(source).fetches.iter().rev().take_while(|fetch| fetch.at >= request.started);
        for later in since.filter(|fetch| fetch.subscriber == subscriber && fetch.request > id) {
            if subscriber == INFOPACKAGE
                && self.request(later.request).state != RequestState::Deleted
            {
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
        let at = self.now;
        if let Some(monitor) = pull.repeats {
            self.mark_repeated(source, monitor);
        }
        self.change_queue(source, |queue| {
            let (end, was_capturing) = (queue.units.len(), queue.is_capturing());
            let subscription = (pull.kind != "full")
                .then(|| queue.at.subscriptions.entry(subscriber.into()).or_default());
            let stream = subscription.and_then(|own| {
                (own.next, own.reopened, own.init) = (end, Vec::new(), own.init.or(Some(request)));
                own.stream
            });
            if !was_capturing && pull.kind == "init" {
                (queue.at.pointer, queue.at.staged_from) = (at, queue.staged.len());
            }
            queue.requests.extend(stream.is_none().then(|| QueueRequest {
                subscriber: subscriber.into(),
                kind: pull.kind,
                request: Some(request),
                repeated: false,
            }));
            let (monitor, rows) = (
                stream.unwrap_or(queue.requests.len().saturating_sub(1)),
                pull.parts.iter().map(Rows::len).sum(),
            );
            queue.fetches.push(Fetch {
                subscriber: subscriber.into(),
                request,
                units: pull.units.clone(),
                at,
                monitor,
                rows,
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

    /// Lets the next delta deliver again what a deleted request had. Without its init, a subscription ends.
    pub(in crate::engine) fn release_pull(&mut self, id: RequestId) {
        let Some((source, subscriber)) = self
            .subscriber_of(self.request(id))
            .map(|(source, subscriber)| (source.to_owned(), subscriber.to_owned()))
        else {
            return;
        };
        let monitors: Vec<usize> = self.fetches_of(id).iter().map(|fetch| fetch.monitor).collect();
        let units = self.units_only_in(id);
        self.change_queue(&source, |queue| {
            if let Some(own) = queue.at.subscriptions.get_mut(&subscriber) {
                own.init.take_if(|init| *init == id);
                own.reopened.extend(
                    units
                        .into_iter()
                        .filter(|units| !own.reopened.contains(units))
                        .collect::<Vec<_>>(),
                );
                own.reopened.sort_by_key(|units| units.start);
            }
        });
        monitors.into_iter().for_each(|monitor| self.mark_repeated(&source, monitor));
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

    /// Removes the units that every subscriber has confirmed so long ago, and counts their rows.
    pub(in crate::engine) fn trim_queue(&mut self, source: &str, retention: u64) -> usize {
        let queue = self.queue(source);
        let open = queue
            .at
            .subscriptions
            .keys()
            .filter_map(|subscriber| Some(queue.open_for(subscriber).first()?.start));
        let is_needed = |fetch: &&Fetch| {
            let request = self.request(fetch.request);
            request.state != RequestState::Deleted
                && !queue.requests[fetch.monitor].repeated
                && (request.status != Status::Green || fetch.at + retention > self.now)
        };
        let recoverable = queue
            .fetches
            .iter()
            .filter(is_needed)
            .filter_map(|fetch| Some(fetch.units.first()?.start));
        let end =
            open.chain(recoverable).min().unwrap_or(queue.units.len()).max(queue.at.kept_from);
        let rows = queue.units[queue.at.kept_from..end].iter().map(|unit| unit.rows.len()).sum();
        self.change_queue(source, |queue| queue.at.kept_from = end);
        rows
    }
}
