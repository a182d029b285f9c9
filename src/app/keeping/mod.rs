//! How work comes in and is kept: addresses, links, files, the browser's storage and downloads.

mod autosave;
mod browser;
mod embedding;
mod fetching;
mod library;
mod opening;
mod receiving;
mod sharing;
mod whole;

pub use autosave::use_autosave;
pub use browser::{download, files_of, matches_media, parameter, set_address, when_released};
pub use embedding::Embedding;
pub use library::Library;
pub use opening::unopened;
pub use sharing::{Share, link};
pub use whole::{Whole, joined, text_of};
