//! Plays a lesson to see whether it is sound.
//!
//! No goal may hold before the learner acts. The solution must meet every goal, with the controls
//! that the lesson shows. Each wrong answer must miss a goal.

use super::{GoalStatus, Lab};
use crate::message;
use crate::message::Message;
use crate::model::{Diagnostic, Fix, Model, Node};
use crate::scenario::{Lesson, PageControl, Scenario, authoring};

impl Lab {
    /// What is wrong with the lesson. An error means that it cannot be played at all.
    pub fn lesson_faults(&mut self) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let text = self.scenario().text.clone();
        let Some(lesson) = self.scenario().lesson.clone() else {
            return Err(vec![Diagnostic::new(message!(NotALesson), message!(NotALessonHint))]);
        };
        let mut faults = Vec::new();

        let goals = self.play_attempt(&text, &lesson, &[])?;
        let hidden_controls = hidden_controls(&lesson, self.warehouse().model());
        for goal in goals.iter().filter(|goal| goal.unmet.is_none()) {
            faults.push(message!(GoalHoldsAtStart { goal: &goal.text }));
        }

        let goals = self.play_attempt(&text, &lesson, &lesson.solution)?;
        faults.extend(self.failed_steps(&lesson));
        for goal in goals {
            if let Some(unmet) = goal.unmet {
                faults.push(message!(SolutionMissesGoal { goal: goal.text }).followed_by(unmet));
            }
        }

        for (name, steps) in &lesson.wrong {
            let goals = self.play_attempt(&text, &lesson, steps)?;
            if goals.iter().all(|goal| goal.unmet.is_none()) {
                faults.push(message!(WrongAnswerMeetsGoals { name }));
            }
        }

        let faults = faults.into_iter().map(|fault| Diagnostic::new(fault, Message::default()));
        Ok(faults.chain(hidden_controls).collect())
    }

    /// Runs the lesson's *situation*, the steps that set it up, and then these steps as if a
    /// learner had taken them.
    fn play_attempt(
        &mut self,
        text: &str,
        lesson: &Lesson,
        steps: &[Node],
    ) -> Result<Vec<GoalStatus>, Vec<Diagnostic>> {
        let attempt = authoring::attempt(text, lesson, lesson.start, steps);
        self.replace(Scenario::parse(&attempt, &[])?);
        while self.step().map_err(|problem| vec![problem])?.is_some() {}
        Ok(self.goals())
    }

    fn failed_steps(&self, lesson: &Lesson) -> Vec<Message> {
        let mut faults = Vec::new();
        for report in self.reports().filter(|report| !report.ok) {
            let fault = if report.step > lesson.start {
                message!(SolutionStepFails { step: report.step - lesson.start })
            } else {
                message!(SituationStepFails { step: report.step })
            };
            faults.push(fault.followed_by(report.message.clone()));
        }
        faults
    }
}

/// A fault for each control that the solution needs and the lesson hides.
fn hidden_controls(lesson: &Lesson, situation: &Model) -> Vec<Diagnostic> {
    let mut lacking = Vec::new();
    for control in lesson.solution.iter().filter_map(|step| lesson.lacks(step, situation)) {
        if !lacking.contains(&control) {
            lacking.push(control);
        }
    }

    // All the faults have the same fix, which shows every control that is lacking.
    let is_wanted =
        |control: &PageControl| lacking.contains(control) || !lesson.hidden.contains(control);
    let wanted = PageControl::ALL.into_iter().filter(is_wanted).map(PageControl::keyword);
    let label = message!(ShowHiddenControls { controls: lacking.len() });
    let fix = Fix::set(label, "lesson", "controls", Node::list(wanted));

    let fault = |control: &PageControl| {
        let label = control.label();
        let in_text = message!(SolutionNeedsControl { label: &label, name: control.keyword() });
        Diagnostic::new(in_text, Message::default())
            .form_message(message!(SolutionNeedsControlInForm { label }))
            .fixed_by(fix.clone())
    };
    lacking.iter().map(fault).collect()
}
