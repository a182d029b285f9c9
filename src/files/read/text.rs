//! A file as a stream of valid UTF-8, whatever it is stored as.

use std::io::{self, Read};
use std::rc::Rc;

use crate::data::words::grouped;
use crate::files::excerpt::ExcerptTable;
use crate::files::host::{SheetDetails, is_web_page, is_workbook};
use crate::files::{Decoder, FileContents, FileOptions, Files, MemoryFiles, Sheet, Unreadable};

/// A workbook is held in memory whole, so one above this size is refused unread.
const MAX_WORKBOOK_BYTES: u64 = 200_000_000;
/// The encoding is detected from this many bytes, starting with the first that is not ASCII.
const DETECTED_BYTES: usize = 1 << 17;
/// So many bytes tell a web page from other text.
const SNIFFED_BYTES: u64 = 1 << 12;
const UTF8: &str = "utf-8";

/// A file that can be read from its start any number of times.
pub struct Document {
    files: Rc<dyn Files>,
    name: String,
    encoding: Option<String>,
    pub sheet: Option<Sheet>,
    /// The encoding of the web page that the sheet is a table of.
    pub page_encoding: Option<String>,
}

impl Document {
    pub fn open(
        files: Rc<dyn Files>,
        name: &str,
        options: &FileOptions,
    ) -> Result<Rc<Document>, Unreadable> {
        let FileContents { mut reader, size } = files.open(name)?;
        let mut bytes = Vec::new();
        reader.by_ref().take(SNIFFED_BYTES).read_to_end(&mut bytes)?;
        let encoding = options.encoding.clone();
        let mut document =
            Document { files, name: name.into(), encoding, sheet: None, page_encoding: None };
        let check_size = || match size > MAX_WORKBOOK_BYTES {
            true => Err(Unreadable::new(
                format!(
                    "it is a workbook of more than {} MB",
                    grouped(MAX_WORKBOOK_BYTES / 1_000_000)
                ),
                "Save the sheet as CSV, which may have any size.",
            )),
            false => Ok(()),
        };
        if is_workbook(&bytes) {
            check_size()?;
            // The converter may have yet to load, and then all reading would be in vain.
            document.files.converter()?;
            bytes.reserve(size as usize);
            reader.read_to_end(&mut bytes)?;
        } else if is_web_page(&bytes) {
            check_size()?;
            let mut text = document.text()?;
            bytes.clear();
            while !text.has_ended {
                text.append(&mut bytes, size as usize + 1, 1)?;
            }
            document.page_encoding = Some(text.encoding());
        } else {
            return Ok(Rc::new(document));
        }
        document.sheet = Some(document.files.converter()?.sheet(&bytes, options.sheet.as_deref())?);
        document.encoding = Some(UTF8.into());
        Ok(Rc::new(document))
    }

    pub(in crate::files) fn of_excerpt(table: &ExcerptTable) -> Rc<Document> {
        let text: Rc<[u8]> = table.text.as_bytes().into();
        let details =
            SheetDetails { has_1904_dates: table.has_1904_dates, ..SheetDetails::default() };
        let sheet = table.sheet.clone().map(|name| Sheet {
            names: vec![name.clone()],
            name,
            text: text.clone(),
            details,
        });
        let files = Rc::new(MemoryFiles([(String::new(), text)].into()));
        Rc::new(Document {
            files,
            name: String::new(),
            encoding: Some(UTF8.into()),
            sheet,
            page_encoding: None,
        })
    }

    pub fn text(&self) -> Result<Text, Unreadable> {
        let contents = match &self.sheet {
            Some(sheet) => FileContents::of(sheet.text.clone()),
            None => self.files.open(&self.name)?,
        };
        let state = match self.encoding.as_deref() {
            None => State::Ascii,
            Some(UTF8 | "utf8") => State::Utf8,
            label => State::Decoding(self.files.converter()?.decoder(label, &[])?),
        };
        Ok(Text {
            files: self.files.clone(),
            contents,
            state,
            taken: 0,
            unfinished: Vec::new(),
            has_ended: false,
        })
    }
}

