//! Turns the fixes that a notice names into buttons.
//!
//! A problem's [`Fix`] says which key of which definition to change. If the refused command is the
//! one that defines it, the button sends that command again with the change. Otherwise the button
//! opens the definition's settings.

use super::{Command, Notice, RemedyOffer, Rewrite};
use crate::engine::Remedy;
use crate::model::{Fix, Node, change_keys};
use crate::scenario::Verb;

impl Notice {
    /// Adds the buttons that depend on the command that was refused.
    pub fn with_fixes_for(mut self, refused: &Command) -> Notice {
        for fix in self.problems.iter().filter_map(|problem| problem.fix()) {
            match with_fix(refused, fix) {
                Some(command) => self.choices.push((fix.label.clone(), command)),
                None => self.offers.push(RemedyOffer::of_settings(&fix.definition)),
            }
        }
        self.offers.dedup();
        self.choices.dedup();

        // The engine can only name this remedy, since it does not have the step that was sent.
        if let Command::Act(step) = refused {
            for offer in self.offers.extract_if(.., |offer| offer.remedy == Remedy::Modify) {
                self.choices.push((offer.label, Command::Act(as_modify(step))));
            }
        }
        self
    }
}

/// The command with the fix made, if it is the command that defines what the fix changes.
fn with_fix(command: &Command, fix: &Fix) -> Option<Command> {
    let mut command = command.clone();
    let definition = match &mut command {
        Command::Add { name, definition, .. } if *name == fix.definition => definition,
        Command::Change { path, after, .. }
            if change_keys(path).get(1) == Some(&fix.definition.as_str()) =>
        {
            after
        }
        Command::Rewrite(Rewrite::Lesson { form, .. }) if fix.definition == "lesson" => form,
        _ => return None,
    };
    *definition = fix.applied_to(definition);
    Some(command)
}

/// The same call of the direct-update API, as the Modify that both inserts and updates.
fn as_modify(step: &Node) -> Node {
    Node::table(step.entries().iter().map(|(key, value)| {
        let is_call = matches!(Verb::named(key), Some(Verb::Insert | Verb::Update));
        let key = if is_call { Verb::Modify.keyword() } else { key };
        (key, value.clone())
    }))
}
