//! Writes a table as an xlsx workbook, a run of rows at a time, in constant memory.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use crate::data::decimal;
use crate::data::words::grouped;
use crate::files::{TextTable, Unreadable};

/// What a sheet holds below its header.
const MAX_ROWS: usize = 1_048_575;
/// A number with more significant digits does not survive as a double, and is written as text.
const EXACT_DIGITS: usize = 15;

/// The bytes that have been written and not yet handed out.
#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Output {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The file is what all calls of [`XlsxWriter::add`] and then [`XlsxWriter::finish`] return, joined.
pub struct XlsxWriter {
    workbook: Workbook,
    output: Output,
    next_row: u32,
    /// By the number of decimals.
    number_formats: Vec<Format>,
}

fn refused(error: XlsxError) -> Unreadable {
    Unreadable::new(format!("the table does not fit a workbook ({error})"), "Export it as CSV.")
}

impl XlsxWriter {
    /// `rows` is the number that will come, so that too many are refused before any work.
    pub fn new(title: &str, rows: usize) -> Result<XlsxWriter, Unreadable> {
        if rows > MAX_ROWS {
            let cause = format!(
                "the table has {} rows, and a sheet holds {}",
                grouped(rows),
                grouped(MAX_ROWS)
            );
            return Err(Unreadable::new(cause, "Export it as CSV, or filter it first."));
        }
        let (mut workbook, output) = (Workbook::new(), Output::default());
        workbook.save_to_writer_start(output.clone()).map_err(refused)?;
        let sheet = workbook.add_worksheet_with_streaming().map_err(refused)?;
        let name = title.replace(
            |character: char| "[]:*?/\\'".contains(character) || character.is_control(),
            "_",
        );
        let name: String = name.trim().chars().take(31).collect();
        if !name.is_empty() && !name.eq_ignore_ascii_case("history") {
            sheet.set_name(name).map_err(refused)?;
        }
        let format = |decimals| Format::new().set_num_format(decimal::format(0, decimals));
        Ok(XlsxWriter {
            workbook,
            output,
            next_row: 0,
            number_formats: (0..=EXACT_DIGITS as u8).map(format).collect(),
        })
    }

    /// Adds the rows, after the header if they are the first, and returns the next bytes of the file.
    pub fn add(&mut self, table: &TextTable) -> Result<Vec<u8>, Unreadable> {
        self.write(table).map_err(refused)?;
        Ok(self.output.take())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Unreadable> {
        self.workbook.save_to_writer_finish().map_err(refused)?;
        Ok(self.output.take())
    }

    fn write(&mut self, table: &TextTable) -> Result<(), XlsxError> {
        let sheet = self.workbook.worksheet_from_index(0)?;
        if self.next_row == 0 {
            write_header(sheet, table)?;
            self.next_row = 1;
        }
        for cells in &table.rows {
            for (column, (cell, &is_numeric)) in
                (0..=u16::MAX).zip(cells.iter().zip(&table.numeric))
            {
                match is_numeric.then(|| exact_number(cell)).flatten() {
                    Some((number, decimals)) => sheet.write_number_with_format(
                        self.next_row,
                        column,
                        number,
                        &self.number_formats[decimals],
                    )?,
                    None => sheet.write_string(self.next_row, column, cell)?,
                };
            }
            self.next_row += 1;
        }
        Ok(())
    }
}

fn write_header(sheet: &mut Worksheet, table: &TextTable) -> Result<(), XlsxError> {
    sheet.set_freeze_panes(1, 0)?;
    for (column, title) in (0..=u16::MAX).zip(&table.columns) {
        let cells = table.rows.iter().take(1000).filter_map(|cells| cells.get(usize::from(column)));
        let longest = cells.chain([title]).map(|cell| cell.chars().count()).max().unwrap_or(0);
        sheet.set_column_width(column, (longest + 3).clamp(10, 60) as f64)?;
    }
    sheet.write_row_with_format(0, 0, &table.columns, &Format::new().set_bold())?;
    Ok(())
}

/// The number and the decimals to show, if a double holds it exactly enough to give the same digits back.
fn exact_number(cell: &str) -> Option<(f64, usize)> {
    let plain = decimal::normalize(cell).filter(|_| !cell.is_empty())?;
    let digits =
        plain.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let decimals = cell.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(EXACT_DIGITS));
    Some((plain.parse().ok().filter(|_| digits <= EXACT_DIGITS)?, decimals))
}
