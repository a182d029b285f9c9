//! What the host provides: the bytes of files, and a converter for those that are not UTF-8 text.
//!
//! The host is the command, the page's worker or a program that uses the JS API.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use super::converter::Converter;
use super::unreadable::Unreadable;

/// The host's data files, by the name that a step gives.
pub trait Files {
    fn open(&self, name: &str) -> io::Result<FileContents>;

    fn converter(&self) -> Result<Rc<dyn Converter>, Unreadable> {
        #[cfg(not(target_arch = "wasm32"))]
        return Ok(Rc::new(super::convert::Linked));
        #[cfg(target_arch = "wasm32")]
        return Err(Unreadable::new(
            crate::message!(FileIsNotUtf8),
            crate::message!(FileIsNotUtf8Hint),
        ));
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
        let bytes = self.0.get(name).ok_or(io::ErrorKind::NotFound)?;
        Ok(FileContents::of(bytes.clone()))
    }
}

/// A file's name without its folders.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
