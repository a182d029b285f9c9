//! Splits text into records and cells. It finds the separators, quotes and line breaks of 64 bytes at once.
//!
//! A quote counts only where it opens a cell and its partner closes that cell. Any other quote is text,
//! as in `5" disk` or `"Best" buy`.

use std::rc::Rc;

use wide::u8x16;

use super::fixed::FixedColumns;
use super::markdown;
use crate::files::Sheet;

#[derive(Clone)]
pub struct Dialect {
    pub separator: u8,
    pub has_quotes: bool,
    /// A quoted cell may hold line breaks. Otherwise a quote that its line does not close is text.
    pub is_multiline: bool,
    /// Lines are numbered as a sheet's rows are, whatever breaks their cells hold.
    pub counts_rows: bool,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    Delimited,
    Markdown,
    Fixed(Rc<FixedColumns>),
}

#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// Its cells are the `width` spans from `first` on.
#[derive(Clone, Copy)]
pub struct Record {
    pub first: u32,
    pub width: u32,
    pub line: u64,
}

#[derive(Default)]
pub struct Block {
    pub text: Vec<u8>,
    spans: Vec<Span>,
    used_spans: usize,
    pub records: Vec<Record>,
    /// The quoted cells that hold line breaks, each as its record's position and its column.
    pub multiline_cells: Vec<(usize, usize)>,
}

/// One column of some records.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    text: &'a [u8],
    /// A block's spans, less one for each column before this one.
    spans: &'a [Span],
    records: &'a [Record],
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    fn span(self, row: usize) -> (usize, usize) {
        let span = self.spans[self.records[row].first as usize];
        (span.start as usize, span.end as usize)
    }

    #[inline(always)]
    pub fn get(self, row: usize) -> &'a [u8] {
        let (start, end) = self.span(row);
        &self.text[start..end]
    }

    #[inline(always)]
    pub fn bytes(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.records.len()).map(move |row| self.get(row))
    }

    /// The text from the cell's start on, and the cell's length.
    #[inline(always)]
    pub fn with_rest(self, row: usize) -> (&'a [u8], usize) {
        let (start, end) = self.span(row);
        (&self.text[start..], end - start)
    }
}

/// A cell without the blanks around it, the padding of fixed-width exports or a sheet's marks.
#[inline]
pub fn trim(cell: &str) -> &str {
    let cell = cell.trim_ascii();
    if matches!(cell.as_bytes(), [first, .., last] | [first @ last] if first.is_ascii_graphic() && last.is_ascii_graphic())
    {
        return cell;
    }
    cell.trim_matches(|character: char| {
        character.is_whitespace() || character <= Sheet::REPEATED.into() || character == '\u{feff}'
    })
}

pub fn line_breaks(text: &[u8]) -> u64 {
    let is_break =
        |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).filter(is_break).count() as u64
}

/// The positions of separators, quotes and line breaks.
struct Marks<'a> {
    text: &'a [u8],
    separator: u8,
    /// Where the next 64 bytes start.
    next: usize,
    /// The marks that are left in the 64 bytes before `next`.
    bits: u64,
}

