//! Users' files in, and results out.

mod export;
mod layouts;
mod notations;
mod proposals;
mod random;
#[path = "../shared/seeded.rs"]
mod seeded;
mod support;
mod workbooks;
