//! What the page shows of a lesson: its texts and buttons, and which of its goals are met.

use serde::{Deserialize, Serialize};

use crate::lab::{GoalStatus, Lab};
use crate::model::Node;
use crate::scenario::Prediction;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonView {
    /// So many steps set up its situation. Those after them are the learner's.
    pub start: usize,
    pub hints: Vec<String>,
    pub summary: String,
    pub prediction: Option<Prediction>,
    /// Each has its label and the step that it takes.
    pub buttons: Vec<(String, Node)>,
    pub goals: Vec<GoalStatus>,
    pub has_solution: bool,
}

impl LessonView {
    /// Given the view `before`, it takes the goals from there and does not judge them again.
    pub(super) fn of(lab: &Lab, before: Option<&LessonView>) -> Option<LessonView> {
        let lesson = lab.scenario().lesson.as_ref()?;
        Some(LessonView {
            start: lesson.start,
            hints: lesson.hints.clone(),
            summary: lesson.summary.clone(),
            prediction: lesson.prediction.clone(),
            buttons: lesson.buttons.clone(),
            goals: before.map_or_else(|| lab.goals(), |before| before.goals.clone()),
            has_solution: !lesson.solution.is_empty(),
        })
    }

    pub fn is_solved(&self) -> bool {
        self.goals.iter().all(|goal| goal.unmet.is_none())
    }
}
