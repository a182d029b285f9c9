//! How a view is drawn, as far as the page and the command's pictures agree. It needs only the view, not the lab.

mod cells;
pub mod layout;
mod links;
mod looks;
pub mod routing;

pub use cells::Shown;
pub use links::Link;
pub use looks::{Sign, capitalized, mode_name, process_name, result_look};
