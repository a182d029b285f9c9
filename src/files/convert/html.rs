//! The tables of a web page as sheets. SAP GUI and web reports save these under the name `.xls`.
//!
//! A list has a table for each page, so tables of the same width count as one.

use calamine::DataRef;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::sheet_text::{MAX_COLUMNS, SheetText};
use super::workbook::missing_sheet;
use crate::files::{Sheet, Unreadable};

struct Cell {
    columns: u32,
    rows: u32,
    text: String,
    /// Excel and LibreOffice write the exact number beside the one that they show.
    number: Option<f64>,
}

/// Rows of cells.
type Table = Vec<Vec<Cell>>;

/// The table with this name, or else the one with the most cells.
pub fn read_table(page: &[u8], wanted: Option<&str>) -> Result<Sheet, Unreadable> {
    let mut tables = joined_by_width(tables_of(page));
    // Mail may spell `=` as `=3D`, and break its lines anywhere.
    let is_encoded = memchr::memmem::find(page, b"Encoding: quoted-printable").is_some();
    let names: Vec<String> = (1..=tables.len()).map(|number| format!("Table {number}")).collect();
    let size = |&position: &usize| tables[position].iter().map(Vec::len).sum::<usize>();
    let Some(largest) = (0..tables.len()).rev().max_by_key(size).filter(|_| !is_encoded) else {
        let hint = "Open it in a spreadsheet, and save it as xlsx or CSV.";
        return Err(Unreadable::new("it is a web page or XML with no table that can be read", hint));
    };
    let chosen = wanted.map_or(Some(largest), |wanted| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
    let chosen = chosen.ok_or_else(|| missing_sheet(wanted, &names))?;
    lay_out(tables.swap_remove(chosen))?.finish(names[chosen].clone(), names)
}

/// End tags are optional in HTML, so each start tag also ends what cannot contain it.
fn tables_of(page: &[u8]) -> Vec<Table> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut open, mut tables) = (Vec::<Table>::new(), Vec::new());
    let (mut is_in_cell, mut is_in_code) = (false, false);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let cell = open.last_mut().and_then(|table| table.last_mut()?.last_mut()).filter(|_| is_in_cell);
        match (token, cell) {
            (Token::String(text), Some(cell)) if !is_in_code => cell.text.push_str(&String::from_utf8_lossy(&text)),
            (Token::StartTag(tag), cell) => match &tag.name[..] {
                b"br" | b"p" | b"div" => cell.into_iter().for_each(|cell| cell.text.push('\n')),
                b"script" | b"style" => is_in_code = true,
                b"table" => open.push(Table::new()),
                b"tr" => {
                    open.last_mut().into_iter().for_each(|table| table.push(Vec::new()));
                    is_in_cell = false;
                }
                b"td" | b"th" => {
                    let Some(table) = open.last_mut() else { continue };
                    let mut row = table.pop().unwrap_or_default();
                    row.push(Cell::of(&tag));
                    table.push(row);
                    is_in_cell = true;
                }
                _ => {}
            },
            (Token::EndTag(tag), _) => match &tag.name[..] {
                b"script" | b"style" => is_in_code = false,
                b"td" | b"th" | b"tr" => is_in_cell = false,
                b"table" => {
                    tables.extend(open.pop());
                    is_in_cell = false;
                }
                _ => {}
            },
            _ => {}
        }
    }
    tables.extend(open);
    tables.retain(|table| table.iter().flatten().any(|cell| !cell.text.trim().is_empty()));
    tables
}

impl Cell {
    fn of(tag: &StartTag<()>) -> Cell {
        let attribute = |name: &[u8]| str::from_utf8(tag.attributes.get(name)?).ok().map(str::trim);
        let span = |name: &[u8]| attribute(name).and_then(|text| text.parse().ok()).unwrap_or(1).clamp(1, MAX_COLUMNS);
        let number = attribute(b"x:num")
            .or(attribute(b"sdval"))
            .and_then(|text| text.parse::<f64>().ok())
            .filter(|number| number.is_finite());
        Cell { columns: span(b"colspan"), rows: span(b"rowspan"), text: String::new(), number }
    }

    /// As a browser shows it, with one blank for each run of them.
    fn value(&self) -> DataRef<'static> {
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A date or a key with leading zeros has a number as well, but its text says more.
        let is_figure =
            crate::files::notation::Number::is_spelled(&text) && !matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match self.number.filter(|_| is_figure) {
            _ if text.is_empty() => DataRef::Empty,
            Some(number) => DataRef::Float(number),
            None => DataRef::String(text),
        }
    }
}

fn joined_by_width(tables: Vec<Table>) -> Vec<Table> {
    let mut joined: indexmap::IndexMap<u64, Table> = indexmap::IndexMap::new();
    for mut table in tables {
        let width = table.iter().map(|row| row.iter().map(|cell| u64::from(cell.columns)).sum()).max().unwrap_or(0);
        joined.entry(width).or_default().append(&mut table);
    }
    joined.into_values().collect()
}

/// A cell takes the next column of its row that no cell from above reaches into.
fn lay_out(table: Table) -> Result<SheetText, Unreadable> {
    let mut text = SheetText::default();
    let mut first_free_row = vec![0; 2 * MAX_COLUMNS as usize];
    for (row, cells) in (0..).zip(table) {
        let mut column = 0;
        for cell in cells {
            while column < MAX_COLUMNS && first_free_row[column as usize] > row {
                column += 1;
            }
            text.merge_down((row, column), row + cell.rows - 1);
            text.add((row, column), &cell.value())?;
            first_free_row[column as usize..][..cell.columns as usize].fill(row + cell.rows);
            column = (column + cell.columns).min(MAX_COLUMNS);
        }
    }
    Ok(text)
}
