//! Lengths of simulated time, in milliseconds, written as in `5m30s`.

use crate::message;
use crate::message::Message;

pub const SECOND: u64 = 1000;
pub const MINUTE: u64 = 60 * SECOND;
pub const DAY: u64 = 24 * 60 * MINUTE;
pub const LONGEST: u64 = 366 * DAY;

const UNITS: [(&str, u64); 5] =
    [("d", DAY), ("h", 60 * MINUTE), ("m", MINUTE), ("s", SECOND), ("ms", 1)];

pub fn parse(text: &str) -> Option<u64> {
    let (compact, mut total) = (text.replace(' ', "").replace("min", "m"), 0u64);
    let mut rest = Some(compact.as_str()).filter(|rest| !rest.is_empty())?;
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        let (unit, length) = UNITS.iter().rev().find(|unit| after.starts_with(unit.0))?;
        total = total.checked_add(number.parse::<u64>().ok()?.checked_mul(*length)?)?;
        rest = &after[unit.len()..];
    }
    (total <= LONGEST).then_some(total)
}

pub fn format(mut milliseconds: u64) -> String {
    let part = |&(unit, length): &(&str, u64)| {
        let number = milliseconds / length;
        milliseconds %= length;
        (number > 0).then(|| format!("{number}{unit}"))
    };
    Some(UNITS.iter().filter_map(part).collect::<String>())
        .filter(|text| !text.is_empty())
        .unwrap_or("0s".into())
}

/// For the eye: at most two decimals of a second, and none from a minute on.
pub fn rounded(milliseconds: u64) -> Message {
    match milliseconds {
        0..SECOND => Message::verbatim(format(milliseconds)),
        SECOND..MINUTE => {
            let seconds = (milliseconds as f64 / 10.0).round() / 100.0;
            message!(DurationInSeconds { seconds: seconds.to_string() })
        }
        _ => Message::verbatim(format((milliseconds + SECOND / 2) / SECOND * SECOND)),
    }
}
