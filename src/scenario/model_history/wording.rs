//! Definitions and settings in plain words, for those who never see the scenario's text.

use super::{Assignment, DefinitionPath};
use crate::data::words::list;
use crate::model::{Node, Value};

/// A longer value would crowd out its sentence.
const LONGEST_VALUE: usize = 200;

impl DefinitionPath {
    /// What a sentence calls it: `C2`, or `the system`.
    pub fn subject(&self) -> &str {
        if self.section() == "settings" { "the system" } else { self.name() }
    }

    /// With its kind, as in `the InfoCube C2`.
    pub fn in_words(&self) -> String {
        let kind = match self.section() {
            "settings" => return self.subject().into(),
            "source_table" => "source table",
            "datasource" => "DataSource",
            "dso" => "DSO",
            "adso" => "ADSO",
            "cube" => "InfoCube",
            "multiprovider" => "MultiProvider",
            "infoset" => "InfoSet",
            "composite" => "CompositeProvider",
            "dtp" => "DTP",
            "chain" => "process chain",
            plain => plain,
        };
        format!("the {kind} {}", self.name())
    }

    /// Says what becomes of this definition between two documents of the model.
    pub fn change_in_words(&self, before: &Node, after: &Node) -> String {
        let subject = self.subject();
        let changes = self.differences(self.read(before), self.read(after));
        let settings = list(changes.iter().map(Assignment::setting_in_words));
        let only_value = match &changes[..] {
            [only] => only.value.as_ref().and_then(value_in_words),
            _ => None,
        };
        match only_value {
            Some(value) => format!("This step sets {settings} of {subject} to {value}."),
            None => format!("This step changes {settings} of {subject}."),
        }
    }
}

impl Assignment {
    /// The setting, as in `the package size`.
    pub fn setting_in_words(&self) -> String {
        let words = match &self.keys[..] {
            [] => "definition".into(),
            [rules, field, ..] if rules == "rules" => format!("rule for {field}"),
            [key, ..] => key_in_words(key),
        };
        format!("the {words}")
    }
}

/// Most keys are plain words already. The others are called as their forms call them.
fn key_in_words(key: &str) -> String {
    let words = match key {
        "key" => "key fields",
        "data" => "data fields",
        "steps" => "processes",
        "processes" => "number of processes",
        "parts" => "stores",
        "table" => "source table",
        "errors" => "error handling",
        "max_errors" => "most errors in a package",
        "sids" => "SID setting",
        "caption" => "heading in a file",
        "time_dependent" => "time-dependent attributes",
        "init_from" => "source of the first delta",
        "extract_from" => "place of extraction",
        "delete_overlapping" => "deletion of overlapping requests",
        "safety_lower" => "lower safety interval",
        "safety_upper" => "upper safety interval",
        "request_ms" => "milliseconds for a request",
        "package_ms" => "milliseconds for a package",
        "load_row_us" => "microseconds for a row in a load",
        "transfer_row_us" => "microseconds for a row in a DTP",
        "activation_row_us" => "microseconds for a row in an activation",
        "unique" => "setting “Unique records”",
        "lowercase" => "setting “Lower case allowed”",
        "only_once" => "setting “Only get delta once”",
        "request_by_request" => "setting “Request by request”",
        "duplicate_keys" => "setting “Handle duplicate keys”",
        "keep_inbound" => "setting “Keep inbound data”",
        "field_based" => "setting “Field-based”",
        plain => return plain.replace('_', " "),
    };
    words.into()
}

/// `None` for what does not fit into a sentence, such as a routine or a filter.
fn value_in_words(node: &Node) -> Option<String> {
    let words = match &node.value {
        Value::Flag(true) => "on".into(),
        Value::Flag(false) => "off".into(),
        Value::Text(text) | Value::Bare(text) => text.clone(),
        Value::List(items) if items.is_empty() => "none".into(),
        Value::List(items) => list(items.iter().map(Node::scalar).collect::<Option<Vec<_>>>()?),
        Value::Table(_) => return None,
    };
    Some(words).filter(|words| (1..=LONGEST_VALUE).contains(&words.len()) && !words.contains('\n'))
}
