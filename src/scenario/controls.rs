//! The controls that a lesson can hide, and which of them a learner needs to take a step.

use super::{Lesson, verb};
use crate::model::{Model, Node, Role, UpdateMode, change_keys};

/// The parts of the page that a lesson can show, each with what it is.
pub const CONTROLS: [(&str, &str); 14] = [
    ("load", "Load and edit rows"),
    ("run", "Run a DTP"),
    ("activate", "Activate"),
    ("errors", "Work the error stack"),
    ("settings", "DTP settings and rules"),
    ("manage", "The ⋯ menus"),
    ("requests", "Delete or set requests"),
    ("clock", "Clock and chains"),
    ("model", "Modelling"),
    ("monitor", "Monitor"),
    ("chains", "Chain editor"),
    ("query", "Query"),
    ("what-if", "What if"),
    ("text", "Scenario text"),
];
/// Keys that say something about a step, and not what it does.
const REMARKS: [&str; 3] = ["say", "as", "outcome"];

/// Whether two steps do the same, whatever is said about them.
pub fn do_the_same(one: &Node, other: &Node) -> bool {
    let is_within = |step: &Node, other: &Node| {
        let mut deeds = step.entries().iter().filter(|(key, _)| !REMARKS.contains(&key.as_str()));
        deeds.all(|(key, value)| other.get(key) == Some(value))
    };
    is_within(one, other) && is_within(other, one)
}

impl Lesson {
    /// A hidden control without which a learner cannot take this step, in a situation with this model.
    pub fn lacks(&self, step: &Node, model: &Model) -> Option<(&'static str, &'static str)> {
        let controls = controls_for(step, model);
        let is_offered = self.buttons.iter().any(|(_, prepared)| do_the_same(prepared, step))
            || controls.iter().any(|control| self.hidden.iter().all(|hidden| hidden != control));
        CONTROLS.into_iter().find(|(name, _)| !is_offered && controls.first() == Some(name))
    }
}

/// Each of these is enough to take the step in the page. The most direct comes first.
fn controls_for(step: &Node, model: &Model) -> &'static [&'static str] {
    let (verb, subject) = verb(step);
    let is_on = |key: &str| step.get(key).is_some_and(|value| *value != false.into());
    let is_direct = model.objects.get(subject).is_some_and(|object| object.role() == Role::Direct);
    let is_collected = model.objects.get(subject).and_then(|object| object.extractor.as_ref());
    let is_collected =
        is_collected.is_some_and(|extractor| extractor.update_mode != UpdateMode::Direct);
    match verb {
        "expect" => &[],
        "query" => &["query"],
        // This card's button is Collect, which leaves the InfoPackage to its menu.
        "load" if is_collected => &["manage"],
        "load" | "post" | "remove" | "collect" | "insert" | "update" | "modify" | "read" => {
            &["load", "manage"]
        }
        "delete" if is_direct => &["load", "manage"],
        "edit" => &["load"],
        "run" if is_on("repair") || is_on("without_data") => &["manage"],
        "run" => &["run"],
        "activate" if is_on("until") || step.get("condense") == Some(&false.into()) => &["manage"],
        "activate" => &["activate", "manage"],
        "change_run" => &["activate"],
        "correct" | "run_error_dtp" => &["errors"],
        "set_status" | "delete_request" => &["requests"],
        "wait" | "start" | "schedule" | "unschedule" | "repair_chain" | "repeat_chain" => {
            &["clock", "chains"]
        }
        "fail" => &["chains"],
        "change" => controls_for_change(subject, model),
        _ => controls_for_menu(subject, model),
    }
}

fn controls_for_change(path: &str, model: &Model) -> &'static [&'static str] {
    let keys = change_keys(path);
    let name = keys.get(1).copied().unwrap_or_default();
    let is_new = keys.len() == 2 && model.section_of(name).is_none();
    match keys[0] {
        "transformation" => &["settings"],
        "settings" => &["model"],
        "chain" if is_new => &["chains", "model"],
        _ if is_new => &["model"],
        "dtp" => &["settings"],
        "chain" => &["chains", "manage"],
        "field" => &["manage", "model"],
        _ => controls_for_menu(name, model),
    }
}

/// The ways to an object's ⋯ menu. An extractor's Extract button opens it too.
fn controls_for_menu(name: &str, model: &Model) -> &'static [&'static str] {
    match model.objects.get(name).and_then(|object| object.extractor.as_ref()) {
        Some(extractor) if extractor.update_mode == UpdateMode::Direct => &["manage", "load"],
        _ => &["manage"],
    }
}
