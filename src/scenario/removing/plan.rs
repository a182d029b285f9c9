//! The plan of a removal: all that it takes along, and the text that is left.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

use crate::message;
use crate::message::Message;
use crate::model::SectionKind;
use crate::scenario::model_history::DefinitionPath;
use crate::scenario::{Scenario, Verb, subject_of};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removal {
    /// The definition that the user removes, and then the definitions that go with it.
    pub definitions: Vec<RemovedDefinition>,
    /// What the definitions that stay lose.
    pub losses: Vec<Loss>,
    /// The steps that go.
    pub steps: Vec<StepMention>,
    /// Steps that stay, and lose a column of their rows or one of their values.
    pub narrowed_steps: Vec<StepMention>,
    /// Steps that stay and will not go as they did, each with the reason. Only a run of the
    /// scenario finds these.
    pub hindered_steps: Vec<(StepMention, Message)>,
    /// Whether goals, buttons or answers of a lesson name something that goes.
    pub changes_lesson: bool,
    /// The scenario after the removal.
    pub text: String,
    /// For each step of `text`, its position before. A step that the removal adds has none.
    pub origins: Vec<Option<usize>>,
    /// A hash of the text that the plan was made for.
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

    /// Where a position among the steps before the removal lies after it.
    pub fn position(&self, before: usize) -> usize {
        self.origins.iter().take_while(|origin| origin.is_none_or(|origin| origin < before)).count()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemovedDefinition {
    pub section: SectionKind,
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
        // A `change` goes by its definition's name, and not by its whole path.
        let definition = DefinitionPath::parse(subject).filter(|_| verb == Verb::Change);
        let subject = definition.as_ref().map_or(subject, DefinitionPath::name);
        StepMention { index, verb, subject: subject.into() }
    }

    /// Such as "3. Run TO_ORDERS".
    pub fn title(&self) -> Message {
        let verb = self.verb.caption();
        message!(StepMention { step: self.index + 1, verb, subject: &self.subject })
    }
}

/// A part that a definition loses.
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

    pub fn sentence(&self) -> Message {
        let owner = &self.owner;
        match &self.part {
            LostPart::KeyField(field) => message!(RemovalLosesKeyField { owner, field }),
            LostPart::Field(field) => message!(RemovalLosesField { owner, field }),
            LostPart::Rule(field) => message!(RemovalLosesRule { owner, field }),
            LostPart::Filter(field) => message!(RemovalLosesFilter { owner, field }),
            LostPart::Transformation(name) => message!(RemovalLosesTransformation { owner, name }),
            LostPart::Store(store) => message!(RemovalLosesStore { owner, store }),
            LostPart::Join(store) => message!(RemovalLosesJoin { owner, store }),
            LostPart::JoinCondition(field) => message!(RemovalLosesJoinCondition { owner, field }),
            LostPart::Process { verb, subject } => {
                message!(RemovalLosesProcess { owner, verb, subject })
            }
            LostPart::Entry { setting, name } => {
                message!(RemovalLosesEntry { owner, name, setting })
            }
        }
    }
}
