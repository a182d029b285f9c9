//! Turns cells into values, one column of a block at a time, and settles the file's notation on the way.
//!
//! The hot loops are small functions that are never inlined. A browser optimizes a function only between
//! calls, and allocates registers badly in a large one.

use std::rc::Rc;

use super::decimals::DecimalMarks;
use super::spellings::{Spelling, Spellings};
use super::split::{Block, Cells, Record, trim};
use super::survey::{Doubt, Survey};
use super::totals::is_total_word;
use crate::data::calendar::date_in_words;
use crate::data::words::quoted;
use crate::data::{Field, Key, Kind, Unfit, ValueReader, is_reject};
use crate::files::currency::{currency_decimals, internal_shift};
use crate::files::export::without_formula_guard;
use crate::files::notation::{
    CurrencySign, DateStyle, Number, SpelledDate, period_in_sheet, plain_period, plain_time,
};
use crate::files::{Amounts, DecimalMark, FileOptions, Intake, Unreadable};

/// The way from one column of the file to one field.
pub struct Feed {
    pub field: Rc<Field>,
    pub column: usize,
    /// The values of the latest run of records.
    pub values: Vec<i64>,
    spellings: Spellings,
    /// For a currency field: what each of its codes says about amounts.
    currencies: Vec<Option<Currency>>,
    /// For a key figure: the first currency that one of its cells names, and that cell.
    sign: Option<(CurrencySign, String)>,
}

#[derive(Clone, Copy, Default)]
struct Currency {
    internal_shift: i32,
    has_no_decimals: bool,
}

impl Feed {
    /// `columns` is the number of feeds that the file has.
    pub fn new(field: Rc<Field>, column: usize, columns: usize) -> Feed {
        Feed {
            field,
            column,
            values: Vec::new(),
            spellings: Spellings::new(columns),
            currencies: Vec::new(),
            sign: None,
        }
    }

    /// Converts internal amounts by this feed's currencies. Of amounts in an open format it finds
    /// the first that looks internal.
    #[inline(never)]
    fn apply(&mut self, amounts: &mut [Option<Number>], are_internal: bool) -> Option<usize> {
        for (row, amount) in amounts.iter_mut().enumerate() {
            let (Some(amount), currency) = (amount, self.currency(row)) else { continue };
            if are_internal {
                *amount = amount.shifted(currency.internal_shift);
            } else if currency.has_no_decimals
                && amount.has_fraction()
                && !amount.shifted(2).has_fraction()
            {
                return Some(row);
            }
        }
        None
    }

    /// The currency in a row of the latest run.
    #[inline]
    fn currency(&mut self, row: usize) -> Currency {
        let Ok(code) = usize::try_from(self.values[row]) else { return Currency::default() };
        if code >= self.currencies.len() {
            self.currencies.resize(code + 1, None);
        }
        *self.currencies[code].get_or_insert_with(|| {
            let name = self.field.text(code as i64).to_ascii_uppercase();
            Currency {
                internal_shift: internal_shift(&name),
                has_no_decimals: currency_decimals(&name) == 0,
            }
        })
    }
}

#[inline(never)]
fn keys_of<'a>(cells: Cells<'a>, rows: &[u32]) -> Vec<Key<'a>> {
    rows.iter().map(|&row| Key::of(cells.get(row as usize))).collect()
}

#[inline(never)]
fn parse_numbers(cells: Cells, mark: DecimalMark, numbers: &mut [Option<Number>]) {
    for (row, number) in numbers.iter_mut().enumerate() {
        let (text, length) = cells.with_rest(row);
        *number = Number::parse_within(text, length, mark);
    }
}

/// Whether the row's currency column names the currency of an amount's sign. It must not name another.
#[inline(never)]
fn is_confirmed(
    sign: CurrencySign,
    currencies: Option<&Feed>,
    row: usize,
    doubt: &Doubt,
) -> Result<bool, Unreadable> {
    let Some(Feed { field, values, .. }) = currencies else { return Ok(false) };
    if is_reject(values[row]) {
        // The row's bad currency turns the request red.
        return Ok(true);
    }
    let code = field.text(values[row]).to_ascii_uppercase();
    if code.is_empty() || sign.may_mean(&code, doubt.text) {
        return Ok(!code.is_empty());
    }
    let cause = doubt.cause(&format!("but its currency in {} is {code}", field.name));
    Err(Unreadable::new(cause, "Correct the currency, or take the sign off the amount."))
}

