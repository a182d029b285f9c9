//! Any step, on the simulated clock. It waits for its locks, does its work, and then its time
//! passes, with all that falls due meanwhile.

use std::rc::Rc;

use super::agenda::Event;
use super::control::{MAX_EVENTS, too_many_events};
use super::dispatch::PATIENCE;
use super::{Control, Lock, process};
use crate::data::duration::{self, DAY, SECOND};
use crate::data::words::{count, list};
use crate::engine::{
    Advance, Beat, Checkpoint, Finish, Job, JobFailure, Phase, Progress, RequestId, Status,
    Warehouse,
};
use crate::model::{Process, Signal};

/// A step tells this many beats of what happens in its time. The logs have the rest.
const TOLD_BEATS: usize = 40;
/// After so many events, it lets its caller breathe.
const EVENTS_AT_ONCE: usize = 200;
/// The delta queues are cleaned up daily at 01:23:45.
const CLEAN_UP_AT: u64 = 5025 * SECOND;
/// What a step takes that changes data and makes no request.
const MOMENT: u64 = 10;

pub type Start = Box<dyn FnOnce(&Warehouse) -> Result<Box<dyn Job>, JobFailure>>;

pub(super) enum Until {
    Time(u64),
    RunEnds(usize),
}

enum Stage {
    Due(Start, Vec<Lock>),
    /// With the time since which it waits for its locks.
    Locked(Start, Vec<Lock>, u64),
    Control(Control),
    Working(Work),
    /// With the step's own last beat, if it had work of its own.
    Passing(Until, Option<Finish>),
}

/// A job, with the requests that it has made so far.
struct Work {
    job: Box<dyn Job>,
    before: Checkpoint,
    requests: Vec<RequestId>,
}

pub struct Timed {
    stage: Option<Stage>,
    takes_time: bool,
    /// A chain's step that is at work.
    task: Option<(usize, Work)>,
    told: usize,
    /// The time, and the numbers of chain runs and requests, when time began to pass.
    start: Option<(u64, usize, usize)>,
    postings: usize,
    /// How many periods of chains have begun.
    periods: usize,
}

fn time_passes(warehouse: &Warehouse, fraction: f64) -> Advance {
    Advance::Working(Progress {
        label: format!("It is {}", warehouse.time_text(warehouse.now)).into(),
        fraction,
    })
}

impl Work {
    fn new(job: Box<dyn Job>, before: Checkpoint) -> Work {
        Work { job, before, requests: Vec::new() }
    }

    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        let advance = self.job.advance(warehouse)?;
        if let Advance::Beat(beat) | Advance::Done(Finish { beat, .. }) = &advance {
            // A red activation takes back the requests that it had made.
            self.requests.retain(|&id| {
                Some(id) != beat.request && id as usize <= warehouse.requests().len()
            });
            self.requests.extend(beat.request);
        }
        Ok(advance)
    }
}

impl Timed {
    fn at(stage: Stage, takes_time: bool) -> Timed {
        Timed {
            stage: Some(stage),
            takes_time,
            task: None,
            told: 0,
            start: None,
            postings: 0,
            periods: 0,
        }
    }

    pub fn new(start: Start, locks: Vec<Lock>, takes_time: bool) -> Timed {
        Timed::at(Stage::Due(start, locks), takes_time)
    }

    pub fn of_control(control: Control) -> Timed {
        Timed::at(Stage::Control(control), true)
    }

    /// Does a little of a chain step's work. A refusal fails that step, not this one.
    fn work_on_task(
        &mut self,
        warehouse: &mut Warehouse,
        id: usize,
        mut work: Work,
    ) -> Option<Beat> {
        let (chain, at) = warehouse.step_of(id);
        let step = &chain.steps[at];
        match work.advance(warehouse) {
            Ok(Advance::Done(Finish { mut beat, status, .. })) => {
                // A daemon's requests stay open, and it has seen to their times itself.
                let requests =
                    if step.process == Process::Realtime { &[][..] } else { &work.requests };
                let duration = warehouse
                    .take_time(requests, step.takes)
                    .max(warehouse.model.settings.costs.request.max(1));
                warehouse.hold_requests(id, requests);
                warehouse.agenda.entry_mut(id).request = beat.request;
                let message = (status != Status::Green).then(|| {
                    [&beat.sentence]
                        .into_iter()
                        .chain(beat.notes.first())
                        .map(ToString::to_string)
                        .collect::<Vec<_>>()
                        .join(" ")
                });
                warehouse.conclude(
                    id,
                    if status == Status::Green { Signal::Success } else { Signal::Error },
                    message,
                    step.takes.unwrap_or(duration),
                );
                beat.sentence = format!("{}: {}", chain.name, beat.sentence).into();
                Some(beat)
            }
            Ok(advance) => {
                self.task = Some((id, work));
                if let Advance::Beat(beat) = advance {
                    Some(beat).filter(|beat| beat.phase == Phase::Read || beat.phase == Phase::Hold)
                } else {
                    None
                }
            }
            Err(failure) => {
                warehouse.undo_to(work.before);
                warehouse.conclude(id, Signal::Error, Some(failure.to_string()), MOMENT);
                Some(Beat::new(
                    Phase::Check,
                    &step.subject,
                    format!("{}: a step fails. {failure}", chain.name),
                ))
            }
        }
    }

