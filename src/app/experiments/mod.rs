//! How experiments come into the page and stay in the browser: the Open dialog, dropped files, the
//! request for missing data files, saving, and the tab's history.

mod autosave;
mod file_requests;
mod library;
mod receiving;
mod tab_history;

pub use autosave::use_autosave;
pub use file_requests::{FileRequests, OtherFile};
pub use library::{Library, saved_experiments};
pub use receiving::receive_files;
pub use tab_history::{HistoryContents, HistoryEntry, use_tab_history};
