//! Collects the cells of a sheet, in their order, into the text that [`Sheet`] describes.

use std::collections::{BTreeMap, HashMap};

use calamine::DataRef;

use super::cell_text::write_value;
use super::workbook::{damaged, too_large};
use crate::data::words::grouped;
use crate::files::host::SheetDetails;
use crate::files::{Sheet, Unreadable};

const MAX_TEXT_BYTES: usize = 400_000_000;
/// The rows that hold anything, times the columns up to the last that does.
const MAX_CELLS: usize = 30_000_000;
const MAX_ROWS: u32 = 1 << 20;
pub const MAX_COLUMNS: u32 = 1 << 14;

/// A row and a column, both from 0.
pub type Position = (u32, u32);

/// A row that holds anything: its number from 0, its last column, and where its text ends.
struct Row {
    number: u32,
    last: u32,
    end: usize,
}

/// A merged cell that reaches into later rows.
struct Merged {
    last_row: u32,
    /// What each of those rows gets.
    text: String,
}

#[derive(Default)]
pub struct SheetText {
    pub details: SheetDetails,
    text: String,
    rows: Vec<Row>,
    last_column: u32,
    /// The last row of each merged cell that is still to come.
    merges: HashMap<Position, u32>,
    /// By column.
    merged_above: BTreeMap<u32, Merged>,
}

impl SheetText {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Says that a cell, which has yet to be added, also stands for those below it. Merging to the right is
    /// for titles and labels, and gives the other columns no value.
    pub fn merge_down(&mut self, first: Position, last_row: u32) {
        if last_row > first.0 {
            self.merges.insert(first, last_row);
        }
    }

    pub fn add(&mut self, position: Position, value: &DataRef) -> Result<(), Unreadable> {
        self.add_with_currency(position, value, None)
    }

    /// `sign` is written behind the value, which is then a number.
    pub fn add_with_currency(
        &mut self,
        position @ (number, column): Position,
        value: &DataRef,
        sign: Option<&str>,
    ) -> Result<(), Unreadable> {
        if *value == DataRef::Empty {
            return Ok(());
        }
        let previous = self.rows.last().map(|row| (row.number, row.last));
        if previous >= Some(position) || number >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(damaged("a cell is out of place"));
        }
        if !self.merged_above.is_empty() {
            if let Some((earlier, _)) = previous.filter(|(earlier, _)| *earlier < number) {
                self.repeat_merged((earlier, MAX_COLUMNS))?;
                self.merged_above.retain(|_, merged| merged.last_row >= number);
            }
            self.repeat_merged(position)?;
        }
        let start = self.start_cell(position);
        write_value(value, &mut self.text).map_err(damaged)?;
        if let Some(sign) = sign {
            self.text.extend([" ", sign]);
        }
        if !self.merges.is_empty()
            && let Some(last_row) = self.merges.remove(&position)
        {
            let mut text = self.text[start..].to_owned();
            text.insert(usize::from(text.starts_with('"')), Sheet::REPEATED.into());
            self.merged_above.insert(column, Merged { last_row, text });
        }
        self.end_cell(position)
    }

    /// Adds the merged cells from above that lie before this position in its row, and have not been added.
    fn repeat_merged(&mut self, (number, until): Position) -> Result<(), Unreadable> {
        let from =
            self.rows.last().filter(|row| row.number == number).map_or(0, |row| row.last + 1);
        let merged_above = std::mem::take(&mut self.merged_above);
        for (&column, merged) in merged_above.range(from..until) {
            self.start_cell((number, column));
            self.text.push_str(&merged.text);
            self.end_cell((number, column))?;
        }
        self.merged_above = merged_above;
        Ok(())
    }

    /// Writes the separators before a cell, and returns where its text starts.
    fn start_cell(&mut self, (number, column): Position) -> usize {
        let from = self.rows.pop_if(|row| row.number == number).map_or(0, |row| row.last);
        (from..column).for_each(|_| self.text.push(Sheet::SEPARATOR.into()));
        self.text.len()
    }

    fn end_cell(&mut self, (number, column): Position) -> Result<(), Unreadable> {
        self.rows.push(Row { number, last: column, end: self.text.len() });
        self.last_column = self.last_column.max(column);
        if self.rows.len().saturating_mul(self.last_column as usize + 1) > MAX_CELLS {
            return Err(too_large(format!("its sheet has more than {} cells", grouped(MAX_CELLS))));
        }
        if self.text.len() > MAX_TEXT_BYTES {
            return Err(too_large(format!(
                "its sheet has more than {} MB of text",
                MAX_TEXT_BYTES / 1_000_000
            )));
        }
        Ok(())
    }

    /// The rows, all equally wide, each as the record of its number.
    pub fn finish(mut self, name: String, names: Vec<String>) -> Result<Sheet, Unreadable> {
        if let Some(last) = self.rows.last() {
            self.repeat_merged((last.number, MAX_COLUMNS))?;
        }
        let mut text = Vec::with_capacity(self.text.len() + self.rows.len());
        let (mut start, mut line) = (0, 0);
        for row in &self.rows {
            text.resize(text.len() + (row.number - line) as usize, b'\n');
            text.extend_from_slice(&self.text.as_bytes()[start..row.end]);
            text.resize(text.len() + (self.last_column - row.last) as usize, Sheet::SEPARATOR);
            start = row.end;
            line = row.number;
        }
        Ok(Sheet { name, names, text: text.into(), details: self.details })
    }
}
