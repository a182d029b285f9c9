//! What BW would not do, why, and the way out. A refused step changes nothing.

use serde::{Deserialize, Serialize};

use super::{Request, RequestId, Warehouse};
use crate::message::{Message, Problem};

/// Its detail is the steps that would clear the way, for the page to offer.
pub type Refusal = Problem<Vec<Remedy>>;

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for Refusal {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    DeleteRequest(RequestId),
    SetGreen(RequestId),
    Activate(String),
    Run(String),
    Empty(String),
    Unschedule(String),
    /// Changing the settings of this definition.
    Settings(String),
    SystemSettings,
    /// Selective deletion in this store.
    DeleteRows(String),
    /// Deleting the request that a failed activation tried, in place of that activation.
    DeleteLoad(RequestId),
    /// Sending the rows of a refused API call as a Modify.
    Modify,
}

impl Refusal {
    pub fn offering(mut self, remedy: Remedy) -> Refusal {
        self.detail.push(remedy);
        self
    }

    /// Offers to stop the daemon that keeps a request open.
    pub fn offering_to_close(mut self, request: &Request, warehouse: &Warehouse) -> Refusal {
        let runs_it = |chain: &&String| {
            request.dtp().is_some_and(|dtp| {
                warehouse.model.chains[*chain].dtps().any(|name| *name == dtp.name)
            })
        };
        self.detail.extend(
            warehouse.agenda().scheduled.iter().filter(runs_it).cloned().map(Remedy::Unschedule),
        );
        self
    }

    /// For work that a red request blocks.
    pub fn blocked_by(request: RequestId, cause: impl Into<Message>) -> Refusal {
        let hint = format!("Delete request {request}, or set it green if its data is right.");
        Refusal::new(cause, hint)
            .offering(Remedy::DeleteRequest(request))
            .offering(Remedy::SetGreen(request))
    }
}
