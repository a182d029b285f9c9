//! Settles the decimal mark of each column from that column's own numbers, and asks where they do not show it.
//!
//! Other columns prove nothing: `12.2026` is a month, and a report may mix its own numbers with pasted ones.

use super::split::Cells;
use super::survey::{Doubt, Survey};
use crate::data::words::{list, quoted};
use crate::files::notation::{Number, Total};
use crate::files::{DecimalMark, FileOptions, Setting, SettingKey, Unreadable};

pub struct DecimalMarks {
    /// By column.
    marks: Vec<Option<DecimalMark>>,
    assumptions: Vec<Assumption>,
}

/// A number such as `1.200` that was read with a decimal point only because of the kind of file.
struct Assumption {
    line: u64,
    column: usize,
    field: String,
    text: String,
    reason: &'static str,
}

/// What a whole column says.
#[derive(Clone, Copy, Default)]
struct Evidence {
    shown: Option<DecimalMark>,
    has_open_number: bool,
    /// Under each mark.
    totals: [Total; 2],
}

impl Assumption {
    fn doubt(&self) -> Doubt<'_> {
        Doubt { line: self.line, column: self.column, field: &self.field, text: &self.text }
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

    /// The mark under which to read the next cells of a column. `doubt` describes one of them by its row.
    #[inline(never)]
    pub fn settle<'a>(
        &mut self,
        column: usize,
        cells: Cells,
        doubt: impl Fn(usize) -> Doubt<'a>,
        survey: &Survey,
        options: &FileOptions,
    ) -> Result<DecimalMark, Unreadable> {
        if let Some(mark) = self.marks[column] {
            return Ok(mark);
        }
        let mark = match Number::first_mark_shown(cells.bytes()) {
            Some(mark) => mark,
            None => match cells.bytes().position(Number::is_open) {
                Some(first) => {
                    let amount =
                        cells.bytes().position(|cell| Number::is_open(cell) && has_currency(cell));
                    self.settle_open_number(&doubt(amount.unwrap_or(first)), survey, options)?
                }
                // These cells are the same under either mark.
                None => return Ok(DecimalMark::Point),
            },
        };
        self.marks[column] = Some(mark);
        if mark == DecimalMark::Comma {
            for assumption in std::mem::take(&mut self.assumptions) {
                if shown_mark(survey, assumption.column)? != Some(DecimalMark::Point) {
                    return Err(ask(&assumption.doubt(), survey, options));
                }
            }
        }
        Ok(mark)
    }

    fn settle_open_number(
        &mut self,
        doubt: &Doubt,
        survey: &Survey,
        options: &FileOptions,
    ) -> Result<DecimalMark, Unreadable> {
        // Few amounts of money have three decimals, so the kind of file does not settle `1.200 €`.
        let may_be_point = !doubt.text.contains(',')
            && !has_currency(doubt.text.as_bytes())
            && !self.marks.contains(&Some(DecimalMark::Comma));
        if let Some(reason) = survey.layout.reason_for_decimal_point().filter(|_| may_be_point) {
            let Doubt { line, column, field, text } = *doubt;
            self.assumptions.push(Assumption {
                line,
                column,
                field: field.into(),
                text: text.into(),
                reason,
            });
            return Ok(DecimalMark::Point);
        }
        shown_mark(survey, doubt.column)?.ok_or_else(|| ask(doubt, survey, options))
    }

    /// Asks after all if a cell that is no number contradicts what was assumed for its column.
    #[cold]
    pub fn check(
        &self,
        column: usize,
        cell: &[u8],
        survey: &Survey,
        options: &FileOptions,
    ) -> Result<(), Unreadable> {
        match self.assumptions.iter().find(|assumption| assumption.column == column) {
            Some(assumption)
                if Number::mark_shown_by(Number::readings(cell)) == Some(DecimalMark::Comma) =>
            {
                Err(ask(&assumption.doubt(), survey, options))
            }
            _ => Ok(()),
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.assumptions.iter().map(|Assumption { text, field, reason, .. }| {
            format!("{} in {field} is read with a decimal point, since {reason}.", quoted(text))
        })
    }

    /// Writes the marks into the options: one for the file if the columns agree, or else one for each.
    pub fn record(&self, survey: &Survey, options: &mut FileOptions) {
        let settled =
            self.marks.iter().enumerate().filter_map(|(column, mark)| Some((column, (*mark)?)));
        let Some((_, first)) = settled.clone().next() else { return };
        if settled.clone().all(|(_, mark)| mark == first) && options.column_decimals.is_empty() {
            options.decimal = Some(first);
        } else {
            options.column_decimals =
                settled.map(|(column, mark)| (survey.layout.unique_title(column), mark)).collect();
        }
    }
}

