//! What the search for totals keeps of a file: its figures, the cells of its first and last rows,
//! and the rows that have something in common.
//!
//! A *row* here is a position among the file's lines of data.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::classes::{RowClass, classes_like, classify, gather_words};
use super::figures::Figures;
use super::runs::OpenRuns;
use crate::files::notation::SpelledNumber;
use crate::files::read::block::TextBlock;
use crate::files::read::layout::FileLayout;
use crate::files::read::lines::Lines;
use crate::files::read::text::Document;
use crate::files::read::total_words::{has_total_word, is_bare_total, is_total_word, means_total};
use crate::files::{DecimalMark, FileOptions, Unreadable};

/// A total shows in any column that is summed, so a few are enough.
pub const SEARCHED_COLUMNS: usize = 6;
/// Totals stand below or above their rows, so one of each level is among this many rows at an end.
const END_ROWS: usize = 4;
/// The rows at the bottom whose cells are kept: a footer, its total and the row above that.
const BOTTOM_ROWS: usize = 12;

/// All its lists of rows are ascending.
#[derive(Default)]
pub struct FigureTable {
    /// The line of each row.
    pub lines: Vec<u64>,
    /// A column whose decimal mark is open comes twice, once under each mark.
    pub figures: Vec<Figures>,
    /// The decimal mark of each of the `figures`.
    marks: Vec<DecimalMark>,
    /// One for each feature of the rows at the ends, unless too many rows in a run have it.
    pub classes: Vec<RowClass>,
    /// The rows with a word for "total" anywhere, as in `North Total`.
    pub worded: Vec<usize>,
    /// The worded rows with a cell that says only "total".
    pub labelled: Vec<usize>,
    /// The labelled rows that have nothing else but numbers.
    pub bare: Vec<usize>,
    /// The rows of a sheet that sum their column by a formula.
    pub formulas: Vec<usize>,
    /// The rows that are known to be totals, and that a further search passes over.
    pub set_aside: Vec<usize>,
    first_rows: Vec<Vec<String>>,
    last_rows: Vec<Vec<String>>,
}

impl FigureTable {
    pub fn read(
        document: &Document,
        layout: &Rc<FileLayout>,
        options: &FileOptions,
        figure_columns: &[usize],
    ) -> Result<FigureTable, Unreadable> {
        // The first pass shows which features are worth following through the second.
        let mut table = FigureTable::default();
        let mut lines = Lines::new(document, layout.clone())?;
        let only_block = table.study_ends(&mut lines, options, figure_columns)?;
        let last_rows = table.last_rows.iter().rev();
        table.classes = classes_like(
            last_rows.clone().chain(&table.first_rows),
            last_rows.take(END_ROWS).chain(&table.first_rows),
        );

        let mut runs = OpenRuns::new(layout.titles.len(), figure_columns);
        if let Some(block) = only_block {
            table.add_block(&block, document.summing_lines(), &mut runs);
        } else {
            lines = Lines::new(document, layout.clone())?;
            while lines.advance()? {
                table.add_block(&lines.block, document.summing_lines(), &mut runs);
            }
        }
        runs.finish(table.lines.len(), &mut table.figures);
        Ok(table)
    }

    /// Whether the row has a figure other than zero, and is not set aside.
    pub fn has_figure(&self, row: usize) -> bool {
        self.figures.iter().any(|figures| figures.values[row] != 0)
            && self.set_aside.binary_search(&row).is_err()
    }

    pub fn is_worded(&self, row: usize) -> bool {
        self.worded.binary_search(&row).is_ok()
    }

    /// The cells of a row, if it is at one of the ends.
    pub fn cells(&self, row: usize) -> Option<&[String]> {
        let among_last = (row + self.last_rows.len()).checked_sub(self.lines.len());
        self.first_rows.get(row).or_else(|| self.last_rows.get(among_last?)).map(Vec::as_slice)
    }

    /// Keeps the rows at both ends, and chooses the decimal marks to try. If the file is one block,
    /// it returns that, to spare a second reading.
    fn study_ends(
        &mut self,
        lines: &mut Lines,
        options: &FileOptions,
        columns: &[usize],
    ) -> Result<Option<TextBlock>, Unreadable> {
        let width = lines.layout.titles.len();
        let mut is_first_block = true;
        while lines.advance()? {
            let block = &lines.block;
            let cells_of = |record| block.texts(record).take(width).map(String::from).collect();
            if self.first_rows.is_empty() && !block.records.is_empty() {
                self.first_rows = block.records.iter().take(END_ROWS).map(cells_of).collect();
                for &column in columns.iter().take(SEARCHED_COLUMNS) {
                    for mark in possible_marks(block, column, &lines.layout, options) {
                        self.figures.push(Figures::new(column));
                        self.marks.push(mark);
                    }
                }
            }
            let bottom = block.records.len().saturating_sub(BOTTOM_ROWS);
            self.last_rows.extend(block.records[bottom..].iter().map(cells_of));
            self.last_rows.drain(..self.last_rows.len().saturating_sub(BOTTOM_ROWS));
            if is_first_block && lines.text.has_ended {
                return Ok(Some(std::mem::take(&mut lines.block)));
            }
            is_first_block = false;
        }
        Ok(None)
    }

    fn add_block(&mut self, block: &TextBlock, summing_lines: &[u32], runs: &mut OpenRuns) {
        let mut words = Vec::new();
        block.for_each_record(&mut |record, cells| {
            let row = self.lines.len();
            self.lines.push(record.line);
            for (figures, &mark) in self.figures.iter_mut().zip(&self.marks) {
                let cell = block.column(std::slice::from_ref(record), figures.column).with_rest(0);
                figures.push(SpelledNumber::millionths(cell, mark));
            }
            if summing_lines.binary_search(&(record.line as u32)).is_ok() {
                self.formulas.push(row);
            }
            gather_words(cells, &mut words);
            if words.iter().any(|word| means_total(word)) {
                self.add_worded(row, cells);
            }
            classify(&mut self.classes, row, cells, &words);
            runs.add(row, cells, &mut self.figures);
            ControlFlow::Continue(())
        });
    }

    fn add_worded(&mut self, row: usize, cells: &[&str]) {
        // The word may stand in a long text, which is no label.
        if cells.iter().any(|cell| has_total_word(cell)) {
            self.worded.push(row);
            self.labelled.extend(cells.iter().any(|cell| is_total_word(cell)).then_some(row));
            self.bare.extend(is_bare_total(cells.iter().copied()).then_some(row));
        }
    }
}

/// The decimal mark that is set or that the block shows, or else both, the likelier first.
pub fn possible_marks(
    block: &TextBlock,
    column: usize,
    layout: &FileLayout,
    options: &FileOptions,
) -> Vec<DecimalMark> {
    let shown = || SpelledNumber::first_mark_shown(block.column(&block.records, column).bytes());
    match options.decimal_of(&layout.unique_title(column)).or_else(shown) {
        Some(mark) => vec![mark],
        None if layout.dialect.separator == b',' => vec![DecimalMark::Point, DecimalMark::Comma],
        None => vec![DecimalMark::Comma, DecimalMark::Point],
    }
}
