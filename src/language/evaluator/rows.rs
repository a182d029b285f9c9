//! Runs the statements that find, add, remove and sort the rows of internal tables.

use std::cmp::Ordering;

use super::convert::fit_number;
use super::machine::Address;
use super::table::Table;
use super::tree::{By, Key, Place, Position, Search};
use super::{Access, Cause, Machine, Run, Value, stop, system};
use crate::data::words::quoted;

pub struct Found {
    pub row: Option<u32>,
    /// For `sy-tabix`: from 1, and 0 in a hashed table. After a failed binary search, where the row would be.
    pub index: usize,
    /// For `sy-subrc`.
    pub code: usize,
}

impl Found {
    const NOTHING: Found = Found { row: None, index: 0, code: 4 };

    fn at(table: &Table, position: usize) -> Found {
        if position >= table.len() {
            return Found::NOTHING;
        }
        let index = if table.of.access == Access::Hashed { 0 } else { position + 1 };
        Found { row: Some(table.row_at(position)), index, code: 0 }
    }
}

/// What comparing these values once costs, beyond a simple step.
fn weight(values: &[Value]) -> usize {
    values.iter().map(Value::weight).sum::<usize>() / 64
}

/// The position for an index of a statement that changes a table. Only reading forgives one below 1.
pub fn position_at(index: i64) -> Run<usize> {
    let invalid = |_| {
        stop(Cause::Dump, &format!("the index is {index}, but the rows of a table count from 1"))
    };
    usize::try_from(index - 1).map_err(invalid)
}

impl Machine {
    pub(super) fn search(&self, search: &Search) -> Run<Found> {
        let table = &self.tables[search.table];
        let key = match &search.by {
            By::Index(index) => {
                let position = usize::try_from(self.value(index)?.whole()? - 1);
                return Ok(position.map_or(Found::NOTHING, |position| Found::at(table, position)));
            }
            By::IndexToChange(index) => {
                return Ok(Found::at(table, position_at(self.value(index)?.whole()?)?));
            }
            By::Current => {
                return Ok(self
                    .current(search.table)?
                    .map_or(Found::NOTHING, |at| Found::at(table, at)));
            }
            By::Scan(key) | By::Halving(key, _) | By::Hash(key) => key,
        };
        self.with_values(&key.values, &mut |values| {
            let (found, steps) = search_key(table, &search.by, key, values);
            self.charge(steps.saturating_mul(1 + weight(values)).min(1 << 30))?;
            Ok(found)
        })
    }

    /// The position of the innermost loop over a table, unless its row is gone.
    fn current(&self, table: usize) -> Run<Option<usize>> {
        let cursor = self.cursors.iter().rfind(|cursor| cursor.table == table);
        let cursor = cursor.ok_or_else(|| {
            stop(Cause::Dump, "without an index, this works only in a loop over the table")
        })?;
        Ok(cursor.has_row.then(|| cursor.next - 1))
    }

    fn take_row(&mut self, table: usize, place: &Place) -> Run<Vec<Value>> {
        let (from, width) = (self.address(place)?, self.tables[table].width);
        let mut values = std::mem::take(&mut self.spare_row);
        values.clear();
        values.extend_from_slice(&self.tables[from.table].cells[from.cell..][..width]);
        self.charge(4 + width / 2 + weight(&values))?;
        Ok(values)
    }

    pub(super) fn insert(
        &mut self,
        number: usize,
        place: &Place,
        at: &Position,
        symbol: Option<usize>,
    ) -> Run<()> {
        let values = self.take_row(number, place)?;
        let position = self.position_for(number, &values, at)?;
        if !matches!(at, Position::Append | Position::Bulk | Position::Constructed) {
            self.set_count(system::SUBRC, if position.is_some() { 0 } else { 4 });
        }
        let Some(position) = position else { return Ok(()) };
        self.tables[number].drop_temporary_index();
        let row = self.add_row(number, position, values)?;
        if matches!(at, Position::Append) {
            self.set_count(system::TABIX, position + 1);
        }
        if let Some(symbol) = symbol {
            self.symbols[symbol] = Some(Address { table: number, cell: row as usize });
        }
        Ok(())
    }

