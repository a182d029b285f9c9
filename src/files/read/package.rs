//! Collects runs of values into the columns of one package.
//!
//! A column is stored as narrowly as its values allow, which is known only once all have come.
//! Until then they wait at 64 bits. In a file with many columns they are narrowed in parts, to save
//! memory.

use crate::data::Column;

/// At most about this many values wait at full width, however many columns there are.
const WAITING_VALUES: usize = 1 << 20;

pub struct PackageBuilder {
    columns: Vec<ColumnBuilder>,
}

#[derive(Clone, Default)]
struct ColumnBuilder {
    narrowed: Vec<Column>,
    /// The values that come after the narrowed parts.
    waiting: Vec<i64>,
}

impl PackageBuilder {
    pub fn new(width: usize) -> PackageBuilder {
        PackageBuilder { columns: vec![ColumnBuilder::default(); width] }
    }

    /// Adds a run of values for each column.
    pub fn add<'a>(&mut self, runs: impl Iterator<Item = &'a [i64]>) {
        let most_waiting = WAITING_VALUES / self.columns.len().max(1);
        for (run, column) in runs.zip(&mut self.columns) {
            if column.waiting.len() > most_waiting {
                column.narrowed.push(Column::from_values(&column.waiting));
                column.waiting.clear();
            }
            column.waiting.extend_from_slice(run);
        }
    }

    /// The columns so far. The next package starts empty.
    pub fn take(&mut self) -> impl Iterator<Item = Column> {
        let mut joined = Vec::new();
        self.columns.iter_mut().map(move |column| column.take(&mut joined))
    }
}

impl ColumnBuilder {
    /// `joined` is room to work in, which all columns share.
    fn take(&mut self, joined: &mut Vec<i64>) -> Column {
        let column = if self.narrowed.is_empty() {
            Column::from_values(&self.waiting)
        } else {
            joined.clear();
            for part in self.narrowed.drain(..) {
                joined.append(&mut part.to_vec());
            }
            joined.extend_from_slice(&self.waiting);
            Column::from_values(joined)
        };
        self.waiting.clear();
        column
    }
}
