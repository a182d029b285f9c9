//! Times of day as files spell them: `23:59:59`, `9:05`, `2:30:00 PM`.

/// A time with colons as `HHMMSS`.
pub fn plain_time(text: &str) -> Option<String> {
    let (clock, suffix) =
        text.split_at(text.find(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(text.len()));
    let (clock, fraction) = clock.trim_end().split_once('.').unwrap_or((clock.trim_end(), ""));
    let mut parts = clock.split(':');
    let number = |part: &str, shortest: usize| {
        let is_digits =
            (shortest..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
        part.parse::<u8>().ok().filter(|&number| is_digits && number < 60)
    };
    let (hour, minute) = (number(parts.next()?, 1)?, number(parts.next()?, 2)?);
    let second = number(parts.next().unwrap_or("00"), 2)?;
    let hour = match (suffix.to_ascii_uppercase().as_str(), hour) {
        ("" | "Z", ..24) => hour,
        ("", 24) if minute + second == 0 => hour,
        ("AM", 1..=12) => hour % 12,
        ("PM", 1..=12) => hour % 12 + 12,
        _ => return None,
    };
    let is_whole = parts.next().is_none() && fraction.bytes().all(|byte| byte == b'0');
    is_whole.then(|| format!("{hour:02}{minute:02}{second:02}"))
}
