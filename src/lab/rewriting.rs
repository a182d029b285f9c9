//! Changes to the scenario's text that hold from the start.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::insight::{Adoption, Variant};
use super::{Lab, Trouble, recording};
use crate::model::Node;
use crate::scenario::editing::Removal;
use crate::scenario::model_history::ModelHistory;
use crate::scenario::{Scenario, authoring, editing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rewrite {
    Rename {
        old: String,
        new: String,
    },
    /// Carries out a removal as it was planned and shown.
    Remove(Rc<Removal>),
    MoveStep {
        from: usize,
        to: usize,
    },
    /// Gives a step these keys, as TOML.
    ReplaceStep(usize, String),
    SetStep(usize, Node),
    RemoveStep(usize),
    Adopt(Variant),
    /// Makes the scenario this lesson. With a `start`, the steps from there to the present one are its solution.
    Lesson {
        form: Node,
        start: Option<usize>,
    },
    DropLesson,
    /// A table with the `title` and `about`.
    Heading(Node),
}

impl Rewrite {
    /// The name under which the present text is kept, where more of it is lost than meets the eye.
    pub(super) fn variant_name(&self, lab: &Lab) -> Option<&'static str> {
        match self {
            Rewrite::Adopt(_) => Some("Before the what-if"),
            Rewrite::Lesson { .. } if lab.scenario().lesson.is_none() => Some("Before it became a lesson"),
            Rewrite::DropLesson => Some("As a lesson"),
            _ => None,
        }
    }

    /// The new scenario, and how many of its steps to take.
    pub(super) fn apply(&self, lab: &Lab) -> Result<(Scenario, usize), Trouble> {
        let (text, begun, length) = (&lab.scenario().text, lab.played.len(), lab.scenario().steps.len());
        let history = || ModelHistory::of(lab.scenario());
        let (text, step) = match *self {
            Rewrite::Rename { ref old, ref new } => {
                let text = editing::rename(text, old, new).map_err(|problem| Trouble::unplaced([problem]))?;
                let scenario = recording::parse_own(&text)?;
                // Renaming what a `create_adso` step made turns that step, which the user has taken, into several.
                let position = begun + scenario.steps.len() - length;
                return Ok((scenario, position));
            }
            Rewrite::Remove(ref plan) if plan.is_made_for(text) => (plan.text.clone(), plan.position(begun)),
            Rewrite::Remove(_) => {
                return Err(Trouble::new("The scenario has changed since this list was made.", "Look at it again."));
            }
            Rewrite::MoveStep { from, to } if from.max(to) < length => (editing::move_step(text, from, to), to + 1),
            Rewrite::ReplaceStep(index, ref keys) if index < length => {
                (editing::replace_step(text, index, keys).map_err(|problem| Trouble::unplaced([problem]))?, index + 1)
            }
            Rewrite::SetStep(index, ref step) if index < length => {
                let (path, old) = (["step", &index.to_string()], &lab.scenario().steps[index]);
                (editing::set_definition(text, &path, Some(old), step), index + 1)
            }
            Rewrite::RemoveStep(index) if index < length => {
                let text = history().carry_over(&editing::remove_step(text, index));
                return Ok((Scenario::parse(&text, &[])?, begun - usize::from(index < begun)));
            }
            Rewrite::Adopt(ref variant) => {
                let adoption = Adoption::of(lab.scenario(), variant)?;
                let position = adoption.position(lab);
                (adoption.text, position)
            }
            Rewrite::Lesson { ref form, start } => return with_lesson(lab, form.clone(), start),
            Rewrite::Heading(ref form) => (authoring::with_heading(text, form), begun),
            Rewrite::DropLesson => (
                lab.scenario().lesson.as_ref().map_or(text.clone(), |own| authoring::without_lesson(text, own)),
                usize::MAX,
            ),
            _ => return Err(Trouble::new("There is no such step.", "")),
        };
        let edits_a_step = matches!(self, Rewrite::MoveStep { .. } | Rewrite::ReplaceStep(..) | Rewrite::SetStep(..));
        let text = if edits_a_step { history().carry_over(&text) } else { text };
        Ok((recording::parse_own(&text)?, step))
    }
}

/// A lesson is played before it is taken, so that none is handed out that cannot be solved.
fn with_lesson(lab: &Lab, mut form: Node, start: Option<usize>) -> Result<(Scenario, usize), Trouble> {
    let (scenario, position) = (lab.scenario(), lab.position());
    let start = match start.map(|start| start.min(position)) {
        Some(start) => {
            form.set(&["solution"], Node::list(scenario.steps[start..position].iter().cloned()));
            start
        }
        None => scenario.lesson.as_ref().map_or(position, |lesson| lesson.start),
    };
    let text = authoring::with_lesson(&scenario.text, form, start);
    let faults =
        Lab::new(recording::parse_own(&text)?, lab.files.clone()).lesson_faults().map_err(Trouble::unplaced)?;
    match faults.is_empty() {
        true => Ok((recording::parse_own(&text)?, start)),
        false => Err(Trouble::unplaced(faults)),
    }
}
