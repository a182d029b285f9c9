//! Exact decimals as scaled integers: with three decimals, `12.5` is `12500`.
//!
//! The field knows the number of decimals, so a cell is a plain `i64` and a sum is an integer sum.
//! Rounding is half away from zero, as in ABAP.

/// The most digits that a value may have, its decimals included.
pub const MAX_DIGITS: u8 = 18;

pub const fn power_of_ten(exponent: u8) -> i64 {
    const POWERS: [i64; MAX_DIGITS as usize + 1] = {
        let mut powers = [1; MAX_DIGITS as usize + 1];
        let mut at = 1;
        while at < powers.len() {
            powers[at] = powers[at - 1] * 10;
            at += 1;
        }
        powers
    };
    POWERS[exponent as usize]
}

/// A number that has been brought to a given number of decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scaled {
    pub value: i64,
    /// Digits other than zero were rounded away.
    pub rounded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    Syntax,
    Overflow,
}

/// Reads digits with an optional decimal point and a leading or trailing sign. Blank is zero.
#[inline]
pub fn parse(text: &[u8], decimals: u8) -> Result<Scaled, NumberError> {
    let (negative, digits) = match text {
        [] => return Ok(Scaled { value: 0, rounded: false }),
        [b'-', digits @ ..] | [digits @ .., b'-'] => (true, digits),
        [b'+', digits @ ..] | [digits @ .., b'+'] | digits => (false, digits),
    };
    if matches!(digits, [] | [b'.']) {
        return Err(NumberError::Syntax);
    }
    let mut magnitude = 0u64;
    let mut overflow = false;
    let mut round_up = false;
    let mut rounded = false;

    // The decimals read so far, once the point has come.
    let mut places: Option<usize> = None;
    for &byte in digits {
        let digit = byte.wrapping_sub(b'0');
        if digit > 9 {
            if byte != b'.' || places.is_some() {
                return Err(NumberError::Syntax);
            }
            places = Some(0);
            continue;
        }
        if let Some(places) = &mut places {
            *places += 1;
            if *places > usize::from(decimals) {
                // The first surplus decimal alone decides the rounding.
                round_up |= *places == usize::from(decimals) + 1 && digit >= 5;
                rounded |= digit != 0;
                continue;
            }
        }
        overflow |= magnitude >= power_of_ten(MAX_DIGITS - 1) as u64;
        magnitude = magnitude.wrapping_mul(10).wrapping_add(digit.into());
    }

    // Fill up the decimals that the text leaves out.
    let missing = usize::from(decimals).saturating_sub(places.unwrap_or(0)) as u8;
    if overflow || magnitude >= power_of_ten(MAX_DIGITS - missing) as u64 {
        return Err(NumberError::Overflow);
    }
    let magnitude = magnitude as i64 * power_of_ten(missing) + i64::from(round_up);
    Ok(Scaled { value: if negative { -magnitude } else { magnitude }, rounded })
}

/// Changes the number of decimals, rounding half away from zero.
pub fn rescale(value: i64, from: u8, to: u8) -> Result<Scaled, NumberError> {
    if to >= from {
        let value = value.checked_mul(power_of_ten(to - from)).ok_or(NumberError::Overflow)?;
        return Ok(Scaled { value, rounded: false });
    }
    let divisor = power_of_ten(from - to);
    Ok(Scaled {
        value: (value + value.signum() * (divisor / 2)) / divisor,
        rounded: value % divisor != 0,
    })
}

/// `-1234.50`, with exactly so many decimals.
pub fn format(value: i128, decimals: u8) -> String {
    let decimals = usize::from(decimals);
    let mut backwards = Vec::with_capacity(decimals + 12);
    let mut rest = value.unsigned_abs();
    let mut place = 0;
    while rest > 0 || place <= decimals {
        if place == decimals && place > 0 {
            backwards.push(b'.');
        }

        // Dividing 128 bits is slow, and only a total needs it.
        let tens = u64::try_from(rest).map_or_else(|_| rest / 10, |rest| (rest / 10).into());
        backwards.push(b'0' + (rest as u8).wrapping_sub((tens as u8).wrapping_mul(10)));
        rest = tens;
        place += 1;
    }
    backwards.extend((value < 0).then_some(b'-'));
    backwards.reverse();
    String::from_utf8(backwards).expect("digits are ASCII")
}

/// One spelling for each number, of any length: `+050.50` and `50.5` both give `50.5`.
pub fn normalize(text: &str) -> Option<String> {
    if parse(text.as_bytes(), 0) == Err(NumberError::Syntax) {
        return None;
    }
    let digits = text.trim_matches(['+', '-']);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let whole = whole.trim_start_matches('0');
    let fraction = fraction.trim_end_matches('0');
    let sign = if text.contains('-') && whole.len() + fraction.len() > 0 { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    Some([sign, if whole.is_empty() { "0" } else { whole }, point, fraction].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_half_away_from_zero() {
        for (text, value, rounded) in [
            ("1.005", 101, true),
            ("-1.005", -101, true),
            ("1.0049", 100, true),
            ("2.500-", -250, false),
            (".5", 50, false),
        ] {
            assert_eq!(parse(text.as_bytes(), 2), Ok(Scaled { value, rounded }), "{text}");
        }
        assert_eq!(rescale(-1125, 3, 2), Ok(Scaled { value: -113, rounded: true }));
    }

    #[test]
    fn refuses_what_is_no_number_or_too_long() {
        for text in ["2O", "-", ".", "1.2.3", "-1-", "1 2", "1e3"] {
            assert_eq!(parse(text.as_bytes(), 2), Err(NumberError::Syntax), "{text}");
        }
        assert_eq!(parse(b"10000000000000000", 2), Err(NumberError::Overflow));
        assert_eq!(parse(b"18446744073709551617", 0), Err(NumberError::Overflow));
        assert_eq!(
            parse(b"00000000000000000000009999999999999999.99", 2).unwrap().value,
            999_999_999_999_999_999
        );
    }

    #[test]
    fn writes_numbers() {
        assert_eq!([format(-5, 2), format(0, 0), format(1200, 2)], ["-0.05", "0", "12.00"]);
        assert_eq!(format(7, 50), format!("0.{:050}", 7));
        assert_eq!(format(i128::MIN, 1), "-17014118346046923173168730371588410572.8");
        assert_eq!(normalize("050.50-").as_deref(), Some("-50.5"));
        assert_eq!(normalize("-0.00").as_deref(), Some("0"));
    }
}
