//! A chain's processes while they are edited.
//!
//! In the text, a link may name a process by its number, or be left out to mean the process above.
//! Both shift when a process comes, goes or moves. A draft has every link resolved to a process,
//! and writes names where they are needed:
//!
//! ```toml
//! steps = [{ run = "A" }, { empty = "X", after = "1:error" }]
//! # with a process put before them:
//! steps = [
//!     { run = "B" },
//!     { run = "A", name = "run-a" },
//!     { empty = "X", after = "run-a:error" },
//! ]
//! ```

mod draft;
mod ordering;
mod removal;

pub use draft::{ChainDraft, DraftLink, DraftProcess};
pub use removal::ProcessRemoval;
