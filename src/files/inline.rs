//! The `rows` of a scenario: a header line, then cells between `|`.
//!
//! ```text
//! ORDER | QTY        | ORDER | QTY |
//! 111   | 50         |-------|-----|
//!                    | 111   | 50  |
//! ```

use std::rc::Rc;

use super::{Intake, RowSource, Unreadable};
use crate::data::words::count;
use crate::data::{Column, Field, Rows};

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
        let mut outer = (false, false);
        for (line, number) in
            text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
        {
            let is_header = table.header_line == 0;
            if is_header {
                table.header_line = number;
                outer = (line.starts_with('|'), line.ends_with('|'));
            } else if table.lines.is_empty() && is_rule(line) {
                continue;
            }
            let inner = line.strip_prefix('|').filter(|_| outer.0).unwrap_or(line);
            let inner = inner.strip_suffix('|').filter(|_| outer.1).unwrap_or(inner);
            match split(inner) {
                Ok(cells) if is_header => table.header = cells,
                Ok(cells) if cells.len() == table.header.len() => table.lines.push((number, cells)),
                Ok(cells) => {
                    let cause = format!(
                        "this line has {}, but the header has {}",
                        count(cells.len(), "cell"),
                        table.header.len()
                    );
                    let hint = "Put one | between each two cells, and double quotes around a cell that contains one.";
                    table.problems.push((number, Unreadable::new(cause, hint)));
                }
                Err(problem) => table.problems.push((number, problem)),
            }
        }
        if table.header_line == 0 {
            let problem = Unreadable::new(
                "the rows have no header line",
                "Start with the field names, as in ORDER | QTY.",
            );
            table.problems.push((1, problem));
        }
        table
    }
}

/// Markdown's line between the header and the rows.
fn is_rule(line: &str) -> bool {
    let is_dashes = |cell: &str| {
        let dashes = cell.trim().trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    };
    line != "-" && line.trim_matches('|').split(['|', '+']).all(is_dashes)
}

fn split(line: &str) -> Result<Vec<String>, Unreadable> {
    let mut cells = Vec::new();
    let mut rest = line;
    loop {
        let after = if let Some(quoted) = rest.trim_start().strip_prefix('"') {
            let (cell, after) = unquote(quoted).ok_or_else(|| {
                Unreadable::new(
                    "a quoted cell does not end at its closing quote",
                    "Write a quote inside a quoted cell twice.",
                )
            })?;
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
        match after.strip_prefix('"') {
            Some(after) => rest = after,
            None => {
                return Some((cell, after.trim_start()))
                    .filter(|(_, after)| after.is_empty() || after.starts_with('|'));
            }
        }
        cell.push('"');
    }
}

/// Writes lines of cells, the header first, so that [`InlineTable::parse`] reads them back.
pub fn write_inline(lines: &[Vec<String>]) -> String {
    let spell = |cell: &String, alone: bool| {
        let needs_quotes =
            cell.contains(['|', '"']) || cell.trim() != cell || is_rule(cell) || cell == "-";
        if needs_quotes || (alone && cell.is_empty()) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    let lines: Vec<Vec<String>> = lines
        .iter()
        .map(|line| line.iter().map(|cell| spell(cell, line.len() == 1)).collect())
        .collect();
    super::export::align(&lines, &[], " | ")
        .into_iter()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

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
            let value = |(line, cells): &(usize, Vec<String>)| {
                let text = &cells[cell];
                reader
                    .read(text)
                    .unwrap_or_else(|cause| self.intake.reject(field, text, *line as u64, cause))
            };
            *column = Column::from_values(&lines.iter().map(value).collect::<Vec<_>>());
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
