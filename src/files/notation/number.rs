//! Numbers as files spell them: `1.000,00-`, `1,234.56`, `1 234,56`, `(12)`, `1.5E+3`, `100,50 €`.

use wide::u8x16;

use super::sign::{CurrencySign, Signed};
use crate::data::decimal::{self, MAX_DIGITS, power_of_ten};
use crate::data::words::grouped;
use crate::data::{Kind, Unfit};
use crate::files::Sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub const ALL: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];

    #[inline(always)]
    pub fn byte(self) -> u8 {
        if self == DecimalMark::Point { b'.' } else { b',' }
    }

    pub fn other(self) -> DecimalMark {
        if self == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point }
    }

    pub fn text(self) -> &'static str {
        if self == DecimalMark::Point { "." } else { "," }
    }
}

/// `digits` times ten to the `exponent`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number {
    digits: i64,
    exponent: i32,
    /// It has more significant digits than any field holds, and `digits` are the first of them.
    is_cut: bool,
    pub currency: Option<CurrencySign>,
}

const MOST_DIGITS: usize = MAX_DIGITS as usize;
/// The bytes that the loopless parser looks at, whatever the length of the cell.
const WINDOW: usize = 18;

impl Number {
    /// A blank or a dash is zero.
    pub fn parse(cell: &[u8], mark: DecimalMark) -> Option<Number> {
        let mut window = [0; WINDOW];
        window.iter_mut().zip(cell).for_each(|(slot, &byte)| *slot = byte);
        Number::parse_bare(&window, cell.len(), mark).or_else(|| Number::parse_dressed(cell, mark))
    }

    /// The number in `text[..length]`, without the copy that [`Number::parse`] makes.
    #[inline(always)]
    pub fn parse_within(text: &[u8], length: usize, mark: DecimalMark) -> Option<Number> {
        if let Some(window) = text.first_chunk()
            && let Some(number) = Number::parse_bare(window, length, mark)
        {
            return Some(number);
        }
        Number::parse_dressed(&text[..length], mark)
    }

    /// The usual number: up to eight digits on each side of a decimal mark, and a minus in front.
    /// It has no loop, since a branch that depends on the length is mispredicted in most cells.
    #[inline(always)]
    fn parse_bare(window: &[u8; WINDOW], length: usize, mark: DecimalMark) -> Option<Number> {
        let is_negative = window[0] == b'-';
        let (body, length) =
            (&window[usize::from(is_negative)..], length.wrapping_sub(is_negative.into()));
        if length > 16 {
            return None;
        }
        let values = u8x16::from_array(*body.first_chunk()?) - u8x16::splat(b'0');
        let others =
            !values.min(u8x16::splat(9)).simd_eq(values).to_bitmask() & ((1 << length) - 1);
        let whole = (others | 1 << length).trailing_zeros() as usize;
        let decimals = length - whole - usize::from(others != 0);
        if (whole > 8)
            | (decimals > 8)
            | (whole + decimals == 0)
            | (others & others.wrapping_sub(1) != 0)
        {
            return None;
        }
        let digits = leading_digits(body, whole)? * power_of_ten(decimals as u8)
            + leading_digits(&body[whole + 1..], decimals)?;
        let digits = if is_negative { -digits } else { digits };
        let number = Number { digits, exponent: -(decimals as i32), is_cut: false, currency: None };
        ((others == 0) | (body[whole] == mark.byte())).then_some(number)
    }

