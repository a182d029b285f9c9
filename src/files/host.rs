//! What the host provides: the bytes of files, and a converter for those that are not UTF-8 text.
//!
//! The converter is a trait because it is large. A browser loads it only when a file needs it.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Unreadable;

/// The host's data files, by the name that a step gives.
pub trait Files {
    fn open(&self, name: &str) -> io::Result<FileContents>;

    fn converter(&self) -> Result<Rc<dyn Converter>, Unreadable> {
        #[cfg(not(target_arch = "wasm32"))]
        return Ok(Rc::new(super::convert::Linked));
        #[cfg(target_arch = "wasm32")]
        return Err(Unreadable::new("it is not UTF-8 text", "Save it as CSV in UTF-8."));
    }

    /// Whether the converter was just refused only because it has yet to load.
    fn is_waiting(&self) -> bool {
        false
    }
}

pub struct FileContents {
    pub reader: Box<dyn Read>,
    pub size: u64,
}

impl FileContents {
    pub fn of(bytes: Rc<[u8]>) -> FileContents {
        FileContents { size: bytes.len() as u64, reader: Box::new(Cursor::new(bytes)) }
    }
}

#[derive(Default)]
pub struct MemoryFiles(pub HashMap<String, Rc<[u8]>>);

impl Files for MemoryFiles {
    fn open(&self, name: &str) -> io::Result<FileContents> {
        Ok(FileContents::of(self.0.get(name).ok_or(io::ErrorKind::NotFound)?.clone()))
    }
}

/// A file's name without its folders.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub trait Converter {
    /// The sheet with this name, or else the first visible one that holds anything. The tables of a web page,
    /// given as UTF-8, count as its sheets.
    fn sheet(&self, workbook: &[u8], name: Option<&str>) -> Result<Sheet, Unreadable>;

    /// A decoder for the encoding with this label, or else for the one that the sample seems to be in.
    fn decoder(&self, label: Option<&str>, sample: &[u8]) -> Result<Box<dyn Decoder>, Unreadable>;
}

pub trait Decoder {
    /// The label of the encoding.
    fn encoding(&self) -> String;

    /// Appends the next bytes of the file as UTF-8. At bytes that the encoding lacks it stops, and returns false.
    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) -> bool;
}

/// A sheet as text that can be read in only one way.
///
/// Each row is one record, with `;` between its cells and text in double quotes. Dates are `YYYY-MM-DD`.
/// A number with decimals follows [`Sheet::NUMBER`] and has a point, whatever numbers in text cells have.
/// A cell that is merged with the one above it has that one's value, after [`Sheet::REPEATED`].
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
    pub const NUMBER: u8 = 1;
    pub const REPEATED: u8 = 2;
}

/// Whether a file starts as a zip archive (xlsx) or an OLE container (xls) does.
pub(super) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Whether a file starts as a web page does, or as one that is packed as mail (MHTML).
pub(super) fn is_web_page(start: &[u8]) -> bool {
    const STARTS: [&str; 7] =
        ["<!doctype", "<?xml", "<html", "<head", "<meta", "<style", "mime-version:"];
    // Tags are ASCII, so this shows them in UTF-16 too, and drops any byte order mark.
    let letters = start.iter().filter(|byte| (1..0x80).contains(*byte));
    let text: String = letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
    let text = text.trim_start();
    // A cell of a CSV file may hold a table too, but then a separator or a quote comes before it.
    let opens_table = |(before, _): (&str, &str)| {
        text.starts_with('<') || !before.contains([',', ';', '\t', '|', '"'])
    };
    STARTS.iter().any(|tag| text.starts_with(tag))
        || text.split_once("<table").is_some_and(opens_table)
}
