//! Runs an edited scenario so that each step acts on what it acted on in the original.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use super::loss::{Cause, Loss};
use super::origin::{Origin, is_by_request};
use super::request_names::{request_names, with_requests_renamed};
use super::rows::{Arrivals, NamedRow, RowPlace, corrected_rows};
use super::{Alignment, Namer};
use crate::engine::{Progress, Refusal, RequestId};
use crate::files::Files;
use crate::lab::runner::runs_alike;
use crate::lab::{Lab, Tick};
use crate::model::{Diagnostic, Node};
use crate::scenario::{Scenario, verb};

/// What a step acts on in the original run.
struct Aim {
    /// Its requests by their names. A name that goes by position may mean none.
    requests: HashMap<String, Option<Origin>>,
    row: Option<(NamedRow, Origin)>,
    is_refused: bool,
}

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

pub(super) fn names_something(step: &Node) -> bool {
    NamedRow::may_be_in(step) || !request_names(step).is_empty()
}

impl Aim {
    fn of(lab: &Lab, step: &Node) -> Aim {
        let origin = |name: String| match lab.request_named(&name) {
            Some(id) => Some((name, Some(Origin::of(lab, id)))),
            None => lab.labels.is_positional(&name).then_some((name, None)),
        };
        let with_origin = |row: NamedRow| {
            let origin = Origin::of(lab, row.place.request);
            (row, origin)
        };
        Aim {
            requests: request_names(step).into_iter().filter_map(origin).collect(),
            row: NamedRow::of(lab, step).map(with_origin),
            is_refused: false,
        }
    }
}

/// A step as it must read to keep its aim, and what it loses all the same.
struct Steering {
    step: Node,
    loss: Option<(Cause, bool)>,
}

impl Steering {
    /// A loss with which the step cannot stay outweighs the others.
    fn lose(&mut self, cause: Cause, can_stay: bool) {
        if self.loss.as_ref().is_none_or(|(_, could_stay)| *could_stay && !can_stay) {
            self.loss = Some((cause, can_stay));
        }
    }
}

impl Guide {
    /// `None` if the edit can shift nothing that a step names.
    pub fn new(original: &Scenario, edited: &Scenario, alignment: Alignment, files: &Rc<dyn Files>) -> Option<Guide> {
        let has_same_model = original.model.document == edited.model.document;
        let untouched = if has_same_model { alignment.untouched(&original.steps, &edited.steps) } else { 0 };
        let guided: BTreeMap<usize, usize> = (untouched..original.steps.len())
            .filter_map(|old| Some((alignment.position_of(old)?, old)))
            .filter(|&(_, old)| names_something(&original.steps[old]))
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
        Some(self.aims.get(&old)?.requests.get(name)?.as_ref()?.id)
    }

