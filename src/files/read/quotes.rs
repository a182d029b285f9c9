//! Stray double quotes, such as a ditto mark or the inches in `12"`.
//!
//! To CSV, two stray quotes enclose one cell that holds all the rows between them. Only the user
//! can tell such rows from a real cell of several lines, so the file is a question.

use super::block::{TextBlock, TextRecord};
use super::layout::FileLayout;
use crate::files::notation::{SpelledNumber, has_digit};
use crate::files::{Reading, Setting, SettingKey, SettingValue, Unreadable};
use crate::message;
use crate::message::Message;

pub fn ask_about_open_quote(line: u64) -> Unreadable {
    let readings = vec![reading(false, message!(FileReadingQuoteIsText))];
    Unreadable::ambiguous(message!(FileQuoteIsNeverClosed { line }), readings)
}

/// Fails with a question if the lines of a quoted cell look like rows.
pub fn check_multiline_cell(
    block: &TextBlock,
    record: &TextRecord,
    column: usize,
    layout: &FileLayout,
) -> Result<(), Unreadable> {
    if !holds_rows(block, record, column, layout) {
        return Ok(());
    }
    let readings = vec![
        reading(false, message!(FileReadingQuotesAreText)),
        reading(true, message!(FileReadingQuotesEncloseCell)),
    ];
    Err(Unreadable::ambiguous(message!(FileQuoteTakesInRows { line: record.line }), readings))
}

fn reading(is_multiline: bool, label: Message) -> Reading {
    let setting = Setting::new(SettingKey::Multiline, SettingValue::Flag(is_multiline));
    Reading { setting, label }
}

/// Whether a record with a cell of several lines would start and end with a whole row, were the
/// cell's quotes text.
fn holds_rows(block: &TextBlock, record: &TextRecord, column: usize, layout: &FileLayout) -> bool {
    let cells: Vec<&str> =
        (0..record.width as usize).map(|column| block.spelling(record, column)).collect();
    let separator = char::from(layout.dialect.separator);
    let mut lines = cells[column].split(['\r', '\n']).map(|line| line.split(separator));
    let mut first_row = cells[..column].to_vec();
    first_row.extend(lines.next().into_iter().flatten());
    let mut last_row: Vec<&str> = lines.next_back().into_iter().flatten().collect();
    last_row.extend(&cells[column + 1..]);

    let is_whole =
        |row: &[&str]| (layout.least_width.max(2)..=layout.titles.len()).contains(&row.len());
    if separator == '\t' {
        // Such rows may end early, but hardly any text has both tabs and line breaks.
        return cells[column].contains('\t')
            && (is_whole(&first_row) || is_whole(&last_row))
            && first_row.len().min(last_row.len()) > 1;
    }
    if !is_whole(&first_row) || !is_whole(&last_row) {
        return false;
    }
    // An address has separators too, but not a word where the other row has a number.
    let mut pairs = first_row.iter().zip(&last_row).enumerate();
    !is_whole(&cells) || pairs.all(|(at, (first, last))| at == column || are_alike(first, last))
}

/// Whether two cells could stand in one column.
fn are_alike(one: &str, other: &str) -> bool {
    let is_number = |cell: &str| has_digit(cell) && SpelledNumber::is_spelled(cell);
    one.is_empty() || other.is_empty() || is_number(one) == is_number(other)
}