    /// Where a new row goes, if anywhere.
    fn position_for(&self, number: usize, values: &[Value], at: &Position) -> Run<Option<usize>> {
        let table = &self.tables[number];
        let wanted = match at {
            Position::Append => Some(table.len()),
            Position::Key | Position::Bulk | Position::Constructed => {
                (table.of.access == Access::Standard).then_some(table.len())
            }
            Position::Current => match self.current(number)? {
                None => return Ok(None),
                position => position,
            },
            Position::Index(index) => match position_at(self.value(index)?.whole()?)? {
                position if position > table.len() => return Ok(None),
                position => Some(position),
            },
        };
        if table.of.access == Access::Standard {
            return Ok(wanted);
        }
        let key = table.key_of(values);
        self.charge(16)?;
        let (first, past) = match table.of.access {
            Access::Hashed => {
                (table.len() - usize::from(table.look_up(&key).is_some()), table.len())
            }
            _ => (table.bound(&table.of.key, &key, false), table.bound(&table.of.key, &key, true)),
        };
        match (at, wanted) {
            (Position::Key, _) if table.of.unique && first < past => Ok(None),
            _ if table.of.unique && first < past => {
                let key: Vec<String> = key.iter().map(|value| value.text().to_string()).collect();
                let key = quoted(&key.join(" "));
                let cause = if matches!(at, Position::Constructed) {
                    Cause::Duplicate
                } else {
                    Cause::Dump
                };
                Err(stop(cause, &format!("a table with a unique key has a row for {key} already")))
            }
            (_, Some(position)) if !(first..=past).contains(&position) => {
                Err(stop(Cause::Dump, "the row would break the order of a sorted table"))
            }
            (Position::Key | Position::Constructed, _) => Ok(Some(first)),
            _ => Ok(wanted.or(Some(past))),
        }
    }

    fn add_row(&mut self, table: usize, position: usize, mut values: Vec<Value>) -> Run<u32> {
        self.check_growth(&self.tables[table])?;
        self.charge(self.tables[table].distance(position) / 64)?;
        let row = self.tables[table].insert(position, &mut values);
        self.spare_row = values;
        for cursor in self.cursors.iter_mut().filter(|cursor| cursor.table == table) {
            cursor.next += usize::from(position < cursor.next);
            cursor.end += usize::from(position < cursor.end);
        }
        Ok(row)
    }

    pub(super) fn collect(&mut self, number: usize, place: &Place) -> Run<()> {
        let values = self.take_row(number, place)?;
        if self.tables[number].of.access == Access::Standard && self.tables[number].index.is_none()
        {
            self.charge(self.tables[number].len() * 8)?;
            self.tables[number].build_index();
        }
        let table = &self.tables[number];
        let (of, key) = (table.of.clone(), table.key_of(&values));
        let (position, existing) = if of.access == Access::Sorted {
            let position = table.bound(&of.key, &key, false);
            (position, Found::at(table, position).row.filter(|&row| table.has(row, &of.key, &key)))
        } else {
            (table.len(), table.look_up(&key))
        };
        let index = match (of.access, existing) {
            (Access::Hashed, _) => 0,
            (Access::Standard, Some(row)) => {
                // Rows lie in their order until the table is sorted or loses one.
                let guess = row as usize / table.width;
                if Found::at(table, guess).row == Some(row) {
                    guess + 1
                } else {
                    self.charge(table.len() / 16)?;
                    table.position_of(row) + 1
                }
            }
            _ => position + 1,
        };
        self.set_count(system::TABIX, index);
        let Some(row) = existing else { return self.add_row(number, position, values).map(drop) };
        for (cell, &scalar) in
            of.row.cells().iter().enumerate().filter(|(cell, _)| !of.key.contains(cell))
        {
            let total = &mut self.tables[number].cells[row as usize + cell];
            let sum = total
                .number()?
                .plus(values[cell].number()?)
                .and_then(|sum| fit_number(sum, scalar).ok());
            *total = sum
                .ok_or_else(|| {
                    stop(Cause::Overflow, &format!("a sum is too large for type {scalar}"))
                })?
                .into();
        }
        self.spare_row = values;
        Ok(())
    }

