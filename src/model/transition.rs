//! Older spellings, for callers that do not use `keys` yet.

use std::ops::RangeInclusive;

use super::ObjectKind::*;
use super::format::Noun;
use super::{
    Collector, DeltaProcess, Diagnostic, ErrorHandling, Node, ObjectKind, Process, ProviderKind,
    Section, TimePart, Value,
};
use crate::data::Aggregation;
use crate::data::calendar::Period;
use crate::data::words::{grouped, quoted};

pub type Choices<T> = &'static [(&'static str, T)];

pub fn name_of<T: PartialEq>(choices: Choices<T>, value: T) -> &'static str {
    choices.iter().find(|choice| choice.1 == value).map_or("", |choice| choice.0)
}

pub const SECTIONS: [&str; 13] = [
    "field",
    "source_table",
    "datasource",
    "dso",
    "adso",
    "cube",
    "multiprovider",
    "infoset",
    "composite",
    "transformation",
    "dtp",
    "chain",
    "settings",
];
pub const ROUTINES: [&str; 4] = ["global_part", "start_routine", "end_routine", "expert_routine"];
pub const RULE_TYPES: [&str; 8] =
    ["from", "constant", "formula", "routine", "master_data", "read_dso", "time", "translate"];

impl ErrorHandling {
    pub const CHOICES: Choices<ErrorHandling> = &[
        ("stop", Self::Stop),
        ("off", Self::Off),
        ("request-red", Self::RequestRed),
        ("request-green", Self::RequestGreen),
    ];
}

