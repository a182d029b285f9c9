//! The staging engine. A [`Warehouse`] holds all data; a [`Job`] changes it a beat at a time,
//! and every change is journalled so that it can be undone. No I/O, no clock, no randomness.

pub mod admin;
mod beat;
pub mod chain;
mod clock;
mod ledger;
mod load;
mod refusal;
pub mod report;
mod request;
mod schedule;
mod sids;
pub mod source;
mod stage_tables;
pub mod store;
mod tables;
pub mod transfer;
mod transform;
mod warehouse;

pub use beat::{
    Advance, Beat, Finish, Job, JobFailure, Mark, MarkKind, Marked, Phase, Progress, once,
};
pub use ledger::{Change, ChangeCause, LedgerEntry};
pub use load::{Load, LoadOrigin};
pub use refusal::{Refusal, Remedy};
pub use request::{
    Fault, FaultKind, PackageLog, Request, RequestId, RequestKind, RequestState, Stages, Status,
    TransferMode,
};
pub use tables::Table;
pub use transform::merged_mode;
pub use warehouse::{Checkpoint, Warehouse};
