//! How work reports on itself: in beats, each with one sentence and the rows that it touched.

use serde::{Deserialize, Serialize};

use super::{Refusal, RequestId, Status, Warehouse};
use crate::data::{Kind, Rows, Selection};
use crate::files::{Setting, TextTable, Unreadable};
use crate::message::Message;
use crate::model::{TableKind, TableName};

/// In the order in which they can occur in one request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Read,
    Check,
    Package,
    Transform,
    Compare,
    Hold,
    Write,
}

#[derive(Clone, Debug)]
pub struct Beat {
    pub phase: Phase,
    /// The object or DTP at work.
    pub subject: String,
    pub request: Option<RequestId>,
    pub sentence: Message,
    pub notes: Vec<Message>,
    pub marks: Vec<Mark>,
    /// What a load has worked out about its file.
    pub settled: Vec<Setting>,
    /// The fields that are too small for a load's file, each with a type that would do.
    pub wider_types: Vec<(String, Kind)>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub table: TableName,
    pub kind: MarkKind,
    pub rows: Marked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MarkKind {
    Read,
    Written,
    Removed,
}

#[derive(Clone, Debug)]
pub enum Marked {
    /// The rows of these requests, ascending, that pass the selection.
    Requests(Vec<RequestId>, Selection),
    Matching(Selection),
    /// The rows with the keys of these, which are in key order.
    Keys(Vec<Rows>),
    /// The last rows of the table.
    Newest(usize),
    /// So many rows that are no longer there.
    Gone(usize),
}

impl Beat {
    pub fn new(phase: Phase, subject: &str, sentence: impl Into<Message>) -> Beat {
        Beat {
            phase,
            subject: subject.into(),
            request: None,
            sentence: sentence.into(),
            notes: Vec::new(),
            marks: Vec::new(),
            settled: Vec::new(),
            wider_types: Vec::new(),
        }
    }

    pub fn of_request(self, request: RequestId) -> Beat {
        Beat { request: Some(request), ..self }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item: Into<Message>>) -> Beat {
        self.notes.extend(notes.into_iter().map(Into::into));
        self
    }

    /// Marks rows of the table `owner.table`, if there is such a table.
    pub fn marking(
        mut self,
        owner: &str,
        table: Option<TableKind>,
        kind: MarkKind,
        rows: Marked,
    ) -> Beat {
        if let Some(table) = table.filter(|_| !matches!(rows, Marked::Gone(0))) {
            self.marks.push(Mark { table: TableName::new(owner, table), kind, rows });
        }
        self
    }

    pub fn finish(self, status: Status) -> Finish {
        Finish { beat: self, status, result: None }
    }
}

impl Marked {
    pub fn request(request: RequestId) -> Marked {
        Marked::Requests(vec![request], Selection::default())
    }
}

/// A step's last beat, and how the step ends.
pub struct Finish {
    pub beat: Beat,
    pub status: Status,
    /// The rows that a read or a query returns.
    pub result: Option<TextTable>,
}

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
    pub fn package(verb: &str, done: usize, total: usize) -> Advance {
        let label = format!("{verb} package {done} of {total}");
        Advance::Working(Progress { label: label.into(), fraction: done as f64 / total as f64 })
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