impl DeltaProcess {
    pub const CHOICES: Choices<DeltaProcess> = &[
        ("ABR", Self::Abr),
        ("AIM", Self::Aim),
        ("AIMD", Self::Aimd),
        ("AIE", Self::Aie),
        ("ADD", Self::Add),
        ("full", Self::Full),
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

impl Collector {
    pub const CHOICES: Choices<Collector> =
        &[("and", Self::And), ("or", Self::Or), ("exor", Self::Exor)];
}

impl TimePart {
    pub const CHOICES: Choices<TimePart> = &[
        ("day", Self::Whole(Period::Day)),
        ("week", Self::Whole(Period::Week)),
        ("month", Self::Whole(Period::Month)),
        ("quarter", Self::Whole(Period::Quarter)),
        ("year", Self::Whole(Period::Year)),
        ("fiscal-period", Self::FiscalPeriod),
        ("fiscal-year", Self::FiscalYear),
        ("posting-period", Self::PostingPeriod),
        ("month-of-year", Self::MonthOfYear),
        ("quarter-of-year", Self::QuarterOfYear),
        ("half-year", Self::HalfOfYear),
        ("weekday", Self::Weekday),
    ];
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

    pub fn with_article(self) -> String {
        self.indefinite().to_string()
    }
}

impl ProviderKind {
    pub fn title(self) -> &'static str {
        ["MultiProvider", "InfoSet", "CompositeProvider"][self as usize]
    }
}

pub const AGGREGATIONS: Choices<Aggregation> = &[
    ("overwrite", Aggregation::Overwrite),
    ("sum", Aggregation::Sum),
    ("min", Aggregation::Min),
    ("max", Aggregation::Max),
];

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

impl<'a> Section<'a> {
    /// `example` is a value that the hint shows.
    pub fn required(&self, key: &'static str, example: &str) -> Option<&'a Node> {
        let node = self.get(key);
        if node.is_none() {
            self.problems.push(
                self.missing(key, example)
                    .about(key)
                    .form_message("this cannot be left empty")
                    .form_hint(""),
            );
        }
        node
    }

    /// The problem that a key is left out.
    pub fn missing(&self, key: &str, example: &str) -> Diagnostic {
        Diagnostic::at(
            &self.node.key(),
            format!("{} has no `{key}`", self.title),
            format!("Add `{key} = {example}`."),
        )
    }

    pub fn text(&self, key: &'static str) -> Option<&'a str> {
        self.text_of(self.get(key)?)
    }

    pub fn flag(&self, key: &'static str, default: bool) -> bool {
        match self.get(key) {
            None => default,
            Some(Node { value: Value::Flag(flag), .. }) => *flag,
            Some(node) => {
                self.problems.add(
                    node,
                    format!("`{key}` must be true or false"),
                    "Write it without quotes.",
                );
                default
            }
        }
    }

    pub fn number(&self, key: &'static str, range: RangeInclusive<usize>) -> Option<usize> {
        let node = self.get(key)?;
        let number = if let Value::Bare(text) = &node.value { text.parse().ok() } else { None };
        let number = number.filter(|number| range.contains(number));
        if number.is_none() {
            let (least, most) = (range.start(), grouped(range.end()));
            let message = format!("`{key}` must be a whole number from {least} to {most}");
            let problem =
                Diagnostic::at(node, message, "Write it without quotes or decimals.").about(key);
            self.problems.push(
                problem
                    .form_message(format!("this must be a whole number from {least} to {most}"))
                    .form_hint(""),
            );
        }
        number
    }

    /// A length of time, in milliseconds.
    pub fn duration(&self, key: &'static str) -> Option<u64> {
        let text = self.text(key)?;
        let length = crate::data::duration::parse(text);
        if length.is_none() {
            let message = format!("{} is no length of time", quoted(text));
            let problem = self.fault(
                key,
                message,
                "Write it as in \"5m30s\", with d, h, m, s and ms, up to 366d.",
            );
            self.problems.push(
                problem
                    .about(key)
                    .form_hint("Type it as in 5m30s, with d, h, m, s and ms, up to 366d."),
            );
        }
        length
    }

    pub fn optional_choice<T: Copy>(&self, key: &'static str, choices: Choices<T>) -> Option<T> {
        let node = self.get(key)?;
        let text = node.scalar().unwrap_or_default();
        let chosen = choices.iter().find(|choice| choice.0 == text).map(|choice| choice.1);
        if chosen.is_none() {
            let all: Vec<String> =
                choices.iter().map(|choice| format!("\"{}\"", choice.0)).collect();
            let hint = format!("Use one of {}.", all.join(", "));
            let problem = Diagnostic::at(node, format!("`{key}` cannot be {}", quoted(text)), hint)
                .about(key);
            let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
            self.problems.push(
                problem
                    .form_message(format!("this cannot be {}", quoted(text)))
                    .form_hint(format!("Use one of {}.", names.join(", "))),
            );
        }
        chosen
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: Choices<T>) -> T {
        self.optional_choice(key, choices).unwrap_or(choices[0].1)
    }

    /// The items of a list, which may be left out.
    pub fn items(&self, key: &'static str) -> &'a [Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// A list of names, each with its place. A repeated name is reported.
    pub fn names(&self, key: &'static str) -> Vec<(&'a str, &'a Node)> {
        let mut names = indexmap::IndexMap::new();
        for node in self.items(key) {
            if let Some(name) = self.text_of(node)
                && names.insert(name, node).is_some()
            {
                self.problems.add(
                    node,
                    format!("`{key}` lists {name} twice"),
                    "Remove one of them.",
                );
            }
        }
        names.into_iter().collect()
    }

    /// The entries of a table under `key`.
    pub fn entries(&self, key: &'static str) -> &'a [(String, Node)] {
        let table =
            self.get(key).and_then(|node| Section::new(format!("`{key}`"), node, self.problems));
        table.map_or(&[], |table| table.node.entries())
    }
}

impl From<&str> for Noun {
    fn from(noun: &str) -> Noun {
        match noun {
            "field" => Noun::Field,
            "source table" => Noun::SourceTable,
            "source table or DataSource" => Noun::Origin,
            "DataSource" => Noun::DataSource,
            "DTP, or a store that is activated," => Noun::DtpOrStore,
            "store" => Noun::Store,
            "DSO" => Noun::Dso,
            "DTP" => Noun::Dtp,
            "chain" => Noun::Chain,
            _ => Noun::Object,
        }
    }
}
