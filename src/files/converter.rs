//! What turns a workbook, a web page or an old encoding into UTF-8 text.
//!
//! The converter is a trait because its libraries are large. A browser loads them only when a file
//! needs them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::unreadable::Unreadable;

pub trait Converter {
    /// The sheet with this name, or else the first visible one that holds anything. The tables of a
    /// web page, given as UTF-8, count as its sheets.
    fn sheet(&self, workbook: &[u8], name: Option<&str>) -> Result<Sheet, Unreadable>;

    /// A decoder for the encoding with this label, or else for the one that the sample suggests.
    fn decoder(&self, label: Option<&str>, sample: &[u8]) -> Result<Box<dyn Decoder>, Unreadable>;
}

pub trait Decoder {
    /// The label of the encoding.
    fn encoding(&self) -> String;

    /// Appends the next bytes of the file as UTF-8. At bytes that the encoding lacks it stops, and
    /// returns false.
    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> bool;
}

/// A sheet as text that can be read in only one way.
///
/// Each row is one record, with `;` between its cells and text in double quotes. Dates are
/// `YYYY-MM-DD`. Numbers with decimals and merged cells start with the marks of `notation::cell`.
pub struct Sheet {
    pub name: String,
    /// All sheets of the workbook.
    pub names: Vec<String>,
    pub text: Rc<[u8]>,
    pub details: SheetDetails,
}

/// What a sheet knows beyond the values of its cells. Lines count from 1 and columns from 0.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SheetDetails {
    /// The lines, ascending, in which a formula sums other lines of its column.
    pub summing_lines: Vec<u32>,
    /// The line and column of each formula whose result was not saved.
    pub unsaved_formulas: Vec<(u32, u32)>,
    /// Day numbers count from 1904, and not from 1900.
    pub has_1904_dates: bool,
}

impl Sheet {
    pub const SEPARATOR: u8 = b';';

    /// The workbook's sheets apart from this one.
    pub(super) fn other_names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().filter(|name| **name != self.name)
    }
}

/// Whether a file starts as a zip archive (xlsx) or an OLE container (xls) does.
pub(super) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Whether a file starts as a web page does, or as one that is packed as mail (MHTML).
pub(super) fn is_web_page(start: &[u8]) -> bool {
    const STARTS: [&str; 7] =
        ["<!doctype", "<?xml", "<html", "<head", "<meta", "<style", "mime-version:"];
    if !start.contains(&b'<') && !start.contains(&b':') {
        return false;
    }
    // Tags are ASCII, so this shows them in UTF-16 too, and drops any byte order mark.
    let letters = start.iter().filter(|byte| (1..0x80).contains(*byte));
    let text: String = letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    let text = text.trim_start();
    if STARTS.iter().any(|tag| text.starts_with(tag)) {
        return true;
    }
    // A cell of a CSV file may hold a table too, but then a separator or a quote comes before it.
    let Some((before_table, _)) = text.split_once("<table") else { return false };
    text.starts_with('<') || !before_table.contains([',', ';', '\t', '|', '"'])
}
