//! Whether a lesson's goals are met. A goal is an `expect` step that is judged on the tables as
//! they stand, and never taken.

use serde::{Deserialize, Serialize};

use super::Lab;
use crate::message;
use crate::message::Message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalStatus {
    /// The goal in its author's words.
    pub text: String,
    /// What the tables hold instead, if the goal is not met.
    pub unmet: Option<Message>,
    /// The author's explanation.
    pub why: String,
}

impl Lab {
    /// Each goal of the lesson, if the scenario is one.
    pub fn goals(&self) -> Vec<GoalStatus> {
        let Some(lesson) = &self.scenario().lesson else { return Vec::new() };
        let mut statuses = Vec::new();
        for (at, goal) in lesson.goals.iter().enumerate() {
            let was_met_once = self.played.iter().any(|played| played.goals_met.contains(&at));
            let unmet = if was_met_once {
                None
            } else if self.position() < lesson.start {
                Some(message!(GoalAwaitsSituation))
            } else {
                self.objection(goal)
            };
            statuses.push(GoalStatus { text: goal.text.clone(), unmet, why: goal.why.clone() });
        }
        statuses
    }
}
