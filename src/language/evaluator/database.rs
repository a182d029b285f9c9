//! What `SELECT` keeps of the database between statements: the tables that it has read whole, and
//! indexes on their columns. So a look-up within a loop reads its table only once.

use std::rc::Rc;

use hashbrown::HashTable;

use super::value::mix;
use crate::data::{Groups, Rows};
use crate::language::Host;

/// In place of a row: the chain ends.
const END: u32 = u32::MAX;

/// Tables and indexes, each with the id of its table.
#[derive(Default)]
pub struct Database {
    tables: Vec<(usize, Rows)>,
    indexes: Vec<(usize, Rc<ColumnIndex>)>,
    /// The tables that have added to this package's budget.
    counted: Vec<usize>,
}

impl Database {
    /// Starts a package.
    pub fn begin(&mut self) {
        self.counted.clear();
    }

    /// Whether this package asks for the first time about this table.
    pub fn count_once(&mut self, table: usize) -> bool {
        let is_first = !self.counted.contains(&table);
        if is_first {
            self.counted.push(table);
        }
        is_first
    }

    pub fn rows(&mut self, table: usize, host: &dyn Host) -> Rows {
        if let Some((_, rows)) = self.tables.iter().find(|(known, _)| *known == table) {
            return rows.clone();
        }
        let rows = host.rows(table);
        self.tables.push((table, rows.clone()));
        rows
    }

    /// The index on these columns of a table, which has these rows.
    pub fn index(&mut self, table: usize, rows: &Rows, columns: &[usize]) -> Rc<ColumnIndex> {
        for (known, index) in &self.indexes {
            if *known == table && index.columns == columns {
                return index.clone();
            }
        }
        let index = Rc::new(ColumnIndex::new(rows, columns));
        self.indexes.push((table, index.clone()));
        index
    }
}

/// Chains of the rows that are equal in some columns.
pub struct ColumnIndex {
    columns: Vec<usize>,
    /// The first row of each chain.
    first: HashTable<u32>,
    /// For each row, the next one of its chain.
    pub next: Vec<u32>,
}

impl ColumnIndex {
    pub fn new(rows: &Rows, columns: &[usize]) -> ColumnIndex {
        let groups = Groups::of(&rows.project(columns.iter().copied()));
        let mut heads = vec![END; groups.len()];
        let mut next = vec![END; rows.len()];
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
        ColumnIndex { columns: columns.to_vec(), first, next }
    }

    /// The first row that has these cells, or a number beyond all rows.
    pub fn first(&self, rows: &Rows, key: &[i64]) -> u32 {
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
