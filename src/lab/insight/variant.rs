//! Other versions of a scenario: to replay, and to keep.
//!
//! Both come from one revision of the model's history, so a what-if gives the tables that
//! adopting it gives.

use std::rc::Rc;

use super::Variant;
use crate::lab::{Lab, Notice};
use crate::message;
use crate::message::Message;
use crate::model::{Diagnostic, Model, Node, Problems, Value};
use crate::scenario::Scenario;
use crate::scenario::model_history::{Assignment, FromStart, ModelHistory};

/// A node as a TOML value.
pub fn toml(node: &Node) -> String {
    let quoted = |text: &str| toml_edit::Value::from(text).to_string();
    match &node.value {
        Value::Text(text) => quoted(text),
        Value::Bare(text) => text.clone(),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(toml).collect::<Vec<_>>().join(", "))
        }
        Value::Table(entries) => {
            let entry = |(key, node): &(String, Node)| {
                format!("{} = {}", toml_edit::Key::new(key), toml(node))
            };
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}

/// A variant, ready to be replayed.
pub struct Alternative {
    pub scenario: Scenario,
    /// For each position in the base, the one that matches it here. Missing if the steps are
    /// unrelated.
    pub positions: Option<Vec<usize>>,
    /// What else had to hold from the start, a sentence for each thing.
    pub notes: Vec<Message>,
}

impl Alternative {
    pub fn of(base: &Scenario, variant: &Variant) -> Result<Alternative, Notice> {
        let (text, positions) = match variant {
            Variant::Overrides(overrides) => return Alternative::overridden(base, overrides),
            Variant::Text(text) | Variant::Earlier(text) => (text, None),
            Variant::Extended { text, positions } => (text, Some(positions.clone())),
        };
        let scenario = Scenario::parse(text, &[])?;
        // A fix that was stored with its positions may be for an earlier text.
        let fits = |positions: &Vec<usize>| {
            positions.len() == base.steps.len() + 1
                && positions.is_sorted_by(|earlier, later| earlier < later)
                && positions.last() == Some(&scenario.steps.len())
        };
        if !positions.as_ref().is_none_or(fits) {
            return Err(Notice::new(
                message!(InsightFixOutdated),
                message!(InsightFixOutdatedHint),
            ));
        }
        Ok(Alternative { scenario, positions, notes: Vec::new() })
    }

    /// The same steps with other settings from the start. A step that no longer fits is refused
    /// when its turn comes.
    pub fn overridden(
        base: &Scenario,
        overrides: &[(String, String)],
    ) -> Result<Alternative, Notice> {
        let FromStart { revision, brought_forward } =
            sound_from_start(base, &Assignment::of_overrides(overrides)?)?;
        let model = Rc::new(Model::read(&revision.start, None, &Problems::default()));
        Ok(Alternative {
            scenario: Scenario { model, steps: revision.steps(&base.steps), ..copy(base) },
            positions: Some(revision.positions(base.steps.len())),
            notes: brought_forward.iter().map(|note| note.sentence()).collect(),
        })
    }
}

fn sound_from_start(
    base: &Scenario,
    assignments: &[Assignment],
) -> Result<FromStart, Vec<Diagnostic>> {
    let from_start = ModelHistory::of(base).from_start(assignments);
    let problems = from_start.revision.problems();
    if problems.is_empty() {
        return Ok(from_start);
    }
    // Their places are in the base's text, which has no such problem.
    Err(problems.into_iter().map(Diagnostic::without_place).collect())
}

/// A scenario for a replay to own.
pub fn copy(base: &Scenario) -> Scenario {
    base.with_steps(base.steps.clone())
}

/// A variant that the user has chosen to keep, as the text that takes the place of the scenario's.
pub struct Adoption {
    pub text: String,
    /// As in [`Alternative`].
    positions: Option<Vec<usize>>,
}

impl Adoption {
    pub fn of(base: &Scenario, variant: &Variant) -> Result<Adoption, Notice> {
        match variant {
            Variant::Overrides(overrides) => {
                Adoption::from_start(base, &Assignment::of_overrides(overrides)?)
            }
            _ => Alternative::of(base, variant)
                .map(|other| Adoption { text: other.scenario.text, positions: other.positions }),
        }
    }

    /// The position in the new text that matches the lab's.
    pub fn position(&self, lab: &Lab) -> usize {
        let begun = lab.played.len();
        match &self.positions {
            Some(positions) => positions[begun],
            None if begun == lab.scenario().steps.len() => usize::MAX,
            None => begun,
        }
    }

    /// The text keeps its comments.
    pub fn from_start(base: &Scenario, assignments: &[Assignment]) -> Result<Adoption, Notice> {
        let revision = sound_from_start(base, assignments).map_err(Notice::for_form)?.revision;
        Ok(Adoption {
            text: revision.text(&base.text),
            positions: Some(revision.positions(base.steps.len())),
        })
    }
}

/// The scenario's text as the variant has it from the start. Overrides keep its comments.
pub fn apply(text: &str, variant: &Variant) -> Result<String, Notice> {
    let adoption = Adoption::of(&Scenario::parse(text, &[])?, variant)?;
    Ok(Scenario::parse(&adoption.text, &[])?.text)
}
