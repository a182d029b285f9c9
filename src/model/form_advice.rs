//! How a problem is put to someone who fills in a form and has never seen the scenario's text.
//!
//! ```text
//! in the text:  dtp.TO_CUBE has no `source`. Add `source = "NAME"`.
//! in a form:    Source: this cannot be left empty.
//! ```

use serde::{Deserialize, Serialize};

use super::{Diagnostic, Node};
use crate::message::Message;

/// Whatever is missing here is the same as in the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FormAdvice {
    message: Option<Message>,
    hint: Option<Message>,
    /// The line within the typed rows.
    line: Option<usize>,
    /// The key whose control the message calls "this". Away from that control, a form puts its label first.
    pub key: Option<String>,
    pub fix: Option<Fix>,
}

/// The change that a hint names, for a button to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: String,
    /// The name of the definition to change.
    pub definition: String,
    key: String,
    /// Without one, the key is left out.
    value: Option<Node>,
}

impl Fix {
    pub fn set(label: &str, definition: &str, key: &str, value: impl Into<Node>) -> Fix {
        Fix { value: Some(value.into()), ..Fix::remove(label, definition, key) }
    }

    pub fn remove(label: &str, definition: &str, key: &str) -> Fix {
        Fix { label: label.into(), definition: definition.into(), key: key.into(), value: None }
    }

    pub fn applied_to(&self, definition: &Node) -> Node {
        let mut fixed = definition.clone();
        fixed.put(&[&self.key], self.value.clone());
        fixed
    }
}

impl Diagnostic {
    fn advising(mut self, change: impl FnOnce(&mut FormAdvice)) -> Diagnostic {
        change(self.detail.form.get_or_insert_default());
        self
    }

    pub fn form_message(self, message: impl Into<Message>) -> Diagnostic {
        self.advising(|advice| advice.message = Some(message.into()))
    }

    pub fn form_hint(self, hint: impl Into<Message>) -> Diagnostic {
        self.advising(|advice| advice.hint = Some(hint.into()))
    }

    pub fn form_line(self, line: usize) -> Diagnostic {
        self.advising(|advice| advice.line = Some(line))
    }

    pub fn about(self, key: &str) -> Diagnostic {
        self.advising(|advice| advice.key = Some(key.into()))
    }

    pub fn fixed_by(self, fix: Fix) -> Diagnostic {
        self.advising(|advice| advice.fix = Some(fix))
    }

    pub fn fix(&self) -> Option<&Fix> {
        self.detail.form.as_ref()?.fix.as_ref()
    }

    /// The same problem in a form's words, and in its place.
    pub fn in_form_words(mut self) -> Diagnostic {
        if let Some(advice) = &mut self.detail.form {
            self.message = advice.message.take().unwrap_or(self.message);
            self.hint = advice.hint.take().unwrap_or(self.hint);
        }
        self
    }

    /// The same problem in a form's words, with no place in the scenario's text.
    pub fn for_form(self) -> Diagnostic {
        let line = self.detail.form.as_ref().and_then(|advice| advice.line);
        self.in_form_words().without_place().with_line(line)
    }
}
