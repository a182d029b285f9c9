//! The lines of a file that hold data, a block at a time and each with a cell for every column.
//!
//! Blank lines, rules and repeated headers are passed over. Whatever else is left out is counted and told.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::sample::{Line, is_rule, letters};
use super::split::{Block, Form, Record, Span, trim};
use super::text::Text;
use super::totals::{Stars, is_bare_total};
use super::{Document, Layout, quotes};
use crate::data::words::{count, list, verb};
use crate::files::{TotalLines, Unreadable};

/// A block has this many bytes for each column: enough rows to be worth a loop, and few enough to stay in the cache.
const BYTES_PER_COLUMN: usize = 1 << 11;
const BLOCK_BYTES: RangeInclusive<usize> = 1 << 14..=1 << 17;
const MAX_RECORD_BYTES: usize = 1 << 22;

/// How many lines of one sort there were, and the first few of them.
#[derive(Default)]
struct Tally {
    lines: usize,
    first: Vec<u64>,
}

impl Tally {
    const NAMED_LINES: usize = 5;

    fn add(&mut self, line: u64) {
        if self.lines < Tally::NAMED_LINES {
            self.first.push(line);
        }
        self.lines += 1;
    }

    fn remark(&self, lead: &str) -> Option<String> {
        let others =
            (self.lines > self.first.len()).then(|| count(self.lines - self.first.len(), "other"));
        let lines = list(self.first.iter().map(u64::to_string).chain(others));
        (self.lines > 0).then(|| format!("{lead}: {} {lines}.", verb(self.lines, "line", "lines")))
    }
}

pub struct Lines {
    pub layout: Rc<Layout>,
    pub text: Text,
    pub block: Block,
    /// The bytes of the block that its records took, and the line after them.
    taken: usize,
    line: u64,
    /// The columns without a title that have been blank so far.
    pub blank_columns: Vec<usize>,
    /// Where a frame's bars stand in its header, in characters.
    bars: Vec<usize>,
    stars: Stars,
    titles: Tally,
    totals: Tally,
    short: Tally,
    multiline: Tally,
}

impl Lines {
    pub fn new(document: &Document, layout: Rc<Layout>) -> Result<Lines, Unreadable> {
        Ok(Lines {
            text: document.text()?,
            block: Block::default(),
            taken: 0,
            line: 1,
            blank_columns: (0..layout.titles.len())
                .filter(|&column| layout.titles[column].is_empty())
                .collect(),
            bars: Vec::new(),
            stars: Stars::default(),
            titles: Tally::default(),
            totals: Tally::default(),
            short: Tally::default(),
            multiline: Tally::default(),
            layout,
        })
    }

    /// Moves on to the next block, which may have no records. False at the end.
    pub fn advance(&mut self) -> Result<bool, Unreadable> {
        self.block.records.clear();
        self.block.text.drain(..std::mem::take(&mut self.taken));
        let unfinished = self.block.text.len();
        if (self.text.has_ended && unfinished > 0) || unfinished > MAX_RECORD_BYTES {
            return Err(self.endless_record());
        }
        if self.text.has_ended {
            return Ok(false);
        }
        let wanted = (self.layout.titles.len() * BYTES_PER_COLUMN)
            .clamp(*BLOCK_BYTES.start(), *BLOCK_BYTES.end());
        // The last block is never a short one, since totals show against the rows before them.
        let wanted = if self.text.left() < 2 * wanted as u64 { 2 * wanted } else { wanted };
        self.text.append(&mut self.block.text, wanted.max(unfinished), self.line)?;
        if self.text.has_ended {
            // Old programs end a file with Ctrl-Z.
            self.block.text.pop_if(|byte| *byte == 0x1a);
            self.block.text.push(b'\n');
        }
        self.taken = self.block.split(&self.layout.dialect, &mut self.line);
        self.check_multiline_cells()?;
        let (mut records, mut kept) = (std::mem::take(&mut self.block.records), 0);
        for at in 0..records.len() {
            let mut record = records[at];
            if self.is_plainly_data(&record) || self.examine(&mut record)? {
                records[kept] = record;
                kept += 1;
            }
        }
        records.truncate(kept);
        if !self.layout.totals.is_empty() {
            let is_total =
                |record: &mut Record| self.layout.totals.binary_search(&record.line).is_ok();
            records.extract_if(.., is_total).for_each(|record| self.totals.add(record.line));
        }
        let block = &self.block;
        self.blank_columns.retain(|&column| {
            records.iter().all(|record| trim(block.spelling(record, column)).is_empty())
        });
        self.block.records = records;
        Ok(true)
    }

