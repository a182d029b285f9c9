//! Why rows could not be read, and the choices that would let them be.

use serde::{Deserialize, Serialize};

use super::Setting;
use crate::message::{Message, Problem};

pub type Unreadable = Problem<WaysToRead>;

impl std::fmt::Display for Unreadable {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message.fmt(out)
    }
}

impl std::error::Error for Unreadable {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaysToRead {
    /// The hint for a form of the page, where the other names keys of a scenario.
    pub form_hint: Option<Message>,
    /// The ways to read an ambiguous file, the likeliest first. Empty if no setting is known to help.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// What to write into the step to choose this reading.
    pub setting: Setting,
    /// `“1.200” is 1 200, and QTY totals 4 600`.
    pub label: Message,
}

impl Unreadable {
    pub(super) fn with_form_hint(mut self, hint: impl Into<Message>) -> Unreadable {
        self.detail.form_hint = Some(hint.into());
        self
    }

    /// What to tell the user of a form.
    pub fn hint_in_form(&self) -> &Message {
        self.detail.form_hint.as_ref().unwrap_or(&self.hint)
    }

    pub(super) fn ambiguous(
        cause: impl Into<Message>,
        readings: impl IntoIterator<Item = (Setting, String)>,
    ) -> Unreadable {
        let readings: Vec<Reading> = readings
            .into_iter()
            .map(|(setting, label)| Reading { setting, label: label.into() })
            .collect();
        let choices: Vec<String> = readings
            .iter()
            .map(|reading| format!("`{}` ({})", reading.setting, reading.label))
            .collect();
        Unreadable::new(cause, format!("Set {}.", choices.join(" or ")))
            .with_detail(WaysToRead { form_hint: None, readings })
    }
}

impl From<std::io::Error> for Unreadable {
    fn from(error: std::io::Error) -> Unreadable {
        match error.kind() {
            std::io::ErrorKind::NotFound => Unreadable::new(
                "there is no such file",
                "Check its name, and supply it with the scenario.",
            ),
            _ => Unreadable::new(
                error.to_string(),
                "Check that the file is still there, and unchanged.",
            ),
        }
    }
}
