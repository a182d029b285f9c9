//! The exception classes that `CATCH` knows.

use crate::language::evaluator::Cause;

/// Each cause with its class, and the classes above that one other than `CX_ROOT`.
const CLASSES: &[(Cause, &[&str])] = &[
    (Cause::ZeroDivide, &["CX_SY_ZERODIVIDE", "CX_SY_ARITHMETIC_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::Overflow, &["CX_SY_ARITHMETIC_OVERFLOW", "CX_SY_ARITHMETIC_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::Argument, &["CX_SY_ARG_OUT_OF_DOMAIN", "CX_SY_ARITHMETIC_ERROR", "CX_DYNAMIC_CHECK"]),
    (
        Cause::NoNumber,
        &["CX_SY_CONVERSION_NO_NUMBER", "CX_SY_CONVERSION_ERROR", "CX_DYNAMIC_CHECK"],
    ),
    (Cause::TooLarge, &["CX_SY_CONVERSION_OVERFLOW", "CX_SY_CONVERSION_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::Bounds, &["CX_SY_RANGE_OUT_OF_BOUNDS", "CX_SY_DATA_ACCESS_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::LineMissing, &["CX_SY_ITAB_LINE_NOT_FOUND", "CX_SY_ITAB_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::Duplicate, &["CX_SY_ITAB_DUPLICATE_KEY", "CX_SY_ITAB_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::TextArgument, &["CX_SY_STRG_PAR_VAL", "CX_DYNAMIC_CHECK"]),
    (Cause::EndlessReplace, &["CX_SY_REPLACE_INFINITE_LOOP", "CX_DYNAMIC_CHECK"]),
    (Cause::DataLoss, &["CX_SY_OPEN_SQL_DATA_ERROR", "CX_SY_OPEN_SQL_ERROR", "CX_DYNAMIC_CHECK"]),
    (Cause::SkipRecord, &["CX_RSROUT_SKIP_RECORD"]),
    (Cause::SkipValue, &["CX_RSROUT_SKIP_VAL"]),
    (Cause::SkipAsError, &["CX_RSBK_ERRORCOUNT"]),
    (Cause::Abort, &["CX_RSROUT_ABORT"]),
];

/// The causes that an exception class covers. Nothing if the class is unknown.
pub fn caught_by(class: &str) -> Option<Vec<Cause>> {
    let covered =
        CLASSES.iter().filter(|(_, classes)| class == "CX_ROOT" || classes.contains(&class));
    Some(covered.map(|(cause, _)| *cause).collect::<Vec<_>>()).filter(|causes| !causes.is_empty())
}
