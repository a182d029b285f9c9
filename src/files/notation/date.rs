//! Dates as files spell them: `31.12.2026`, `20261231`, `12/31/26`, `31-Dec-2026`, `46387`.
//!
//! A cell such as `03/04/05` is a date in up to three orders, so parsing gives one reading for each
//! order. A date here is the number `YYYYMMDD`, and zero is SAP's initial date.

use super::cell::all_digits;
use super::sign::is_dash;
use super::time::plain_time;
use crate::data::calendar::{Date, is_valid_date, month_named};

/// Excel's number for 31 December 9999.
const LAST_SERIAL: u32 = 2_958_465;
/// How many days later Excel's 1904 date system starts.
const DAYS_TO_1904: u32 = 1462;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

impl DateOrder {
    pub const ALL: [DateOrder; 3] =
        [DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DateFormat {
    pub order: DateOrder,
    /// The order holds for dates with points too. Otherwise those have the day first.
    pub has_points: bool,
}

impl DateFormat {
    /// The format of a pattern such as `DD.MM.YYYY` or `M/D/YY`.
    pub fn of_pattern(pattern: &str) -> Option<DateFormat> {
        let letters = pattern.to_ascii_uppercase().replace(['.', '/', '-', ' '], "");
        let mut letters = letters.into_bytes();
        letters.dedup();
        let order = match &letters[..] {
            b"DMY" => DateOrder::DayFirst,
            b"MDY" => DateOrder::MonthFirst,
            b"YMD" => DateOrder::YearFirst,
            _ => return None,
        };
        Some(DateFormat { order, has_points: pattern.contains('.') })
    }

    pub fn pattern(self) -> String {
        let pattern = match self.order {
            DateOrder::DayFirst => "DD/MM/YYYY",
            DateOrder::MonthFirst => "MM/DD/YYYY",
            DateOrder::YearFirst => "YYYY/MM/DD",
        };
        if self.has_points { pattern.replace('/', ".") } else { pattern.into() }
    }
}

impl From<DateOrder> for DateFormat {
    fn from(order: DateOrder) -> DateFormat {
        DateFormat { order, has_points: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateStyle {
    /// A year of four digits at the front, a month's name, or no date.
    Certain,
    /// Excel's day number.
    Serial,
    /// Points between the parts, which usually means that the day comes first.
    Points,
    /// Slashes, dashes or nothing between the parts, whose order the spelling leaves open.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub struct SpelledDate {
    /// The date under each of [`DateOrder::ALL`].
    pub readings: [Option<u32>; 3],
    pub style: DateStyle,
    pub has_short_year: bool,
}

impl SpelledDate {
    /// `None` if the text is a date in no order.
    pub fn parse(text: &str) -> Option<SpelledDate> {
        let text = without_midnight(text)?;
        if is_dash(text) {
            return Some(SpelledDate::certain(0));
        }
        if let Some(number) = digits(text) {
            return SpelledDate::of_number(number, text);
        }
        let mut parts = text.split(['.', '/', '-', ' ', ',']).filter(|part| !part.is_empty());
        let three_parts = [parts.next()?, parts.next()?, parts.next()?];
        if parts.next().is_some() {
            return None;
        }
        let style = if text.contains('.') { DateStyle::Points } else { DateStyle::Open };
        SpelledDate::of_parts(three_parts, style)
    }

    /// As [`SpelledDate::parse`], for a workbook whose day numbers count from 1904.
    pub fn parse_from_1904(text: &str) -> Option<SpelledDate> {
        let date = SpelledDate::parse(text)?;
        if date.style != DateStyle::Serial {
            return Some(date);
        }
        Some(SpelledDate::of_serial(digits(without_midnight(text)?)? + DAYS_TO_1904))
    }

    fn certain(date: u32) -> SpelledDate {
        SpelledDate { readings: [Some(date); 3], style: DateStyle::Certain, has_short_year: false }
    }

    fn of_serial(serial: u32) -> SpelledDate {
        let date = SpelledDate::certain(Date::from_spreadsheet(serial).digits());
        SpelledDate { style: DateStyle::Serial, ..date }
    }

    /// A cell that has only digits.
    fn of_number(number: u32, text: &str) -> Option<SpelledDate> {
        if number == 0 || (text.len() == 8 && is_valid_date(number)) {
            return Some(SpelledDate::certain(number));
        }
        // Read with the year first, `31122026` has no month, so the two spellings never clash.
        if text.len() == 8 && matches!(number % 10_000, 1900..2100 | 9999) {
            return SpelledDate::of_parts([&text[..2], &text[2..4], &text[4..]], DateStyle::Open);
        }
        let is_serial = matches!(number, 10_000..=99_999 | LAST_SERIAL) && !text.starts_with('0');
        is_serial.then(|| SpelledDate::of_serial(number))
    }

    /// `style` counts only if the parts themselves leave their order open.
    fn of_parts(parts: [&str; 3], style: DateStyle) -> Option<SpelledDate> {
        if parts.iter().all(|part| digits(part) == Some(0)) {
            return Some(SpelledDate::certain(0));
        }
        let [first, second, third] = parts;
        let certain = |year: &str, month, day| {
            let date = SpelledDate::certain(assemble(year, month, day)?);
            Some(SpelledDate { has_short_year: year.len() == 2, ..date })
        };
        if let Some(month) = month_named(first) {
            return certain(third, month, second);
        }
        if first.len() == 4 {
            return certain(first, month_named(second).or(month_number(second))?, third);
        }
        if let Some(month) = month_named(second) {
            return certain(third, month, first);
        }
        let may_have_year_first = parts.iter().all(|part| part.len() == 2);
        let readings = [
            assemble(third, month_number(second)?, first),
            assemble(third, month_number(first)?, second),
            assemble(first, month_number(second)?, third).filter(|_| may_have_year_first),
        ];
        let date = SpelledDate { readings, style, has_short_year: third.len() == 2 };
        (readings != [None; 3]).then_some(date)
    }

    /// Whether the date cannot be read until the file's order is known.
    pub fn needs_order(&self) -> bool {
        self.style == DateStyle::Open && self.agreed().is_none()
    }

    /// The date, if several orders give one and it is the same.
    fn agreed(&self) -> Option<u32> {
        let mut dates = self.readings.into_iter().flatten();
        let first = dates.next()?;
        (dates.next() == Some(first) && dates.all(|date| date == first)).then_some(first)
    }

    /// The only order in which this is a date.
    pub fn order_shown(&self) -> Option<DateOrder> {
        let mut orders =
            DateOrder::ALL.into_iter().filter(|&order| self.readings[order as usize].is_some());
        orders.next().filter(|_| self.style == DateStyle::Open && orders.next().is_none())
    }

    /// The date in a file with this format.
    pub fn under(&self, format: Option<DateFormat>) -> Option<u32> {
        match format {
            Some(format) if format.has_points || self.style != DateStyle::Points => {
                self.readings[format.order as usize].or(self.agreed())
            }
            _ if self.style == DateStyle::Points => self.readings[DateOrder::DayFirst as usize],
            _ => self.agreed(),
        }
    }
}

fn digits(part: &str) -> Option<u32> {
    part.parse().ok().filter(|_| all_digits(part))
}

fn month_number(part: &str) -> Option<u32> {
    digits(part).filter(|_| part.len() <= 2)
}

/// The date, if the calendar has it. Years of two digits are 1950 to 2049.
fn assemble(year: &str, month: u32, day: &str) -> Option<u32> {
    let year = match (year.len(), digits(year)?) {
        (4, year) => year,
        (2, year @ ..50) => 2000 + year,
        (2, year) => 1900 + year,
        _ => return None,
    };
    let day = digits(day).filter(|_| day.len() <= 2)?;
    Some(year * 10_000 + month * 100 + day).filter(|&date| date != 0 && is_valid_date(date))
}

/// The text without the midnight that spreadsheets and databases add. `None` for any other time,
/// which a date would lose.
fn without_midnight(text: &str) -> Option<&str> {
    let Some(colon) = text.find(':') else { return Some(text) };
    let start = text[..colon].rfind([' ', 'T'])?;
    (plain_time(&text[start + 1..])? == "000000").then_some(&text[..start])
}
