//! Collects the cells of a sheet, in their order, into the text that [`Sheet`] describes.

use std::collections::{BTreeMap, HashMap};

use calamine::DataRef;

use super::cell_text::write_value;
use super::problems::{damaged, too_large, unopenable};
use crate::files::converter::SheetDetails;
use crate::files::notation::REPEATED_MARK;
use crate::files::{Sheet, Unreadable};
use crate::message;

const MAX_TEXT_MEGABYTES: usize = 400;
/// The rows that hold anything, times the columns up to the last that does.
const MAX_CELLS: usize = 30_000_000;
const MAX_ROWS: u32 = 1 << 20;
pub const MAX_COLUMNS: u32 = 1 << 14;

/// A row and a column, both from 0.
pub type CellPosition = (u32, u32);

/// A row that holds anything.
struct WrittenRow {
    /// From 0.
    number: u32,
    last_column: u32,
    /// Where its text ends.
    end: usize,
}

/// A merged cell that reaches into later rows.
struct MergedCell {
    last_row: u32,
    /// What each of those rows gets.
    text: String,
}

#[derive(Default)]
pub struct SheetText {
    pub details: SheetDetails,
    text: String,
    rows: Vec<WrittenRow>,
    last_column: u32,
    /// The last row of each merged cell that is still to come.
    merges: HashMap<CellPosition, u32>,
    /// By column: the merged cells that have begun and may reach further down.
    merged_above: BTreeMap<u32, MergedCell>,
}

impl SheetText {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Says that a cell, which has yet to be added, also stands for those below it. Merging to the
    /// right is for titles and labels, and gives the other columns no value.
    pub fn merge_down(&mut self, first: CellPosition, last_row: u32) {
        if last_row > first.0 {
            self.merges.insert(first, last_row);
        }
    }

    pub fn add(&mut self, position: CellPosition, value: &DataRef) -> Result<(), Unreadable> {
        self.add_with_currency(position, value, None)
    }

    /// `sign` is written behind the value, which is then a number.
    pub fn add_with_currency(
        &mut self,
        position @ (number, column): CellPosition,
        value: &DataRef,
        sign: Option<&str>,
    ) -> Result<(), Unreadable> {
        if *value == DataRef::Empty {
            return Ok(());
        }
        let previous = self.rows.last().map(|row| (row.number, row.last_column));
        if previous >= Some(position) || number >= MAX_ROWS || column >= MAX_COLUMNS {
            return Err(damaged(message!(WorkbookCellIsOutOfPlace)));
        }
        // Merged cells from above fill the rest of the earlier row, and this row up to the cell.
        if !self.merged_above.is_empty() {
            if let Some((earlier, _)) = previous.filter(|(earlier, _)| *earlier < number) {
                self.repeat_merged((earlier, MAX_COLUMNS))?;
                self.merged_above.retain(|_, merged| merged.last_row >= number);
            }
            self.repeat_merged(position)?;
        }
        let start = self.start_cell(position);
        write_value(value, &mut self.text).map_err(unopenable)?;
        if let Some(sign) = sign {
            self.text.extend([" ", sign]);
        }
        // If the cell is merged with those below it, they will repeat its text.
        if !self.merges.is_empty()
            && let Some(last_row) = self.merges.remove(&position)
        {
            let mut text = self.text[start..].to_owned();
            text.insert(usize::from(text.starts_with('"')), REPEATED_MARK.into());
            self.merged_above.insert(column, MergedCell { last_row, text });
        }
        self.end_cell(position)
    }

    /// Adds the merged cells from above that lie before this position in its row, and have not been
    /// added.
    fn repeat_merged(&mut self, (number, until): CellPosition) -> Result<(), Unreadable> {
        let from = self
            .rows
            .last()
            .filter(|row| row.number == number)
            .map_or(0, |row| row.last_column + 1);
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
    fn start_cell(&mut self, (number, column): CellPosition) -> usize {
        let from = self.rows.pop_if(|row| row.number == number).map_or(0, |row| row.last_column);
        (from..column).for_each(|_| self.text.push(Sheet::SEPARATOR.into()));
        self.text.len()
    }

    fn end_cell(&mut self, (number, column): CellPosition) -> Result<(), Unreadable> {
        self.rows.push(WrittenRow { number, last_column: column, end: self.text.len() });
        self.last_column = self.last_column.max(column);
        if self.rows.len().saturating_mul(self.last_column as usize + 1) > MAX_CELLS {
            return Err(too_large(message!(WorkbookHasTooManyCells { cells: MAX_CELLS })));
        }
        if self.text.len() > MAX_TEXT_MEGABYTES * 1_000_000 {
            return Err(too_large(message!(WorkbookHasTooMuchText {
                megabytes: MAX_TEXT_MEGABYTES
            })));
        }
        Ok(())
    }

    /// The rows, all equally wide, each as the record of its number.
    pub fn finish(mut self, name: String, names: Vec<String>) -> Result<Sheet, Unreadable> {
        if let Some(last) = self.rows.last() {
            self.repeat_merged((last.number, MAX_COLUMNS))?;
        }
        let mut text = Vec::with_capacity(self.text.len() + self.rows.len());
        let mut start = 0;
        let mut line = 0;
        for row in &self.rows {
            text.resize(text.len() + (row.number - line) as usize, b'\n');
            text.extend_from_slice(&self.text.as_bytes()[start..row.end]);
            text.resize(
                text.len() + (self.last_column - row.last_column) as usize,
                Sheet::SEPARATOR,
            );
            start = row.end;
            line = row.number;
        }
        Ok(Sheet { name, names, text: text.into(), details: self.details })
    }
}
