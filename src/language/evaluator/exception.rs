//! Why a run ends early: an exception, a runtime error (SAP's short dump) or an exhausted budget.
//!
//! All three travel up as an [`Exception`]. It is boxed, so that the result of a step that succeeds
//! stays as small as its value.

use crate::language::Failure;
use crate::message;
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExceptionCause {
    /// A number other than zero is divided by zero.
    ZeroDivide,
    /// The result of a calculation is too large.
    Overflow,
    /// A text that is converted to a number is none.
    NoNumber,
    /// A value is too large for the type that it is converted to.
    TooLarge,
    /// An offset or length lies outside its text.
    Bounds,
    /// A table expression finds no row.
    LineMissing,
    /// A unique key comes twice.
    Duplicate,
    /// A function is not defined for its argument.
    Argument,
    /// An argument that a function on texts does not accept.
    TextArgument,
    /// `REPLACE ALL OCCURRENCES` of an empty text.
    EndlessReplace,
    /// A value in a strict `SELECT` that the column's type cannot hold.
    DataLoss,
    /// A runtime error that ABAP cannot catch.
    Dump,
    /// The code drops its record.
    SkipRecord,
    /// The code makes its record an error.
    SkipAsError,
    /// The code drops the value of its field.
    SkipValue,
    /// The code ends the package.
    Abort,
    /// The budget of work is used up.
    Work,
    /// The budget of memory is used up.
    Memory,
}

#[derive(Debug)]
pub struct Exception {
    pub cause: ExceptionCause,
    /// A clause, such as `5 is divided by zero`.
    pub message: Message,
    /// The line of the routine. It is 0 until the exception has left a statement.
    pub line: u32,
    /// The passes of the loop that is blamed for exhausting the budget.
    pub passes: u64,
}

pub type Evaluated<T> = Result<T, Box<Exception>>;

#[cold]
#[inline(never)]
pub fn raise(cause: ExceptionCause, message: Message) -> Box<Exception> {
    Box::new(Exception { cause, message, line: 0, passes: 0 })
}

impl Exception {
    /// What the engine learns of this. `message` says where it happened and why.
    pub fn failure(&self, message: Message) -> Failure {
        Failure {
            line: Some(self.line as usize).filter(|&line| line > 0),
            is_limit: matches!(self.cause, ExceptionCause::Work | ExceptionCause::Memory),
            ..Failure::new(self.cause.label(), message)
        }
    }
}

impl ExceptionCause {
    /// A few words for a badge.
    fn label(self) -> Message {
        match self {
            ExceptionCause::ZeroDivide => message!(FailureBadgeZeroDivide),
            ExceptionCause::Overflow | ExceptionCause::TooLarge => message!(FailureBadgeTooLarge),
            ExceptionCause::NoNumber => message!(FailureBadgeNotNumber),
            ExceptionCause::Bounds => message!(FailureBadgeOutOfBounds),
            ExceptionCause::LineMissing => message!(FailureBadgeLineNotFound),
            ExceptionCause::Duplicate => message!(FailureBadgeDuplicateKey),
            ExceptionCause::Argument
            | ExceptionCause::TextArgument
            | ExceptionCause::EndlessReplace => {
                message!(FailureBadgeBadArgument)
            }
            ExceptionCause::DataLoss => message!(FailureBadgeDoesNotFit),
            ExceptionCause::Dump => message!(FailureBadgeRuntimeError),
            ExceptionCause::SkipRecord
            | ExceptionCause::SkipAsError
            | ExceptionCause::SkipValue => {
                message!(FailureBadgeSkippedAsError)
            }
            ExceptionCause::Abort => message!(FailureBadgeAborted),
            ExceptionCause::Work => message!(FailureBadgeEndlessLoop),
            ExceptionCause::Memory => message!(FailureBadgeOutOfMemory),
        }
    }

    /// Whether the package ends, even where this happens for one record. BW catches every exception
    /// of a rule, but nothing survives a short dump.
    pub fn ends_package(self) -> bool {
        matches!(
            self,
            ExceptionCause::Abort
                | ExceptionCause::Dump
                | ExceptionCause::Work
                | ExceptionCause::Memory
        )
    }
}
