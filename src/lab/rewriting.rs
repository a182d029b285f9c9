//! Changes to the scenario's text that hold from the start.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::identity::Edit;
use super::insight::{Adoption, Variant};
use super::removal_planning::outdated_plan;
use super::{Lab, Notice, recording};
use crate::model::Node;
use crate::scenario::editing::Removal;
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

pub(super) enum Rewritten {
    /// Each step means what it says, as after a change of names, of words or of the lesson, or a reviewed removal.
    Reworded(Box<Scenario>),
    /// Steps may come to act on other requests or rows, so it needs a review.
    Edited(Edit),
}

impl Rewrite {
    /// The name under which the present text is kept, where more of it is lost than meets the eye.
    pub(super) fn variant_name(&self, lab: &Lab) -> Option<&'static str> {
        match self {
            Rewrite::Adopt(_) => Some("Before the what-if"),
            Rewrite::Lesson { .. } if lab.scenario().lesson.is_none() => {
                Some("Before it became a lesson")
            }
            Rewrite::DropLesson => Some("As a lesson"),
            _ => None,
        }
    }

    /// What it makes of the scenario, and how many of the steps to take then.
    pub(super) fn apply(&self, lab: &Lab) -> Result<(Rewritten, usize), Notice> {
        let scenario = lab.scenario();
        let text = &scenario.text;
        let begun = lab.played.len();
        let length = scenario.steps.len();
        let unplaced = |problem| Notice::unplaced([problem]);
        let reworded =
            |text: String| recording::parse_own(&text).map(Box::new).map(Rewritten::Reworded);
        Ok(match *self {
            Rewrite::Rename { ref old, ref new } => {
                let renamed =
                    recording::parse_own(&editing::rename(text, old, new).map_err(unplaced)?)?;
                // Renaming what a `create_adso` step made turns that step, which the user has taken, into several.
                let position = begun + renamed.steps.len() - length;
                (Rewritten::Reworded(Box::new(renamed)), position)
            }
            Rewrite::Remove(ref plan) if plan.is_made_for(text) => {
                (reworded(plan.text.clone())?, plan.position(begun))
            }
            Rewrite::Remove(_) => return Err(outdated_plan()),
            Rewrite::MoveStep { from, to } if from.max(to) < length => {
                (Rewritten::Edited(Edit::moving(scenario, from, to)), to + 1)
            }
            Rewrite::ReplaceStep(index, ref keys) if index < length => {
                let text = editing::replace_step(text, index, keys).map_err(unplaced)?;
                (Rewritten::Edited(Edit::rewording(scenario, index, text)), index + 1)
            }
            Rewrite::SetStep(index, ref step) if index < length => {
                let text = editing::set_definition(
                    text,
                    &["step", &index.to_string()],
                    Some(&scenario.steps[index]),
                    step,
                );
                (Rewritten::Edited(Edit::rewording(scenario, index, text)), index + 1)
            }
            Rewrite::RemoveStep(index) if index < length => (
                Rewritten::Edited(Edit::taking_out(scenario, index)),
                begun - usize::from(index < begun),
            ),
            Rewrite::Adopt(ref variant) => {
                let adoption = Adoption::of(scenario, variant)?;
                let position = adoption.position(lab);
                match variant {
                    Variant::Text(_) | Variant::Earlier(_) => (reworded(adoption.text)?, position),
                    _ => (Rewritten::Edited(Edit::of_model(scenario, adoption.text)), position),
                }
            }
            Rewrite::Lesson { ref form, start } => {
                let (lesson, start) = with_lesson(lab, form.clone(), start)?;
                (Rewritten::Reworded(Box::new(lesson)), start)
            }
            Rewrite::Heading(ref form) => (reworded(authoring::with_heading(text, form))?, begun),
            Rewrite::DropLesson => {
                let text = scenario
                    .lesson
                    .as_ref()
                    .map_or(text.clone(), |lesson| authoring::without_lesson(text, lesson));
                (reworded(text)?, usize::MAX)
            }
            _ => return Err(Notice::new("There is no such step.", "")),
        })
    }
}

/// A lesson is played before it is taken, so that none is handed out that cannot be solved.
fn with_lesson(
    lab: &Lab,
    mut form: Node,
    start: Option<usize>,
) -> Result<(Scenario, usize), Notice> {
    let (scenario, position) = (lab.scenario(), lab.position());
    let start = match start.map(|start| start.min(position)) {
        Some(start) => {
            form.set(&["solution"], Node::list(scenario.steps[start..position].iter().cloned()));
            start
        }
        None => scenario.lesson.as_ref().map_or(position, |lesson| lesson.start),
    };
    let text = authoring::with_lesson(&scenario.text, form, start);
    let faults = Lab::new(recording::parse_own(&text)?, lab.files.clone())
        .lesson_faults()
        .map_err(Notice::unplaced)?;
    match faults.is_empty() {
        true => Ok((recording::parse_own(&text)?, start)),
        false => Err(Notice::unplaced(faults)),
    }
}
