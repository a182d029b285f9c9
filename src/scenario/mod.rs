//! The scenario file: one TOML text with a model and the steps taken on it.

mod action;
pub mod authoring;
mod check;
mod code_names;
mod controls;
mod draft;
pub mod editing;
mod expect;
mod experiment;
mod labels;
mod lesson;
mod model_steps;
mod outline;
mod proposed;
mod references;
mod removing;
mod renaming;
mod rows;
mod splicing;
mod step;
mod syntax;
mod time_steps;
mod verbs;

pub use action::Action;
pub use check::Scenario;
pub use controls::{CONTROLS, do_the_same};
pub use draft::{Merged, merge_draft};
pub use expect::{Expectation, table_words};
pub use experiment::{Experiment, MAX_INFLATED_BYTES, Variant, WantedFile, from_fragment, to_fragment};
pub use labels::Labels;
pub use lesson::{Goal, Lesson, Prediction};
pub use proposed::proposed_scenario;
pub use rows::{file_options, pasted_rows};
pub use step::{Outcome, Step, StepReader};
pub use verbs::{caption, verb};
