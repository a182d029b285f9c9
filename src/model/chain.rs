//! A process chain: steps, and links that start each from earlier ones.
//!
//! ```toml
//! steps = [
//!     { name = "load", run = "TO_ORDERS" },
//!     { activate = "ORDERS" },                                # after the one before succeeds
//!     { run_error_dtp = "TO_ORDERS", after = "load:error" },
//! ]
//! ```

use super::{Node, ObjectKind, Role};
use crate::language::DecisionFormula;
use crate::message;
use crate::message::Message;

/// What a link calls the start of its chain.
pub const CHAIN_START: &str = "start";

/// What a step of a chain does. SAP calls this the process type.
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

    pub fn title(self) -> Message {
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

    /// What a chain's step works on. A decision has no subject.
    pub fn subject_of(step: &Node) -> &str {
        match Process::of_step(step) {
            Process::Decide => "",
            process => step.get(process.keyword()).and_then(Node::scalar).unwrap_or_default(),
        }
    }

    /// What a process is called that is given no name, as in `run-to_orders`.
    pub(super) fn name_after_work(self, subject: &str) -> String {
        let key = self.keyword();
        if subject.is_empty() { key.into() } else { format!("{key}-{}", subject.to_lowercase()) }
    }

    pub fn takes_dtp(self) -> bool {
        matches!(self, Self::Run | Self::RunErrors | Self::Realtime)
    }

    /// Whether this process can work on an object of this kind.
    pub fn takes(self, kind: ObjectKind, has_extractor: bool) -> bool {
        match self {
            Self::Activate => kind.role() == Role::Keyed || kind == ObjectKind::DataMartAdso,
            Self::Compress => kind.role() == Role::Additive,
            Self::Load | Self::Collect => has_extractor,
            Self::ChangeRun => kind == ObjectKind::Attributes,
            Self::CleanUp => kind.has_housekeeping(),
            Self::Empty => kind != ObjectKind::SourceTable,
            Self::Run | Self::RunErrors | Self::Realtime | Self::Chain | Self::Decide => false,
        }
    }
}

/// How a process must end for a link to fire, as the text spells it after the colon.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Success,
    Error,
    Always,
    /// A decision's condition holds. It counts from 0.
    Condition(usize),
    Else,
}

impl Ending {
    /// `load:error` as its process and its ending. Without a colon, a link waits for success.
    pub(super) fn split_link(link: &str) -> (&str, &str) {
        link.split_once(':').unwrap_or((link, "success"))
    }

    pub(super) fn parse(text: &str) -> Option<Ending> {
        Some(match text {
            "success" => Ending::Success,
            "error" => Ending::Error,
            "always" => Ending::Always,
            "else" => Ending::Else,
            number => Ending::Condition(number.parse::<usize>().ok()?.checked_sub(1)?),
        })
    }

    /// The link that waits for a process to end in this way.
    pub(super) fn link_from(&self, process: &str) -> String {
        match self {
            Ending::Success => process.into(),
            Ending::Error => format!("{process}:error"),
            Ending::Always => format!("{process}:always"),
            Ending::Condition(index) => format!("{process}:{}", index + 1),
            Ending::Else => format!("{process}:else"),
        }
    }
}

/// Whether links could tell this name from the chain's start and from an ending.
pub(super) fn can_name_process(name: &str) -> bool {
    name != CHAIN_START && !name.contains(':')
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

/// How several links start one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collector {
    /// Fires when all links have.
    And,
    /// Fires once for every link.
    Or,
    /// Fires on the first link only.
    Exor,
}

pub struct ChainStep {
    pub name: String,
    pub process: Process,
    pub subject: String,
    pub conditions: Vec<DecisionFormula>,
    pub after: Vec<Link>,
    pub collector: Collector,
    /// For a load.
    pub full: bool,
    /// For a compression.
    pub zero_elimination: bool,
    /// For a clean-up: how many of the newest requests stay.
    pub keep: usize,
    pub retries: usize,
    /// In milliseconds, like the other durations.
    pub retry_wait: u64,
    /// A duration in place of the cost model's.
    pub takes: Option<u64>,
    /// For the real-time daemon: how long it keeps its requests open.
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
        let is_awaited = match self.on {
            None => true,
            // A decision succeeds whichever branch it picks.
            Some(Signal::Success) => signal != Signal::Error,
            Some(awaited) => signal == awaited,
        };
        self.from == from && is_awaited
    }
}

/// The stem, with a number if it is taken: `run-a`, `run-a-2`.
pub(super) fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    std::iter::once(stem.into())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .expect("the numbers have no end")
}

/// A name for each process. Each pair has the name that the user gave, if any, and a stem that
/// `name_after_work` made. Without a given name of its own, a process gets its stem, numbered if
/// that is taken.
pub(super) fn unique_names(processes: &[(Option<&str>, String)]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (given, stem) in processes {
        let is_used = |name: &str| names.iter().any(|used| used == name);
        let is_taken =
            |name: &str| is_used(name) || processes.iter().any(|(given, _)| *given == Some(name));
        let name = match given.filter(|name| !is_used(name)) {
            Some(given) => given.into(),
            None => free_name(stem, is_taken),
        };
        names.push(name);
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
        let stem = step.process.name_after_work(&step.subject);
        // The editor names a step after its work, and numbers it if that name is taken.
        let is_generated = |name: &str| {
            let suffix = name.strip_prefix(&stem);
            suffix.is_some_and(|suffix| !suffix.contains(char::is_alphabetic))
        };
        self.given_name(index).filter(|name| !is_generated(name))
    }

    /// A name for each step that stays the same when other steps come or go.
    fn lasting_names(&self) -> Vec<String> {
        let given_and_stem = |(index, step): (usize, &ChainStep)| {
            (self.given_name(index), step.process.name_after_work(&step.subject))
        };
        let processes: Vec<_> = self.steps.iter().enumerate().map(given_and_stem).collect();
        unique_names(&processes)
    }

    /// For each step of an earlier definition of this chain, its position in this one, if it is
    /// still there.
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
                // The only step with this work is the same one, even if it has been renamed.
                [only] if !had_twin => Some(only),
                _ => alike.into_iter().find(|&index| names[index] == *name),
            }
        };
        earlier.steps.iter().zip(&earlier_names).map(position).collect()
    }

    /// The DTPs that the chain runs, apart from error DTPs.
    pub fn dtps(&self) -> impl Iterator<Item = &String> {
        self.steps
            .iter()
            .filter(|step| matches!(step.process, Process::Run | Process::Realtime))
            .map(|step| &step.subject)
    }
}
