//! Turns rows that a user has typed or pasted into a step's `rows`.
//!
//! The text is read as a file is, so it may have tabs, decimal commas or local dates. A step's
//! `rows` has one notation, which needs no settings to be read again.

use std::rc::Rc;

use super::rows::delivered_fields;
use crate::data::Field;
use crate::files::{
    BadCell, DelimitedSource, FileOptions, InlineTable, MemoryFiles, RowSource, TextTable,
    Unreadable, find_field, write_inline,
};
use crate::message;
use crate::model::Object;

/// A text that already means the same as a step's `rows` stays as the user wrote it.
pub fn pasted_rows(
    text: &str,
    options: FileOptions,
    object: &Object,
) -> Result<String, Unreadable> {
    let fields = delivered_fields(object);
    let all: Vec<usize> = (0..fields.len()).collect();
    let files = MemoryFiles([(String::new(), text.as_bytes().into())].into());
    let options = FileOptions { encoding: None, sheet: None, ..options };
    let mut source = DelimitedSource::open(Rc::new(files), "", options, fields.to_vec(), &all)?;
    let rows = source.read(usize::MAX)?;
    let intake = source.finish()?;

    // A file may have columns to spare. In typed rows, such a column is a slip.
    if !intake.unused_columns.is_empty() {
        let headings =
            intake.unused_columns.iter().map(|heading| message!(PastedHeading { heading }));
        let fields = fields.iter().map(|field| &field.name);
        return Err(Unreadable::new(
            message!(PastedRowsHaveUnknownColumns { object: &object.name, headings }),
            message!(PastedRowsHaveUnknownColumnsHint { fields }),
        ));
    }

    // `1.5` is a bad value under a decimal comma, but would be a good one in the step.
    let changes_meaning = |cell: &&BadCell| {
        find_field(fields, &cell.field).is_some_and(|field| fields[field].parse(&cell.text).is_ok())
    };
    if let Some(cell) = intake.bad_cells.iter().find(changes_meaning) {
        let BadCell { line, field, text, cause } = cell;
        let message =
            message!(PastedCellIsAmbiguous { line: *line, field, cause: cause.describe(text) });
        return Err(Unreadable::new(message, message!(PastedCellIsAmbiguousHint)));
    }

    // The step gets only the columns that the text has.
    let mut given = all;
    given.retain(|&column| !intake.fields_without_column.contains(&fields[column].name));
    let given_fields: Vec<Rc<Field>> = given.iter().map(|&column| fields[column].clone()).collect();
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
