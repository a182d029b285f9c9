//! The table that holds one row for each key. It changes only by images, as a change log has
//! them, so the same images also undo the change.

use std::cell::RefCell;

use super::images::{negated, with_mode};
use super::key_order::KeyOrder;
use crate::data::{KeyedTable, Moves, RecordMode, Rows, positions_where};
use crate::model::Object;

#[derive(Clone)]
pub struct ActiveTable {
    pub(in crate::engine) table: KeyedTable,
    order: RefCell<KeyOrder>,
}

/// The images that have this record mode, without it.
fn of_mode(object: &Object, images: &Rows, mode: RecordMode) -> Rows {
    let modes = &images.columns[object.mode_column()];
    let matching = match modes.bounds() {
        (low, high) if !(low..=high).contains(&mode.code()) => images.slice(0..0),
        (low, high) if low == high => images.clone(),
        _ => images.gather(&positions_where(modes.len(), |row| modes.get(row) == mode.code())),
    };
    with_mode(&matching, RecordMode::After)
}

impl ActiveTable {
    /// The keys of `rows` are distinct.
    pub fn new(object: &Object, rows: &Rows) -> ActiveTable {
        let mut table = KeyedTable::new(object.key_width, object.width());
        table.insert(rows);
        ActiveTable { table, order: RefCell::default() }
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    pub fn keyed(&self) -> &KeyedTable {
        &self.table
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// Some columns of all rows, in no particular order. The other columns come as initial.
    pub fn scan(&self, columns: &[Option<usize>]) -> Rows {
        let slots = self.table.slots().reshape(columns);
        if slots.len() == self.len() {
            return slots;
        }
        let in_use = self.table.in_use();
        slots.gather(&positions_where(in_use.len(), |slot| in_use[slot]))
    }

    /// All rows, in no particular order.
    pub fn rows(&self) -> Rows {
        self.scan(&(0..self.table.slots().columns.len()).map(Some).collect::<Vec<_>>())
    }

    pub fn in_key_order(&self, object: &Object, rows: std::ops::Range<usize>) -> Rows {
        if rows.is_empty() {
            return Rows::empty(object.width());
        }
        self.table.slots().gather(&self.order.borrow_mut().slots(object, &self.table)[rows])
    }

    /// The slot of the row at a position in key order.
    pub fn slot_at(&self, object: &Object, position: usize) -> usize {
        self.order.borrow_mut().slots(object, &self.table)[position] as usize
    }

    /// The images are in key order.
    pub(in crate::engine) fn post(&mut self, object: &Object, images: &Rows) -> Moves {
        let [new, changed, removed] = [RecordMode::New, RecordMode::After, RecordMode::Reverse]
            .map(|mode| of_mode(object, images, mode));
        let moves = self.table.change(&new, &changed, &removed);
        self.order.get_mut().follow(object, &self.table, &moves, &new);
        moves
    }

    pub(in crate::engine) fn revert(&mut self, object: &Object, images: &Rows, moves: Moves) {
        let added = moves.length as u32..self.table.slots().len() as u32;
        self.order.get_mut().forget(moves.reused.iter().copied().chain(added));
        let old = |mode| negated(object, &of_mode(object, images, mode));
        self.table.take_back(moves, &old(RecordMode::Before), &old(RecordMode::Reverse));
    }
}
