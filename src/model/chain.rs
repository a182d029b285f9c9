//! A process chain: steps, and links that start each from earlier ones.
//!
//! ```toml
//! steps = [
//!     { name = "load", run = "TO_ORDERS" },
//!     { activate = "ORDERS" },                                # after the one before succeeds
//!     { run_error_dtp = "TO_ORDERS", after = "load:error" },
//! ]
//! ```

use super::{Choices, ObjectKind, Role};
use crate::language::Decision;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Process {
    Run,
    Activate,
    Load,
    RunErrors,
    Compress,
    ChangeRun,
    CleanUp,
    Empty,
    Collect,
    Realtime,
    Chain,
    Decide,
}

impl Process {
    pub const CHOICES: Choices<Process> = &[
        ("run", Self::Run),
        ("activate", Self::Activate),
        ("load", Self::Load),
        ("run_error_dtp", Self::RunErrors),
        ("compress", Self::Compress),
        ("change_run", Self::ChangeRun),
        ("clean_up", Self::CleanUp),
        ("empty", Self::Empty),
        ("collect", Self::Collect),
        ("realtime", Self::Realtime),
        ("chain", Self::Chain),
        ("decide", Self::Decide),
    ];

    pub fn title(self) -> &'static str {
        [
            "Run",
            "Activate",
            "Load",
            "Error DTP",
            "Compress",
            "Change run",
            "Clean up",
            "Empty",
            "Collect",
            "Real-time",
            "Chain",
            "Decide",
        ][self as usize]
    }

    pub fn takes_dtp(self) -> bool {
        matches!(self, Self::Run | Self::RunErrors | Self::Realtime)
    }

    /// Whether it can work on an object of this kind.
    pub fn takes(self, kind: ObjectKind, has_extractor: bool) -> bool {
        match self {
            Self::Activate => kind.role() == Role::Keyed || kind == ObjectKind::DataMartAdso,
            Self::Compress => kind.role() == Role::Additive,
            Self::Load | Self::Collect => has_extractor,
            Self::ChangeRun => kind == ObjectKind::Attributes,
            Self::CleanUp => kind.has_housekeeping(),
            Self::Empty => kind != ObjectKind::SourceTable,
            _ => false,
        }
    }
}

/// How a step ends, as far as links care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Success,
    Error,
    /// A decision's condition that held, from 0. One past the last is "else".
    Branch(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// `None` is the chain's start.
    pub from: Option<usize>,
    /// `None` fires on any end.
    pub on: Option<Signal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collector {
    /// Fires when all links have.
    And,
    /// Fires once for every link.
    Or,
    /// Fires on the first link only.
    Exor,
}

impl Collector {
    pub const CHOICES: Choices<Collector> = &[("and", Self::And), ("or", Self::Or), ("exor", Self::Exor)];
}

pub struct ChainStep {
    pub name: String,
    pub process: Process,
    pub subject: String,
    pub conditions: Vec<Decision>,
    pub after: Vec<Link>,
    pub collector: Collector,
    /// For a load.
    pub full: bool,
    /// For a compression.
    pub zero_elimination: bool,
    pub keep: usize,
    pub retries: usize,
    pub retry_wait: u64,
    /// A duration in place of the cost model's.
    pub takes: Option<u64>,
    pub close_after: u64,
}

pub struct Chain {
    pub name: String,
    pub steps: Vec<ChainStep>,
    pub streaming: bool,
    /// Without a period it is started by API.
    pub period: Option<u64>,
}

impl Link {
    pub fn fires(&self, from: Option<usize>, signal: Signal) -> bool {
        self.from == from && self.on.is_none_or(|on| on == signal || (on == Signal::Success && signal != Signal::Error))
    }
}

impl Chain {
    /// The DTPs that it runs.
    pub fn dtps(&self) -> impl Iterator<Item = &String> {
        self.steps
            .iter()
            .filter(|step| matches!(step.process, Process::Run | Process::Realtime))
            .map(|step| &step.subject)
    }
}
