//! Runs an edited scenario so that each step acts on what it acted on in the original.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use super::Alignment;
use super::loss::{Cause, Loss};
use super::request_names::request_names;
use super::rows::{NamedRow, RowPlace};
use super::steering::{Aim, Steering, builds_on_earlier_steps};
use crate::engine::{Progress, Refusal, RequestId};
use crate::files::Files;
use crate::lab::{Lab, Tick};
use crate::model::{Diagnostic, Node};
use crate::scenario::Scenario;

pub struct Guide {
    original_steps: Vec<Node>,
    alignment: Alignment,
    /// The original's run, until it has told every aim.
    survey: Option<Lab>,
    /// The steps to guide: from their positions after the edit to those before it.
    guided: BTreeMap<usize, usize>,
    /// By the positions before the edit.
    aims: HashMap<usize, Aim>,
    last_original: usize,
    /// The step that the user has just written, and the row that it changes.
    users_step: Option<usize>,
    users_row: Option<RowPlace>,
    pub(super) losses: Vec<Loss>,
}

impl Guide {
    /// `None` if the edit can shift nothing that a step names.
    pub fn new(
        original: &Scenario,
        edited: &Scenario,
        alignment: Alignment,
        files: &Rc<dyn Files>,
    ) -> Option<Guide> {
        let has_same_model = original.model.document == edited.model.document;
        let untouched =
            if has_same_model { alignment.untouched(&original.steps, &edited.steps) } else { 0 };
        let guided: BTreeMap<usize, usize> = (untouched..original.steps.len())
            .filter_map(|old| Some((alignment.position_of(old)?, old)))
            .filter(|&(_, old)| builds_on_earlier_steps(&original.steps[old]))
            .collect();
        Some(Guide {
            last_original: *guided.values().max()?,
            original_steps: original.steps.clone(),
            survey: Some(Lab::new(original.with_steps(original.steps.clone()), files.clone())),
            alignment,
            guided,
            aims: HashMap::new(),
            users_step: None,
            users_row: None,
            losses: Vec::new(),
        })
    }

    /// Guides only the steps at these positions after the edit.
    pub fn within(mut self, steps: Range<usize>) -> Option<Guide> {
        self.guided.retain(|step, _| steps.contains(step));
        self.last_original = *self.guided.values().max()?;
        Some(self)
    }

    pub(super) fn with_users_step(self, users_step: Option<usize>) -> Guide {
        Guide { users_step, ..self }
    }

    /// How many steps of the edited scenario it takes to know every loss.
    pub(super) fn end(&self) -> usize {
        self.guided.keys().next_back().map_or(0, |last| last + 1)
    }

    pub(super) fn progress(&self, lab: &Lab) -> f64 {
        let surveyed = self.survey.as_ref().map_or(self.last_original + 1, Lab::position);
        (surveyed + lab.position()) as f64 / (self.last_original + 1 + self.end()) as f64
    }

    /// The number that a step's request has in the original run.
    pub(super) fn original_request(&self, old: usize, name: &str) -> Option<RequestId> {
        self.aims.get(&old)?.request(name)
    }

    /// Takes the place of [`Lab::tick`] for the lab that runs the edited scenario.
    pub fn tick(&mut self, lab: &mut Lab) -> Result<Tick, Diagnostic> {
        if self.survey.is_some() {
            self.survey();
            return Ok(Tick::Working(Progress {
                label: "Checking later steps".into(),
                fraction: self.progress(lab),
            }));
        }
        let index = lab.position();
        if !lab.is_running() {
            self.prepare(lab, index);
        }
        let tick = lab.tick()?;
        if matches!(tick, Tick::StepDone) {
            self.note_refusal(lab, index);
        }
        Ok(tick)
    }

    fn survey(&mut self) {
        let Some(lab) = &mut self.survey else { return };
        let index = lab.position();
        if !lab.is_running() && builds_on_earlier_steps(&self.original_steps[index]) {
            self.aims.insert(index, Aim::of(lab, &self.original_steps[index]));
        }
        match lab.tick() {
            Ok(Tick::StepDone) => {
                self.aims
                    .entry(index)
                    .and_modify(|aim| aim.is_refused = lab.played[index].refusal.is_some());
                if index == self.last_original {
                    self.survey = None;
                }
            }
            // The steps from here on stay without an aim.
            Err(_) if !lab.files.is_waiting() => self.survey = None,
            _ => {}
        }
    }

    /// Notes that the steps from this one on are not reached.
    pub(super) fn give_up(&mut self, lab: &Lab) {
        let unreached: Vec<usize> =
            self.guided.range(lab.position()..).map(|(&index, _)| index).collect();
        for index in unreached {
            self.leave_unchecked(lab, index);
        }
    }

    fn leave_unchecked(&mut self, lab: &Lab, index: usize) {
        let steps = &lab.scenario().steps;
        let is_label = |name: &str| {
            steps[..index].iter().any(|step| step.get("as").and_then(Node::scalar) == Some(name))
        };
        if request_names(&steps[index])
            .iter()
            .any(|name| lab.labels.is_positional(name) && !is_label(name))
        {
            self.losses.push(Loss { step: index, cause: Cause::Unchecked, can_stay: true });
        }
    }

    /// Rewrites the step that is about to begin.
    fn prepare(&mut self, lab: &mut Lab, index: usize) {
        if self.users_step == Some(index) {
            self.users_row = NamedRow::of(lab, &lab.scenario().steps[index]).map(|row| row.place);
            return;
        }
        let Some(&old) = self.guided.get(&index) else { return };
        let Some(aim) = self.aims.get(&old) else { return self.leave_unchecked(lab, index) };

        let Steering { namer, step, loss, .. } =
            Steering::towards(aim, lab, &self.alignment, &self.original_steps);
        for (maker, label) in namer.new_labels {
            lab.label_step(maker, label);
        }
        let loss = loss.or_else(|| {
            Some((Cause::Overwrites { fields: self.overwritten_fields(lab, &step)? }, true))
        });
        lab.reword_step(index, step);
        if let Some((cause, can_stay)) = loss {
            if !can_stay {
                lab.veto_next_step(Refusal::new(cause.sentence(), "It is left out."));
            }
            self.losses.push(Loss { step: index, cause, can_stay });
        }
    }

    /// The fields that a step sets, if the user's step has just set them all in the same row.
    fn overwritten_fields(&self, lab: &Lab, step: &Node) -> Option<Vec<String>> {
        let users_values = lab.scenario().steps[self.users_step?].get("set")?;
        let fields: Vec<String> =
            step.get("set")?.entries().iter().map(|(field, _)| field.clone()).collect();
        let is_same_row = self.users_row? == NamedRow::of(lab, step)?.place;
        (is_same_row && fields.iter().all(|field| users_values.get(field).is_some()))
            .then_some(fields)
    }

    fn note_refusal(&mut self, lab: &Lab, index: usize) {
        let was_taken = self
            .guided
            .get(&index)
            .and_then(|old| self.aims.get(old))
            .is_some_and(|aim| !aim.is_refused);
        let is_news = self.users_step != Some(index)
            && self.losses.last().is_none_or(|loss| loss.step != index);
        if let Some(refusal) = lab.played[index].refusal.clone().filter(|_| was_taken && is_news) {
            self.losses.push(Loss { step: index, cause: Cause::Refused(refusal), can_stay: true });
        }
    }
}
