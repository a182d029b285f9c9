//! One key figure's column as the search for totals holds it, with the rows that were seen to equal
//! the sum of a group.

use std::ops::Range;

use super::sums::{is_rounded_sum, unreversed_count};

/// The summands of a group are counted only among this many rows. Where postings offset each other,
/// the start of a file sums to many a later row, and counting all each time would be quadratic.
const COUNTED_SUMMANDS: usize = 1000;

/// A row that equals the sum of a group.
#[derive(Clone, Copy)]
pub struct GroupSum {
    pub row: usize,
    /// How many rows it sums. Zeros and reversed postings do not count.
    pub summands: usize,
}

/// A column read under one decimal mark.
pub struct Figures {
    pub column: usize,
    /// In millionths. A cell that is no number counts as zero.
    pub values: Vec<i64>,
    /// The sum of all values so far.
    running_sum: i128,
    has_negative: bool,
    has_positive: bool,
    pub group_sums: Vec<GroupSum>,
}

impl Figures {
    pub fn new(column: usize) -> Figures {
        Figures {
            column,
            values: Vec::new(),
            running_sum: 0,
            has_negative: false,
            has_positive: false,
            group_sums: Vec::new(),
        }
    }

    pub fn push(&mut self, value: i64) {
        let row = self.values.len();
        self.values.push(value);
        // All rows from the start of the file are a group too.
        self.note_if_sum(row, 0..row, self.running_sum);
        self.running_sum += i128::from(value);
        self.has_negative |= value < 0;
        self.has_positive |= value > 0;
    }

    /// If so, no sum gets smaller by taking in another row.
    pub fn has_one_sign(&self) -> bool {
        !(self.has_negative && self.has_positive)
    }

    pub fn sum(&self, rows: &[usize]) -> i128 {
        rows.iter().map(|&row| i128::from(self.values[row])).sum()
    }

    /// How many of the rows it takes for their sum to be the stated figure, apart from rounding.
    pub fn rows_to_reach<'a>(
        &self,
        stated: i128,
        rows: impl Iterator<Item = &'a usize>,
    ) -> Option<usize> {
        let beyond = stated.abs() + (stated.abs() >> 9);
        let mut sum = 0;
        for (&row, length) in rows.zip(1..) {
            sum += i128::from(self.values[row]);
            if is_rounded_sum(stated, sum, length) {
                return Some(length);
            }
            if self.has_one_sign() && sum.abs() > beyond {
                break;
            }
        }
        None
    }

    /// Tests the four places where the subtotal of a run may stand.
    pub fn study_run(&mut self, Range { start, end }: Range<usize>) {
        let sum: i128 = self.values[start..end].iter().copied().map(i128::from).sum();
        let last = end - 1;
        self.note_if_sum(start, start + 1..end, sum - i128::from(self.values[start]));
        self.note_if_sum(last, start..last, sum - i128::from(self.values[last]));
        if start > 0 {
            self.note_if_sum(start - 1, start..end, sum);
        }
        if end < self.values.len() {
            self.note_if_sum(end, start..end, sum);
        }
    }

    #[inline(always)]
    fn note_if_sum(&mut self, row: usize, group: Range<usize>, sum: i128) {
        if sum == i128::from(self.values[row]) && sum != 0 && group.len() > 1 {
            self.note_sum(row, group);
        }
    }

    fn note_sum(&mut self, row: usize, group: Range<usize>) {
        let counted = group.end.saturating_sub(COUNTED_SUMMANDS).max(group.start)..group.end;
        let summands = unreversed_count(self.values[counted].iter().copied());
        if summands > 1 {
            self.group_sums.push(GroupSum { row, summands });
        }
    }
}
