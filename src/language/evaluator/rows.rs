//! Runs the statements that find, add, remove and sort the rows of internal tables.
//!
//! A row has a *position* in its table's order, from 0, which ABAP counts as its index, from 1.
//! Loops over the table may be running, so each change also moves their cursors.

use std::cmp::Ordering;

use super::convert::fit_number;
use super::machine::Address;
use super::table::InternalTable;
use super::tree::{By, InsertPosition, MemoryPlace, SearchKey, TableSearch};
use super::{AbapValue, Access, Evaluated, ExceptionCause, Machine, raise, system};
use crate::message;

pub struct SearchResult {
    pub row: Option<u32>,
    /// For `sy-tabix`: from 1, and 0 in a hashed table. After a failed binary search, where the row
    /// would be.
    pub index: usize,
    /// For `sy-subrc`.
    pub code: usize,
}

impl SearchResult {
    const NOTHING: SearchResult = SearchResult { row: None, index: 0, code: 4 };

    fn at(table: &InternalTable, position: usize) -> SearchResult {
        if position >= table.len() {
            return SearchResult::NOTHING;
        }
        let index = if table.of.access == Access::Hashed { 0 } else { position + 1 };
        SearchResult { row: Some(table.row_at(position)), index, code: 0 }
    }
}

/// What comparing these values once costs, beyond a simple step.
fn weight(values: &[AbapValue]) -> usize {
    values.iter().map(AbapValue::weight).sum::<usize>() / 64
}

/// The position for an index of a statement that changes a table. Only reading forgives one below
/// 1.
pub fn position_at(index: i64) -> Evaluated<usize> {
    let invalid = |_| raise(ExceptionCause::Dump, message!(IndexBelowOne { index }));
    usize::try_from(index - 1).map_err(invalid)
}

impl Machine {
    pub(super) fn search(&self, search: &TableSearch) -> Evaluated<SearchResult> {
        let table = &self.tables[search.table];
        let key = match &search.by {
            By::Index(index) => {
                let position = usize::try_from(self.value(index)?.whole()? - 1);
                return Ok(position
                    .map_or(SearchResult::NOTHING, |position| SearchResult::at(table, position)));
            }
            By::IndexToChange(index) => {
                return Ok(SearchResult::at(table, position_at(self.value(index)?.whole()?)?));
            }
            By::Current => {
                return Ok(self
                    .current(search.table)?
                    .map_or(SearchResult::NOTHING, |at| SearchResult::at(table, at)));
            }
            By::Scan(key) | By::BinarySearch(key, _) | By::Hash(key) => key,
        };
        self.with_values(&key.values, &mut |values| {
            let (found, steps) = search_key(table, &search.by, key, values);
            self.charge(steps.saturating_mul(1 + weight(values)).min(1 << 30))?;
            Ok(found)
        })
    }

    /// The position of the innermost loop over a table, unless its row is gone.
    fn current(&self, table: usize) -> Evaluated<Option<usize>> {
        let cursor = self.cursors.iter().rfind(|cursor| cursor.table == table);
        let cursor = cursor.ok_or_else(|| raise(ExceptionCause::Dump, message!(NoCurrentRow)))?;
        Ok(cursor.has_row.then(|| cursor.next - 1))
    }

    /// A copy of the work area that is to become a row.
    fn take_row(&mut self, table: usize, place: &MemoryPlace) -> Evaluated<Vec<AbapValue>> {
        let from = self.address(place)?;
        let width = self.tables[table].width;
        let mut values = std::mem::take(&mut self.spare_row);
        values.clear();
        values.extend_from_slice(&self.tables[from.table].cells[from.cell..][..width]);
        self.charge(4 + width / 2 + weight(&values))?;
        Ok(values)
    }

    pub(super) fn insert(
        &mut self,
        number: usize,
        place: &MemoryPlace,
        at: &InsertPosition,
        symbol: Option<usize>,
    ) -> Evaluated<()> {
        let values = self.take_row(number, place)?;
        let position = self.position_for(number, &values, at)?;
        if !matches!(
            at,
            InsertPosition::Append | InsertPosition::Bulk | InsertPosition::Constructed
        ) {
            self.set_count(system::SUBRC, if position.is_some() { 0 } else { 4 });
        }
        let Some(position) = position else { return Ok(()) };
        self.tables[number].drop_temporary_index();
        let row = self.add_row(number, position, values)?;
        if matches!(at, InsertPosition::Append) {
            self.set_count(system::TABIX, position + 1);
        }
        if let Some(symbol) = symbol {
            self.symbols[symbol] = Some(Address { table: number, cell: row as usize });
        }
        Ok(())
    }

