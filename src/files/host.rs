//! What the host provides: the bytes of files, and a converter for those that are not UTF-8 text.
//!
//! The converter is a trait because it is large. A browser loads it only when a file needs it.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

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
    /// The sheet with this name, or else the first visible one that holds anything.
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
pub struct Sheet {
    pub name: String,
    /// All sheets of the workbook.
    pub names: Vec<String>,
    pub text: Rc<[u8]>,
}

impl Sheet {
    pub const SEPARATOR: u8 = b';';
    pub const NUMBER: u8 = 1;
}

/// Whether a file starts as a zip archive (xlsx) or an OLE container (xls) does.
pub(super) fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xD0\xCF\x11\xE0")
}
