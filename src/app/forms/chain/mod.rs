//! The control for a process chain's steps. Each process in it is a small form again, so this
//! module and `control` call each other.

mod editor;
mod process_form;
mod removal;

pub use editor::ChainEditor;
