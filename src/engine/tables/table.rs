//! A table as readers see it: its fields, its number of rows, and a way to fetch some of them.
//! Opening a table copies nothing.

use std::ops::Range;
use std::rc::Rc;

use crate::data::{Column, Field, Rows, runs};
use crate::files::TextTable;
use crate::model::Object;

pub struct Table<'a> {
    pub fields: Vec<Rc<Field>>,
    pub count: usize,
    /// For each column of the object that owns the table, its position among `fields`, if any.
    pub object_columns: Vec<Option<usize>>,
    fetch: Box<dyn Fn(Range<usize>) -> Rows + 'a>,
}

impl<'a> Table<'a> {
    pub fn of_rows(fields: Vec<Rc<Field>>, rows: Rows) -> Table<'a> {
        Table {
            fields,
            count: rows.len(),
            object_columns: Vec::new(),
            fetch: Box::new(move |range| rows.slice(range)),
        }
    }

    /// Shows the `shown` columns of rows that have `fields`, of which the first `object_width` are
    /// an object's.
    pub(super) fn arranged(
        fields: &[Rc<Field>],
        object_width: usize,
        shown: Vec<usize>,
        count: usize,
        fetch: impl Fn(Range<usize>) -> Rows + 'a,
    ) -> Table<'a> {
        Table {
            fields: shown.iter().map(|&column| fields[column].clone()).collect(),
            object_columns: (0..object_width)
                .map(|column| shown.iter().position(|&shown| shown == column))
                .collect(),
            count,
            fetch: Box::new(move |range| fetch(range).project(shown.iter().copied())),
        }
    }

    pub fn rows(&self, offset: usize, limit: usize) -> Rows {
        let start = offset.min(self.count);
        (self.fetch)(start..start + limit.min(self.count - start))
    }

    /// The rows at these places, in that order.
    pub fn pick(&self, positions: &[u32]) -> Rows {
        let mut rows = Rows::empty(self.fields.len());
        for run in runs(positions) {
            rows.append(&(self.fetch)(run));
        }
        rows
    }

    pub fn text(&self, offset: usize, limit: usize) -> TextTable {
        TextTable::of(&self.fields, &self.rows(offset, limit))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

/// Reads a range of a table that consists of `parts`, each given with its number of rows.
pub(super) fn window<T>(
    width: usize,
    parts: impl Iterator<Item = (T, usize)>,
    range: Range<usize>,
    read: impl Fn(T, Range<usize>) -> Rows,
) -> Rows {
    let mut rows = Rows::empty(width);
    let mut start = 0;
    for (part, length) in parts {
        if start >= range.end {
            break;
        }
        if start + length > range.start {
            let within = range.start.saturating_sub(start)..length.min(range.end - start);
            rows.append(&read(part, within));
        }
        start += length;
    }
    rows
}

/// The order of columns: `technical` first, then the record mode if it is to be shown, then the
/// object's other fields.
pub(super) fn layout(
    object: &Object,
    technical: impl IntoIterator<Item = usize>,
    shows_mode: bool,
) -> Vec<usize> {
    let mode = shows_mode.then_some(object.mode_column());
    technical.into_iter().chain(mode).chain(0..object.mode_column()).collect()
}

/// Rows whose cells are worked out one row at a time.
pub(super) fn rows_of_cells<const WIDTH: usize>(rows: impl Iterator<Item = [i64; WIDTH]>) -> Rows {
    let rows: Vec<[i64; WIDTH]> = rows.collect();
    let column =
        |at: usize| Column::from_values(&rows.iter().map(|row| row[at]).collect::<Vec<_>>());
    Rows::new((0..WIDTH).map(column).collect(), rows.len())
}
