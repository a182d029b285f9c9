//! Runs `SELECT`. A full key goes to the host's index, other equalities to an index that is built
//! once and kept, and only the rest scans. Rows come in key order unless `ORDER BY` says otherwise.

use std::cmp::Ordering;
use std::rc::Rc;

use hashbrown::HashTable;

use super::machine::Address;
use super::rows::sort_rows;
use super::table::hash_cells;
use super::tree::{Aggregate, Flow, Select};
use super::value::mix;
use super::{Cause, Machine, Number, Run, Value, stop, system};
use crate::data::{Column, Field, Groups, Rows};
use crate::language::Host;
use crate::language::cells::{known_cell, value_of};

const END: u32 = u32::MAX;
const WORK_FOR_A_TABLE_ROW: i64 = 300;

/// The tables that were read whole, and the indexes on them.
#[derive(Default)]
pub struct Database {
    tables: Vec<(usize, Rows)>,
    indexes: Vec<(usize, Rc<Index>)>,
    /// The tables that have added to this package's budget.
    counted: Vec<usize>,
}

impl Database {
    pub fn begin(&mut self) {
        self.counted.clear();
    }
}

/// Chains of the rows that are equal in some columns.
struct Index {
    columns: Vec<usize>,
    first: HashTable<u32>,
    next: Vec<u32>,
}

impl Index {
    fn new(rows: &Rows, columns: &[usize]) -> Index {
        let groups = Groups::of(&rows.project(columns.iter().copied()));
        let (mut heads, mut next) = (vec![END; groups.len()], vec![END; rows.len()]);
        for (row, &group) in groups.of_row.iter().enumerate().rev() {
            next[row] = std::mem::replace(&mut heads[group as usize], row as u32);
        }
        let hash = |&row: &u32| {
            columns.iter().fold(0, |hash, &at| mix(hash, rows.columns[at].get(row as usize) as u64))
        };
        let mut first = HashTable::with_capacity(heads.len());
        for head in heads {
            first.insert_unique(hash(&head), head, hash);
        }
        Index { columns: columns.to_vec(), first, next }
    }

    fn first(&self, rows: &Rows, key: &[i64]) -> u32 {
        let hash = key.iter().fold(0, |hash, &cell| mix(hash, cell as u64));
        let has = |&row: &u32| {
            self.columns
                .iter()
                .zip(key)
                .all(|(&at, &cell)| rows.columns[at].get(row as usize) == cell)
        };
        self.first.find(hash, has).copied().unwrap_or(END)
    }
}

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

    fn value(&self, rows: &Rows, column: usize, row: u32) -> Value {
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

    fn aggregate(&self, rows: &Rows, hits: &[u32], column: usize, aggregate: Aggregate) -> Value {
        let field = self.field(column);
        let cells = hits.iter().map(|&row| self.cell(rows, column, row));
        let extreme = match aggregate {
            Aggregate::Count => return Value::integer(hits.len() as i64),
            Aggregate::Sum => {
                let sum = Number {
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
    pub(super) fn select(&mut self, select: &Select, host: &dyn Host) -> Run<Flow> {
        let limit = select.limit.as_ref().map_or(Ok(0), |limit| self.value(limit)?.whole())?;
        let limit = match usize::try_from(limit) {
            Ok(0) => usize::MAX,
            Ok(limit) => limit,
            Err(_) => return Err(stop(Cause::Dump, "UP TO has a negative number of rows")),
        };
        let distinct = !select.distinct.is_empty();
        let stops_early = !distinct && select.order.is_empty() && select.aggregates.is_empty();
        let (rows, mut hits) =
            self.matching_rows(select, if stops_early { limit } else { usize::MAX }, host)?;
        self.charge(hits.len() * if select.order.is_empty() { 2 } else { 40 })?;
        if let Some(table) = select.replaces {
            self.empty(table);
        }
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
        let (mut count, mut flow) = (0, Flow::Next);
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
    ) -> Run<(Rows, Vec<u32>)> {
        if select.entries.as_ref().is_some_and(|entries| self.tables[entries.table].len() == 0) {
            // Without entries, ABAP drops the whole condition.
            let rows = self.whole_table(select, host);
            let all = (0..rows.len() as u32).collect();
            return Ok((rows, all));
        }
        let (probes, keys) = self.probes(select)?;
        let (columns, key_width) = (&select.key.cells, select.table.key_width);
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
            let index = (rows.len() > 1).then(|| Rc::new(Index::new(&rows, columns)));
            (rows, index)
        } else {
            let rows = self.whole_table(select, host);
            let index = (!columns.is_empty()).then(|| self.kept_index(select, &rows));
            (rows, index)
        };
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
        if by_key && hits.len() > 1 {
            select.sort(
                &rows,
                &mut hits,
                &(0..key_width).map(|column| (column, false)).collect::<Vec<_>>(),
            );
        } else if probes.len() > 1 {
            sort_rows(&mut hits, &|left, right| left.cmp(&right));
        }
        Ok((rows, hits))
    }

    fn meets(&mut self, select: &Select, rows: &Rows, row: u32) -> Run<bool> {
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

    /// The entries that differ for the condition and can have a match, and the cells that each one
    /// fixes. Without `FOR ALL ENTRIES` there is one entry, which means nothing.
    fn probes(&mut self, select: &Select) -> Run<(Vec<u32>, Vec<i64>)> {
        let mut rows = vec![0];
        if let Some(entries) = &select.entries {
            let (table, cells) = (&self.tables[entries.table], &entries.cells);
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
        let (mut probes, mut keys) = (Vec::new(), Vec::new());
        for row in rows {
            self.point_at_entry(select, row);
            for (&column, value) in select.key.cells.iter().zip(&select.key.values) {
                keys.extend(known_cell(select.field(column), &*self.value(value)?));
            }
            if keys.len() == (probes.len() + 1) * select.key.cells.len() {
                probes.push(row);
            }
            keys.truncate(probes.len() * select.key.cells.len());
        }
        Ok((probes, keys))
    }

    fn whole_table(&mut self, select: &Select, host: &dyn Host) -> Rows {
        let (id, tables) = (select.table.id, &mut self.database.tables);
        let at = tables.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            tables.push((id, host.rows(id)));
            tables.len() - 1
        });
        let rows = tables[at].1.clone();
        if !self.database.counted.contains(&id) {
            self.database.counted.push(id);
            self.allow(rows.len(), rows.columns.len(), WORK_FOR_A_TABLE_ROW);
        }
        rows
    }

    fn kept_index(&mut self, select: &Select, rows: &Rows) -> Rc<Index> {
        let (id, columns, indexes) =
            (select.table.id, &select.key.cells, &mut self.database.indexes);
        let kept =
            indexes.iter().position(|(table, index)| *table == id && index.columns == *columns);
        let at = kept.unwrap_or_else(|| {
            indexes.push((id, Rc::new(Index::new(rows, columns))));
            indexes.len() - 1
        });
        indexes[at].1.clone()
    }
}
