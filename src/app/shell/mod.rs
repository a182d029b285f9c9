//! The frame around every view: the header, the story at the side, and the controls below.

mod app;
mod banners;
mod clock;
mod embed;
mod header;
mod keys;
mod root;
mod story;
mod timeline;
mod transport;

pub use embed::EmbedOptions;
pub use root::{Props as RootProps, Root};
