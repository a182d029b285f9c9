//! The totals that the search has found in a file, and the question that they raise.

use std::rc::Rc;

use super::table::FigureTable;
use super::{ends, groups};
use crate::files::notation::{ColumnTotal, SpelledNumber};
use crate::files::read::layout::FileLayout;
use crate::files::read::survey::Survey;
use crate::files::read::text::Document;
use crate::files::{FileOptions, Reading, Setting, SettingKey, TotalLines, Unreadable};
use crate::message;
use crate::message::Message;

/// The lines that seem to be totals.
pub struct FileTotals {
    /// Ascending.
    pub lines: Vec<u64>,
    /// The lines below the last total that may be a footer, and stay under either answer.
    doubtful: Vec<u64>,
    example: Option<ChangedColumn>,
}

/// The first column whose sum depends on the answer.
struct ChangedColumn {
    column: usize,
    with_totals: ColumnTotal,
    without_totals: ColumnTotal,
}

impl FileTotals {
    /// `figure_columns` are the columns that hold key figures.
    pub fn find(
        document: &Document,
        layout: &Rc<FileLayout>,
        options: &FileOptions,
        figure_columns: &[usize],
    ) -> Result<FileTotals, Unreadable> {
        let mut table = FigureTable::read(document, layout, options, figure_columns)?;
        let mut found = ends::totals_of(&table);
        if !found.is_complete {
            let inner = groups::subtotals(&table, &found, document, layout)?;
            if !inner.is_empty() {
                // Without these subtotals, a grand total may add up that did not before.
                table.set_aside = inner;
                found = ends::totals_of(&table);
                found.add(&table.set_aside);
            }
        }
        let lines_of = |rows: &[usize]| rows.iter().map(|&row| table.lines[row]).collect();
        Ok(FileTotals {
            lines: lines_of(&found.rows),
            doubtful: lines_of(&ends::rows_after_total(&table, &found.rows)),
            example: ChangedColumn::of(&table, &found.rows),
        })
    }

    /// Fails with the question whether the lines are totals, if there are any.
    pub(in crate::files::read) fn ask(&self, survey: &Survey) -> Result<(), Unreadable> {
        let Some(&first) = self.lines.first() else { return Ok(()) };
        let lines = &self.lines;
        let label = label_of(first, survey)?;
        let mut cause = if label.is_empty() {
            message!(FileSeemsToHaveTotals { lines })
        } else {
            message!(FileSeemsToHaveLabelledTotals { lines, label })
        };
        if !self.doubtful.is_empty() {
            cause = message!(FileHasLinesBelowTotal { cause, lines: &self.doubtful });
        }
        let reading = |choice: TotalLines| Reading {
            setting: Setting::new(SettingKey::TotalLines, choice.text()),
            label: self.meaning_of(choice, &survey.layout),
        };
        Err(Unreadable::ambiguous(cause, TotalLines::ALL.map(reading).into()))
    }

    fn meaning_of(&self, choice: TotalLines, layout: &FileLayout) -> Message {
        let lines = self.lines.len();
        match (choice, &self.example) {
            (TotalLines::Skip, None) => message!(FileReadingSkipsTotals { lines }),
            (TotalLines::Keep, None) => message!(FileReadingKeepsTotals),
            (TotalLines::Skip, Some(example)) => {
                let title = layout.title(example.column);
                message!(FileReadingSkipsTotalsTo { lines, title, total: example.without_totals })
            }
            (TotalLines::Keep, Some(example)) => {
                let title = layout.title(example.column);
                message!(FileReadingKeepsTotalsTo { title, total: example.with_totals })
            }
        }
    }
}

impl ChangedColumn {
    fn of(table: &FigureTable, totals: &[usize]) -> Option<ChangedColumn> {
        let mut columns = table.figures.iter();
        let figures = columns.find(|figures| totals.iter().any(|&row| figures.values[row] != 0))?;
        let all: i128 = figures.values.iter().copied().map(i128::from).sum();
        Some(ChangedColumn {
            column: figures.column,
            with_totals: ColumnTotal::of_millionths(all),
            without_totals: ColumnTotal::of_millionths(all - figures.sum(totals)),
        })
    }
}

/// The first few cells of a line that are no numbers.
fn label_of(line: u64, survey: &Survey) -> Result<String, Unreadable> {
    let label = survey.find(|block, record| {
        let texts = block.texts(record).filter(|cell| !SpelledNumber::is_spelled(cell));
        (record.line == line).then(|| texts.take(3).collect::<Vec<_>>().join(" "))
    })?;
    Ok(label.unwrap_or_default())
}
