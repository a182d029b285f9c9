//! The source system: postings, their capture into delta queues, and what subscribers fetch.

mod capture;
mod fetch;
mod generator;
mod images;
mod infopackage;
mod jobs;
mod posting;
mod queue;
mod tables;

pub use generator::{GeneratedPostings, GeneratedRows, Mix, Serial};
pub use infopackage::InfoPackage;
pub use jobs::{clean_queue, collect, fill_setup};
pub use posting::post;
pub use queue::{Fetch, Queue, QueueRequest, Unit};
