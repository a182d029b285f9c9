//! Writes a table as an xlsx workbook, a run of rows at a time, in constant memory.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use crate::data::decimal;
use crate::files::{TextTable, Unreadable};
use crate::message;

/// What a sheet holds below its header.
const MAX_ROWS: usize = 1_048_575;
/// A number with more significant digits does not survive as a double, and is written as text.
const EXACT_DIGITS: usize = 15;

/// The bytes that have been written and not yet handed out.
#[derive(Clone, Default)]
struct PendingBytes(Arc<Mutex<Vec<u8>>>);

impl PendingBytes {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for PendingBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The file is what all calls of [`XlsxWriter::add`] and then [`XlsxWriter::finish`] return,
/// joined.
pub struct XlsxWriter {
    workbook: Workbook,
    output: PendingBytes,
    next_row: u32,
    /// By the number of decimals.
    number_formats: Vec<Format>,
}

fn refused(error: XlsxError) -> Unreadable {
    let cause = message!(ExportDoesNotFitWorkbook { error: error.to_string() });
    Unreadable::new(cause, message!(ExportDoesNotFitWorkbookHint))
}

impl XlsxWriter {
    /// `rows` is the number that will come, so that too many are refused before any work.
    pub fn new(title: &str, rows: usize) -> Result<XlsxWriter, Unreadable> {
        if rows > MAX_ROWS {
            let cause = message!(ExportHasTooManyRows { rows, most: MAX_ROWS });
            return Err(Unreadable::new(cause, message!(ExportHasTooManyRowsHint)));
        }
        let mut workbook = Workbook::new();
        let output = PendingBytes::default();
        workbook.save_to_writer_start(output.clone()).map_err(refused)?;
        let sheet = workbook.add_worksheet_with_streaming().map_err(refused)?;
        if let Some(name) = sheet_name(title) {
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

    /// Adds the rows, after the header if they are the first, and returns the next bytes of the
    /// file.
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
            let row = self.next_row;
            for ((column, cell), &is_numeric) in (0..=u16::MAX).zip(cells).zip(&table.numeric) {
                if is_numeric && let Some((number, decimals)) = exact_number(cell) {
                    let format = &self.number_formats[decimals];
                    sheet.write_number_with_format(row, column, number, format)?;
                } else {
                    sheet.write_string(row, column, cell)?;
                }
            }
            self.next_row += 1;
        }
        Ok(())
    }
}

/// The title as far as Excel allows it for a sheet. Excel keeps the name History for itself.
fn sheet_name(title: &str) -> Option<String> {
    let is_forbidden = |character: char| "[]:*?/\\'".contains(character) || character.is_control();
    let name: String = title.replace(is_forbidden, "_").trim().chars().take(31).collect();
    (!name.is_empty() && !name.eq_ignore_ascii_case("history")).then_some(name)
}

/// Also freezes the header, and makes each column as wide as its first cells.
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

/// The number and the decimals to show, if a double holds it exactly enough to give the same digits
/// back.
fn exact_number(cell: &str) -> Option<(f64, usize)> {
    let plain = decimal::normalize(cell).filter(|_| !cell.is_empty())?;
    let digits =
        plain.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let decimals = cell.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(EXACT_DIGITS));
    Some((plain.parse().ok().filter(|_| digits <= EXACT_DIGITS)?, decimals))
}