    pub(super) fn delete(&mut self, search: &Search) -> Run<()> {
        let found = self.search(search)?;
        self.set_count(system::SUBRC, found.code.min(4));
        let Some(row) = found.row else { return Ok(()) };
        let position = match (found.index, &search.by) {
            (0, By::Current) => self.current(search.table)?.unwrap_or(0),
            (0, _) => {
                let position = self.tables[search.table].position_of(row);
                self.charge(position / 16)?;
                position
            }
            (index, _) => index - 1,
        };
        self.remove_row(search.table, position)
    }

    fn remove_row(&mut self, table: usize, position: usize) -> Run<()> {
        self.charge(self.tables[table].distance(position) / 64 + self.symbols.len() / 8)?;
        let row = self.tables[table].remove(position) as usize;
        self.unassign(table, row..row + self.tables[table].width);
        for cursor in self.cursors.iter_mut().filter(|cursor| cursor.table == table) {
            cursor.has_row &= position + 1 != cursor.next;
            cursor.next -= usize::from(position < cursor.next);
            cursor.end -= usize::from(position < cursor.end);
        }
        Ok(())
    }

    pub(super) fn delete_adjacent(&mut self, number: usize, cells: &[usize]) -> Run<()> {
        let before = self.tables[number].len();
        let mut position = 1;
        while position < self.tables[number].len() && !cells.is_empty() {
            let table = &self.tables[number];
            let (kept, row) =
                (table.row(table.row_at(position - 1)), table.row(table.row_at(position)));
            self.charge(cells.len() + weight(row))?;
            if cells.iter().all(|&cell| kept[cell].equals(&row[cell])) {
                self.remove_row(number, position)?;
            } else {
                position += 1;
            }
        }
        self.set_count(system::SUBRC, if self.tables[number].len() < before { 0 } else { 4 });
        Ok(())
    }

    pub(super) fn sort(&mut self, number: usize, by: &[(usize, bool)]) -> Run<()> {
        let table = &self.tables[number];
        let mut rows = table.rows();
        let pass = rows.len() as u64 * 2
            + table.cells.iter().map(|cell| cell.weight() as u64).sum::<u64>() / 64;
        self.charge(
            (pass * u64::from(rows.len().max(2).ilog2())).min(1 << 30) as usize
                + table.cells.len() / 8,
        )?;
        sort_rows(&mut rows, &|left, right| {
            for &(cell, descending) in by {
                let ordering =
                    table.cells[left as usize + cell].compare(&table.cells[right as usize + cell]);
                if ordering.is_ne() {
                    return if descending { ordering.reverse() } else { ordering };
                }
            }
            Ordering::Equal
        });
        self.tables[number].set_order(rows);
        self.tables[number].drop_temporary_index();
        Ok(())
    }
}

/// A stable sort. All callers share its one copy of the code.
pub fn sort_rows(rows: &mut [u32], compare: &dyn Fn(u32, u32) -> Ordering) {
    rows.sort_by(|&left, &right| compare(left, right));
}

/// What a search finds, and the work it takes.
fn search_key(table: &Table, by: &By, key: &Key, values: &[Value]) -> (Found, usize) {
    let (start, leading) = match by {
        By::Hash(_) => {
            let row = table.look_up(values).filter(|&row| table.has(row, &key.cells, values));
            return (
                row.map_or(Found::NOTHING, |row| Found { row: Some(row), index: 0, code: 0 }),
                4,
            );
        }
        By::Halving(_, leading) => {
            (table.bound(&key.cells[..*leading], values, false), &key.cells[..*leading])
        }
        _ => (0, &key.cells[..0]),
    };
    let mut position = start;
    while position < table.len() {
        let row = table.row_at(position);
        if table.has(row, &key.cells, values) {
            return (Found::at(table, position), 10 + (position - start) / 2);
        }
        if !table.has(row, leading, values) {
            break;
        }
        position += 1;
    }
    let missed =
        Found { row: None, index: start + 1, code: if start == table.len() { 8 } else { 4 } };
    (if leading.is_empty() { Found::NOTHING } else { missed }, 10 + (position - start) / 2)
}
