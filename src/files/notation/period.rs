//! Months and fiscal periods as SAP shows them: `12.2026` is 202612, and `012.2026` is 2026012.

/// The year followed by the period, for `12.2026`, `12/2026`, `2026-12` and `012.2026`.
pub fn plain_period(text: &str) -> Option<String> {
    let (first, second) = text.split_once(['.', '/', '-'])?;
    let (year, period) =
        if first.len() == 4 && !text.contains('.') { (first, second) } else { (second, first) };
    let is_within = |digits: &str, range: std::ops::RangeInclusive<u16>| {
        digits.bytes().all(|byte| byte.is_ascii_digit())
            && digits.parse().is_ok_and(|number| range.contains(&number))
    };
    // A year has up to 53 weeks, which are written in the same way.
    let is_period = year.len() == 4
        && period.len() <= 3
        && is_within(year, 1900..=2099)
        && is_within(period, 1..=53);
    is_period.then(|| format!("{year}{period:0>2}"))
}

/// A spreadsheet makes the first of the month out of a typed `10.2020`, or else the number 10.202.
pub fn period_in_sheet(text: &str) -> Option<String> {
    match text.strip_suffix("-01") {
        Some(month) => plain_period(month),
        None => plain_period(&format!("{text}0")).filter(|_| text.contains('.')),
    }
}
