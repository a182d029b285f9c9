//! The part of a file that its loads read, which a link holds in the file's place.
//!
//! It has a table for each sheet that is read. A table keeps the cells that go to a field, spelled
//! as in the file and in the same lines and columns. Other sheets and columns, titles and totals
//! are left out.
//!
//! ```toml
//! # Stagelab excerpt 1
//! [[table]]
//! sheet = "Sales"                  # only for a workbook
//! is_default = true                # a load that names no sheet reads this one
//! settings = { header = true }     # how to read the text, as keys of a `load` step
//! text = "ORDER;;QTY\n4711;;50\n"
//! ```

use std::io::Read;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value, value};

use super::host::Files;
use super::options::FileOptions;
use super::setting::{SettingKey, SettingValue};
use super::unreadable::Unreadable;
use crate::message;

const FIRST_LINE: &str = "# Stagelab excerpt 1\n";

pub(super) struct ExcerptTable {
    pub sheet: Option<String>,
    pub is_default: bool,
    pub has_1904_dates: bool,
    pub options: FileOptions,
    pub text: String,
}

pub(super) fn write(tables: &[ExcerptTable]) -> String {
    let mut document = DocumentMut::new();
    let tables: ArrayOfTables = tables.iter().map(ExcerptTable::to_toml).collect();
    document["table"] = Item::ArrayOfTables(tables);
    format!("{FIRST_LINE}{document}")
}

/// The tables that follow an excerpt's first line. `None` if the text is damaged.
fn parse(text: &str) -> Option<Vec<ExcerptTable>> {
    let document: DocumentMut = text.parse().ok()?;
    document.get("table")?.as_array_of_tables()?.iter().map(ExcerptTable::of_toml).collect()
}

impl ExcerptTable {
    /// The table that a load with these options reads. `None` if the file is no excerpt.
    pub fn find(
        files: &dyn Files,
        name: &str,
        options: &FileOptions,
    ) -> Result<Option<ExcerptTable>, Unreadable> {
        let mut reader = files.open(name)?.reader;
        let mut start = Vec::new();
        reader.by_ref().take(FIRST_LINE.len() as u64).read_to_end(&mut start)?;
        if start != FIRST_LINE.as_bytes() {
            return Ok(None);
        }
        let Some(tables) = parse(&std::io::read_to_string(reader)?) else {
            return Err(Unreadable::new(
                message!(FileExcerptIsDamaged),
                message!(FileExcerptIsDamagedHint),
            ));
        };
        if let Some(table) = tables.into_iter().find(|table| table.is_meant_by(options)) {
            return Ok(Some(table));
        }
        let cause = match &options.sheet {
            Some(sheet) => message!(FileExcerptLacksSheet { sheet }),
            None => message!(FileExcerptLacksFirstSheet),
        };
        Err(Unreadable::new(cause, message!(FileExcerptLacksSheetHint)))
    }

    fn is_meant_by(&self, options: &FileOptions) -> bool {
        match (&options.sheet, &self.sheet) {
            (Some(wanted), Some(name)) => {
                wanted.trim().to_lowercase() == name.trim().to_lowercase()
            }
            _ => self.is_default,
        }
    }

    /// The table's own layout, with the notation that a step names or else the one that the whole
    /// file showed.
    pub fn options_for(&self, step: &FileOptions) -> FileOptions {
        let mut options = self.options.clone();
        if step.decimal.is_some() || !step.column_decimals.is_empty() {
            options.decimal = step.decimal;
            options.column_decimals.clone_from(&step.column_decimals);
        }
        options.date_format = step.date_format.or(options.date_format);
        options.amounts = step.amounts.or(options.amounts);
        options
    }

    fn to_toml(&self) -> Table {
        let mut settings = InlineTable::new();
        for setting in self.options.settings() {
            settings.insert(setting.key.name(), toml_value(setting.value));
        }
        let mut table = Table::new();
        if let Some(sheet) = &self.sheet {
            table["sheet"] = value(sheet);
            table["has_1904_dates"] = value(self.has_1904_dates);
        }
        table["is_default"] = value(self.is_default);
        table["settings"] = value(settings);
        table["text"] = value(&self.text);
        table
    }

    fn of_toml(table: &Table) -> Option<ExcerptTable> {
        let mut options = FileOptions::default();
        for (key, value) in table.get("settings")?.as_inline_table()? {
            options.set(SettingKey::named(key)?, &setting_value(value)?).ok()?;
        }
        let flag = |key: &str| table.get(key).and_then(Item::as_bool) == Some(true);
        Some(ExcerptTable {
            sheet: table.get("sheet").and_then(Item::as_str).map(String::from),
            is_default: flag("is_default"),
            has_1904_dates: flag("has_1904_dates"),
            options,
            text: table.get("text")?.as_str()?.into(),
        })
    }
}

fn toml_value(value: SettingValue) -> Value {
    match value {
        SettingValue::Text(text) => text.into(),
        SettingValue::Flag(flag) => flag.into(),
        SettingValue::Number(number) => (number as i64).into(),
        SettingValue::Table(entries) => entries.into_iter().collect::<InlineTable>().into(),
    }
}

fn setting_value(value: &Value) -> Option<SettingValue> {
    Some(match value {
        Value::Boolean(flag) => SettingValue::Flag(*flag.value()),
        Value::Integer(number) => SettingValue::Number((*number.value()).try_into().ok()?),
        Value::InlineTable(entries) => {
            let entries =
                entries.iter().map(|(key, text)| Some((key.into(), text.as_str()?.into())));
            SettingValue::Table(entries.collect::<Option<_>>()?)
        }
        text => text.as_str()?.into(),
    })
}
