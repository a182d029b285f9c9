//! What a step settles about its file. The rest is worked out from the file.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{DateFormat, DecimalMark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amounts {
    /// As a user reads them: 100 yen is `100`.
    External,
    /// As SAP stores them, with two decimals for every currency: 100 yen is `1.00`.
    Internal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TotalLines {
    Skip,
    Keep,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileOptions {
    /// An ASCII character, or [`FileOptions::FIXED_WIDTH`].
    pub separator: Option<u8>,
    /// Whether a quoted cell may hold line breaks.
    pub multiline: Option<bool>,
    /// The mark of all columns.
    pub decimal: Option<DecimalMark>,
    /// The marks of single columns, by heading, for a file whose columns differ.
    pub column_decimals: Vec<(String, DecimalMark)>,
    pub date_format: Option<DateFormat>,
    /// A label of the WHATWG Encoding Standard.
    pub encoding: Option<String>,
    pub header: Option<bool>,
    /// The line with the columns' names, and those below it that hold no data either.
    pub header_lines: Option<usize>,
    pub sheet: Option<String>,
    pub amounts: Option<Amounts>,
    pub total_lines: Option<TotalLines>,
}

/// One key of a `load` step, with its value. Displays as a line of TOML.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub value: SettingValue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SettingValue {
    Text(String),
    Flag(bool),
    Number(usize),
    Table(Vec<(String, String)>),
}

impl SettingValue {
    pub(super) fn of_marks(marks: impl Iterator<Item = (String, DecimalMark)>) -> SettingValue {
        SettingValue::Table(marks.map(|(title, mark)| (title, mark.text().into())).collect())
    }
}

impl Setting {
    pub fn new(key: &str, value: impl Into<SettingValue>) -> Setting {
        Setting { key: key.into(), value: value.into() }
    }
}

impl From<&str> for SettingValue {
    fn from(text: &str) -> SettingValue {
        SettingValue::Text(text.into())
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escaped = |character: char| match character {
            '\t' => "\\t".into(),
            '"' | '\\' => format!("\\{character}"),
            _ if character.is_control() => format!("\\u{:04X}", u32::from(character)),
            _ => character.to_string(),
        };
        match self {
            SettingValue::Text(text) => {
                write!(out, "\"{}\"", text.chars().map(escaped).collect::<String>())
            }
            SettingValue::Flag(flag) => flag.fmt(out),
            SettingValue::Number(number) => number.fmt(out),
            SettingValue::Table(entries) => {
                let entry = |(key, text): &(String, String)| {
                    format!(
                        "{} = {}",
                        SettingValue::from(key.as_str()),
                        SettingValue::from(text.as_str())
                    )
                };
                write!(out, "{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} = {}", self.key, self.value)
    }
}

const MARKS: [(&str, DecimalMark); 2] = [(".", DecimalMark::Point), (",", DecimalMark::Comma)];
const AMOUNTS: [(&str, Amounts); 2] =
    [("external", Amounts::External), ("internal", Amounts::Internal)];
const TOTAL_LINES: [(&str, TotalLines); 2] =
    [("skip", TotalLines::Skip), ("keep", TotalLines::Keep)];

fn choose<T: Copy>(choices: [(&str, T); 2], text: &str) -> Result<Option<T>, String> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text));
    found
        .map(|choice| Some(choice.1))
        .ok_or_else(|| format!("Write \"{}\" or \"{}\".", choices[0].0, choices[1].0))
}

fn name_of<T: PartialEq>(choices: [(&str, T); 2], value: Option<T>) -> Option<SettingValue> {
    choices
        .into_iter()
        .find(|choice| Some(&choice.1) == value.as_ref())
        .map(|choice| choice.0.into())
}

pub(super) fn separator_of(text: &str) -> Option<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Some(b'\t'),
        b"fixed" => Some(FileOptions::FIXED_WIDTH),
        b" " => Some(b' '),
        [byte] if byte.is_ascii_punctuation() && *byte != b'"' => Some(*byte),
        _ => None,
    }
}

