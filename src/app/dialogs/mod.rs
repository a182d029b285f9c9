//! Dialogs. They stack, so that the way out of a refusal can be taken without losing a form.

mod closing;
mod creation;
mod definitions;
mod deletion;
mod frame;
mod import;
mod removal;
mod rewrites;
mod rulebook;
mod settings;
mod sheets;
pub mod source_tasks;
mod stack;
mod step_editor;
pub mod task;
mod task_form;
pub mod tasks;

pub use creation::connection;
pub use frame::Frame;
pub use rewrites::rename_and_remove;
pub use rulebook::{rules_link, rules_of_inquiry, rules_of_step};
pub use settings::{Reach, applying};
pub use sheets::choice;
pub use stack::{Dialog, Dialogs};
