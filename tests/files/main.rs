//! Users' files in, and results out.

mod aligned;
mod awkward;
mod currencies;
mod excerpts;
mod export;
mod formats;
mod later_files;
mod layouts;
mod notations;
mod pasting;
mod proposals;
mod random;
#[path = "../shared/seeded.rs"]
mod seeded;
mod support;
mod totals;
mod web_pages;
mod workbooks;
