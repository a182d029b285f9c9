//! The steps that start, schedule and repair chains, set generators going, and let time pass.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::dispatch::LAST_ATTEMPT;
use super::realtime::close_daemon;
use crate::data::duration;
use crate::engine::refusal::Refusal;
use crate::engine::state::{
    AgendaEvent, ChainRun, EntryResult, Queue, QueueRequest, QueueRequestKind, Rate, RedRequest,
};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;
use crate::model::{Chain, Dtp, Model, Object, ObjectKind};

/// The most periodic runs and postings of one step. For a `wait`, the runs so far count too.
pub(super) const MAX_EVENTS: u64 = 500_000;

pub(super) fn too_many_events(hint: Message) -> Refusal {
    Refusal::new(message!(TooManyEvents { limit: MAX_EVENTS }), hint)
}

/// A step that works on the agenda or the clock, and on no table.
pub enum ClockStep {
    /// For so many milliseconds.
    Wait(u64),
    Start(Rc<Chain>),
    Schedule(Rc<Chain>),
    Unschedule(Rc<Chain>),
    /// Takes up the chain's last red run. A repair keeps a DTP's request, and a repeat makes a new
    /// one.
    Resume {
        chain: Rc<Chain>,
        repairs: bool,
    },
    /// So many of the next runs of a DTP, or activations of a store, fail.
    Fail(String, usize),
    /// Without a rate, the generator stops.
    Generate(Rc<Object>, Option<Rate>),
}

/// How long time passes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Time(u64),
    /// Until the chain run with this number has ended.
    RunEnds(usize),
}

/// What follows once such a step has changed the agenda.
pub(super) enum ClockStepEffect {
    TimePasses(Until),
    /// The step is over, with this sentence about this subject.
    Done(String, Message),
}

impl ClockStep {
    pub(super) fn begin(self, warehouse: &mut Warehouse) -> Result<ClockStepEffect, Refusal> {
        let done = |subject: &str, sentence| ClockStepEffect::Done(subject.into(), sentence);
        let until_end = |run| ClockStepEffect::TimePasses(Until::RunEnds(run));
        Ok(match self {
            ClockStep::Wait(length) => {
                check_wait(warehouse, length)?;
                ClockStepEffect::TimePasses(Until::Time(warehouse.now + length))
            }
            ClockStep::Start(chain) => until_end(warehouse.start_run(chain, None)),
            ClockStep::Resume { chain, repairs } => until_end(resume(warehouse, &chain, repairs)?),
            ClockStep::Schedule(chain) => done(&chain.name, schedule_chain(warehouse, &chain)?),
            ClockStep::Unschedule(chain) => done(&chain.name, unschedule_chain(warehouse, &chain)?),
            ClockStep::Fail(subject, times) => {
                done(&subject, inject_failures(warehouse, &subject, times))
            }
            ClockStep::Generate(table, rate) => {
                done(&table.name, set_generator(warehouse, &table, rate)?)
            }
        })
    }
}

fn check_wait(warehouse: &Warehouse, length: u64) -> Result<(), Refusal> {
    let agenda = &warehouse.agenda;
    let periods = agenda.scheduled.iter().filter_map(|name| warehouse.model.chains[name].period);
    let intervals = agenda.rates.values().map(|rate| rate.interval);
    let events: u64 = periods.chain(intervals).map(|period| length / period).sum();
    if events > 0 && events + warehouse.chain_log.len() as u64 > MAX_EVENTS {
        return Err(too_many_events(message!(WaitIsTooLongHint)));
    }
    Ok(())
}

fn inject_failures(warehouse: &mut Warehouse, subject: &str, times: usize) -> Message {
    warehouse.agenda.failures.insert(subject.into(), times);
    if warehouse.model.dtps.contains_key(subject) {
        message!(NextRunsFail { times, subject })
    } else {
        message!(NextActivationsFail { times, subject })
    }
}

fn set_generator(
    warehouse: &mut Warehouse,
    table: &Object,
    rate: Option<Rate>,
) -> Result<Message, Refusal> {
    let name = &table.name;
    if table.kind != ObjectKind::SourceTable {
        let cause = message!(RateNeedsSourceTable { name, kind: table.kind.indefinite() });
        return Err(Refusal::new(cause, message!(RateNeedsSourceTableHint)));
    }
    let posting = AgendaEvent::Posting(name.clone());
    let agenda = &mut warehouse.agenda;
    agenda.events.retain(|_, event| *event != posting);
    agenda.rates.remove(name);
    let Some(rate) = rate else { return Ok(message!(GeneratorStops { name })) };
    agenda.rates.insert(name.clone(), rate);
    agenda.plan(warehouse.now + rate.interval / 2, posting);
    Ok(message!(GeneratorStarts { name, interval: duration::format(rate.interval) }))
}

/// The DTPs of a chain that read a delta queue.
fn subscribers<'a>(model: &'a Model, chain: &'a Chain) -> impl Iterator<Item = &'a Rc<Dtp>> {
    chain.dtps().filter_map(|name| model.dtps.get(name)).filter(|dtp| dtp.from_queue)
}

