//! Older spellings, for callers that do not use `keys` yet.

use super::ObjectKind::*;
use super::{ErrorHandling, Node, ObjectKind, Process, ProviderKind};

pub type Choices<T> = &'static [(&'static str, T)];

pub fn name_of<T: PartialEq>(choices: Choices<T>, value: T) -> &'static str {
    choices.iter().find(|choice| choice.1 == value).map_or("", |choice| choice.0)
}

impl ErrorHandling {
    pub const CHOICES: Choices<ErrorHandling> = &[
        ("stop", Self::Stop),
        ("off", Self::Off),
        ("request-red", Self::RequestRed),
        ("request-green", Self::RequestGreen),
    ];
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
}

impl Process {
    /// What a chain's step does, with the key that says so.
    pub fn of(step: &Node) -> (&'static str, Process) {
        *Process::CHOICES
            .iter()
            .find(|(key, _)| step.get(key).is_some())
            .unwrap_or(&Process::CHOICES[0])
    }

    /// As in "Run TO_ORDERS".
    pub fn describe(step: &Node) -> String {
        format!("{} {}", Process::of(step).1.title(), Process::subject_of(step)).trim_end().into()
    }
}

impl ObjectKind {
    pub fn title(self) -> &'static str {
        match self {
            DataSource => "DataSource",
            StandardDso => "standard DSO",
            WriteOptimizedDso => "write-optimized DSO",
            DirectUpdateDso => "direct-update DSO",
            Cube => "InfoCube",
            StandardAdso => "standard ADSO",
            StagingAdso => "staging ADSO",
            CorporateMemoryAdso => "corporate-memory ADSO",
            DataMartAdso => "data-mart ADSO",
            DirectUpdateAdso => "direct-update ADSO",
            Attributes => "attribute table",
            Texts => "text table",
            SourceTable => "source table",
        }
    }
}

impl ProviderKind {
    pub fn title(self) -> &'static str {
        ["MultiProvider", "InfoSet", "CompositeProvider"][self as usize]
    }
}
