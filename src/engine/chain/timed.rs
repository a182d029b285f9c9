//! Any step, on the simulated clock. It waits for its locks, does its work, and then its time
//! passes, with all that falls due meanwhile.

use super::clock_step::{ClockStep, ClockStepEffect, MAX_EVENTS, Until, too_many_events};
use super::dispatch::PATIENCE;
use super::summary::{TimeMark, summarize};
use super::ticker::{ClockTick, MOMENT, RunningJob, Ticker, set_clock};
use crate::engine::beat::{Beat, Finish};
use crate::engine::job::{Advance, Job, JobFailure, Progress};
use crate::engine::state::{Lock, Phase, Status};
use crate::engine::warehouse::Warehouse;
use crate::message;

/// A step tells this many beats of what happens in its time. The logs have the rest.
const TOLD_BEATS: usize = 40;

/// After so many ticks, a step reports progress, so that it can be cancelled.
const TICKS_AT_ONCE: usize = 200;

/// Makes a step's job once the step has its locks, from the warehouse as it is then.
pub type JobFactory = Box<dyn FnOnce(&Warehouse) -> Result<Box<dyn Job>, JobFailure>>;

enum TimedStage {
    Due(JobFactory, Vec<Lock>),
    /// With the time since which it waits for its locks.
    Locked(JobFactory, Vec<Lock>, u64),
    ClockStep(ClockStep),
    Working(RunningJob),
    /// With the end of the step's job, if it had a job.
    Passing(Until, Option<Finish>),
}

pub struct Timed {
    stage: Option<TimedStage>,
    takes_time: bool,
    ticker: Ticker,
    told_beats: usize,
    start: Option<TimeMark>,
}

fn clock_progress(warehouse: &Warehouse, fraction: f64) -> Advance {
    let label = message!(ClockProgress { time: warehouse.time_text(warehouse.now) });
    Advance::Working(Progress { label, fraction })
}

impl Timed {
    fn at(stage: TimedStage, takes_time: bool) -> Timed {
        Timed {
            stage: Some(stage),
            takes_time,
            ticker: Ticker::default(),
            told_beats: 0,
            start: None,
        }
    }

    pub fn new(make_job: JobFactory, locks: Vec<Lock>, takes_time: bool) -> Timed {
        Timed::at(TimedStage::Due(make_job, locks), takes_time)
    }

    pub fn of_clock_step(step: ClockStep) -> Timed {
        Timed::at(TimedStage::ClockStep(step), true)
    }

    /// Lets a little time pass, unless the locks are free.
    fn gets_locks(&mut self, warehouse: &mut Warehouse, locks: &[Lock], since: u64) -> bool {
        for _ in 0..TICKS_AT_ONCE {
            if !self.ticker.is_in_job() && warehouse.is_free(locks) {
                return true;
            }
            // Busy chains might never leave the locks free, so after a while they must give way.
            let reserved = if warehouse.now < since + PATIENCE { &[] } else { locks };
            self.ticker.tick(warehouse, u64::MAX, reserved);
        }
        false
    }

    /// Lets some time pass. A step that had a job ends with the `finish` of that job, and tells
    /// nothing of what else happens in its time.
    fn pass_time(
        &mut self,
        warehouse: &mut Warehouse,
        until: Until,
        finish: Option<Finish>,
    ) -> Advance {
        let start = *self.start.get_or_insert(TimeMark::of(warehouse));
        let limit = match until {
            Until::Time(limit) => limit,
            Until::RunEnds(_) => u64::MAX,
        };
        for _ in 0..TICKS_AT_ONCE {
            let run_has_ended =
                matches!(until, Until::RunEnds(run) if !warehouse.agenda.runs.contains_key(&run));
            let tick = if run_has_ended && !self.ticker.is_in_job() {
                ClockTick::Idle
            } else {
                self.ticker.tick(warehouse, limit, &[])
            };
            match tick {
                ClockTick::Idle => {
                    if let Until::Time(limit) = until {
                        set_clock(warehouse, limit);
                    }
                    let summary = || summarize(warehouse, start, until, self.ticker.postings);
                    return Advance::Done(finish.unwrap_or_else(summary));
                }
                ClockTick::Told(beat) if finish.is_none() && self.told_beats < TOLD_BEATS => {
                    self.told_beats += 1;
                    self.stage = Some(TimedStage::Passing(until, finish));
                    return Advance::Beat(beat);
                }
                ClockTick::Told(_) | ClockTick::Quiet => {
                    if self.ticker.is_in_large_job(warehouse) {
                        break;
                    }
                }
            }
        }
        self.stage = Some(TimedStage::Passing(until, finish));
        let fraction = (warehouse.now - start.time) as f64 / (limit - start.time).max(1) as f64;
        clock_progress(warehouse, fraction)
    }
}

impl Job for Timed {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        if (self.ticker.periods + self.ticker.postings) as u64 > MAX_EVENTS {
            return Err(too_many_events(message!(ChainsAreTooBusyHint)).into());
        }
        // A stage that has nothing to report goes straight on to the next.
        loop {
            let next = match self.stage.take().expect("a job that is done is not advanced") {
                TimedStage::Due(make_job, locks) => {
                    warehouse.journal_agenda();
                    TimedStage::Locked(make_job, locks, warehouse.now)
                }
                TimedStage::Locked(make_job, locks, since) => {
                    if !self.gets_locks(warehouse, &locks, since) {
                        self.stage = Some(TimedStage::Locked(make_job, locks, since));
                        return Ok(clock_progress(warehouse, 0.0));
                    }
                    TimedStage::Working(RunningJob::new(
                        make_job(warehouse)?,
                        warehouse.checkpoint(),
                    ))
                }
                TimedStage::ClockStep(step) => {
                    warehouse.journal_agenda();
                    match step.begin(warehouse)? {
                        ClockStepEffect::TimePasses(until) => TimedStage::Passing(until, None),
                        ClockStepEffect::Done(subject, sentence) => {
                            let beat = Beat::new(Phase::Write, &subject, sentence);
                            return Ok(Advance::Done(beat.finish(Status::Green)));
                        }
                    }
                }
                TimedStage::Working(mut job) => match job.advance(warehouse)? {
                    Advance::Done(finish) if self.takes_time => {
                        let duration = warehouse.take_time(&job.requests, None).max(MOMENT);
                        TimedStage::Passing(Until::Time(warehouse.now + duration), Some(finish))
                    }
                    advance => {
                        self.stage = Some(TimedStage::Working(job));
                        return Ok(advance);
                    }
                },
                TimedStage::Passing(until, finish) => {
                    return Ok(self.pass_time(warehouse, until, finish));
                }
            };
            self.stage = Some(next);
        }
    }
}
