//! One key of a `load` step that says how to read its file, such as `decimal = ","`.
//!
//! Settings are how a file's options travel: from the scenario to the reader, and from the reader's
//! questions back into the scenario.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A key with its value. Displays as a line of TOML.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: SettingKey,
    pub value: SettingValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SettingKey {
    Sheet,
    Encoding,
    Separator,
    Multiline,
    Header,
    HeaderLines,
    TotalLines,
    Decimal,
    DateFormat,
    Amounts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SettingValue {
    Text(String),
    Flag(bool),
    Number(usize),
    Table(Vec<(String, String)>),
}

impl Setting {
    pub fn new(key: SettingKey, value: impl Into<SettingValue>) -> Setting {
        Setting { key, value: value.into() }
    }
}

impl SettingKey {
    /// In the order in which a step lists them.
    pub const ALL: [SettingKey; 10] = [
        SettingKey::Sheet,
        SettingKey::Encoding,
        SettingKey::Separator,
        SettingKey::Multiline,
        SettingKey::Header,
        SettingKey::HeaderLines,
        SettingKey::TotalLines,
        SettingKey::Decimal,
        SettingKey::DateFormat,
        SettingKey::Amounts,
    ];

    /// The key as a scenario spells it.
    pub const fn name(self) -> &'static str {
        match self {
            SettingKey::Sheet => "sheet",
            SettingKey::Encoding => "encoding",
            SettingKey::Separator => "separator",
            SettingKey::Multiline => "multiline",
            SettingKey::Header => "header",
            SettingKey::HeaderLines => "header_lines",
            SettingKey::TotalLines => "total_lines",
            SettingKey::Decimal => "decimal",
            SettingKey::DateFormat => "date_format",
            SettingKey::Amounts => "amounts",
        }
    }

    pub fn named(name: &str) -> Option<SettingKey> {
        SettingKey::ALL.into_iter().find(|key| key.name() == name)
    }
}

impl From<&str> for SettingValue {
    fn from(text: &str) -> SettingValue {
        SettingValue::Text(text.into())
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} = {}", self.key.name(), self.value)
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SettingValue::Text(text) => out.write_str(&toml_string(text)),
            SettingValue::Flag(flag) => flag.fmt(out),
            SettingValue::Number(number) => number.fmt(out),
            SettingValue::Table(entries) => {
                let entries: Vec<String> = entries
                    .iter()
                    .map(|(key, text)| format!("{} = {}", toml_string(key), toml_string(text)))
                    .collect();
                write!(out, "{{ {} }}", entries.join(", "))
            }
        }
    }
}

/// The text in double quotes, on one line.
fn toml_string(text: &str) -> String {
    let mut spelled = String::from('"');
    for character in text.chars() {
        match character {
            '\t' => spelled.push_str("\\t"),
            '"' | '\\' => spelled.extend(['\\', character]),
            _ if character.is_control() => {
                spelled.push_str(&format!("\\u{:04X}", u32::from(character)))
            }
            _ => spelled.push(character),
        }
    }
    spelled.push('"');
    spelled
}
