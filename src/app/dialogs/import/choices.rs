//! What the user has decided about a file in its preview.

use std::rc::Rc;

use stagelab::data::Kind;
use stagelab::files::{Proposal, Setting, SettingKey, SettingValue, Unreadable};
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct Choices {
    pub settings: Vec<Setting>,
    /// These stay in view, so that an answer can be changed.
    pub answered: Vec<Unreadable>,
    /// By field name, as they are typed.
    pub types: Vec<(String, String)>,
    /// The fields that were put into the key or taken out of it.
    key_ticks: Vec<(String, bool)>,
}

pub enum Choice {
    Sheet(String),
    Encoding(String),
    HeaderLines(usize),
    Answer(Unreadable, Setting),
    Type { field: String, text: String },
    Key { field: String, is_in_key: bool },
}

impl Choices {
    /// The types as far as they are complete.
    pub fn sound_types(&self) -> Vec<(String, String)> {
        self.types.iter().filter(|(_, text)| text.parse::<Kind>().is_ok()).cloned().collect()
    }

    pub fn has_shortened_key(&self) -> bool {
        self.key_ticks.iter().any(|(_, is_in_key)| !is_in_key)
    }

    /// The proposal with the key that is ticked.
    pub fn applied_to(&self, proposal: &Proposal) -> Proposal {
        let is_in_key = |name: &&String| {
            let tick = self.key_ticks.iter().find(|(field, _)| field == *name);
            tick.map_or(proposal.key.contains(name), |(_, is_in_key)| *is_in_key)
        };
        let characteristics = proposal
            .fields
            .iter()
            .filter(|field| !field.is_key_figure && !field.holds_record_modes);
        Proposal {
            key: characteristics.map(|field| &field.name).filter(is_in_key).cloned().collect(),
            ..proposal.clone()
        }
    }

    fn set(&mut self, setting: Setting) {
        self.settings.retain(|other| other.key != setting.key);
        self.settings.push(setting);
    }
}

fn replace<T>(entries: &mut Vec<(String, T)>, field: String, value: T) {
    entries.retain(|(other, _)| *other != field);
    entries.push((field, value));
}

impl Reducible for Choices {
    type Action = Choice;

    fn reduce(self: Rc<Self>, choice: Choice) -> Rc<Self> {
        let mut choices = Rc::unwrap_or_clone(self);
        match choice {
            Choice::Sheet(name) => {
                // Another sheet has other columns and other questions.
                choices.settings.retain(|setting| setting.key == SettingKey::Encoding);
                choices = Choices { settings: choices.settings, ..Choices::default() };
                choices.set(Setting::new(SettingKey::Sheet, name.as_str()));
            }
            Choice::Encoding(label) => {
                choices.set(Setting::new(SettingKey::Encoding, label.as_str()))
            }
            Choice::HeaderLines(lines) => {
                choices.set(Setting::new(SettingKey::HeaderLines, SettingValue::Number(lines)))
            }
            Choice::Answer(question, setting) => {
                if !choices.answered.contains(&question) {
                    choices.answered.push(question);
                }
                choices.set(setting);
            }
            Choice::Type { field, text } => replace(&mut choices.types, field, text),
            Choice::Key { field, is_in_key } => replace(&mut choices.key_ticks, field, is_in_key),
        }
        Rc::new(choices)
    }
}

/// A callback that makes a choice out of an event.
pub fn choosing<Event: 'static>(
    choices: &UseReducerHandle<Choices>,
    choice: impl Fn(Event) -> Choice + 'static,
) -> Callback<Event> {
    let dispatcher = choices.dispatcher();
    Callback::from(move |event| dispatcher.dispatch(choice(event)))
}
