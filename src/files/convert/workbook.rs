//! Writes one sheet of an xlsx or xls workbook as the text that [`Sheet`] describes.

use std::io::{self, Cursor, Read, Write};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xls, Xlsx};
use memchr::memmem;

use super::currency_formats::CurrencyFormats;
use super::formulas::Formulas;
use super::html;
use super::masks::DigitMasks;
use super::problems::{damaged, missing_sheet, too_large, unopenable};
use super::sheet_text::SheetText;
use crate::files::converter::is_workbook;
use crate::files::{Sheet, Unreadable};
use crate::message;

/// Of all parts of the workbook, unpacked.
const MAX_MEGABYTES: u64 = 1000;

/// What the unpacked bytes of an xlsx show as they go by.
#[derive(Default)]
struct ArchiveFindings {
    /// Looking merged cells up takes a pass over the sheet, which most workbooks can be spared.
    has_merged_cells: bool,
    /// The program that wrote it asks for all formulas to be calculated on opening.
    awaits_calculation: bool,
    /// The end of the bytes so far, in case a word is cut in two.
    tail: Vec<u8>,
}

impl Write for ArchiveFindings {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tail.extend_from_slice(bytes);
        self.has_merged_cells |= memmem::find(&self.tail, b"mergeCells").is_some();
        self.awaits_calculation |= memmem::find(&self.tail, b"fullCalcOnLoad=\"1\"").is_some();
        self.tail.drain(..self.tail.len().saturating_sub(32));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Refuses an archive that would unpack to too much. It goes by the sizes that the archive states,
/// and then checks that they are true.
fn inspect_archive(workbook: &[u8]) -> Result<ArchiveFindings, Unreadable> {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).map_err(unopenable)?;
    let mut total = 0u64;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index).map_err(unopenable)?.size());
    }
    if total > MAX_MEGABYTES * 1_000_000 {
        return Err(too_large(message!(WorkbookUnpacksTooLarge { megabytes: MAX_MEGABYTES })));
    }
    let mut findings = ArchiveFindings::default();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unopenable)?;
        let size = part.size();
        if io::copy(&mut part.take(size + 1), &mut findings).map_err(unopenable)? > size {
            return Err(damaged(message!(WorkbookPartIsLargerThanStated)));
        }
    }
    Ok(findings)
}

/// The sheet with this name, in any letter case, or else the first visible one that holds anything.
pub fn read_sheet(workbook: &[u8], name: Option<&str>) -> Result<Sheet, Unreadable> {
    if !is_workbook(workbook) {
        html::read_table(workbook, name)
    } else if workbook.starts_with(b"PK") {
        let archive = inspect_archive(workbook)?;
        let mut book = Xlsx::new(Cursor::new(workbook)).map_err(unopenable)?;
        choose(book.sheets_metadata().to_vec(), name, |name, text| {
            read_xlsx(&mut book, &archive, name, text)
        })
    } else {
        let mut book = Xls::new(Cursor::new(workbook)).map_err(unopenable)?;
        choose(book.sheets_metadata().to_vec(), name, |name, text| read_xls(&mut book, name, text))
    }
}

type WorkbookBytes<'a> = Cursor<&'a [u8]>;

fn read_xlsx(
    book: &mut Xlsx<WorkbookBytes>,
    archive: &ArchiveFindings,
    name: &str,
    text: &mut SheetText,
) -> Result<(), Unreadable> {
    text.details.has_1904_dates = book.has_1904_epoch();
    if archive.has_merged_cells {
        for area in book.merge_cells_by_sheet_name(name).map_err(unopenable)? {
            text.merge_down(area.start, area.end.0);
        }
    }
    let currencies = CurrencyFormats::of_sheet(book, name).map_err(unopenable)?;
    let masks = DigitMasks::of_sheet(book, name).map_err(unopenable)?;
    let mut formulas = Formulas::default();
    let mut cells = book.worksheet_cells_reader(name).map_err(unopenable)?;
    while let Some(mut cell) = cells.next_cell_with_formula_metadata().map_err(unopenable)? {
        if let Some(formula) = &cell.formula {
            let is_sum = formulas.add_from_xlsx(cell.pos, formula, &cell.value);
            // Without a value, the row of an uncalculated total would vanish before anybody is
            // asked.
            if is_sum && cell.value == DataRef::Empty {
                cell.value = DataRef::Int(0);
            }
        }
        let sign = currencies.sign(cell.pos, &cell.value);
        let shown = masks.shown(cell.pos, &cell.value);
        text.add_with_currency(cell.pos, shown.as_ref().unwrap_or(&cell.value), sign)?;
    }
    formulas.report(archive.awaits_calculation, &mut text.details);
    Ok(())
}

fn read_xls(
    book: &mut Xls<WorkbookBytes>,
    name: &str,
    text: &mut SheetText,
) -> Result<(), Unreadable> {
    text.details.has_1904_dates = book.has_1904_epoch();
    for area in book.merge_cells_by_sheet_name(name).map_err(unopenable)? {
        text.merge_down(area.start, area.end.0);
    }
    let values = book.worksheet_range(name).map_err(unopenable)?;
    let (top, left) = values.start().unwrap_or_default();
    for (row, column, value) in values.used_cells() {
        text.add((top + row as u32, left + column as u32), &borrowed(value))?;
    }

    let mut formulas = Formulas::default();
    let written = book.worksheet_formula(name).map_err(unopenable)?;
    let (top, left) = written.start().unwrap_or_default();
    for (row, column, formula) in written.used_cells() {
        let position = (top + row as u32, left + column as u32);
        let result = values.get_value(position).map_or(DataRef::Empty, borrowed);
        formulas.add(position, formula, &result);
    }
    formulas.report(false, &mut text.details);
    Ok(())
}

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
        Data::Bool(flag) => DataRef::Bool(*flag),
        Data::DateTime(moment) => DataRef::DateTime(*moment),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}

/// Reads the wanted sheet, or else the visible ones until one holds anything.
fn choose(
    mut sheets: Vec<calamine::Sheet>,
    wanted: Option<&str>,
    mut read: impl FnMut(&str, &mut SheetText) -> Result<(), Unreadable>,
) -> Result<Sheet, Unreadable> {
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    sheets.retain(|sheet| match wanted {
        Some(wanted) => sheet.name.to_lowercase() == wanted.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    for sheet in sheets {
        let mut text = SheetText::default();
        read(&sheet.name, &mut text)?;
        if !text.is_empty() || wanted.is_some() {
            return text.finish(sheet.name, names);
        }
    }
    Err(missing_sheet(wanted, &names))
}
