//! Moves the runs of process chains on. A step that ends fires its links. A step whose links have
//! fired becomes a task, which waits for its locks, starts, and ends when its time is over.
//!
//! Each execution of a step has an *entry* in its run's log. Its *task* exists only until it ends.

use std::rc::Rc;

use super::process;
use crate::data::duration;
use crate::data::duration::MINUTE;
use crate::engine::state::{
    AgendaEvent, ChainEntry, ChainRun, ChainTask, EntryResult, Lock, RedRequest, RequestId, Status,
};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;
use crate::model::{Chain, ChainStep, Collector, Signal};

/// In a classic chain, which is one that is not streaming, a step waits this long for its locks and
/// then fails.
pub(super) const PATIENCE: u64 = 10 * MINUTE;

/// The number of an attempt after which no automatic retry follows.
pub(super) const LAST_ATTEMPT: usize = usize::MAX;
/// A step fails at once if all runs together have this many tasks, or if its own run has
/// `MAX_ENTRIES` entries.
const MAX_TASKS: usize = 2000;
const MAX_ENTRIES: usize = 10_000;

impl Warehouse {
    /// Returns the number of the run. `parent` is the task that starts it as a sub-chain.
    pub(super) fn start_run(&mut self, chain: Rc<Chain>, parent: Option<usize>) -> usize {
        self.agenda.run_count += 1;
        let number = self.agenda.run_count;
        let fired = vec![0; chain.steps.len()];
        self.agenda
            .runs
            .insert(number, ChainRun { number, fired, chain, entries: Vec::new(), parent });
        self.fire_links(number, None, Signal::Success);
        self.end_run_if_idle(number);
        number
    }

    fn run_mut(&mut self, number: usize) -> &mut ChainRun {
        self.agenda.runs.get_mut(&number).expect("the run is under way")
    }

    /// The chain of a task, and the position of its step in that chain.
    pub(super) fn step_of(&self, task: usize) -> (Rc<Chain>, usize) {
        let task = &self.agenda.tasks[&task];
        let run = &self.agenda.runs[&task.run];
        (run.chain.clone(), run.entries[task.entry].step)
    }

    /// Follows the links from a step that has ended. If `from` is `None`, they are the links from
    /// the chain's start.
    fn fire_links(&mut self, number: usize, from: Option<usize>, signal: Signal) {
        let chain = self.run_mut(number).chain.clone();
        for (at, step) in chain.steps.iter().enumerate() {
            for _ in step.after.iter().filter(|link| link.fires(from, signal)) {
                let fired = &mut self.run_mut(number).fired[at];
                *fired += 1;
                let is_due = match step.collector {
                    Collector::And => fired.is_multiple_of(step.after.len()),
                    Collector::Or => true,
                    Collector::Exor => *fired == 1,
                };
                if is_due {
                    self.enqueue(number, at, 0, None, 0);
                }
            }
        }
    }

    /// A run ends with its last task. If it is a sub-chain, its step in the parent ends with it.
    fn end_run_if_idle(&mut self, number: usize) {
        if self.agenda.tasks.values().any(|task| task.run == number) {
            return;
        }
        let Some(run) = self.agenda.runs.remove(&number) else { return };
        match run.parent {
            Some(parent) if run.is_red() => {
                self.conclude(parent, Signal::Error, Some(message!(SubChainHasFailed)), 0)
            }
            Some(parent) => self.conclude(parent, Signal::Success, None, 0),
            None => {}
        }
        self.chain_log.push(run);
    }

    /// Makes a step ready, at once or after a `delay`. `attempt` counts from 0, and `replaces` is
    /// the red request that an earlier attempt has left.
    pub(super) fn enqueue(
        &mut self,
        run: usize,
        step: usize,
        attempt: usize,
        replaces: Option<RedRequest>,
        delay: u64,
    ) {
        let chain = self.run_mut(run).chain.clone();
        let ready = self.now + delay;
        let is_flooded = self.agenda.tasks.len() >= MAX_TASKS
            || self.agenda.runs[&run].entries.len() >= MAX_ENTRIES;
        // In a streaming chain, an execution that waits already will do the work of this one too.
        let may_merge = chain.streaming && replaces.is_none() && delay == 0;
        let result = if may_merge && self.is_waiting(&chain, step) {
            EntryResult::Merged
        } else if is_flooded {
            EntryResult::Red
        } else {
            EntryResult::Waiting
        };

        let message = (result == EntryResult::Red).then(|| message!(TooManyStepsWait));
        let entries = &mut self.run_mut(run).entries;
        let entry = entries.len();
        entries.push(ChainEntry {
            step,
            ready,
            start: ready,
            end: ready,
            result,
            request: None,
            message,
        });
        if result != EntryResult::Waiting {
            return;
        }

        self.agenda.counter += 1;
        let id = self.agenda.counter;
        let task = ChainTask {
            run,
            entry,
            attempt,
            replaces,
            is_ready: delay == 0,
            locks: Vec::new(),
            signal: Signal::Success,
            statuses: Vec::new(),
        };
        self.agenda.tasks.insert(id, task);
        if delay > 0 {
            self.agenda.plan(ready, AgendaEvent::Retry(id));
        }
        if !chain.streaming {
            self.agenda.plan(ready + PATIENCE, AgendaEvent::GiveUp(id));
        }
    }

    /// Whether any run of this chain has this step waiting for its locks.
    fn is_waiting(&self, chain: &Rc<Chain>, step: usize) -> bool {
        let mut ready = self.agenda.tasks.iter().filter(|(_, task)| task.is_ready);
        ready.any(|(&id, _)| {
            let (other, at) = self.step_of(id);
            if Rc::ptr_eq(&other, chain) {
                return at == step;
            }
            // A run keeps the definition with which it began, where the step may stand elsewhere.
            other.name == chain.name && chain.positions_of(&other)[at] == Some(step)
        })
    }

