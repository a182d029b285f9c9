//! Stray double quotes, such as a ditto mark or the inches in `12"`.
//!
//! To CSV, two of them are one cell that holds all the rows between them. It takes the user to tell which it is.

use super::Layout;
use super::split::{Block, Record};
use crate::files::notation::Number;
use crate::files::{Setting, SettingKey, SettingValue, Unreadable};

pub fn ask_about_open_quote(line: u64) -> Unreadable {
    let cause = format!("line {line} opens a double quote that is never closed");
    Unreadable::ambiguous(cause, [(multiline(false), "the quote is part of the text".into())])
}

/// Fails with a question if the lines of a quoted cell look like rows.
pub fn check_multiline_cell(
    block: &Block,
    record: &Record,
    column: usize,
    layout: &Layout,
) -> Result<(), Unreadable> {
    if !holds_rows(block, record, column, layout) {
        return Ok(());
    }
    let cause = format!(
        "a double quote in line {} takes in the next lines, which look like rows",
        record.line
    );
    let readings = [
        (multiline(false), "the quotes are part of the text, and each line is a row".into()),
        (multiline(true), "the quotes enclose one cell of several lines".into()),
    ];
    Err(Unreadable::ambiguous(cause, readings))
}

/// Whether a record with a cell of several lines would start and end with a whole row, were its quotes text.
fn holds_rows(block: &Block, record: &Record, column: usize, layout: &Layout) -> bool {
    let cells: Vec<&str> =
        (0..record.width as usize).map(|column| block.spelling(record, column)).collect();
    let separator = char::from(layout.dialect.separator);
    let mut lines = cells[column].split(['\r', '\n']).map(|line| line.split(separator));
    let first: Vec<&str> =
        cells[..column].iter().copied().chain(lines.next().into_iter().flatten()).collect();
    let last: Vec<&str> = lines
        .next_back()
        .into_iter()
        .flatten()
        .chain(cells[column + 1..].iter().copied())
        .collect();
    let is_whole =
        |row: &[&str]| (layout.least_width.max(2)..=layout.titles.len()).contains(&row.len());
    let is_number =
        |cell: &str| cell.bytes().any(|byte| byte.is_ascii_digit()) && Number::is_spelled(cell);
    // An address has separators too, but not a word where the other row has a number.
    let is_alike = |(at, (one, other)): (usize, (&&str, &&str))| {
        at == column || one.is_empty() || other.is_empty() || is_number(one) == is_number(other)
    };
    if separator == '\t' {
        // Such rows may end early, but hardly any text has both tabs and line breaks.
        return cells[column].contains('\t')
            && (is_whole(&first) || is_whole(&last))
            && first.len().min(last.len()) > 1;
    }
    is_whole(&first)
        && is_whole(&last)
        && (!is_whole(&cells) || first.iter().zip(&last).enumerate().all(is_alike))
}

fn multiline(is_allowed: bool) -> Setting {
    Setting::new(SettingKey::Multiline, SettingValue::Flag(is_allowed))
}