    /// Where a new row goes, if anywhere.
    fn position_for(
        &self,
        number: usize,
        values: &[AbapValue],
        at: &InsertPosition,
    ) -> Evaluated<Option<usize>> {
        let table = &self.tables[number];
        let wanted = match at {
            InsertPosition::Append => Some(table.len()),
            InsertPosition::Key | InsertPosition::Bulk | InsertPosition::Constructed => {
                (table.of.access == Access::Standard).then_some(table.len())
            }
            InsertPosition::Current => match self.current(number)? {
                None => return Ok(None),
                position => position,
            },
            InsertPosition::Index(index) => match position_at(self.value(index)?.whole()?)? {
                position if position > table.len() => return Ok(None),
                position => Some(position),
            },
        };
        if table.of.access == Access::Standard {
            return Ok(wanted);
        }

        // In a sorted or hashed table, the rows with this key lie from `first` to before `past`.
        let key = table.key_of(values);
        self.charge(16)?;
        let (first, past) = match table.of.access {
            Access::Hashed => {
                (table.len() - usize::from(table.look_up(&key).is_some()), table.len())
            }
            _ => (table.bound(&table.of.key, &key, false), table.bound(&table.of.key, &key, true)),
        };
        match (at, wanted) {
            (InsertPosition::Key, _) if table.of.unique && first < past => Ok(None),
            _ if table.of.unique && first < past => {
                let key: Vec<String> = key.iter().map(|value| value.text().to_string()).collect();

                let cause = if matches!(at, InsertPosition::Constructed) {
                    ExceptionCause::Duplicate
                } else {
                    ExceptionCause::Dump
                };
                Err(raise(cause, message!(UniqueKeyTaken { key: key.join(" ") })))
            }
            (_, Some(position)) if !(first..=past).contains(&position) => {
                Err(raise(ExceptionCause::Dump, message!(SortOrderBroken)))
            }
            (InsertPosition::Key | InsertPosition::Constructed, _) => Ok(Some(first)),
            _ => Ok(wanted.or(Some(past))),
        }
    }

    fn add_row(
        &mut self,
        table: usize,
        position: usize,
        mut values: Vec<AbapValue>,
    ) -> Evaluated<u32> {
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

    /// `COLLECT`: adds the numbers of a work area to the row with its key, or else adds a row.
    pub(super) fn collect(&mut self, number: usize, place: &MemoryPlace) -> Evaluated<()> {
        let values = self.take_row(number, place)?;

        // As in SAP, a standard table gets an index that lasts until another statement changes the
        // table.
        if self.tables[number].of.access == Access::Standard && self.tables[number].index.is_none()
        {
            self.charge(self.tables[number].len() * 8)?;
            self.tables[number].build_index();
        }
        let table = &self.tables[number];
        let of = table.of.clone();
        let key = table.key_of(&values);
        let (position, existing) = if of.access == Access::Sorted {
            let position = table.bound(&of.key, &key, false);
            (
                position,
                SearchResult::at(table, position).row.filter(|&row| table.has(row, &of.key, &key)),
            )
        } else {
            (table.len(), table.look_up(&key))
        };

        // `sy-tabix` names the row, except in a hashed table.
        let index = match (of.access, existing) {
            (Access::Hashed, _) => 0,
            (Access::Standard, Some(row)) => {
                // Rows lie in their order until the table is sorted or loses one.
                let guess = row as usize / table.width;
                if SearchResult::at(table, guess).row == Some(row) {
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
            let too_large = || message!(CollectedSumTooLarge { kind: scalar.to_string() });
            *total = sum.ok_or_else(|| raise(ExceptionCause::Overflow, too_large()))?.into();
        }
        self.spare_row = values;
        Ok(())
    }

    pub(super) fn delete(&mut self, search: &TableSearch) -> Evaluated<()> {
        let found = self.search(search)?;
        self.set_count(system::SUBRC, found.code.min(4));
        let Some(row) = found.row else { return Ok(()) };

        // A search in a hashed table gives no index.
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

    fn remove_row(&mut self, table: usize, position: usize) -> Evaluated<()> {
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

    pub(super) fn delete_adjacent(&mut self, number: usize, cells: &[usize]) -> Evaluated<()> {
        let before = self.tables[number].len();
        let mut position = 1;
        while position < self.tables[number].len() && !cells.is_empty() {
            let table = &self.tables[number];
            let kept = table.row(table.row_at(position - 1));
            let row = table.row(table.row_at(position));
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

    pub(super) fn sort(&mut self, number: usize, by: &[(usize, bool)]) -> Evaluated<()> {
        let table = &self.tables[number];
        let mut rows = table.rows();

        // Sorting is charged beforehand, as n log n.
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
fn search_key(
    table: &InternalTable,
    by: &By,
    key: &SearchKey,
    values: &[AbapValue],
) -> (SearchResult, usize) {
    let (start, leading) = match by {
        By::Hash(_) => {
            let row = table.look_up(values).filter(|&row| table.has(row, &key.cells, values));
            return (
                row.map_or(SearchResult::NOTHING, |row| SearchResult {
                    row: Some(row),
                    index: 0,
                    code: 0,
                }),
                4,
            );
        }
        By::BinarySearch(_, leading) => {
            (table.bound(&key.cells[..*leading], values, false), &key.cells[..*leading])
        }
        _ => (0, &key.cells[..0]),
    };

    // Go on row by row, for as long as the leading cells of the key are equal.
    let mut position = start;
    while position < table.len() {
        let row = table.row_at(position);
        if table.has(row, &key.cells, values) {
            return (SearchResult::at(table, position), 10 + (position - start) / 2);
        }
        if !table.has(row, leading, values) {
            break;
        }
        position += 1;
    }
    let missed = SearchResult {
        row: None,
        index: start + 1,
        code: if start == table.len() { 8 } else { 4 },
    };
    (if leading.is_empty() { SearchResult::NOTHING } else { missed }, 10 + (position - start) / 2)
}
