//! The rows in which a table departs from those that are expected.

use std::collections::HashMap;
use std::rc::Rc;

use crate::data::words::list;
use crate::data::{Field, Rows, decimal, is_reject};
use crate::files::TextTable;

/// A diff shows at most this many rows.
const DIFF_ROWS: usize = 40;

/// One spelling for each value, so that `50` equals `50.000` and `7` equals `000007`.
pub fn comparable(field: &Field, text: &str) -> String {
    let spelled = match field.kind.is_key_figure() {
        true => decimal::normalize(text.trim()),
        false => field.parse(text).ok().map(|value| field.format(value)),
    };
    spelled.unwrap_or_else(|| text.into())
}

/// The rows that are missing (`-`) or surplus (`+`), if there are any.
pub fn difference(fields: &[Rc<Field>], rows: &Rows, expected: &[Vec<String>], ordered: bool) -> Option<TextTable> {
    let actual = |row: usize| -> Vec<String> {
        let cell = |(field, column): (&Rc<Field>, &crate::data::Column)| match (
            field.kind.is_key_figure(),
            field.format(column.get(row)),
        ) {
            (true, text) if !is_reject(column.get(row)) => comparable(field, &text),
            (_, text) => text,
        };
        fields.iter().zip(&rows.columns).map(cell).collect()
    };
    let signed = |sign: &str, cells: &[String]| [&[sign.to_owned()], cells].concat();
    let mut lines = Vec::new();
    if ordered {
        for row in (0..rows.len().max(expected.len()))
            .filter(|&row| row >= rows.len() || expected.get(row) != Some(&actual(row)))
            .take(DIFF_ROWS / 2)
        {
            lines.extend(expected.get(row).map(|cells| signed(&format!("- row {}", row + 1), cells)));
            lines.extend((row < rows.len()).then(|| signed(&format!("+ row {}", row + 1), &actual(row))));
        }
    } else {
        let mut wanted: HashMap<&[String], usize> = HashMap::new();
        expected.iter().for_each(|cells| *wanted.entry(cells).or_default() += 1);
        let mut take =
            |cells: &[String]| wanted.get_mut(cells).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        let mut surplus = Vec::new();
        for cells in (0..rows.len()).map(actual).filter(|cells| !take(cells)) {
            surplus.extend((surplus.len() < DIFF_ROWS / 2).then(|| signed("+", &cells)));
        }
        lines.extend(expected.iter().filter(|cells| take(cells)).take(DIFF_ROWS / 2).map(|cells| signed("-", cells)));
        lines.extend(surplus);
    }
    let header = TextTable::of(fields, &rows.slice(0..0));
    (!lines.is_empty()).then(|| TextTable {
        columns: signed("", &header.columns),
        numeric: [vec![false], header.numeric].concat(),
        rows: lines,
    })
}

/// The first row that is surplus, or else the first that is missing.
pub fn first_difference(diff: &TextTable) -> String {
    let row = diff.rows.iter().find(|row| row[0] == "+").unwrap_or(&diff.rows[0]);
    let cell = |(name, cell): (&String, &String)| format!("{name} {}", if cell.is_empty() { "blank" } else { cell });
    let cells = list(diff.columns.iter().zip(row).skip(1).map(cell));
    if row[0] == "+" { format!("should not have the row with {cells}") } else { format!("lacks a row with {cells}") }
}
