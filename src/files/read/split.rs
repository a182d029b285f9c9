//! Splits a block's text into records and cells. It finds the separators, quotes and line breaks of
//! 64 bytes at once, and then steps from one of these marks to the next.
//!
//! A quote counts only where it opens a cell and its partner closes that cell. Any other quote is
//! text, as in `5" disk` or `"Best" buy`.

use std::ops::Range;
use std::rc::Rc;

use wide::u8x16;

use super::block::{CellSpan, TextBlock, TextRecord, line_breaks};
use super::fixed::FixedColumns;
use super::markdown;

/// The rules by which a file is split.
#[derive(Clone)]
pub struct Dialect {
    pub separator: u8,
    pub has_quotes: bool,
    /// A quoted cell may hold line breaks. Otherwise a quote that its line does not close is text.
    pub is_multiline: bool,
    /// Lines are numbered as a sheet's rows are, whatever breaks their cells hold.
    pub counts_rows: bool,
    pub form: LineForm,
}

#[derive(Clone)]
pub enum LineForm {
    Delimited,
    Markdown,
    Fixed(Rc<FixedColumns>),
}

impl TextBlock {
    /// Splits the whole records of the text, the first of which is on `line`. Returns the bytes
    /// that they take, and leaves `line` at the rest.
    pub fn split(&mut self, dialect: &Dialect, line: &mut u64) -> usize {
        let taken = self.split_at_separators(dialect, line);
        match &dialect.form {
            LineForm::Delimited => {}
            LineForm::Markdown => self.divide_again(|block, record| {
                let parts = block.spans_of(record).to_vec();
                Some(markdown::unescaped_cells(&mut block.text, &parts))
            }),
            LineForm::Fixed(columns) => self.divide_again(|block, record| {
                let line_start = block.spans_of(record)[0].start;
                let span = |cell: Range<usize>| CellSpan {
                    start: line_start + cell.start as u32,
                    end: line_start + cell.end as u32,
                };
                Some(columns.cut(block.spelling(record, 0))?.into_iter().map(span).collect())
            }),
        }
        taken
    }

    /// Gives each record the cells that `divide` finds, if it finds any.
    fn divide_again(
        &mut self,
        divide: impl Fn(&mut TextBlock, &TextRecord) -> Option<Vec<CellSpan>>,
    ) {
        let mut records = std::mem::take(&mut self.records);
        for record in &mut records {
            if let Some(cells) = divide(self, record) {
                self.replace_cells(record, &cells);
            }
        }
        self.records = records;
    }

    /// The hottest loop of a load. Its state is in locals, so that it stays in registers.
    #[inline(never)]
    fn split_at_separators(&mut self, dialect: &Dialect, line: &mut u64) -> usize {
        let Dialect { separator, has_quotes, is_multiline, counts_rows, .. } = *dialect;
        self.multiline_cells.clear();
        self.records.clear();
        // No text has more cells than bytes. With room for all, the inner loop makes no call.
        if self.spans.len() < self.text.len() {
            self.spans = vec![CellSpan::default(); self.text.len() + self.text.len() / 16];
        }
        let text = &self.text[..];
        let spans = &mut self.spans[..];
        let mut marks = Marks { text, separator, next: 0, bits: 0 };
        let mut span_count = 0;
        let mut cell_start = 0;
        // The present record: its first byte, its first span, and the line breaks in its cells.
        let mut record_start = 0;
        let mut first_span = 0;
        let mut inner_breaks = 0;
        let mut spans_with_doubled_quotes = Vec::new();

        while let Some(mut at) = marks.plain_cells(&mut cell_start, spans, &mut span_count) {
            let mut span = CellSpan { start: cell_start as u32, end: at as u32 };
            if text[at] == b'"' {
                if !has_quotes || !is_blank(&text[cell_start..at]) {
                    continue;
                }
                // Where the text ends too early, the next block has the whole record.
                let Some(quoted) = marks.quoted_cell(is_multiline) else { break };
                if quoted.has_breaks && !is_multiline {
                    marks.seek(at + 1);
                    continue;
                }
                let Some(end) = marks.next() else { break };
                if text[end] == b'"' || !is_blank(&text[quoted.close + 1..end]) {
                    // The partner does not end the cell, so the opening quote was text.
                    marks.seek(at + 1);
                    continue;
                }
                if quoted.has_doubled_quotes {
                    spans_with_doubled_quotes.push(span_count);
                }
                if quoted.has_breaks && !counts_rows {
                    self.multiline_cells.push((self.records.len(), span_count - first_span));
                    inner_breaks += line_breaks(&text[at..quoted.close]);
                }
                span = CellSpan { start: at as u32 + 1, end: quoted.close as u32 };
                at = end;
            }
            spans[span_count] = span;
            span_count += 1;
            cell_start = at + 1;
            if text[at] == separator {
                continue;
            }

            // The line ends, with LF, CR or both.
            if text[at] == b'\r' {
                let Some(&following) = text.get(cell_start) else { break };
                if following == b'\n' {
                    marks.next();
                    cell_start += 1;
                }
            }
            let width = (span_count - first_span) as u32;
            self.records.push(TextRecord { first: first_span as u32, width, line: *line });
            *line += 1 + inner_breaks;
            record_start = cell_start;
            first_span = span_count;
            inner_breaks = 0;
        }

        // An unfinished record is split again with the next block, so its text must stay as it is.
        self.used_spans = first_span;
        self.multiline_cells.retain(|(record, _)| *record < self.records.len());
        for span in spans_with_doubled_quotes.into_iter().filter(|&span| span < first_span) {
            undouble(&mut self.text, &mut spans[span]);
        }
        record_start
    }
}

