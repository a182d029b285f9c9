//! A process chain: steps, and links that start each from earlier ones.
//!
//! ```toml
//! steps = [
//!     { name = "load", run = "TO_ORDERS" },
//!     { activate = "ORDERS" },                                # after the one before succeeds
//!     { run_error_dtp = "TO_ORDERS", after = "load:error" },
//! ]
//! ```

use super::{Choices, Node, ObjectKind, Role, name_of};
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

    pub const ALL: [Process; 12] = [
        Self::Run,
        Self::Activate,
        Self::Load,
        Self::RunErrors,
        Self::Compress,
        Self::ChangeRun,
        Self::CleanUp,
        Self::Empty,
        Self::Collect,
        Self::Realtime,
        Self::Chain,
        Self::Decide,
    ];

    /// The key that gives a chain's step this work.
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Activate => "activate",
            Self::Load => "load",
            Self::RunErrors => "run_error_dtp",
            Self::Compress => "compress",
            Self::ChangeRun => "change_run",
            Self::CleanUp => "clean_up",
            Self::Empty => "empty",
            Self::Collect => "collect",
            Self::Realtime => "realtime",
            Self::Chain => "chain",
            Self::Decide => "decide",
        }
    }

    pub fn named(keyword: &str) -> Option<Process> {
        Process::ALL.into_iter().find(|process| process.keyword() == keyword)
    }

    /// What a chain's step does. One that does not say counts as a run.
    pub fn of_step(step: &Node) -> Process {
        let is_named = |process: &Process| step.get(process.keyword()).is_some();
        Process::ALL.into_iter().find(is_named).unwrap_or(Process::Run)
    }

    pub fn title(self) -> crate::message::Message {
        use crate::message;
        match self {
            Self::Run => message!(ProcessTitleRun),
            Self::Activate => message!(ProcessTitleActivate),
            Self::Load => message!(ProcessTitleLoad),
            Self::RunErrors => message!(ProcessTitleRunErrors),
            Self::Compress => message!(ProcessTitleCompress),
            Self::ChangeRun => message!(ProcessTitleChangeRun),
            Self::CleanUp => message!(ProcessTitleCleanUp),
            Self::Empty => message!(ProcessTitleEmpty),
            Self::Collect => message!(ProcessTitleCollect),
            Self::Realtime => message!(ProcessTitleRealtime),
            Self::Chain => message!(ProcessTitleChain),
            Self::Decide => message!(ProcessTitleDecide),
        }
    }

    /// What a chain's step does, with the key that says so.
    pub fn of(step: &Node) -> (&'static str, Process) {
        *Process::CHOICES
            .iter()
            .find(|(key, _)| step.get(key).is_some())
            .unwrap_or(&Process::CHOICES[0])
    }

    /// What a chain's step works on. A decision has no subject.
    pub fn subject_of(step: &Node) -> &str {
        match Process::of(step) {
            (_, Process::Decide) => "",
            (key, _) => step.get(key).and_then(Node::scalar).unwrap_or_default(),
        }
    }

    /// As in "Run TO_ORDERS".
    pub fn describe(step: &Node) -> String {
        format!("{} {}", Process::of(step).1.title(), Process::subject_of(step)).trim_end().into()
    }

    /// What a process is called that is given no name, as in `run-to_orders`.
    pub(super) fn name_after_work(self, subject: &str) -> String {
        let key = name_of(Process::CHOICES, self);
        if subject.is_empty() { key.into() } else { format!("{key}-{}", subject.to_lowercase()) }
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
    pub const CHOICES: Choices<Collector> =
        &[("and", Self::And), ("or", Self::Or), ("exor", Self::Exor)];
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
        self.from == from
            && self
                .on
                .is_none_or(|on| on == signal || (on == Signal::Success && signal != Signal::Error))
    }
}

pub(super) fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.into())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .expect("the numbers have no end")
}

/// A name for each process: the one that it is given, or else the one after its work, numbered if that is taken.
pub(super) fn unique_names(processes: &[(Option<&str>, String)]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (given, stem) in processes {
        let is_used = |name: &str| names.iter().any(|used| used == name);
        let is_taken =
            |name: &str| is_used(name) || processes.iter().any(|(given, _)| *given == Some(name));
        names.push(
            given
                .filter(|name| !is_used(name))
                .map_or_else(|| free_name(stem, is_taken), String::from),
        );
    }
    names
}

impl ChainStep {
    fn does_the_same(&self, other: &ChainStep) -> bool {
        self.process == other.process && self.subject == other.subject
    }
}

impl Chain {
    /// The name of a step, unless that is only its number.
    fn given_name(&self, index: usize) -> Option<&str> {
        Some(self.steps[index].name.as_str()).filter(|name| *name != (index + 1).to_string())
    }

    /// The name of a step, if it says more than its number and its work do.
    pub fn chosen_name(&self, index: usize) -> Option<&str> {
        let step = &self.steps[index];
        self.given_name(index)
            .filter(|name| !name.starts_with(&step.process.name_after_work(&step.subject)))
    }

    fn lasting_names(&self) -> Vec<String> {
        let stems = self.steps.iter().map(|step| step.process.name_after_work(&step.subject));
        unique_names(
            &stems
                .enumerate()
                .map(|(index, stem)| (self.given_name(index), stem))
                .collect::<Vec<_>>(),
        )
    }

    /// For each step of an earlier definition of this chain, its position in this one, if it is still there.
    pub fn positions_of(&self, earlier: &Chain) -> Vec<Option<usize>> {
        let names = self.lasting_names();
        let earlier_names = earlier.lasting_names();
        let position = |(old, name): (&ChainStep, &String)| {
            let alike: Vec<usize> = (0..self.steps.len())
                .filter(|&index| self.steps[index].does_the_same(old))
                .collect();
            let had_twin =
                earlier.steps.iter().filter(|other| other.does_the_same(old)).count() > 1;
            match alike[..] {
                // It may have been renamed.
                [only] if !had_twin => Some(only),
                _ => alike.into_iter().find(|&index| names[index] == *name),
            }
        };
        earlier.steps.iter().zip(&earlier_names).map(position).collect()
    }

    /// The DTPs that it runs.
    pub fn dtps(&self) -> impl Iterator<Item = &String> {
        self.steps
            .iter()
            .filter(|step| matches!(step.process, Process::Run | Process::Realtime))
            .map(|step| &step.subject)
    }
}
