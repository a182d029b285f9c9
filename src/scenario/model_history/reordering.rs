//! Keeps each `change` step to its own settings when steps are added, moved, edited or taken out.
//!
//! A step that is written as a whole definition repeats the settings that it does not change. In a
//! new order it would set those back, and undo another step. So it is rewritten to repeat what
//! holds before it in the new order.

use super::change::{DefinitionChange, ModelChange};
use super::history::ModelHistory;
use crate::model::Node;
use crate::scenario::text::{edited, steps, with_steps_replaced};

impl ModelHistory {
    /// `text` is this history's scenario after an edit of its steps.
    pub fn carry_over(&self, text: &str) -> String {
        if self.changes.is_empty() {
            return text.into();
        }
        edited(text, |text, root| {
            let meant = self.as_meant(ModelHistory::new(&self.start, steps(root)))?;
            let revision = meant.revision(meant.documents(|_, _| {}));
            Some(with_steps_replaced(text, &revision.replacements))
        })
    }

    /// The edited history, in which each step that this history has too does what it does here.
    fn as_meant(&self, mut edited: ModelHistory) -> Option<ModelHistory> {
        let counterparts = self.counterparts(&edited.changes);
        let mut document = self.start.clone();
        for (change, original) in edited.changes.iter_mut().zip(counterparts) {
            let can_apply = |original: &&ModelChange| {
                original.effects.iter().all(|effect| has_what_it_needs(effect, &document))
            };
            match original.filter(can_apply) {
                Some(original) => change.effects = original.effects.clone(),
                None => *change = ModelChange::read(change.step, &change.node, &document)?,
            }
            change.apply(&mut document);
        }
        Some(edited)
    }

    /// For each of the edited changes, the same change in this history. New and edited steps have
    /// none.
    fn counterparts(&self, edited: &[ModelChange]) -> Vec<Option<&ModelChange>> {
        // Steps can be equal, so those at both ends are matched by their positions.
        let is_same = |(old, new): &(&ModelChange, &ModelChange)| old.node == new.node;
        let same_head = self.changes.iter().zip(edited).take_while(is_same).count();
        let (old_head, old_rest) = self.changes.split_at(same_head);
        let new_rest = &edited[same_head..];
        let from_the_end = old_rest.iter().rev().zip(new_rest.iter().rev());
        let same_tail = from_the_end.take_while(is_same).count();
        let (old_middle, old_tail) = old_rest.split_at(old_rest.len() - same_tail);

        // The steps between may have moved, and are matched by their content.
        let mut counterparts: Vec<_> = old_head.iter().map(Some).collect();
        let mut unmatched: Vec<&ModelChange> = old_middle.iter().collect();
        for new in &new_rest[..new_rest.len() - same_tail] {
            let position = unmatched.iter().position(|old| old.node == new.node);
            counterparts.push(position.map(|position| unmatched.remove(position)));
        }
        counterparts.extend(old_tail.iter().map(Some));
        counterparts
    }
}

/// A step that changed single settings cannot do so before their definition exists.
fn has_what_it_needs(effect: &DefinitionChange, document: &Node) -> bool {
    effect.is_addition
        || effect.definition.is_transformation()
        || effect.definition.exists_in(document)
}
