//! What a `load` step settles about its file, as types. The reader works the rest out from the
//! file, and reports what it found in the same form.

use std::ops::RangeInclusive;

use super::notation::{DateFormat, DecimalMark};
use super::setting::{Setting, SettingKey, SettingValue};
use crate::message;
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amounts {
    /// As a user reads them: 100 yen is `100`.
    External,
    /// As SAP stores them, with two decimals for every currency: 100 yen is `1.00`.
    Internal,
}

/// What to do with the lines that add up other lines.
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
    /// The decimal mark of all columns.
    pub decimal: Option<DecimalMark>,
    /// The marks of single columns, by heading, for a file whose columns differ.
    pub column_decimals: Vec<(String, DecimalMark)>,
    pub date_format: Option<DateFormat>,
    /// A label of the WHATWG Encoding Standard.
    pub encoding: Option<String>,
    pub header: Option<bool>,
    /// The line with the columns' names, and the lines below it that hold no data either.
    pub header_lines: Option<usize>,
    pub sheet: Option<String>,
    pub amounts: Option<Amounts>,
    pub total_lines: Option<TotalLines>,
}

impl Amounts {
    pub const ALL: [Amounts; 2] = [Amounts::External, Amounts::Internal];

    /// As a scenario spells it.
    pub fn text(self) -> &'static str {
        match self {
            Amounts::External => "external",
            Amounts::Internal => "internal",
        }
    }
}

impl TotalLines {
    pub const ALL: [TotalLines; 2] = [TotalLines::Skip, TotalLines::Keep];

    /// As a scenario spells it.
    pub fn text(self) -> &'static str {
        match self {
            TotalLines::Skip => "skip",
            TotalLines::Keep => "keep",
        }
    }
}

impl FileOptions {
    pub const HEADER_LINES: RangeInclusive<usize> = 1..=10;
    /// The separator of columns that have none. UTF-8 never holds this byte, so it splits no line.
    pub const FIXED_WIDTH: u8 = 0xFF;

    pub fn from_settings<'a>(
        settings: impl IntoIterator<Item = &'a Setting>,
    ) -> Result<FileOptions, Message> {
        let mut options = FileOptions::default();
        for setting in settings {
            options.set(setting.key, &setting.value)?;
        }
        Ok(options)
    }

    /// Takes over one key of a step. The error says what may be written instead.
    pub fn set(&mut self, key: SettingKey, value: &SettingValue) -> Result<(), Message> {
        use SettingValue::{Flag, Number, Table, Text};
        match (key, value) {
            (SettingKey::Sheet, Text(name)) => self.sheet = Some(name.clone()),
            (SettingKey::Encoding, Text(label)) => {
                self.encoding = Some(label.trim().to_ascii_lowercase());
            }
            (SettingKey::Separator, Text(text)) => {
                let separator = separator_of(text).ok_or_else(|| message!(FileSeparatorHint))?;
                self.separator = Some(separator);
            }
            (SettingKey::Multiline, Flag(multiline)) => self.multiline = Some(*multiline),
            (SettingKey::Header, Flag(header)) => self.header = Some(*header),
            (SettingKey::HeaderLines, Number(lines)) if Self::HEADER_LINES.contains(lines) => {
                self.header_lines = Some(*lines);
            }
            (SettingKey::TotalLines, Text(text)) => {
                self.total_lines = Some(choose(TotalLines::ALL, TotalLines::text, text)?);
            }
            (SettingKey::Decimal, Text(text)) => {
                self.decimal = Some(choose(DecimalMark::ALL, DecimalMark::text, text)?);
                self.column_decimals.clear();
            }
            (SettingKey::Decimal, Table(entries)) => {
                self.decimal = None;
                self.column_decimals.clear();
                for (title, text) in entries {
                    let mark = choose(DecimalMark::ALL, DecimalMark::text, text)?;
                    self.column_decimals.push((title.clone(), mark));
                }
            }
            (SettingKey::DateFormat, Text(text)) => {
                let format = DateFormat::of_pattern(text);
                self.date_format = Some(format.ok_or_else(|| message!(FileDateFormatHint))?);
            }
            (SettingKey::Amounts, Text(text)) => {
                self.amounts = Some(choose(Amounts::ALL, Amounts::text, text)?);
            }
            (_, Text(_) | Flag(_) | Number(_) | Table(_)) => {
                let setting = Setting::new(key, value.clone()).to_string();
                return Err(message!(FileHasNoSuchSetting { setting }));
            }
        }
        Ok(())
    }

    /// The options that are set, as keys of a step.
    pub fn settings(&self) -> Vec<Setting> {
        let setting = |key| Some(Setting::new(key, self.value(key)?));
        SettingKey::ALL.into_iter().filter_map(setting).collect()
    }

    fn value(&self, key: SettingKey) -> Option<SettingValue> {
        Some(match key {
            SettingKey::Sheet => SettingValue::Text(self.sheet.clone()?),
            SettingKey::Encoding => SettingValue::Text(self.encoding.clone()?),
            SettingKey::Separator => match self.separator? {
                FileOptions::FIXED_WIDTH => "fixed".into(),
                separator => SettingValue::Text(char::from(separator).into()),
            },
            SettingKey::Multiline => SettingValue::Flag(self.multiline?),
            SettingKey::Header => SettingValue::Flag(self.header?),
            SettingKey::HeaderLines => SettingValue::Number(self.header_lines?),
            SettingKey::TotalLines => self.total_lines?.text().into(),
            SettingKey::Decimal if self.column_decimals.is_empty() => self.decimal?.text().into(),
            SettingKey::Decimal => marks_by_heading(&self.column_decimals),
            SettingKey::DateFormat => SettingValue::Text(self.date_format?.pattern()),
            SettingKey::Amounts => self.amounts?.text().into(),
        })
    }

    /// The decimal mark that is set for the column with this heading.
    pub(super) fn decimal_of(&self, title: &str) -> Option<DecimalMark> {
        let mut marks = self.column_decimals.iter();
        let named = marks.find(|(heading, _)| heading.eq_ignore_ascii_case(title));
        named.map(|(_, mark)| *mark).or(self.decimal)
    }
}

/// The value of `decimal` for a file whose columns differ.
pub(super) fn marks_by_heading(marks: &[(String, DecimalMark)]) -> SettingValue {
    let entries = marks.iter().map(|(title, mark)| (title.clone(), mark.text().into()));
    SettingValue::Table(entries.collect())
}

/// The separator that a step, or a file's first line `sep=;`, names.
pub(super) fn separator_of(text: &str) -> Option<u8> {
    match text.as_bytes() {
        b"tab" | b"\\t" | b"\t" => Some(b'\t'),
        b"fixed" => Some(FileOptions::FIXED_WIDTH),
        b" " => Some(b' '),
        [byte] if byte.is_ascii_punctuation() && *byte != b'"' => Some(*byte),
        _ => None,
    }
}

/// Which of two choices the text spells, in any letter case.
fn choose<Choice: Copy>(
    choices: [Choice; 2],
    spelling: fn(Choice) -> &'static str,
    text: &str,
) -> Result<Choice, Message> {
    let found = choices.into_iter().find(|&choice| spelling(choice).eq_ignore_ascii_case(text));
    let [first, second] = choices.map(spelling);
    found.ok_or_else(|| message!(FileSettingChoices { first, second }))
}
