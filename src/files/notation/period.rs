//! Months and fiscal periods as SAP shows them: `12.2026` is 202612, and `012.2026` is 2026012.

use super::cell::{all_digits, is_year};

/// The year followed by the period, for `12.2026`, `12/2026`, `2026-12` and `012.2026`.
pub fn plain_period(text: &str) -> Option<String> {
    let (first, second) = text.split_once(['.', '/', '-'])?;
    let has_year_first = first.len() == 4 && !text.contains('.');
    let (year, period) = if has_year_first { (first, second) } else { (second, first) };
    // A year has up to 53 weeks, which are written in the same way.
    let is_period =
        period.len() <= 3 && all_digits(period) && matches!(period.parse(), Ok(1..=53u8));
    (is_year(year) && is_period).then(|| format!("{year}{period:0>2}"))
}

/// A spreadsheet makes the first of the month out of a typed `10.2020`, or else the number 10.202.
pub fn period_in_sheet(text: &str) -> Option<String> {
    match text.strip_suffix("-01") {
        Some(month) => plain_period(month),
        None => plain_period(&format!("{text}0")).filter(|_| text.contains('.')),
    }
}
