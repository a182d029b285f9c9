//! The steps that start, schedule and repair chains, set generators going, and let time pass.

use std::rc::Rc;

use super::agenda::{EntryResult, Event};
use super::timed::Until;
use crate::data::duration;
use crate::data::words::{count, grouped};
use crate::engine::source::{Mix, QueueRequest};
use crate::engine::{Beat, Finish, Phase, Refusal, Status, Warehouse};
use crate::model::{Chain, Object, ObjectKind};

/// The most periodic runs and postings of one step. For a `wait`, the runs so far count too.
pub(super) const MAX_EVENTS: u64 = 500_000;

pub(super) fn too_many_events(hint: &str) -> Refusal {
    Refusal::new(
        format!("That would make more than {} chain runs and postings.", grouped(MAX_EVENTS)),
        hint,
    )
}

#[derive(Clone, Copy)]
pub struct Rate {
    /// Milliseconds from one posting to the next.
    pub interval: u64,
    pub mix: Mix,
}

pub enum Control {
    Wait(u64),
    Start(Rc<Chain>),
    Schedule(Rc<Chain>),
    Unschedule(Rc<Chain>),
    /// Takes up the chain's last red run. A repair keeps a DTP's request, and a repeat makes a new one.
    Resume {
        chain: Rc<Chain>,
        repairs: bool,
    },
    /// So many of the next runs of a DTP, or activations of a store, fail.
    Fail(String, usize),
    /// Without a rate, the generator stops.
    Generate(Rc<Object>, Option<Rate>),
}

/// How long time passes, or else how the step ends at once.
type Begun = Result<Until, Box<Finish>>;

fn done(subject: &str, sentence: String) -> Result<Begun, Refusal> {
    Ok(Err(Box::new(Beat::new(Phase::Write, subject, sentence).finish(Status::Green))))
}

impl Control {
    pub(super) fn begin(self, warehouse: &mut Warehouse) -> Result<Begun, Refusal> {
        match self {
            Control::Wait(length) => {
                warehouse.check_wait(length).map(|()| Ok(Until::Time(warehouse.now + length)))
            }
            Control::Start(chain) => Ok(Ok(Until::RunEnds(warehouse.start_run(chain, None)))),
            Control::Schedule(chain) => warehouse.schedule(&chain),
            Control::Unschedule(chain) => warehouse.unschedule(&chain),
            Control::Resume { chain, repairs } => warehouse.resume(&chain, repairs),
            Control::Fail(subject, times) => {
                warehouse.agenda.failures.insert(subject.clone(), times);
                let noun =
                    if warehouse.model.dtps.contains_key(&subject) { "run" } else { "activation" };
                done(
                    &subject,
                    format!(
                        "A technical failure lies in wait for the next {} of {subject}.",
                        if times == 1 { noun.into() } else { count(times, noun) }
                    ),
                )
            }
            Control::Generate(table, rate) => {
                let (name, agenda) = (&table.name, &mut warehouse.agenda);
                if table.kind != ObjectKind::SourceTable {
                    return Err(Refusal::new(
                        format!(
                            "{name} is {}, and only a source table gets postings over time.",
                            table.kind.with_article()
                        ),
                        "Give a `count`.",
                    ));
                }
                agenda.events.retain(|_, event| *event != Event::Posting(name.clone()));
                agenda.rates.remove(name);
                let Some(rate) = rate else {
                    return done(name, format!("The generator stops posting to {name}."));
                };
                agenda.rates.insert(name.clone(), rate);
                agenda.plan(warehouse.now + rate.interval / 2, Event::Posting(name.clone()));
                done(
                    name,
                    format!(
                        "As time passes, the generator will post to {name} every {}.",
                        duration::format(rate.interval)
                    ),
                )
            }
        }
    }
}

impl Warehouse {
    fn check_wait(&self, length: u64) -> Result<(), Refusal> {
        let periods = self
            .agenda
            .scheduled
            .iter()
            .filter_map(|name| self.model.chains[name].period)
            .chain(self.agenda.rates.values().map(|rate| rate.interval));
        let events: u64 = periods.map(|period| length / period).sum();
        if events > 0 && events + self.chain_log.len() as u64 > MAX_EVENTS {
            return Err(too_many_events("Wait less long, or choose longer periods."));
        }
        Ok(())
    }

