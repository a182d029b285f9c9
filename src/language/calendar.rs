//! Dates and periods as the numbers that BW writes: day `20261231`, month `202612`, ISO week
//! `202653`, quarter `20264`. Fiscal periods are in [`super::fiscal`].
//!
//! As in ABAP, the calendar is Julian until 4 October 1582 and Gregorian from the next day, the 15th.

/// The Julian day number of 1 January of the year 1.
const EPOCH: i64 = 1_721_424;
const FIRST_GREGORIAN_DAY: i64 = 577_737;
const LAST_DAY: i64 = 3_652_060;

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

impl Date {
    /// From `YYYYMMDD`. The initial date, `00000000`, is no day.
    pub fn new(digits: u32) -> Option<Date> {
        let (year, month, day) =
            (i64::from(digits / 10_000), i64::from(digits / 100 % 100), i64::from(digits % 100));
        let early = i64::from(month < 3);
        let (year, month) = (year + 4800 - early, month + 12 * early - 3);
        let julian = day + (153 * month + 2) / 5 + 365 * year + year / 4 - 32_083;
        let correction = if digits >= 15_821_015 { year / 400 - year / 100 + 38 } else { 0 };
        Date::from_count(julian + correction - EPOCH).filter(|date| date.digits() == digits)
    }

    pub fn parse(text: &str) -> Option<Date> {
        Date::new(text.parse().ok().filter(|_| text.len() == 8 && !text.starts_with('+'))?)
    }

    /// As a scenario has it: `20261231` or `2026-12-31`.
    pub fn parse_written(text: &str) -> Option<Date> {
        Date::parse(&text.replace('-', ""))
    }

    pub fn from_count(days: i64) -> Option<Date> {
        (0..=LAST_DAY).contains(&days).then_some(Date(days))
    }

    pub fn count(self) -> i64 {
        self.0
    }

    /// `YYYYMMDD`.
    pub fn digits(self) -> u32 {
        let (mut centuries, mut rest) = (0, self.0 + EPOCH + 32_082);
        if self.0 >= FIRST_GREGORIAN_DAY {
            centuries = (4 * (rest - 38) + 3) / 146_097;
            rest -= 38 + 146_097 * centuries / 4;
        }
        let years = (4 * rest + 3) / 1461;
        let in_year = rest - 1461 * years / 4;
        let months = (5 * in_year + 2) / 153;
        let (year, month) =
            (100 * centuries + years - 4800 + months / 10, months + 3 - 12 * (months / 10));
        (year * 10_000 + month * 100 + in_year - (153 * months + 2) / 5 + 1) as u32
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

    /// 1 for Monday to 7 for Sunday.
    pub fn weekday(self) -> u32 {
        ((self.0 + 5) % 7 + 1) as u32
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
                let thursday = date.add_days(4 - i64::from(date.weekday())).unwrap_or(date);
                let new_year = Period::Year.first_day(thursday.year()).unwrap_or(thursday);
                thursday.year() * 100 + (thursday.0 - new_year.0) as u32 / 7 + 1
            }
            Period::Month => date.digits() / 100,
            Period::Quarter => date.year() * 10 + date.quarter(),
            Period::Year => date.year(),
        }
    }

    /// Nothing if there is no such period. A month's quarter is `Quarter.of(Month.first_day(month)?)`.
    pub fn first_day(self, period: u32) -> Option<Date> {
        let first = |year: u32, month: u32| {
            Date::new(year.checked_mul(10_000)?.checked_add(month * 100 + 1)?)
        };
        match self {
            Period::Day => Date::new(period),
            Period::Week => {
                let fourth = first(period / 100, 1)?.add_days(3)?;
                let monday = fourth
                    .add_days(7 * i64::from(period % 100) - 6 - i64::from(fourth.weekday()))?;
                (self.of(monday) == period).then_some(monday)
            }
            Period::Month => first(period / 100, period % 100),
            Period::Quarter => first(period / 10, (period % 10 * 3).checked_sub(2)?),
            Period::Year => first(period, 1),
        }
    }

    pub fn last_day(self, period: u32) -> Option<Date> {
        let first = self.first_day(period)?;
        let months = match self {
            Period::Day => return Some(first),
            Period::Week => return Some(Date(LAST_DAY.min(first.0 + 6))),
            Period::Month => 0,
            Period::Quarter => 2,
            Period::Year => 11,
        };
        (28..=31).rev().find_map(|day| Date::new(first.digits() - 1 + months * 100 + day))
    }
}
