//! Definitions and settings in plain words, for those who never see the scenario's text.

use super::assignment::{Assignment, DefinitionPath};
use crate::message;
use crate::message::Message;
use crate::model::keys::transformation::RULES;
use crate::model::{Node, SectionKind, Value};

/// A value of more bytes would crowd out its sentence.
const LONGEST_VALUE: usize = 200;

impl DefinitionPath {
    /// What a sentence calls the definition: "C2", or "the system".
    pub fn subject(&self) -> Message {
        if self.section() == SectionKind::Settings {
            message!(TheSystem)
        } else {
            Message::verbatim(self.name())
        }
    }

    /// The name with its kind, as in "the InfoCube C2".
    pub fn in_words(&self) -> Message {
        message!(DefinitionWithKind { section: self.section().keyword(), name: self.name() })
    }

    /// Says what a step does to this definition, given the model before and after the step.
    pub fn change_in_words(&self, before: &Node, after: &Node) -> Message {
        let owner = self.subject();
        let changes = self.differences(self.read(before), self.read(after));
        if let [only] = &changes[..]
            && let Some(value) = only.value.as_ref().and_then(value_in_words)
        {
            return message!(ChangeSetsValue { setting: only.setting_in_words(), owner, value });
        }
        let settings = changes.iter().map(Assignment::setting_in_words);
        message!(ChangeSetsSeveral { settings, owner })
    }
}

impl Assignment {
    /// The setting, as in "the package size".
    pub fn setting_in_words(&self) -> Message {
        match &self.keys[..] {
            [] => message!(SettingIsWholeDefinition),
            [key, field, ..] if key == RULES.name => message!(SettingIsRule { field }),
            [key, ..] => {
                let term = self.definition.section().key(key).and_then(|key| key.term());
                term.unwrap_or_else(|| message!(SettingByKey { key }))
            }
        }
    }
}

/// `None` for what does not fit into a sentence, such as a routine or a filter.
fn value_in_words(node: &Node) -> Option<Message> {
    let fits = |text: &&str| (1..=LONGEST_VALUE).contains(&text.len()) && !text.contains('\n');
    match &node.value {
        Value::Flag(true) => Some(message!(SettingValueOn)),
        Value::Flag(false) => Some(message!(SettingValueOff)),
        Value::Text(_) | Value::Bare(_) => node.scalar().filter(fits).map(Message::verbatim),
        Value::List(items) if items.is_empty() => Some(message!(SettingValueNone)),
        Value::List(items) => {
            let items: Option<Vec<&str>> =
                items.iter().map(|item| item.scalar().filter(fits)).collect();
            Some(message!(SettingValueList { items: items? }))
        }
        Value::Table(_) => None,
    }
}