impl Marks<'_> {
    fn seek(&mut self, at: usize) {
        (self.next, self.bits) = (at, 0);
    }

    #[inline(always)]
    fn bits_of(&self, bytes: &[u8; 64]) -> u64 {
        let mut bits = 0;
        for (index, part) in bytes.as_chunks::<16>().0.iter().enumerate() {
            let part = u8x16::from_array(*part);
            let is = |byte: u8| part.simd_eq(u8x16::splat(byte));
            let found = is(self.separator) | is(b'"') | is(b'\n') | is(b'\r');
            bits |= u64::from(found.to_bitmask()) << (16 * index);
        }
        bits
    }

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            let rest = self.text.get(self.next..)?;
            self.bits = match rest.first_chunk() {
                Some(bytes) => self.bits_of(bytes),
                None => {
                    let mut bits = 0;
                    for (at, &byte) in rest.iter().enumerate() {
                        bits |= u64::from(
                            byte == self.separator || matches!(byte, b'"' | b'\n' | b'\r'),
                        ) << at;
                    }
                    bits
                }
            };
            self.next += 64;
        }
        let at = self.next - 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(at)
    }

    /// Adds the spans of the cells from `start` on that end at a separator, and returns the next mark of
    /// another sort. The spans go to `spans[*length..]`, which has room for them.
    #[inline(always)]
    fn plain_cells(
        &mut self,
        start: &mut usize,
        spans: &mut [Span],
        length: &mut usize,
    ) -> Option<usize> {
        loop {
            let at = self.next()?;
            if self.text[at] != self.separator {
                return Some(at);
            }
            spans[*length] = Span { start: *start as u32, end: at as u32 };
            (*start, *length) = (at + 1, *length + 1);
        }
    }

    /// Follows an open quote to its partner. `None` if the text ends first.
    #[inline(always)]
    fn quoted(&mut self, is_multiline: bool) -> Option<Quoted> {
        let (mut has_doubled, mut has_breaks) = (false, false);
        loop {
            let at = self.next()?;
            if self.text[at] != b'"' {
                has_breaks |= matches!(self.text[at], b'\n' | b'\r');
                if has_breaks && !is_multiline {
                    return Some(Quoted { close: at, has_doubled, has_breaks });
                }
            } else if *self.text.get(at + 1)? == b'"' {
                has_doubled = true;
                self.next();
            } else {
                return Some(Quoted { close: at, has_doubled, has_breaks });
            }
        }
    }
}

struct Quoted {
    close: usize,
    has_doubled: bool,
    has_breaks: bool,
}

impl Block {
    pub fn of(text: &[u8]) -> Block {
        Block { text: text.to_vec(), ..Block::default() }
    }

    /// Gives a record other cells.
    pub fn replace_cells(&mut self, record: &mut Record, cells: &[Span]) {
        (record.first, record.width) = (self.used_spans as u32, cells.len() as u32);
        self.used_spans += cells.len();
        self.spans.resize(self.spans.len().max(self.used_spans), Span::default());
        self.spans[record.first as usize..self.used_spans].copy_from_slice(cells);
    }

    /// Splits the whole records of `text`, the first of which is on `line`. Returns the bytes that they
    /// take, and leaves `line` at the rest.
    pub fn split(&mut self, dialect: &Dialect, line: &mut u64) -> usize {
        let taken = self.split_at_separators(dialect, line);
        match &dialect.form {
            Form::Delimited => {}
            Form::Markdown => self.divide_again(|block, record| {
                let parts = block.spans_of(record).to_vec();
                Some(markdown::unescaped_cells(&mut block.text, &parts))
            }),
            Form::Fixed(columns) => self.divide_again(|block, record| {
                let start = block.spans_of(record)[0].start;
                let cells = columns.cut(block.spelling(record, 0))?.into_iter();
                Some(
                    cells
                        .map(|cell| Span {
                            start: start + cell.start as u32,
                            end: start + cell.end as u32,
                        })
                        .collect(),
                )
            }),
        }
        taken
    }

    /// Gives each record the cells that `divide` finds, if it finds any.
    fn divide_again(&mut self, divide: impl Fn(&mut Block, &Record) -> Option<Vec<Span>>) {
        let mut records = std::mem::take(&mut self.records);
        for record in &mut records {
            if let Some(cells) = divide(self, record) {
                self.replace_cells(record, &cells);
            }
        }
        self.records = records;
    }

