//! What the page shows of a lesson.

use serde::{Deserialize, Serialize};

use crate::lab::{GoalStatus, Lab};
use crate::model::Node;
use crate::scenario::Prediction;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonView {
    pub start: usize,

    pub hints: Vec<String>,
    pub summary: String,
    pub prediction: Option<Prediction>,
    pub buttons: Vec<(String, Node)>,
    pub goals: Vec<GoalStatus>,
    pub has_solution: bool,
}

impl LessonView {
    /// Goals are judged between steps. During one they stay as in the view `before`.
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
