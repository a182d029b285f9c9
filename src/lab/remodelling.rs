//! What a settings form does to the model: from now on, as a step, or from the start, as a what-if.
//!
//! A form sends its definition as it showed it and as the user left it. Only the settings that
//! differ between the two are changed.

use serde::{Deserialize, Serialize};

use super::{Command, Lab, Notice};
use crate::data::words::list;
use crate::model::Node;
use crate::scenario::Verb;
use crate::scenario::model_history::{Assignment, DefinitionPath, ModelHistory, change_step};

/// The settings that the user changed in the form of one definition.
pub struct FormChange {
    definition: DefinitionPath,
    assignments: Vec<Assignment>,
    /// The model at the user's position, as it is and with the change.
    present: Node,
    wanted: Node,
}

/// What each way of applying a form's change does beyond the obvious, a sentence for each thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChangePreview {
    pub from_start: Vec<String>,
    pub from_now_on: Vec<String>,
}

impl FormChange {
    pub fn new(lab: &Lab, path: &str, before: &Node, after: &Node) -> FormChange {
        let present = lab.warehouse().model().document.clone();
        let definition = DefinitionPath::of(path);
        let mut assignments = definition.differences(Some(before), Some(after));
        if !definition.exists_in(&present) && !assignments.is_empty() {
            // The form of a transformation opens before the model has one written out.
            let ends =
                ["source", "target"].map(|end| definition.assign(&[end], after.get(end).cloned()));
            assignments.splice(..0, ends);
        }
        let mut wanted = present.clone();
        assignments.iter().for_each(|assignment| assignment.apply(&mut wanted));
        FormChange { definition, assignments, present, wanted }
    }

    /// The definition as it would be from now on. One that the model lacks is as its form has it.
    pub fn definition(&self, shown: &Node) -> Node {
        if self.definition.exists_in(&self.wanted) {
            self.definition.settings_in(&self.wanted)
        } else {
            shown.clone()
        }
    }

    /// The step that makes the change from now on. `None` if nothing differs.
    pub fn step(&self) -> Option<Node> {
        let differs = self.definition.differs(&self.present, &self.wanted);
        differs.then(|| change_step(&self.definition, &self.present, &self.wanted))
    }

    /// What holds from the start if the form is applied that way.
    pub fn assignments_from_start(&self, lab: &Lab) -> Result<&[Assignment], Notice> {
        if !self.assignments.is_empty() {
            return Ok(&self.assignments);
        }
        // Whoever applies an untouched form from the start most likely wants what they changed earlier.
        let before = ModelHistory::of(lab.scenario()).original(&self.definition);
        let after = self.definition.settings_in(&self.present);
        let changed = self.definition.differences(Some(&before), Some(&after));
        if changed.is_empty() || !self.definition.exists_in(&self.present) {
            return Ok(&[]);
        }
        let settings = list(changed.iter().map(Assignment::setting_in_words));
        let mut notice = Notice::new(
            "Nothing is changed in this form.",
            format!("Earlier steps changed {settings}."),
        );
        let command = Command::Change {
            path: self.definition.keys().join("."),
            before,
            after,
            from_start: true,
        };
        notice.choices.push(("Make those changes hold from the start".into(), command));
        Err(notice)
    }

    /// What the variant is called that keeps the scenario as it was without this change.
    pub fn name_of_variant_before(&self) -> crate::message::Message {
        format!("Before {} changed", self.definition.subject()).into()
    }

    pub fn preview(&self, lab: &Lab) -> ChangePreview {
        let mut preview = ChangePreview::default();
        let history = ModelHistory::of(lab.scenario());
        let settings = self.assignments.iter().filter(|assignment| !assignment.is_end());
        let mut steps: Vec<usize> =
            settings.flat_map(|assignment| history.steps_that_set(assignment)).collect();
        steps.sort_unstable();
        steps.dedup();
        let numbers = list(steps.iter().map(|step| step + 1));
        preview.from_start.extend(match steps.len() {
            0 => None,
            1 => Some(format!("This replaces what step {numbers} sets.")),
            _ => Some(format!("This replaces what steps {numbers} set.")),
        });
        if let Some(next) = steps.iter().find(|&&step| step >= lab.played.len()) {
            preview
                .from_now_on
                .push(format!("This holds until step {} changes it again.", next + 1));
        }
        let brought_forward = history.from_start(&self.assignments).brought_forward;
        preview.from_start.extend(brought_forward.iter().map(ToString::to_string));
        preview
    }
}

/// The step that adds a definition. Its name must be free at all times, or a later step would overwrite it.
pub fn addition(lab: &Lab, section: &str, name: &str, definition: Node) -> Result<Node, Notice> {
    if name.is_empty() || name.contains(['.', '"']) {
        return Err(Notice::new("It needs a name.", "Use letters, digits, _, - and /."));
    }
    let history = ModelHistory::of(lab.scenario());
    let Some(other) = history.find(name) else {
        return Ok(Node::table([
            (Verb::Change.keyword(), format!("{section}.{name}").into()),
            ("to", definition),
        ]));
    };
    let other_name = other.definition.name();
    let message = match other.since.filter(|&step| step >= lab.played.len()) {
        Some(step) => format!("The name {other_name} is taken by what step {} adds.", step + 1),
        None => format!("The name {other_name} is taken."),
    };
    let free_name = history.unused_name(name);
    let mut notice = Notice::new(message, "Choose another.");
    let label = format!("Name it {free_name}");
    notice.choices.push((
        label.into(),
        Command::Add { section: section.into(), name: free_name, definition },
    ));
    Err(notice)
}
