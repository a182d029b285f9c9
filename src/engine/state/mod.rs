//! What a warehouse is made of, as plain data. Nothing here knows the warehouse, its journal or a
//! job.

mod active;
mod agenda;
mod batch;
mod delta;
mod error_stack;
mod fault;
mod generator;
mod images;
mod key_order;
mod ledger;
mod lock;
mod net_change;
mod origin;
mod package_log;
mod periods;
mod queue;
mod request;
mod request_id;
mod sids;
mod store;
mod technical;

pub use active::ActiveTable;
pub use agenda::{Agenda, ChainEntry, ChainRun, EntryResult};
pub(super) use agenda::{AgendaEvent, ChainTask, OpenRequests, RedRequest};
pub use batch::{Batch, RequestTable, StoredPackage, Updates};
pub use delta::{DeltaPosition, DtpState};
pub use error_stack::ErrorStack;
pub use fault::{Fault, FaultKind};
pub(super) use generator::Serial;
pub use generator::{Mix, Rate};
pub(super) use images::{deletions, negated, overwriting, with_mode};
pub use ledger::{Change, ChangeCause, LedgerEntry};
pub use lock::Lock;
pub(super) use net_change::{Incoming, KeyCounts, NetChange};
pub use origin::LoadOrigin;
pub use package_log::{PackageLog, ProcessSlot, Stages};
pub(super) use periods::{
    FIRST_DAY, LAST_DAY, Timeline, blank_master_rows, day_cells, days, periods, rows_of_timelines,
    shifted,
};
pub use queue::{Fetch, Queue, QueueRequest, QueueRequestKind, QueueUnit};
pub use request::{Phase, Request, RequestKind, RequestState, Status, TransferMode};
pub use request_id::RequestId;
pub(super) use sids::{SidOccasion, Sids};
pub use store::{BatchTable, Store};
pub(super) use technical::{TechnicalFields, number_field, text_field};