enum State {
    /// Nothing so far has told encodings apart.
    Ascii,
    Utf8,
    Decoding(Box<dyn Decoder>),
}

pub struct Text {
    files: Rc<dyn Files>,
    contents: FileContents,
    state: State,
    taken: u64,
    /// The start of a character that the last piece cut in two.
    unfinished: Vec<u8>,
    pub has_ended: bool,
}

impl Text {
    pub fn progress(&self) -> f64 {
        (self.taken as f64 / self.contents.size.max(1) as f64).min(1.0)
    }

    /// The bytes of the file that have not been read.
    pub fn left(&self) -> u64 {
        self.contents.size.saturating_sub(self.taken)
    }

    pub fn encoding(&self) -> String {
        match &self.state {
            State::Decoding(decoder) => decoder.encoding(),
            _ => UTF8.into(),
        }
    }

    fn append_bytes(&mut self, buffer: &mut Vec<u8>, wanted: usize) -> io::Result<()> {
        // One byte more than a small file has is enough to see its end.
        let left = self.contents.size.checked_sub(self.taken).map_or(u64::MAX, |left| left + 1);
        let mut length = buffer.len();
        buffer.resize(length + left.min(wanted as u64) as usize, 0);
        while length < buffer.len() && !self.has_ended {
            let read = self.contents.reader.read(&mut buffer[length..])?;
            (length, self.taken, self.has_ended) =
                (length + read, self.taken + read as u64, read == 0);
        }
        buffer.truncate(length);
        Ok(())
    }

    /// Appends about `wanted` more bytes to `text`, which starts on line `line`.
    pub fn append(
        &mut self,
        text: &mut Vec<u8>,
        wanted: usize,
        line: u64,
    ) -> Result<(), Unreadable> {
        let (start, is_first) = (text.len(), self.taken == 0);
        text.append(&mut self.unfinished);
        self.append_bytes(text, wanted)?;
        if matches!(self.state, State::Ascii) && !text[start..].is_ascii() {
            let ascii = text[start..].iter().take_while(|byte| byte.is_ascii()).count();
            self.append_bytes(text, DETECTED_BYTES.saturating_sub(text.len() - start - ascii))?;
            self.state = match self.valid_length(&text[start..]) {
                Ok(_) => State::Utf8,
                Err(_) => State::Decoding(self.files.converter()?.decoder(None, &text[start..])?),
            };
        }
        let is_sound = match &mut self.state {
            State::Ascii => true,
            State::Utf8 => {
                let valid = self.valid_length(&text[start..]);
                self.unfinished = text.split_off(start + valid.unwrap_or_else(|length| length));
                valid.is_ok()
            }
            State::Decoding(decoder) => {
                decoder.decode(&text.split_off(start), self.has_ended, text)
            }
        };
        if !is_sound {
            return Err(Unreadable::new(
                format!(
                    "line {} is not {} text",
                    line + super::split::line_breaks(text),
                    self.encoding().to_uppercase()
                ),
                "Name the file's encoding, as in `encoding = \"windows-1252\"`, or save it again as UTF-8.",
            )
            .with_form_hint("Choose its encoding, or save it again as UTF-8."));
        }
        if is_first && text.starts_with("\u{feff}".as_bytes()) {
            text.drain(.."\u{feff}".len());
        }
        Ok(())
    }

    /// How many of the bytes are whole UTF-8 characters. An error if more bytes cannot mend the rest.
    fn valid_length(&self, bytes: &[u8]) -> Result<usize, usize> {
        match str::from_utf8(bytes) {
            Ok(_) => Ok(bytes.len()),
            Err(error) if error.error_len().is_none() && !self.has_ended => Ok(error.valid_up_to()),
            Err(error) => Err(error.valid_up_to()),
        }
    }
}