    fn endless_record(&self) -> Unreadable {
        let hint = "End each row with a line break, close each quote, and write a quote inside a quoted cell twice.";
        if !self.block.text.contains(&b'"') || !self.layout.dialect.is_multiline {
            return Unreadable::new(format!("line {} is longer than 4 MB", self.line), hint);
        }
        quotes::ask_about_open_quote(self.line)
    }

    fn check_multiline_cells(&mut self) -> Result<(), Unreadable> {
        for &(position, column) in &self.block.multiline_cells {
            let record = &self.block.records[position];
            if !self.layout.is_multiline_settled && record.line > self.layout.skipped {
                quotes::check_multiline_cell(&self.block, record, column, &self.layout)?;
                self.multiline.add(record.line);
            }
        }
        Ok(())
    }

    /// A quick test that passes most lines of most files. [`Lines::examine`] would pass them too.
    #[inline]
    fn is_plainly_data(&self, record: &Record) -> bool {
        let layout = &*self.layout;
        let lead = self.block.cell(record, 0);
        record.width as usize == layout.titles.len()
            && matches!(lead, [first, .., last] | [first @ last] if first.is_ascii_alphanumeric() && last.is_ascii_graphic())
            && record.line > layout.skipped
            && layout.preamble.is_empty()
            && !layout.is_framed
            && layout.header.iter().all(|line| line.cell(0).as_bytes() != lead)
    }

    /// Whether the record holds data. If so, it gets as many cells as there are columns.
    fn examine(&mut self, record: &mut Record) -> Result<bool, Unreadable> {
        let (layout, block) = (&*self.layout, &self.block);
        let (width, original) = (record.width as usize, *record);
        let cells = block.texts(&original);
        if layout.is_framed && layout.header.first().is_some_and(|line| line.number == record.line)
        {
            self.bars = bar_positions(block, record);
        }
        let filled = cells.clone().filter(|cell| !cell.is_empty());
        if filled.clone().next().is_none() || record.line <= layout.skipped {
            return Ok(false);
        }
        let is_repeat = |line: &Line| line.filled().eq(filled.clone());
        let may_be_rule = layout.is_framed || layout.titles.len() > 1;
        if (may_be_rule && is_rule(filled.clone()))
            || (layout.titles.len() > 1 && layout.header.iter().any(is_repeat))
        {
            return Ok(false);
        }
        // A page's title differs from the first page's in its date and number only.
        let is_title = |line: &Line| {
            let is_sparse = || {
                line.filled().count()
                    < layout.titles.iter().filter(|title| !title.is_empty()).count()
            };
            letters(line.filled()).eq(letters(filled.clone()))
                && (is_repeat(line)
                    || is_sparse()
                        && letters(line.filled()).nth(3).is_some()
                        && line.filled().count() == filled.clone().count())
        };
        if (layout.is_framed && width == 1) || layout.preamble.iter().any(is_title) {
            self.titles.add(record.line);
            return Ok(false);
        }
        let figures = filled.clone().skip(1);
        if layout.is_list()
            && layout.total_lines != Some(TotalLines::Keep)
            && self.stars.is_total(block, record)
        {
            self.totals.add(record.line);
            return Ok(false);
        }
        let (is_lone, has_surplus) = (
            figures.clone().next().is_none(),
            cells.clone().skip(layout.titles.len()).any(|cell| !cell.is_empty()),
        );
        // SAP and Excel leave out the tabs at the end of a line, and people the blank cells of a total.
        let may_end_early = (layout.dialect.separator == b'\t' && !is_lone)
            || (width < layout.least_width
                && layout.total_lines != Some(TotalLines::Keep)
                && is_bare_total(cells.clone()));
        drop((cells, filled, figures));
        self.fit(record, may_end_early, has_surplus).map(|()| true)
    }