    /// Takes the place of [`Lab::tick`] for the lab that runs the edited scenario.
    pub fn tick(&mut self, lab: &mut Lab) -> Result<Tick, Diagnostic> {
        if self.survey.is_some() {
            self.survey();
            return Ok(Tick::Working(Progress { label: "Checking later steps".into(), fraction: self.progress(lab) }));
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
        if !lab.is_running() && names_something(&self.original_steps[index]) {
            self.aims.insert(index, Aim::of(lab, &self.original_steps[index]));
        }
        match lab.tick() {
            Ok(Tick::StepDone) => {
                self.aims.entry(index).and_modify(|aim| aim.is_refused = lab.played[index].refusal.is_some());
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
        let unreached: Vec<usize> = self.guided.range(lab.position()..).map(|(&index, _)| index).collect();
        for index in unreached {
            self.leave_unchecked(lab, index);
        }
    }

    fn leave_unchecked(&mut self, lab: &Lab, index: usize) {
        let steps = &lab.scenario().steps;
        let is_label =
            |name: &str| steps[..index].iter().any(|step| step.get("as").and_then(Node::scalar) == Some(name));
        if request_names(&steps[index]).iter().any(|name| lab.labels.is_positional(name) && !is_label(name)) {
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

        let mut namer = Namer::new(lab);
        let mut steering = Steering { step: lab.scenario().steps[index].clone(), loss: None };
        let is_on_stack = verb(&steering.step).0 == "correct";
        match &aim.row {
            Some((row, origin)) if is_on_stack => self.steer_on_stack(lab, row, origin, &mut namer, &mut steering),
            Some((row, origin)) => {
                self.steer_requests(lab, aim, &mut namer, &mut steering);
                self.steer_in_request(lab, row, origin, &mut steering);
            }
            None => self.steer_requests(lab, aim, &mut namer, &mut steering),
        }
        for (step, label) in namer.new_labels {
            lab.label_step(step, label);
        }
        if let Some(fields) = self.overwritten_fields(lab, &steering.step) {
            steering.lose(Cause::Overwrites { fields }, true);
        }
        lab.reword_step(index, steering.step);
        if let Some((cause, can_stay)) = steering.loss {
            if !can_stay {
                lab.veto_next_step(Refusal::new(cause.sentence(), "It is left out."));
            }
            self.losses.push(Loss { step: index, cause, can_stay });
        }
    }

    fn steer_requests(&self, lab: &Lab, aim: &Aim, namer: &mut Namer, steering: &mut Steering) {
        let step = steering.step.clone();
        let renamed = with_requests_renamed(&step, |name| {
            let meant_now = lab.request_named(name);
            let Some(origin) = aim.requests.get(name)? else {
                if meant_now.is_some() {
                    steering.lose(Cause::RequestAppears { name: name.into() }, true);
                }
                return None;
            };
            let object = origin.object.clone();
            if let Some(id) = origin.find(lab, &self.alignment) {
                let request = lab.warehouse().request(id);
                if is_by_request(request) != origin.is_by_request && request.sources.len() != origin.source_count {
                    steering.lose(Cause::RequestRegrouped { id: origin.id, object }, true);
                }
                return (meant_now != Some(id)).then(|| namer.name(id));
            }
            // The step can wait for its request to come back, as long as its name means no other.
            let is_for_object = |id| lab.warehouse().request(id).object == origin.object;
            let idle_maker =
                origin.maker(lab, &self.alignment).filter(|&maker| !lab.requests_of(maker).any(is_for_object));
            steering.lose(Cause::RequestGone { id: origin.id, object }, idle_maker.is_some());
            let maker = idle_maker.filter(|_| meant_now.is_some() || lab.labels.is_positional(name))?;
            Some(namer.name_within(maker, &origin.object, origin.index_in_step))
        });
        steering.step = renamed.unwrap_or(step);
    }

    /// For a row of a PSA or another table that goes by request.
    fn steer_in_request(&self, lab: &Lab, row: &NamedRow, origin: &Origin, steering: &mut Steering) {
        let Some(request) = origin.find(lab, &self.alignment) else { return };
        let maker = &lab.scenario().steps[lab.maker_of(request)];
        let reads_given_rows =
            verb(maker) == ("load", &origin.object) && maker.get("rows").or(maker.get("file")).is_some();
        if reads_given_rows && runs_alike(&self.original_steps[origin.step], maker) {
            return;
        }
        match Arrivals::of_request(lab, request).and_then(|rows| row.find(&rows, Some(request))) {
            Some(place) if place == row.place_in(request) => {}
            Some(place) => {
                let selection = place.selection(String::new());
                for key in ["PACKAGE", "RECORD"] {
                    steering.step.put(&["where", key], selection.get(key).cloned());
                }
            }
            None => steering.lose(Cause::RowGone { values: row.values() }, false),
        }
    }

    fn steer_on_stack(&self, lab: &Lab, row: &NamedRow, origin: &Origin, namer: &mut Namer, steering: &mut Steering) {
        let request = origin.find(lab, &self.alignment);
        let found = Arrivals::on_stack(lab, verb(&steering.step).1).and_then(|rows| row.find(&rows, request));
        let meant_now = NamedRow::of(lab, &steering.step).map(|row| row.place);
        match found {
            Some(place) if meant_now == Some(place) => {}
            Some(place) => steering.step.set(&["where"], place.selection(namer.name(place.request))),
            None => {
                let goes_by_values =
                    ["REQUEST", "RECORD"].iter().all(|key| steering.step.at(&["where", key]).is_none());
                let can_stay = goes_by_values || corrected_rows(lab, &steering.step).is_empty();
                steering.lose(Cause::RowGone { values: row.values() }, can_stay);
            }
        }
    }

    /// The fields that a step sets, if the user's step has just set them all in the same row.
    fn overwritten_fields(&self, lab: &Lab, step: &Node) -> Option<Vec<String>> {
        let users_values = lab.scenario().steps[self.users_step?].get("set")?;
        let fields: Vec<String> = step.get("set")?.entries().iter().map(|(field, _)| field.clone()).collect();
        let is_same_row = self.users_row? == NamedRow::of(lab, step)?.place;
        (is_same_row && fields.iter().all(|field| users_values.get(field).is_some())).then_some(fields)
    }

    fn note_refusal(&mut self, lab: &Lab, index: usize) {
        let was_taken = self.guided.get(&index).and_then(|old| self.aims.get(old)).is_some_and(|aim| !aim.is_refused);
        let is_news = self.users_step != Some(index) && self.losses.last().is_none_or(|loss| loss.step != index);
        if let Some(refusal) = lab.played[index].refusal.clone().filter(|_| was_taken && is_news) {
            self.losses.push(Loss { step: index, cause: Cause::Refused(refusal), can_stay: true });
        }
    }
}
