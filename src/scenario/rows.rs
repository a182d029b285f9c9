//! Where a step's rows come from: its `rows`, or a `file` with its settings.

use std::rc::Rc;

use crate::data::Field;
use crate::data::words::quoted;
use crate::files::{DelimitedSource, FileOptions, InlineSource, InlineTable, MemoryFiles, SettingValue};
use crate::files::{RowSource, TextTable, Unreadable, find_field, write_inline};
use crate::model::{Diagnostic, Model, Node, Object, Problems, Section};

/// A step's `rows`, with the field of each of its columns.
pub struct Inline {
    pub table: InlineTable,
    pub columns: Vec<usize>,
}

/// Reports a problem on one line of a `rows` text.
pub fn report_line(problems: &Problems, node: &Node, line: usize, message: String, hint: String) {
    problems.push(Diagnostic { line: Some(line), ..Diagnostic::at(node, message, hint) }.form_line(line));
}

impl Inline {
    pub fn read(section: &Section, node: &Node, model: &Model, owner: &str, fields: &[Rc<Field>]) -> Option<Inline> {
        let problems = section.problems;
        let before = problems.count();
        if node.scalar().is_none() {
            problems.add(node, "`rows` must be one text", "Put a header line and the rows between two \"\"\".");
        }
        let table = InlineTable::parse(node.scalar()?);
        for (line, problem) in table.problems.iter().take(20) {
            report_line(problems, node, *line, problem.cause.clone(), problem.hint.clone());
        }
        let mut columns = Vec::new();
        for title in &table.header {
            let report = |message, hint| report_line(problems, node, table.header_line, message, hint);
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
        (problems.count() == before && columns.len() == table.header.len()).then_some(Inline { table, columns })
    }

    /// `fields` begins with the fields that the header was matched against.
    pub fn into_source(self, fields: &[Rc<Field>]) -> InlineSource {
        let cells = (0..fields.len()).map(|field| self.columns.iter().position(|&column| column == field)).collect();
        InlineSource::new(self.table, fields.to_vec(), cells)
    }
}

pub fn file_options(section: &Section) -> FileOptions {
    let mut options = FileOptions::default();
    for key in FileOptions::KEYS {
        let value = match key {
            "header" => section.get(key).map(|_| SettingValue::Flag(section.flag(key, true))),
            "header_lines" => section.number(key, FileOptions::HEADER_LINES).map(SettingValue::Number),
            _ => section.text(key).map(SettingValue::from),
        };
        if let Some(value) = value
            && let Err(hint) = options.set(key, &value)
        {
            section.problems.add(&section.place(key), format!("`{key}` cannot be {value}"), hint);
        }
    }
    options
}

/// Cells pasted from a spreadsheet or a CSV file, as a step's `rows`. They are read as a file is.
pub fn pasted_rows(text: &str, options: FileOptions, object: &Object) -> Result<String, Unreadable> {
    let files = MemoryFiles([(String::new(), text.as_bytes().into())].into());
    let options = FileOptions { encoding: None, sheet: None, ..options };
    let mut source = DelimitedSource::open(Rc::new(files), "", options, object.fields.clone(), &object.listed)?;
    let rows = source.read(usize::MAX)?;
    let intake = source.finish()?;
    if !intake.unused_columns.is_empty() {
        let cause = format!("{} has no field {}", object.name, intake.unused_columns.join(", "));
        return Err(Unreadable::new(cause, "Rename that in the first line, or remove the column."));
    }
    let fields: Vec<_> = object.listed.iter().map(|&column| object.fields[column].clone()).collect();
    let table = TextTable::of(&fields, &rows.project(object.listed.iter().copied()));
    Ok(write_inline(&[vec![table.columns], table.rows].concat()))
}
