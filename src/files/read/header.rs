//! Tells header lines from titles and from data, by their looks alone.

use super::sample::{Line, Sample};
use crate::files::notation::{Number, SpelledDate, plain_time};

/// The header must be among this many first lines.
pub const SEARCHED_LINES: usize = 50;
/// What people and programs write where a value is missing.
const MISSING: [&str; 9] = ["n/a", "na", "n.a.", "null", "none", "nan", "k.a.", "unknown", "tbd"];

fn is_value(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit())
        && (Number::is_spelled(cell)
            || SpelledDate::parse(cell).is_some()
            || plain_time(cell).is_some())
}

/// Whether a line holds names only. Years that count up, as in `Product, 2025, 2026`, are names.
pub fn holds_names(line: &Line) -> bool {
    let values: Vec<&str> = line.filled().filter(|cell| is_value(cell)).collect();
    let year = |cell: &str| cell.parse::<u16>().ok().filter(|year| (1990..2100).contains(year));
    let follows =
        |pair: &[&str]| year(pair[0]).is_some_and(|first| year(pair[1]) == Some(first + 1));
    values.len() != 1 && values.windows(2).all(follows)
}

fn distinct_cells(line: &Line) -> usize {
    line.filled().collect::<hashbrown::HashSet<_>>().len()
}

impl Sample {
    /// The position of the header among the lines: the first of the fullest lines of names, if no data precedes it.
    pub fn guess_header(&self, is_certain_to_exist: bool) -> Option<usize> {
        let lines = &self.lines[..self.lines.len().min(SEARCHED_LINES)];
        let fullest = lines.iter().map(|line| line.filled().count()).max()?;
        let is_full = |line: &Line| line.filled().count() * 2 > fullest;
        let named = (0..lines.len()).filter(|&at| is_full(&lines[at]) && holds_names(&lines[at]));
        let guess = named.rev().max_by_key(|&at| distinct_cells(&lines[at])).and_then(|at| {
            let is_data = |line: &Line| {
                !holds_names(line) && line.filled().count() >= lines[at].filled().count()
            };
            // A table of texts may leave the column of its row numbers unnamed.
            let is_corner_blank = |line: &Line| {
                line.cell(0).is_empty()
                    && holds_names(line)
                    && distinct_cells(line) + 1 == distinct_cells(&lines[at])
            };
            let above = at
                .checked_sub(1)
                .filter(|&above| is_corner_blank(&lines[above]) && is_full(&lines[above]));
            let has_values = lines[at..].iter().any(|line| !holds_names(line));
            (!lines[..at].iter().any(is_data))
                .then_some(above.filter(|_| !has_values).unwrap_or(at))
        });
        guess.or(lines.iter().position(is_full).filter(|_| is_certain_to_exist))
    }

    /// Whether the line below the header holds captions or units: words wherever the lines below it have values.
    pub fn has_second_header(&self, header: usize) -> bool {
        let [second, below @ ..] = &self.lines[header + 1..] else { return false };
        let has_values = |column: usize| {
            let cells =
                below.iter().map(|line| line.cell(column)).filter(|cell| !cell.is_empty()).take(10);
            cells.clone().filter(|cell| is_value(cell)).count() * 2 > cells.count()
        };
        let is_word = |cell: &str| {
            !cell.starts_with(|first: char| first.is_ascii_digit() || "#-?".contains(first))
                && !is_value(cell)
                && !MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing))
        };
        let (mut words, mut others) = (0, 0);
        // A heading that is merged over both lines stands in both.
        let is_new = |&(column, cell): &(usize, &String)| {
            !matches!(cell.as_str(), "" | "-") && cell != self.lines[header].cell(column)
        };
        for (column, cell) in second.cells.iter().enumerate().filter(is_new) {
            match (is_word(cell), has_values(column)) {
                (false, _) => return false,
                (true, true) => words += 1,
                (true, false) => others += 1,
            }
        }
        words >= 2 || (words == 1 && others == 0 && self.lines[header].filled().count() > 1)
    }
}
