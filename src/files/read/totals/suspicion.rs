//! Cheap signs that a file has totals, so that a large clean file is spared the search.
//!
//! Totals stand below or above their rows, so a file that has any has one at an end. Only the rows there are
//! studied. For all others, the cost is one addition for each figure.

use super::table::{SEARCHED_COLUMNS, possible_marks};
use super::words::has_total_word;
use crate::files::FileOptions;
use crate::files::notation::Number;
use crate::files::read::Lines;
use crate::files::read::split::{Block, Record, trim};

/// A file of one block with no more rows than this is always searched.
const FEW_ROWS: usize = 1000;
/// The levels of totals that a file may have.
const LEVELS: usize = 4;
/// The rows that are studied at each end.
const STUDIED_ROWS: usize = 200;
/// A footer or further totals may stand between a total and the end.
const OUTER_ROWS: usize = 6;
/// Fewer rows than this say nothing about what is usual.
const TELLING_ROWS: usize = 24;
/// So many subtotals in a row are no chance.
const TELLING_SUBTOTALS: usize = 4;

#[derive(Clone, Copy, Default)]
struct ColumnSum {
    first: Option<i64>,
    last: i64,
    sum: i64,
}

#[derive(Default)]
pub struct Suspicion {
    pub is_raised: bool,
    has_seen_start: bool,
    /// By column.
    sums: Vec<ColumnSum>,
}

impl Suspicion {
    /// Studies the present block, if it is at an end of the file.
    pub fn study(&mut self, lines: &Lines, options: &FileOptions, figure_columns: &[usize]) {
        let (block, records) = (&lines.block, &lines.block.records);
        let is_start = !self.has_seen_start && !records.is_empty();
        let is_end = lines.text.has_ended;
        self.has_seen_start |= is_start;
        let looks_like_totals = |inwards: Vec<Record>| {
            let has_sums = |&column: &usize| {
                possible_marks(block, column, &lines.layout, options).into_iter().any(|mark| {
                    let values = inwards
                        .iter()
                        .map(|record| Number::millionths(block.cell(record, column), mark));
                    let values: Vec<i64> = values.skip_while(|&value| value == 0).collect();
                    (0..LEVELS.min(values.len()))
                        .any(|higher_totals| starts_with_sum(&values[higher_totals..]))
                })
            };
            inwards.len() < TELLING_ROWS
                || starts_with_label(block, &inwards, lines.layout.titles.len())
                || figure_columns.iter().take(SEARCHED_COLUMNS).any(has_sums)
        };
        self.is_raised |= (is_start && is_end && records.len() <= FEW_ROWS)
            || (is_start
                && looks_like_totals(records.iter().take(STUDIED_ROWS).copied().collect()))
            || (is_end
                && looks_like_totals(records.iter().rev().take(STUDIED_ROWS).copied().collect()));
    }

    /// Takes the next values of a key figure's column.
    #[inline(never)]
    pub fn add(&mut self, column: usize, values: &[i64]) {
        self.sums.resize(self.sums.len().max(column + 1), ColumnSum::default());
        let so_far = &mut self.sums[column];
        so_far.first = so_far.first.or(values.first().copied());
        so_far.last = values.last().copied().unwrap_or(so_far.last);
        so_far.sum = values.iter().fold(so_far.sum, |sum, &value| sum.wrapping_add(value));
    }

    /// Where debits and credits offset each other a total is not large, and only the whole sum gives it away.
    pub fn study_sums(&mut self) {
        self.is_raised |= self.sums.iter().any(|column| {
            // Each level of totals counts the data once more.
            let is_grand_total = |value: i64| {
                value != 0
                    && (1..=LEVELS as i64)
                        .any(|levels| value.wrapping_mul(levels + 1) == column.sum)
            };
            is_grand_total(column.last) || column.first.is_some_and(is_grand_total)
        });
    }
}

/// Whether an outer row has a word for "total", or a blank where all inner rows are filled.
fn starts_with_label(block: &Block, inwards: &[Record], width: usize) -> bool {
    let (outer, inner) = inwards.split_at(OUTER_ROWS);
    let has_blank = |records: &[Record], column| {
        records.iter().any(|record| trim(block.spelling(record, column)).is_empty())
    };
    outer.iter().any(|record| block.texts(record).any(has_total_word))
        || (0..width).any(|column| has_blank(outer, column) && !has_blank(inner, column))
}

/// Whether the values start with one subtotal after another, or reach one that outweighs all the rest.
fn starts_with_sum(mut values: &[i64]) -> bool {
    let mut subtotals = 0;
    while let [stated, rest @ ..] = values {
        let mut sum = 0;
        let reaches_stated = |&value: &i64| {
            sum += i128::from(value);
            sum == i128::from(*stated)
        };
        let Some(last) = rest.iter().position(reaches_stated) else {
            let weight: i128 = rest.iter().map(|&value| i128::from(value).abs()).sum();
            return rest.len() >= TELLING_ROWS && i128::from(*stated).abs() > weight;
        };
        subtotals += usize::from(last > 0);
        if subtotals == TELLING_SUBTOTALS || (last >= TELLING_ROWS && *stated != 0) {
            return true;
        }
        values = &rest[last + 1..];
    }
    false
}
