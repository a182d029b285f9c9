//! An edit of a scenario's text, with what it does to the positions of the steps.

use super::Alignment;
use crate::model::Node;
use crate::scenario::editing::sequences::{Sequence, StepPlace, without_steps};
use crate::scenario::model_history::ModelHistory;
use crate::scenario::{Scenario, Verb, authoring, editing};

pub struct Edit {
    /// The edited text. Steps other than the user's may be unsound in it.
    pub text: String,
    pub alignment: Alignment,
    /// The step that the user has written or changed. The review never rewrites this step.
    pub users_step: Option<usize>,
}

impl Edit {
    /// An edit of the model, which leaves the steps in their order.
    pub fn of_model(original: &Scenario, text: String) -> Edit {
        Edit {
            alignment: Alignment::in_order(&original.steps, &Sequence::steps_of(&text)),
            text,
            users_step: None,
        }
    }

    /// Puts a step into `text`, which differs from the original's text only by new labels. In a
    /// lesson, the step replaces the steps that the learner has gone back over.
    pub fn insert_step(original: &Scenario, text: &str, index: usize, step: Node) -> Edit {
        let length = original.steps.len();
        let users_step = Some(index);
        if let Some(lesson) = &original.lesson {
            let text = authoring::attempt(text, lesson, index, &[step]);
            return Edit { text, alignment: Alignment::cut_off(length, index), users_step };
        }
        let text = editing::insert_step(text, index, &step);
        let edit = Edit { text, alignment: Alignment::inserted(length, index), users_step };
        if Verb::of(&step) == Some(Verb::Change) {
            edit.with_changes_carried_over(original)
        } else {
            edit
        }
    }

    pub fn move_step(original: &Scenario, from: usize, to: usize) -> Edit {
        let text = editing::move_step(&original.text, from, to);
        let alignment = Alignment::moved(original.steps.len(), from, to);
        Edit { text, alignment, users_step: None }.with_changes_carried_over(original)
    }

    pub fn remove_step(original: &Scenario, index: usize) -> Edit {
        let text = editing::remove_step(&original.text, index);
        let alignment = Alignment::unchanged(original.steps.len()).without(&[index]);
        Edit { text, alignment, users_step: None }.with_changes_carried_over(original)
    }

    /// `text` has other keys in the step at `index`.
    pub fn reword_step(original: &Scenario, index: usize, text: String) -> Edit {
        let alignment = Alignment::unchanged(original.steps.len());
        Edit { text, alignment, users_step: Some(index) }.with_changes_carried_over(original)
    }

    /// Rewrites later `change` steps so that each still changes only the settings that it changed
    /// before. This can add steps.
    fn with_changes_carried_over(self, original: &Scenario) -> Edit {
        let text = ModelHistory::of(original).carry_over(&self.text);
        if text == self.text {
            return self;
        }
        let before = Sequence::steps_of(&self.text);
        let after = Sequence::steps_of(&text);
        if before.len() == after.len() {
            return Edit { text, ..self };
        }
        let further = Alignment::in_order(&before, &after);
        let users_step = self.users_step.and_then(|step| further.position_of(step));
        Edit { text, alignment: self.alignment.then(&further), users_step }
    }

    /// This edit with more steps taken out. Of `places`, those outside a lesson's tables are also
    /// given as `indexes`, in ascending order.
    pub(super) fn without_steps(&self, places: &[StepPlace], indexes: &[usize]) -> Edit {
        let shifted = |step: usize| step - indexes.partition_point(|&other| other < step);
        Edit {
            text: without_steps(&self.text, places),
            alignment: self.alignment.without(indexes),
            users_step: self.users_step.map(shifted),
        }
    }
}
