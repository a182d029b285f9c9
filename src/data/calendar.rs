//! The calendar: days, periods and times of day, as the numbers that BW writes.
//!
//! | A | Is written | Example |
//! |---|---|---|
//! | day | `YYYYMMDD` | `20261231` |
//! | week, by ISO 8601 | `YYYYWW` | `202653` |
//! | month | `YYYYMM` | `202612` |
//! | quarter | `YYYYQ` | `20264` |
//! | time of day | `HHMMSS` | `235959` |
//!
//! A [`Date`] counts days as ABAP does: by the Julian calendar until 4 October 1582, and by the
//! Gregorian calendar from the next day, which is the 15th. A field of type `DATS` checks its
//! values by the Gregorian rules in every year, with [`is_valid_date`]. Fiscal periods are in
//! [`super::fiscal`].

use std::fmt;

use crate::message;
use crate::message::Message;

/// The Julian day number, as astronomers count, of 1 January of the year 1.
const EPOCH: i64 = 1_721_424;
/// 15 October 1582, as `YYYYMMDD`.
const REFORM_DIGITS: u32 = 15_821_015;
const REFORM: Date = Date(577_737);
/// 30 December 1899, which is day 0 to a spreadsheet.
const SPREADSHEET_EPOCH: Date = Date(693_595);
/// 31 December 9999.
const LAST_DAY: Date = Date(3_652_060);

const DAYS_IN_4_YEARS: i64 = 1461;
const DAYS_IN_400_YEARS: i64 = 146_097;
pub const SECONDS_A_DAY: i64 = 86_400;

/// The names by which files give a month. A name stands for its abbreviations too.
const MONTH_SPELLINGS: [&[&str]; 12] = [
    &["january", "jänner"],
    &["february"],
    &["march", "märz", "mrz"],
    &["april"],
    &["may", "mai"],
    &["june", "juni"],
    &["july", "juli"],
    &["august"],
    &["september"],
    &["october", "oktober"],
    &["november"],
    &["december", "dezember"],
];

/// What the formula function `DATE_WEEKDAY` puts into a table, whoever reads the table.
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// A day that exists, as ABAP counts it: 1 January of the year 1 is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(i64);

/// A way to cut time into periods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    /// `YYYYMMDD`
    Day,
    /// `YYYYWW`, by ISO 8601
    Week,
    /// `YYYYMM`
    Month,
    /// `YYYYQ`
    Quarter,
    /// `YYYY`
    Year,
}

/// The year, month and day of `YYYYMMDD`, or the hour, minute and second of `HHMMSS`.
fn split(digits: u32) -> [u32; 3] {
    [digits / 10_000, digits / 100 % 100, digits % 100]
}

/// The length of a month by the Gregorian rules. January is month 1.
pub fn days_in_month(year: u32, month: u32) -> u32 {
    let is_leap_year =
        || year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 if is_leap_year() => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Whether a field can hold `YYYYMMDD`: a day by the Gregorian rules, or the initial date, 0.
pub fn is_valid_date(digits: u32) -> bool {
    let [year, month, day] = split(digits);
    let has_month = year > 0 && (1..=12).contains(&month);
    digits == 0 || (has_month && (1..=days_in_month(year, month)).contains(&day))
}

/// The month, from 1, that a file means by an English or German name or by 3 or more of its first
/// letters.
pub fn month_named(name: &str) -> Option<u32> {
    if name.len() < 3 || name.as_bytes()[0].is_ascii_digit() {
        return None;
    }
    let name = name.to_lowercase();
    let is_meant = |spellings: &&[&str]| spellings.iter().any(|full| full.starts_with(&name));
    MONTH_SPELLINGS.iter().position(is_meant).map(|index| index as u32 + 1)
}

/// `April`. January is month 1.
pub fn month_name(month: u32) -> Message {
    message!(MonthName { month })
}

/// `3 April 2026`, for `YYYYMMDD`.
pub fn date_in_words(digits: u32) -> Message {
    let [year, month, day] = split(digits);
    message!(DateInWords { day, month: month_name(month), year })
}

impl Date {
    /// From `YYYYMMDD`. The initial date, `00000000`, is no day.
    pub fn new(digits: u32) -> Option<Date> {
        let [year, month, day] = split(digits).map(i64::from);

        // Count years from March of 4800 BC, so that a leap day is the last day of its year.
        let is_before_march = i64::from(month < 3);
        let years = year + 4800 - is_before_march;
        let months = month + 12 * is_before_march - 3;

        // From March on, every five months have 153 days.
        let mut day_number = day + (153 * months + 2) / 5 + 365 * years + years / 4 - 32_083;
        if digits >= REFORM_DIGITS {
            day_number += years / 400 - years / 100 + 38;
        }

        // A day such as 31 April has become 1 May, which shows that it does not exist.
        Date::from_count(day_number - EPOCH).filter(|date| date.digits() == digits)
    }

    /// From exactly eight digits.
    pub fn parse(text: &str) -> Option<Date> {
        if text.len() != 8 || text.starts_with('+') {
            return None;
        }
        Date::new(text.parse().ok()?)
    }

    /// As a scenario has it: `20261231` or `2026-12-31`.
    pub fn parse_written(text: &str) -> Option<Date> {
        Date::parse(&text.replace('-', ""))
    }

    /// The day that lies so many days after 1 January of the year 1.
    pub fn from_count(days: i64) -> Option<Date> {
        (0..=LAST_DAY.0).contains(&days).then_some(Date(days))
    }

    /// From a day number of Excel's 1900 date system, which is right from March 1900 on. A number
    /// beyond the year 9999 gives that year's last day.
    pub fn from_spreadsheet(serial: u32) -> Date {
        SPREADSHEET_EPOCH.add_days(serial.into()).unwrap_or(LAST_DAY)
    }

    pub fn count(self) -> i64 {
        self.0
    }

    /// `YYYYMMDD`. It takes the steps of [`Date::new`] backwards.
    pub fn digits(self) -> u32 {
        let mut days = self.0 + EPOCH + 32_082;
        let mut centuries = 0;
        if self >= REFORM {
            // Within a Gregorian century, leap years come as in the Julian calendar.
            centuries = (4 * (days - 38) + 3) / DAYS_IN_400_YEARS;
            days -= 38 + DAYS_IN_400_YEARS * centuries / 4;
        }
        let years = (4 * days + 3) / DAYS_IN_4_YEARS;
        let days_since_march = days - DAYS_IN_4_YEARS * years / 4;
        let months = (5 * days_since_march + 2) / 153;

        let is_before_march = months / 10;
        let year = 100 * centuries + years - 4800 + is_before_march;
        let month = months + 3 - 12 * is_before_march;
        let day = days_since_march - (153 * months + 2) / 5 + 1;
        (year * 10_000 + month * 100 + day) as u32
    }

    pub fn add_days(self, days: i64) -> Option<Date> {
        Date::from_count(self.0.checked_add(days)?)
    }

    pub fn year(self) -> u32 {
        self.digits() / 10_000
    }

    /// 1 to 12.
    pub fn month(self) -> u32 {
        self.digits() / 100 % 100
    }

    /// 1 to 4.
    pub fn quarter(self) -> u32 {
        self.month().div_ceil(3)
    }

    /// 1 or 2.
    pub fn half_year(self) -> u32 {
        self.month().div_ceil(6)
    }

    /// 1 for Monday to 7 for Sunday. Day 0 was a Saturday.
    pub fn weekday(self) -> u32 {
        ((self.0 + 5) % 7 + 1) as u32
    }

    /// `Monday`, as a value for a table.
    pub fn weekday_name(self) -> &'static str {
        WEEKDAYS[self.weekday() as usize - 1]
    }
}