    #[inline(never)]
    fn split_at_separators(&mut self, dialect: &Dialect, line: &mut u64) -> usize {
        let Dialect { has_quotes, is_multiline, counts_rows, .. } = *dialect;
        self.multiline_cells.clear();
        // No text has more cells than bytes. With room for all, the inner loop makes no call.
        if self.spans.len() < self.text.len() {
            self.spans.resize(self.text.len(), Span::default());
        }
        let (spans, records, mut length) = (&mut self.spans[..], &mut self.records, 0);
        records.clear();
        let (text, separator) = (&self.text[..], dialect.separator);
        let mut marks = Marks { text, separator, next: 0, bits: 0 };
        let (mut taken, mut first, mut start, mut inner_breaks) = (0, 0, 0, 0);
        let mut doubled = Vec::new();
        while let Some(mut at) = marks.plain_cells(&mut start, spans, &mut length) {
            let mut byte = text[at];
            let mut span = Span { start: start as u32, end: at as u32 };
            if byte == b'"' {
                if !has_quotes || !text[start..at].iter().rev().all(|&byte| byte == b' ') {
                    continue;
                }
                let Some(quoted) = marks.quoted(is_multiline) else { break };
                if quoted.has_breaks && !is_multiline {
                    marks.seek(at + 1);
                    continue;
                }
                let Some(end) = marks.next() else { break };
                if text[end] == b'"'
                    || !text[quoted.close + 1..end].iter().all(|&byte| byte == b' ')
                {
                    marks.seek(at + 1);
                    continue;
                }
                if quoted.has_doubled {
                    doubled.push(length);
                }
                if quoted.has_breaks && !counts_rows {
                    self.multiline_cells.push((records.len(), length - first));
                    inner_breaks += line_breaks(&text[at..quoted.close]);
                }
                span = Span { start: at as u32 + 1, end: quoted.close as u32 };
                (at, byte) = (end, text[end]);
            }
            spans[length] = span;
            (start, length) = (at + 1, length + 1);
            if byte == separator {
                continue;
            }
            if byte == b'\r' {
                let Some(&following) = text.get(start) else { break };
                if following == b'\n' {
                    marks.next();
                    start += 1;
                }
            }
            records.push(Record {
                first: first as u32,
                width: (length - first) as u32,
                line: *line,
            });
            *line += 1 + inner_breaks;
            (taken, first, inner_breaks) = (start, length, 0);
        }
        self.used_spans = first;
        self.multiline_cells.retain(|(record, _)| *record < records.len());
        for cell in doubled.into_iter().filter(|&cell| cell < first) {
            undouble(&mut self.text, &mut spans[cell]);
        }
        taken
    }

    #[inline(always)]
    pub fn bytes(&self, span: Span) -> &[u8] {
        &self.text[span.start as usize..span.end as usize]
    }

    pub fn spans_of(&self, record: &Record) -> &[Span] {
        &self.spans[record.first as usize..][..record.width as usize]
    }

    #[inline(always)]
    pub fn cell(&self, record: &Record, column: usize) -> &[u8] {
        self.bytes(self.spans[record.first as usize + column])
    }

    pub fn column<'a>(&'a self, records: &'a [Record], column: usize) -> Cells<'a> {
        Cells { text: &self.text, spans: self.spans.get(column..).unwrap_or_default(), records }
    }

    /// A cell as it stands. The text is valid UTF-8, and is split at ASCII bytes only.
    #[inline]
    pub fn spelling(&self, record: &Record, column: usize) -> &str {
        str::from_utf8(self.cell(record, column)).expect("cells are UTF-8")
    }

    pub fn texts(&self, record: &Record) -> impl Iterator<Item = &str> + Clone {
        (0..record.width as usize).map(move |column| trim(self.spelling(record, column)))
    }
}

/// Turns each pair of quotes into one, in place.
fn undouble(text: &mut [u8], span: &mut Span) {
    let (mut from, mut to) = (span.start as usize, span.start as usize);
    while from < span.end as usize {
        let byte = text[from];
        text[to] = byte;
        (from, to) = (from + 1 + usize::from(byte == b'"'), to + 1);
    }
    span.end = to as u32;
}
