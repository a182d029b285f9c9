//! Turns the cells of characteristics into values, one column of a block at a time.
//!
//! A cell takes the first of three ways that works. Its spelling may have come before in this
//! column; or it is spelled as a value that the field has stored; or it must be parsed.
//!
//! The hot loops are small functions that are never inlined. A browser optimizes a function only
//! between calls, and allocates registers badly in a large one.

use super::block::{ColumnCells, TextBlock, TextRecord};
use super::feed::ColumnFeed;
use super::spellings::Spelling;
use super::survey::{DoubtfulCell, Survey};
use super::total_words::is_total_word;
use crate::data::calendar::date_in_words;
use crate::data::{Key, Kind, Unfit, ValueReader, is_reject};
use crate::files::export::without_formula_guard;
use crate::files::notation::{
    DateStyle, SpelledDate, has_digit, period_in_sheet, plain_period, plain_time,
};
use crate::files::{FileOptions, Intake, Unreadable};
use crate::message;

/// Reads the cells of one file, and settles the order of its dates on the way.
pub struct CellReader {
    pub survey: Survey,
    /// The step's options, and what has been settled since.
    pub options: FileOptions,
    pub intake: Intake,
    /// A row began with a word for "total".
    pub has_met_total_word: bool,
    pub has_dates_with_points: bool,
    has_told_of_short_years: bool,
    has_told_of_serial_dates: bool,
}

impl CellReader {
    pub fn new(survey: Survey, options: FileOptions) -> CellReader {
        CellReader {
            survey,
            options,
            intake: Intake::default(),
            has_met_total_word: false,
            has_dates_with_points: false,
            has_told_of_short_years: false,
            has_told_of_serial_dates: false,
        }
    }

    /// Reads the feed's column of these records into its values.
    #[inline(never)]
    pub fn read_characteristic(
        &mut self,
        feed: &mut ColumnFeed,
        block: &TextBlock,
        records: &[TextRecord],
    ) -> Result<(), Unreadable> {
        let ColumnFeed { field, values, spellings, rows_with_new_label, labels_left, .. } = feed;
        let column = feed.column;
        let cells = block.column(records, column);
        rows_with_new_label.clear();
        values.resize(records.len(), 0);
        let unknown_rows = spellings.find_all(cells, values);

        // The field's dictionary may be far larger than the cache, so its slots are fetched ahead.
        let keys = keys_of(cells, &unknown_rows);
        let mut reader = field.reader();
        reader.prefetch(&keys);
        let mut previous: Option<(&Key, i64)> = None;
        for (key, &row) in keys.iter().zip(&unknown_rows) {
            let row = row as usize;
            // The items of a document follow each other, and so repeat its number.
            if let Some((previous_key, value)) = previous
                && previous_key == key
            {
                values[row] = value;
                continue;
            }
            let spelling =
                if spellings.is_full() { None } else { Spelling::within(cells.with_rest(row)) };
            if let Some(spelling) = spelling
                && let Some(value) = spellings.find(spelling)
            {
                values[row] = value;
                continue;
            }

            // Keys come here most often, and nearly all of them end in a digit.
            let may_be_label = !matches!(key.text.last(), Some(b'0'..=b'9'));
            if may_be_label && (*labels_left > 0 || column == 0 || key.text.is_empty()) {
                *labels_left = labels_left.saturating_sub(1);
                if self.is_label(key.text, column) {
                    rows_with_new_label.push(row as u32);
                }
            }

            let is_plain = reader.looks_stored(key.text) && key.text.first() != Some(&b'\'');
            let stored = if is_plain { reader.find(key) } else { None };
            let value = match stored {
                Some(value) => value,
                None => self.parse(&mut reader, block, &records[row], column)?,
            };
            values[row] = value;
            // Each bad cell must be counted, so a reject is not remembered.
            if !is_reject(value) {
                previous = Some((key, value));
                if let Some(spelling) = spelling {
                    spellings.remember(spelling, value);
                }
            }
        }
        Ok(())
    }

    /// Whether a cell could be the label of a total. It also notes a row that begins with "total".
    #[inline(never)]
    fn is_label(&mut self, cell: &[u8], column: usize) -> bool {
        if has_digit(cell) {
            return false;
        }
        self.has_met_total_word |= column == 0 && str::from_utf8(cell).is_ok_and(is_total_word);
        true
    }

    /// Reads a cell whose spelling is not that of a stored value.
    #[inline(never)]
    fn parse(
        &mut self,
        reader: &mut ValueReader,
        block: &TextBlock,
        record: &TextRecord,
        column: usize,
    ) -> Result<i64, Unreadable> {
        let field = reader.field;
        let line = record.line;
        let text = block.trimmed(record, column);
        let value = match field.kind {
            _ if text.is_empty() => Ok(0),
            Kind::Dats => {
                let date = self.date(&DoubtfulCell { line, column, field: &field.name, text })?;
                date.ok_or(Unfit::Date).and_then(|date| reader.read(&format!("{date:08}")))
            }
            Kind::Tims => reader.read(plain_time(text).as_deref().unwrap_or(text)),
            Kind::Numc(length @ (6 | 7)) => {
                let period = self.period(text).filter(|period| period.len() == length);
                reader.read(period.as_deref().unwrap_or(text))
            }
            _ if self.survey.layout.may_guard_formulas() => {
                reader.read(without_formula_guard(text))
            }
            _ => reader.read(text),
        };
        Ok(value.unwrap_or_else(|cause| {
            self.intake.wider_types.add_text(field, text, cause);
            self.intake.reject(field, text, line, cause)
        }))
    }

    fn period(&self, text: &str) -> Option<String> {
        let is_in_sheet = self.survey.document.sheet.is_some();
        plain_period(text).or_else(|| if is_in_sheet { period_in_sheet(text) } else { None })
    }

    /// The date as the number `YYYYMMDD`, or `None` if the cell is no date.
    fn date(&mut self, cell: &DoubtfulCell) -> Result<Option<u32>, Unreadable> {
        let spelled = if self.survey.document.has_1904_dates() {
            SpelledDate::parse_from_1904(cell.text)
        } else {
            SpelledDate::parse(cell.text)
        };
        let Some(spelled) = spelled else { return Ok(None) };

        // The first date that depends on the order of day and month settles it for the file.
        if self.options.date_format.is_none() && spelled.needs_order() {
            let order = match spelled.order_shown() {
                Some(order) => order,
                None => self.survey.date_order(cell, &spelled)?,
            };
            self.options.date_format = Some(order.into());
        }
        let Some(digits) = spelled.under(self.options.date_format) else { return Ok(None) };
        self.has_dates_with_points |= spelled.style == DateStyle::Points;

        // The log tells of each assumption once, with an example.
        let DoubtfulCell { text, field, .. } = *cell;
        if spelled.has_short_year && !self.has_told_of_short_years {
            self.has_told_of_short_years = true;
            let date = date_in_words(digits);
            self.intake.remarks.push(message!(FileHasShortYears { text, field, date }));
        }
        if spelled.style == DateStyle::Serial && !self.has_told_of_serial_dates {
            self.has_told_of_serial_dates = true;
            let date = date_in_words(digits);
            self.intake.remarks.push(message!(FileHasSerialDates { text, field, date }));
        }
        Ok(Some(digits))
    }
}

#[inline(never)]
fn keys_of<'a>(cells: ColumnCells<'a>, rows: &[u32]) -> Vec<Key<'a>> {
    let mut keys = Vec::with_capacity(rows.len());
    for &row in rows {
        keys.push(Key::of(cells.get(row as usize)));
    }
    keys
}
