//! What the user has decided about a file in its preview: settings, answers, types and the key.

use std::rc::Rc;

use stagelab::data::Kind;
use stagelab::files::{Proposal, Setting, SettingKey, SettingValue, Unreadable};
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct ImportChoices {
    pub settings: Vec<Setting>,
    /// These questions stay in view, so that an answer can be changed.
    pub answered: Vec<Unreadable>,
    /// By field name, as they are typed.
    pub types: Vec<(String, String)>,
    /// The fields that were put into the key or taken out of it.
    key_ticks: Vec<(String, bool)>,
}

pub enum ImportChoice {
    Sheet(String),
    Encoding(String),
    HeaderLines(usize),
    Answer { question: Unreadable, setting: Setting },
    Type { field: String, text: String },
    Key { field: String, is_in_key: bool },
}

impl ImportChoices {
    /// The types that are complete, and not still being typed.
    pub fn valid_types(&self) -> Vec<(String, String)> {
        self.types.iter().filter(|(_, text)| text.parse::<Kind>().is_ok()).cloned().collect()
    }

    pub fn type_of(&self, field: &str) -> Option<&String> {
        self.types.iter().find(|(name, _)| name == field).map(|(_, text)| text)
    }

    pub fn has_shortened_key(&self) -> bool {
        self.key_ticks.iter().any(|(_, is_in_key)| !is_in_key)
    }

    /// The proposal with the key that is ticked.
    pub fn applied_to(&self, proposal: &Proposal) -> Proposal {
        let mut key = Vec::new();
        for field in &proposal.fields {
            let tick = self.key_ticks.iter().find(|(name, _)| *name == field.name);
            let is_ticked = tick.map_or(proposal.key.contains(&field.name), |(_, tick)| *tick);
            if is_ticked && !field.is_key_figure && !field.holds_record_modes {
                key.push(field.name.clone());
            }
        }
        Proposal { key, ..proposal.clone() }
    }

    fn set(&mut self, setting: Setting) {
        self.settings.retain(|other| other.key != setting.key);
        self.settings.push(setting);
    }
}

impl Reducible for ImportChoices {
    type Action = ImportChoice;

    fn reduce(self: Rc<Self>, choice: ImportChoice) -> Rc<Self> {
        let mut choices = Rc::unwrap_or_clone(self);
        match choice {
            ImportChoice::Sheet(name) => {
                // Another sheet has other columns and other questions.
                choices.settings.retain(|setting| setting.key == SettingKey::Encoding);
                choices = ImportChoices { settings: choices.settings, ..ImportChoices::default() };
                choices.set(Setting::new(SettingKey::Sheet, name.as_str()));
            }
            ImportChoice::Encoding(label) => {
                choices.set(Setting::new(SettingKey::Encoding, label.as_str()))
            }
            ImportChoice::HeaderLines(lines) => {
                choices.set(Setting::new(SettingKey::HeaderLines, SettingValue::Number(lines)))
            }
            ImportChoice::Answer { question, setting } => {
                if !choices.answered.contains(&question) {
                    choices.answered.push(question);
                }
                choices.set(setting);
            }
            ImportChoice::Type { field, text } => replace(&mut choices.types, field, text),
            ImportChoice::Key { field, is_in_key } => {
                replace(&mut choices.key_ticks, field, is_in_key)
            }
        }
        Rc::new(choices)
    }
}

fn replace<T>(entries: &mut Vec<(String, T)>, field: String, value: T) {
    entries.retain(|(other, _)| *other != field);
    entries.push((field, value));
}

/// A callback that makes a choice out of an event.
pub fn choice_callback<Event: 'static>(
    choices: &UseReducerHandle<ImportChoices>,
    choice: impl Fn(Event) -> ImportChoice + 'static,
) -> Callback<Event> {
    let dispatcher = choices.dispatcher();
    Callback::from(move |event| dispatcher.dispatch(choice(event)))
}
