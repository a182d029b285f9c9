//! The tables of a web page as sheets. SAP GUI and web reports save these under the name `.xls`.
//!
//! A list has a table for each page, so tables of the same width count as one. One with a heading of its own
//! may be something else, so it starts a part, and the user is asked.

use calamine::DataRef;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::sheet_text::{MAX_COLUMNS, SheetText};
use super::workbook::missing_sheet;
use crate::data::words::quoted;
use crate::files::{Setting, SettingKey, Sheet, Unreadable};

struct Cell {
    is_header: bool,
    columns: u32,
    rows: u32,
    text: String,
    /// Excel and LibreOffice write the exact number beside the one that they show.
    number: Option<f64>,
}

/// A table's header lies within this many of its rows.
const HEADER_ROWS: usize = 3;

#[derive(Default)]
struct Table {
    /// The text of the heading above it, or of its caption.
    heading: String,
    rows: Vec<Vec<Cell>>,
}

/// The table or part with this name, or else the table with the most cells.
pub fn read_table(page: &[u8], wanted: Option<&str>) -> Result<Sheet, Unreadable> {
    let tables = joined_by_width(tables_of(page));
    // Mail may spell `=` as `=3D`, and break its lines anywhere.
    let is_encoded = memchr::memmem::find(page, b"Encoding: quoted-printable").is_some();
    let size = |&position: &usize| tables[position].iter().map(Table::size).sum::<usize>();
    let Some(largest) = (0..tables.len()).rev().max_by_key(size).filter(|_| !is_encoded) else {
        let hint = "Open it in a spreadsheet, and save it as xlsx or CSV.";
        return Err(Unreadable::new(
            "it is a web page or XML with no table that can be read",
            hint,
        ));
    };
    if wanted.is_none() && tables[largest].len() > 1 {
        return Err(ask_about_parts(largest, &tables[largest]));
    }
    let mut sheets: Vec<(String, &[Table])> = Vec::new();
    for (table, parts) in tables.iter().enumerate() {
        sheets.push((table_name(table), parts));
        if parts.len() > 1 {
            sheets.extend(
                parts.chunks(1).enumerate().map(|(part, alone)| (part_name(table, part), alone)),
            );
        }
    }
    let names: Vec<String> = sheets.iter().map(|(name, _)| name.clone()).collect();
    let wanted = wanted.map_or(table_name(largest), String::from);
    let chosen = sheets.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
    let (name, parts) = chosen.ok_or_else(|| missing_sheet(Some(&wanted), &names))?;
    lay_out(parts)?.finish(name, names)
}

fn table_name(table: usize) -> String {
    format!("Table {}", table + 1)
}

fn part_name(table: usize, part: usize) -> String {
    format!("{}, part {}", table_name(table), part + 1)
}

fn ask_about_parts(table: usize, parts: &[Table]) -> Unreadable {
    let largest = (0..parts.len()).rev().max_by_key(|&part| parts[part].size()).unwrap_or(0);
    let alone = format!("only the table under {} is data", quoted(&parts[largest].label()));
    let readings =
        [(part_name(table, largest), alone), (table_name(table), "they are all one list".into())];
    let cause =
        format!("a table under {} follows another of the same width", quoted(&parts[1].label()));
    Unreadable::ambiguous(
        cause,
        readings.map(|(name, label)| (Setting::new(SettingKey::Sheet, name.as_str()), label)),
    )
}

