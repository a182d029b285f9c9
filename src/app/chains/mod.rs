//! Process chains in the page. A chain runs loads, DTPs and activations by itself, as links between
//! its processes fire. Here are its graph and its log, and the charts of streaming.

mod buttons;
mod charts;
mod graph;
mod log;
mod panel;

pub use buttons::buttons;
pub use panel::Chains;
