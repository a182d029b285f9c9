//! The memory of a running program, and the budgets that end one that would not end by itself.
//!
//! All memory is tables of cells. Table 0 has the variables, and each internal table is a further
//! one. A field symbol is the address of a cell, or nothing.
//!
//! One budget limits work and one limits memory, and both grow with the rows of the package. They
//! count what the program does, never time or real bytes, so a run ends at the same place on every
//! computer.

use std::cell::Cell;
use std::rc::Rc;

use super::database::Database;
use super::table::InternalTable;
use super::tree::{Base, MemoryPlace};
use super::{
    AbapValue, Access, Evaluated, Exception, ExceptionCause, Scalar, TableType, Type, raise,
};
use crate::language::Clock;
use crate::message;
use crate::message::Message;

/// The slots of the system fields, which come before all other variables.
pub mod system {
    pub const SUBRC: usize = 0;
    pub const TABIX: usize = 1;
    pub const INDEX: usize = 2;
    pub const DBCNT: usize = 3;
    pub const TFILL: usize = 4;
    pub const DATUM: usize = 5;
    pub const UZEIT: usize = 6;
    pub const SLOTS: usize = 7;
}

/// The work that any run may do. A simple statement costs about 2.
const BASE_WORK: i64 = 60_000_000;
/// The first rows earn enough for a loop over all of them within a loop over all of them.
const GENEROUS_ROWS: usize = 5000;
const WORK_FOR_A_GENEROUS_ROW: i64 = 60_000;
const WORK_FOR_A_ROW: i64 = 4000;

/// The cells that any run may fill. Each cell that it is given adds some more, up to a maximum.
const BASE_CELLS: u64 = 4_000_000;
const CELLS_FOR_A_CELL: u64 = 8;
const MAX_CELLS: u64 = 32_000_000;
const TEXT_BYTES_FOR_A_CELL: u64 = 16;
/// So many bytes of new text call for a count of those that are still alive.
const CENSUS_BYTES: u64 = 32_000_000;

/// The memory that a compiled program needs.
#[derive(Debug)]
pub struct MemoryLayout {
    pub variables: Vec<AbapValue>,
    /// Table 0 stands for the variables.
    pub tables: Vec<Rc<TableType>>,
    pub symbols: usize,
}