impl Table {
    fn size(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    fn first_lines(&self) -> impl Iterator<Item = String> {
        let line =
            |row: &Vec<Cell>| row.iter().map(|cell| cell.text.trim()).collect::<Vec<_>>().join(" ");
        self.rows.iter().map(line).filter(|line| !line.trim().is_empty()).take(HEADER_ROWS)
    }

    fn label(&self) -> String {
        match self.heading.trim() {
            "" => self.first_lines().next().unwrap_or_default(),
            heading => heading.into(),
        }
    }

    /// Whether it is the next page of a list: it repeats the header, or has no heading or header of its own.
    fn continues(&self, earlier: &Table) -> bool {
        // Headings that differ only in a page number are the same.
        let words =
            |table: &Table| table.heading.replace(|letter: char| !letter.is_alphabetic(), "");
        let has_heading = !words(self).is_empty() && words(self) != words(earlier);
        let has_header = self
            .rows
            .first()
            .is_some_and(|row| row.len() > 1 && row.iter().all(|cell| cell.is_header));
        let repeats_header =
            self.first_lines().any(|line| earlier.first_lines().any(|other| other == line));
        // A single row is a title or the header itself.
        earlier.rows.len() == 1 || repeats_header || !(has_heading || has_header)
    }
}

/// End tags are optional in HTML, so each start tag also ends what cannot contain it.
fn tables_of(page: &[u8]) -> Vec<Table> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let (mut open, mut tables) = (Vec::<Table>::new(), Vec::new());
    let (mut is_in_cell, mut is_in_code) = (false, false);
    let mut heading = String::new();
    let mut is_in_heading = false;
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let cell = open
            .last_mut()
            .and_then(|table| table.rows.last_mut()?.last_mut())
            .filter(|_| is_in_cell);
        match (token, cell) {
            (Token::String(text), Some(cell)) if !is_in_code => {
                cell.text.push_str(&String::from_utf8_lossy(&text))
            }
            (Token::String(text), None) if is_in_heading => {
                heading.push_str(&String::from_utf8_lossy(&text))
            }
            (Token::StartTag(tag), cell) => match &tag.name[..] {
                [b'h', b'1'..=b'6'] | b"caption" => {
                    heading.clear();
                    is_in_heading = true;
                }
                b"br" | b"p" | b"div" => cell.into_iter().for_each(|cell| cell.text.push('\n')),
                b"script" | b"style" => is_in_code = true,
                b"table" => {
                    open.push(Table { heading: std::mem::take(&mut heading), rows: Vec::new() })
                }
                b"tr" => {
                    open.last_mut().into_iter().for_each(|table| table.rows.push(Vec::new()));
                    is_in_cell = false;
                }
                b"td" | b"th" => {
                    let Some(table) = open.last_mut() else { continue };
                    let mut row = table.rows.pop().unwrap_or_default();
                    row.push(Cell::of(&tag));
                    table.rows.push(row);
                    is_in_cell = true;
                }
                _ => {}
            },
            (Token::EndTag(tag), _) => match &tag.name[..] {
                [b'h', b'1'..=b'6'] => is_in_heading = false,
                b"caption" => {
                    open.last_mut()
                        .into_iter()
                        .for_each(|table| table.heading = std::mem::take(&mut heading));
                    is_in_heading = false;
                }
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
    tables.retain(|table| table.rows.iter().flatten().any(|cell| !cell.text.trim().is_empty()));
    tables
}

impl Cell {
    fn of(tag: &StartTag<()>) -> Cell {
        let attribute = |name: &[u8]| str::from_utf8(tag.attributes.get(name)?).ok().map(str::trim);
        let span = |name: &[u8]| {
            attribute(name).and_then(|text| text.parse().ok()).unwrap_or(1).clamp(1, MAX_COLUMNS)
        };
        let number = attribute(b"x:num")
            .or(attribute(b"sdval"))
            .and_then(|text| text.parse::<f64>().ok())
            .filter(|number| number.is_finite());
        Cell {
            is_header: &tag.name[..] == b"th",
            columns: span(b"colspan"),
            rows: span(b"rowspan"),
            text: String::new(),
            number,
        }
    }

    /// As a browser shows it, with one blank for each run of them.
    fn value(&self) -> DataRef<'static> {
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A date or a key with leading zeros has a number as well, but its text says more.
        let is_figure = crate::files::notation::Number::is_spelled(&text)
            && !matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        match self.number.filter(|_| is_figure) {
            _ if text.is_empty() => DataRef::Empty,
            Some(number) => DataRef::Float(number),
            None => DataRef::String(text),
        }
    }
}

/// For each width, the parts of its table.
fn joined_by_width(tables: Vec<Table>) -> Vec<Vec<Table>> {
    let mut joined: indexmap::IndexMap<u64, Vec<Table>> = indexmap::IndexMap::new();
    for mut table in tables {
        let width = table
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| u64::from(cell.columns)).sum())
            .max()
            .unwrap_or(0);
        let parts = joined.entry(width).or_default();
        match parts.last_mut().filter(|earlier| table.continues(earlier)) {
            Some(earlier) => earlier.rows.append(&mut table.rows),
            None => parts.push(table),
        }
    }
    joined.into_values().collect()
}

/// A cell takes the next column of its row that no cell from above reaches into.
fn lay_out(parts: &[Table]) -> Result<SheetText, Unreadable> {
    let mut text = SheetText::default();
    let mut first_free_row = vec![0; 2 * MAX_COLUMNS as usize];
    for (row, cells) in (0..).zip(parts.iter().flat_map(|part| &part.rows)) {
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