#[inline(always)]
fn is_blank(text: &[u8]) -> bool {
    text.iter().all(|&byte| byte == b' ')
}

/// Turns each pair of quotes into one, in place.
fn undouble(text: &mut [u8], span: &mut CellSpan) {
    let mut from = span.start as usize;
    let mut to = from;
    while from < span.end as usize {
        let byte = text[from];
        text[to] = byte;
        from += if byte == b'"' { 2 } else { 1 };
        to += 1;
    }
    span.end = to as u32;
}

/// The positions of separators, quotes and line breaks.
struct Marks<'a> {
    text: &'a [u8],
    separator: u8,
    /// Where the next 64 bytes start.
    next: usize,
    /// A bit for each mark that is left in the 64 bytes before `next`.
    bits: u64,
}

struct QuotedCell {
    /// The position of the closing quote.
    close: usize,
    has_doubled_quotes: bool,
    has_breaks: bool,
}

impl Marks<'_> {
    #[inline(always)]
    fn seek(&mut self, at: usize) {
        self.next = at;
        self.bits = 0;
    }

    #[inline(always)]
    fn bits_of(&self, bytes: &[u8; 64]) -> u64 {
        let parts = bytes.as_chunks::<16>().0;
        let bits = |index: usize| u64::from(marks_among(parts[index], self.separator));
        bits(0) | bits(1) << 16 | bits(2) << 32 | bits(3) << 48
    }

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            let rest = self.text.get(self.next..)?;
            self.bits = match rest.first_chunk() {
                Some(bytes) => self.bits_of(bytes),
                None => marks_at_end(rest, self.separator),
            };
            self.next += 64;
        }
        let at = self.next - 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(at)
    }

    /// Adds the spans of the cells from `start` on that end at a separator, and returns the next
    /// mark of another sort. The spans go to `spans[*count..]`, which has room for them.
    #[inline(always)]
    fn plain_cells(
        &mut self,
        start: &mut usize,
        spans: &mut [CellSpan],
        count: &mut usize,
    ) -> Option<usize> {
        loop {
            let at = self.next()?;
            if self.text[at] != self.separator {
                return Some(at);
            }
            spans[*count] = CellSpan { start: *start as u32, end: at as u32 };
            *count += 1;
            *start = at + 1;
        }
    }

    /// Follows an open quote to its partner. `None` if the text ends first.
    #[inline(always)]
    fn quoted_cell(&mut self, is_multiline: bool) -> Option<QuotedCell> {
        let mut cell = QuotedCell { close: 0, has_doubled_quotes: false, has_breaks: false };
        loop {
            cell.close = self.next()?;
            let mark = self.text[cell.close];
            if mark != b'"' {
                cell.has_breaks |= matches!(mark, b'\n' | b'\r');
                if cell.has_breaks && !is_multiline {
                    return Some(cell);
                }
            } else if *self.text.get(cell.close + 1)? == b'"' {
                cell.has_doubled_quotes = true;
                self.next();
            } else {
                return Some(cell);
            }
        }
    }
}

/// A bit for each of the 16 bytes that is a mark.
#[inline(always)]
fn marks_among(bytes: [u8; 16], separator: u8) -> u32 {
    let bytes = u8x16::from_array(bytes);
    let found = bytes.simd_eq(u8x16::splat(separator))
        | bytes.simd_eq(u8x16::splat(b'"'))
        | bytes.simd_eq(u8x16::splat(b'\n'))
        | bytes.simd_eq(u8x16::splat(b'\r'));
    found.to_bitmask()
}

/// The same for the last bytes of a text, which are fewer than 64.
#[inline(always)]
fn marks_at_end(rest: &[u8], separator: u8) -> u64 {
    let mut bits = 0;
    for (at, &byte) in rest.iter().enumerate() {
        let is_mark = byte == separator || matches!(byte, b'"' | b'\n' | b'\r');
        bits |= u64::from(is_mark) << at;
    }
    bits
}