/// `2026-12-31`.
impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [year, month, day] = split(self.digits());
        write!(out, "{year:04}-{month:02}-{day:02}")
    }
}

impl Period {
    /// How many digits a period has.
    pub fn length(self) -> usize {
        match self {
            Period::Day => 8,
            Period::Week | Period::Month => 6,
            Period::Quarter => 5,
            Period::Year => 4,
        }
    }

    /// The period that a day lies in.
    pub fn of(self, date: Date) -> u32 {
        match self {
            Period::Day => date.digits(),
            Period::Week => {
                // A week belongs to the year of its Thursday.
                let thursday = date.add_days(4 - i64::from(date.weekday())).unwrap_or(date);
                let new_year = Period::Year.first_day(thursday.year()).unwrap_or(thursday);
                thursday.year() * 100 + (thursday.0 - new_year.0) as u32 / 7 + 1
            }
            Period::Month => date.digits() / 100,
            Period::Quarter => date.year() * 10 + date.quarter(),
            Period::Year => date.year(),
        }
    }

    /// Nothing if there is no such period.
    pub fn first_day(self, period: u32) -> Option<Date> {
        let first_of = |year: u32, month: u32| {
            Date::new(year.checked_mul(10_000)?.checked_add(month * 100 + 1)?)
        };
        match self {
            Period::Day => Date::new(period),
            Period::Week => {
                // 4 January always lies in week 1.
                let fourth = first_of(period / 100, 1)?.add_days(3)?;
                let weeks_later = i64::from(period % 100) - 1;
                let monday = fourth.add_days(7 * weeks_later + 1 - i64::from(fourth.weekday()))?;
                (self.of(monday) == period).then_some(monday)
            }
            Period::Month => first_of(period / 100, period % 100),
            Period::Quarter => first_of(period / 10, (period % 10 * 3).checked_sub(2)?),
            Period::Year => first_of(period, 1),
        }
    }

    /// Nothing if there is no such period.
    pub fn last_day(self, period: u32) -> Option<Date> {
        let first = self.first_day(period)?;
        let further_months = match self {
            Period::Day => return Some(first),
            Period::Week => return Some(first.add_days(6).unwrap_or(LAST_DAY)),
            Period::Month => 0,
            Period::Quarter => 2,
            Period::Year => 11,
        };

        // Trying the days holds for the Julian years too.
        let last_month = Period::Month.of(first) + further_months;
        (28..=31).rev().find_map(|day| Date::new(last_month * 100 + day))
    }
}

/// Whether a field can hold `HHMMSS`. SAP takes 24:00:00 too.
pub fn is_valid_time(digits: u32) -> bool {
    let [_, minute, second] = split(digits);
    digits <= 240_000 && minute < 60 && second < 60
}

/// The seconds since midnight of `HHMMSS`.
pub fn seconds_of_time(digits: u32) -> i64 {
    let [hour, minute, second] = split(digits).map(i64::from);
    hour * 3600 + minute * 60 + second
}

/// `HHMMSS`, so many seconds after a midnight or before one.
pub fn time_of_day(seconds: i64) -> u32 {
    let seconds = seconds.rem_euclid(SECONDS_A_DAY) as u32;
    seconds / 3600 * 10_000 + seconds / 60 % 60 * 100 + seconds % 60
}

/// A number of seconds that is shown as `08:15:00`. The hours go on beyond 24.
pub struct ClockTime(pub u64);

impl fmt::Display for ClockTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ClockTime(seconds) = self;
        write!(out, "{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}
