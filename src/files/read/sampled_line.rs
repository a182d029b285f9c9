//! One of a file's first lines, and what its looks alone say: is it a rule, names or values?

use crate::files::notation::{SpelledDate, SpelledNumber, has_digit, plain_time};

#[derive(Clone)]
pub struct SampledLine {
    pub number: u64,
    /// The trimmed cells, one after the other. A string for each would be most of a small load's
    /// work.
    text: String,
    /// Where each cell ends in the text.
    ends: Vec<usize>,
}

impl SampledLine {
    pub fn new(number: u64, cells: &[&str]) -> SampledLine {
        let mut text = String::with_capacity(cells.iter().map(|cell| cell.len()).sum());
        let mut ends = Vec::with_capacity(cells.len());
        for cell in cells {
            text.push_str(cell);
            ends.push(text.len());
        }
        SampledLine { number, text, ends }
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Blank beyond the end of the line.
    pub fn cell(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        let start = self.ends[..column].last().copied().unwrap_or(0);
        &self.text[start..end]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Whether it holds names only. Years that count up, as in `Product, 2025, 2026`, are names.
    pub fn holds_names(&self) -> bool {
        let values: Vec<&str> = self.filled().filter(|cell| is_value(cell)).collect();
        let year = |cell: &str| cell.parse::<u16>().ok().filter(|year| (1990..2100).contains(year));
        let counts_up =
            |pair: &[&str]| year(pair[0]).is_some_and(|first| year(pair[1]) == Some(first + 1));
        values.len() != 1 && values.windows(2).all(counts_up)
    }
}

/// Whether a cell is a number, a date or a time.
pub fn is_value(cell: &str) -> bool {
    has_digit(cell)
        && (SpelledNumber::is_spelled(cell)
            || SpelledDate::parse(cell).is_some()
            || plain_time(cell).is_some())
}

/// Whether the cells of a line only draw a rule, such as `-----`, or a code fence.
pub fn is_rule<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut longest = 0;
    for cell in cells {
        if !cell.bytes().all(|byte| b"-=_+:|` ".contains(&byte)) {
            return false;
        }
        longest = longest.max(cell.len());
    }
    longest >= 3
}

/// The letters of a line, by which a page's title is known whatever its date and number.
pub fn letters<'a>(cells: impl Iterator<Item = &'a str>) -> impl Iterator<Item = u8> {
    cells.flat_map(str::bytes).filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}
