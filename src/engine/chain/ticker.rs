//! Takes simulated time forward, a tick at a time. A tick is the first of these that is possible:
//! a little work on the chain step that is running, the start of a waiting step, or a jump of the
//! clock to the next event.

use super::process;
use crate::data::duration::{DAY, SECOND};
use crate::engine::beat::{Beat, Finish};
use crate::engine::job::{Advance, Job, JobFailure, once};
use crate::engine::source::post_generated;
use crate::engine::state::{AgendaEvent, Lock, Phase, RequestId, Status};
use crate::engine::warehouse::{Checkpoint, Warehouse};
use crate::message;
use crate::model::{Process, Signal};

/// The delta queues are cleaned up daily at 01:23:45.
const CLEAN_UP_AT: u64 = 5025 * SECOND;

/// What a step takes that changes data and makes no request.
pub(super) const MOMENT: u64 = 10;
/// One package of a request with more rows than this is work enough for one call.
const LARGE_REQUEST: usize = 1000;

/// A job, with the requests that it has made so far.
pub(super) struct RunningJob {
    job: Box<dyn Job>,
    before: Checkpoint,
    pub requests: Vec<RequestId>,
}

impl RunningJob {
    pub fn new(job: Box<dyn Job>, before: Checkpoint) -> RunningJob {
        RunningJob { job, before, requests: Vec::new() }
    }

    pub fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        let advance = self.job.advance(warehouse)?;
        if let Advance::Beat(beat) | Advance::Done(Finish { beat, .. }) = &advance {
            // A red activation takes back the requests that it had made.
            let exists = |id: RequestId| id as usize <= warehouse.requests().len();
            self.requests.retain(|&id| exists(id) && Some(id) != beat.request);
            self.requests.extend(beat.request);
        }
        Ok(advance)
    }
}

pub(super) enum ClockTick {
    /// Something happened that is worth telling.
    Told(Beat),
    Quiet,
    /// Nothing is due before the limit.
    Idle,
}

#[derive(Default)]
pub(super) struct Ticker {
    /// The task whose job is at work.
    running: Option<(usize, RunningJob)>,
    pub postings: usize,
    /// How many periods of chains have begun.
    pub periods: usize,
}

