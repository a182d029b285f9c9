//! Completes the plan of a removal with what only a run can tell.
//!
//! The text says which definitions and steps name what goes. But a step may also need a request or a row
//! that those made. The plan is reviewed like any edit before it is shown, so that **Remove** has nothing left to ask.

use std::rc::Rc;

use super::identity::{Alignment, Edit, Review, Reviewed};
use super::{Lab, Notice};
use crate::engine::Progress;
use crate::scenario::editing::{self, Removal, StepMention};

pub struct RemovalPlanning {
    plan: Removal,
    /// Missing once the plan is complete.
    review: Option<Review>,
}

impl RemovalPlanning {
    pub fn start(lab: &Lab, name: &str) -> Result<RemovalPlanning, Notice> {
        let plan = editing::remove(&lab.scenario().text, name)
            .map_err(|problem| Notice::unplaced([problem]))?;
        let alignment = Alignment::of_origins(lab.scenario().steps.len(), &plan.origins);
        let review =
            Review::start(lab, Edit { text: plan.text.clone(), alignment, users_step: None })?;
        Ok(RemovalPlanning { plan, review: Some(review) })
    }

    /// Does a slice of the work, and gives the plan or how far it has come.
    pub fn advance(&mut self, lab: &Lab) -> Result<Result<Rc<Removal>, Progress>, Notice> {
        while let Some(mut review) = self.review.take() {
            if let Some(progress) = review.progress() {
                review.advance();
                self.review = Some(review);
                return Ok(Err(progress));
            }
            if !self.plan.is_made_for(&lab.scenario().text) {
                return Err(outdated_plan());
            }
            self.take_in(lab, review.finish()?)?;
        }
        Ok(Ok(Rc::new(self.plan.clone())))
    }

    fn take_in(&mut self, lab: &Lab, reviewed: Reviewed) -> Result<(), Notice> {
        let mention = |index| StepMention::of(lab.scenario(), index);
        if let Some(scenario) = reviewed.scenario {
            self.plan.text = scenario.text;
            let hindered = reviewed
                .affected
                .into_iter()
                .filter_map(|step| Some((mention(step.index?), step.reason)));
            self.plan.hindered_steps = hindered.collect();
            return Ok(());
        }
        // Steps that cannot stay go too, which may in turn affect others.
        let (edit, _) = reviewed.without_affected.ok_or_else(outdated_plan)?;
        for step in reviewed.affected {
            match step.index {
                Some(index) => self.plan.add_step(mention(index)),
                None => self.plan.changes_lesson = true,
            }
        }
        self.review = Some(Review::start(lab, edit)?);
        Ok(())
    }
}

pub fn outdated_plan() -> Notice {
    Notice::new("The scenario has changed since this list was made.", "Look at it again.")
}
