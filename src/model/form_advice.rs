//! How a problem is put to someone who fills in a form and has never seen the scenario's text.
//!
//! ```text
//! in the text:  dtp.TO_CUBE has no `source`. Add `source = "NAME"`.
//! in a form:    Source: this cannot be left empty.
//! ```

use serde::{Deserialize, Serialize};

use super::Node;
use crate::message::Message;

/// Whatever is missing here is the same as in the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FormAdvice {
    pub(super) message: Option<Message>,
    pub(super) hint: Option<Message>,
    /// The line within the typed rows.
    pub(super) line: Option<usize>,
    /// The key whose control the message calls "this". Away from that control, a form puts its
    /// label first.
    pub key: Option<String>,
    pub fix: Option<Fix>,
}

/// The change that a hint names, for a button to make.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub label: Message,
    /// The name of the definition to change.
    pub definition: String,
    key: String,
    /// Without a value, the key is left out.
    value: Option<Node>,
}

impl Fix {
    pub fn set(
        label: impl Into<Message>,
        definition: &str,
        key: &str,
        value: impl Into<Node>,
    ) -> Fix {
        Fix { value: Some(value.into()), ..Fix::remove(label, definition, key) }
    }

    pub fn remove(label: impl Into<Message>, definition: &str, key: &str) -> Fix {
        Fix { label: label.into(), definition: definition.into(), key: key.into(), value: None }
    }

    pub fn applied_to(&self, definition: &Node) -> Node {
        let mut fixed = definition.clone();
        fixed.put(&[&self.key], self.value.clone());
        fixed
    }
}
