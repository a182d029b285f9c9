//! Real-time data acquisition (RDA). Each cycle of the daemon loads and activates at once, but adds
//! to the same two requests until they are closed. No delta reads on from an open request.

use std::rc::Rc;

use crate::engine::beat::{Beat, Finish};
use crate::engine::job::{Advance, Job, JobFailure};
use crate::engine::refusal::Refusal;
use crate::engine::state::{Batch, BatchTable, OpenRequests, Phase, RequestId, Status};
use crate::engine::store::{Activation, ActivationOptions};
use crate::engine::transfer::{RunMode, Transfer};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::model::Dtp;

/// One load and its activation.
struct DaemonCycle {
    load: Option<RequestId>,
    /// The end of the activation, or of a load that was not green.
    finish: Finish,
}

/// One cycle of the daemon for a DTP. Its requests are closed once they are `close_after` old.
pub(super) fn run_daemon(
    warehouse: &mut Warehouse,
    dtp: &Rc<Dtp>,
    close_after: u64,
    takes: Option<u64>,
) -> Result<Finish, Refusal> {
    let name = &dtp.name;
    let source = &dtp.source.name;
    let now = warehouse.now;
    if warehouse.agenda.open.get(name).is_some_and(|open| now >= open.since + close_after) {
        close_daemon(warehouse, name);
    }
    if has_nothing_new(warehouse, dtp) {
        let sentence = message!(DaemonFindsNothing { source });
        return Ok(Beat::new(Phase::Read, name, sentence).finish(Status::Green));
    }

    let open = warehouse.agenda.open.get(name).copied();
    let DaemonCycle { load, finish } = match open.and_then(|open| extend(warehouse, dtp, open)) {
        Some(extended) => extended,
        None => {
            close_daemon(warehouse, name);
            cycle(warehouse, dtp, None)?
        }
    };
    let end = now + takes.unwrap_or(warehouse.model.settings.costs.request);
    for id in [load, finish.beat.request].into_iter().flatten() {
        warehouse.request_mut(id).ended = end;
    }
    let (Some(load), Some(activation), Status::Green) = (load, finish.beat.request, finish.status)
    else {
        return Ok(finish);
    };
    if let Some(fetch) = warehouse.queues.get_mut(source).and_then(|queue| queue.fetches.last_mut())
    {
        fetch.reportable = Some(end);
    }

    // Only a scheduled daemon comes back to close its requests.
    let runs_dtp = |chain: &String| warehouse.model.chains[chain].dtps().any(|other| other == name);
    if warehouse.agenda.scheduled.iter().any(runs_dtp) {
        let open = OpenRequests { load, activation, since: now };
        warehouse.agenda.open.entry(name.clone()).or_insert(open);
        set_statuses(warehouse, open, Status::Yellow);
    }
    let sentence = message!(DaemonLoads { load, rows: warehouse.request(load).transferred });
    Ok(Beat { sentence, ..finish.beat }.finish(Status::Green))
}

pub(super) fn close_daemon(warehouse: &mut Warehouse, dtp: &str) {
    if let Some(open) = warehouse.agenda.open.remove(dtp) {
        set_statuses(warehouse, open, Status::Green);
    }
}

fn set_statuses(warehouse: &mut Warehouse, open: OpenRequests, status: Status) {
    warehouse.set_status(open.load, status);
    warehouse.set_status(open.activation, status);
}

fn has_nothing_new(warehouse: &Warehouse, dtp: &Dtp) -> bool {
    let queue = warehouse.queue(&dtp.source.name);
    let reads_late =
        dtp.source.extractor.as_ref().is_some_and(|extractor| extractor.process.reads_late());
    queue.subscription(&dtp.name).is_some()
        && queue.open_for(&dtp.name).is_empty()
        && (!reads_late || queue.waiting().is_empty())
}

/// Loads and activates, in the open requests or else in new ones.
fn cycle(
    warehouse: &mut Warehouse,
    dtp: &Rc<Dtp>,
    open: Option<OpenRequests>,
) -> Result<DaemonCycle, Refusal> {
    let transfer = Transfer::start(warehouse, dtp.clone(), &RunMode::Normal)?;
    let loaded =
        run_to_end(warehouse, &mut transfer.with_open_request(open.map(|open| open.load)))?;
    let load = loaded.beat.request;
    if loaded.status != Status::Green {
        return Ok(DaemonCycle { load, finish: loaded });
    }
    let options = ActivationOptions { condense: true, until: load, zero_elimination: false };
    let activation = Activation::start(warehouse, dtp.target.clone(), options)?;
    let mut activation = activation.with_open_request(open.map(|open| open.activation));
    Ok(DaemonCycle { load, finish: run_to_end(warehouse, &mut activation)? })
}

/// A cycle that adds to the open requests. If it fails it is undone, so that it can fail in new
/// requests.
fn extend(warehouse: &mut Warehouse, dtp: &Rc<Dtp>, open: OpenRequests) -> Option<DaemonCycle> {
    // The change log keeps its order only while the open request is its last.
    let target = &dtp.target.name;
    let store = warehouse.store(target);
    let (&last, earlier_log) = store.changelog.last_key_value()?;
    if last != open.activation || !store.inbound.is_empty() {
        return None;
    }
    let mut packages = earlier_log.packages.clone();
    let earlier = [open.load, open.activation].map(|id| warehouse.request(id).clone());

    let before = warehouse.checkpoint();
    let failures = warehouse.agenda.failures.clone();
    set_statuses(warehouse, open, Status::Green);
    let done = cycle(warehouse, dtp, Some(open)).ok();
    let Some(done) = done.filter(|done| done.finish.status == Status::Green) else {
        warehouse.undo_to(before);
        warehouse.agenda.failures = failures;
        return None;
    };

    // The cycle has started both requests afresh, so what they had is put back in front.
    if let Some(log) = warehouse.store(target).changelog.get(&open.activation) {
        packages.extend(log.packages.iter().cloned());
    }
    let log = Batch::of_packages(packages, Rc::new([]));
    warehouse.put_batch(target, BatchTable::Changelog, open.activation, Some(log));
    for old in earlier {
        let request = warehouse.request_mut(old.id);
        request.transferred += old.transferred;
        request.added += old.added;
        request.started = old.started;
        request.packages.splice(0..0, old.packages);
        if !old.sources.is_empty() {
            request.sources = old.sources;
        }
    }
    Some(done)
}

fn run_to_end(warehouse: &mut Warehouse, job: &mut dyn Job) -> Result<Finish, Refusal> {
    loop {
        match job.advance(warehouse) {
            Ok(Advance::Done(finish)) => return Ok(finish),
            Ok(Advance::Working(_) | Advance::Beat(_)) => {}
            Err(JobFailure::Refused(refusal)) => return Err(refusal),
            Err(JobFailure::Unreadable(problem)) => return Err(problem.with_detail(Vec::new())),
        }
    }
}
