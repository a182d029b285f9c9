//! The agenda: all that is under way or due in simulated time. That is the chain runs with their
//! tasks, the events to come, and the generators. It is small, so each step journals it whole.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::generator::{Rate, Serial};
use super::lock::Lock;
use super::request::Status;
use super::request_id::RequestId;
use crate::message::Message;
use crate::model::{Chain, Signal};

#[derive(Clone, PartialEq)]
pub(in crate::engine) enum AgendaEvent {
    /// The period of this scheduled chain is over, and it starts again.
    Period(String),
    /// The queue of this streaming chain has new data.
    Push(String),
    /// This task has had its time.
    End(usize),
    /// This task has waited long enough to try again.
    Retry(usize),
    /// This task has waited too long for its locks.
    GiveUp(usize),
    /// The generator posts to this source table.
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
    pub(in crate::engine) fired: Vec<usize>,
    /// The task that it is the sub-chain of.
    pub(in crate::engine) parent: Option<usize>,
}

/// The request of an earlier try, which a task takes back before it runs.
#[derive(Clone, Copy)]
pub(in crate::engine) struct RedRequest {
    pub id: RequestId,
    /// In a repair the new try keeps the request's number, and in a repeat it gets a new one.
    pub is_repair: bool,
}

/// An entry that has not ended.
#[derive(Clone)]
pub(in crate::engine) struct ChainTask {
    pub run: usize,
    pub entry: usize,
    pub attempt: usize,
    pub replaces: Option<RedRequest>,
    pub is_ready: bool,
    pub locks: Vec<Lock>,
    pub signal: Signal,
    /// The statuses that its requests get when it ends.
    pub statuses: Vec<(RequestId, Status)>,
}

/// A daemon's open DTP request and activation request.
#[derive(Clone, Copy)]
pub(in crate::engine) struct OpenRequests {
    pub load: RequestId,
    pub activation: RequestId,
    pub since: u64,
}

#[derive(Clone, Default)]
pub struct Agenda {
    /// By time, then by the order in which they were planned.
    pub(in crate::engine) events: BTreeMap<(u64, usize), AgendaEvent>,
    /// Numbers the events and the tasks.
    pub(in crate::engine) counter: usize,
    pub(in crate::engine) run_count: usize,
    pub(in crate::engine) tasks: BTreeMap<usize, ChainTask>,
    /// By the name of the DTP.
    pub(in crate::engine) open: BTreeMap<String, OpenRequests>,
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

    /// The positions of the red entries that no link takes care of.
    pub(in crate::engine) fn failures(&self) -> impl Iterator<Item = usize> {
        let is_handled = |step: usize| {
            let mut links = self.chain.steps.iter().flat_map(|later| &later.after);
            links.any(|link| link.fires(Some(step), Signal::Error))
        };
        (0..self.entries.len()).filter(move |&at| {
            self.entries[at].result == EntryResult::Red && !is_handled(self.entries[at].step)
        })
    }
}

impl Agenda {
    pub(in crate::engine) fn plan(&mut self, at: u64, event: AgendaEvent) {
        self.counter += 1;
        self.events.insert((at, self.counter), event);
    }

    pub(in crate::engine) fn entry_mut(&mut self, task: usize) -> &mut ChainEntry {
        let task = &self.tasks[&task];
        &mut self.runs.get_mut(&task.run).expect("a task's run is under way").entries[task.entry]
    }
}
