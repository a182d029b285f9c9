//! From a step as it is written to the job that does it.
//!
//! ```text
//! activate = "ORDERS"  ─ StepReader ─▶  Action::Activate(object, options)  ─ start ─▶  a Job
//! ```
//!
//! The reader checks the keys and resolves the names, and reports what is wrong as problems of the
//! scenario. Whether BW would do the action is decided when its job starts, and is a refusal.

mod action;
mod expect_step;
mod labels;
mod model_steps;
mod parsed;
mod pasted_rows;
mod reader;
mod report_steps;
mod rows;
mod source_steps;
mod store_steps;

pub use action::Action;
pub use labels::Labels;
pub use pasted_rows::pasted_rows;
pub use reader::{Step, StepReader};
pub use rows::file_options;
