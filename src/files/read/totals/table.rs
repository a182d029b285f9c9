//! What the search for totals keeps of a file: its figures, and the rows that have something in common.

use std::rc::Rc;

use super::words::{has_total_word, is_bare_total};
use crate::files::notation::Number;
use crate::files::read::split::{Block, Record};
use crate::files::read::{Document, Layout, Lines};
use crate::files::{DecimalMark, FileOptions, Unreadable};

/// A total shows in any column that is summed, so a few are enough.
pub const SEARCHED_COLUMNS: usize = 6;
/// Totals stand below or above their rows, so one of each level is among this many rows at either end.
const END_ROWS: usize = 4;
/// The rows at the bottom whose cells are kept: a footer, its total and the row above that.
const BOTTOM_ROWS: usize = 12;
/// Several levels in several currencies make no longer run of totals than this.
pub const LONGEST_RUN: usize = 12;
const MOST_CLASSES: usize = 200;

/// A column read under one decimal mark, in millionths. A cell that is no number counts as zero.
pub struct Figures {
    pub column: usize,
    mark: DecimalMark,
    pub values: Vec<i64>,
}

impl Figures {
    pub fn sum(&self, rows: &[usize]) -> i128 {
        rows.iter().map(|&row| i128::from(self.values[row])).sum()
    }
}

#[derive(PartialEq)]
pub enum Feature {
    /// The cell in this column is blank.
    Blank(usize),
    /// Some cell has this word.
    Word(String),
    /// Some cell starts with a star, as the totals of any level do in an SAP report.
    Star,
}

/// The rows that share a feature.
pub struct Class {
    pub feature: Feature,
    pub rows: Vec<usize>,
}

impl Class {
    pub fn has(&self, row: usize) -> bool {
        self.rows.binary_search(&row).is_ok()
    }
}

#[derive(Default)]
pub struct Table {
    /// The line of each row.
    pub lines: Vec<u64>,
    pub figures: Vec<Figures>,
    /// One for each feature of the rows at the ends, unless too many rows in a run have it.
    pub classes: Vec<Class>,
    /// The rows with a word for "total", and those of them that say nothing else.
    pub worded: Vec<usize>,
    pub bare: Vec<usize>,
    /// The rows of a sheet that sum their column by a formula.
    pub formulas: Vec<usize>,
    first_rows: Vec<Vec<String>>,
    last_rows: Vec<Vec<String>>,
}

impl Table {
    pub fn read(
        document: &Document,
        layout: &Rc<Layout>,
        options: &FileOptions,
        figure_columns: &[usize],
    ) -> Result<Table, Unreadable> {
        let mut table = Table::default();
        table.study_ends(Lines::new(document, layout.clone())?, options, figure_columns)?;
        table.choose_classes();
        let summing_lines =
            document.sheet.as_ref().map_or(&[][..], |sheet| &sheet.details.summing_lines);
        let mut lines = Lines::new(document, layout.clone())?;
        while lines.advance()? {
            for record in &lines.block.records {
                if summing_lines.binary_search(&(record.line as u32)).is_ok() {
                    table.formulas.push(table.lines.len());
                }
                table.add(&lines.block, record);
            }
        }
        Ok(table)
    }

    pub fn has_figure(&self, row: usize) -> bool {
        self.figures.iter().any(|figures| figures.values[row] != 0)
    }

    /// The cells of a row, if it is at one of the ends.
    pub fn cells(&self, row: usize) -> Option<&[String]> {
        let among_last = (row + self.last_rows.len()).checked_sub(self.lines.len());
        self.first_rows.get(row).or_else(|| self.last_rows.get(among_last?)).map(Vec::as_slice)
    }

    /// Keeps the rows at both ends, and chooses the decimal marks to try.
    fn study_ends(
        &mut self,
        mut lines: Lines,
        options: &FileOptions,
        columns: &[usize],
    ) -> Result<(), Unreadable> {
        let width = lines.layout.titles.len();
        while lines.advance()? {
            let (block, records) = (&lines.block, &lines.block.records);
            let cells = |record| block.texts(record).take(width).map(String::from).collect();
            if self.first_rows.is_empty() && !records.is_empty() {
                self.first_rows = records.iter().take(END_ROWS).map(cells).collect();
                for &column in columns.iter().take(SEARCHED_COLUMNS) {
                    let marks = possible_marks(block, column, &lines.layout, options);
                    self.figures.extend(marks.into_iter().map(|mark| Figures {
                        column,
                        mark,
                        values: Vec::new(),
                    }));
                }
            }
            self.last_rows
                .extend(records[records.len().saturating_sub(BOTTOM_ROWS)..].iter().map(cells));
            self.last_rows.drain(..self.last_rows.len().saturating_sub(BOTTOM_ROWS));
        }
        Ok(())
    }

    fn choose_classes(&mut self) {
        let cells = || {
            self.last_rows
                .iter()
                .rev()
                .chain(&self.first_rows)
                .flat_map(|row| row.iter().enumerate())
        };
        let blanks =
            cells().filter(|(_, cell)| cell.is_empty()).map(|(column, _)| Feature::Blank(column));
        let outer_rows = self.last_rows.iter().rev().take(END_ROWS).chain(&self.first_rows);
        let words = outer_rows
            .flatten()
            .flat_map(|cell| cell.split_whitespace())
            .filter(|word| !has_digit(word));
        let star = cells().any(|(_, cell)| cell.starts_with('*')).then_some(Feature::Star);
        for feature in blanks.chain(star).chain(words.map(|word| Feature::Word(word.into()))) {
            if self.classes.len() < MOST_CLASSES
                && self.classes.iter().all(|class| class.feature != feature)
            {
                self.classes.push(Class { feature, rows: Vec::new() });
            }
        }
    }

    fn add(&mut self, block: &Block, record: &Record) {
        let row = self.lines.len();
        self.lines.push(record.line);
        for figures in &mut self.figures {
            figures
                .values
                .push(Number::millionths(block.cell(record, figures.column), figures.mark));
        }
        let cells: Vec<&str> = block.texts(record).collect();
        let is_label = |cell: &&&str| {
            !cell.bytes().all(|byte| byte.is_ascii_digit() || b".,-".contains(&byte))
        };
        let labels = || cells.iter().filter(is_label);
        if labels().any(|cell| has_total_word(cell)) {
            self.worded.push(row);
            self.bare.extend(is_bare_total(cells.iter().copied()).then_some(row));
        }
        self.classes.retain_mut(|class| {
            let belongs = match &class.feature {
                Feature::Blank(column) => cells[*column].is_empty(),
                Feature::Star => cells.iter().any(|cell| cell.starts_with('*')),
                Feature::Word(word) => {
                    labels().any(|cell| cell.split_whitespace().any(|other| other == word))
                }
            };
            class.rows.extend(belongs.then_some(row));
            let run_start = class.rows.len().checked_sub(LONGEST_RUN + 1);
            run_start.is_none_or(|start| class.rows[start] + LONGEST_RUN != row)
        });
    }
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The mark that is set or that the block shows, or else both, the likelier first.
pub fn possible_marks(
    block: &Block,
    column: usize,
    layout: &Layout,
    options: &FileOptions,
) -> Vec<DecimalMark> {
    let shown = || Number::first_mark_shown(block.column(&block.records, column).bytes());
    match options.decimal_of(&layout.unique_title(column)).or_else(shown) {
        Some(mark) => vec![mark],
        None if layout.dialect.separator == b',' => vec![DecimalMark::Point, DecimalMark::Comma],
        None => vec![DecimalMark::Comma, DecimalMark::Point],
    }
}
