//! A request: one load, transfer or activation, as the monitor knows it.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Phase;
use super::schedule::Slot;
use super::store::StoredPackage;
use crate::data::{Field, Rows, Selection};
use crate::message;
use crate::message::Message;
use crate::model::{Dtp, PackageStage};

/// Requests count from 1 across the whole warehouse.
pub type RequestId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Green,
    /// Still running.
    Yellow,
    Red,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["green", "yellow", "red"][self as usize]
    }
}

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

#[derive(Clone, Debug, Default)]
pub struct PackageLog {
    pub rows: usize,
    /// Semantic groups in a transfer, keys in an activation.
    pub groups: usize,
    pub slot: Slot,
    pub written: usize,
    /// The rows that failed or were held, by position.
    pub faults: Vec<(u32, Rc<Fault>)>,
    /// The rows that a formula or routine left out, by position. Some may have failed as well.
    pub skipped: Vec<u32>,
    /// Why a routine or formula ended it.
    pub abort: Option<Message>,
    pub dropped: bool,
    /// A transfer's temporary storage.
    pub stages: Option<Stages>,
}

/// A package after each stage. Most columns are shared with the source and the target.
#[derive(Clone, Debug)]
pub struct Stages {
    pub extracted: Rows,
    /// From here on, a row's record number is the place of the extracted row that it comes from.
    pub started: Option<StoredPackage>,
    pub transformed: StoredPackage,
    pub merged: StoredPackage,
    pub ended: Option<StoredPackage>,
}

impl Stages {
    pub fn new(extracted: Rows, target_width: usize) -> Stages {
        let nothing = StoredPackage { rows: Rows::empty(target_width), records: None };
        Stages {
            extracted,
            started: None,
            transformed: nothing.clone(),
            merged: nothing,
            ended: None,
        }
    }

    pub fn written(&self) -> &StoredPackage {
        self.ended.as_ref().unwrap_or(&self.merged)
    }

    /// A stage without a routine is the same as the stage before it.
    pub fn get(&self, stage: PackageStage) -> StoredPackage {
        let extracted = || StoredPackage { rows: self.extracted.clone(), records: None };
        match stage {
            PackageStage::Extracted => extracted(),
            PackageStage::Started => self.started.clone().unwrap_or_else(extracted),
            PackageStage::Transformed => self.transformed.clone(),
            PackageStage::Merged => self.merged.clone(),
            PackageStage::Ended => self.written().clone(),
        }
    }

    pub(super) fn drop_results(&mut self) {
        (self.merged, self.ended) =
            (StoredPackage { rows: self.merged.rows.slice(0..0), records: None }, None);
    }
}

/// Why a row was not written. All rows with the same fault share one of these.
#[derive(Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// The source field at fault.
    pub field: Option<String>,
    /// A few words for a badge, as in "not a number".
    pub label: Message,
    pub message: Message,
    /// The message as the `MESSAGE` column has it, once somebody has read that.
    english: OnceCell<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    Error,
    /// The row is sound, but waits behind a row that is not.
    Held,
    /// The row had an error, and has been edited on the error stack since.
    Corrected,
}

impl Fault {
    fn new(kind: FaultKind, field: Option<&Field>, label: Message, message: Message) -> Rc<Fault> {
        let field = field.map(|field| field.name.clone());
        Rc::new(Fault { kind, field, label, message, english: OnceCell::new() })
    }

    pub fn error(
        field: Option<&Field>,
        label: impl Into<Message>,
        message: impl Into<Message>,
    ) -> Rc<Fault> {
        Fault::new(FaultKind::Error, field, label.into(), message.into())
    }

    pub fn held(message: Message) -> Rc<Fault> {
        Fault::new(FaultKind::Held, None, message!(FaultLabelHeld), message)
    }

    pub fn corrected() -> Rc<Fault> {
        let label = message!(FaultLabelCorrected);
        Fault::new(FaultKind::Corrected, None, label, message!(RowIsCorrected))
    }

    pub fn is_held(&self) -> bool {
        self.kind == FaultKind::Held
    }

    /// The cell of the `REASON` column.
    pub fn reason(&self) -> &'static str {
        match self.kind {
            FaultKind::Held => "held",
            FaultKind::Error | FaultKind::Corrected => "error",
        }
    }

    /// The cell of the `MESSAGE` column. An `expect` step can compare it, so it is always English.
    pub fn english(&self) -> &str {
        self.english.get_or_init(|| self.message.in_english())
    }
}

impl PackageLog {
    pub fn errors(&self) -> usize {
        self.faults.iter().filter(|(_, fault)| !fault.is_held()).count()
    }

    pub fn fault(&self, row: u32) -> Option<&Rc<Fault>> {
        self.faults.binary_search_by_key(&row, |fault| fault.0).ok().map(|at| &self.faults[at].1)
    }

    /// How many rows were left out without a fault.
    pub fn skips(&self) -> usize {
        self.skipped.iter().filter(|&&row| self.fault(row).is_none()).count()
    }
}

impl Request {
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

    /// A technical name in BW's style that is the same for everyone who runs the scenario.
    pub fn guid(&self) -> String {
        let prefix = match self.kind {
            RequestKind::Load => "REQU_",
            RequestKind::Transfer(..) => "DTPR_",
            RequestKind::Activation => "ODSR_",
        };
        let number =
            Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("{}/{}", self.object, self.id).as_bytes())
                .as_u128();
        let digit = |place: u32| char::from_digit((number / 36u128.pow(place) % 36) as u32, 36);
        prefix.chars().chain((0..25).rev().filter_map(digit)).collect::<String>().to_uppercase()
    }
}
