//! What every source of rows offers: packages of columns, and an account of what it met.

use super::read::widening::WiderTypes;
use super::{Setting, Unreadable};
use crate::data::{Field, Rows, Unfit};
use crate::message::Message;

/// Bad cells beyond this many are counted but not described.
const LISTED_BAD_CELLS: usize = 100;

pub trait RowSource {
    /// Up to `limit` more rows, with a column for each field. No rows means the end.
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable>;

    /// How much has been read, from 0 to 1.
    fn progress(&self) -> f64;

    /// What there is to say once all rows are read.
    fn finish(&mut self) -> Result<Intake, Unreadable>;
}

#[derive(Debug, Default)]
pub struct Intake {
    /// The first of the bad cells, in the order of the source.
    pub bad_cells: Vec<BadCell>,
    pub bad_cell_count: usize,
    pub wider_types: WiderTypes,
    /// The headings that no field has.
    pub unused_columns: Vec<String>,
    pub fields_without_column: Vec<String>,
    /// Sentences on the lines that were left out and on what was assumed.
    pub remarks: Vec<String>,
    /// How the file was read, as keys of a `load` step. With them, reading it again guesses nothing.
    pub settings: Vec<Setting>,
    /// The sheets of a workbook.
    pub sheets: Vec<String>,
    pub line_numbers: LineNumbers,
}

/// The line of its file on which each row starts. Only the rows at which lines were skipped take room.
#[derive(Debug, Default)]
pub struct LineNumbers {
    rows: usize,
    /// A row, and how far lines are ahead of rows from there on.
    leaps: Vec<(usize, u64)>,
}

impl LineNumbers {
    pub(super) fn push(&mut self, line: u64) {
        let ahead = line - self.rows as u64;
        if self.leaps.last().is_none_or(|leap| leap.1 != ahead) {
            self.leaps.push((self.rows, ahead));
        }
        self.rows += 1;
    }

    pub fn of(&self, row: usize) -> Option<u64> {
        let earlier = &self.leaps[..self.leaps.partition_point(|leap| leap.0 <= row)];
        earlier.last().map(|leap| row as u64 + leap.1)
    }
}

impl Intake {
    pub fn notes(&self) -> impl Iterator<Item = Message> {
        let lists = [
            (
                "The file has no column for these fields, which stay initial",
                self.fields_without_column.clone(),
            ),
            (
                "No field names these columns, so they are left out",
                self.unused_columns.iter().map(|title| crate::data::words::quoted(title)).collect(),
            ),
        ];
        lists
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(lead, names)| format!("{lead}: {}.", names.join(", ")))
            .chain(self.remarks.iter().cloned())
            .map(Into::into)
    }

    /// Records a bad cell, and gives the reject that stands for it. Cells may come in any order of lines.
    #[cold]
    pub(super) fn reject(&mut self, field: &Field, text: &str, line: u64, cause: Unfit) -> i64 {
        self.bad_cell_count += 1;
        let at = self.bad_cells.partition_point(|cell| cell.line <= line);
        if at < LISTED_BAD_CELLS {
            self.bad_cells.truncate(LISTED_BAD_CELLS - 1);
            self.bad_cells
                .insert(at, BadCell { line, field: field.name.clone(), text: text.into(), cause });
        }
        field.reject(text)
    }
}

#[derive(Debug)]
pub struct BadCell {
    pub line: u64,
    pub field: String,
    pub text: String,
    pub cause: Unfit,
}

impl BadCell {
    pub fn message(&self) -> Message {
        let text = crate::data::words::quoted(&self.text);
        Message::verbatim(format!(
            "Line {}, column {}: {text} {}.",
            self.line, self.field, self.cause
        ))
    }
}

impl std::fmt::Display for BadCell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message().fmt(out)
    }
}
