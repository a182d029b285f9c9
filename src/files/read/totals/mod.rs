//! Finds the lines of a file that add up other lines, in any language and with or without a label.
//!
//! ```text
//! North;A;100
//! North;B;200
//! North;Tulos;300     <- every row that says "Tulos" is the sum of the rows since the last one
//! South;A;50
//! South;Tulos;50
//! ;;350               <- the only row with a blank, and the sum of all data
//! ```
//!
//! Any row may equal the sum of others by chance, so a sum alone proves little. Rows count as totals when they
//! also have something in common that the data lacks. The search reads the file twice, so a load starts it only
//! on a [`Suspicion`].

mod ends;
mod outline;
mod search;
mod stars;
mod suspicion;
mod table;
mod walk;
mod words;

use std::rc::Rc;

use super::{Document, Layout, Lines};
use crate::data::words::{count, list, quoted};
use crate::files::notation::{Number, Total};
use crate::files::{FileOptions, Setting, SettingKey, Unreadable};
use table::Table;

pub use stars::Stars;
pub use suspicion::Suspicion;
pub use words::{has_total_word, is_bare_total, is_total_word};

/// The lines that seem to be totals.
pub struct Totals {
    /// Ascending.
    pub lines: Vec<u64>,
    /// The lines below the last total that may be a footer, and stay under either answer.
    doubtful: Vec<u64>,
    /// What leaving them out does to the column that shows it best.
    effect: Option<Effect>,
}

struct Effect {
    column: usize,
    with_totals: Total,
    without_totals: Total,
}

impl Totals {
    /// `figure_columns` are the columns that hold key figures.
    pub fn find(
        document: &Document,
        layout: &Rc<Layout>,
        options: &FileOptions,
        figure_columns: &[usize],
    ) -> Result<Totals, Unreadable> {
        let table = Table::read(document, layout, options, figure_columns)?;
        let rows = ends::total_rows(&table);
        let changed =
            table.figures.iter().find(|figures| rows.iter().any(|&row| figures.values[row] != 0));
        let effect = changed.map(|figures| {
            let all: i128 = figures.values.iter().copied().map(i128::from).sum();
            let stated: i128 = rows.iter().map(|&row| i128::from(figures.values[row])).sum();
            Effect {
                column: figures.column,
                with_totals: Total::of_millionths(all),
                without_totals: Total::of_millionths(all - stated),
            }
        });
        let lines_of = |rows: &[usize]| rows.iter().map(|&row| table.lines[row]).collect();
        Ok(Totals {
            lines: lines_of(&rows),
            doubtful: lines_of(&ends::rows_after_total(&table, &rows)),
            effect,
        })
    }

    /// Fails with the question whether they are totals, if there are any.
    pub fn ask(&self, document: &Document, layout: &Rc<Layout>) -> Result<(), Unreadable> {
        let Some(&first) = self.lines.first() else { return Ok(()) };
        let cause = match (self.lines.len(), label_of(first, document, layout)?) {
            (1, None) => format!("line {first} seems to be a total of other lines"),
            (1, Some(label)) => {
                format!("line {first} ({}) seems to be a total of other lines", quoted(&label))
            }
            (_, None) => format!("lines {} seem to be totals of other lines", list(&self.lines)),
            (_, Some(label)) => {
                format!(
                    "lines {} seem to be totals of other lines, such as {}",
                    list(&self.lines),
                    quoted(&label)
                )
            }
        };
        let cause = match &self.doubtful[..] {
            [] => cause,
            [line] => format!(
                "{cause}. Line {line} below it is loaded either way, so delete it if it is no data"
            ),
            lines => format!(
                "{cause}. Lines {} below are loaded either way, so delete them if they are no data",
                list(lines)
            ),
        };
        let lines = count(self.lines.len(), "line");
        let (skip, keep) = match &self.effect {
            Some(Effect { column, with_totals, without_totals }) => {
                let title = layout.title(*column);
                (
                    format!("leave out {lines}, and {title} totals {without_totals}"),
                    format!("load every line, and {title} totals {with_totals}"),
                )
            }
            None => (format!("leave out {lines}"), "load every line".into()),
        };
        let readings = [
            (Setting::new(SettingKey::TotalLines, "skip"), skip),
            (Setting::new(SettingKey::TotalLines, "keep"), keep),
        ];
        Err(Unreadable::ambiguous(cause, readings))
    }
}

/// The first few cells of a line that are no numbers, if it has any.
fn label_of(
    line: u64,
    document: &Document,
    layout: &Rc<Layout>,
) -> Result<Option<String>, Unreadable> {
    let mut lines = Lines::new(document, layout.clone())?;
    while lines.advance()? {
        if let Some(record) = lines.block.records.iter().find(|record| record.line == line) {
            let texts: Vec<&str> = lines
                .block
                .texts(record)
                .filter(|cell| !Number::is_spelled(cell))
                .take(3)
                .collect();
            return Ok(Some(texts.join(" ")).filter(|label| !label.is_empty()));
        }
    }
    Ok(None)
}
