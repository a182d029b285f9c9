//! How files spell numbers, dates and times.
//!
//! `1.200` and `03/04/2026` can be read two ways. Another value, or a setting, must settle which.

mod date;
mod number;
mod period;
mod sign;
mod time;

pub use date::{DateFormat, DateOrder};
pub(super) use date::{DateStyle, SpelledDate};
pub use number::DecimalMark;
pub(super) use number::{Number, Total};
pub(super) use period::{period_in_sheet, plain_period};
pub(super) use sign::{CurrencySign, is_dash};
pub(super) use time::plain_time;
