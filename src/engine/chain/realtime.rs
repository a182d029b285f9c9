//! Real-time data acquisition. Each cycle of the daemon loads and activates at once, but adds to
//! the same two requests until they are closed. No delta reads on from an open request.

use std::rc::Rc;

use super::agenda::Open;
use crate::data::words::count;
use crate::engine::store::{Activation, ActivationOptions, Batch, BatchTable};
use crate::engine::transfer::{RunMode, Transfer};
use crate::engine::{
    Advance, Beat, Finish, Job, JobFailure, Phase, Refusal, RequestId, Status, Warehouse,
};
use crate::model::Dtp;

fn finish(warehouse: &mut Warehouse, mut job: impl Job) -> Result<Finish, Refusal> {
    loop {
        match job.advance(warehouse) {
            Ok(Advance::Done(finish)) => return Ok(finish),
            Ok(_) => {}
            Err(JobFailure::Refused(refusal)) => return Err(refusal),
            Err(JobFailure::Unreadable(problem)) => {
                return Err(Refusal::new(problem.message, problem.hint));
            }
        }
    }
}

impl Warehouse {
    pub(super) fn close_daemon(&mut self, dtp: &str) {
        self.agenda
            .open
            .remove(dtp)
            .into_iter()
            .flat_map(|open| open.requests)
            .for_each(|id| self.set_status(id, Status::Green));
    }

    /// Loads and activates, in new requests or in those given. Returns the DTP's, and the last beat.
    fn cycle(
        &mut self,
        dtp: &Rc<Dtp>,
        reused: [Option<RequestId>; 2],
    ) -> Result<(Option<RequestId>, Finish), Refusal> {
        let loaded =
            finish(self, Transfer::start(self, dtp.clone(), &RunMode::Normal)?.reusing(reused[0]))?;
        if loaded.status != Status::Green {
            return Ok((loaded.beat.request, loaded));
        }
        let options = ActivationOptions {
            condense: true,
            until: loaded.beat.request,
            zero_elimination: false,
        };
        Ok((
            loaded.beat.request,
            finish(self, Activation::start(self, dtp.target.clone(), options)?.reusing(reused[1]))?,
        ))
    }

    /// A cycle that adds to the open requests. If it fails it is undone, so that it can fail in requests of its own.
    fn extend(&mut self, dtp: &Rc<Dtp>, open: Open) -> Option<(Option<RequestId>, Finish)> {
        let (name, before, failures) =
            (&dtp.target.name, self.checkpoint(), self.agenda.failures.clone());
        let (earlier, log) = (
            open.requests.map(|id| self.request(id).clone()),
            self.store(name).changelog.get(&open.requests[1]).cloned(),
        );
        // The change log keeps its order only while the open request is its last.
        let is_last = self.store(name).changelog.keys().next_back() == Some(&open.requests[1])
            && self.store(name).inbound.is_empty();
        open.requests.into_iter().for_each(|id| self.set_status(id, Status::Green));
        let Some(done) = is_last
            .then(|| self.cycle(dtp, open.requests.map(Some)).ok())
            .flatten()
            .filter(|done| done.1.status == Status::Green)
        else {
            self.undo_to(before);
            self.agenda.failures = failures;
            return None;
        };
        let packages = log
            .iter()
            .chain(self.store(name).changelog.get(&open.requests[1]))
            .flat_map(|batch| batch.packages.clone())
            .collect();
        self.put_batch(
            name,
            BatchTable::Changelog,
            open.requests[1],
            Some(Batch::of_packages(packages, Rc::new([]))),
        );
        for old in earlier {
            let request = self.request_mut(old.id);
            (request.transferred, request.added, request.started) =
                (request.transferred + old.transferred, request.added + old.added, old.started);
            request.packages.splice(0..0, old.packages);
            if !old.sources.is_empty() {
                request.sources = old.sources;
            }
        }
        Some(done)
    }

    pub(super) fn run_daemon(
        &mut self,
        dtp: &Rc<Dtp>,
        close_after: u64,
        takes: Option<u64>,
    ) -> Result<Finish, Refusal> {
        let (name, source) = (&dtp.name, &dtp.source.name);
        if self.agenda.open.get(name).is_some_and(|open| self.now >= open.since + close_after) {
            self.close_daemon(name);
        }
        let queue = self.queue(source);
        let reads_late = dtp.source.extractor.as_ref().is_some_and(|own| own.process.reads_late());
        if queue.subscription(name).is_some()
            && queue.open_for(name).is_empty()
            && (!reads_late || queue.waiting().is_empty())
        {
            return Ok(Beat::new(
                Phase::Read,
                name,
                format!("The daemon finds nothing new in {source}."),
            )
            .finish(Status::Green));
        }
        let open = self.agenda.open.get(name).copied();
        let (load, done) = match open.and_then(|open| self.extend(dtp, open)) {
            Some(extended) => extended,
            None => {
                self.close_daemon(name);
                self.cycle(dtp, [None; 2])?
            }
        };
        let end = self.now + takes.unwrap_or(self.model.settings.costs.request);
        [load, done.beat.request]
            .into_iter()
            .flatten()
            .for_each(|id| self.request_mut(id).ended = end);
        let (Some(load), Some(activation), Status::Green) = (load, done.beat.request, done.status)
        else {
            return Ok(done);
        };
        self.queues
            .get_mut(source)
            .and_then(|queue| queue.fetches.last_mut())
            .into_iter()
            .for_each(|fetch| fetch.reportable = Some(end));
        // Only a scheduled daemon comes back to close its requests.
        let chains = &self.model.chains;
        if self.agenda.scheduled.iter().any(|chain| chains[chain].dtps().any(|own| own == name)) {
            self.agenda
                .open
                .entry(name.clone())
                .or_insert(Open { requests: [load, activation], since: self.now });
            [load, activation].into_iter().for_each(|id| self.set_status(id, Status::Yellow));
        }
        let sentence = format!(
            "The daemon loads and activates at once. Its request {load} has {} so far.",
            count(self.request(load).transferred, "row")
        );
        Ok(Beat { sentence: sentence.into(), ..done.beat }.finish(Status::Green))
    }
}
