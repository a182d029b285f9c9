//! What one step acts on in the original run, and how it must read to act on the same after an edit.

use std::collections::HashMap;

use super::loss::Cause;
use super::origin::{Origin, is_by_request};
use super::request_names::{request_names, with_requests_renamed};
use super::rows::{Arrivals, NamedRow, RowPlace, corrected_rows};
use super::{Alignment, Namer};
use crate::engine::RequestId;
use crate::lab::Lab;
use crate::lab::runner::runs_alike;
use crate::model::Node;
use crate::scenario::{Verb, subject_of};

pub fn names_something(step: &Node) -> bool {
    NamedRow::may_be_in(step) || !request_names(step).is_empty()
}

/// Whether a step takes up what earlier steps left behind, and so can be refused after an edit of those.
pub fn builds_on_earlier_steps(step: &Node) -> bool {
    let verbs = [
        Verb::RepairChain,
        Verb::RepeatChain,
        Verb::Unschedule,
        Verb::Remove,
        Verb::Insert,
        Verb::Update,
    ];
    names_something(step) || Verb::of(step).is_some_and(|verb| verbs.contains(&verb))
}

pub struct Aim {
    /// The step's requests by their names. A name that goes by position may mean none.
    requests: HashMap<String, Option<Origin>>,
    row: Option<(NamedRow, Origin)>,
    pub is_refused: bool,
}

impl Aim {
    /// For a step that the lab is about to take.
    pub fn of(lab: &Lab, step: &Node) -> Aim {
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

    pub fn request(&self, name: &str) -> Option<RequestId> {
        Some(self.requests.get(name)?.as_ref()?.id)
    }
}

/// Rewrites the step that the edited run is about to take.
pub struct Steering<'a> {
    lab: &'a Lab,
    alignment: &'a Alignment,
    original_steps: &'a [Node],
    pub namer: Namer<'a>,
    pub step: Node,
    /// What it loses all the same, and whether it can stay in the scenario.
    pub loss: Option<(Cause, bool)>,
}

impl<'a> Steering<'a> {
    pub fn towards(
        aim: &Aim,
        lab: &'a Lab,
        alignment: &'a Alignment,
        original_steps: &'a [Node],
    ) -> Steering<'a> {
        let step = lab.scenario().steps[lab.position()].clone();
        let mut steering =
            Steering { lab, alignment, original_steps, namer: Namer::new(lab), step, loss: None };
        match &aim.row {
            // A row may reach the error stack with another request, and is still the same row.
            Some((row, origin)) if Verb::of(&steering.step) == Some(Verb::Correct) => {
                steering.follow_on_stack(row, origin)
            }
            Some((row, origin)) => {
                steering.follow_requests(aim);
                steering.follow_in_request(row, origin);
            }
            None => {
                steering.follow_requests(aim);
                steering.check_record_numbers(aim);
            }
        }
        steering
    }

    /// A loss with which the step cannot stay outweighs the others.
    fn lose(&mut self, cause: Cause, can_stay: bool) {
        if self.loss.as_ref().is_none_or(|(_, could_stay)| *could_stay && !can_stay) {
            self.loss = Some((cause, can_stay));
        }
    }

    fn follow_requests(&mut self, aim: &Aim) {
        let step = self.step.clone();
        let renamed = with_requests_renamed(&step, |name| match aim.requests.get(name)? {
            Some(origin) => self.new_name(name, origin),
            None => {
                if self.lab.request_named(name).is_some() {
                    self.lose(Cause::RequestAppears { name: name.into() }, true);
                }
                None
            }
        });
        self.step = renamed.unwrap_or(step);
    }

    /// `None` if the name can stay as it is.
    fn new_name(&mut self, name: &str, origin: &Origin) -> Option<String> {
        let lab = self.lab;
        let meant_now = lab.request_named(name);
        let object = origin.object.clone();
        if let Some(id) = origin.find(lab, self.alignment) {
            let request = lab.warehouse().request(id);
            if is_by_request(request) != origin.is_by_request
                && request.sources.len() != origin.source_count
            {
                self.lose(Cause::RequestRegrouped { id: origin.id, object }, true);
            }
            return (meant_now != Some(id)).then(|| self.namer.name(id));
        }
        // The step can wait for its request to come back, as long as its name means no other.
        let is_for_object = |id| lab.warehouse().request(id).object == origin.object;
        let idle_maker = origin
            .maker(lab, self.alignment)
            .filter(|&maker| !lab.requests_of(maker).any(is_for_object));
        self.lose(Cause::RequestGone { id: origin.id, object }, idle_maker.is_some());
        let maker = idle_maker.filter(|_| meant_now.is_some() || lab.labels.is_positional(name))?;
        Some(self.namer.name_within(maker, &origin.object, origin.index_in_step))
    }

    /// For a step that selects several rows, or is a check.
    fn check_record_numbers(&mut self, aim: &Aim) {
        let has_other_rows = |origin: &Origin| {
            origin.find(self.lab, self.alignment).is_some_and(|id| {
                self.lab.warehouse().request(id).transferred != origin.row_count
                    || !self.has_same_maker(origin, id)
            })
        };
        if self.step.at(&["where", "RECORD"]).is_some()
            && aim.requests.values().flatten().any(has_other_rows)
        {
            self.lose(Cause::RecordsShift, true);
        }
    }

    fn has_same_maker(&self, origin: &Origin, id: RequestId) -> bool {
        runs_alike(
            &self.original_steps[origin.step],
            &self.lab.scenario().steps[self.lab.maker_of(id)],
        )
    }

    /// For a row of a PSA or another table that goes by request.
    fn follow_in_request(&mut self, row: &NamedRow, origin: &Origin) {
        let Some(request) = origin.find(self.lab, self.alignment) else {
            // A step that names the request has lost that already.
            return self.lose(Cause::RowGone { values: row.values() }, true);
        };
        let maker = &self.lab.scenario().steps[self.lab.maker_of(request)];
        let reads_given_rows = Verb::Load.subject_in(maker) == Some(&origin.object)
            && maker.get("rows").or(maker.get("file")).is_some();
        let found = match reads_given_rows && self.has_same_maker(origin, request) {
            true => Some(row.place_in(request)),
            false => Arrivals::of_request(self.lab, request)
                .and_then(|rows| row.find(&rows, Some(request))),
        };
        match found {
            Some(place) => self.point_at(place),
            None => self.lose(Cause::RowGone { values: row.values() }, self.selects_by_values()),
        }
    }

    fn follow_on_stack(&mut self, row: &NamedRow, origin: &Origin) {
        let request = origin.find(self.lab, self.alignment);
        match Arrivals::on_stack(self.lab, subject_of(&self.step))
            .and_then(|rows| row.find(&rows, request))
        {
            Some(place) => self.point_at(place),
            None => {
                let can_stay =
                    self.selects_by_values() || corrected_rows(self.lab, &self.step).is_empty();
                self.lose(Cause::RowGone { values: row.values() }, can_stay);
            }
        }
    }

    /// Such a step describes its row, and so is right about whichever row fits.
    fn selects_by_values(&self) -> bool {
        ["REQUEST", "RECORD"].iter().all(|key| self.step.at(&["where", key]).is_none())
    }

    fn point_at(&mut self, place: RowPlace) {
        if NamedRow::of(self.lab, &self.step).is_none_or(|meant_now| meant_now.place != place) {
            self.step.set(&["where"], place.selection(self.namer.name(place.request)));
        }
    }
}
