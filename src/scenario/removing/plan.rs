//! All that a removal takes along, as facts and as the sentences that tell them.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use crate::scenario::model_history::DefinitionPath;
use crate::scenario::{Scenario, Verb, subject_of};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removal {
    /// The one that was asked for, and then those that go with it.
    pub definitions: Vec<RemovedDefinition>,
    /// What the definitions that stay lose.
    pub losses: Vec<Loss>,
    pub steps: Vec<StepMention>,
    /// Steps that stay, and lose a column of their rows or one of their values.
    pub narrowed_steps: Vec<StepMention>,
    /// Steps that stay and will not go as they did, each with the reason. Only a run of the scenario finds these.
    pub hindered_steps: Vec<(StepMention, crate::message::Message)>,
    /// Whether goals, buttons or answers of a lesson name something that goes.
    pub changes_lesson: bool,
    /// The scenario after the removal.
    pub text: String,
    /// For each step of `text`, its position before. One that the removal had to add has none.
    pub origins: Vec<Option<usize>>,
    /// Of the text that it was planned for.
    pub(super) fingerprint: u64,
}

pub(super) fn fingerprint(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

impl Removal {
    pub fn is_made_for(&self, text: &str) -> bool {
        self.fingerprint == fingerprint(text)
    }

    /// Lists one more step among those that go. The text is the caller's to change.
    pub fn add_step(&mut self, step: StepMention) {
        self.origins.retain(|origin| *origin != Some(step.index));
        self.narrowed_steps.retain(|narrowed| narrowed.index != step.index);
        self.steps.insert(self.steps.partition_point(|earlier| earlier.index < step.index), step);
    }

    /// The position that stands for having taken so many of the steps before the removal.
    pub fn position(&self, before: usize) -> usize {
        self.origins.iter().take_while(|origin| origin.is_none_or(|origin| origin < before)).count()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemovedDefinition {
    pub section: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepMention {
    /// Counts from 0.
    pub index: usize,
    pub verb: Verb,
    pub subject: String,
}

impl StepMention {
    pub fn of(scenario: &Scenario, index: usize) -> StepMention {
        let verb = scenario.verb_at(index);
        let subject = subject_of(&scenario.steps[index]);
        let subject = if verb == Verb::Change {
            DefinitionPath::of(subject).name().into()
        } else {
            subject.into()
        };
        StepMention { index, verb, subject }
    }
}

impl fmt::Display for StepMention {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}. {} {}", self.index + 1, self.verb.caption(), self.subject)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    /// The name of the definition that loses the part.
    pub owner: String,
    pub part: LostPart,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LostPart {
    KeyField(String),
    Field(String),
    /// The rule that fills this field.
    Rule(String),
    /// A DTP's condition on this field.
    Filter(String),
    /// The transformation that a DTP used.
    Transformation(String),
    /// A part of a provider's union.
    Store(String),
    Join(String),
    JoinCondition(String),
    Process {
        verb: String,
        subject: String,
    },
    /// A name in any other setting.
    Entry {
        setting: String,
        name: String,
    },
}

impl Loss {
    /// Whether figures can change in a way that the name of the part does not give away.
    pub fn is_warning(&self) -> bool {
        matches!(
            self.part,
            LostPart::KeyField(_)
                | LostPart::Filter(_)
                | LostPart::Transformation(_)
                | LostPart::JoinCondition(_)
        )
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = &self.owner;
        match &self.part {
            LostPart::KeyField(field) => write!(
                out,
                "{field} is a key field of {owner}. Rows that differ only in {field} will have the same key, and can overwrite each other."
            ),
            LostPart::Field(field) => write!(out, "{owner} loses the field {field}."),
            LostPart::Rule(field) => write!(out, "{owner} loses the rule for {field}."),
            LostPart::Filter(field) => {
                write!(
                    out,
                    "{owner} loses its filter on {field}, and will bring the rows that it kept out."
                )
            }
            LostPart::Transformation(name) => write!(
                out,
                "{owner} loses the rules and routines of {name}, and will assign fields of the same name directly."
            ),
            LostPart::Store(store) => write!(out, "{owner} loses its part {store}."),
            LostPart::Join(store) => write!(out, "{owner} loses its join with {store}."),
            LostPart::JoinCondition(field) => {
                write!(out, "{owner} will not join on {field}, so more rows can match each other.")
            }
            LostPart::Process { verb, subject } => {
                write!(out, "{owner} loses the process `{verb} {subject}`.")
            }
            LostPart::Entry { setting, name } => {
                write!(out, "{owner} loses {name} from its setting `{setting}`.")
            }
        }
    }
}
