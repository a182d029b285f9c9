//! An internal table. Rows never move, so that field symbols can point at them; only their order
//! does.
//!
//! A row is named by its first cell. The order is a gap buffer, which makes deleting or inserting
//! along a loop cost the same for each row.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashTable;

use super::{AbapValue, Access, TableType};

pub struct InternalTable {
    pub of: Rc<TableType>,
    pub width: usize,
    pub cells: Vec<AbapValue>,
    /// The rows in their order, with a gap where the latest change took place.
    order: Vec<u32>,
    gap: Range<usize>,
    /// Rows that were removed, whose cells a new row can take.
    free: Vec<u32>,
    /// Rows by key: always for a hashed table, and for a standard table between `COLLECT`s.
    pub index: Option<HashTable<u32>>,
}

pub fn hash_cells(row: &[AbapValue], cells: &[usize]) -> u64 {
    cells.iter().fold(0, |hash, &cell| row[cell].hash(hash))
}

impl InternalTable {
    pub fn new(of: Rc<TableType>) -> InternalTable {
        let width = of.row.cells().len();
        let index = (of.access == Access::Hashed).then(HashTable::new);
        InternalTable {
            of,
            width,
            cells: Vec::new(),
            order: Vec::new(),
            gap: 0..0,
            free: Vec::new(),
            index,
        }
    }

    /// Replaces the rows of a standard table.
    pub fn load(&mut self, cells: Vec<AbapValue>) {
        self.set_order((0..cells.len() as u32).step_by(self.width).collect());
        self.cells = cells;
        self.index = None;
        self.free.clear();
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.order.len() - self.gap.len()
    }

    #[inline]
    pub fn row_at(&self, position: usize) -> u32 {
        self.order[if position < self.gap.start { position } else { position + self.gap.len() }]
    }

    pub fn rows(&self) -> Vec<u32> {
        [&self.order[..self.gap.start], &self.order[self.gap.end..]].concat()
    }

    pub fn set_order(&mut self, rows: Vec<u32>) {
        self.gap = rows.len()..rows.len();
        self.order = rows;
    }

    pub fn position_of(&self, row: u32) -> usize {
        (0..self.len()).find(|&position| self.row_at(position) == row).unwrap_or(0)
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[AbapValue] {
        &self.cells[row as usize..][..self.width]
    }

    /// Whether these cells of a row equal the values.
    #[inline(always)]
    pub fn has(&self, row: u32, cells: &[usize], values: &[AbapValue]) -> bool {
        cells.iter().zip(values).all(|(&cell, value)| self.cells[row as usize + cell].equals(value))
    }

    #[inline(always)]
    pub fn compare(&self, row: u32, cells: &[usize], values: &[AbapValue]) -> Ordering {
        let mut orderings = cells
            .iter()
            .zip(values)
            .map(|(&cell, value)| self.cells[row as usize + cell].compare(value));
        orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// A binary search for the first row that is not below the values, or with `past` above them.
    /// On rows that are out of order it goes astray, as ABAP's does.
    pub fn bound(&self, cells: &[usize], values: &[AbapValue], past: bool) -> usize {
        let mut low = 0;
        let mut high = self.len();
        while low < high {
            let middle = low + (high - low - 1) / 2;
            match self.compare(self.row_at(middle), cells, values) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal if past => low = middle + 1,
                _ => high = middle,
            }
        }
        low
    }

    /// The row whose key the values begin with.
    pub fn look_up(&self, values: &[AbapValue]) -> Option<u32> {
        let key = &self.of.key;
        let hash = values[..key.len()].iter().fold(0, |hash, value| value.hash(hash));
        self.index.as_ref()?.find(hash, |&row| self.has(row, key, values)).copied()
    }

    pub fn key_of(&self, row: &[AbapValue]) -> Vec<AbapValue> {
        self.of.key.iter().map(|&cell| row[cell].clone()).collect()
    }

    /// Indexes the first row of each key.
    pub fn build_index(&mut self) {
        self.index = Some(HashTable::new());
        for row in self.rows() {
            if self.look_up(&self.key_of(self.row(row))).is_none() {
                self.add_to_index(row);
            }
        }
    }

    fn add_to_index(&mut self, row: u32) {
        let hash = |&row: &u32| hash_cells(&self.cells[row as usize..], &self.of.key);
        if let Some(index) = &mut self.index {
            index.insert_unique(hash(&row), row, hash);
        }
    }

    /// Forgets the index that `COLLECT` built, which any other change outdates.
    pub fn drop_temporary_index(&mut self) {
        if self.of.access == Access::Standard {
            self.index = None;
        }
    }

    /// How many entries of the order a change at this position moves.
    pub fn distance(&self, position: usize) -> usize {
        position.abs_diff(self.gap.start)
    }

    fn move_gap(&mut self, position: usize) {
        let Range { start, end } = self.gap;
        if position < start {
            self.order.copy_within(position..start, position + end - start);
        } else {
            self.order.copy_within(end..position + end - start, start);
        }
        self.gap = position..position + end - start;
    }

    /// Adds a row and gives its first cell. The values are moved out of `values`.
    pub fn insert(&mut self, position: usize, values: &mut Vec<AbapValue>) -> u32 {
        let row = self.free.pop().unwrap_or(self.cells.len() as u32);
        if row as usize == self.cells.len() {
            self.cells.append(values);
        } else {
            self.cells[row as usize..][..self.width].swap_with_slice(values);
        }
        if self.gap.is_empty() {
            let length = self.order.len();
            self.order.resize(2 * length + 4, 0);
            self.gap = length..self.order.len();
        }
        self.move_gap(position);
        self.order[position] = row;
        self.gap.start += 1;
        self.add_to_index(row);
        row
    }

    /// Gives the first cell of the row that was removed.
    pub fn remove(&mut self, position: usize) -> u32 {
        let row = self.row_at(position);
        self.move_gap(position);
        self.gap.end += 1;
        self.drop_temporary_index();
        if let Some(index) = &mut self.index
            && let Ok(entry) = index
                .find_entry(hash_cells(&self.cells[row as usize..], &self.of.key), |&at| at == row)
        {
            entry.remove();
        }
        self.free.push(row);
        row
    }
}
