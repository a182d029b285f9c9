//! A table of texts as CSV, Markdown or aligned columns.
//!
//! A user's text stays text wherever the export goes: a spreadsheet does not take it for a formula,
//! nor Markdown for markup. A load takes these guards off again.

use std::borrow::Cow;
use std::rc::Rc;

use crate::data::{Field, Rows};
use crate::message::text::printable;

/// A longer cell does not widen its column further.
const WIDEST_COLUMN: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv,
    Markdown,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TextTable {
    pub columns: Vec<String>,
    /// Which columns hold numbers.
    pub numeric: Vec<bool>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    pub fn of(fields: &[Rc<Field>], rows: &Rows) -> TextTable {
        let cells = |row: usize| {
            let columns = fields.iter().zip(&rows.columns);
            columns.map(|(field, column)| field.format(column.get(row))).collect()
        };
        TextTable {
            columns: fields.iter().map(|field| field.name.clone()).collect(),
            numeric: fields.iter().map(|field| field.kind.is_key_figure()).collect(),
            rows: (0..rows.len()).map(cells).collect(),
        }
    }

    pub fn write(&self, format: Format) -> String {
        self.write_part(format, true)
    }

    /// One of a large table's runs of rows. The parts join to a whole, of which the first brings
    /// the header.
    pub fn write_part(&self, format: Format, is_first: bool) -> String {
        let mut text = String::new();
        match format {
            Format::Text => {
                let lines = align(&self.spelled(printable), &self.numeric, "  ");
                for line in &lines[usize::from(!is_first)..] {
                    text.extend([line.trim_end(), "\n"]);
                }
            }
            Format::Csv => {
                for cells in is_first.then_some(&self.columns).into_iter().chain(&self.rows) {
                    write_csv_line(cells, &self.numeric, &mut text);
                }
            }
            Format::Markdown => {
                let mut lines = self.spelled(markdown_safe);
                let dashes = |&is_numeric: &bool| if is_numeric { "--:" } else { "---" }.into();
                lines.insert(1, self.numeric.iter().map(dashes).collect());
                let skipped = if is_first { 0 } else { 2 };
                for line in &align(&lines, &self.numeric, " | ")[skipped..] {
                    text.extend(["| ", line, " |\n"]);
                }
            }
        }
        text
    }

    /// The header and the rows, with each cell spelled for a format.
    fn spelled(&self, spell: fn(&str) -> String) -> Vec<Vec<String>> {
        let line = |cells: &Vec<String>| {
            cells.iter().take(self.numeric.len()).map(|cell| spell(cell)).collect()
        };
        std::iter::once(&self.columns).chain(&self.rows).map(line).collect()
    }
}

fn write_csv_line(cells: &[String], numeric: &[bool], text: &mut String) {
    for (column, (cell, &numeric)) in cells.iter().zip(numeric).enumerate() {
        if column > 0 {
            text.push(',');
        }
        let cell = spreadsheet_safe(cell, numeric);
        // Many spreadsheets split at semicolons or tabs, which could set a formula free.
        let is_special = |byte: u8| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n');
        let would_be_blank_line = cell.is_empty() && cells.len() == 1;
        if cell.bytes().any(is_special) || would_be_blank_line {
            text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            text.push_str(&cell);
        }
    }
    text.push('\n');
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn spreadsheet_safe(cell: &str, numeric: bool) -> Cow<'_, str> {
    let is_number = || numeric && crate::data::decimal::normalize(cell).is_some();
    if needs_formula_guard(cell) && !is_number() { format!("'{cell}").into() } else { cell.into() }
}

/// A text that only looks guarded is guarded too, so that reading can take one apostrophe off
/// without a doubt.
fn needs_formula_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// Undoes [`spreadsheet_safe`].
pub(super) fn without_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_formula_guard(text)).unwrap_or(cell)
}

/// Spells a cell so that Markdown shows it as it is, and a load reads it back.
fn markdown_safe(cell: &str) -> String {
    let mut spelled = String::with_capacity(cell.len());
    for character in cell.chars() {
        match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => {
                spelled.extend(['\\', character])
            }
            '\n' => spelled.push_str("<br>"),
            _ if character.is_control() => {
                spelled.push_str(&format!("&#{:02};", u32::from(character)))
            }
            _ => spelled.push(character),
        }
    }
    spelled
}

/// Pads the cells of each column to one width, numbers to the right.
pub(super) fn align(lines: &[Vec<String>], numeric: &[bool], between: &str) -> Vec<String> {
    let blanks = " ".repeat(WIDEST_COLUMN);
    let length = |cell: &str| cell.chars().count();
    let width = |column: usize| {
        lines.iter().map(|line| length(&line[column])).max().unwrap_or(0).min(WIDEST_COLUMN)
    };
    let widths: Vec<usize> = (0..lines.first().map_or(0, Vec::len)).map(width).collect();
    let room = widths.iter().map(|width| width + between.len()).sum();
    let padded = |cells: &Vec<String>| {
        let mut line = String::with_capacity(room);
        for (column, cell) in cells.iter().enumerate() {
            let blanks = &blanks[..widths[column].saturating_sub(length(cell))];
            if column > 0 {
                line.push_str(between);
            }
            let is_numeric = numeric.get(column) == Some(&true);
            line.extend(if is_numeric { [blanks, cell] } else { [cell, blanks] });
        }
        line
    };
    lines.iter().map(padded).collect()
}
