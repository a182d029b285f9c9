//! Refuses a file whose figures stand under a heading that no key figure has.
//!
//! ```text
//! KUNDE;MENGE;Umsatz      The DataSource has KUNDE, MENGE and BETRAG.
//! K1;5;100,50
//! ```
//!
//! Such a file would load BETRAG as zero, and overwrite the figures of an earlier file with that.
//! A file that only lacks a column, or only has one too many, is fine.

use std::rc::Rc;

use super::layout::FieldColumns;
use super::lines::Lines;
use super::survey::Survey;
use crate::data::Field;
use crate::files::Unreadable;
use crate::files::heading::{self, Heading};
use crate::files::notation::{SpelledDate, SpelledNumber, all_digits, has_leading_zero, is_year};
use crate::files::unreadable::quoted_item;
use crate::message;

/// `listed` are the positions of the fields that the DataSource lists.
pub fn check_figures_are_read(
    survey: &Survey,
    fields: &[Rc<Field>],
    listed: &[usize],
    columns: &FieldColumns,
) -> Result<(), Unreadable> {
    let layout = &survey.layout;
    let unread_figures: Vec<&String> = (listed.iter())
        .filter(|&&field| fields[field].kind.is_key_figure() && columns[field].is_none())
        .map(|&field| &fields[field].name)
        .collect();
    if unread_figures.is_empty() {
        return Ok(());
    }

    // The first block is enough to tell what a column holds.
    let mut lines = Lines::new(&survey.document, layout.clone())?;
    lines.advance()?;
    let block = &lines.block;
    let mut titles = Vec::new();
    for column in (0..layout.titles.len()).filter(|&column| !columns.contains(&Some(column))) {
        let cells = block.records.iter().map(|record| block.trimmed(record, column));
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        let numbers = cells.iter().filter(|cell| SpelledNumber::is_spelled(cell)).count();
        // A file that gives no key figure at all is suspect whatever its numbers look like.
        let gives_nothing = survey.number_columns.is_empty();
        let title = layout.title(column);
        if 2 * numbers > cells.len() && (gives_nothing || may_be_figures(&title, &cells)) {
            titles.push(quoted_item(title));
        }
    }
    if titles.is_empty() {
        return Ok(());
    }
    let cause = message!(FileHasUnreadFigures { fields: unread_figures, columns: titles });
    let problem = Unreadable::new(cause, message!(FileHasUnreadFiguresHint));
    Err(problem.with_form_hint(message!(FileHasUnreadFiguresFormHint)))
}

/// Whether a column of numbers could be a key figure, and is not plainly codes, dates or a counter.
fn may_be_figures(title: &str, cells: &[&str]) -> bool {
    let heading = Heading::of(title);
    if heading.names_figure() || !cells.iter().all(|cell| all_digits(cell)) {
        return !heading.ends_in(heading::CALENDAR);
    }
    let is_named_otherwise = heading.names_identifier()
        || [heading::CALENDAR, heading::DATE, heading::TIME]
            .iter()
            .any(|&words| heading.has(words));
    let is_day = |cell: &&str| cell.len() == 8 && SpelledDate::parse(cell).is_some();
    let counts_rows = |first: usize| {
        cells.len() > 2 && (first..).zip(cells).all(|(row, cell)| cell.parse() == Ok(row))
    };
    !(is_named_otherwise
        || cells.iter().any(|cell| has_leading_zero(cell))
        || cells.iter().all(|cell| is_year(cell))
        || cells.iter().all(is_day)
        || counts_rows(0)
        || counts_rows(1))
}
