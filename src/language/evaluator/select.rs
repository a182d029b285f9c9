//! Runs `SELECT`.
//!
//! The equalities in the condition choose the rows that are worth testing. A full key goes to the
//! host's index. Other equalities go to an index that is built once and kept, and only without any
//! is the whole table scanned. `FOR ALL ENTRIES` does this once for each distinct entry, a *probe*.
//! Rows come in key order unless `ORDER BY` says otherwise.

use std::cmp::Ordering;
use std::rc::Rc;

use hashbrown::HashTable;

use super::database::ColumnIndex;
use super::machine::Address;
use super::rows::sort_rows;
use super::table::hash_cells;
use super::tree::{Aggregate, Flow, Select};
use super::{
    AbapValue, Decimal, Evaluated, ExceptionCause, Machine, known_cell, raise, system, value_of,
};
use crate::data::{Column, Field, Groups, Rows};
use crate::language::Host;
use crate::message;

const WORK_FOR_A_TABLE_ROW: i64 = 300;

impl Select {
    fn field(&self, column: usize) -> &Rc<Field> {
        match &self.implied {
            Some((field, _)) if column == self.table.fields.len() => field,
            _ => &self.table.fields[column],
        }
    }

    fn cell(&self, rows: &Rows, column: usize, row: u32) -> i64 {
        match self.implied {
            Some((_, cell)) if column == self.table.fields.len() => cell,
            _ => rows.columns[column].get(row as usize),
        }
    }

    fn value(&self, rows: &Rows, column: usize, row: u32) -> AbapValue {
        value_of(self.field(column), self.cell(rows, column, row))
    }

    fn sort(&self, rows: &Rows, hits: &mut [u32], order: &[(usize, bool)]) {
        sort_rows(hits, &|left, right| {
            let by = |&(column, descending): &(usize, bool)| {
                let ordering = self
                    .field(column)
                    .compare(self.cell(rows, column, left), self.cell(rows, column, right));
                if descending { ordering.reverse() } else { ordering }
            };
            order.iter().map(by).find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
        });
    }

    fn aggregate(
        &self,
        rows: &Rows,
        hits: &[u32],
        column: usize,
        aggregate: Aggregate,
    ) -> AbapValue {
        let field = self.field(column);
        let cells = hits.iter().map(|&row| self.cell(rows, column, row));
        let extreme = match aggregate {
            Aggregate::Count => return AbapValue::integer(hits.len() as i64),
            Aggregate::Sum => {
                let sum = Decimal {
                    digits: cells.map(i128::from).sum(),
                    scale: field.kind.decimals().into(),
                };
                return sum.into();
            }
            Aggregate::Min => cells.min_by(|&left, &right| field.compare(left, right)),
            Aggregate::Max => cells.max_by(|&left, &right| field.compare(left, right)),
        };
        value_of(field, extreme.unwrap_or(0))
    }
}

impl Machine {
    pub(super) fn select(&mut self, select: &Select, host: &dyn Host) -> Evaluated<Flow> {
        let limit = select.limit.as_ref().map_or(Ok(0), |limit| self.value(limit)?.whole())?;
        let limit = match usize::try_from(limit) {
            Ok(0) => usize::MAX,
            Ok(limit) => limit,
            Err(_) => return Err(raise(ExceptionCause::Dump, message!(UpToNegative))),
        };

        // Find the rows. The search can stop at the limit if nothing reorders or merges them.
        let distinct = !select.distinct.is_empty();
        let stops_early = !distinct && select.order.is_empty() && select.aggregates.is_empty();
        let (rows, mut hits) =
            self.matching_rows(select, if stops_early { limit } else { usize::MAX }, host)?;
        self.charge(hits.len() * if select.order.is_empty() { 2 } else { 40 })?;
        if let Some(table) = select.replaces {
            self.empty(table);
        }

        // Aggregates give one row, also where nothing was found.
        if !select.aggregates.is_empty() {
            for (at, (&column, &aggregate)) in
                select.columns.iter().zip(&select.aggregates).enumerate()
            {
                self.set(select.result + at, select.aggregate(&rows, &hits, column, aggregate));
            }
            self.run(&select.body, host)?;
            self.report(if select.reports_count { hits.len() } else { 1 });
            return Ok(Flow::Next);
        }
        select.sort(&rows, &mut hits, &select.order);
        if distinct && hits.len() > 1 {
            let stored =
                select.distinct.iter().copied().filter(|&column| column < rows.columns.len());
            let groups = Groups::of(&rows.project(stored).gather(&hits));
            hits = groups.first_rows.iter().map(|&first| hits[first as usize]).collect();
        }
        hits.truncate(limit);

        // The body takes each row to its target.
        let mut count = 0;
        let mut flow = Flow::Next;
        for row in hits {
            for (at, &column) in select.columns.iter().enumerate() {
                self.set(select.result + at, select.value(&rows, column, row));
            }
            count += 1;
            self.report(count);
            flow = self.run(&select.body, host)?;
            if matches!(flow, Flow::Exit | Flow::Return) {
                break;
            }
        }
        self.report(count);
        Ok(if flow == Flow::Return { flow } else { Flow::Next })
    }

    /// Sets `sy-subrc` and `sy-dbcnt`.
    fn report(&mut self, rows: usize) {
        self.set_count(system::SUBRC, if rows > 0 { 0 } else { 4 });
        self.set_count(system::DBCNT, rows);
    }

