//! Packages whose rows are counted straight through, without being copied into one.
//!
//! With packages of 3 and 2 rows, row 4 is the second row of the second package.

use super::Rows;

#[derive(Clone)]
pub struct Parts {
    pub parts: Vec<Rows>,
    /// Where each part begins, and last the number of rows.
    pub starts: Vec<u32>,
}

impl Parts {
    pub fn new(parts: Vec<Rows>) -> Parts {
        let mut starts = vec![0];
        let mut end = 0;
        for part in &parts {
            end += part.len() as u32;
            starts.push(end);
        }
        Parts { parts, starts }
    }

    pub fn rows(&self) -> u32 {
        self.starts[self.parts.len()]
    }

    /// The package that has a row, and the position of the row within that package.
    #[inline]
    pub fn locate(&self, row: u32) -> (usize, usize) {
        let part = self.starts.partition_point(|&start| start <= row) - 1;
        (part, (row - self.starts[part]) as usize)
    }

    pub fn get(&self, row: u32, column: usize) -> i64 {
        let (part, row) = self.locate(row);
        self.parts[part].columns[column].get(row)
    }

    /// Cuts rows, which go through the parts in order, into those of each part.
    pub fn by_part<'a>(&self, mut rows: &'a [u32]) -> impl Iterator<Item = (usize, &'a [u32])> {
        std::iter::from_fn(move || {
            let part = self.locate(*rows.first()?).0;
            let count = rows.partition_point(|&row| row < self.starts[part + 1]);
            Some((part, rows.split_off(..count)?))
        })
    }

    /// The leading columns of rows that go through the parts in order.
    pub fn gather(&self, width: usize, rows: &[u32]) -> Rows {
        let piece = |(part, rows): (usize, &[u32])| {
            let places: Vec<u32> = rows.iter().map(|row| row - self.starts[part]).collect();
            self.parts[part].project(0..width.min(self.parts[part].columns.len())).gather(&places)
        };
        Rows::concat(width, &self.by_part(rows).map(piece).collect::<Vec<_>>())
    }

    /// The same rows with other columns, as [`Rows::reshape`] makes them.
    pub fn reshape(&self, columns: &[Option<usize>]) -> Parts {
        Parts {
            parts: self.parts.iter().map(|part| part.reshape(columns)).collect(),
            starts: self.starts.clone(),
        }
    }
}
