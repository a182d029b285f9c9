//! The memory of a running program, and the budgets that end one that would not end by itself.
//!
//! Both budgets count what the program does, never time or real bytes, so a run ends at the same
//! place on every machine.

use std::cell::Cell;
use std::rc::Rc;

use super::select::Database;
use super::table::Table;
use super::tree::{Base, Place};
use super::{Access, Cause, Run, Scalar, TableType, Type, Value, stop};
use crate::language::Clock;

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

/// A simple statement costs about 2.
const BASE_WORK: i64 = 60_000_000;
/// The first rows earn enough for a loop over all of them within a loop over all of them.
const GENEROUS_ROWS: usize = 5000;
const WORK_FOR_A_GENEROUS_ROW: i64 = 60_000;
const WORK_FOR_A_ROW: i64 = 4000;

const BASE_CELLS: u64 = 4_000_000;
const CELLS_FOR_A_CELL: u64 = 8;
const MAX_CELLS: u64 = 32_000_000;
const TEXT_BYTES_FOR_A_CELL: u64 = 16;
/// So many bytes of new text call for a count of those that are still alive.
const CENSUS_BYTES: u64 = 32_000_000;

/// The memory that a compiled program needs.
#[derive(Debug)]
pub struct Layout {
    pub variables: Vec<Value>,
    /// Table 0 stands for the variables.
    pub tables: Vec<Rc<TableType>>,
    pub symbols: usize,
}

impl Default for Layout {
    fn default() -> Layout {
        let tables = vec![Rc::new(TableType::standard(Type::Scalar(Scalar::Integer)))];
        Layout { variables: vec![Value::ZERO; system::SLOTS], tables, symbols: 0 }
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
    pub tables: Vec<Table>,
    pub symbols: Vec<Option<Address>>,
    pub output: String,
    pub(super) cursors: Vec<Cursor>,
    pub(super) found_at: Cell<usize>,
    pub(super) database: Database,
    pub(super) spare_row: Vec<Value>,
    work: Cell<i64>,
    new_bytes: Cell<u64>,
    cell_limit: u64,
}

impl Machine {
    pub fn new(layout: &Layout) -> Machine {
        let mut tables: Vec<Table> = layout.tables.iter().cloned().map(Table::new).collect();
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

    pub(super) fn allow(&mut self, rows: usize, width: usize, work_for_a_row: i64) {
        self.work.set(self.work.get() + rows as i64 * work_for_a_row);
        self.cell_limit =
            MAX_CELLS.min(self.cell_limit + rows as u64 * width as u64 * CELLS_FOR_A_CELL);
    }

    /// For formulas, which have no loops.
    pub fn lift_work_limit(&mut self) {
        self.work.set(i64::MAX);
    }

    #[inline]
    pub fn charge(&self, work: usize) -> Run<()> {
        self.work.set(self.work.get() - work as i64);
        if self.work.get() < 0 {
            return Err(stop(
                Cause::Work,
                "this does far more work than its rows explain, so it was stopped",
            ));
        }
        Ok(())
    }

    /// Accounts for a value that was just made.
    #[inline]
    pub(super) fn made(&self, value: Value) -> Run<Value> {
        self.new_bytes.set(self.new_bytes.get() + value.weight() as u64);
        self.charge(6 + value.weight() / 8)?;
        if self.new_bytes.get() > CENSUS_BYTES {
            self.count_texts()?;
        }
        Ok(value)
    }

    #[cold]
    fn count_texts(&self) -> Run<()> {
        self.new_bytes.set(0);
        let share = |value: &Value| match value {
            Value::Text(text) => text.len().div_ceil(Rc::strong_count(text)) as u64,
            _ => 0,
        };
        let alive: u64 = self.tables.iter().flat_map(|table| &table.cells).map(share).sum();
        if alive > self.cell_limit * TEXT_BYTES_FOR_A_CELL {
            return Err(stop(
                Cause::Memory,
                "the texts in memory keep growing, so the routine was stopped",
            ));
        }
        Ok(())
    }

    /// Called before a table gets a row. It looks only now and then, because adding up takes time.
    pub(super) fn check_growth(&self, table: &Table) -> Run<()> {
        if table.cells.len() % 1024 < table.width
            && self.tables.iter().map(|table| table.cells.len() as u64).sum::<u64>()
                > self.cell_limit
        {
            return Err(stop(
                Cause::Memory,
                "an internal table keeps growing, so the routine was stopped",
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, slot: usize) -> &Value {
        &self.tables[0].cells[slot]
    }

    #[inline]
    pub fn set(&mut self, slot: usize, value: Value) {
        self.tables[0].cells[slot] = value;
    }

    #[inline]
    pub(super) fn set_count(&mut self, slot: usize, count: usize) {
        self.set(slot, Value::integer(count as i64));
    }

    #[inline]
    pub(super) fn address(&self, place: &Place) -> Run<Address> {
        let base = match &place.base {
            Base::Variables => return Ok(Address { table: 0, cell: place.offset }),
            Base::Symbol(symbol) => self.symbols[*symbol].ok_or_else(|| {
                stop(Cause::Dump, "a field symbol is not assigned, or its row was deleted")
            })?,
            Base::Row(search) => {
                let missing = || stop(Cause::LineMissing, "the table has no such line");
                Address {
                    table: search.table,
                    cell: self.search(search)?.row.ok_or_else(missing)? as usize,
                }
            }
        };
        Ok(Address { cell: base.cell + place.offset, ..base })
    }

    #[inline]
    pub(super) fn store(&mut self, address: Address, value: Value) -> Run<()> {
        let table = &mut self.tables[address.table];
        if (table.index.is_some() || table.of.access == Access::Sorted)
            && table.of.key.contains(&(address.cell % table.width))
        {
            if table.of.access != Access::Standard {
                return Err(stop(
                    Cause::Dump,
                    "the key of a row in a sorted or hashed table cannot be written",
                ));
            }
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
        self.tables[table] = Table::new(self.tables[table].of.clone());
        self.unassign(table, 0..usize::MAX);
        for cursor in self.cursors.iter_mut().filter(|cursor| cursor.table == table) {
            cursor.has_row = false;
        }
    }

    pub(super) fn unassign(&mut self, table: usize, cells: std::ops::Range<usize>) {
        for symbol in &mut self.symbols {
            symbol.take_if(|address| address.table == table && cells.contains(&address.cell));
        }
    }
}
