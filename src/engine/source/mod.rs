//! The source system: postings, their capture for delta queues, and the jobs around an extractor.

mod capture;
mod generated_rows;
mod generator;
mod images;
mod infopackage;
mod jobs;
mod posting;

pub use super::state::{Fetch, Mix};
pub(super) use generator::post_generated;
pub use generator::{GeneratedPostings, GeneratedRows};
pub use infopackage::InfoPackage;
pub use jobs::{clean_queue, collect, fill_setup};
pub use posting::post;
