//! Describes each key of a scenario outside its model: the top level, the steps and the lesson.
//!
//! `model::format` says what a description holds, and what is derived from it.
//!
//! To add a verb, give it a line in `verb.rs`. The compiler then asks for its keys, its reader, and
//! each other decision that depends on the verb.

pub mod file;
mod keywords;
pub mod lesson;
mod page_control;
mod referent;
pub mod step;
pub mod top;
mod verb;
mod verb_keys;

pub use page_control::PageControl;
pub use step::Outcome;
pub use top::SCENARIO;
pub use verb::{Verb, subject_of, verb};
pub use verb_keys::STEP;
