//! What happened to stored rows, in order. An entry shares its rows with the tables and the journal,
//! so it costs a few words. Tracing works out everything about single rows from these.

use std::rc::Rc;

use super::store::{Batch, BatchTable};
use super::{RequestId, Warehouse};
use crate::data::Rows;
use crate::model::{Dtp, Object};

pub struct LedgerEntry {
    /// The object that changed, as it was defined then.
    pub object: Rc<Object>,
    /// Simulated time.
    pub moment: u64,
    pub change: Change,
}

pub enum Change {
    /// The rows of a request were added, replaced or removed.
    Stored { batch_table: BatchTable, request: RequestId, batch: Option<Rc<Batch>> },
    /// Images were applied to the active table.
    Posted { images: Rows, cause: ChangeCause },
    /// A DTP is about to write. `arrivals` is the number that its error stack gives out next.
    Transferred { request: RequestId, dtp: Rc<Dtp>, packages: usize, arrivals: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeCause {
    /// One package of an activation or compression, counted from 0.
    Activation {
        request: RequestId,
        package: usize,
    },
    /// This activation and all later ones are taken back.
    Rollback(RequestId),
    /// A DTP, or the change run after it.
    Transfer,
    /// Master data rows that came with their SIDs.
    Sid,
    Deletion,
    ZeroElimination,
    Api,
    Posting,
}

impl Warehouse {
    pub fn ledger(&self) -> &[LedgerEntry] {
        &self.ledger
    }

    pub(super) fn enter(&mut self, object: &str, change: Change) {
        self.ledger.push(LedgerEntry {
            object: self.store(object).object.clone(),
            moment: self.now,
            change,
        });
        self.journal(|warehouse| drop(warehouse.ledger.pop()));
    }
}