    pub(super) fn is_free(&self, locks: &[Lock]) -> bool {
        self.agenda.tasks.values().flat_map(|task| &task.locks).all(|held| held.goes_with(locks))
    }

    fn locks_of(&self, task: usize) -> Vec<Lock> {
        let (chain, at) = self.step_of(task);
        let mut locks = process::locks(&self.model, &chain.steps[at]);
        if chain.streaming {
            locks.push(Lock::Single(format!("{}:{at}", chain.name)));
        }
        locks
    }

    /// Starts the oldest ready task that can have its locks. `reserved` are the locks for which a
    /// step of the scenario has waited too long. Only a sub-chain's task may still take them, since
    /// its parent cannot end without it.
    pub(super) fn claim_task(&mut self, reserved: &[Lock]) -> Option<usize> {
        let mut ready = self.agenda.tasks.iter().filter(|(_, task)| task.is_ready);
        let (id, locks) = ready.find_map(|(&id, task)| {
            let locks = self.locks_of(id);
            let is_sub_chain = self.agenda.runs[&task.run].parent.is_some();
            let may_pass = is_sub_chain || reserved.iter().all(|lock| lock.goes_with(&locks));
            (may_pass && self.is_free(&locks)).then_some((id, locks))
        })?;
        let task = self.agenda.tasks.get_mut(&id)?;
        task.is_ready = false;
        task.locks = locks;
        self.agenda.events.retain(|_, event| *event != AgendaEvent::GiveUp(id));
        let entry = self.agenda.entry_mut(id);
        entry.start = self.now;
        entry.result = EntryResult::Running;
        Some(id)
    }

    /// A decision takes the branch of its first condition that holds, or else the last branch.
    pub(super) fn decide(&mut self, task: usize, step: &ChainStep) {
        let verdicts = step.conditions.iter().map(|condition| condition.holds(&[], self.clock()));
        let (signal, message) =
            match verdicts.enumerate().find(|(_, verdict)| *verdict != Ok(false)) {
                Some((_, Err(failure))) => (Signal::Error, failure.message),
                Some((at, Ok(_))) => {
                    (Signal::Branch(at), message!(DecisionConditionHolds { number: at + 1 }))
                }
                None => (Signal::Branch(step.conditions.len()), message!(DecisionHasNoCondition)),
            };
        self.conclude(task, signal, Some(message), step.takes.unwrap_or(0));
    }

    pub(super) fn start_sub_chain(&mut self, task: usize, name: &str) {
        let parent = |&task: &usize| self.agenda.runs[&self.agenda.tasks[&task].run].parent;
        let is_recursive =
            std::iter::successors(Some(task), parent).any(|task| self.step_of(task).0.name == name);
        if is_recursive {
            self.conclude(task, Signal::Error, Some(message!(ChainWouldStartItself { name })), 0);
        } else {
            self.start_run(self.model.chains[name].clone(), Some(task));
        }
    }

    /// Settles how a task will end, and when.
    pub(super) fn conclude(
        &mut self,
        id: usize,
        signal: Signal,
        message: Option<Message>,
        duration: u64,
    ) {
        self.agenda.entry_mut(id).message = message;
        if let Some(task) = self.agenda.tasks.get_mut(&id) {
            task.signal = signal;
            task.is_ready = false;
        }
        self.agenda.plan(self.now + duration, AgendaEvent::End(id));
    }

    /// Keeps a task's requests yellow until it ends.
    pub(super) fn hold_requests(&mut self, task: usize, requests: &[RequestId]) {
        let statuses = requests.iter().map(|&id| (id, self.request(id).status)).collect();
        for &id in requests {
            self.set_status(id, Status::Yellow);
        }
        if let Some(task) = self.agenda.tasks.get_mut(&task) {
            task.statuses = statuses;
        }
    }

    pub(super) fn end_task(&mut self, id: usize) {
        let (chain, at) = self.step_of(id);
        let step = &chain.steps[at];
        let ChainTask { signal, attempt, .. } = self.agenda.tasks[&id];
        let has_failed = signal == Signal::Error;
        let tries_again = has_failed && attempt < step.retries;
        let entry = self.agenda.entry_mut(id);
        entry.end = self.now;
        entry.result = if tries_again {
            EntryResult::Replaced
        } else if has_failed {
            EntryResult::Red
        } else {
            EntryResult::Green
        };
        let request = entry.request;

        let Some(task) = self.agenda.tasks.remove(&id) else { return };
        for (request, status) in task.statuses {
            self.set_status(request, status);
        }
        if tries_again {
            let replaces = request.map(|id| RedRequest { id, is_repair: true }).or(task.replaces);
            self.enqueue(task.run, at, attempt + 1, replaces, step.retry_wait.max(1));
        } else {
            self.fire_links(task.run, Some(at), signal);
        }
        // Even a retry can leave the run idle: beyond `MAX_TASKS` or `MAX_ENTRIES` it gets no task.
        self.end_run_if_idle(task.run);
    }

    /// Starts a scheduled chain, and plans its next period.
    pub(super) fn start_scheduled(&mut self, name: &str) {
        let chain = self.model.chains[name].clone();
        if let Some(period) = chain.period {
            self.agenda.plan(self.now + period, AgendaEvent::Period(name.into()));
        }
        self.start_run(chain, None);
    }

    /// Fails a task that has waited for its locks for as long as `PATIENCE` allows.
    pub(super) fn give_up(&mut self, task: usize) {
        self.agenda.entry_mut(task).start = self.now;
        let message = message!(StepGivesUpWaiting { duration: duration::format(PATIENCE) });
        self.conclude(task, Signal::Error, Some(message), 0);
    }
}
