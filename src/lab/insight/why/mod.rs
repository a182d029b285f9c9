//! "Why is this value what it is?" A trace goes from the rows that were asked about back to where
//! they came from, one entry of the warehouse's ledger at a time.
//!
//! ```text
//! cube row ◀─ rows that the DTP read ◀─ change log images ◀─ activation queue ◀─ … ◀─ file line
//! ```
//!
//! - `start` finds the first rows, and `explain` drives the trace.
//! - `history`, `transfer` and `postings` each go back through one kind of hop.
//! - `story`, `summary` and `marks` turn the finished trace into the answer.

mod explain;
mod history;
mod key_history;
mod marks;
mod merging;
mod posting_index;
mod postings;
mod row_set;
mod searches;
mod start;
mod story;
mod summary;
mod trace;
mod transfer;

pub use trace::Trace;
