//! Looks through the whole file for a cell that settles a notation, and asks where there is none.

use std::rc::Rc;

use super::split::{Block, Record, trim};
use super::{Document, Layout, Lines};
use crate::data::calendar::date_in_words;
use crate::data::words::quoted;
use crate::files::currency::internal_shift;
use crate::files::notation::{Number, SpelledDate, Total};
use crate::files::{DateFormat, DateOrder, DecimalMark, Setting, SettingKey, Unreadable};

pub struct Survey {
    pub document: Rc<Document>,
    pub layout: Rc<Layout>,
    pub number_columns: Vec<usize>,
    pub date_columns: Vec<usize>,
}

/// The cell that raises a question.
#[derive(Clone, Copy)]
pub struct Doubt<'a> {
    pub line: u64,
    pub column: usize,
    pub field: &'a str,
    pub text: &'a str,
}

impl Doubt<'_> {
    pub fn cause(&self, problem: &str) -> String {
        format!("line {} has {} in column {}, {problem}", self.line, quoted(self.text), self.field)
    }
}

impl Survey {
    pub fn find<T>(
        &self,
        mut look: impl FnMut(&Block, &Record) -> Option<T>,
    ) -> Result<Option<T>, Unreadable> {
        let mut lines = Lines::new(&self.document, self.layout.clone())?;
        while lines.advance()? {
            if let Some(found) =
                lines.block.records.iter().find_map(|record| look(&lines.block, record))
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub fn date_order(&self, doubt: &Doubt, date: &SpelledDate) -> Result<DateOrder, Unreadable> {
        let shown = self.find(|block, record| {
            let shown = |&column: &usize| {
                SpelledDate::parse(trim(block.spelling(record, column)))?.order_shown()
            };
            self.date_columns.iter().find_map(shown)
        })?;
        shown.ok_or_else(|| {
            let readings =
                DateOrder::ALL.into_iter().zip(date.readings).filter_map(|(order, date)| {
                    let label = format!("{} is {}", quoted(doubt.text), date_in_words(date?));
                    Some((
                        Setting::new(SettingKey::DateFormat, &*DateFormat::from(order).pattern()),
                        label,
                    ))
                });
            Unreadable::ambiguous(
                doubt.cause("where the order of day, month and year is open"),
                readings,
            )
        })
    }

    /// The question that an amount raises when it has decimals and its currency has none.
    pub fn ask_about_amounts(
        &self,
        doubt: &Doubt,
        amount: Number,
        mark: DecimalMark,
        currency: &str,
        currency_column: usize,
    ) -> Unreadable {
        let number =
            |cell: &[u8], shift| Number::parse(cell, mark).unwrap_or_default().shifted(shift);
        let mut formats = [("internal", internal_shift(currency)), ("external", 0)]
            .map(|(name, shift)| (name, shift, Total::default()));
        let added = self.find(|block, record| {
            if trim(block.spelling(record, currency_column)).eq_ignore_ascii_case(currency) {
                for (_, shift, total) in &mut formats {
                    *total = total.plus(number(block.cell(record, doubt.column), *shift));
                }
            }
            None::<()>
        });
        let readings = formats.map(|(name, shift, total)| {
            let example = Total::of(amount.shifted(shift));
            let (text, field) = (quoted(doubt.text), doubt.field);
            let label =
                format!("{text} is {example} {currency}, and {field} totals {total} {currency}");
            (Setting::new(SettingKey::Amounts, name), label)
        });
        let problem =
            format!("but {currency} has no decimals, so amounts may be in SAP's internal format");
        added.err().unwrap_or_else(|| Unreadable::ambiguous(doubt.cause(&problem), readings))
    }
}
