//! What an edit takes away from a later step: its request, its row, or the state that it needs.

use crate::engine::{Refusal, RequestId};
use crate::message;
use crate::message::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum LossCause {
    /// The request that the step names is not made before it.
    RequestGone { id: RequestId, object: String },
    /// The DTP's setting "request by request" has changed, so the request holds other rows.
    RequestRegrouped { id: RequestId, object: String },
    /// The step names a position that had no request, and would have one.
    RequestAppears { name: String },
    /// The row with these values cannot be found again.
    RowGone { values: Vec<String> },
    /// The step selects rows by their record numbers, in a request that holds other rows.
    RecordsShift,
    /// The step sets the same fields of the same row as the user's new step.
    Overwrites { fields: Vec<String> },
    /// The step was taken in the original run, and would be refused.
    Refused(Refusal),
    /// The step would be a mistake in the edited scenario.
    Unsound { problem: Message },
    /// A file that cannot be read keeps the scenario from running as far as this step.
    Unchecked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StepLoss {
    /// The step's position after the edit.
    pub step: usize,
    pub cause: LossCause,
    /// False if the step, left in the scenario, would be unsound or act on another request or row.
    pub can_stay: bool,
}

impl LossCause {
    pub fn sentence(&self) -> Message {
        match self {
            LossCause::RequestGone { id, object } => {
                message!(StepLosesRequest { request: *id, object })
            }
            LossCause::RequestRegrouped { id, object } => {
                message!(StepRequestRegrouped { request: *id, object })
            }
            LossCause::RequestAppears { name } => message!(StepGainsRequest { name }),
            LossCause::RowGone { values } => message!(StepLosesRow { row: values.join(" | ") }),
            LossCause::RecordsShift => message!(StepRecordsShift),
            LossCause::Overwrites { fields } => message!(StepOverwritesChange { fields }),
            LossCause::Refused(refusal) => {
                message!(StepWouldBeRefused).followed_by(refusal.message.clone())
            }
            LossCause::Unsound { problem } => message!(StepWouldBeUnsound { problem }),
            LossCause::Unchecked => message!(StepCannotBeChecked),
        }
    }
}
