//! Parses TOML text into a tree of [`Node`]s that know their places, and writes a node as TOML.

use toml_edit::{Document, InlineTable, Item, Table, TableLike};

use crate::message;
use crate::model::{Diagnostic, Node, Value};

const MAX_TEXT_BYTES: usize = 50_000_000;

pub fn parse(text: &str) -> Result<Node, Diagnostic> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Diagnostic::new(message!(ScenarioTooLong), message!(ScenarioTooLongHint)));
    }
    let document = Document::parse(text).map_err(|problem| {
        let error = problem.message().trim().replace('\n', ", ");
        let message = message!(ScenarioIsNotToml { error });
        Diagnostic::at_span(problem.span(), message, message!(ScenarioIsNotTomlHint))
    })?;
    Ok(Node { span: Some(0..0), ..read_table(document.as_table(), text).into() })
}

/// A value as `--set` gives it. A word without quotes is text.
pub fn parse_value(text: &str) -> Node {
    fn without_places(node: &Node) -> Node {
        match &node.value {
            Value::List(items) => Node::list(items.iter().map(without_places)),
            Value::Table(entries) => {
                Node::table(entries.iter().map(|(key, node)| (key, without_places(node))))
            }
            value => value.clone().into(),
        }
    }
    parse(&format!("value = {text}"))
        .ok()
        .and_then(|root| root.get("value").map(without_places))
        .unwrap_or(text.into())
}

fn read_table(table: &dyn TableLike, text: &str) -> Value {
    let mut entries = Vec::new();
    for (key, item) in table.iter() {
        let value = match item {
            Item::Value(inner) => read_value(inner, text).value,
            Item::ArrayOfTables(tables) => {
                let read = |inner: &Table| Node {
                    value: read_table(inner, text),
                    span: inner.span(),
                    key_span: None,
                };
                Value::List(tables.iter().map(read).collect())
            }
            Item::Table(inner) => read_table(inner, text),
            Item::None => Value::Table(Vec::new()),
        };
        // A table that only dotted keys imply has no place but its key.
        let key_span = table.key(key).and_then(|key| key.span());
        let span = item.span().or(key_span.clone());
        entries.push((key.to_owned(), Node { value, span, key_span }));
    }
    Value::Table(entries)
}

fn read_value(value: &toml_edit::Value, text: &str) -> Node {
    use toml_edit::Value as Toml;
    let converted = match value {
        Toml::String(string) => Value::Text(string.value().clone()),
        Toml::Integer(number) => Value::Bare(number.value().to_string()),
        Toml::Boolean(flag) => Value::Flag(*flag.value()),
        // Taken as written, so that no decimal passes through floating point.
        Toml::Float(_) | Toml::Datetime(_) => {
            Value::Bare(text[value.span().unwrap_or_default()].replace('_', ""))
        }
        Toml::Array(items) => {
            Value::List(items.iter().map(|item| read_value(item, text)).collect())
        }
        Toml::InlineTable(inner) => read_table(inner, text),
    };
    Node { value: converted, span: value.span(), key_span: None }
}

pub fn to_toml(node: &Node) -> toml_edit::Value {
    match &node.value {
        Value::Text(text) => text.into(),
        Value::Bare(text) => text.parse().unwrap_or_else(|_| text.into()),
        Value::Flag(flag) => (*flag).into(),
        Value::List(items) => items.iter().map(to_toml).collect(),
        Value::Table(entries) => {
            entries.iter().map(|(key, node)| (key, to_toml(node))).collect::<InlineTable>().into()
        }
    }
}
