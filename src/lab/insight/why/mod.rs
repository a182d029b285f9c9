//! Why: from rows back to where they came from, a request at a time, by the warehouse's ledger.

mod history;
mod marks;
mod postings;
mod searches;
mod start;
mod story;
mod summary;
mod trace;
mod transfer;

pub use trace::Trace;