    /// Opens or closes the one queue request that each DTP of a streaming chain keeps running.
    fn set_streams(&mut self, chain: &Chain, open: bool) {
        let model = self.model.clone();
        for dtp in chain
            .dtps()
            .filter_map(|name| model.dtps.get(name))
            .filter(|dtp| dtp.from_queue && dtp.delta && (chain.streaming || !open))
        {
            self.change_queue(&dtp.source.name, |queue| {
                let stream =
                    &mut queue.at.subscriptions.entry(dtp.name.clone()).or_default().stream;
                if open && stream.is_none() {
                    *stream = Some(queue.requests.len());
                    queue.requests.push(QueueRequest {
                        subscriber: dtp.name.clone(),
                        kind: "streaming",
                        request: None,
                        repeated: false,
                    });
                } else if !open {
                    *stream = None;
                }
            });
        }
    }

    fn schedule(&mut self, chain: &Chain) -> Result<Begun, Refusal> {
        let name = &chain.name;
        if !self.agenda.scheduled.insert(name.clone()) {
            return Err(Refusal::new(
                format!("{name} is scheduled already."),
                "Unschedule it first.",
            ));
        }
        self.set_streams(chain, true);
        let uninitialised = chain.dtps().filter_map(|name| self.model.dtps.get(name)).find(|dtp| {
            dtp.from_queue && self.queue(&dtp.source.name).subscription(&dtp.name).is_none()
        });
        let sentence = match (chain.period, uninitialised) {
            (Some(period), _) => {
                format!(
                    "{name} is scheduled. It starts now, and then every {}.",
                    duration::format(period)
                )
            }
            (None, Some(dtp)) if chain.streaming => format!(
                "{name} is scheduled, but no data is pushed until {} has subscribed by its first run.",
                dtp.name
            ),
            _ if chain.streaming => {
                format!("{name} is scheduled. It starts whenever its queue gets data.")
            }
            _ => format!("{name} is scheduled, and waits to be started."),
        };
        chain
            .period
            .into_iter()
            .for_each(|_| self.agenda.plan(self.now, Event::Period(name.clone())));
        done(name, sentence)
    }

    fn unschedule(&mut self, chain: &Chain) -> Result<Begun, Refusal> {
        let name = &chain.name;
        if !self.agenda.scheduled.remove(name) {
            return Err(Refusal::new(
                format!("{name} is not scheduled."),
                "There is nothing to do.",
            ));
        }
        self.agenda.events.retain(
            |_, event| !matches!(event, Event::Period(own) | Event::Push(own) if own == name),
        );
        self.set_streams(chain, false);
        chain.dtps().for_each(|dtp| self.close_daemon(dtp));
        done(name, format!("{name} is no longer scheduled. A run that has begun will still end."))
    }

    fn resume(&mut self, chain: &Chain, repairs: bool) -> Result<Begun, Refusal> {
        let mut seen = std::collections::BTreeSet::from_iter(self.agenda.runs.keys().copied());
        let latest = self
            .chain_log
            .iter()
            .rev()
            .filter(|run| run.chain.name == chain.name && seen.insert(run.number));
        // Later runs may only have been blocked by a red request, so the run that made one goes first.
        let red: Vec<_> = latest.filter(|run| run.is_red()).collect();
        let is_blocking =
            |id| self.not_green_in(&self.request(id).object).any(|request| request.id == id);
        let blocking = red
            .iter()
            .find(|run| run.failures().any(|at| run.entries[at].request.is_some_and(is_blocking)));
        let mut run = (*blocking.or(red.first()).ok_or_else(|| {
            Refusal::new(format!("No run of {} has failed.", chain.name), "Start it.")
        })?)
        .clone();
        let (number, failures) = (
            run.number,
            run.failures()
                .map(|at| (at, run.entries[at].step, run.entries[at].request))
                .collect::<Vec<_>>(),
        );
        run.parent = None;
        failures.iter().for_each(|failure| run.entries[failure.0].result = EntryResult::Replaced);
        self.agenda.runs.insert(number, run);
        failures.into_iter().for_each(|(_, step, request)| {
            self.enqueue(number, step, usize::MAX / 2, request.map(|request| (request, repairs)), 1)
        });
        Ok(Ok(Until::RunEnds(number)))
    }
}
