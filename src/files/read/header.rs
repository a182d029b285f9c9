//! Tells header lines from titles and from data, by their looks alone.
//!
//! ```text
//! Sales 2026                 a title, which fills few cells
//! KUNNR;ERDAT;NETWR          the header: names only
//! Customer;Date;Value        a second header line: words where the data has values
//! 1000;01.02.2026;100,50     data
//! ```

use hashbrown::HashSet;

use super::sample::LineSample;
use super::sampled_line::{SampledLine, is_value};

/// The header must be among this many first lines.
pub const SEARCHED_LINES: usize = 50;
/// What people and programs write where a value is missing.
const MISSING: [&str; 9] = ["n/a", "na", "n.a.", "null", "none", "nan", "k.a.", "unknown", "tbd"];

impl LineSample {
    /// The position of the header among the lines: the first of the fullest lines of names, if no
    /// data precedes it.
    pub fn guess_header(&self, is_certain_to_exist: bool) -> Option<usize> {
        let lines = &self.lines[..self.lines.len().min(SEARCHED_LINES)];
        let fullest = lines.iter().map(|line| line.filled().count()).max()?;
        let is_full = |line: &SampledLine| line.filled().count() * 2 > fullest;
        let fallback = lines.iter().position(is_full).filter(|_| is_certain_to_exist);

        let with_names =
            (0..lines.len()).filter(|&at| is_full(&lines[at]) && lines[at].holds_names());
        let Some(best) = with_names.rev().max_by_key(|&at| distinct_cells(&lines[at])) else {
            return fallback;
        };
        let is_data = |line: &SampledLine| {
            !line.holds_names() && line.filled().count() >= lines[best].filled().count()
        };
        if lines[..best].iter().any(is_data) {
            return fallback;
        }

        // A table of texts may leave its first column unnamed. Then its first row looks fuller than
        // the header above it.
        let is_header_with_blank_corner = |line: &SampledLine| {
            line.cell(0).is_empty()
                && line.holds_names()
                && is_full(line)
                && distinct_cells(line) + 1 == distinct_cells(&lines[best])
        };
        let has_only_texts = lines[best..].iter().all(SampledLine::holds_names);
        if has_only_texts && lines[..best].last().is_some_and(is_header_with_blank_corner) {
            return Some(best - 1);
        }
        Some(best)
    }

    /// Whether the line below the header holds captions or units: words wherever the lines below it
    /// have values.
    pub fn has_second_header(&self, header: usize) -> bool {
        let [first, second, data @ ..] = &self.lines[header..] else { return false };
        let mut words_above_values = 0;
        let mut words_above_texts = 0;
        for (column, cell) in second.cells().enumerate() {
            // A heading that is merged over both lines stands in both.
            if matches!(cell, "" | "-") || cell == first.cell(column) {
                continue;
            }
            if !is_word(cell) {
                return false;
            }
            if has_values(data, column) {
                words_above_values += 1;
            } else {
                words_above_texts += 1;
            }
        }
        words_above_values >= 2
            || (words_above_values == 1 && words_above_texts == 0 && first.filled().count() > 1)
    }
}

fn distinct_cells(line: &SampledLine) -> usize {
    line.filled().collect::<HashSet<_>>().len()
}

/// Whether most of a column's first cells are numbers, dates or times.
fn has_values(lines: &[SampledLine], column: usize) -> bool {
    let cells = lines.iter().map(|line| line.cell(column)).filter(|cell| !cell.is_empty()).take(10);
    cells.clone().filter(|cell| is_value(cell)).count() * 2 > cells.count()
}

/// Whether a cell is neither a value nor a stand-in for a missing one.
fn is_word(cell: &str) -> bool {
    !cell.starts_with(|first: char| first.is_ascii_digit() || "#-?".contains(first))
        && !is_value(cell)
        && !MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing))
}