    /// Gives the record a cell for each column, or refuses it.
    fn fit(
        &mut self,
        record: &mut Record,
        may_end_early: bool,
        has_surplus: bool,
    ) -> Result<(), Unreadable> {
        let (layout, width) = (&*self.layout, record.width as usize);
        let columns = layout.titles.len();
        let spans = match width.cmp(&columns) {
            std::cmp::Ordering::Equal => return Ok(()),
            _ if layout.is_framed => {
                join_at_bars(&self.block, record, &self.bars).filter(|spans| spans.len() == columns)
            }
            std::cmp::Ordering::Greater if !has_surplus => return Ok(()),
            std::cmp::Ordering::Greater => None,
            _ if width >= layout.least_width || may_end_early => {
                if width < layout.least_width {
                    self.short.add(record.line);
                }
                let mut spans = self.block.spans_of(record).to_vec();
                spans.resize(columns, Span::default());
                Some(spans)
            }
            _ => None,
        };
        let frame = if layout.is_framed { 2 } else { 0 };
        let spans = spans.ok_or_else(|| {
            if matches!(layout.dialect.form, Form::Fixed(_)) {
                let cause = format!("line {} does not keep to the columns of fixed width", record.line);
                return Unreadable::new(
                    cause,
                    "Remove the line if it is not data, or align its cells with the others.",
                );
            }
            let (found, expected) = (count(width.saturating_sub(frame), "cell"), columns.saturating_sub(frame));
            Unreadable::new(
                format!("line {} has {found} where {expected} {} expected", record.line, verb(expected, "is", "are")),
                "Remove the line if it is not data. A cell that contains the separator needs double quotes.",
            )
        })?;
        self.block.replace_cells(record, &spans);
        Ok(())
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let (mut preamble, mut header) = (Tally::default(), Tally::default());
        self.layout.preamble.iter().for_each(|line| preamble.add(line.number));
        self.layout.header.iter().skip(1).for_each(|line| header.add(line.number));
        let remarks = [
            preamble.remark("Left out as standing above the table"),
            header
                .remark("Left out as part of the header (with one header line it is read as data)"),
            self.titles.remark("Left out as a page title"),
            self.totals.remark("Left out as a total"),
            self.short.remark("Read with blanks for the cells that are missing at its end"),
            self.multiline.remark("Read with a quoted cell of several lines"),
        ];
        remarks.into_iter().flatten()
    }
}

/// Where each cell ends, in characters from the start of the line.
fn bar_positions(block: &Block, record: &Record) -> Vec<usize> {
    let mut position = 0;
    let end = |column| {
        position += block.spelling(record, column).chars().count() + 1;
        position
    };
    (0..record.width as usize).map(end).collect()
}

/// The cells of a framed line whose texts hold bars. Only a bar below one of the header's divides.
fn join_at_bars(block: &Block, record: &Record, bars: &[usize]) -> Option<Vec<Span>> {
    let (mut joined, mut start) = (Vec::new(), None);
    for (span, position) in block.spans_of(record).iter().zip(bar_positions(block, record)) {
        let first = *start.get_or_insert(span.start);
        if position == *bars.get(joined.len())? {
            joined.push(Span { start: first, end: span.end });
            start = None;
        }
    }
    Some(joined)
}