fn has_currency(cell: &[u8]) -> bool {
    Number::parse(cell, DecimalMark::Point).is_some_and(|number| number.currency.is_some())
}

fn shown_mark(survey: &Survey, column: usize) -> Result<Option<DecimalMark>, Unreadable> {
    survey.find(|block, record| Number::mark_shown_by(Number::readings(block.cell(record, column))))
}

/// One question for all the columns that are open, with their totals under each answer.
fn ask(doubt: &Doubt, survey: &Survey, options: &FileOptions) -> Unreadable {
    let title = |column: usize| survey.layout.unique_title(column);
    let mut columns: Vec<(usize, Evidence)> = Vec::new();
    for &column in &survey.number_columns {
        columns.push((
            column,
            Evidence { shown: options.decimal_of(&title(column)), ..Evidence::default() },
        ));
    }
    let surveyed = survey.find(|block, record| {
        for (column, evidence) in &mut columns {
            let readings = Number::readings(block.cell(record, *column));
            evidence.shown = evidence.shown.or(Number::mark_shown_by(readings));
            evidence.has_open_number |= readings[0] != readings[1];
            for (total, number) in evidence.totals.iter_mut().zip(readings) {
                *total = total.plus(number.unwrap_or_default());
            }
        }
        None::<()>
    });
    if let Err(problem) = surveyed {
        return problem;
    }
    let (open, settled): (Vec<_>, Vec<_>) = columns.into_iter().partition(|(column, evidence)| {
        *column == doubt.column || (evidence.has_open_number && evidence.shown.is_none())
    });
    let votes = |mark| settled.iter().filter(|(_, evidence)| evidence.shown == Some(mark)).count();
    let reading = |mark: DecimalMark| {
        let example = Total::of(Number::parse(doubt.text.as_bytes(), mark).unwrap_or_default());
        let totals = open.iter().map(|(column, evidence)| {
            format!("{} totals {}", survey.layout.title(*column), evidence.totals[mark as usize])
        });
        let label = format!("{} is {example}, and {}", quoted(doubt.text), list(totals));
        if votes(mark.other()) == 0 {
            return (Setting::new(SettingKey::Decimal, mark.text()), label);
        }
        // Other columns have the other mark, so the answer must name its columns.
        let marks = options
            .column_decimals
            .iter()
            .cloned()
            .chain(open.iter().map(|(column, _)| (title(*column), mark)));
        (
            Setting::new(
                SettingKey::Decimal,
                crate::files::options::marks_by_heading(&marks.collect::<Vec<_>>()),
            ),
            label,
        )
    };
    let favours_comma = match votes(DecimalMark::Comma).cmp(&votes(DecimalMark::Point)) {
        std::cmp::Ordering::Equal => {
            survey.layout.dialect.separator != b',' && survey.document.sheet.is_none()
        }
        order => order.is_gt(),
    };
    let likelier = if favours_comma { DecimalMark::Comma } else { DecimalMark::Point };
    let cause = doubt.cause("where the mark may be for decimals or for thousands");
    Unreadable::ambiguous(cause, [likelier, likelier.other()].map(reading))
}
