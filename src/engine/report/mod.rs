//! Queries: what a provider shows, summed by some characteristics and never across units.

mod pairing;
mod query;
mod scan;
mod scanned;
mod totals;

pub use query::{Query, Report, run_query};
pub use totals::{Total, amount_text};
