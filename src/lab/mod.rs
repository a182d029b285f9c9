//! A running scenario. [`Lab`] steps it forward and back for every interface; [`Session`] adds
//! what the page needs: commands in, views out.

mod errands;
mod excerpts;
mod goals;
mod history;
mod identity;
pub mod insight;
mod protocol;
mod recording;
mod remodelling;
mod removal_planning;
mod rewriting;
mod runner;
mod session;
mod typed_rows;
pub mod view;
mod ways_out;

pub use excerpts::FileExcerpt;
pub use goals::Standing;
pub use identity::AffectedStep;
pub use protocol::{Answer, Command, Decision, Moment, Notice, Offer, Question, Reply, ToWorker};
pub use remodelling::ChangePreview;
pub use rewriting::Rewrite;
pub use runner::{Lab, StepReport, Tick};
pub use session::Session;
