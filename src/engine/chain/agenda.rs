//! All that is under way or due. It is small, so each step journals it whole.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Lock, Rate};
use crate::engine::source::Serial;
use crate::engine::{RequestId, Status, Warehouse};
use crate::message::Message;
use crate::model::{Chain, Signal};

/// The ODQ's daemon notices new data after this long.
const PUSH_DELAY: u64 = 100;

#[derive(Clone, PartialEq)]
pub(super) enum Event {
    Period(String),
    Push(String),
    /// These three name a task.
    End(usize),
    Retry(usize),
    GiveUp(usize),
    Posting(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntryResult {
    Waiting,
    Running,
    Green,
    Red,
    /// A later try has taken its place.
    Replaced,
    /// An execution that was waiting already does its work.
    Merged,
}

/// One execution of a step.
#[derive(Clone)]
pub struct ChainEntry {
    pub step: usize,
    pub ready: u64,
    pub start: u64,
    pub end: u64,
    pub result: EntryResult,
    pub request: Option<RequestId>,
    /// Why it failed, or what it decided.
    pub message: Option<Message>,
}

#[derive(Clone)]
pub struct ChainRun {
    /// Counts from 1 across all chains. A repaired run keeps its number.
    pub number: usize,
    pub chain: Rc<Chain>,
    pub entries: Vec<ChainEntry>,
    /// For each step, how many of its links have fired.
    pub(super) fired: Vec<usize>,
    /// The task that it is the sub-chain of.
    pub(super) parent: Option<usize>,
}

/// An entry that has not ended.
#[derive(Clone)]
pub(super) struct Task {
    pub run: usize,
    pub entry: usize,
    pub attempt: usize,
    /// A red request of an earlier try, and whether this one keeps its number.
    pub replaces: Option<(RequestId, bool)>,
    pub is_ready: bool,
    pub locks: Vec<Lock>,
    pub signal: Signal,
    /// The statuses that its requests get when it ends.
    pub statuses: Vec<(RequestId, Status)>,
}

/// A daemon's open DTP request and activation request.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub requests: [RequestId; 2],
    pub since: u64,
}

#[derive(Clone, Default)]
pub struct Agenda {
    /// By time, then by the order in which they were planned.
    pub(super) events: BTreeMap<(u64, usize), Event>,
    pub(super) counter: usize,
    pub(super) run_count: usize,
    pub(super) tasks: BTreeMap<usize, Task>,
    pub(super) open: BTreeMap<String, Open>,
    pub runs: BTreeMap<usize, ChainRun>,
    pub scheduled: BTreeSet<String>,
    pub rates: BTreeMap<String, Rate>,
    /// How many of the next runs of a DTP, or activations of a store, are to fail.
    pub failures: BTreeMap<String, usize>,
    pub(in crate::engine) serials: BTreeMap<String, Serial>,
}

impl ChainRun {
    /// A failure counts unless a link takes care of it.
    pub fn is_red(&self) -> bool {
        self.failures().next().is_some()
    }

    pub(super) fn failures(&self) -> impl Iterator<Item = usize> {
        let is_handled = |step: usize| {
            self.chain
                .steps
                .iter()
                .flat_map(|own| &own.after)
                .any(|link| link.fires(Some(step), Signal::Error))
        };
        (0..self.entries.len()).filter(move |&at| {
            self.entries[at].result == EntryResult::Red && !is_handled(self.entries[at].step)
        })
    }
}

impl Agenda {
    pub(super) fn plan(&mut self, at: u64, event: Event) {
        self.counter += 1;
        self.events.insert((at, self.counter), event);
    }

    pub(super) fn entry_mut(&mut self, task: usize) -> &mut ChainEntry {
        let task = &self.tasks[&task];
        &mut self.runs.get_mut(&task.run).expect("a task's run is under way").entries[task.entry]
    }
}

impl Warehouse {
    pub fn agenda(&self) -> &Agenda {
        &self.agenda
    }

    /// The chain runs that have ended, in the order in which they did.
    pub fn chain_log(&self) -> &[ChainRun] {
        &self.chain_log
    }

    /// A queue has new data: its pushed chains start.
    pub(in crate::engine) fn wake_chains(&mut self, source: &str) {
        let model = self.model.clone();
        let reads = |dtp: &String| {
            model.dtps.get(dtp).is_some_and(|dtp| dtp.from_queue && dtp.source.name == source)
        };
        for chain in model
            .chains
            .values()
            .filter(|chain| chain.streaming && chain.period.is_none() && chain.dtps().any(reads))
        {
            let event = Event::Push(chain.name.clone());
            if self.agenda.scheduled.contains(&chain.name)
                && !self.agenda.events.values().any(|planned| *planned == event)
            {
                self.agenda.plan(self.now + PUSH_DELAY, event);
            }
        }
    }

    /// Whether this run of a DTP or activation is one that is to fail.
    pub(in crate::engine) fn takes_failure(&mut self, subject: &str) -> bool {
        self.agenda
            .failures
            .get_mut(subject)
            .filter(|left| **left > 0)
            .map(|left| *left -= 1)
            .is_some()
    }
}
