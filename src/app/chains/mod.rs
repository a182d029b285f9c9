//! Process chains in the page: graph, log, timeline, editor, and the charts of streaming.

mod card;
mod charts;
mod editor;
mod graph;
mod log;
mod panel;
mod process_form;

pub use card::buttons;
pub use editor::ChainEditor;
pub use panel::Chains;
