//! The columns that BW adds to a user's fields when it shows a table.

use std::rc::Rc;

use crate::data::{FAULT_FIELDS, Field, Kind, TECHNICAL_KEY};

/// They are made once for a warehouse, so that equal texts in them get equal codes.
pub struct TechnicalFields {
    /// `REQUEST`, `PACKAGE` and `RECORD`.
    pub key: [Rc<Field>; 3],
    /// `REASON` and `MESSAGE`.
    pub fault: [Rc<Field>; 2],
    pub status: Rc<Field>,
}

pub fn number_field(name: &str) -> Rc<Field> {
    Field::plain(name, Kind::Int)
}

pub fn text_field(name: &str) -> Rc<Field> {
    Field::plain(name, Kind::Char(1333))
}

impl Default for TechnicalFields {
    fn default() -> TechnicalFields {
        TechnicalFields {
            key: TECHNICAL_KEY.map(number_field),
            fault: FAULT_FIELDS.map(text_field),
            status: text_field("STATUS"),
        }
    }
}
