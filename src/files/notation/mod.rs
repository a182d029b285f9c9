//! How files spell numbers, dates and times.
//!
//! `1.200` and `03/04/2026` can each be read in two ways. These parsers give all readings of a
//! cell, and leave it to another cell or a setting to settle which is meant.

mod cell;
mod date;
mod number;
mod period;
mod sign;
mod time;
mod total;

#[cfg(any(feature = "sheets", not(target_arch = "wasm32")))]
pub(super) use cell::{NUMBER_MARK, REPEATED_MARK};
pub(super) use cell::{all_digits, has_digit, has_leading_zero, is_year, trim};
pub use date::{DateFormat, DateOrder};
pub(super) use date::{DateStyle, SpelledDate};
pub use number::DecimalMark;
pub(super) use number::{FigureSize, SpelledNumber};
pub(super) use period::{period_in_sheet, plain_period};
pub(super) use sign::{CurrencySign, is_dash};
pub(super) use time::plain_time;
pub(super) use total::ColumnTotal;