impl Ticker {
    pub fn is_in_job(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_in_large_job(&self, warehouse: &Warehouse) -> bool {
        let request = self.running.as_ref().and_then(|(_, job)| job.requests.last());
        request.is_some_and(|&id| warehouse.request(id).transferred > LARGE_REQUEST)
    }

    /// Nothing starts at the time `limit` or later, and no step takes locks that are `reserved`.
    pub fn tick(&mut self, warehouse: &mut Warehouse, limit: u64, reserved: &[Lock]) -> ClockTick {
        if let Some((task, job)) = self.running.take() {
            return self.work_on(warehouse, task, job);
        }
        if warehouse.now < limit
            && let Some(task) = warehouse.claim_task(reserved)
        {
            self.start(warehouse, task);
            return ClockTick::Quiet;
        }
        let next = warehouse.agenda.events.first_entry().filter(|next| next.key().0 < limit);
        let Some(((at, _), event)) = next.map(|next| next.remove_entry()) else {
            return ClockTick::Idle;
        };
        set_clock(warehouse, at);
        self.handle(warehouse, event)
    }

    fn start(&mut self, warehouse: &mut Warehouse, task: usize) {
        let (chain, at) = warehouse.step_of(task);
        let step = &chain.steps[at];
        if step.process == Process::Decide {
            return warehouse.decide(task, step);
        }
        if step.process == Process::Chain {
            return warehouse.start_sub_chain(task, &step.subject);
        }
        let before = warehouse.checkpoint();
        let replaces = warehouse.agenda.tasks[&task].replaces;
        // A job that cannot start fails at its first tick, like any other.
        let job = process::job(warehouse, step, replaces)
            .unwrap_or_else(|refusal| once(move |_| Err(refusal.clone())));
        self.running = Some((task, RunningJob::new(job, before)));
    }

    /// Does a little of a chain step's work. A refusal fails that step of the chain, and not the
    /// scenario's.
    fn work_on(
        &mut self,
        warehouse: &mut Warehouse,
        task: usize,
        mut job: RunningJob,
    ) -> ClockTick {
        match job.advance(warehouse) {
            Ok(Advance::Done(finish)) => {
                ClockTick::Told(end_job(warehouse, task, &job.requests, finish))
            }
            Ok(advance) => {
                self.running = Some((task, job));
                match advance {
                    Advance::Beat(beat) if matches!(beat.phase, Phase::Read | Phase::Hold) => {
                        ClockTick::Told(beat)
                    }
                    _ => ClockTick::Quiet,
                }
            }
            Err(failure) => {
                let (chain, at) = warehouse.step_of(task);
                let cause = match failure {
                    JobFailure::Refused(refusal) => refusal.message.followed_by(refusal.hint),
                    JobFailure::Unreadable(problem) => problem.message,
                };
                warehouse.undo_to(job.before);
                warehouse.conclude(task, Signal::Error, Some(cause.clone()), MOMENT);
                let sentence = message!(ChainStepFails { chain: &chain.name }).followed_by(cause);
                ClockTick::Told(Beat::new(Phase::Check, &chain.steps[at].subject, sentence))
            }
        }
    }

    fn handle(&mut self, warehouse: &mut Warehouse, event: AgendaEvent) -> ClockTick {
        match event {
            AgendaEvent::Period(chain) => {
                self.periods += 1;
                warehouse.start_scheduled(&chain);
            }
            AgendaEvent::Push(chain) => warehouse.start_scheduled(&chain),
            AgendaEvent::End(task) => warehouse.end_task(task),
            AgendaEvent::GiveUp(task) => warehouse.give_up(task),
            AgendaEvent::Retry(task) => {
                if let Some(task) = warehouse.agenda.tasks.get_mut(&task) {
                    task.is_ready = true;
                }
            }
            AgendaEvent::Posting(name) => {
                let rate = warehouse.agenda.rates[&name];
                let table = warehouse.model.objects[&name].clone();
                warehouse.agenda.plan(warehouse.now + rate.interval, AgendaEvent::Posting(name));
                self.postings += 1;
                let (_, beat) = post_generated(warehouse, &table, rate.mix, 1);
                return ClockTick::Told(beat);
            }
        }
        ClockTick::Quiet
    }
}

/// A task's work on the data is done. It goes on for as long as that work takes in simulated time.
fn end_job(warehouse: &mut Warehouse, task: usize, requests: &[RequestId], finish: Finish) -> Beat {
    let Finish { beat, status, .. } = finish;
    let (chain, at) = warehouse.step_of(task);
    let step = &chain.steps[at];
    // A daemon's requests stay open, and it has seen to their times itself.
    let requests = if step.process == Process::Realtime { &[] } else { requests };
    let shortest = warehouse.model.settings.costs.request.max(1);
    let modelled = warehouse.take_time(requests, step.takes).max(shortest);
    let duration = step.takes.unwrap_or(modelled);
    warehouse.hold_requests(task, requests);
    warehouse.agenda.entry_mut(task).request = beat.request;
    if status == Status::Green {
        warehouse.conclude(task, Signal::Success, None, duration);
    } else {
        let first_note = beat.notes.first().cloned().unwrap_or_default();
        let cause = beat.sentence.clone().followed_by(first_note);
        warehouse.conclude(task, Signal::Error, Some(cause), duration);
    }
    let sentence = message!(ChainStepSays { chain: &chain.name, sentence: &beat.sentence });
    Beat { sentence, ..beat }
}

/// Sets the clock, and runs the queues' daily clean-up if its time lies on the way.
pub(super) fn set_clock(warehouse: &mut Warehouse, moment: u64) {
    // With this offset, each clean-up falls on a whole day.
    let offset = u64::from(warehouse.model.settings.start.1) * SECOND + DAY - CLEAN_UP_AT;
    let last_clean_up = ((moment + offset) / DAY * DAY).saturating_sub(offset);
    if last_clean_up > warehouse.now {
        warehouse.now = last_clean_up;
        for source in warehouse.model.clone().objects.values() {
            if let Some(extractor) = &source.extractor {
                warehouse.trim_queue(&source.name, extractor.retention);
            }
        }
    }
    warehouse.now = moment;
}
