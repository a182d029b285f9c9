//! A request: one load, transfer or activation, as BW's monitor knows it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::package_log::PackageLog;
use super::request_id::RequestId;
use crate::data::Selection;
use crate::message::Message;
use crate::model::{Costs, Dtp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Green,
    /// Still running.
    Yellow,
    Red,
}

impl Status {
    /// As scenarios and the `STATUS` column spell it.
    pub fn name(self) -> &'static str {
        match self {
            Status::Green => "green",
            Status::Yellow => "yellow",
            Status::Red => "red",
        }
    }
}

/// What has become of a request's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RequestState {
    Loaded,
    /// Activated or compressed by that request.
    Activated(RequestId),
    /// Housekeeping took its rows.
    Purged,
    Deleted,
}

#[derive(Clone)]
pub enum RequestKind {
    Load,
    Transfer(Rc<Dtp>, TransferMode),
    /// Also a compression.
    Activation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferMode {
    Full,
    Delta,
    Errors,
}

/// The beats of a request, in the order in which they can occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Read,
    Check,
    Package,
    Transform,
    Compare,
    Hold,
    Write,
}

#[derive(Clone)]
pub struct Request {
    pub id: RequestId,
    pub object: String,
    /// The `3` of `ORDERS#3`. Activations have none.
    pub ordinal: Option<usize>,
    pub kind: RequestKind,
    pub status: Status,
    pub state: RequestState,
    /// The last beat that it has reached.
    pub phase: Phase,
    /// The requests that it fetched or activated.
    pub sources: Vec<RequestId>,
    /// Whether it read its source's active table.
    pub read_active: bool,
    pub filter: Selection,
    /// Rows that the filter kept out. They do not count as transferred.
    pub filtered: usize,
    pub transferred: usize,
    pub added: usize,
    pub packages: Vec<PackageLog>,
    /// For a load from a file.
    pub line_numbers: Option<Rc<crate::files::LineNumbers>>,
    pub messages: Vec<Message>,
    /// Whether some of its rows have been edited in the PSA.
    pub is_edited: bool,
    /// Simulated times.
    pub started: u64,
    pub ended: u64,
    /// Whether an injected failure ended it.
    pub broke: bool,
}

impl Request {
    /// A yellow request that has done nothing yet.
    pub(in crate::engine) fn new(
        id: RequestId,
        object: &str,
        ordinal: Option<usize>,
        kind: RequestKind,
        now: u64,
    ) -> Request {
        Request {
            id,
            object: object.into(),
            ordinal,
            kind,
            status: Status::Yellow,
            state: RequestState::Loaded,
            phase: Phase::Read,
            sources: Vec::new(),
            read_active: false,
            filter: Selection::default(),
            filtered: 0,
            transferred: 0,
            added: 0,
            packages: Vec::new(),
            line_numbers: None,
            messages: Vec::new(),
            is_edited: false,
            started: now,
            ended: now,
            broke: false,
        }
    }

    pub fn dtp(&self) -> Option<&Rc<Dtp>> {
        if let RequestKind::Transfer(dtp, _) = &self.kind { Some(dtp) } else { None }
    }

    pub fn mode(&self) -> Option<TransferMode> {
        if let RequestKind::Transfer(_, mode) = self.kind { Some(mode) } else { None }
    }

    pub fn is_activation(&self) -> bool {
        matches!(self.kind, RequestKind::Activation)
    }

    /// How a step can name it without a label.
    pub fn reference(&self) -> String {
        self.ordinal.map_or(self.id.to_string(), |ordinal| format!("{}#{ordinal}", self.object))
    }

    /// The request that has activated or compressed it.
    pub fn activation(&self) -> Option<RequestId> {
        if let RequestState::Activated(by) = self.state { Some(by) } else { None }
    }

    /// Whether the DTP of this name made it.
    pub fn is_of_dtp(&self, name: &str) -> bool {
        self.dtp().is_some_and(|dtp| dtp.name == name)
    }

    /// A technical name in BW's style that is the same for everyone who runs the scenario.
    pub fn guid(&self) -> String {
        let prefix = match self.kind {
            RequestKind::Load => "REQU_",
            RequestKind::Transfer(..) => "DTPR_",
            RequestKind::Activation => "ODSR_",
        };
        let seed = format!("{}/{}", self.object, self.id);
        let number = Uuid::new_v5(&Uuid::NAMESPACE_OID, seed.as_bytes()).as_u128();
        let digit = |place: u32| char::from_digit((number / 36u128.pow(place) % 36) as u32, 36);
        prefix.chars().chain((0..25).rev().filter_map(digit)).collect::<String>().to_uppercase()
    }

    /// When each package starts and ends, in microseconds from the request's start.
    pub fn package_times(&self, costs: &Costs) -> Vec<(u64, u64)> {
        let row_cost = match self.kind {
            RequestKind::Load => costs.load_row,
            RequestKind::Transfer(..) => costs.transfer_row,
            RequestKind::Activation => costs.activation_row,
        };
        let processes = self.packages.iter().map(|package| package.slot.process + 1).max();
        let mut free_at = vec![costs.request * 1000; processes.unwrap_or(0)];
        let mut times = Vec::with_capacity(self.packages.len());
        for package in &self.packages {
            let start = free_at[package.slot.process];
            let end = start + costs.package * 1000 + package.rows as u64 * row_cost;
            free_at[package.slot.process] = end;
            times.push((start, end));
        }
        times
    }
}