    /// Takes the world one event further. `None` when nothing is due before the limit.
    fn turn(
        &mut self,
        warehouse: &mut Warehouse,
        limit: u64,
        reserved: &[Lock],
    ) -> Option<Option<Beat>> {
        if let Some((id, work)) = self.task.take() {
            return Some(self.work_on_task(warehouse, id, work));
        }
        if let Some(id) = (warehouse.now < limit).then(|| warehouse.claim_task(reserved)).flatten()
        {
            let ((chain, at), before) = (warehouse.step_of(id), warehouse.checkpoint());
            if !warehouse.start_plain(id, &chain.steps[at]) {
                let job =
                    process::job(warehouse, &chain.steps[at], warehouse.agenda.tasks[&id].replaces);
                self.task = Some((
                    id,
                    Work::new(
                        job.unwrap_or_else(|refusal| {
                            crate::engine::once(move |_| Err(refusal.clone()))
                        }),
                        before,
                    ),
                ));
            }
            return Some(None);
        }
        let next = warehouse.agenda.events.first_entry().filter(|next| next.key().0 < limit)?;
        let ((at, _), event) = next.remove_entry();
        warehouse.pass_until(at);
        let Event::Posting(table) = &event else {
            self.periods += usize::from(matches!(event, Event::Period(_)));
            warehouse.handle(event);
            return Some(None);
        };
        let (rate, table) =
            (warehouse.agenda.rates[table], Rc::clone(&warehouse.model.objects[table]));
        warehouse.agenda.plan(at + rate.interval, event);
        self.postings += 1;
        Some(Some(warehouse.generate(&table, rate.mix, 1).1))
    }

    /// Lets a little time pass, unless the locks are free. Busy chains might never leave them so, and
    /// after a while they must give way.
    fn gets_locks(&mut self, warehouse: &mut Warehouse, locks: &[Lock], since: u64) -> bool {
        for _ in 0..EVENTS_AT_ONCE {
            if self.task.is_none() && warehouse.is_free(locks) {
                return true;
            }
            self.turn(
                warehouse,
                u64::MAX,
                if warehouse.now < since + PATIENCE { &[] } else { locks },
            );
        }
        false
    }

    fn pass(&mut self, warehouse: &mut Warehouse, until: Until, own: Option<Finish>) -> Advance {
        let (since, ..) = *self.start.get_or_insert((
            warehouse.now,
            warehouse.chain_log.len(),
            warehouse.requests().len(),
        ));
        let limit = if let Until::Time(limit) = until { limit } else { u64::MAX };
        for _ in 0..EVENTS_AT_ONCE {
            let has_ended = self.task.is_none()
                && matches!(until, Until::RunEnds(number) if !warehouse.agenda.runs.contains_key(&number));
            match if has_ended { None } else { self.turn(warehouse, limit, &[]) } {
                None => {
                    warehouse.pass_until(if limit == u64::MAX { warehouse.now } else { limit });
                    return Advance::Done(own.unwrap_or_else(|| self.summary(warehouse, &until)));
                }
                Some(Some(beat)) if own.is_none() && self.told < TOLD_BEATS => {
                    (self.told, self.stage) = (self.told + 1, Some(Stage::Passing(until, own)));
                    return Advance::Beat(beat);
                }
                // One package of a large request is work enough.
                Some(_)
                    if self
                        .task
                        .as_ref()
                        .and_then(|task| task.1.requests.last())
                        .is_some_and(|&id| warehouse.request(id).transferred > 1000) =>
                {
                    break;
                }
                Some(_) => {}
            }
        }
        self.stage = Some(Stage::Passing(until, own));
        let fraction = (warehouse.now - since) as f64 / (limit - since).max(1) as f64;
        time_passes(warehouse, fraction)
    }

