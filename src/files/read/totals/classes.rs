//! Classes of rows: all the rows of a file that share a blank column, a word or a leading star.
//!
//! The totals of one level look alike, so they are a class. The search tests each class as a whole.

use crate::files::notation::has_digit;

/// Several levels in several currencies make no longer run of totals than this.
pub const LONGEST_RUN: usize = 12;
const MOST_CLASSES: usize = 200;

#[derive(PartialEq)]
pub enum Feature {
    /// The cell in this column is blank.
    Blank(usize),
    /// Some cell has this word.
    Word(String),
    /// Some cell starts with a star, as the totals of any level do in an SAP report.
    Star,
}

pub struct RowClass {
    pub feature: Feature,
    /// Ascending.
    pub rows: Vec<usize>,
}

impl RowClass {
    pub fn has(&self, row: usize) -> bool {
        self.rows.binary_search(&row).is_ok()
    }

    pub fn is_by_blank(&self) -> bool {
        matches!(self.feature, Feature::Blank(_))
    }

    pub fn is_by_word(&self) -> bool {
        matches!(self.feature, Feature::Word(_))
    }

    /// Whether its latest rows follow each other for longer than totals do.
    fn ends_in_long_run(&self) -> bool {
        let Some(start) = self.rows.len().checked_sub(LONGEST_RUN + 1) else { return false };
        self.rows.last() == Some(&(self.rows[start] + LONGEST_RUN))
    }
}

/// An empty class for each blank and star of some rows, and for each word of some others.
pub fn classes_like<'a>(
    rows_for_blanks: impl Iterator<Item = &'a Vec<String>> + Clone,
    rows_for_words: impl Iterator<Item = &'a Vec<String>>,
) -> Vec<RowClass> {
    let cells = rows_for_blanks.flat_map(|row| row.iter().enumerate());
    let blanks = cells.clone().filter(|(_, cell)| cell.is_empty());
    let has_star = cells.clone().any(|(_, cell)| cell.starts_with('*'));
    let words = rows_for_words.flatten().flat_map(|cell| cell.split_whitespace());
    let features = (blanks.map(|(column, _)| Feature::Blank(column)))
        .chain(has_star.then_some(Feature::Star))
        .chain(words.filter(|word| !has_digit(word)).map(|word| Feature::Word(word.into())));

    let mut classes: Vec<RowClass> = Vec::new();
    for feature in features {
        if classes.len() < MOST_CLASSES && classes.iter().all(|class| class.feature != feature) {
            classes.push(RowClass { feature, rows: Vec::new() });
        }
    }
    classes
}

/// Adds the next row to the classes whose feature it has, and drops the classes that are plainly
/// data. `words` are those of [`gather_words`].
pub fn classify(classes: &mut Vec<RowClass>, row: usize, cells: &[&str], words: &[&str]) {
    classes.retain_mut(|class| {
        let belongs = match &class.feature {
            Feature::Blank(column) => cells[*column].is_empty(),
            Feature::Star => cells.iter().any(|cell| cell.starts_with('*')),
            Feature::Word(word) => words.contains(&word.as_str()),
        };
        if belongs {
            class.rows.push(row);
        }
        !(belongs && class.ends_in_long_run())
    });
}

/// The words of a row that could label it. That leaves out numbers, dates and codes.
pub fn gather_words<'a>(cells: &[&'a str], words: &mut Vec<&'a str>) {
    words.clear();
    for &cell in cells {
        // Nearly all cells are one word of ASCII, and need no splitting.
        let mut is_one_word = true;
        let mut has_digit = false;
        for byte in cell.bytes() {
            is_one_word &= byte.is_ascii_graphic();
            has_digit |= byte.is_ascii_digit();
        }
        if !is_one_word {
            words.extend(cell.split_whitespace());
        } else if !has_digit && !cell.bytes().all(|byte| matches!(byte, b'.' | b',' | b'-')) {
            words.push(cell);
        }
    }
}
