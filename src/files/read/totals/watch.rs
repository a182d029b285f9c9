//! Watches one key figure's values for a total while a load reads them, at the cost of an addition
//! and a comparison for each.
//!
//! A few rows are *suspects*: those larger than all before them, and those with a blank or a word
//! that their column has not had. Only suspects are compared with the sums of their neighbours.

use super::sums::{MANY_SUMMANDS, TELLING_DIGITS, significant_digits};

/// The levels of totals that a file may have.
pub const LEVELS: usize = 4;
/// A suspect is compared with the sums of up to this many rows above it, and below it.
const REACH: usize = 2000;
/// A subtotal of more rows than that gives itself away by being this many times the largest value
/// before it.
const LEAP: u64 = 50;
/// After this many rows, the largest value so far says what is usual.
const SETTLED_ROWS: usize = 200;
/// In sorted data every row is larger than all before it, so the work on suspects has a limit.
const MOST_SUSPECTS: usize = 2000;

#[derive(Default)]
pub struct FigureWatch {
    pub column: usize,
    pub has_seen_total: bool,
    first: i64,
    /// It may wrap around, which does no harm to a test for equality.
    sum: i64,
    largest: u64,
    /// The latest values.
    window: Vec<i64>,
    /// The row of the window's first value.
    window_start: usize,
    /// The suspects whose later neighbours have yet to come.
    waiting: Vec<usize>,
    suspect_count: usize,
}

impl FigureWatch {
    pub fn new(column: usize) -> FigureWatch {
        FigureWatch { column, ..FigureWatch::default() }
    }

    fn row_count(&self) -> usize {
        self.window_start + self.window.len()
    }

    /// Takes the next values, and the positions among them of the rows with a new label.
    pub fn add(&mut self, values: &[i64], with_new_label: &[u32]) {
        let first_row = self.row_count();
        if first_row == 0 {
            self.first = values.first().copied().unwrap_or(0);
        }
        self.window.extend_from_slice(values);
        for &position in with_new_label {
            self.suspect(first_row + position as usize);
        }

        let (sum, largest) = sum_and_largest(values);
        self.sum = self.sum.wrapping_add(sum);
        if largest > self.largest {
            self.suspect_the_largest(first_row, values);
        }

        // The window keeps the rows that a waiting suspect can reach, and is shifted only rarely.
        if self.window.len() > 4 * REACH {
            self.judge_suspects_before(self.row_count() - REACH);
            let dropped = self.window.len() - 2 * REACH;
            self.window.drain(..dropped);
            self.window_start += dropped;
        }
    }

    /// Takes the end of the file.
    pub fn finish(&mut self) {
        self.judge_suspects_before(usize::MAX);
        // Where debits and credits offset each other a total is not large, and only the whole sum
        // gives it away. Each level of totals counts the data once more.
        let last = self.window.last().copied().unwrap_or(0);
        let is_grand_total = |value: i64| {
            let mut counts = 2..=LEVELS as i64 + 1;
            value != 0 && counts.any(|count| value.wrapping_mul(count) == self.sum)
        };
        self.has_seen_total |= is_grand_total(self.first) || is_grand_total(last);
    }

    fn suspect_the_largest(&mut self, first_row: usize, values: &[i64]) {
        for (row, value) in (first_row..).zip(values) {
            let size = value.unsigned_abs();
            if size > self.largest {
                let is_leap = self.largest > 0 && size / LEAP > self.largest;
                self.has_seen_total |= is_leap && row >= SETTLED_ROWS;
                self.largest = size;
                self.suspect(row);
            }
        }
    }

    fn suspect(&mut self, row: usize) {
        if self.suspect_count < MOST_SUSPECTS {
            self.suspect_count += 1;
            self.waiting.push(row);
        }
    }

    fn judge_suspects_before(&mut self, end: usize) {
        for row in self.waiting.extract_if(.., |row| *row < end) {
            let (above, rest) = self.window.split_at(row - self.window_start);
            let stated = rest[0];
            self.has_seen_total |= is_telling_sum(stated, &mut above.iter().rev())
                || is_telling_sum(stated, &mut rest[1..].iter());
        }
    }
}

#[inline(never)]
fn sum_and_largest(values: &[i64]) -> (i64, u64) {
    let mut sum = 0i64;
    let mut largest = 0;
    for &value in values {
        sum = sum.wrapping_add(value);
        if value.unsigned_abs() > largest {
            largest = value.unsigned_abs();
        }
    }
    (sum, largest)
}

/// Whether the nearest neighbours add up to the stated figure, and that is unlikely to be chance.
fn is_telling_sum(stated: i64, neighbours: &mut dyn Iterator<Item = &i64>) -> bool {
    let size = stated.unsigned_abs();
    let mut sum = 0i64;
    let mut largest = 0;
    for (&value, summands) in neighbours.take(REACH).zip(1..) {
        sum = sum.saturating_add(value);
        largest = value.unsigned_abs().max(largest);
        if sum == stated && summands > 1 {
            return significant_digits(stated) >= TELLING_DIGITS
                || (summands >= MANY_SUMMANDS && size / 2 > largest);
        }
        // Debits and credits might still lead back, but hardly from so far.
        if sum.unsigned_abs() / 4 > size {
            break;
        }
    }
    false
}
