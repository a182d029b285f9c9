//! A step refers to a thing, never to where the thing happened to stand.
//!
//! ```toml
//! step = [
//!     { load = "SALES", rows = "…" },
//!     { load = "SALES", rows = "…" },
//!     { delete_request = "SALES#2" },   # once a load goes in before the second, this is another request
//! ]
//! ```
//!
//! What the page records goes by labels from the outset ([`Namer`]). For everything else, an edit is reviewed before it
//! is taken on ([`Review`]). The scenario runs as it was, which tells what each step acts on. Then it runs as edited,
//! and a [`Guide`] gives each step that would stray the name of its own request and row. A step whose request or row
//! is gone is a [loss](loss::Loss), and the user decides about it. A what-if runs with the same guide.

mod alignment;
mod edit;
mod guide;
mod loss;
mod naming;
mod origin;
mod request_names;
mod review;
mod rows;
mod steering;

pub use alignment::Alignment;
pub use edit::Edit;
pub use guide::Guide;
pub use loss::AffectedStep;
pub use naming::{Namer, act_alike};
pub use review::{Review, Reviewed};
