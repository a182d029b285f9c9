//! From TOML text to [`Node`]s and back.

use toml_edit::{Document, InlineTable, Item, TableLike};

use crate::model::{Diagnostic, Node, Value};

const MAX_TEXT_BYTES: usize = 50_000_000;

pub fn parse(text: &str) -> Result<Node, Diagnostic> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Diagnostic::new(
            "the scenario is longer than 50 MB",
            "Load its rows from a `file`.",
        ));
    }
    let document = Document::parse(text).map_err(|error| {
        let hint = "Text needs straight double quotes, and a backslash in it is written twice. Each key and table may stand once.";
        Diagnostic::at_span(error.span(), format!("this is not valid TOML: {}", error.message().trim().replace('\n', ", ")), hint)
    })?;
    Ok(Node { span: Some(0..0), ..table(document.as_table(), text).into() })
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

fn table(table: &dyn TableLike, text: &str) -> Value {
    let entry = |(key, item): (&str, &Item)| {
        let key_span = table.key(key).and_then(|key| key.span());
        let value = match item {
            Item::Value(inner) => value(inner, text).value,
            Item::ArrayOfTables(tables) => Value::List(
                tables
                    .iter()
                    .map(|inner| Node {
                        value: self::table(inner, text),
                        span: inner.span(),
                        key_span: None,
                    })
                    .collect(),
            ),
            Item::Table(inner) => self::table(inner, text),
            Item::None => Value::Table(Vec::new()),
        };
        (key.to_owned(), Node { value, span: item.span().or(key_span.clone()), key_span })
    };
    Value::Table(table.iter().map(entry).collect())
}

fn value(value: &toml_edit::Value, text: &str) -> Node {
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
            Value::List(items.iter().map(|item| self::value(item, text)).collect())
        }
        Toml::InlineTable(inner) => table(inner, text),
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
