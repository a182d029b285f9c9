//! Settles the decimal mark of each column from that column's own numbers, and asks where they do
//! not show it.
//!
//! `12.5` and `1.200,50` *show* their mark, since they are numbers under one mark only. `1.200` is
//! *open*: it is 1.2 or 1200. Other columns prove nothing, since `12.2026` is a month and a report
//! may mix its own numbers with pasted ones.

use std::cmp::Ordering;

use super::block::ColumnCells;
use super::split::LineForm;
use super::survey::{DoubtfulCell, Survey};
use crate::files::notation::{ColumnTotal, SpelledNumber};
use crate::files::options::marks_by_heading;
use crate::files::{DecimalMark, FileOptions, Reading, Setting, SettingKey, Unreadable};
use crate::message;
use crate::message::Message;

pub struct DecimalMarks {
    /// By column. `None` until a setting, a cell or an assumption settles the column's mark.
    marks: Vec<Option<DecimalMark>>,
    assumptions: Vec<AssumedPoint>,
}

/// An open number that was read with a decimal point only because of the kind of file.
struct AssumedPoint {
    line: u64,
    column: usize,
    field: String,
    text: String,
    /// The note for the step's log.
    remark: Message,
}

impl AssumedPoint {
    /// Markdown and CSV with commas come from programs, which write a decimal point.
    fn of(cell: &DoubtfulCell, survey: &Survey) -> Option<AssumedPoint> {
        let DoubtfulCell { line, column, field, text } = *cell;
        let dialect = &survey.layout.dialect;
        let remark = if matches!(dialect.form, LineForm::Markdown) {
            message!(FilePointAssumedInMarkdown { text, field })
        } else if dialect.separator == b',' {
            message!(FilePointAssumedInCsv { text, field })
        } else {
            return None;
        };
        Some(AssumedPoint { line, column, field: field.into(), text: text.into(), remark })
    }

    fn cell(&self) -> DoubtfulCell<'_> {
        DoubtfulCell { line: self.line, column: self.column, field: &self.field, text: &self.text }
    }
}

impl DecimalMarks {
    pub fn new(survey: &Survey, options: &FileOptions) -> DecimalMarks {
        let mut marks = vec![None; survey.layout.titles.len()];
        for &column in &survey.number_columns {
            marks[column] = options.decimal_of(&survey.layout.unique_title(column));
        }
        DecimalMarks { marks, assumptions: Vec::new() }
    }

