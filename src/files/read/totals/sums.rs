//! When a figure counts as the sum of others, and when that is too unlikely to be chance.
//!
//! The search holds figures in millionths.

use hashbrown::HashMap;

/// Sums with this many significant digits between them are no chance.
pub const TELLING_DIGITS: usize = 4;
/// A figure that sums this many rows is much larger than data usually is.
pub const MANY_SUMMANDS: usize = 8;

/// Reports sum exact figures and show rounded ones, so each of the `rows` may be off by half of the
/// last digit. The whole is never off by more than a thousandth.
#[inline(always)]
pub fn is_rounded_sum(stated: i128, sum: i128, rows: usize) -> bool {
    let difference = (sum - stated).abs();
    // Nearly all calls end at the shift, which spares WebAssembly its slow wide multiplications.
    difference <= stated.abs() >> 9 && is_within_rounding(difference, stated, rows)
}

fn is_within_rounding(difference: i128, stated: i128, rows: usize) -> bool {
    rows > 0
        && difference * 1000 <= stated.abs()
        && difference <= last_digit(stated) * rows as i128 / 2
}

/// What the last decimal of a figure is worth.
pub fn last_digit(figure: i128) -> i128 {
    (0..=6).map(|power| 10i128.pow(power)).rfind(|unit| figure % unit == 0).unwrap_or(1)
}

/// The digits without the zeros at the end: 1200 has two.
pub fn significant_digits(value: i64) -> usize {
    let mut digits = value.unsigned_abs();
    while digits != 0 && digits.is_multiple_of(10) {
        digits /= 10;
    }
    digits.checked_ilog10().map_or(0, |power| power as usize + 1)
}

/// Whether these sums have too many digits to be right by chance. A single digit says nothing.
pub fn are_telling(sums: impl Iterator<Item = i64>) -> bool {
    sums.map(significant_digits).filter(|&digits| digits > 1).sum::<usize>() >= TELLING_DIGITS
}

/// How many figures are left once zeros, and each posting with its reversal, are taken out.
pub fn unreversed_count(values: impl Iterator<Item = i64>) -> usize {
    let mut balances: HashMap<u64, i64> = HashMap::new();
    for value in values {
        *balances.entry(value.unsigned_abs()).or_default() += value.signum();
    }
    balances.values().map(|balance| balance.unsigned_abs() as usize).sum()
}