impl FileOptions {
    pub const KEYS: [&str; 10] = [
        "sheet",
        "encoding",
        "separator",
        "multiline",
        "header",
        "header_lines",
        "total_lines",
        "decimal",
        "date_format",
        "amounts",
    ];
    pub const HEADER_LINES: RangeInclusive<usize> = 1..=10;
    /// The separator of columns that have none. UTF-8 never holds this byte, so their lines are split nowhere.
    pub const FIXED_WIDTH: u8 = 0xFF;

    /// The decimal mark that is set for the column with this heading.
    pub(super) fn decimal_of(&self, title: &str) -> Option<DecimalMark> {
        let named =
            self.column_decimals.iter().find(|(heading, _)| heading.eq_ignore_ascii_case(title));
        named.map(|(_, mark)| *mark).or(self.decimal)
    }

    /// Takes over one key of a step. The error says what may be written instead.
    pub fn set(&mut self, key: &str, value: &SettingValue) -> Result<(), String> {
        use SettingValue::{Flag, Number, Table, Text};
        match (key, value) {
            ("sheet", Text(name)) => self.sheet = Some(name.clone()),
            ("encoding", Text(label)) => self.encoding = Some(label.trim().to_ascii_lowercase()),
            ("separator", Text(text)) => {
                self.separator = Some(
                    separator_of(text)
                        .ok_or("Give one character, such as \";\" or \"\\t\", or \"fixed\".")?,
                );
            }
            ("multiline", Flag(multiline)) => self.multiline = Some(*multiline),
            ("header", Flag(header)) => self.header = Some(*header),
            ("header_lines", Number(lines)) if Self::HEADER_LINES.contains(lines) => {
                self.header_lines = Some(*lines)
            }
            ("total_lines", Text(text)) => self.total_lines = choose(TOTAL_LINES, text)?,
            ("decimal", Text(text)) => {
                self.decimal = choose(MARKS, text)?;
                self.column_decimals.clear();
            }
            ("decimal", Table(entries)) => {
                self.decimal = None;
                self.column_decimals.clear();
                for (title, text) in entries {
                    self.column_decimals
                        .extend(choose(MARKS, text)?.map(|mark| (title.clone(), mark)));
                }
            }
            ("date_format", Text(text)) => {
                let hint = "Write \"DD.MM.YYYY\", \"MM/DD/YYYY\" or the like.";
                self.date_format = Some(DateFormat::of_pattern(text).ok_or(hint)?);
            }
            ("amounts", Text(text)) => self.amounts = choose(AMOUNTS, text)?,
            _ => return Err(format!("A file has no setting `{key} = {value}`.")),
        }
        Ok(())
    }

    pub fn from_settings<'a>(
        settings: impl IntoIterator<Item = &'a Setting>,
    ) -> Result<FileOptions, String> {
        let mut options = FileOptions::default();
        settings.into_iter().try_for_each(|setting| options.set(&setting.key, &setting.value))?;
        Ok(options)
    }

    /// The options that are set, as keys of a step.
    pub fn settings(&self) -> Vec<Setting> {
        let separator = self.separator.map(|separator| match separator {
            FileOptions::FIXED_WIDTH => "fixed".into(),
            _ => SettingValue::Text(char::from(separator).into()),
        });
        let decimal = match self.column_decimals.is_empty() {
            true => name_of(MARKS, self.decimal),
            false => Some(SettingValue::of_marks(self.column_decimals.iter().cloned())),
        };
        let values = [
            self.sheet.clone().map(SettingValue::Text),
            self.encoding.clone().map(SettingValue::Text),
            separator,
            self.multiline.map(SettingValue::Flag),
            self.header.map(SettingValue::Flag),
            self.header_lines.map(SettingValue::Number),
            name_of(TOTAL_LINES, self.total_lines),
            decimal,
            self.date_format.map(|format| SettingValue::Text(format.pattern())),
            name_of(AMOUNTS, self.amounts),
        ];
        Self::KEYS
            .into_iter()
            .zip(values)
            .filter_map(|(key, value)| Some(Setting::new(key, value?)))
            .collect()
    }
}
