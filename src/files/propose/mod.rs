//! Fields and a key for a file that has no model yet.
//!
//! One pass profiles the columns. A second reads the file into the proposed fields, as a load will,
//! which proves that they fit and gives the values that the key is sought in.

mod column;
mod fields;
mod key;
mod names;
mod profile;
mod proposal;
mod proposer;
mod repeats;

pub use proposal::{Proposal, ProposedField};
pub use proposer::Proposer;
