//! The exception classes that `CATCH` knows.
//!
//! No exception object exists here. A class stands for the causes that it covers, so
//! `CATCH cx_sy_arithmetic_error` catches a division by zero, an overflow and a bad argument.

use crate::language::evaluator::ExceptionCause;

/// Each cause with its class, and the classes above that one other than `CX_ROOT`.
const CLASSES: &[(ExceptionCause, &[&str])] = &[
    (
        ExceptionCause::ZeroDivide,
        &["CX_SY_ZERODIVIDE", "CX_SY_ARITHMETIC_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::Overflow,
        &["CX_SY_ARITHMETIC_OVERFLOW", "CX_SY_ARITHMETIC_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::Argument,
        &["CX_SY_ARG_OUT_OF_DOMAIN", "CX_SY_ARITHMETIC_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::NoNumber,
        &["CX_SY_CONVERSION_NO_NUMBER", "CX_SY_CONVERSION_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::TooLarge,
        &["CX_SY_CONVERSION_OVERFLOW", "CX_SY_CONVERSION_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::Bounds,
        &["CX_SY_RANGE_OUT_OF_BOUNDS", "CX_SY_DATA_ACCESS_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::LineMissing,
        &["CX_SY_ITAB_LINE_NOT_FOUND", "CX_SY_ITAB_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (
        ExceptionCause::Duplicate,
        &["CX_SY_ITAB_DUPLICATE_KEY", "CX_SY_ITAB_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (ExceptionCause::TextArgument, &["CX_SY_STRG_PAR_VAL", "CX_DYNAMIC_CHECK"]),
    (ExceptionCause::EndlessReplace, &["CX_SY_REPLACE_INFINITE_LOOP", "CX_DYNAMIC_CHECK"]),
    (
        ExceptionCause::DataLoss,
        &["CX_SY_OPEN_SQL_DATA_ERROR", "CX_SY_OPEN_SQL_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (ExceptionCause::SkipRecord, &["CX_RSROUT_SKIP_RECORD"]),
    (ExceptionCause::SkipValue, &["CX_RSROUT_SKIP_VAL"]),
    (ExceptionCause::SkipAsError, &["CX_RSBK_ERRORCOUNT"]),
    (ExceptionCause::Abort, &["CX_RSROUT_ABORT"]),
];

/// The causes that an exception class covers. Nothing if the class is unknown.
pub fn caught_by(class: &str) -> Option<Vec<ExceptionCause>> {
    let covered =
        CLASSES.iter().filter(|(_, classes)| class == "CX_ROOT" || classes.contains(&class));
    Some(covered.map(|(cause, _)| *cause).collect::<Vec<_>>()).filter(|causes| !causes.is_empty())
}
