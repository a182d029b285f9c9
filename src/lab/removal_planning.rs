//! Completes the plan of a removal with what only a run can tell.
//!
//! The text says which definitions and steps name the thing that goes. But another step may need a
//! request or a row that those steps made. So the plan is reviewed like any edit before it is
//! shown, and the **Remove** button has nothing left to ask.

use std::rc::Rc;

use super::identity::{Alignment, Edit, Review, Reviewed};
use super::{Lab, Notice};
use crate::engine::Progress;
use crate::message;
use crate::scenario::editing::{self, Removal, StepMention};

pub struct RemovalPlanner {
    plan: Removal,
    /// Missing once the plan is complete.
    review: Option<Review>,
}

impl RemovalPlanner {
    pub fn start(lab: &Lab, name: &str) -> Result<RemovalPlanner, Notice> {
        let plan = editing::remove(&lab.scenario().text, name)
            .map_err(|problem| Notice::for_form([problem]))?;
        let alignment = Alignment::of_origins(lab.scenario().steps.len(), &plan.origins);
        let review =
            Review::start(lab, Edit { text: plan.text.clone(), alignment, users_step: None })?;
        Ok(RemovalPlanner { plan, review: Some(review) })
    }

    /// Does a slice of the work, and says how far it has come. `None` once the plan is complete.
    pub fn advance(&mut self, lab: &Lab) -> Result<Option<Progress>, Notice> {
        while let Some(mut review) = self.review.take() {
            if let Some(progress) = review.progress() {
                review.advance();
                self.review = Some(review);
                return Ok(Some(progress));
            }
            if !self.plan.is_made_for(&lab.scenario().text) {
                return Err(outdated_plan());
            }
            self.extend_plan(lab, review.finish()?)?;
        }
        Ok(None)
    }

    pub fn plan(&self) -> Rc<Removal> {
        Rc::new(self.plan.clone())
    }

    fn extend_plan(&mut self, lab: &Lab, reviewed: Reviewed) -> Result<(), Notice> {
        let mention = |index| StepMention::of(lab.scenario(), index);

        // If the affected steps can stay, the plan only has to warn of them.
        if let Some(scenario) = reviewed.scenario {
            self.plan.text = scenario.text;
            let affected = reviewed.affected.into_iter();
            let hindered = affected.filter_map(|step| Some((mention(step.index?), step.reason)));
            self.plan.hindered_steps = hindered.collect();
            return Ok(());
        }

        // Steps that cannot stay go too. That may affect further steps, so it is reviewed in turn.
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
    Notice::new(message!(RemovalPlanOutdated), message!(RemovalPlanOutdatedHint))
}
