//! Cheap signs that a file has totals, so that a large clean file is spared the search.
//!
//! Totals stand below or above their rows, so most files that have any have one at an end. The rows
//! there are studied closely. For all other rows, `watch` costs an addition and a comparison for
//! each figure.

use super::table::{SEARCHED_COLUMNS, possible_marks};
use super::watch::{FigureWatch, LEVELS};
use crate::files::FileOptions;
use crate::files::notation::SpelledNumber;
use crate::files::read::block::{TextBlock, TextRecord};
use crate::files::read::feed::ColumnFeed;
use crate::files::read::lines::Lines;
use crate::files::read::total_words::has_total_word;

/// A file of one block with no more rows than this is always searched.
const FEW_ROWS: usize = 1000;
/// The rows that are studied at each end.
const STUDIED_ROWS: usize = 200;
/// A footer or further totals may stand between a total and the end.
const OUTER_ROWS: usize = 6;
/// Fewer rows than this say nothing about what is usual.
const TELLING_ROWS: usize = 24;
/// So many subtotals in a row are no chance.
const TELLING_SUBTOTALS: usize = 4;

pub struct Suspicion {
    pub is_raised: bool,
    has_seen_start: bool,
    watches: Vec<FigureWatch>,
}

impl Suspicion {
    /// `figure_columns` are the columns that hold key figures.
    pub fn new(figure_columns: &[usize]) -> Suspicion {
        let searched = figure_columns.iter().take(SEARCHED_COLUMNS);
        let watches = searched.map(|&column| FigureWatch::new(column)).collect();
        Suspicion { is_raised: false, has_seen_start: false, watches }
    }

    /// Studies the present block, if it is at an end of the file.
    pub fn study_ends(&mut self, lines: &Lines, options: &FileOptions) {
        let records = &lines.block.records;
        let is_start = !self.has_seen_start && !records.is_empty();
        let is_end = lines.text.has_ended;
        self.has_seen_start |= is_start;
        self.is_raised |= (is_start && is_end && records.len() <= FEW_ROWS)
            || (is_start && self.has_totals_at_end(&mut records.iter(), lines, options))
            || (is_end && self.has_totals_at_end(&mut records.iter().rev(), lines, options));
    }

    /// Studies the run of records that the feeds have just read.
    pub fn study_run(&mut self, feeds: &[ColumnFeed]) {
        let with_new_label: Vec<u32> =
            feeds.iter().flat_map(|feed| &feed.rows_with_new_label).copied().collect();
        let key_figures = feeds.iter().filter(|feed| feed.field.kind.is_key_figure());
        for (watch, feed) in self.watches.iter_mut().zip(key_figures) {
            watch.add(&feed.values, &with_new_label);
            self.is_raised |= watch.has_seen_total;
        }
    }

    /// Takes the end of the file.
    pub fn finish(&mut self) {
        for watch in &mut self.watches {
            watch.finish();
            self.is_raised |= watch.has_seen_total;
        }
    }

    /// `inwards` are the block's records, starting with the first or the last of the file.
    fn has_totals_at_end(
        &self,
        inwards: &mut dyn Iterator<Item = &TextRecord>,
        lines: &Lines,
        options: &FileOptions,
    ) -> bool {
        let block = &lines.block;
        let inwards: Vec<TextRecord> = inwards.take(STUDIED_ROWS).copied().collect();
        let width = lines.layout.titles.len();
        if inwards.len() < TELLING_ROWS || starts_with_label(block, &inwards, width) {
            return true;
        }
        for column in self.watches.iter().map(|watch| watch.column) {
            for mark in possible_marks(block, column, &lines.layout, options) {
                let cells = block.column(&inwards, column);
                let values = (0..cells.len())
                    .map(|row| SpelledNumber::millionths(cells.with_rest(row), mark));
                let values: Vec<i64> = values.skip_while(|&value| value == 0).collect();
                // The totals of higher levels come first, and may not add up within these rows.
                if (0..LEVELS.min(values.len())).any(|higher| starts_with_sum(&values[higher..])) {
                    return true;
                }
            }
        }
        false
    }
}

/// Whether an outer row has a word for "total", or a blank where all inner rows are filled.
fn starts_with_label(block: &TextBlock, inwards: &[TextRecord], width: usize) -> bool {
    let (outer, inner) = inwards.split_at(OUTER_ROWS);
    let has_blank = |records: &[TextRecord], column| {
        records.iter().any(|record| block.trimmed(record, column).is_empty())
    };
    outer.iter().any(|record| block.texts(record).any(has_total_word))
        || (0..width).any(|column| has_blank(outer, column) && !has_blank(inner, column))
}

/// Whether the values start with one subtotal after another, or reach one that outweighs the rest.
fn starts_with_sum(mut values: &[i64]) -> bool {
    let mut subtotals = 0;
    while let [stated, rest @ ..] = values {
        let stated = i128::from(*stated);
        let mut sum = 0;
        let reaches_stated = |&value: &i64| {
            sum += i128::from(value);
            sum == stated
        };
        let Some(last) = rest.iter().position(reaches_stated) else {
            let weight: i128 = rest.iter().map(|&value| i128::from(value).abs()).sum();
            return rest.len() >= TELLING_ROWS && stated.abs() > weight;
        };
        subtotals += usize::from(last > 0);
        if subtotals == TELLING_SUBTOTALS || (last >= TELLING_ROWS && stated != 0) {
            return true;
        }
        values = &rest[last + 1..];
    }
    false
}
