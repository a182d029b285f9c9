//! Fiscal year variants: how a company cuts its year into posting periods.
//!
//! ```text
//! variant   year runs             15 January 2026 is
//! K4        January to December   2026001
//! V3        April to March        2025010
//! V9        October to September  2026004
//! ```
//!
//! A fiscal period is written `YYYYPPP`. The special periods after the last ordinary one take the
//! closing entries. They have no days, so no date converts to one, and they count as the last
//! period.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::calendar::{Date, days_in_month};
use crate::message;
use crate::message::Message;

/// The variant of the calendar year, which applies where none is named.
pub const CALENDAR_YEAR: &str = "K4";

/// A day of any year, as `MMDD`.
pub type DayOfYear = u32;

/// A year that has every day. In other years, 29 February stands for the 28th.
const LEAP_YEAR: u32 = 2024;
const LAST_OF_DECEMBER: DayOfYear = 1231;

/// Which of the two calendar years that a fiscal year touches gives it its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedAfter {
    Start,
    End,
}

#[derive(Debug)]
pub struct FiscalVariant {
    /// The last day of each ordinary period, from period 1 on.
    ends: Vec<DayOfYear>,
    named_after: NamedAfter,
    special_periods: u32,
}

/// The variants of a system by name: those that SAP delivers, and the user's.
#[derive(Clone, Debug)]
pub struct FiscalVariants(BTreeMap<String, Rc<FiscalVariant>>);

impl Default for FiscalVariants {
    fn default() -> FiscalVariants {
        let delivered = [
            (CALENDAR_YEAR, 1, NamedAfter::Start),
            ("V3", 4, NamedAfter::Start),
            ("V6", 7, NamedAfter::Start),
            ("V9", 10, NamedAfter::End),
        ];
        let mut variants = FiscalVariants(BTreeMap::new());
        for (name, first_month, named_after) in delivered {
            variants.define(
                name,
                FiscalVariant { ends: month_ends(first_month), named_after, special_periods: 4 },
            );
        }
        variants
    }
}

impl FiscalVariants {
    pub fn define(&mut self, name: &str, variant: FiscalVariant) {
        self.0.insert(name.into(), Rc::new(variant));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Fails with the cause, as a clause.
    pub fn get(&self, name: &str) -> Result<&Rc<FiscalVariant>, Message> {
        self.0.get(name.trim()).ok_or_else(|| match name.trim() {
            "" => message!(FiscalVariantBlank),
            name => message!(FiscalVariantUnknown { name, known: self.names() }),
        })
    }
}

/// The periods of a year of calendar months. January is month 1.
pub fn month_ends(first_month: usize) -> Vec<DayOfYear> {
    let months = (1..=12).cycle().skip(first_month - 1).take(12);
    months.map(|month| month * 100 + days_in_month(LEAP_YEAR, month)).collect()
}

/// The day in a given year. Where that has no 29 February, the 28th takes its place.
fn date_in(year: u32, day: DayOfYear) -> Option<Date> {
    let digits = year.checked_mul(10_000)?.checked_add(day)?;
    Date::new(digits).or_else(|| Date::new(digits - 1).filter(|_| day == 229))
}

impl FiscalVariant {
    /// Nothing unless the ends of the periods are days that go round the year once, in order.
    pub fn new(
        ends: Vec<DayOfYear>,
        named_after: NamedAfter,
        special_periods: u32,
    ) -> Option<FiscalVariant> {
        let following = ends.iter().cycle().skip(1);
        let new_years = ends.iter().zip(following).filter(|(end, next)| next <= end).count();
        let is_sound = new_years == 1
            && ends.iter().all(|&end| end < 10_000 && date_in(LEAP_YEAR, end).is_some());
        is_sound.then_some(FiscalVariant { ends, named_after, special_periods })
    }

    /// The last day of the fiscal year.
    fn last_end(&self) -> DayOfYear {
        self.ends[self.ends.len() - 1]
    }

    /// By how much a fiscal year's number lies before the calendar year in which it ends.
    fn year_shift(&self) -> u32 {
        u32::from(self.named_after == NamedAfter::Start && self.last_end() != LAST_OF_DECEMBER)
    }

    /// The period that a day lies in.
    pub fn period_of(&self, date: Date) -> u32 {
        let day = date.digits() % 10_000;
        let ending_year = date.year() + u32::from(day > self.last_end());

        // Days after the fiscal year's last day lie in the calendar year before, and so come first.
        let place = |day: DayOfYear| (day <= self.last_end(), day);
        let earlier_periods = self.ends.partition_point(|&end| place(end) < place(day));
        (ending_year - self.year_shift()) * 1000 + earlier_periods as u32 + 1
    }

    /// The year and the ordinary period that a period counts as. Period 0, the balance carried
    /// forward, counts as the first. Nothing if the variant has no such period.
    fn ordinary(&self, period: u32) -> Option<(u32, usize)> {
        let count = self.ends.len();
        let number = (period % 1000) as usize;
        (number <= count + self.special_periods as usize)
            .then(|| (period / 1000, number.clamp(1, count)))
    }

    /// The last day of an ordinary period, counted from 1, of a fiscal year.
    fn end_of(&self, year: u32, number: usize) -> Option<Date> {
        let end = self.ends[number - 1];
        let calendar_year =
            (year + self.year_shift()).checked_sub(u32::from(end > self.last_end()))?;
        date_in(calendar_year, end)
    }

    pub fn first_day(&self, period: u32) -> Option<Date> {
        let day_before = match self.ordinary(period)? {
            (year, 1) => self.end_of(year.checked_sub(1)?, self.ends.len()),
            (year, number) => self.end_of(year, number - 1),
        };
        day_before?.add_days(1)
    }

    pub fn last_day(&self, period: u32) -> Option<Date> {
        let (year, number) = self.ordinary(period)?;
        self.end_of(year, number)
    }

    /// The last ordinary period of a fiscal year.
    pub fn last_period(&self, year: u32) -> u32 {
        year * 1000 + self.ends.len() as u32
    }
}