    /// Some rows of the table, and those among them that meet the condition, in key order.
    fn matching_rows(
        &mut self,
        select: &Select,
        limit: usize,
        host: &dyn Host,
    ) -> Evaluated<(Rows, Vec<u32>)> {
        if select.entries.as_ref().is_some_and(|entries| self.tables[entries.table].len() == 0) {
            // Without entries, ABAP drops the whole condition.
            let rows = self.whole_table(select, host);
            let all = (0..rows.len() as u32).collect();
            return Ok((rows, all));
        }

        // Fetch the rows that are worth testing, with an index on the fixed columns if that helps.
        let (probes, keys) = self.probes(select)?;
        let columns = &select.key.cells;
        let key_width = select.table.key_width;
        let by_key = key_width > 0 && columns.get(key_width - 1) == Some(&(key_width - 1));
        let (rows, index) = if probes.is_empty() {
            return Ok((Rows::empty(select.table.fields.len()), Vec::new()));
        } else if by_key {
            let column = |at| {
                Column::from_values(
                    &keys[at..].iter().copied().step_by(columns.len()).collect::<Vec<_>>(),
                )
            };
            let mut wanted = Rows::new((0..key_width).map(column).collect(), probes.len());
            if probes.len() > 1 {
                wanted = wanted.gather(&Groups::of(&wanted).first_rows);
            }
            self.charge(100 + 20 * wanted.len())?;
            let rows = host.find(select.table.id, &wanted);
            let index = (rows.len() > 1).then(|| Rc::new(ColumnIndex::new(&rows, columns)));
            (rows, index)
        } else {
            let rows = self.whole_table(select, host);
            let index =
                (!columns.is_empty()).then(|| self.database.index(select.table.id, &rows, columns));
            (rows, index)
        };

        // Test the rows of each probe. A row that several probes find counts once.
        let mut hits = Vec::new();
        let mut taken = vec![false; if probes.len() > 1 { rows.len() } else { 0 }];
        self.charge(taken.len() / 64)?;
        for (number, &entry) in probes.iter().enumerate() {
            self.point_at_entry(select, entry);
            let key = &keys[number * columns.len()..][..columns.len()];
            let mut row = index.as_ref().map_or(0, |index| index.first(&rows, key));
            while (row as usize) < rows.len() && hits.len() < limit {
                self.charge(1)?;
                if taken.get(row as usize) != Some(&true) && self.meets(select, &rows, row)? {
                    hits.push(row);
                    if let Some(taken) = taken.get_mut(row as usize) {
                        *taken = true;
                    }
                }
                row = index.as_ref().map_or(row + 1, |index| index.next[row as usize]);
            }
        }

        // Bring the hits into key order, in which only a whole table lies.
        if by_key && hits.len() > 1 {
            let ascending: Vec<_> = (0..key_width).map(|column| (column, false)).collect();
            select.sort(&rows, &mut hits, &ascending);
        } else if probes.len() > 1 {
            sort_rows(&mut hits, &|left, right| left.cmp(&right));
        }
        Ok((rows, hits))
    }

    fn meets(&mut self, select: &Select, rows: &Rows, row: u32) -> Evaluated<bool> {
        let Some(condition) = &select.condition else { return Ok(true) };
        self.charge(3 * select.tested.len())?;
        for &column in &select.tested {
            self.set(select.row + column, select.value(rows, column, row));
        }
        self.test(condition)
    }

    fn point_at_entry(&mut self, select: &Select, row: u32) {
        if let Some(entries) = &select.entries {
            self.symbols[entries.symbol] =
                Some(Address { table: entries.table, cell: row as usize });
        }
    }

    /// The rows of `FOR ALL ENTRIES` that differ for the condition and can have a match, and the
    /// cells that each of them fixes. Without that clause there is one probe, whose row is not
    /// used.
    fn probes(&mut self, select: &Select) -> Evaluated<(Vec<u32>, Vec<i64>)> {
        let mut rows = vec![0];
        if let Some(entries) = &select.entries {
            let table = &self.tables[entries.table];
            let cells = &entries.cells;
            self.charge(table.len() * 4)?;
            let mut seen = HashTable::new();
            let hash = |&row: &u32| hash_cells(table.row(row), cells);
            rows = table.rows();
            rows.retain(|&row| {
                let same = |&other: &u32| {
                    cells.iter().all(|&cell| table.row(row)[cell].equals(&table.row(other)[cell]))
                };
                let mut is_new = false;
                seen.entry(hash(&row), same, hash).or_insert_with(|| {
                    is_new = true;
                    row
                });
                is_new
            });
        }
        let mut probes = Vec::new();
        let mut keys = Vec::new();
        for row in rows {
            self.point_at_entry(select, row);
            for (&column, value) in select.key.cells.iter().zip(&select.key.values) {
                keys.extend(known_cell(select.field(column), &*self.value(value)?));
            }
            // A value that its field has never seen can match no row.
            if keys.len() == (probes.len() + 1) * select.key.cells.len() {
                probes.push(row);
            }
            keys.truncate(probes.len() * select.key.cells.len());
        }
        Ok((probes, keys))
    }

    /// The first reading of a table for a package raises the budgets by the table's size.
    fn whole_table(&mut self, select: &Select, host: &dyn Host) -> Rows {
        let rows = self.database.rows(select.table.id, host);
        if self.database.count_once(select.table.id) {
            self.allow(rows.len(), rows.columns.len(), WORK_FOR_A_TABLE_ROW);
        }
        rows
    }
}