    /// The mark under which to read the next cells of a column. `describe` gives a cell by its row.
    #[inline(never)]
    pub fn settle<'a>(
        &mut self,
        column: usize,
        cells: ColumnCells,
        describe: impl Fn(usize) -> DoubtfulCell<'a>,
        survey: &Survey,
        options: &FileOptions,
    ) -> Result<DecimalMark, Unreadable> {
        if let Some(mark) = self.marks[column] {
            return Ok(mark);
        }
        let mark = if let Some(mark) = SpelledNumber::first_mark_shown(cells.bytes()) {
            mark
        } else if let Some(first_open) = cells.bytes().position(SpelledNumber::is_open) {
            let is_open_amount = |cell| SpelledNumber::is_open(cell) && has_currency(cell);
            let row = cells.bytes().position(is_open_amount).unwrap_or(first_open);
            self.settle_open_number(&describe(row), survey, options)?
        } else {
            // These cells are the same under either mark.
            return Ok(DecimalMark::Point);
        };
        self.marks[column] = Some(mark);

        // A point was assumed only because the file seemed to come from a program. A decimal comma
        // speaks against that, so each such column must show its point, or the user is asked.
        if mark == DecimalMark::Comma {
            for assumption in std::mem::take(&mut self.assumptions) {
                if shown_mark(survey, assumption.column)? != Some(DecimalMark::Point) {
                    return Err(ask(&assumption.cell(), survey, options));
                }
            }
        }
        Ok(mark)
    }

    fn settle_open_number(
        &mut self,
        cell: &DoubtfulCell,
        survey: &Survey,
        options: &FileOptions,
    ) -> Result<DecimalMark, Unreadable> {
        // Few amounts of money have three decimals, so the kind of file does not settle `1.200 €`.
        let may_be_point = !cell.text.contains(',')
            && !has_currency(cell.text.as_bytes())
            && !self.marks.contains(&Some(DecimalMark::Comma));
        if may_be_point && let Some(assumption) = AssumedPoint::of(cell, survey) {
            self.assumptions.push(assumption);
            return Ok(DecimalMark::Point);
        }
        shown_mark(survey, cell.column)?.ok_or_else(|| ask(cell, survey, options))
    }

    /// For a cell that could not be read. If it has a decimal comma in a column whose point was
    /// only assumed, the error is a question to the user about that column's mark.
    #[cold]
    pub fn check(
        &self,
        column: usize,
        cell: &[u8],
        survey: &Survey,
        options: &FileOptions,
    ) -> Result<(), Unreadable> {
        let assumption = self.assumptions.iter().find(|assumption| assumption.column == column);
        match assumption {
            Some(assumption) if SpelledNumber::mark_shown(cell) == Some(DecimalMark::Comma) => {
                Err(ask(&assumption.cell(), survey, options))
            }
            _ => Ok(()),
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = Message> {
        self.assumptions.iter().map(|assumption| assumption.remark.clone())
    }

    /// Writes the marks into the options: one for the file if the columns agree, or else one for
    /// each column.
    pub fn record(&self, survey: &Survey, options: &mut FileOptions) {
        let by_column = self.marks.iter().enumerate();
        let settled: Vec<(usize, DecimalMark)> =
            by_column.filter_map(|(column, mark)| Some((column, (*mark)?))).collect();
        let Some(&(_, first)) = settled.first() else { return };
        if settled.iter().all(|&(_, mark)| mark == first) && options.column_decimals.is_empty() {
            options.decimal = Some(first);
        } else {
            let titled = |(column, mark)| (survey.layout.unique_title(column), mark);
            options.column_decimals = settled.into_iter().map(titled).collect();
        }
    }
}

fn has_currency(cell: &[u8]) -> bool {
    SpelledNumber::parse(cell, DecimalMark::Point).is_some_and(|number| number.currency.is_some())
}

/// The mark that any cell of the whole column shows.
fn shown_mark(survey: &Survey, column: usize) -> Result<Option<DecimalMark>, Unreadable> {
    survey.find(|block, record| SpelledNumber::mark_shown(block.cell(record, column)))
}

/// What a whole column says about its decimal mark.
struct MarkEvidence {
    column: usize,
    shown: Option<DecimalMark>,
    has_open_number: bool,
    /// The column's total when read with a decimal point, and with a decimal comma.
    totals: [ColumnTotal; 2],
}

fn gather_evidence(
    survey: &Survey,
    options: &FileOptions,
) -> Result<Vec<MarkEvidence>, Unreadable> {
    let before_reading = |&column: &usize| MarkEvidence {
        column,
        shown: options.decimal_of(&survey.layout.unique_title(column)),
        has_open_number: false,
        totals: Default::default(),
    };
    let mut columns: Vec<MarkEvidence> = survey.number_columns.iter().map(before_reading).collect();
    survey.for_each_row(&mut |block, record| {
        for evidence in &mut columns {
            let readings = SpelledNumber::readings(block.cell(record, evidence.column));
            evidence.shown = evidence.shown.or(SpelledNumber::mark_shown_by(readings));
            evidence.has_open_number |= readings[0] != readings[1];
            for (total, number) in evidence.totals.iter_mut().zip(readings) {
                *total = total.plus(number.unwrap_or_default());
            }
        }
    })?;
    Ok(columns)
}

/// One question for all the columns that are open, with their totals under each answer.
fn ask(cell: &DoubtfulCell, survey: &Survey, options: &FileOptions) -> Unreadable {
    let DoubtfulCell { line, column, field, text } = *cell;
    let columns = match gather_evidence(survey, options) {
        Ok(columns) => columns,
        Err(problem) => return problem,
    };
    let (open, settled): (Vec<_>, Vec<_>) = columns.into_iter().partition(|evidence| {
        evidence.column == column || (evidence.has_open_number && evidence.shown.is_none())
    });
    let votes = |mark| settled.iter().filter(|evidence| evidence.shown == Some(mark)).count();

    let reading = |mark: DecimalMark| {
        let value = if votes(mark.other()) == 0 {
            mark.text().into()
        } else {
            // Other columns have the other mark, so the answer must name its columns.
            let mut marks = options.column_decimals.clone();
            for evidence in &open {
                marks.push((survey.layout.unique_title(evidence.column), mark));
            }
            marks_by_heading(&marks)
        };
        let number = SpelledNumber::parse(text.as_bytes(), mark).unwrap_or_default();
        let totals = open.iter().map(|evidence| {
            let title = survey.layout.title(evidence.column);
            message!(FileColumnTotals { title, total: evidence.totals[mark as usize] })
        });
        Reading {
            setting: Setting { key: SettingKey::Decimal, value },
            label: message!(FileReadingOfNumber { text, number: ColumnTotal::of(number), totals }),
        }
    };

    // The other columns decide which reading comes first, or else the kind of file does.
    let is_from_program =
        survey.layout.dialect.separator == b',' || survey.document.sheet.is_some();
    let likelier = match votes(DecimalMark::Comma).cmp(&votes(DecimalMark::Point)) {
        Ordering::Less => DecimalMark::Point,
        Ordering::Equal if is_from_program => DecimalMark::Point,
        Ordering::Equal | Ordering::Greater => DecimalMark::Comma,
    };
    let cause = message!(FileDecimalMarkIsOpen { line, text, field });
    Unreadable::ambiguous(cause, vec![reading(likelier), reading(likelier.other())])
}
