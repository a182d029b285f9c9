//! The tables of a web page as sheets. SAP GUI and web reports save these under the name `.xls`.
//!
//! A list has a table for each page, so tables of the same width count as one. One with a heading
//! of its own may be something else, so it starts a part, and the user is asked.

use indexmap::IndexMap;

use super::html_tables::{HtmlCell, HtmlTable, tables_of};
use super::problems::missing_sheet;
use super::sheet_text::{MAX_COLUMNS, SheetText};
use crate::files::{Reading, Setting, SettingKey, Sheet, Unreadable};
use crate::message;

/// A table's header lies within this many of its rows.
const HEADER_ROWS: usize = 3;

/// The table or part with this name, or else the table with the most cells.
pub fn read_table(page: &[u8], wanted: Option<&str>) -> Result<Sheet, Unreadable> {
    let tables = joined_by_width(tables_of(page));
    // Mail may spell `=` as `=3D`, and break its lines anywhere.
    let is_encoded = memchr::memmem::find(page, b"Encoding: quoted-printable").is_some();
    let size = |&position: &usize| tables[position].iter().map(HtmlTable::size).sum::<usize>();
    let Some(largest) = (0..tables.len()).rev().max_by_key(size).filter(|_| !is_encoded) else {
        return Err(Unreadable::new(message!(WebPageHasNoTable), message!(WebPageHasNoTableHint)));
    };
    if wanted.is_none() && tables[largest].len() > 1 {
        return Err(ask_about_parts(largest, &tables[largest]));
    }
    // Each table is a sheet, and so is each of its parts.
    let mut sheets: Vec<(String, &[HtmlTable])> = Vec::new();
    for (table, parts) in tables.iter().enumerate() {
        sheets.push((table_name(table), parts));
        if parts.len() > 1 {
            for (part, alone) in parts.chunks(1).enumerate() {
                sheets.push((part_name(table, part), alone));
            }
        }
    }
    let names: Vec<String> = sheets.iter().map(|(name, _)| name.clone()).collect();
    let wanted = wanted.map_or(table_name(largest), String::from);
    let chosen = sheets.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
    let (name, parts) = chosen.ok_or_else(|| missing_sheet(Some(&wanted), &names))?;
    lay_out(parts)?.finish(name, names)
}

/// Scenarios have these names as `sheet`, so they are the same in every language.
fn table_name(table: usize) -> String {
    format!("Table {}", table + 1)
}

fn part_name(table: usize, part: usize) -> String {
    format!("{}, part {}", table_name(table), part + 1)
}

fn ask_about_parts(table: usize, parts: &[HtmlTable]) -> Unreadable {
    let largest = (0..parts.len()).rev().max_by_key(|&part| parts[part].size()).unwrap_or(0);
    let only_largest = Reading {
        setting: Setting::new(SettingKey::Sheet, &*part_name(table, largest)),
        label: message!(WebPageReadingOfOnePart { heading: parts[largest].label() }),
    };
    let all = Reading {
        setting: Setting::new(SettingKey::Sheet, &*table_name(table)),
        label: message!(WebPageReadingOfAllParts),
    };
    let cause = message!(WebPageHasSeveralParts { heading: parts[1].label() });
    Unreadable::ambiguous(cause, vec![only_largest, all])
}

impl HtmlTable {
    fn size(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    fn width(&self) -> u64 {
        let width_of = |row: &Vec<HtmlCell>| row.iter().map(|cell| u64::from(cell.columns)).sum();
        self.rows.iter().map(width_of).max().unwrap_or(0)
    }

    fn first_lines(&self) -> impl Iterator<Item = String> {
        let line = |row: &Vec<HtmlCell>| {
            row.iter().map(|cell| cell.text.trim()).collect::<Vec<_>>().join(" ")
        };
        self.rows.iter().map(line).filter(|line| !line.trim().is_empty()).take(HEADER_ROWS)
    }

    /// What a question calls the table.
    fn label(&self) -> String {
        match self.heading.trim() {
            "" => self.first_lines().next().unwrap_or_default(),
            heading => heading.into(),
        }
    }

    /// Whether it is the next page of a list: it repeats the header, or has no heading or header of
    /// its own.
    fn continues(&self, earlier: &HtmlTable) -> bool {
        // Headings that differ only in a page number are the same.
        let words =
            |table: &HtmlTable| table.heading.replace(|letter: char| !letter.is_alphabetic(), "");
        let has_heading = !words(self).is_empty() && words(self) != words(earlier);
        let is_header =
            |row: &Vec<HtmlCell>| row.len() > 1 && row.iter().all(|cell| cell.is_header);
        let has_header = self.rows.first().is_some_and(is_header);
        let repeats_header =
            self.first_lines().any(|line| earlier.first_lines().any(|other| other == line));
        // A single row is a title or the header itself.
        earlier.rows.len() == 1 || repeats_header || !(has_heading || has_header)
    }
}

/// For each width, the parts of its table.
fn joined_by_width(tables: Vec<HtmlTable>) -> Vec<Vec<HtmlTable>> {
    let mut joined: IndexMap<u64, Vec<HtmlTable>> = IndexMap::new();
    for mut table in tables {
        let parts = joined.entry(table.width()).or_default();
        match parts.last_mut().filter(|earlier| table.continues(earlier)) {
            Some(earlier) => earlier.rows.append(&mut table.rows),
            None => parts.push(table),
        }
    }
    joined.into_values().collect()
}

/// A cell takes the next column of its row that no cell from above reaches into.
fn lay_out(parts: &[HtmlTable]) -> Result<SheetText, Unreadable> {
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
