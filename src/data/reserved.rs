//! The columns that the engine adds to tables. No field may have one of their names.

use super::RecordMode;

pub const TECHNICAL_KEY: [&str; 3] = ["REQUEST", "PACKAGE", "RECORD"];
/// Why a row is on the error stack: in a word, and in a sentence.
pub const FAULT_FIELDS: [&str; 2] = ["REASON", "MESSAGE"];
/// The store that a row of a virtual provider comes from.
pub const PROVIDER_FIELD: &str = "0INFOPROV";

pub const RESERVED: [&str; 7] = {
    let [request, package, record] = TECHNICAL_KEY;
    let [reason, message] = FAULT_FIELDS;
    [RecordMode::FIELD, request, package, record, reason, message, PROVIDER_FIELD]
};
