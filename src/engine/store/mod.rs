//! Where rows lie. Every kind of object is the same [`Store`]; its role decides which of the
//! three tables it uses.

mod activation;
mod active;
mod by_request;
mod direct_update;
mod key_order;
mod master;
mod net_change;
mod sid_rows;
mod state;

pub use activation::{Activation, ActivationOptions};
pub use active::ActiveTable;
pub use by_request::{Batch, RequestTable, StoredPackage, Updates};
pub use direct_update::{WriteCall, read_active, write_direct};
pub use master::{blank_master_rows, change_run, periods};
pub(super) use net_change::{Incoming, NetChange, Tally, deletions, negated, with_mode};
pub(super) use sid_rows::SidRows;
pub use state::{BatchTable, Store};
