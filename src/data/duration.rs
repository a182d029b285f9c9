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
    let compact = text.replace(' ', "").replace("min", "m");
    let mut total = 0u64;
    let mut rest = Some(compact.as_str()).filter(|rest| !rest.is_empty())?;
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);

        // From the end, so that `ms` is tried before `m`.
        let (unit, length) = UNITS.iter().rev().find(|unit| after.starts_with(unit.0))?;
        total = total.checked_add(number.parse::<u64>().ok()?.checked_mul(*length)?)?;
        rest = &after[unit.len()..];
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
