//! The journalled ways to change an object's tables. A table that is kept by request changes a
//! whole request at a time, and an active table changes by images. Both are noted in the ledger.

use std::rc::Rc;

use super::Warehouse;
use crate::data::Rows;
use crate::engine::state::{
    Batch, BatchTable, Change, ChangeCause, Incoming, LedgerEntry, NetChange, RequestId, Store,
    overwriting,
};
use crate::model::Object;

impl Warehouse {
    pub fn store(&self, object: &str) -> &Store {
        &self.stores[object]
    }

    pub(in crate::engine) fn store_mut(&mut self, object: &str) -> &mut Store {
        self.revision += 1;
        let store = self.stores.get_mut(object).expect("every object of the model has a store");
        store.revision = self.revision;
        store
    }

    pub fn ledger(&self) -> &[LedgerEntry] {
        &self.ledger
    }

    /// Notes a change of an object in the ledger.
    pub(in crate::engine) fn enter(&mut self, object: &str, change: Change) {
        self.ledger.push(LedgerEntry {
            object: self.store(object).object.clone(),
            moment: self.now,
            change,
        });
        self.journal(|warehouse| drop(warehouse.ledger.pop()));
    }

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

    /// Replaces or, by their record mode, deletes whole active rows, past any change log.
    pub(in crate::engine) fn overwrite_active(
        &mut self,
        object: &Rc<Object>,
        parts: impl IntoIterator<Item = Rows>,
        cause: ChangeCause,
    ) -> NetChange {
        let updates = overwriting(object);
        let incoming = Incoming::new(object, parts.into_iter().map(|rows| (rows, updates.clone())));
        let change =
            incoming.compare_all(&self.store(&object.name).active).expect("only sums overflow");
        self.post(object, change.images.clone(), cause);
        change
    }
}
