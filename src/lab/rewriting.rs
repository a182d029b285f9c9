//! Changes to the scenario's text that hold from the start.

use serde::{Deserialize, Serialize};

use super::insight::{self, Variant};
use super::{Lab, Trouble, recording};
use crate::model::Node;
use crate::scenario::{Scenario, authoring, editing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rewrite {
    Rename {
        old: String,
        new: String,
    },
    /// A definition, with all that depends on it.
    Remove(String),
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
        let (text, step) = match *self {
            Rewrite::Rename { ref old, ref new } => {
                (editing::rename(text, old, new).map_err(|problem| Trouble::unplaced([problem]))?, begun)
            }
            Rewrite::Remove(ref name) => {
                (editing::remove(text, name).map_err(|problem| Trouble::unplaced([problem]))?.text, begun)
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
                return Ok((
                    Scenario::parse(&editing::remove_step(text, index), &[])?,
                    begun - usize::from(index < begun),
                ));
            }
            Rewrite::Adopt(ref variant) => {
                (insight::apply(text, variant)?, if begun == length { usize::MAX } else { begun })
            }
            Rewrite::Lesson { ref form, start } => return with_lesson(lab, form.clone(), start),
            Rewrite::Heading(ref form) => (authoring::with_heading(text, form), begun),
            Rewrite::DropLesson => (
                lab.scenario().lesson.as_ref().map_or(text.clone(), |own| authoring::without_lesson(text, own)),
                usize::MAX,
            ),
            _ => return Err(Trouble::new("There is no such step.", "")),
        };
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