impl Default for MemoryLayout {
    fn default() -> MemoryLayout {
        let tables = vec![Rc::new(TableType::standard(Type::Scalar(Scalar::Integer)))];
        MemoryLayout { variables: vec![AbapValue::ZERO; system::SLOTS], tables, symbols: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Address {
    pub table: usize,
    pub cell: usize,
}

/// Where a running loop is in its table.
pub struct Cursor {
    pub table: usize,
    pub next: usize,
    /// The end of the rows that the loop set out to visit.
    pub end: usize,
    /// The row before `next` is still the one that the loop is at.
    pub has_row: bool,
}

pub struct Machine {
    pub tables: Vec<InternalTable>,
    pub symbols: Vec<Option<Address>>,
    /// What `WRITE` has written.
    pub output: String,
    /// The running loops over tables, from the outermost on.
    pub(super) cursors: Vec<Cursor>,
    /// `sy-fdpos`.
    pub(super) found_at: Cell<usize>,
    pub(super) database: Database,
    /// Room for a row on its way into a table, so that no row allocates.
    pub(super) spare_row: Vec<AbapValue>,
    /// What is left of the budget of work.
    work: Cell<i64>,
    /// The bytes of text that were made since the texts were last counted.
    new_bytes: Cell<u64>,
    cell_limit: u64,
}

/// Makes the message out of line, so that the functions which every statement calls stay small.
#[cold]
#[inline(never)]
fn raise_later(cause: ExceptionCause, message: fn() -> Message) -> Box<Exception> {
    raise(cause, message())
}

impl Machine {
    pub fn new(layout: &MemoryLayout) -> Machine {
        let mut tables: Vec<InternalTable> =
            layout.tables.iter().cloned().map(InternalTable::new).collect();
        tables[0].cells = layout.variables.clone();
        Machine {
            tables,
            symbols: vec![None; layout.symbols],
            output: String::new(),
            cursors: Vec::new(),
            found_at: Cell::new(0),
            database: Database::default(),
            spare_row: Vec::new(),
            work: Cell::new(0),
            new_bytes: Cell::new(0),
            cell_limit: BASE_CELLS,
        }
    }

    /// Sets the clock, and the budgets for a package of this size.
    pub fn begin(&mut self, clock: Clock, rows: usize, width: usize) {
        self.set(system::DATUM, format!("{:08}", clock.date).into());
        self.set(system::UZEIT, format!("{:06}", clock.time).into());
        self.work.set(BASE_WORK + rows.min(GENEROUS_ROWS) as i64 * WORK_FOR_A_GENEROUS_ROW);
        self.allow(rows, width, WORK_FOR_A_ROW);
        self.database.begin();
    }

    /// Raises both budgets for so many further rows.
    pub(super) fn allow(&mut self, rows: usize, width: usize, work_for_a_row: i64) {
        self.work.set(self.work.get() + rows as i64 * work_for_a_row);
        self.cell_limit =
            MAX_CELLS.min(self.cell_limit + rows as u64 * width as u64 * CELLS_FOR_A_CELL);
    }

    /// For formulas, which have no loops.
    pub fn lift_work_limit(&mut self) {
        self.work.set(i64::MAX);
    }

    /// Takes work from the budget.
    #[inline]
    pub fn charge(&self, work: usize) -> Evaluated<()> {
        self.work.set(self.work.get() - work as i64);
        if self.work.get() < 0 {
            return Err(raise_later(ExceptionCause::Work, || message!(WorkBudgetExhausted)));
        }
        Ok(())
    }

    /// Accounts for a value that was just made.
    #[inline]
    pub(super) fn made(&self, value: AbapValue) -> Evaluated<AbapValue> {
        self.new_bytes.set(self.new_bytes.get() + value.weight() as u64);
        self.charge(6 + value.weight() / 8)?;
        if self.new_bytes.get() > CENSUS_BYTES {
            self.count_texts()?;
        }
        Ok(value)
    }

    /// Checks the texts that are still alive against the budget of memory.
    #[cold]
    fn count_texts(&self) -> Evaluated<()> {
        self.new_bytes.set(0);
        let share = |value: &AbapValue| match value {
            AbapValue::Text(text) => text.len().div_ceil(Rc::strong_count(text)) as u64,
            _ => 0,
        };
        let alive: u64 = self.tables.iter().flat_map(|table| &table.cells).map(share).sum();
        if alive > self.cell_limit * TEXT_BYTES_FOR_A_CELL {
            return Err(raise(ExceptionCause::Memory, message!(TextsKeepGrowing)));
        }
        Ok(())
    }

    /// Called before a table gets a row. It looks only now and then, because adding up takes time.
    pub(super) fn check_growth(&self, table: &InternalTable) -> Evaluated<()> {
        if table.cells.len() % 1024 < table.width
            && self.tables.iter().map(|table| table.cells.len() as u64).sum::<u64>()
                > self.cell_limit
        {
            return Err(raise(ExceptionCause::Memory, message!(TableKeepsGrowing)));
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &AbapValue {
        &self.tables[0].cells[slot]
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, value: AbapValue) {
        self.tables[0].cells[slot] = value;
    }

    #[inline]
    pub(super) fn set_count(&mut self, slot: usize, count: usize) {
        self.set(slot, AbapValue::integer(count as i64));
    }

    #[inline(always)]
    pub(super) fn address(&self, place: &MemoryPlace) -> Evaluated<Address> {
        let base = match &place.base {
            Base::Variables => return Ok(Address { table: 0, cell: place.offset }),
            Base::Symbol(symbol) => self.symbols[*symbol].ok_or_else(|| {
                raise_later(ExceptionCause::Dump, || message!(FieldSymbolNotAssigned))
            })?,
            Base::Row(search) => {
                let missing =
                    || raise_later(ExceptionCause::LineMissing, || message!(TableHasNoSuchLine));
                Address {
                    table: search.table,
                    cell: self.search(search)?.row.ok_or_else(missing)? as usize,
                }
            }
        };
        Ok(Address { cell: base.cell + place.offset, ..base })
    }

    /// Writes a cell. The key of a sorted or hashed table cannot be written.
    #[inline(always)]
    pub(super) fn store(&mut self, address: Address, value: AbapValue) -> Evaluated<()> {
        let table = &mut self.tables[address.table];
        if (table.index.is_some() || table.of.access == Access::Sorted)
            && table.of.key.contains(&(address.cell % table.width))
        {
            if table.of.access != Access::Standard {
                return Err(raise_later(ExceptionCause::Dump, || message!(KeyCannotBeWritten)));
            }
            // A changed key outdates the index that `COLLECT` has built.
            table.index.take_if(|_| !table.cells[address.cell].equals(&value));
        }
        table.cells[address.cell] = value;
        Ok(())
    }

    /// Removes all rows of a table.
    pub fn empty(&mut self, table: usize) {
        if self.tables[table].cells.is_empty() {
            return;
        }
        self.tables[table] = InternalTable::new(self.tables[table].of.clone());
        self.unassign(table, 0..usize::MAX);
        for cursor in self.cursors.iter_mut().filter(|cursor| cursor.table == table) {
            cursor.has_row = false;
        }
    }

    /// Unassigns the field symbols that point at these cells.
    pub(super) fn unassign(&mut self, table: usize, cells: std::ops::Range<usize>) {
        for symbol in &mut self.symbols {
            symbol.take_if(|address| address.table == table && cells.contains(&address.cell));
        }
    }
}