pub struct Interpreter {
    pub survey: Survey,
    /// The step's options, and what has been settled since.
    pub options: FileOptions,
    pub intake: Intake,
    pub decimals: DecimalMarks,
    /// A row began with a word for "total".
    pub has_met_total_word: bool,
    pub has_dates_with_points: bool,
    has_short_years: bool,
    has_serial_dates: bool,
}

impl Interpreter {
    pub fn new(survey: Survey, options: FileOptions) -> Interpreter {
        let intake = Intake::default();
        Interpreter {
            decimals: DecimalMarks::new(&survey, &options),
            has_met_total_word: false,
            survey,
            options,
            intake,
            has_dates_with_points: false,
            has_short_years: false,
            has_serial_dates: false,
        }
    }

    #[inline(never)]
    pub fn read_characteristic(
        &mut self,
        feed: &mut Feed,
        block: &Block,
        records: &[Record],
    ) -> Result<(), Unreadable> {
        let Feed { field, column, values, spellings, .. } = feed;
        let (cells, mut unknown) = (block.column(records, *column), Vec::new());
        values.resize(records.len(), 0);
        spellings.find_all(cells, values, &mut unknown);
        let keys = keys_of(cells, &unknown);
        let mut reader = field.reader();
        reader.prefetch(&keys);
        let mut previous = None;
        for (key, row) in keys.iter().zip(unknown) {
            let spelling = if spellings.is_full() {
                None
            } else {
                Spelling::within(cells.with_rest(row as usize))
            };
            let repeated =
                previous.filter(|&(previous, _)| previous == key).map(|(_, value)| value);
            if let Some(value) = repeated.or_else(|| spellings.find(spelling?)) {
                values[row as usize] = value;
                continue;
            }
            let record = &records[row as usize];
            if *column == 0 && key.text.last().is_some_and(|last| !last.is_ascii_digit()) {
                self.look_for_total_word(block.spelling(record, 0));
            }
            let is_plain = reader.looks_stored(key.text) && key.text.first() != Some(&b'\'');
            let value = match is_plain.then(|| reader.find(key)).flatten() {
                Some(value) => value,
                None => self.read_new(
                    &mut reader,
                    block.spelling(record, *column),
                    record.line,
                    *column,
                )?,
            };
            values[row as usize] = value;
            if !is_reject(value) {
                previous = Some((key, value));
                spelling.inspect(|&spelling| spellings.remember(spelling, value));
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn look_for_total_word(&mut self, cell: &str) {
        // Keys are the only cells that come here often, and nearly all of them have a digit.
        self.has_met_total_word |=
            !cell.bytes().any(|byte| byte.is_ascii_digit()) && is_total_word(cell);
    }

    /// Reads a cell whose spelling is not that of a stored value.
    #[inline(never)]
    fn read_new(
        &mut self,
        reader: &mut ValueReader,
        cell: &str,
        line: u64,
        column: usize,
    ) -> Result<i64, Unreadable> {
        let (field, text) = (reader.field, trim(cell));
        let value = match field.kind {
            _ if text.is_empty() => Ok(0),
            Kind::Dats => {
                let date = self.date(&Doubt { line, column, field: &field.name, text })?;
                date.ok_or(Unfit::Date).and_then(|date| reader.read(&format!("{date:08}")))
            }
            Kind::Tims => reader.read(plain_time(text).as_deref().unwrap_or(text)),
            Kind::Numc(length @ (6 | 7)) => {
                let is_in_sheet = self.survey.document.sheet.is_some();
                let period =
                    plain_period(text).or_else(|| period_in_sheet(text).filter(|_| is_in_sheet));
                reader
                    .read(period.filter(|period| period.len() == length).as_deref().unwrap_or(text))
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

    fn date(&mut self, doubt: &Doubt) -> Result<Option<u32>, Unreadable> {
        let is_from_1904 =
            self.survey.document.sheet.as_ref().is_some_and(|sheet| sheet.details.has_1904_dates);
        let parse = if is_from_1904 { SpelledDate::parse_from_1904 } else { SpelledDate::parse };
        let Some(spelled) = parse(doubt.text) else { return Ok(None) };
        if self.options.date_format.is_none() && spelled.needs_order() {
            let order = spelled
                .order_shown()
                .map_or_else(|| self.survey.date_order(doubt, &spelled), Ok)?;
            self.options.date_format = Some(order.into());
        }
        let Some(date) = spelled.under(self.options.date_format) else { return Ok(None) };
        self.has_dates_with_points |= spelled.style == DateStyle::Points;
        let assumptions = [
            (
                spelled.has_short_year,
                &mut self.has_short_years,
                "Years of two digits are taken as 1950 to 2049",
            ),
            (
                spelled.style == DateStyle::Serial,
                &mut self.has_serial_dates,
                "Numbers as dates are Excel's day numbers",
            ),
        ];
        for (applies, is_told, assumption) in assumptions {
            if applies && !std::mem::replace(is_told, true) {
                let example =
                    format!("{} in {} is {}", quoted(doubt.text), doubt.field, date_in_words(date));
                self.intake.remarks.push(format!("{assumption}: {example}."));
            }
        }
        Ok(Some(date))
    }

    /// `currency` has read the same records. It `is_linked` if the model names it as the key figure's currency.
    #[inline(never)]
    pub fn read_key_figure(
        &mut self,
        feed: &mut Feed,
        mut currency: Option<&mut Feed>,
        is_linked: bool,
        block: &Block,
        records: &[Record],
    ) -> Result<(), Unreadable> {
        let (field, column) = (&*feed.field, feed.column);
        let cells = block.column(records, column);
        let doubt = |row: usize| {
            let text = trim(block.spelling(&records[row], column));
            Doubt { line: records[row].line, column, field: &field.name, text }
        };
        let mark = self.decimals.settle(column, cells, doubt, &self.survey, &self.options)?;
        let mut numbers = vec![None; records.len()];
        parse_numbers(cells, mark, &mut numbers);
        if let Some(currencies) = currency
            .as_deref_mut()
            .filter(|_| is_linked && self.options.amounts != Some(Amounts::External))
            && let Some(row) =
                currencies.apply(&mut numbers, self.options.amounts == Some(Amounts::Internal))
        {
            let name = currencies.field.text(currencies.values[row]).to_ascii_uppercase();
            let amount = numbers[row].unwrap_or_default();
            return Err(self.survey.ask_about_amounts(
                &doubt(row),
                amount,
                mark,
                &name,
                currencies.column,
            ));
        }
        let (kind, decimals, limit) = (field.kind, field.kind.decimals(), field.kind.limit());
        feed.values.resize(records.len(), 0);
        for (row, (number, value)) in numbers.into_iter().zip(&mut feed.values).enumerate() {
            if let Some(sign) = number.and_then(|number| number.currency)
                && !is_confirmed(sign, currency.as_deref(), row, &doubt(row))?
                && feed.sign.as_ref().is_none_or(|(first, _)| *first != sign)
            {
                self.note_currency(&mut feed.sign, sign, &doubt(row))?;
            }
            *value = match number
                .map_or(Err(Unfit::Number), |number| number.fit(kind, decimals, limit))
            {
                Ok(value) => value,
                Err(cause) => {
                    self.decimals.check(column, cells.get(row), &self.survey, &self.options)?;
                    number.inspect(|&number| self.intake.wider_types.add_number(field, number));
                    self.intake.reject(field, doubt(row).text, records[row].line, cause)
                }
            };
        }
        Ok(())
    }

    /// A currency's sign is left out of an amount. That is safe only while all amounts have the same.
    #[cold]
    fn note_currency(
        &mut self,
        first: &mut Option<(CurrencySign, String)>,
        sign: CurrencySign,
        doubt: &Doubt,
    ) -> Result<(), Unreadable> {
        let text = quoted(doubt.text);
        if let Some((_, earlier)) = first {
            return Err(Unreadable::new(
                format!(
                    "column {} has amounts in more than one currency: {earlier}, and {text} in line {}",
                    doubt.field, doubt.line
                ),
                "Put the currency into a column of its own, and give the amount a currency field.",
            ));
        }
        self.intake.remarks.push(format!(
            "Amounts such as {text} in {} are read without their currency.",
            doubt.field
        ));
        *first = Some((sign, text));
        Ok(())
    }
}