    /// Any number. It agrees with [`Number::parse_bare`] on those that both take.
    #[inline(never)]
    fn parse_dressed(cell: &[u8], mark: DecimalMark) -> Option<Number> {
        if let [Sheet::REPEATED, first @ ..] = cell
            && first.first() != Some(&Sheet::REPEATED)
        {
            // A figure that is merged over several rows counts in the first of them only.
            return Number::parse_dressed(first, mark).map(|_| Number::default());
        }
        let mark = if cell.first() == Some(&Sheet::NUMBER) { DecimalMark::Point } else { mark };
        let text = crate::files::read::trim(str::from_utf8(cell).ok()?);
        if text.is_empty() {
            return Some(Number::default());
        }
        let Signed { digits: unsigned, is_negative, currency } = Signed::of(text)?;
        if unsigned.is_empty() {
            return Some(Number::default());
        }
        let (mantissa, power) = match unsigned.bytes().position(|byte| byte | 0x20 == b'e') {
            Some(at) => (&unsigned[..at], Some(unsigned[at + 1..].parse::<i16>().ok()?)),
            None => (unsigned, None),
        };
        let (whole, fraction) = match mantissa.bytes().position(|byte| byte == mark.byte()) {
            Some(at) => (&mantissa[..at], &mantissa[at + 1..]),
            None => (mantissa, ""),
        };
        let is_whole = all_digits(whole) || (power.is_none() && is_grouped(whole));
        if !is_whole || !all_digits(fraction) || whole.len() + fraction.len() == 0 {
            return None;
        }
        let mut number = Number {
            exponent: i32::from(power.unwrap_or(0)) - fraction.len() as i32,
            ..Number::default()
        };
        for digit in whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit) {
            if number.digits < power_of_ten(MAX_DIGITS - 1) {
                number.digits = number.digits * 10 + i64::from(digit - b'0');
            } else {
                number.exponent += 1;
                number.is_cut |= digit != b'0';
            }
        }
        Some(Number {
            digits: if is_negative { -number.digits } else { number.digits },
            currency,
            ..number
        })
    }

    /// The cell under a decimal point and under a decimal comma.
    pub fn readings(cell: &[u8]) -> [Option<Number>; 2] {
        let point = Number::parse(cell, DecimalMark::Point);
        [
            point,
            if Number::has_mark(cell) { Number::parse(cell, DecimalMark::Comma) } else { point },
        ]
    }

    #[inline]
    pub fn has_mark(cell: &[u8]) -> bool {
        cell.iter().any(|&byte| byte == b'.' || byte == b',')
    }

    /// The only mark under which a cell with these readings is a number.
    pub fn mark_shown_by(readings: [Option<Number>; 2]) -> Option<DecimalMark> {
        match readings {
            [Some(_), None] => Some(DecimalMark::Point),
            [None, Some(_)] => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    /// The mark of the first cell that is a number under one mark only.
    pub fn first_mark_shown<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Option<DecimalMark> {
        cells
            .filter(|cell| Number::may_differ(cell))
            .find_map(|cell| Number::mark_shown_by(Number::readings(cell)))
    }

    /// Whether the cell is another number under each mark, as `1.200` is.
    pub fn is_open(cell: &[u8]) -> bool {
        Number::may_differ(cell)
            && matches!(Number::readings(cell), [Some(point), Some(comma)] if point != comma)
    }

    #[inline]
    fn may_differ(cell: &[u8]) -> bool {
        cell.first() != Some(&Sheet::NUMBER) && Number::has_mark(cell)
    }

    /// Whether the text is a number under either mark.
    pub fn is_spelled(text: &str) -> bool {
        Number::readings(text.as_bytes()) != [None; 2]
    }

    /// A cell in millionths, as far as they reach. What is no number counts as zero.
    pub fn millionths(cell: &[u8], mark: DecimalMark) -> i64 {
        let Total(exact) = Total::of(Number::parse(cell, mark).unwrap_or_default());
        (exact / Total::MILLIONTH).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }

    /// Multiplied by a power of ten.
    #[inline]
    pub fn shifted(self, power: i32) -> Number {
        Number { exponent: self.exponent + power, ..self }
    }

    /// As a cell of a key figure with so many decimals and this limit. Nothing is rounded.
    #[inline(always)]
    pub fn fit(self, kind: Kind, decimals: u8, limit: i64) -> Result<i64, Unfit> {
        let power = self.exponent + i32::from(decimals);
        let scale = power_of_ten(power.unsigned_abs().min(MAX_DIGITS.into()) as u8);
        let (value, is_exact) = match power {
            0 => (self.digits, true),
            ..0 => (self.digits / scale, self.digits % scale == 0),
            _ if self.digits.abs()
                < power_of_ten(MAX_DIGITS - power.min(MAX_DIGITS.into()) as u8) =>
            {
                (self.digits * scale, true)
            }
            _ => (i64::MAX, true),
        };
        match value.abs() <= limit {
            true if is_exact && !self.is_cut => Ok(value),
            true => Err(Unfit::Decimals(kind)),
            false => Err(Unfit::Overflow(kind)),
        }
    }

    /// The decimals that it is written with.
    pub fn decimals(self) -> usize {
        if self.is_cut { MOST_DIGITS + 1 } else { (-self.exponent).max(0) as usize }
    }

    pub fn whole_digits(self) -> usize {
        let digits = self.digits.unsigned_abs().checked_ilog10();
        digits.map_or(0, |digits| (digits as i32 + 1 + self.exponent).max(0) as usize)
    }

    pub fn has_fraction(self) -> bool {
        self.exponent < 0 && self.digits % power_of_ten(self.decimals().min(MOST_DIGITS) as u8) != 0
    }
}

/// The value of up to eight digits at the start of at least eight bytes, by adding pairs, fours and eights.
#[inline(always)]
fn leading_digits(bytes: &[u8], count: usize) -> Option<i64> {
    let half_shift = 4 * (8 - count);
    let digits = (u64::from_le_bytes(*bytes.first_chunk()?) & 0x0F0F_0F0F_0F0F_0F0F)
        << half_shift
        << half_shift;
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits in threes with one kind of mark between them, or in India's twos before the last three.
fn is_grouped(whole: &str) -> bool {
    let Some(mark) = whole.chars().find(|character| !character.is_ascii_digit()) else {
        return false;
    };
    let mut groups = whole.split(mark);
    let (first, last) = (groups.next().unwrap_or(""), groups.next_back().unwrap_or(""));
    let inner =
        |length: usize| groups.clone().all(|group| group.len() == length && all_digits(group));
    matches!(mark, '.' | ',' | ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’')
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && (last.len() == 3 && all_digits(last))
        && (inner(3) || (mark == ',' && first.len() < 3 && inner(2)))
}

/// A sum to show beside a question. It keeps nine decimals.
#[derive(Clone, Copy, Default)]
pub struct Total(i128);

impl Total {
    const DECIMALS: u8 = 9;
    const MILLIONTH: i128 = 1000;

    pub fn of_millionths(millionths: i128) -> Total {
        Total(millionths.saturating_mul(Total::MILLIONTH))
    }

    pub fn of(number: Number) -> Total {
        Total::default().plus(number)
    }

    pub fn plus(self, number: Number) -> Total {
        let power = number.exponent + i32::from(Total::DECIMALS);
        let (digits, scale) =
            (i128::from(number.digits), 10i128.saturating_pow(power.unsigned_abs()));
        Total(self.0.saturating_add(if power < 0 {
            digits / scale
        } else {
            digits.saturating_mul(scale)
        }))
    }
}

impl std::fmt::Display for Total {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text =
            decimal::normalize(&decimal::format(self.0, Total::DECIMALS)).unwrap_or_default();
        // With grouping, `1,200` would be as ambiguous as the cell that it explains.
        out.write_str(&grouped(text).replace(',', " "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_parsers_agree() {
        const ALPHABET: &[u8] = b"019.,-:";
        let spell = |length, index: usize| {
            (0..length).map(|at| ALPHABET[index / 7usize.pow(at) % 7]).collect()
        };
        let short = (0..=5)
            .flat_map(|length| (0..7usize.pow(length)).map(move |index| spell(length, index)));
        let long = (0..121)
            .map(|at| [b"-", &b"9876543219"[..at / 11], b".", &b"9123456789"[..at % 11]].concat());
        let mut taken = 0;
        for text in short.chain(long) {
            let followed = [&text[..], b"-1.23456789,123456789"].concat();
            for mark in DecimalMark::ALL {
                if let Some(number) =
                    Number::parse_bare(followed.first_chunk().unwrap(), text.len(), mark)
                {
                    assert_eq!(
                        Number::parse_dressed(&text, mark),
                        Some(number),
                        "{}",
                        text.escape_ascii()
                    );
                    taken += 1;
                }
            }
        }
        assert!(taken > 2000, "{taken}");
    }
}
