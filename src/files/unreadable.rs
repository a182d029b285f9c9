//! Why rows could not be read, and the choices that would let them be.
//!
//! A file that can be read in more than one way is never guessed at. It is refused with a
//! *question*: a problem that lists each reading together with the setting that chooses it.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::setting::Setting;
use crate::message;
use crate::message::{Message, Problem};

/// Its message goes on from "the file cannot be read:".
pub type Unreadable = Problem<WaysToRead>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaysToRead {
    /// The hint for a form of the page, where the problem's hint names keys of a scenario.
    pub form_hint: Option<Message>,
    /// The ways to read an ambiguous file, the likeliest first. Empty if no setting can help.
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
    /// The question about a file that has these readings.
    pub(super) fn ambiguous(cause: Message, readings: Vec<Reading>) -> Unreadable {
        let choices = readings.iter().map(|Reading { setting, label }| {
            message!(FileReading { setting: setting.to_string(), meaning: label })
        });
        let hint = message!(FileReadingsHint { readings: choices });
        Unreadable::new(cause, hint).with_detail(WaysToRead { form_hint: None, readings })
    }

    pub(super) fn with_form_hint(mut self, hint: Message) -> Unreadable {
        self.detail.form_hint = Some(hint);
        self
    }

    /// What to tell the user of a form.
    pub fn hint_in_form(&self) -> &Message {
        self.detail.form_hint.as_ref().unwrap_or(&self.hint)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(out)
    }
}

impl std::error::Error for Unreadable {}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Unreadable {
        if error.kind() == io::ErrorKind::NotFound {
            return Unreadable::new(message!(FileIsMissing), message!(FileIsMissingHint));
        }
        Unreadable::new(Message::verbatim(error.to_string()), message!(FileAccessHint))
    }
}

/// A heading or a sheet's name in quotation marks, as an item of a list.
pub(super) fn quoted_item(text: impl AsRef<str>) -> Message {
    message!(FileQuotedItem { text: text.as_ref() })
}
