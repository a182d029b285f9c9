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
pub fn difference(
    fields: &[Rc<Field>],
    rows: &Rows,
    expected: &[Vec<String>],
    ordered: bool,
) -> Option<TextTable> {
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
            lines.extend(
                expected.get(row).map(|cells| signed(&format!("- row {}", row + 1), cells)),
            );
            lines.extend(
                (row < rows.len()).then(|| signed(&format!("+ row {}", row + 1), &actual(row))),
            );
        }
    } else {
        let mut wanted: HashMap<&[String], usize> = HashMap::new();
        expected.iter().for_each(|cells| *wanted.entry(cells).or_default() += 1);
        let mut take = |cells: &[String]| {
            wanted.get_mut(cells).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
        };
        let mut surplus = Vec::new();
        for cells in (0..rows.len()).map(actual).filter(|cells| !take(cells)) {
            surplus.extend((surplus.len() < DIFF_ROWS / 2).then(|| signed("+", &cells)));
        }
        lines.extend(
            expected
                .iter()
                .filter(|cells| take(cells))
                .take(DIFF_ROWS / 2)
                .map(|cells| signed("-", cells)),
        );
        lines.extend(surplus);
    }
    let header = TextTable::of(fields, &rows.slice(0..0));
    (!lines.is_empty()).then(|| TextTable {
        columns: signed("", &header.columns),
        numeric: [vec![false], header.numeric].concat(),
        rows: lines,
    })
}

/// The first row that has other figures, or else the first that is surplus, or else the first that is missing.
pub fn first_difference(diff: &TextTable) -> String {
    let cells = |row: &[String], figures: bool| -> Vec<String> {
        let columns = (1..row.len()).filter(|&column| diff.numeric[column] == figures);
        columns
            .map(|at| {
                format!(
                    "{} {}",
                    diff.columns[at],
                    if row[at].is_empty() { "blank" } else { &row[at] }
                )
            })
            .collect()
    };
    let (missing, surplus): (Vec<_>, Vec<_>) = diff.rows.iter().partition(|row| row[0] == "-");
    let mut pairs = surplus.iter().flat_map(|own| missing.iter().map(move |other| (own, other)));
    let whole = |row: &[String]| list([cells(row, false), cells(row, true)].concat());
    match (
        pairs.find(|(own, other)| {
            !cells(own, false).is_empty() && cells(own, false) == cells(other, false)
        }),
        surplus.first(),
    ) {
        (Some((own, other)), _) => {
            format!(
                "has {} for {}, not {}",
                list(cells(own, true)),
                list(cells(own, false)),
                list(cells(other, true))
            )
        }
        (None, Some(row)) => format!("should not have the row with {}", whole(row)),
        (None, None) => format!("lacks a row with {}", whole(missing[0])),
    }
}
