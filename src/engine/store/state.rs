//! One object's tables, and the two journalled ways to change them.

use std::rc::Rc;

use super::{ActiveTable, Batch, RequestTable};
use crate::data::{KeyedTable, Rows};
use crate::engine::{Change, ChangeCause, RequestId, Warehouse};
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

    pub fn batch_table(&self, batch_table: BatchTable) -> &RequestTable {
        if batch_table == BatchTable::Inbound { &self.inbound } else { &self.changelog }
    }

    pub fn table_kind(&self, batch_table: BatchTable) -> Option<TableKind> {
        if batch_table == BatchTable::Inbound {
            self.object.kind.inbound_table()
        } else {
            Some(TableKind::ChangeLog)
        }
    }

    /// The table that a delta reads.
    pub fn delta_table(&self) -> BatchTable {
        if self.object.kind.has_changelog() { BatchTable::Changelog } else { BatchTable::Inbound }
    }

    pub(in crate::engine) fn swap_batch(
        &mut self,
        batch_table: BatchTable,
        id: RequestId,
        batch: Option<Rc<Batch>>,
    ) -> Option<Rc<Batch>> {
        let table = if batch_table == BatchTable::Inbound {
            &mut self.inbound
        } else {
            &mut self.changelog
        };
        let old = match batch.clone() {
            Some(batch) => table.insert(id, batch),
            None => table.remove(&id),
        };
        if self.object.checks_key_on_load() {
            old.iter().flat_map(|old| old.parts()).for_each(|rows| self.unique_keys.remove(rows));
            batch
                .iter()
                .flat_map(|batch| batch.parts())
                .for_each(|rows| self.unique_keys.insert(rows));
        }
        old
    }
}

impl Warehouse {
    /// Adds, replaces or removes the rows of one request.
    pub(in crate::engine) fn put_batch(
        &mut self,
        object: &str,
        batch_table: BatchTable,
        id: RequestId,
        batch: Option<Rc<Batch>>,
    ) {
        self.enter(object, Change::Stored { batch_table, request: id, batch: batch.clone() });
        let old = self.store_mut(object).swap_batch(batch_table, id, batch);
        let object = object.to_owned();
        self.journal(move |warehouse| {
            drop(warehouse.store_mut(&object).swap_batch(batch_table, id, old))
        });
    }

    /// Applies images that were worked out against the active table as it is now.
    pub(in crate::engine) fn post(
        &mut self,
        object: &Rc<Object>,
        images: Rows,
        cause: ChangeCause,
    ) {
        self.enter(&object.name, Change::Posted { images: images.clone(), cause });
        let moves = self.store_mut(&object.name).active.post(object, &images);
        let object = object.clone();
        self.journal(move |warehouse| {
            warehouse.store_mut(&object.name).active.revert(&object, &images, moves)
        });
    }
}