    fn summary(&self, warehouse: &Warehouse, until: &Until) -> Finish {
        let (since, runs, requests) = self.start.unwrap_or_default();
        let (ended, took) = (&warehouse.chain_log[runs..], duration::format(warehouse.now - since));
        let own = ended
            .iter()
            .rfind(|run| matches!(until, Until::RunEnds(number) if *number == run.number));
        let failed: Vec<_> = ended
            .iter()
            .filter(|run| own.is_none_or(|own| own.number == run.number))
            .flat_map(|run| run.failures().map(move |at| (run, &run.entries[at])))
            .collect();
        let notes = failed.iter().take(3).map(|(run, entry)| {
            let step = &run.chain.steps[entry.step];
            format!(
                "In run {} of {}, “{} {}” has failed. {}",
                run.number,
                run.chain.name,
                step.process.title(),
                step.subject,
                entry.message.clone().unwrap_or_default()
            )
        });
        let made = [
            (self.postings, "posting"),
            (ended.len(), "chain run"),
            (warehouse.requests().len() - requests, "request"),
        ];
        let made =
            list(made.iter().filter(|made| made.0 > 0).map(|(number, noun)| count(*number, noun)));
        let (sentence, status) = match own {
            Some(run) if run.is_red() => (
                format!("Run {} of {} ends red after {took}.", run.number, run.chain.name),
                Status::Red,
            ),
            Some(run) => (
                format!("Run {} of {} ends green after {took}.", run.number, run.chain.name),
                Status::Green,
            ),
            None => (
                format!(
                    "It is now {}{}.",
                    warehouse.time_text(warehouse.now),
                    if made.is_empty() { made } else { format!(", after {made}") }
                ),
                Status::Green,
            ),
        };
        let beat = Beat::new(Phase::Check, own.map_or("", |run| &run.chain.name), sentence);
        beat.noting(notes).noting(super::remarks::notes(warehouse.model(), ended)).finish(status)
    }
}

impl Job for Timed {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        if (self.periods + self.postings) as u64 > MAX_EVENTS {
            return Err(too_many_events(
                "Unschedule the chains and stop the generators first, or choose longer periods.",
            )
            .into());
        }
        loop {
            match self.stage.take().expect("a job that is done is not advanced") {
                Stage::Due(start, locks) => {
                    warehouse.journal_agenda();
                    self.stage = Some(Stage::Locked(start, locks, warehouse.now));
                }
                Stage::Locked(start, locks, since) => {
                    if !self.gets_locks(warehouse, &locks, since) {
                        self.stage = Some(Stage::Locked(start, locks, since));
                        return Ok(time_passes(warehouse, 0.0));
                    }
                    self.stage =
                        Some(Stage::Working(Work::new(start(warehouse)?, warehouse.checkpoint())));
                }
                Stage::Control(control) => {
                    warehouse.journal_agenda();
                    match control.begin(warehouse)? {
                        Ok(until) => self.stage = Some(Stage::Passing(until, None)),
                        Err(finish) => return Ok(Advance::Done(*finish)),
                    }
                }
                Stage::Working(mut work) => match work.advance(warehouse)? {
                    Advance::Done(finish) if self.takes_time => {
                        let duration = warehouse.take_time(&work.requests, None).max(MOMENT);
                        self.stage = Some(Stage::Passing(
                            Until::Time(warehouse.now + duration),
                            Some(finish),
                        ));
                    }
                    advance => {
                        self.stage = Some(Stage::Working(work));
                        return Ok(advance);
                    }
                },
                Stage::Passing(until, own) => return Ok(self.pass(warehouse, until, own)),
            }
        }
    }
}

impl Warehouse {
    fn journal_agenda(&mut self) {
        let (agenda, runs, now) = (self.agenda.clone(), self.chain_log.len(), self.now);
        self.journal(move |warehouse| {
            (warehouse.agenda, warehouse.now) = (agenda, now);
            warehouse.chain_log.truncate(runs);
        });
    }

    /// Sets the clock, and runs the queues' daily clean-up if its time lies on the way.
    fn pass_until(&mut self, moment: u64) {
        let offset = u64::from(self.model.settings.start.1) * SECOND + DAY - CLEAN_UP_AT;
        let last_clean_up = ((moment + offset) / DAY * DAY).saturating_sub(offset);
        if last_clean_up > self.now {
            self.now = last_clean_up;
            for source in self.model.clone().objects.values() {
                source
                    .extractor
                    .iter()
                    .for_each(|extractor| _ = self.trim_queue(&source.name, extractor.retention));
            }
        }
        self.now = moment;
    }
}
