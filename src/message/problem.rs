//! Why a model, a file or a step cannot be taken, and what to do about it.
//!
//! There is one type for all of them. Each layer adds the detail that only it knows:
//!
//! | Name | About | Its detail |
//! |---|---|---|
//! | `Unreadable` | a user's rows | the readings of an ambiguous file |
//! | `CodeProblem` | a formula or routine | the place in the code |
//! | `Diagnostic` | the scenario | the place in its text, and the words for a form |
//! | `Refusal` | a step that BW would not do | the steps that would clear the way |

use serde::{Deserialize, Serialize};

use super::Message;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem<Detail> {
    /// What is wrong.
    pub message: Message,
    /// The way out.
    pub hint: Message,
    pub detail: Detail,
}

impl<Detail: Default> Problem<Detail> {
    pub fn new(message: impl Into<Message>, hint: impl Into<Message>) -> Problem<Detail> {
        Problem { message: message.into(), hint: hint.into(), detail: Detail::default() }
    }
}

impl<Detail> Problem<Detail> {
    /// The same problem, as another layer knows it.
    pub fn with_detail<Other>(self, detail: Other) -> Problem<Other> {
        Problem { message: self.message, hint: self.hint, detail }
    }
}
