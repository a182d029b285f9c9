//! Why a run ends early: an exception, a runtime error or an exhausted budget.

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

impl crate::language::Failure {
    /// Whether a budget ended the routine, and not its own logic.
    pub fn is_limit(&self) -> bool {
        [Cause::Work, Cause::Memory].iter().any(|cause| cause.label() == self.label)
    }
}

impl Cause {
    pub fn label(self) -> &'static str {
        match self {
            Cause::ZeroDivide => "division by zero",
            Cause::Overflow | Cause::TooLarge => "too large",
            Cause::NoNumber => "not a number",
            Cause::Bounds => "out of bounds",
            Cause::LineMissing => "line not found",
            Cause::Duplicate => "duplicate key",
            Cause::Argument | Cause::TextArgument | Cause::EndlessReplace => "bad argument",
            Cause::DataLoss => "does not fit",
            Cause::Dump => "runtime error",
            Cause::SkipRecord | Cause::SkipAsError | Cause::SkipValue => "skipped as error",
            Cause::Abort => "aborted",
            Cause::Work => "endless loop",
            Cause::Memory => "out of memory",
        }
    }

    /// Whether it ends the package even where it happens for one record. BW catches every exception
    /// of a rule, but nothing survives a short dump.
    pub fn ends_package(self) -> bool {
        matches!(self, Cause::Abort | Cause::Dump | Cause::Work | Cause::Memory)
    }
}
