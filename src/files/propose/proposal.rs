//! The fields, key and settings that are proposed for a file which has no model yet, as plain data.

use serde::{Deserialize, Serialize};

use crate::files::{Setting, TextTable, Unreadable};
use crate::message::Message;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// In the order of the file's columns.
    pub fields: Vec<ProposedField>,
    /// Fields whose values tell all rows apart, also from those of a later file. Empty if none do.
    pub key: Vec<String>,
    pub row_count: usize,
    /// The first rows, as a load stores them.
    pub preview: TextTable,
    /// The file's last rows, apart from any that `preview` has.
    pub last_rows: Vec<Vec<String>>,
    /// How many values the types that the user chose cannot hold, and a sentence for the first few.
    pub misfit_count: usize,
    pub misfits: Vec<Message>,
    /// The sheets of a workbook.
    pub sheets: Vec<String>,
    /// The keys for the `load` step, apart from those that a question is about.
    pub settings: Vec<Setting>,
    /// What the file leaves open. The rest of the proposal assumes the first reading of each.
    pub questions: Vec<Unreadable>,
    pub notes: Vec<Message>,
    /// The keys of the stores that the model already has.
    pub store_keys: Vec<StoreKey>,
}

/// What the key of a DSO or ADSO in the model means for this file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoreKey {
    pub store: String,
    pub fields: Vec<String>,
    /// How many rows of the file have the same values in these fields as an earlier row.
    pub repeating_rows: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProposedField {
    pub name: String,
    /// The column's heading. A load needs it to find the column, unless it equals the field's name.
    pub caption: String,
    /// As a scenario writes it: `CHAR(10)`.
    #[serde(rename = "type")]
    pub kind: String,
    pub is_key_figure: bool,
    pub lowercase: bool,
    pub alpha: bool,
    pub currency: Option<String>,
    pub unit: Option<String>,
    /// A value of the column that cannot get a SID, whatever characters are permitted, such as `#`.
    /// Keep such a field out of a cube, and draw no SIDs in its DSO.
    pub value_without_sid: Option<String>,
    /// The column is headed RECORDMODE and holds only modes, so the built-in field can take this
    /// one's place.
    pub holds_record_modes: bool,
}
