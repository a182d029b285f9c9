//! A job is work that can pause. Each call does about one package, and then reports progress, a
//! beat or the end. That one path gives animation, progress bars and cancelling.

use serde::{Deserialize, Serialize};

use super::beat::{Beat, Finish};
use super::refusal::Refusal;
use super::warehouse::Warehouse;
use crate::files::Unreadable;
use crate::message::Message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub label: Message,
    pub fraction: f64,
}

pub enum Advance {
    Working(Progress),
    Beat(Beat),
    Done(Finish),
}

impl Advance {
    /// So many of all packages or rows are done.
    pub fn working(label: Message, done: usize, total: usize) -> Advance {
        Advance::Working(Progress { label, fraction: done as f64 / total as f64 })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum JobFailure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

/// Work that can pause. After a failure the caller undoes what it did.
pub trait Job {
    /// Does at most about one package of work.
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure>;
}

/// Work of a single beat.
impl<F: FnMut(&mut Warehouse) -> Result<Finish, Refusal>> Job for F {
    fn advance(&mut self, warehouse: &mut Warehouse) -> Result<Advance, JobFailure> {
        Ok(Advance::Done(self(warehouse)?))
    }
}

pub fn once(work: impl FnMut(&mut Warehouse) -> Result<Finish, Refusal> + 'static) -> Box<dyn Job> {
    Box::new(work)
}
