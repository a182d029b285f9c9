//! Where a step's rows come from: its `rows`, or a `file` with its settings.

use std::rc::Rc;

use crate::data::Field;
use crate::data::words::{list, quoted};
use crate::files::{
    BadCell, DelimitedSource, FileOptions, InlineSource, InlineTable, MemoryFiles, SettingKey,
    SettingValue,
};
use crate::files::{RowSource, TextTable, Unreadable, find_field, write_inline};
use crate::message::Message;
use crate::model::{Diagnostic, Model, Node, Object, Problems, Section};

/// A step's `rows`, with the field of each of its columns.
pub struct Inline {
    pub table: InlineTable,
    pub columns: Vec<usize>,
}

/// Reports a problem on one line of a `rows` text.
pub fn report_line(
    problems: &Problems,
    node: &Node,
    line: usize,
    message: impl Into<Message>,
    hint: impl Into<Message>,
) {
    problems.push(Diagnostic::at(node, message, hint).with_line(Some(line)).form_line(line));
}

impl Inline {
    pub fn read(
        section: &Section,
        node: &Node,
        model: &Model,
        owner: &str,
        fields: &[Rc<Field>],
    ) -> Option<Inline> {
        let problems = section.problems;
        let before = problems.count();
        if node.scalar().is_none() {
            problems.add(
                node,
                "`rows` must be one text",
                "Put a header line and the rows between two \"\"\".",
            );
        }
        let table = InlineTable::parse(node.scalar()?);
        for (line, problem) in table.problems.iter().take(20) {
            report_line(problems, node, *line, problem.message.clone(), problem.hint.clone());
        }
        let mut columns = Vec::new();
        for title in &table.header {
            let report =
                |message, hint| report_line(problems, node, table.header_line, message, hint);
            match find_field(fields, title) {
                Some(column) if columns.contains(&column) => {
                    report(format!("the header has {title} twice"), "Remove one.".into())
                }
                Some(column) => columns.push(column),
                None if model.is_unsound(title) => {}
                None => report(
                    format!("{owner} has no column {}", quoted(title)),
                    Problems::suggest(title, fields.iter().map(|field| field.name.as_str())),
                ),
            }
        }
        (problems.count() == before && columns.len() == table.header.len())
            .then_some(Inline { table, columns })
    }

    /// `fields` begins with the fields that the header was matched against.
    pub fn into_source(self, fields: &[Rc<Field>]) -> InlineSource {
        let cells = (0..fields.len())
            .map(|field| self.columns.iter().position(|&column| column == field))
            .collect();
        InlineSource::new(self.table, fields.to_vec(), cells)
    }
}

impl From<&SettingValue> for Node {
    fn from(value: &SettingValue) -> Node {
        match value {
            SettingValue::Text(text) => text.as_str().into(),
            SettingValue::Flag(flag) => (*flag).into(),
            SettingValue::Number(number) => (*number).into(),
            SettingValue::Table(entries) => {
                Node::table(entries.iter().map(|(key, text)| (key, text.as_str().into())))
            }
        }
    }
}

pub fn file_options(section: &Section) -> FileOptions {
    let mut options = FileOptions::default();
    for setting in SettingKey::ALL {
        let key = setting.name();
        let value = match setting {
            SettingKey::Decimal
                if section.get(key).is_some_and(|node| !node.entries().is_empty()) =>
            {
                let mark = |(title, node): &(String, Node)| {
                    (title.clone(), node.scalar().unwrap_or_default().into())
                };
                section
                    .get(key)
                    .map(|node| SettingValue::Table(node.entries().iter().map(mark).collect()))
            }
            SettingKey::Header | SettingKey::Multiline => {
                section.get(key).map(|_| SettingValue::Flag(section.flag(key, true)))
            }
            SettingKey::HeaderLines => {
                section.number(key, FileOptions::HEADER_LINES).map(SettingValue::Number)
            }
            _ => section.text(key).map(SettingValue::from),
        };
        if let Some(value) = value
            && let Err(hint) = options.set(setting, &value)
        {
            section.problems.add(&section.place(key), format!("`{key}` cannot be {value}"), hint);
        }
    }
    options
}

/// Rows that were typed or pasted, read as a file is and written as a step's `rows`.
///
/// A text that means the same as `rows` already stays as the user wrote it.
pub fn pasted_rows(
    text: &str,
    options: FileOptions,
    object: &Object,
) -> Result<String, Unreadable> {
    let files = MemoryFiles([(String::new(), text.as_bytes().into())].into());
    let options = FileOptions { encoding: None, sheet: None, ..options };
    let fields = if object.carries_mode() { &object.fields } else { object.own_fields() };
    let all: Vec<usize> = (0..fields.len()).collect();
    let mut source = DelimitedSource::open(Rc::new(files), "", options, fields.to_vec(), &all)?;
    let rows = source.read(usize::MAX)?;
    let intake = source.finish()?;
    if !intake.unused_columns.is_empty() {
        let cause = format!(
            "{} has no field {}",
            object.name,
            intake.unused_columns.iter().map(|title| quoted(title)).collect::<Vec<_>>().join(", ")
        );
        let names = list(fields.iter().map(|field| &field.name));
        return Err(Unreadable::new(
            cause,
            format!("Remove the column, or head it with one of these: {names}."),
        ));
    }
    // Written into the step, `1.5` under a decimal comma would turn from a bad value into a good one.
    let changes_meaning = |cell: &&BadCell| {
        find_field(fields, &cell.field).is_some_and(|field| fields[field].parse(&cell.text).is_ok())
    };
    if let Some(cell) = intake.bad_cells.iter().find(changes_meaning) {
        let cause = format!(
            "line {} has {} in column {}, which {}",
            cell.line,
            quoted(&cell.text),
            cell.field,
            cell.cause
        );
        return Err(Unreadable::new(
            cause,
            "Write all its values in one way, or choose another decimal mark or order of dates.",
        ));
    }
    let given: Vec<usize> = all
        .into_iter()
        .filter(|&at| !intake.fields_without_column.contains(&fields[at].name))
        .collect();
    let given_fields: Vec<Rc<Field>> = given.iter().map(|&at| fields[at].clone()).collect();
    let table = TextTable::of(&given_fields, &rows.project(given.iter().copied()));
    if means_as_rows(text, &given_fields, &table) {
        return Ok(format!("{}\n", text.trim_matches(['\n', '\r']).trim_end()));
    }
    Ok(write_inline(&[vec![table.columns], table.rows].concat()))
}

/// Whether the text, taken as a step's `rows`, gives this table.
fn means_as_rows(text: &str, fields: &[Rc<Field>], table: &TextTable) -> bool {
    let inline = InlineTable::parse(text);
    let columns: Option<Vec<usize>> =
        inline.header.iter().map(|title| find_field(fields, title)).collect();
    let Some(columns) = columns.filter(|columns| columns.len() == fields.len()) else {
        return false;
    };
    let is_same_row = |((_, cells), row): (&(usize, Vec<String>), &Vec<String>)| {
        cells.iter().zip(&columns).all(|(cell, &column)| match fields[column].parse(cell) {
            Ok(value) => fields[column].format(value).trim() == row[column],
            Err(_) => *cell == row[column],
        })
    };
    inline.problems.is_empty()
        && inline.lines.len() == table.rows.len()
        && inline.lines.iter().zip(&table.rows).all(is_same_row)
}