/// Each delta DTP of a streaming chain keeps one request running in its queue's monitor.
fn open_stream(queue: &mut Queue, subscriber: &str) {
    let subscription = queue.at.subscriptions.entry(subscriber.into()).or_default();
    if subscription.stream.is_none() {
        subscription.stream = Some(queue.requests.len());
        queue.requests.push(QueueRequest {
            subscriber: subscriber.into(),
            kind: QueueRequestKind::Streaming,
            request: None,
            repeated: false,
        });
    }
}

fn schedule_chain(warehouse: &mut Warehouse, chain: &Chain) -> Result<Message, Refusal> {
    let name = &chain.name;
    if !warehouse.agenda.scheduled.insert(name.clone()) {
        return Err(Refusal::new(
            message!(ChainIsScheduledAlready { name }),
            message!(UnscheduleChainHint),
        ));
    }
    let model = warehouse.model.clone();
    for dtp in subscribers(&model, chain).filter(|dtp| chain.streaming && dtp.delta) {
        warehouse.change_queue(&dtp.source.name, |queue| open_stream(queue, &dtp.name));
    }

    if let Some(period) = chain.period {
        warehouse.agenda.plan(warehouse.now, AgendaEvent::Period(name.clone()));
        return Ok(message!(ChainIsScheduledPeriodically {
            name,
            period: duration::format(period)
        }));
    }
    if !chain.streaming {
        return Ok(message!(ChainIsScheduledToWait { name }));
    }
    let lacks_init =
        |dtp: &&Rc<Dtp>| warehouse.queue(&dtp.source.name).subscription(&dtp.name).is_none();
    Ok(match subscribers(&model, chain).find(lacks_init) {
        Some(dtp) => message!(ChainIsScheduledWithoutInit { name, dtp: &dtp.name }),
        None => message!(ChainIsScheduledForPushes { name }),
    })
}

fn unschedule_chain(warehouse: &mut Warehouse, chain: &Chain) -> Result<Message, Refusal> {
    let name = &chain.name;
    if !warehouse.agenda.scheduled.remove(name) {
        return Err(Refusal::new(
            message!(ChainIsNotScheduled { name }),
            message!(ChainIsNotScheduledHint),
        ));
    }
    let starts = [AgendaEvent::Period(name.clone()), AgendaEvent::Push(name.clone())];
    warehouse.agenda.events.retain(|_, event| !starts.contains(event));
    for dtp in subscribers(&warehouse.model.clone(), chain).filter(|dtp| dtp.delta) {
        warehouse.change_queue(&dtp.source.name, |queue| {
            queue.at.subscriptions.entry(dtp.name.clone()).or_default().stream = None;
        });
    }
    for dtp in chain.dtps() {
        close_daemon(warehouse, dtp);
    }
    Ok(message!(ChainIsUnscheduled { name }))
}

/// Lets the failed steps of a red run try again, and returns the run's number.
fn resume(warehouse: &mut Warehouse, chain: &Chain, is_repair: bool) -> Result<usize, Refusal> {
    let Some(mut run) = run_to_resume(warehouse, chain).cloned() else {
        let cause = message!(NoChainRunHasFailed { name: &chain.name });
        return Err(Refusal::new(cause, message!(NoChainRunHasFailedHint)));
    };
    let mut retries = Vec::new();
    for at in run.failures().collect::<Vec<_>>() {
        let entry = &mut run.entries[at];
        entry.result = EntryResult::Replaced;
        retries.push((entry.step, entry.request.map(|id| RedRequest { id, is_repair })));
    }
    // The chain that once started this run as its sub-chain does not wait for it any more.
    run.parent = None;
    let number = run.number;
    warehouse.agenda.runs.insert(number, run);
    for (step, replaces) in retries {
        warehouse.enqueue(number, step, LAST_ATTEMPT, replaces, 1);
    }
    Ok(number)
}

fn run_to_resume<'a>(warehouse: &'a Warehouse, chain: &Chain) -> Option<&'a ChainRun> {
    // A resumed run is in the log once for each time that it ended, and only its last end counts.
    let mut seen: BTreeSet<usize> = warehouse.agenda.runs.keys().copied().collect();
    let newest_first = warehouse.chain_log.iter().rev();
    let ended = newest_first.filter(|run| run.chain.name == chain.name && seen.insert(run.number));
    let red: Vec<&ChainRun> = ended.filter(|run| run.is_red()).collect();

    // Later runs may only have been blocked by a red request, so the run that made one goes first.
    let is_blocking =
        |id| warehouse.not_green_in(&warehouse.request(id).object).any(|request| request.id == id);
    let blocks = |run: &&&ChainRun| {
        run.failures().any(|at| run.entries[at].request.is_some_and(is_blocking))
    };
    red.iter().find(blocks).or(red.first()).copied()
}
