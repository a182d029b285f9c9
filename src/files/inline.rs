//! The `rows` of a scenario: a header line, then cells between `|`.
//!
//! ```text
//! ORDER | QTY        | ORDER | QTY |
//! 111   | 50         |-------|-----|
//!                    | 111   | 50  |
//! ```

use std::rc::Rc;

use super::export::align;
use super::intake::{Intake, RowSource};
use super::unreadable::Unreadable;
use crate::data::{Column, Field, Rows};
use crate::message;

/// Lines count from 1 within the table's text.
#[derive(Debug, Default)]
pub struct InlineTable {
    pub header: Vec<String>,
    pub header_line: usize,
    pub lines: Vec<(usize, Vec<String>)>,
    pub problems: Vec<(usize, Unreadable)>,
}

impl InlineTable {
    pub fn parse(text: &str) -> InlineTable {
        let mut table = InlineTable::default();
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let Some((header_line, header)) = lines.next() else {
            let problem =
                Unreadable::new(message!(InlineRowsLackHeader), message!(InlineRowsLackHeaderHint));
            table.problems.push((1, problem));
            return table;
        };
        table.header_line = header_line;
        match split(without_frame(header, header)) {
            Ok(cells) => table.header = cells,
            Err(problem) => table.problems.push((header_line, problem)),
        }
        for (number, line) in lines {
            if table.lines.is_empty() && is_rule(line) {
                continue;
            }
            match split(without_frame(line, header)).and_then(|cells| table.check_width(cells)) {
                Ok(cells) => table.lines.push((number, cells)),
                Err(problem) => table.problems.push((number, problem)),
            }
        }
        table
    }

    fn check_width(&self, cells: Vec<String>) -> Result<Vec<String>, Unreadable> {
        if cells.len() == self.header.len() {
            return Ok(cells);
        }
        let cause =
            message!(InlineLineHasOtherWidth { found: cells.len(), expected: self.header.len() });
        Err(Unreadable::new(cause, message!(InlineLineHasOtherWidthHint)))
    }
}

/// An outer bar is a frame only where the header has one. Otherwise it follows a blank cell.
fn without_frame<'a>(line: &'a str, header: &str) -> &'a str {
    let line = line.strip_prefix('|').filter(|_| header.starts_with('|')).unwrap_or(line);
    line.strip_suffix('|').filter(|_| header.ends_with('|')).unwrap_or(line)
}

/// Whether it is Markdown's line between the header and the rows.
fn is_rule(line: &str) -> bool {
    line != "-" && line.trim_matches('|').split(['|', '+']).all(is_markdown_dashes)
}

/// Whether it is a cell of that line, such as `---` or `--:`.
pub(super) fn is_markdown_dashes(cell: &str) -> bool {
    let dashes = cell.trim().trim_matches(':');
    !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
}

fn split(line: &str) -> Result<Vec<String>, Unreadable> {
    let mut cells = Vec::new();
    let mut rest = line;
    loop {
        let after = if let Some(quoted) = rest.trim_start().strip_prefix('"') {
            let Some((cell, after)) = unquote(quoted) else {
                let hint = message!(InlineCellGoesOnAfterQuoteHint);
                return Err(Unreadable::new(message!(InlineCellGoesOnAfterQuote), hint));
            };
            cells.push(cell);
            after
        } else {
            let (cell, after) = rest.split_at(rest.find('|').unwrap_or(rest.len()));
            cells.push(cell.trim().into());
            after
        };
        match after.strip_prefix('|') {
            Some(next) => rest = next,
            None => return Ok(cells),
        }
    }
}

/// The cell up to its closing quote, and the line from the next `|` on.
fn unquote(mut rest: &str) -> Option<(String, &str)> {
    let mut cell = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        cell.push_str(part);
        // A doubled quote stands for one, and any other closes the cell.
        let Some(after_second) = after.strip_prefix('"') else {
            let after = after.trim_start();
            return (after.is_empty() || after.starts_with('|')).then_some((cell, after));
        };
        cell.push('"');
        rest = after_second;
    }
}

/// Writes lines of cells, the header first, so that [`InlineTable::parse`] reads them back.
pub fn write_inline(lines: &[Vec<String>]) -> String {
    let spell_line =
        |line: &Vec<String>| line.iter().map(|cell| spell(cell, line.len() == 1)).collect();
    let lines: Vec<Vec<String>> = lines.iter().map(spell_line).collect();
    align(&lines, &[], " | ").iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// A cell, in quotes if it would otherwise be read as something else.
fn spell(cell: &str, is_alone: bool) -> String {
    let needs_quotes = cell.contains(['|', '"'])
        || cell.trim() != cell
        || is_rule(cell)
        || cell == "-"
        || (is_alone && cell.is_empty());
    if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() }
}

/// The lines of an inline table as the rows of a load.
pub struct InlineSource {
    table: InlineTable,
    fields: Vec<Rc<Field>>,
    cells: Vec<Option<usize>>,
    next: usize,
    intake: Intake,
}

impl InlineSource {
    /// `cells` says for each field which cell of a line holds it.
    pub fn new(
        table: InlineTable,
        fields: Vec<Rc<Field>>,
        cells: Vec<Option<usize>>,
    ) -> InlineSource {
        InlineSource { table, fields, cells, next: 0, intake: Intake::default() }
    }
}

impl RowSource for InlineSource {
    fn read(&mut self, limit: usize) -> Result<Rows, Unreadable> {
        let lines = &self.table.lines[self.next..];
        let lines = &lines[..lines.len().min(limit)];
        self.next += lines.len();
        let mut columns = vec![Column::constant(0, lines.len()); self.fields.len()];
        for ((field, cell), column) in self.fields.iter().zip(&self.cells).zip(&mut columns) {
            let Some(cell) = *cell else { continue };
            let mut reader = field.reader();
            let mut values = Vec::with_capacity(lines.len());
            for (line, cells) in lines {
                let text = &cells[cell];
                values.push(match reader.read(text) {
                    Ok(value) => value,
                    Err(cause) => self.intake.reject(field, text, *line as u64, cause),
                });
            }
            *column = Column::from_values(&values);
        }
        Ok(Rows::new(columns, lines.len()))
    }

    fn progress(&self) -> f64 {
        self.next as f64 / self.table.lines.len().max(1) as f64
    }

    fn finish(&mut self) -> Result<Intake, Unreadable> {
        Ok(std::mem::take(&mut self.intake))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        let table = InlineTable::parse(text);
        assert_eq!(table.problems, []);
        table.lines.into_iter().map(|line| line.1).collect()
    }

    #[test]
    fn the_header_decides_about_outer_pipes() {
        assert_eq!(cells("A | B | C\n111 | 70 |\n| 1 | 2"), [["111", "70", ""], ["", "1", "2"]]);
        assert_eq!(cells("| A | B |\n|:--|--:|\n| 1 | |\n| - | - |"), [["1", ""], ["-", "-"]]);
    }

    #[test]
    fn reads_back_what_it_writes() {
        for rows in [
            vec![vec!["--", "-"], vec![" a|b", "5\" disk"], vec!["", ""]],
            vec![vec![""], vec!["x"]],
        ] {
            let header = vec!["A".to_string(); rows[0].len()];
            let rows: Vec<Vec<String>> =
                rows.iter().map(|row| row.iter().map(|cell| cell.to_string()).collect()).collect();
            assert_eq!(cells(&write_inline(&[vec![header], rows.clone()].concat())), rows);
        }
    }
}
