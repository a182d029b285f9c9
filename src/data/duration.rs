//! Lengths of simulated time, in milliseconds.
//!
//! A scenario writes them as in `5m30s`, with the units `d`, `h`, `m` or `min`, `s` and `ms`. The
//! page shows them in the same way, so that what is shown can be typed.

use crate::message;
use crate::message::Message;

pub const SECOND: u64 = 1000;
pub const MINUTE: u64 = 60 * SECOND;
pub const DAY: u64 = 24 * 60 * MINUTE;
pub const LONGEST: u64 = 366 * DAY;

const UNITS: [(&str, u64); 5] =
    [("d", DAY), ("h", 60 * MINUTE), ("m", MINUTE), ("s", SECOND), ("ms", 1)];

/// Nothing if the text is no duration, or one longer than [`LONGEST`].
pub fn parse(text: &str) -> Option<u64> {
    let mut total = 0u64;
    let mut rest = Some(text.trim()).filter(|rest| !rest.is_empty())?;
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        let after = after.trim_start();
        let unit_end = after.find(|letter: char| !letter.is_alphabetic()).unwrap_or(after.len());
        let (unit, after) = after.split_at(unit_end);
        let unit = if unit == "min" { "m" } else { unit };
        let (_, length) = UNITS.iter().find(|(known, _)| *known == unit)?;
        total = total.checked_add(number.parse::<u64>().ok()?.checked_mul(*length)?)?;
        rest = after.trim_start();
    }
    (total <= LONGEST).then_some(total)
}

/// The exact length, as a scenario writes it.
pub fn format(mut milliseconds: u64) -> String {
    if milliseconds == 0 {
        return "0s".into();
    }
    let mut text = String::new();
    for (unit, length) in UNITS {
        if milliseconds >= length {
            text += &format!("{}{unit}", milliseconds / length);
        }
        milliseconds %= length;
    }
    text
}

/// The length for display: at most two decimals of a second, and none from a minute on.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_with_whole_units_are_read() {
        for text in ["5m30s", "5min30s", " 5 min 30 s ", "330000ms"] {
            assert_eq!(parse(text), Some(330 * SECOND), "{text}");
        }
        for text in ["5mins", "5 mins", "5m s", "1 5s", "5", "s", "1.5h", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
