//! Steps a scenario, a package at a time. The command line, the JS API and the page all take
//! this one path, so stepping equals running.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Moment;
use crate::engine::{
    Advance, Beat, Checkpoint, Job, JobFailure, Phase, Progress, Refusal, RequestId, Status,
    Warehouse,
};
use crate::files::{Files, Reading, TextTable, Unreadable};
use crate::model::{Diagnostic, Node, Problems};
use crate::scenario::{Labels, Outcome, Scenario, StepReader, Verb, subject_of};

/// What a step did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepReport {
    /// Counts from 1.
    pub step: usize,
    pub verb: Verb,
    pub subject: String,
    pub outcome: Outcome,
    /// The step's own `outcome`.
    pub expected: Option<Outcome>,
    /// False for a failed `expect`, an outcome other than the expected one, or an unexpected refusal.
    pub ok: bool,
    /// The last request that it made.
    pub request: Option<RequestId>,
    /// The sentence of its last beat.
    pub message: String,
    /// The sentences and notes of all its beats.
    pub log: Vec<String>,
    /// The rows of a read or a query, or the diff of a failed `expect`.
    pub table: Option<TextTable>,
}

pub enum Tick {
    Working(Progress),
    /// A beat that is not the last of its step.
    Beat,
    StepDone,
    /// No step is left.
    End,
}

/// A step that has begun.
pub(super) struct Played {
    checkpoint: Checkpoint,
    label: Option<String>,
    /// The number that its first request has, or would have.
    first_request: RequestId,
    expected: Option<Outcome>,
    pub beats: Vec<Beat>,
    pub refusal: Option<Refusal>,
    /// The goals that held after it, of those that need hold only once.
    pub goals_met: Vec<usize>,
    /// Missing while it runs.
    pub report: Option<StepReport>,
}

pub struct Lab {
    scenario: Scenario,
    pub(super) files: Rc<dyn Files>,
    warehouse: Warehouse,
    pub(super) labels: Labels,
    pub(super) played: Vec<Played>,
    job: Option<Box<dyn Job>>,
    /// The ways to read the file that last could not be.
    pub(super) readings: Vec<Reading>,
    /// Why the next step is not to be taken.
    veto: Option<Refusal>,
}

/// Whether a step that has run as `old` need not run again as `new`. Gaining a label changes nothing that it did.
pub(super) fn runs_alike(old: &Node, new: &Node) -> bool {
    let without_label = new.entries().iter().filter(|(key, _)| key != "as");
    old == new || old.entries().iter().eq(without_label)
}

