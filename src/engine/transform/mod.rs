//! What happens to one package on its way: start routine, rules, merge, end routine.

mod amounts;
mod assign;
mod convert;
mod endings;
mod lookup;
mod master_tables;
mod merge;
mod pipeline;
mod rules;
mod system;
mod time;
mod translation;

pub use assign::RowErrors;
pub use merge::{Merged, merge, merged_mode};
pub use pipeline::{Pipeline, Ruled, blame, reject_faults, untraceable};
