//! Why a run ends early: an exception, a runtime error or an exhausted budget.

use crate::language::Failure;
use crate::message;
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    ZeroDivide,
    Overflow,
    NoNumber,
    TooLarge,
    Bounds,
    LineMissing,
    Duplicate,
    Argument,
    /// An argument that a function on texts does not accept.
    TextArgument,
    /// `REPLACE ALL OCCURRENCES` of an empty text.
    EndlessReplace,
    /// A value in a strict `SELECT` that the column's type cannot hold.
    DataLoss,
    /// A runtime error that ABAP cannot catch.
    Dump,
    SkipRecord,
    SkipAsError,
    SkipValue,
    Abort,
    Work,
    Memory,
}

#[derive(Debug)]
pub struct Stop {
    pub cause: Cause,
    /// Starts in lower case and has no final point.
    pub message: String,
    /// 0 until a statement claims it.
    pub line: u32,
    /// The passes of the loop that is blamed for exhausting the budget.
    pub passes: u64,
}

pub type Run<T> = Result<T, Box<Stop>>;

#[cold]
pub fn stop(cause: Cause, message: &str) -> Box<Stop> {
    Box::new(Stop { cause, message: message.into(), line: 0, passes: 0 })
}

impl Stop {
    /// What the engine learns of this. `message` says where it happened and why.
    pub fn failure(&self, message: Message) -> Failure {
        Failure {
            line: Some(self.line as usize).filter(|&line| line > 0),
            is_limit: matches!(self.cause, Cause::Work | Cause::Memory),
            ..Failure::new(self.cause.label(), message)
        }
    }
}

impl Cause {
    /// A few words for a badge.
    fn label(self) -> Message {
        match self {
            Cause::ZeroDivide => message!(FailureBadgeZeroDivide),
            Cause::Overflow | Cause::TooLarge => message!(FailureBadgeTooLarge),
            Cause::NoNumber => message!(FailureBadgeNotNumber),
            Cause::Bounds => message!(FailureBadgeOutOfBounds),
            Cause::LineMissing => message!(FailureBadgeLineNotFound),
            Cause::Duplicate => message!(FailureBadgeDuplicateKey),
            Cause::Argument | Cause::TextArgument | Cause::EndlessReplace => {
                message!(FailureBadgeBadArgument)
            }
            Cause::DataLoss => message!(FailureBadgeDoesNotFit),
            Cause::Dump => message!(FailureBadgeRuntimeError),
            Cause::SkipRecord | Cause::SkipAsError | Cause::SkipValue => {
                message!(FailureBadgeSkippedAsError)
            }
            Cause::Abort => message!(FailureBadgeAborted),
            Cause::Work => message!(FailureBadgeEndlessLoop),
            Cause::Memory => message!(FailureBadgeOutOfMemory),
        }
    }

    /// Whether it ends the package even where it happens for one record. BW catches every exception
    /// of a rule, but nothing survives a short dump.
    pub fn ends_package(self) -> bool {
        matches!(self, Cause::Abort | Cause::Dump | Cause::Work | Cause::Memory)
    }
}
