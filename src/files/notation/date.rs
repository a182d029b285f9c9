//! Dates as files spell them: `31.12.2026`, `20261231`, `12/31/26`, `31-Dec-2026`, `46387`.

use super::{is_dash, plain_time};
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
        let mut letters =
            pattern.to_ascii_uppercase().replace(['.', '/', '-', ' '], "").into_bytes();
        letters.dedup();
        let order = [b"DMY", b"MDY", b"YMD"].iter().position(|order| letters == **order)?;
        Some(DateFormat { order: DateOrder::ALL[order], has_points: pattern.contains('.') })
    }

    pub fn pattern(self) -> String {
        let pattern = ["DD/MM/YYYY", "MM/DD/YYYY", "YYYY/MM/DD"][self.order as usize];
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
    Serial,
    Points,
    /// Slashes, dashes or nothing between the parts, whose order the spelling leaves open.
    Open,
}

/// A cell's date, as the number `YYYYMMDD`, under each order.
#[derive(Clone, Copy, Debug)]
pub struct SpelledDate {
    pub readings: [Option<u32>; 3],
    pub style: DateStyle,
    pub has_short_year: bool,
}

fn digits(part: &str) -> Option<u32> {
    part.parse().ok().filter(|_| part.bytes().all(|byte| byte.is_ascii_digit()))
}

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

fn month_number(part: &str) -> Option<u32> {
    digits(part).filter(|_| part.len() <= 2)
}

/// The text without the midnight that spreadsheets and databases add. Any other time would be lost.
fn without_midnight(text: &str) -> Option<&str> {
    let Some(colon) = text.find(':') else { return Some(text) };
    let start = text[..colon].rfind([' ', 'T'])?;
    (plain_time(&text[start + 1..])? == "000000").then_some(&text[..start])
}

impl SpelledDate {
    /// `None` if the text is a date in no order.
    pub fn parse(text: &str) -> Option<SpelledDate> {
        let text = without_midnight(text)?;
        let certain = |date, style, has_short_year| SpelledDate {
            readings: [Some(date); 3],
            style,
            has_short_year,
        };
        let parts = match (digits(text), text.len()) {
            _ if is_dash(text) => return Some(certain(0, DateStyle::Certain, false)),
            (Some(0), _) => return Some(certain(0, DateStyle::Certain, false)),
            (Some(date), 8) if is_valid_date(date) => {
                return Some(certain(date, DateStyle::Certain, false));
            }
            // Read with the year first, these have no month, so the two spellings never clash.
            (Some(date), 8) if matches!(date % 10_000, 1900..2100 | 9999) => {
                [&text[..2], &text[2..4], &text[4..]]
            }
            (Some(serial @ (10_000..=99_999 | LAST_SERIAL)), _) if !text.starts_with('0') => {
                return Some(certain(
                    Date::from_spreadsheet(serial).digits(),
                    DateStyle::Serial,
                    false,
                ));
            }
            _ => {
                let mut parts =
                    text.split(['.', '/', '-', ' ', ',']).filter(|part| !part.is_empty());
                Some([parts.next()?, parts.next()?, parts.next()?])
                    .filter(|_| parts.next().is_none())?
            }
        };
        let [first, second, third] = parts;
        let has_short_year = first.len() != 4 && third.len() == 2;
        let date = match (month_named(first), month_named(second)) {
            _ if parts.iter().all(|part| digits(part) == Some(0)) => {
                return Some(certain(0, DateStyle::Certain, false));
            }
            (Some(month), _) => {
                return Some(certain(
                    assemble(third, month, second)?,
                    DateStyle::Certain,
                    third.len() == 2,
                ));
            }
            (_, month) if first.len() == 4 => {
                assemble(first, month.or(month_number(second))?, third)?
            }
            (_, Some(month)) => assemble(third, month, first)?,
            _ => {
                let is_short = parts.iter().all(|part| part.len() == 2);
                let readings = [
                    assemble(third, month_number(second)?, first),
                    assemble(third, month_number(first)?, second),
                    assemble(first, month_number(second)?, third).filter(|_| is_short),
                ];
                let style = if text.contains('.') { DateStyle::Points } else { DateStyle::Open };
                return (readings != [None; 3]).then_some(SpelledDate {
                    readings,
                    style,
                    has_short_year,
                });
            }
        };
        Some(certain(date, DateStyle::Certain, has_short_year))
    }

    /// As [`SpelledDate::parse`], for a workbook whose day numbers count from 1904.
    pub fn parse_from_1904(text: &str) -> Option<SpelledDate> {
        let mut date = SpelledDate::parse(text)?;
        if date.style == DateStyle::Serial {
            let serial = digits(without_midnight(text)?)? + DAYS_TO_1904;
            date.readings = [Some(Date::from_spreadsheet(serial).digits()); 3];
        }
        Some(date)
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
