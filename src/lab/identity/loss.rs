//! What an edit takes away from a later step, and the words for it.

use serde::{Deserialize, Serialize};

use crate::data::words::list;
use crate::engine::{Refusal, RequestId};

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    RequestGone {
        id: RequestId,
        object: String,
    },
    /// Requests were made one for each of the source's, and are no more, or the other way round.
    RequestRegrouped {
        id: RequestId,
        object: String,
    },
    /// The name goes by position and has meant no request so far.
    RequestAppears {
        name: String,
    },
    RowGone {
        values: Vec<String>,
    },
    /// It selects rows by their record numbers, in a request that holds other rows.
    RecordsShift,
    /// It sets the same fields of the same row as the user's new step.
    Overwrites {
        fields: Vec<String>,
    },
    Refused(Refusal),
    /// The scenario would no longer be sound with it.
    Unsound {
        problem: String,
    },
    /// A file that cannot be read keeps the scenario from running as far as this step.
    Unchecked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    /// The step's position after the edit.
    pub step: usize,
    pub cause: Cause,
    /// False if the step, left in the scenario, would be unsound or act on another request or row.
    pub can_stay: bool,
}

/// A step that the user has to decide about before an edit is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AffectedStep {
    /// Its position before the edit. The steps within a lesson's own tables have none.
    pub index: Option<usize>,
    pub title: String,
    pub reason: String,
}

impl Cause {
    pub fn sentence(&self) -> String {
        match self {
            Cause::RequestGone { id, object } => {
                format!("It needs request {id} of {object}, which would not be made before it.")
            }
            Cause::RequestRegrouped { id, object } => {
                format!("It needs request {id} of {object}, whose rows would be divided among requests in another way.")
            }
            Cause::RequestAppears { name } => format!("So far there is no request {name}, and it would act on one."),
            Cause::RowGone { values } => {
                format!(
                    "It needs the row `{}`, which would be gone, changed, or no longer told apart from an equal row.",
                    values.join(" | ")
                )
            }
            Cause::RecordsShift => "It selects rows by their record numbers, which may come to mean other rows.".into(),
            Cause::Overwrites { fields } => {
                format!("It sets {} in the same row, and would overwrite your change.", list(fields))
            }
            Cause::Refused(refusal) => format!("It would be refused. {}", refusal.message),
            Cause::Unsound { problem } => format!("It could no longer be taken: {problem}."),
            Cause::Unchecked => {
                "It names a request by its position, which cannot be checked while a file cannot be read.".into()
            }
        }
    }
}
