//! Settings, and the values that they are given.
//!
//! A *definition* is one field, object, DTP and so on, or the system's `[settings]`. A *setting* is
//! one key of a definition, except that each rule of a transformation is a setting of its own.

use std::collections::HashMap;

use crate::data::words::quoted;
use crate::model::{Diagnostic, Node, Problems, SECTIONS, Value, change_keys};
use crate::scenario::syntax::parse_value;

const SYSTEM: &str = "settings";
const RULES: &str = "rules";
const DEEPEST_PATH: usize = 8;

/// Where a definition stands in the model: `dtp.TO_CUBE`, or `settings`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionPath(Vec<String>);

impl DefinitionPath {
    pub fn new(section: &str, name: &str) -> DefinitionPath {
        match section {
            SYSTEM => DefinitionPath(vec![section.into()]),
            _ => DefinitionPath(vec![section.into(), name.into()]),
        }
    }

    /// The definition that a path such as `dtp.TO_CUBE.mode` leads into.
    pub fn of(path: &str) -> DefinitionPath {
        let keys = change_keys(path);
        DefinitionPath::new(keys[0], keys.get(1).unwrap_or(&""))
    }

    /// All that a model's document has, each kind after those that it can depend on.
    pub fn all(document: &Node) -> Vec<DefinitionPath> {
        let mut paths = Vec::new();
        for section in SECTIONS {
            match document.get(section) {
                Some(_) if section == SYSTEM => paths.push(DefinitionPath::new(section, "")),
                Some(all) => paths.extend(
                    all.entries().iter().map(|(name, _)| DefinitionPath::new(section, name)),
                ),
                None => {}
            }
        }
        paths
    }

    /// Those that `after` has, and that `before` lacks or has otherwise. They are in the order of [`Self::all`].
    pub fn changed(before: &Node, after: &Node) -> Vec<DefinitionPath> {
        let mut changed = Vec::new();
        for section in SECTIONS {
            let Some(table) = after.get(section) else { continue };
            if section == SYSTEM {
                changed.extend(
                    Some(DefinitionPath::new(section, ""))
                        .filter(|system| system.differs(before, after)),
                );
                continue;
            }
            let old_entries = before.get(section).map_or(&[][..], Node::entries);
            let old: HashMap<&String, &Node> =
                old_entries.iter().map(|(name, node)| (name, node)).collect();
            for (name, node) in table.entries() {
                let definition = DefinitionPath::new(section, name);
                if old.get(name).is_none_or(|old| {
                    *old != node && !definition.differences(Some(old), Some(node)).is_empty()
                }) {
                    changed.push(definition);
                }
            }
        }
        changed
    }

    pub fn section(&self) -> &str {
        &self.0[0]
    }

    pub fn name(&self) -> &str {
        &self.0[self.0.len() - 1]
    }

    pub fn keys(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    pub fn is_transformation(&self) -> bool {
        self.section() == "transformation"
    }

    /// The system has its settings whether or not the text has a table for them.
    pub fn exists_in(&self, document: &Node) -> bool {
        self.section() == SYSTEM || self.read(document).is_some()
    }

    pub fn read<'a>(&self, document: &'a Node) -> Option<&'a Node> {
        document.at(&self.keys())
    }

    /// The definition as a table of settings, also where a field is written as its type alone.
    pub fn settings_in(&self, document: &Node) -> Node {
        self.as_table(self.read(document))
    }

    fn as_table(&self, definition: Option<&Node>) -> Node {
        match definition {
            Some(kind @ Node { value: Value::Text(_), .. }) if self.section() == "field" => Node {
                key_span: kind.key_span.clone(),
                span: kind.span.clone(),
                ..Node::table([("type", kind.clone())])
            },
            Some(definition) => definition.clone(),
            None => Node::table::<String>([]),
        }
    }

    /// The assignments that turn one state of this definition into another.
    pub fn differences(&self, before: Option<&Node>, after: Option<&Node>) -> Vec<Assignment> {
        let mut found = Vec::new();
        self.collect_differences(
            &[],
            Some(&self.as_table(before)),
            Some(&self.as_table(after)),
            &mut found,
        );
        found
    }

    fn collect_differences(
        &self,
        keys: &[&str],
        before: Option<&Node>,
        after: Option<&Node>,
        found: &mut Vec<Assignment>,
    ) {
        let is_table =
            |node: Option<&Node>| node.is_none_or(|node| matches!(node.value, Value::Table(_)));
        if holds_several_settings(keys) && is_table(before) && is_table(after) {
            let old_entries = before.map_or(&[][..], Node::entries);
            let new_entries = after.map_or(&[][..], Node::entries);
            let dropped = old_entries
                .iter()
                .filter(|(key, _)| after.and_then(|after| after.get(key)).is_none());
            for (key, _) in new_entries.iter().chain(dropped) {
                let [old, new] = [before, after].map(|node| node?.get(key));
                self.collect_differences(&[keys, &[key]].concat(), old, new, found);
            }
        } else if !is_same(before, after) {
            found.push(self.assign(keys, after.cloned()));
        }
    }

    /// Whether two documents differ in this definition, however each has written it.
    pub fn differs(&self, one: &Node, other: &Node) -> bool {
        let [old, new] = [one, other].map(|document| self.read(document));
        self.exists_in(one) != self.exists_in(other)
            || (old != new && !self.differences(old, new).is_empty())
    }

    pub fn assign(&self, keys: &[&str], value: Option<Node>) -> Assignment {
        Assignment {
            definition: self.clone(),
            keys: keys.iter().map(|&key| key.into()).collect(),
            value,
        }
    }
}

