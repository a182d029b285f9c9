//! Simulated time and what happens in it: process chains, daemons and generators.
//!
//! A process does its work on the data at the moment that it starts. Its requests then stay yellow,
//! and its locks held, until the cost model says that it has ended.

mod agenda;
mod control;
mod dispatch;
mod process;
mod realtime;
mod remarks;
mod timed;

pub use agenda::{Agenda, ChainEntry, ChainRun, EntryResult};
pub use control::{Control, Rate};
pub use process::Lock;
pub use timed::{Start, Timed};
