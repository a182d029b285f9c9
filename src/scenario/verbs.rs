//! The key of a step that says what it does.

use crate::data::words::{nearest, quoted};
use crate::model::{Node, Section};

/// Each verb with its caption on the timeline.
const VERBS: [(&str, &str); 35] = [
    ("load", "Load"),
    ("run", "Run"),
    ("activate", "Activate"),
    ("expect", "Check"),
    ("correct", "Correct"),
    ("run_error_dtp", "Error DTP"),
    ("set_status", "Set status"),
    ("change", "Change"),
    ("insert", "Insert"),
    ("update", "Update"),
    ("modify", "Modify"),
    ("read", "Read"),
    ("delete", "Delete rows"),
    ("delete_request", "Delete request"),
    ("compress", "Compress"),
    ("edit", "Edit PSA"),
    ("empty", "Empty"),
    ("clean_up", "Clean up"),
    ("query", "Query"),
    ("create_adso", "Create ADSO"),
    ("change_run", "Change run"),
    ("post", "Post"),
    ("remove", "Remove"),
    ("generate", "Generate"),
    ("collect", "Collect"),
    ("fill_setup", "Fill setup"),
    ("delete_setup", "Delete setup"),
    ("clean_queue", "Clean queue"),
    ("start", "Start"),
    ("schedule", "Schedule"),
    ("unschedule", "Unschedule"),
    ("repair_chain", "Repair"),
    ("repeat_chain", "Repeat"),
    ("fail", "Inject failure"),
    ("wait", "Wait"),
];

/// A step's verb, and what it applies to.
pub fn verb(step: &Node) -> (&'static str, &str) {
    VERBS
        .iter()
        .find_map(|(verb, _)| Some((*verb, step.get(verb)?.scalar().unwrap_or_default())))
        .unwrap_or_default()
}

pub fn caption(verb: &str) -> &'static str {
    VERBS.iter().find(|known| known.0 == verb).map_or("", |known| known.1)
}

/// The one verb of a step, with the section named after it.
pub(super) fn find_verb(mut section: Section<'_>) -> Option<(&'static str, Section<'_>)> {
    let (node, all) = (section.node, || VERBS.iter().map(|verb| verb.0));
    let mut verbs = all().filter(|verb| node.get(verb).is_some());
    match (verbs.next(), verbs.next()) {
        (Some(verb), None) => {
            section.title = format!("the `{verb}` step").into();
            return Some((verb, section));
        }
        (Some(verb), Some(second)) => {
            section.problems.add(
                &section.place(second),
                format!("this step has two verbs, `{verb}` and `{second}`"),
                "Start each with its own [[step]].",
            );
        }
        _ => {
            let keys = node.entries().iter().filter(|(key, _)| {
                !["say", "as", "outcome", "rows", "where", "set", "to"].contains(&key.as_str())
            });
            let near =
                keys.filter_map(|(key, node)| Some((key, node, nearest(key, all())?))).next();
            match near {
                Some((key, node, near)) => section.problems.add(
                    &node.key(),
                    format!("a step has an unknown key {}", quoted(key)),
                    format!("Did you mean `{near}`?"),
                ),
                None => section.problems.add(
                    node,
                    "this step has no verb",
                    format!("Add one of {}.", all().collect::<Vec<_>>().join(", ")),
                ),
            }
        }
    }
    None
}
