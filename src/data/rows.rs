//! Equally long columns. A data package, a window on a table and a list of keys are all `Rows`.

use std::ops::Range;

use super::Column;

#[derive(Clone, Debug)]
pub struct Rows {
    pub columns: Vec<Column>,
    length: usize,
}

impl Rows {
    pub fn new(columns: Vec<Column>, length: usize) -> Rows {
        debug_assert!(columns.iter().all(|column| column.len() == length));
        Rows { columns, length }
    }

    pub fn empty(width: usize) -> Rows {
        Rows::new(vec![Column::constant(0, 0); width], 0)
    }

    pub fn concat<'a>(width: usize, parts: impl IntoIterator<Item = &'a Rows>) -> Rows {
        let mut all = Rows::empty(width);
        parts.into_iter().for_each(|part| all.append(part));
        all
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn append(&mut self, other: &Rows) {
        for (column, more) in self.columns.iter_mut().zip(&other.columns) {
            column.append(more);
        }
        self.length += other.length;
    }

    pub fn truncate(&mut self, length: usize) {
        self.columns.iter_mut().for_each(|column| column.truncate(length));
        self.length = self.length.min(length);
    }

    /// The given rows, in that order. Asking for all rows as they lie shares the columns.
    pub fn gather(&self, rows: &[u32]) -> Rows {
        if rows.len() == self.length && rows.iter().copied().eq(0..self.length as u32) {
            return self.clone();
        }
        Rows::new(self.columns.iter().map(|column| column.gather(rows)).collect(), rows.len())
    }

    pub fn slice(&self, rows: Range<usize>) -> Rows {
        Rows::new(self.columns.iter().map(|column| column.slice(rows.clone())).collect(), rows.len())
    }

    /// The given columns, in that order.
    pub fn project(&self, columns: impl IntoIterator<Item = usize>) -> Rows {
        Rows::new(columns.into_iter().map(|column| self.columns[column].clone()).collect(), self.length)
    }

    /// Like [`Rows::project`], with initial values wherever no column is given.
    pub fn reshape(&self, columns: &[Option<usize>]) -> Rows {
        let pick = |column: &Option<usize>| match column {
            Some(column) => self.columns[*column].clone(),
            None => Column::constant(0, self.length),
        };
        Rows::new(columns.iter().map(pick).collect(), self.length)
    }
}

/// The positions below `length` that pass the test, ready for [`Rows::gather`].
pub fn positions_where(length: usize, mut test: impl FnMut(usize) -> bool) -> Vec<u32> {
    let mut positions = Vec::with_capacity(length);
    positions.extend((0..length as u32).filter(|&row| test(row as usize)));
    positions
}

/// Positions as ranges of neighbours.
pub fn runs(positions: &[u32]) -> impl Iterator<Item = Range<usize>> {
    positions.chunk_by(|left, right| left + 1 == *right).map(|run| run[0] as usize..run[0] as usize + run.len())
}
