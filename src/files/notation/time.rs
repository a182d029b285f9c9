//! Times of day as files spell them: `23:59:59`, `9:05`, `2:30:00 PM`.

use super::cell::all_digits;

/// A time with colons as `HHMMSS`.
pub fn plain_time(text: &str) -> Option<String> {
    let first_letter = text.find(|character: char| character.is_ascii_alphabetic());
    let (clock, suffix) = text.split_at(first_letter.unwrap_or(text.len()));
    let clock = clock.trim_end();
    let (clock, fraction) = clock.split_once('.').unwrap_or((clock, ""));

    let mut parts = clock.split(':');
    let hour = below_sixty(parts.next()?, 1)?;
    let minute = below_sixty(parts.next()?, 2)?;
    let second = below_sixty(parts.next().unwrap_or("00"), 2)?;
    // A fraction of a second would be lost.
    if parts.next().is_some() || fraction.bytes().any(|digit| digit != b'0') {
        return None;
    }
    let hour = match (suffix.to_ascii_uppercase().as_str(), hour) {
        ("" | "Z", ..24) => hour,
        ("", 24) if minute + second == 0 => hour,
        ("AM", 1..=12) => hour % 12,
        ("PM", 1..=12) => hour % 12 + 12,
        _ => return None,
    };
    Some(format!("{hour:02}{minute:02}{second:02}"))
}

fn below_sixty(part: &str, least_digits: usize) -> Option<u8> {
    let is_digits = (least_digits..=2).contains(&part.len()) && all_digits(part);
    part.parse().ok().filter(|&number| is_digits && number < 60)
}
