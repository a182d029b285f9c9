//! Simulated time and what happens in it: process chains, daemons and generators.
//!
//! A process does its work on the data at the moment that it starts. Its requests then stay yellow,
//! and its locks held, until the cost model says that it has ended.

mod clock_step;
mod dispatch;
mod process;
mod realtime;
mod remarks;
mod summary;
mod ticker;
mod timed;

pub use super::state::{ChainEntry, ChainRun, EntryResult, Lock, Rate};
pub use clock_step::ClockStep;
pub use timed::{JobFactory, Timed};
