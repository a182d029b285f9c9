//! Random users drive the page's session, and each law watches what they do.
//!
//! A law is a file with one test. It calls [`driver::explore`] with what to do in each turn: as a
//! rule, to choose an action, look at the experiment, perform the action, and look again. A failure
//! prints the seed and the actions, and `STAGELAB_SEED=17` runs that sequence alone.

mod actions;
#[path = "../shared/asking.rs"]
mod asking;
mod chain_edits;
mod driver;
mod forms;
mod identity;
mod identity_cases;
mod model_over_time;
mod modelling;
mod models;
mod removals;
mod reopening;
mod responsive;
#[path = "../shared/seeded.rs"]
mod seeded;
mod user;
mod what_ifs;
