//! How work reports on itself: in beats, each with one sentence and the rows that it touched.

use serde::{Deserialize, Serialize};

use super::state::{Phase, RequestId, Status};
use crate::data::{Kind, Rows, Selection};
use crate::files::{Setting, TextTable};
use crate::message::Message;
use crate::model::{TableKind, TableName};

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

/// Rows of one table that the page highlights during a beat.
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
    /// The rows that have the same keys as these rows, which are in key order.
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

    pub fn with_notes(mut self, notes: impl IntoIterator<Item = Message>) -> Beat {
        self.notes.extend(notes);
        self
    }

    pub fn with_note_if(self, applies: bool, note: impl FnOnce() -> Message) -> Beat {
        self.with_notes(applies.then(note))
    }

    /// Marks rows of one of an owner's tables. Does nothing without a table, or if no row is gone.
    pub fn with_mark(
        mut self,
        owner: &str,
        table: impl Into<Option<TableKind>>,
        kind: MarkKind,
        rows: Marked,
    ) -> Beat {
        if let Some(table) = table.into().filter(|_| !matches!(rows, Marked::Gone(0))) {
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
