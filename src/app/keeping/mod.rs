//! How work comes in and is kept: addresses, links, files, the browser's storage and downloads.

mod autosave;
mod browser;
mod copy_button;
mod embedding;
mod fetching;
mod library;
mod link;
mod link_data;
mod opening;
mod receiving;
mod saving;
mod sharing;
mod supplying;
mod tab_history;
mod whole;

pub use autosave::use_autosave;
pub use browser::{
    copy_or_original, download, files_of, matches_media, parameter, switch_theme, when_released,
};
pub use embedding::Embedding;
pub use library::Library;
pub use link::use_link;
pub use opening::unopened;
pub use saving::{SaveResult, SaveStatus, Saving};
pub use sharing::Share;
pub use supplying::{FileRequests, OtherFile};
pub use tab_history::{clear_address, navigate, use_tab_history};
pub use whole::{Whole, entries, joined, text_of};
