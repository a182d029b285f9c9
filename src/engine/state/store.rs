//! One object's tables. Every kind of object has the same three: an inbound table and a change log,
//! which are kept by request, and an active table, which is kept by key.

use std::rc::Rc;

use super::active::ActiveTable;
use super::batch::{Batch, RequestTable, Updates};
use super::request_id::RequestId;
use crate::data::{KeyedTable, Rows};
use crate::model::{Object, TableKind};

/// The two tables of a store that are kept by request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchTable {
    Inbound,
    Changelog,
}

#[derive(Clone)]
pub struct Store {
    pub object: Rc<Object>,
    pub inbound: RequestTable,
    pub active: ActiveTable,
    pub changelog: RequestTable,
    /// The semantic keys of the inbound rows, where they must be unique.
    pub(in crate::engine) unique_keys: KeyedTable,
    /// Every load and transfer ever made into it.
    pub loads: Vec<RequestId>,
    /// The warehouse's revision when it last changed.
    pub revision: u64,
}

impl Store {
    pub fn new(object: Rc<Object>) -> Store {
        Store {
            inbound: RequestTable::new(),
            active: ActiveTable::new(&object, &Rows::empty(object.width())),
            changelog: RequestTable::new(),
            unique_keys: KeyedTable::new(object.key_width, object.key_width),
            loads: Vec::new(),
            revision: 0,
            object,
        }
    }

    pub fn batch_table(&self, table: BatchTable) -> &RequestTable {
        match table {
            BatchTable::Inbound => &self.inbound,
            BatchTable::Changelog => &self.changelog,
        }
    }

    pub fn table_kind(&self, table: BatchTable) -> Option<TableKind> {
        match table {
            BatchTable::Inbound => self.object.kind.inbound_table(),
            BatchTable::Changelog => Some(TableKind::ChangeLog),
        }
    }

    /// How many rows these requests have in a table.
    pub fn rows_of(&self, table: BatchTable, requests: &[RequestId]) -> usize {
        let batches = requests.iter().filter_map(|id| self.batch_table(table).get(id));
        batches.map(|batch| batch.length).sum()
    }

    /// The inbound rows, each package with the way in which its request updates the fields.
    pub(in crate::engine) fn inbound_parts(&self) -> Vec<(Rows, Updates)> {
        let mut parts = Vec::new();
        for batch in self.inbound.values() {
            parts.extend(batch.parts().map(|rows| (rows.clone(), batch.updates.clone())));
        }
        parts
    }

    /// The table that a delta reads.
    pub fn delta_table(&self) -> BatchTable {
        if self.object.kind.has_changelog() { BatchTable::Changelog } else { BatchTable::Inbound }
    }

    /// Adds, replaces or removes the rows of a request, and returns the rows that it had.
    pub(in crate::engine) fn swap_batch(
        &mut self,
        table: BatchTable,
        id: RequestId,
        batch: Option<Rc<Batch>>,
    ) -> Option<Rc<Batch>> {
        let table = match table {
            BatchTable::Inbound => &mut self.inbound,
            BatchTable::Changelog => &mut self.changelog,
        };
        let old = match batch.clone() {
            Some(batch) => table.insert(id, batch),
            None => table.remove(&id),
        };
        if self.object.checks_key_on_load() {
            for rows in old.iter().flat_map(|old| old.parts()) {
                self.unique_keys.remove(rows);
            }
            for rows in batch.iter().flat_map(|batch| batch.parts()) {
                self.unique_keys.insert(rows);
            }
        }
        old
    }
}