/// Whether these keys of a definition lead to the whole of it, or to all of its rules.
fn holds_several_settings(keys: &[&str]) -> bool {
    matches!(keys, [] | [RULES])
}

/// The order of a table's keys means nothing.
fn is_same(one: Option<&Node>, other: Option<&Node>) -> bool {
    match (one.map(|node| &node.value), other.map(|node| &node.value)) {
        (Some(Value::Table(entries)), Some(Value::Table(other_entries))) => {
            let is_in_other = |(key, node): &(String, Node)| {
                is_same(Some(node), other.and_then(|other| other.get(key)))
            };
            entries.len() == other_entries.len() && entries.iter().all(is_in_other)
        }
        _ => one == other,
    }
}

/// One value in the history of a setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub definition: DefinitionPath,
    /// The keys within the definition. With none, the value is the whole definition.
    pub keys: Vec<String>,
    /// Without a value, the setting is back at its default.
    pub value: Option<Node>,
}

impl Assignment {
    /// Reads the path of a `change` step or an override.
    pub fn parse(path: &str, value: Node) -> Result<Assignment, Diagnostic> {
        let refusal = |hint: String| {
            Err(Diagnostic::new(format!("{} is no part of a model", quoted(path)), hint))
        };
        let keys = change_keys(path);
        if !SECTIONS.contains(&keys[0]) || (keys.len() < 2 && keys[0] != SYSTEM) {
            return refusal(format!(
                "Start with one of {}, as in `dtp.TO_ORDERS.package_size`.",
                SECTIONS.join(", ")
            ));
        }
        if keys.len() > DEEPEST_PATH {
            return refusal("No setting lies that deep.".into());
        }
        let definition = DefinitionPath::of(path);
        Ok(definition.assign(&keys[definition.0.len()..], Some(value)))
    }

    /// Reads pairs of a path and a TOML value, as `--set` gives them.
    pub fn of_overrides(
        overrides: &[(String, String)],
    ) -> Result<Vec<Assignment>, Vec<Diagnostic>> {
        let problems = Problems::default();
        let read = |(path, value): &(String, String)| {
            Assignment::parse(path, parse_value(value))
                .map_err(|problem| problems.push(problem))
                .ok()
        };
        let assignments = overrides.iter().filter_map(read).collect();
        problems.or(Some(assignments))
    }

    pub fn key_names(&self) -> Vec<&str> {
        self.keys.iter().map(String::as_str).collect()
    }

    /// Whether it is about the source or the target of a transformation.
    pub fn is_end(&self) -> bool {
        self.definition.is_transformation() && matches!(self.key_names()[..], ["source" | "target"])
    }

    pub fn holds_several_settings(&self) -> bool {
        holds_several_settings(&self.key_names())
    }

    /// Whether the two are about the same setting, or one is about a part of the other's.
    pub fn overlaps(&self, other: &Assignment) -> bool {
        self.definition == other.definition
            && self.keys.iter().zip(&other.keys).all(|(one, other)| one == other)
    }

    pub fn apply(&self, document: &mut Node) {
        if self.keys.is_empty() {
            return document.put(&self.definition.keys(), self.value.clone());
        }
        let mut settings = self.definition.settings_in(document);
        settings.put(&self.key_names(), self.value.clone());
        if self.value.is_none()
            && settings.get(RULES).is_some_and(|rules| rules.entries().is_empty())
        {
            settings.remove(RULES);
        }
        document.set(&self.definition.keys(), settings);
    }
}