impl Lab {
    pub fn new(scenario: Scenario, files: Rc<dyn Files>) -> Lab {
        let warehouse = Warehouse::new(scenario.model.clone());
        Lab {
            scenario,
            files,
            warehouse,
            labels: Labels::default(),
            played: Vec::new(),
            job: None,
            readings: Vec::new(),
            veto: None,
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn into_warehouse(self) -> Warehouse {
        self.warehouse
    }

    pub fn warehouse(&self) -> &Warehouse {
        &self.warehouse
    }

    /// Whether a step has begun and not ended.
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// The number of steps that have ended.
    pub fn position(&self) -> usize {
        self.played.len() - usize::from(self.is_running())
    }

    pub fn now(&self) -> Moment {
        let running = self.played.last().filter(|_| self.is_running());
        Moment { step: self.position(), beat: running.map_or(0, |played| played.beats.len()) }
    }

    pub fn reports(&self) -> impl DoubleEndedIterator<Item = &StepReport> {
        self.played.iter().filter_map(|played| played.report.as_ref())
    }

    /// The request that a name means by now.
    pub(super) fn request_named(&self, name: &str) -> Option<RequestId> {
        self.labels.resolve(name, &self.warehouse).ok().flatten().filter(|&id| id > 0)
    }

    fn next_request(&self) -> RequestId {
        self.warehouse.requests().len() as RequestId + 1
    }

    /// The requests that were made while a step ran.
    pub(super) fn requests_of(&self, step: usize) -> Range<RequestId> {
        self.played[step].first_request
            ..self.played.get(step + 1).map_or(self.next_request(), |next| next.first_request)
    }

    /// The step during which a request was made.
    pub(super) fn maker_of(&self, id: RequestId) -> usize {
        self.played.partition_point(|played| played.first_request <= id) - 1
    }

    /// Gives a step that has begun a label. The scenario's text does not follow.
    pub(super) fn label_step(&mut self, step: usize, label: String) {
        self.scenario.steps[step].set(&["as"], label.as_str().into());
        self.played[step].label = Some(label);
        self.publish_label(step);
    }

    /// Later steps can use a step's label once it has ended.
    fn publish_label(&mut self, step: usize) {
        if let Played { label: Some(label), report: Some(report), .. } = &self.played[step] {
            self.labels.set(label.clone(), report.request, self.requests_of(step));
        }
    }

    /// Changes a step that has not begun. The scenario's text does not follow.
    pub(super) fn reword_step(&mut self, step: usize, node: Node) {
        self.scenario.steps[step] = node;
    }

    pub(super) fn veto_next_step(&mut self, refusal: Refusal) {
        self.veto = Some(refusal);
    }

    /// Does about one package of work. A file that cannot be read leaves the lab before its step.
    pub fn tick(&mut self) -> Result<Tick, Diagnostic> {
        let job = match self.job.take() {
            Some(job) => Ok(job),
            None if self.played.len() == self.scenario.steps.len() => return Ok(Tick::End),
            None => self.begin(),
        };
        let advance =
            job.and_then(|mut job| job.advance(&mut self.warehouse).map(|advance| (job, advance)));
        let index = self.played.len() - 1;
        match advance {
            Ok((job, Advance::Working(progress))) => {
                self.job = Some(job);
                Ok(Tick::Working(progress))
            }
            Ok((job, Advance::Beat(beat))) => {
                self.job = Some(job);
                self.played[index].beats.push(beat);
                Ok(Tick::Beat)
            }
            Ok((_, Advance::Done(finish))) => {
                self.played[index].beats.push(finish.beat);
                Ok(self.end(
                    if finish.status == Status::Green { Outcome::Green } else { Outcome::Red },
                    finish.result,
                ))
            }
            Err(JobFailure::Refused(refusal)) => {
                self.warehouse.undo_to(self.played[index].checkpoint);
                let beat = Beat::new(
                    Phase::Check,
                    subject_of(&self.scenario.steps[index]),
                    format!("Refused. {}", refusal.message),
                );
                self.played[index].beats = vec![beat.with_notes([refusal.hint.clone()])];
                self.played[index].refusal = Some(refusal);
                Ok(self.end(Outcome::Refused, None))
            }
            Err(JobFailure::Unreadable(problem)) => {
                self.rewind(index);
                self.readings = problem.detail.readings.clone();
                Err(self.unreadable(index, problem))
            }
        }
    }

    /// Runs to the end of the present or next step. `None` if no step is left.
    pub fn step(&mut self) -> Result<Option<&StepReport>, Diagnostic> {
        loop {
            match self.tick()? {
                Tick::StepDone => return Ok(self.reports().next_back()),
                Tick::End => return Ok(None),
                Tick::Working(_) | Tick::Beat => {}
            }
        }
    }

    /// Undoes every step from `position` on, a running one included.
    pub fn rewind(&mut self, position: usize) {
        let Some(checkpoint) = self.played.get(position).map(|played| played.checkpoint) else {
            return;
        };
        self.job = None;
        self.warehouse.undo_to(checkpoint);
        for label in self.played.drain(position..).filter_map(|played| played.label) {
            self.labels.0.remove(&label);
        }
    }

    /// Takes on an edited scenario, and keeps the steps that the edit leaves as they were.
    pub fn replace(&mut self, scenario: Scenario) {
        if scenario.model.document != self.scenario.model.document {
            *self = Lab::new(scenario, self.files.clone());
            return;
        }
        if scenario.lesson != self.scenario.lesson {
            let lessons = self.scenario.lesson.iter().chain(&scenario.lesson);
            self.rewind(lessons.map(|lesson| lesson.start).min().unwrap_or(0));
        }
        let steps = self.scenario.steps.iter().zip(&scenario.steps);
        self.rewind(steps.take_while(|(old, new)| runs_alike(old, new)).count());
        self.scenario = scenario;
        for step in 0..self.played.len() {
            let label = self.scenario.steps[step].get("as").and_then(Node::scalar);
            if let Some(label) = label.filter(|_| self.played[step].label.is_none()) {
                self.label_step(step, label.into());
            }
        }
    }

    /// Takes on a scenario whose steps do the same as the present one's.
    pub(super) fn amend(&mut self, scenario: Scenario) {
        self.scenario = scenario;
    }

    /// Takes on a scenario in which the last two steps are one that does the same.
    pub(super) fn join_last_steps(&mut self, scenario: Scenario) {
        if let (Some(mut last), Some(before)) = (self.played.pop(), self.played.pop()) {
            last.report.iter_mut().for_each(|report| report.step -= 1);
            last.goals_met.extend(before.goals_met);
            self.played.push(Played {
                checkpoint: before.checkpoint,
                first_request: before.first_request,
                ..last
            });
        }
        self.scenario = scenario;
    }

    /// Finds a file that is missing before any step runs.
    pub fn check_files(&self) -> Vec<Diagnostic> {
        let missing = |(index, name)| {
            self.files.open(name).err().map(|error| self.unreadable(index, Unreadable::from(error)))
        };
        self.scenario.files().filter_map(missing).collect()
    }

    fn unreadable(&self, index: usize, problem: Unreadable) -> Diagnostic {
        let file = self.scenario.steps[index].get("file").unwrap_or(&self.scenario.steps[index]);
        let message =
            format!("{} cannot be read: {}", file.scalar().unwrap_or("the data"), problem.message);
        // A form starts its message with a capital, which must not change the file's name.
        let in_form =
            if file.scalar().is_some() { format!("the file {message}") } else { message.clone() };
        let diagnostic = Diagnostic::at(file, message, &problem.hint)
            .form_message(in_form)
            .form_hint(problem.hint_in_form());
        Diagnostic::locate(vec![diagnostic], &self.scenario.text).remove(0)
    }

    fn begin(&mut self) -> Result<Box<dyn Job>, JobFailure> {
        let problems = Problems::default();
        let reader = StepReader {
            warehouse: &self.warehouse,
            labels: &self.labels,
            rehearsal: false,
            problems: &problems,
        };
        let step = reader.read(&self.scenario.steps[self.played.len()]);
        let checkpoint = self.warehouse.checkpoint();
        self.played.push(Played {
            checkpoint,
            label: step.label,
            first_request: self.next_request(),
            expected: step.outcome,
            beats: Vec::new(),
            refusal: None,
            goals_met: Vec::new(),
            report: None,
        });
        if let Some(refusal) = self.veto.take() {
            return Err(refusal.into());
        }
        // The check beforehand has passed, so a problem now comes from an earlier refusal.
        let action = problems.or(step.action).map_err(|problems| {
            let problem = problems.into_iter().next().unwrap_or_default();
            Refusal::new(format!("This step cannot be taken: {}.", problem.message), problem.hint)
        })?;
        Ok(Box::new(action.start(&self.warehouse, &self.files)))
    }

    fn end(&mut self, outcome: Outcome, table: Option<TextTable>) -> Tick {
        let step = self.played.len();
        let verb = self.scenario.verb_at(step - 1);
        let subject = subject_of(&self.scenario.steps[step - 1]);
        let played = &mut self.played[step - 1];
        let last = played.beats.last();
        let request = last.and_then(|beat| beat.request);
        played.report = Some(StepReport {
            step,
            verb,
            subject: subject.into(),
            outcome,
            expected: played.expected,
            ok: match played.expected {
                Some(expected) => expected == outcome,
                None => {
                    outcome == Outcome::Green || (outcome == Outcome::Red && verb != Verb::Expect)
                }
            },
            request,
            message: last.map(|beat| beat.sentence.clone()).unwrap_or_default().to_string(),
            log: played
                .beats
                .iter()
                .flat_map(|beat| std::iter::once(&beat.sentence).chain(&beat.notes))
                .map(ToString::to_string)
                .collect(),
            table,
        });
        self.publish_label(step - 1);
        let goals = self
            .scenario
            .lesson
            .iter()
            .filter(|lesson| step > lesson.start)
            .flat_map(|lesson| &lesson.goals);
        let met = goals.enumerate().filter(|(_, goal)| goal.once && self.objection(goal).is_none());
        self.played[step - 1].goals_met = met.map(|goal| goal.0).collect();
        Tick::StepDone
    }
}
