//! Why rows could not be read, and the choices that would let them be.

use serde::{Deserialize, Serialize};

use super::Setting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}")]
pub struct Unreadable {
    pub cause: String,
    pub hint: String,
    /// The hint for a form of the page, where the other names keys of a scenario.
    pub form_hint: Option<String>,
    /// The ways to read an ambiguous file, the likeliest first. Empty if no setting is known to help.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// What to write into the step to choose this reading.
    pub setting: Setting,
    /// `“1.200” is 1 200, and QTY totals 4 600`.
    pub label: String,
}

impl Unreadable {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Unreadable {
        Unreadable { cause: cause.into(), hint: hint.into(), form_hint: None, readings: Vec::new() }
    }

    pub(super) fn with_form_hint(self, hint: impl Into<String>) -> Unreadable {
        Unreadable { form_hint: Some(hint.into()), ..self }
    }

    /// What to tell the user of a form.
    pub fn hint_in_form(&self) -> &str {
        self.form_hint.as_ref().unwrap_or(&self.hint)
    }

    pub(super) fn ambiguous(
        cause: String,
        readings: impl IntoIterator<Item = (Setting, String)>,
    ) -> Unreadable {
        let readings: Vec<Reading> =
            readings.into_iter().map(|(setting, label)| Reading { setting, label }).collect();
        let choices: Vec<String> = readings
            .iter()
            .map(|reading| format!("`{}` ({})", reading.setting, reading.label))
            .collect();
        Unreadable { readings, ..Unreadable::new(cause, format!("Set {}.", choices.join(" or "))) }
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
