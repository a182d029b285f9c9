//! The buttons under a message: a refusal's remedies, and the fixes that a problem names.

use super::{Command, Notice, Offer, Rewrite};
use crate::engine::{Remedy, Warehouse};
use crate::model::{Fix, Node, change_keys};
use crate::scenario::Verb;

impl Offer {
    pub(super) fn of(remedy: &Remedy, warehouse: &Warehouse) -> Offer {
        let label = match remedy {
            Remedy::DeleteRequest(id) | Remedy::DeleteLoad(id) => {
                format!("Delete request {id} from {}…", warehouse.request(*id).object)
            }
            Remedy::SetGreen(id) => format!("Set request {id} green"),
            Remedy::Activate(object) => format!("Activate {object}"),
            Remedy::Unschedule(chain) => format!("Unschedule {chain}"),
            Remedy::Run(dtp) => format!("Run {dtp}"),
            Remedy::Empty(object) => format!("Empty {object}…"),
            Remedy::DeleteRows(object) => format!("Delete rows from {object}…"),
            Remedy::SystemSettings => "System settings…".into(),
            Remedy::Modify => "Send it as Modify".into(),
            Remedy::Settings(name) => return Offer::of_settings(name),
        };
        Offer { label, remedy: remedy.clone() }
    }

    fn of_settings(name: &str) -> Offer {
        Offer { label: format!("Settings of {name}…"), remedy: Remedy::Settings(name.into()) }
    }
}

impl Notice {
    /// With a button for each fix that it names, given the command that was refused. Where the fix is
    /// a change to that command, the button sends it again with the change.
    pub fn with_fixes_for(mut self, refused: &Command) -> Notice {
        for fix in self.problems.iter().filter_map(|problem| problem.fix()) {
            match fixed(refused, fix) {
                Some(command) => self.choices.push((fix.label.clone(), command)),
                None => self.offers.push(Offer::of_settings(&fix.definition)),
            }
        }
        self.offers.dedup();
        self.choices.dedup();
        if let Command::Act(call) = refused {
            for offer in self.offers.extract_if(.., |offer| offer.remedy == Remedy::Modify) {
                self.choices.push((offer.label, Command::Act(as_modify(call))));
            }
        }
        self
    }
}

/// The command with the fix made, if it is the command that defines what the fix changes.
fn fixed(command: &Command, fix: &Fix) -> Option<Command> {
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

fn as_modify(call: &Node) -> Node {
    Node::table(call.entries().iter().map(|(key, value)| {
        let key = if matches!(Verb::named(key), Some(Verb::Insert | Verb::Update)) {
            Verb::Modify.keyword()
        } else {
            key
        };
        (key, value.clone())
    }))
}
