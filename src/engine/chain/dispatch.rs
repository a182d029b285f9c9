//! Moves chain runs on: links fire, steps wait for their locks, start and end.

use std::rc::Rc;

use super::agenda::{ChainEntry, ChainRun, EntryResult, Event, Task};
use super::{Lock, process};
use crate::data::duration::{self, MINUTE};
use crate::engine::{RequestId, Status, Warehouse};
use crate::model::{Chain, ChainStep, Collector, Process, Signal};

/// A classic chain's step waits this long for its locks, and then fails.
pub(super) const PATIENCE: u64 = 10 * MINUTE;
const MAX_TASKS: usize = 2000;
const MAX_ENTRIES: usize = 10_000;

impl Warehouse {
    pub(super) fn start_run(&mut self, chain: Rc<Chain>, parent: Option<usize>) -> usize {
        self.agenda.run_count += 1;
        let number = self.agenda.run_count;
        self.agenda.runs.insert(
            number,
            ChainRun {
                number,
                fired: vec![0; chain.steps.len()],
                chain,
                entries: Vec::new(),
                parent,
            },
        );
        self.fire(number, None, Signal::Success);
        number
    }

    fn run_mut(&mut self, number: usize) -> &mut ChainRun {
        self.agenda.runs.get_mut(&number).expect("the run is under way")
    }

    pub(super) fn step_of(&self, task: usize) -> (Rc<Chain>, usize) {
        let task = &self.agenda.tasks[&task];
        let run = &self.agenda.runs[&task.run];
        (run.chain.clone(), run.entries[task.entry].step)
    }

    /// Follows the links from a step that has ended, and ends the run if nothing of it is left.
    fn fire(&mut self, number: usize, from: Option<usize>, signal: Signal) {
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
        if self.agenda.tasks.values().all(|task| task.run != number)
            && let Some(run) = self.agenda.runs.remove(&number)
        {
            let (parent, is_red) = (run.parent, run.is_red());
            self.chain_log.push(run);
            if let Some(parent) = parent {
                self.conclude(
                    parent,
                    if is_red { Signal::Error } else { Signal::Success },
                    is_red.then(|| "The sub-chain has failed.".into()),
                    0,
                );
            }
        }
    }

    /// Makes a step ready, now or after a `delay`.
    pub(super) fn enqueue(
        &mut self,
        run: usize,
        step: usize,
        attempt: usize,
        replaces: Option<(RequestId, bool)>,
        delay: u64,
    ) {
        let (chain, ready) = (self.run_mut(run).chain.clone(), self.now + delay);
        let is_twin = |(&task, own): (&usize, &Task)| {
            // A run keeps the definition with which it began.
            let is_this_step = |other: &Rc<Chain>, at: usize| match Rc::ptr_eq(other, &chain) {
                true => at == step,
                false => other.name == chain.name && chain.positions_of(other)[at] == Some(step),
            };
            own.is_ready && matches!(self.step_of(task), (other, at) if is_this_step(&other, at))
        };
        let merges = chain.streaming
            && replaces.is_none()
            && delay == 0
            && self.agenda.tasks.iter().any(is_twin);
        let is_flooded = self.agenda.tasks.len() >= MAX_TASKS
            || self.agenda.runs[&run].entries.len() >= MAX_ENTRIES;
        let (result, message) = match (merges, is_flooded) {
            (true, _) => (EntryResult::Merged, None),
            (_, true) => (EntryResult::Red, Some("Too many steps are waiting already.".into())),
            _ => (EntryResult::Waiting, None),
        };
        let entries = &mut self.run_mut(run).entries;
        entries.push(ChainEntry {
            step,
            ready,
            start: ready,
            end: ready,
            result,
            request: None,
            message,
        });
        let entry = entries.len() - 1;
        if result == EntryResult::Waiting {
            self.agenda.counter += 1;
            let (id, task) = (
                self.agenda.counter,
                Task {
                    run,
                    entry,
                    attempt,
                    replaces,
                    is_ready: delay == 0,
                    locks: Vec::new(),
                    signal: Signal::Success,
                    statuses: Vec::new(),
                },
            );
            self.agenda.tasks.insert(id, task);
            if delay > 0 {
                self.agenda.plan(ready, Event::Retry(id));
            }
            if !chain.streaming {
                self.agenda.plan(ready + PATIENCE, Event::GiveUp(id));
            }
        }
    }

    pub(super) fn is_free(&self, locks: &[Lock]) -> bool {
        self.agenda.tasks.values().flat_map(|task| &task.locks).all(|held| held.goes_with(locks))
    }

