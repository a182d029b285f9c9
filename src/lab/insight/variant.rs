//! Other versions of a scenario: to replay, and to keep.

use super::{Overrides, Variant};
use crate::lab::Trouble;
use crate::model::{Node, Value};
use crate::scenario::Scenario;
use crate::scenario::editing::set_definition;

/// A node as a TOML value.
pub fn toml(node: &Node) -> String {
    let quoted = |text: &str| toml_edit::Value::from(text).to_string();
    match &node.value {
        Value::Text(text) => quoted(text),
        Value::Bare(text) => text.clone(),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(toml).collect::<Vec<_>>().join(", ")),
        Value::Table(entries) => {
            let entry = |(key, node): &(String, Node)| format!("{} = {}", toml_edit::Key::new(key), toml(node));
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
    }
}

/// The same steps on a changed model. A step that no longer fits is refused when its turn comes.
pub fn overridden(base: &Scenario, overrides: &[(String, String)]) -> Result<Scenario, Trouble> {
    let mut all = Overrides::new();
    for (section, definitions) in base.model.document.entries() {
        all.extend(definitions.entries().iter().map(|(name, node)| (format!("{section}.{name}"), toml(node))));
    }
    all.extend_from_slice(overrides);
    Ok(Scenario { model: Scenario::parse("format = 1", &all)?.model, ..copy(base) })
}

pub fn copy(base: &Scenario) -> Scenario {
    let (text, title, about) = (base.text.clone(), base.title.clone(), base.about.clone());
    Scenario { lesson: None, text, title, about, model: base.model.clone(), steps: base.steps.clone() }
}

/// The scenario's text as the variant has it from the start. Overrides keep its comments.
pub fn apply(text: &str, variant: &Variant) -> Result<String, Trouble> {
    let overrides = match variant {
        Variant::Overrides(overrides) => overrides,
        Variant::Text(text) => return Ok(Scenario::parse(text, &[])?.text),
    };
    let (old, new) = (Scenario::parse(text, &[])?.model, Scenario::parse(text, overrides)?.model);
    let mut text = text.to_owned();
    for (section, definitions) in new.document.entries() {
        let paths = match section.as_str() {
            "settings" => vec![vec!["settings"]],
            _ => definitions.entries().iter().map(|(name, _)| vec![section.as_str(), name]).collect(),
        };
        for path in paths {
            let old = old.document.at(&path);
            if let Some(node) = new.document.at(&path).filter(|node| old != Some(node)) {
                text = set_definition(&text, &path, old, node);
            }
        }
    }
    Ok(text)
}
