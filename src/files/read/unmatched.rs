//! Refuses a file whose figures stand under a heading that no key figure has.

use std::rc::Rc;

use super::split::trim;
use super::{Document, Layout, Lines};
use crate::data::Field;
use crate::data::words::{list, quoted};
use crate::files::Unreadable;
use crate::files::notation::Number;

/// Such a file would load nothing but zeros, and overwrite the figures of an earlier one with them.
/// `columns` has the column of each field.
pub fn check_figures_are_read(
    document: &Document,
    layout: &Rc<Layout>,
    fields: &[Rc<Field>],
    listed: &[usize],
    columns: &[Option<usize>],
) -> Result<(), Unreadable> {
    let figures: Vec<usize> =
        listed.iter().copied().filter(|&field| fields[field].kind.is_key_figure()).collect();
    if figures.is_empty() || figures.iter().any(|&field| columns[field].is_some()) {
        return Ok(());
    }
    let mut lines = Lines::new(document, layout.clone())?;
    lines.advance()?;
    let block = &lines.block;
    let holds_numbers = |&column: &usize| {
        let cells = block.records.iter().map(|record| trim(block.spelling(record, column)));
        let filled = cells.filter(|cell| !cell.is_empty());
        2 * filled.clone().filter(|cell| Number::is_spelled(cell)).count() > filled.count()
    };
    let unused = (0..layout.titles.len()).filter(|&column| !columns.contains(&Some(column)));
    let titles: Vec<String> =
        unused.filter(holds_numbers).map(|column| quoted(&layout.title(column))).collect();
    if titles.is_empty() {
        return Ok(());
    }
    let names = list(figures.iter().map(|&field| &fields[field].name));
    let cause = format!(
        "it has no column for {names}, while no field reads the numbers under {}",
        list(&titles)
    );
    let hint = "Head the column with the key figure's name, or give the key figure that `caption`. If the numbers are no figures, remove their column.";
    let form_hint = "Head the column with the key figure's name, or give the key figure that heading in its settings. If the numbers are no figures, remove their column.";
    Err(Unreadable::new(cause, hint).with_form_hint(form_hint))
}