    /// Gives the oldest ready task that can have them its locks. Only a sub-chain, which may hold up its
    /// parent, gets past those that are `reserved`.
    pub(super) fn claim_task(&mut self, reserved: &[Lock]) -> Option<usize> {
        let locks_of = |task: usize| {
            let (chain, at) = self.step_of(task);
            let mut locks = process::locks(&self.model, &chain.steps[at]);
            locks.extend(chain.streaming.then(|| Lock::Own(format!("{}:{at}", chain.name))));
            locks
        };
        let ready = self
            .agenda
            .tasks
            .iter()
            .filter(|(_, task)| task.is_ready)
            .map(|(&id, _)| (id, locks_of(id)));
        let may_pass = |id: &usize, locks: &[Lock]| {
            reserved.iter().all(|lock| lock.goes_with(locks))
                || self.agenda.runs[&self.agenda.tasks[id].run].parent.is_some()
        };
        let (id, locks) =
            ready.into_iter().find(|(id, locks)| self.is_free(locks) && may_pass(id, locks))?;
        let (task, now) = (self.agenda.tasks.get_mut(&id)?, self.now);
        (task.is_ready, task.locks) = (false, locks);
        self.agenda.events.retain(|_, event| *event != Event::GiveUp(id));
        let entry = self.agenda.entry_mut(id);
        (entry.start, entry.result) = (now, EntryResult::Running);
        Some(id)
    }

    /// Starts a decision or a sub-chain, which have no job. False for any other step.
    pub(super) fn start_plain(&mut self, task: usize, step: &ChainStep) -> bool {
        match step.process {
            Process::Decide => {
                let mut verdicts = step
                    .conditions
                    .iter()
                    .map(|condition| condition.holds(&[], self.clock()))
                    .enumerate();
                let (signal, message) = match verdicts.find(|verdict| verdict.1 != Ok(false)) {
                    Some((_, Err(failure))) => (Signal::Error, failure.message.to_string()),
                    Some((at, _)) => (Signal::Branch(at), format!("Condition {} holds.", at + 1)),
                    None => (Signal::Branch(step.conditions.len()), "No condition holds.".into()),
                };
                self.conclude(task, signal, Some(message), step.takes.unwrap_or(0));
            }
            Process::Chain => {
                let above = |&task: &usize| self.agenda.runs[&self.agenda.tasks[&task].run].parent;
                match std::iter::successors(Some(task), above)
                    .any(|task| self.step_of(task).0.name == step.subject)
                {
                    true => self.conclude(
                        task,
                        Signal::Error,
                        Some(format!("{} would start itself.", step.subject)),
                        0,
                    ),
                    false => {
                        self.start_run(self.model.chains[&step.subject].clone(), Some(task));
                    }
                }
            }
            _ => return false,
        }
        true
    }

    /// Settles how a task will end, and when.
    pub(super) fn conclude(
        &mut self,
        task: usize,
        signal: Signal,
        message: Option<String>,
        duration: u64,
    ) {
        self.agenda.entry_mut(task).message = message.map(Into::into);
        self.agenda
            .tasks
            .entry(task)
            .and_modify(|own| (own.signal, own.is_ready) = (signal, false));
        self.agenda.plan(self.now + duration, Event::End(task));
    }

    /// Keeps a task's requests yellow until it ends.
    pub(super) fn hold_requests(&mut self, task: usize, requests: &[RequestId]) {
        let statuses: Vec<_> = requests.iter().map(|&id| (id, self.request(id).status)).collect();
        requests.iter().for_each(|&id| self.set_status(id, Status::Yellow));
        self.agenda.tasks.entry(task).and_modify(|own| own.statuses = statuses);
    }

    fn end_task(&mut self, id: usize) {
        let ((chain, at), now) = (self.step_of(id), self.now);
        let (step, signal) = (&chain.steps[at], self.agenda.tasks[&id].signal);
        let retries = signal == Signal::Error && self.agenda.tasks[&id].attempt < step.retries;
        let entry = self.agenda.entry_mut(id);
        let (result, request) = (
            if retries {
                EntryResult::Replaced
            } else if signal == Signal::Error {
                EntryResult::Red
            } else {
                EntryResult::Green
            },
            entry.request,
        );
        (entry.end, entry.result) = (now, result);
        let Some(task) = self.agenda.tasks.remove(&id) else { return };
        task.statuses.into_iter().for_each(|(request, status)| self.set_status(request, status));
        if retries {
            self.enqueue(
                task.run,
                at,
                task.attempt + 1,
                request.map(|request| (request, true)).or(task.replaces),
                step.retry_wait.max(1),
            );
        }
        // A retry fires no link, but its run may have been too flooded to take it.
        self.fire(task.run, Some(if retries { usize::MAX } else { at }), signal);
    }

    /// Handles an event that is no posting.
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Period(name) | Event::Push(name) => {
                let chain = self.model.chains[&name].clone();
                chain.period.into_iter().for_each(|period| {
                    self.agenda.plan(self.now + period, Event::Period(name.clone()))
                });
                self.start_run(chain, None);
            }
            Event::End(task) => self.end_task(task),
            Event::Retry(task) => {
                drop(self.agenda.tasks.entry(task).and_modify(|own| own.is_ready = true))
            }
            Event::GiveUp(task) => {
                self.agenda.entry_mut(task).start = self.now;
                self.conclude(
                    task,
                    Signal::Error,
                    Some(format!(
                        "It waited {} for another process to release its lock.",
                        duration::format(PATIENCE)
                    )),
                    0,
                );
            }
            Event::Posting(_) => {}
        }
    }
}
