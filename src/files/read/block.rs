//! A piece of a file's text, with the places of its records and cells.
//!
//! A record is one line, or several if a quoted cell holds line breaks. No cell is copied: each is
//! a span of the block's text.

use std::ops::ControlFlow;

use crate::files::notation::trim;

#[derive(Default)]
pub struct TextBlock {
    pub text: Vec<u8>,
    /// The cells of all records, in their order. It has spare room behind the first `used_spans`.
    pub(super) spans: Vec<CellSpan>,
    pub(super) used_spans: usize,
    pub records: Vec<TextRecord>,
    /// The quoted cells that hold line breaks, each as its record's position and its column.
    pub multiline_cells: Vec<(usize, usize)>,
}

/// Where a cell lies in the text of its block.
#[derive(Clone, Copy, Default)]
pub struct CellSpan {
    pub start: u32,
    pub end: u32,
}

/// Its cells are the `width` spans from `first` on.
#[derive(Clone, Copy)]
pub struct TextRecord {
    pub first: u32,
    pub width: u32,
    pub line: u64,
}

impl TextBlock {
    pub fn of(text: &[u8]) -> TextBlock {
        TextBlock { text: text.to_vec(), ..TextBlock::default() }
    }

    /// Gives a record other cells.
    pub fn replace_cells(&mut self, record: &mut TextRecord, cells: &[CellSpan]) {
        record.first = self.used_spans as u32;
        record.width = cells.len() as u32;
        self.used_spans += cells.len();
        self.spans.resize(self.spans.len().max(self.used_spans), CellSpan::default());
        self.spans[record.first as usize..self.used_spans].copy_from_slice(cells);
    }

    pub fn spans_of(&self, record: &TextRecord) -> &[CellSpan] {
        &self.spans[record.first as usize..][..record.width as usize]
    }

    #[inline(always)]
    pub fn cell(&self, record: &TextRecord, column: usize) -> &[u8] {
        let span = self.spans[record.first as usize + column];
        &self.text[span.start as usize..span.end as usize]
    }

    /// A cell as it stands. The text is valid UTF-8, and is split at ASCII bytes only.
    #[inline]
    pub fn spelling(&self, record: &TextRecord, column: usize) -> &str {
        str::from_utf8(self.cell(record, column)).expect("cells are UTF-8")
    }

    /// A cell without the blanks around it.
    pub fn trimmed(&self, record: &TextRecord, column: usize) -> &str {
        trim(self.spelling(record, column))
    }

    /// All cells of a record, trimmed.
    pub fn texts(&self, record: &TextRecord) -> impl Iterator<Item = &str> + Clone {
        (0..record.width as usize).map(move |column| self.trimmed(record, column))
    }

    /// Visits each record with its trimmed cells. It is quicker than [`TextBlock::texts`] for each,
    /// since it checks the encoding once and not for every cell.
    pub fn for_each_record<'a>(
        &'a self,
        visit: &mut dyn FnMut(&TextRecord, &[&'a str]) -> ControlFlow<()>,
    ) {
        // Undoing quotes and escapes in place may leave parts of characters between the cells.
        let whole = str::from_utf8(&self.text).ok();
        let mut cells = Vec::new();
        for record in &self.records {
            cells.clear();
            match whole {
                Some(text) => {
                    for span in self.spans_of(record) {
                        cells.push(trim(&text[span.start as usize..span.end as usize]));
                    }
                }
                None => cells.extend(self.texts(record)),
            }
            if visit(record, &cells).is_break() {
                break;
            }
        }
    }

    pub fn column<'a>(&'a self, records: &'a [TextRecord], column: usize) -> ColumnCells<'a> {
        let spans = self.spans.get(column..).unwrap_or_default();
        ColumnCells { text: &self.text, spans, records }
    }
}

/// One column of some records.
#[derive(Clone, Copy)]
pub struct ColumnCells<'a> {
    text: &'a [u8],
    /// A block's spans, less one for each column before this one.
    spans: &'a [CellSpan],
    records: &'a [TextRecord],
}

impl<'a> ColumnCells<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    fn span(self, row: usize) -> CellSpan {
        self.spans[self.records[row].first as usize]
    }

    #[inline(always)]
    pub fn get(self, row: usize) -> &'a [u8] {
        let span = self.span(row);
        &self.text[span.start as usize..span.end as usize]
    }

    #[inline(always)]
    pub fn bytes(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.records.len()).map(move |row| self.get(row))
    }

    /// The text from the cell's start on, and the cell's length. Hot loops read a fixed number of
    /// bytes from there, so that they need no branch on the length.
    #[inline(always)]
    pub fn with_rest(self, row: usize) -> (&'a [u8], usize) {
        let span = self.span(row);
        (&self.text[span.start as usize..], (span.end - span.start) as usize)
    }
}

/// How many lines end in the text, with LF, CR or both.
pub fn line_breaks(text: &[u8]) -> u64 {
    let is_break =
        |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).filter(is_break).count() as u64
}
