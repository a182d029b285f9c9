//! Where a file's table is: its separator, its header, and the column of each field.
//!
//! A load knows its fields, so its header is the line that names the most of them. A proposal has
//! no fields yet, and goes by the looks of the lines.

use std::rc::Rc;

use super::header::SEARCHED_LINES;
use super::matching::{Matcher, untitled};
use super::sample::LineSample;
use super::sampled_line::SampledLine;
use super::split::{Dialect, LineForm};
use super::text::Document;
use crate::data::Field;
use crate::files::unreadable::quoted_item;
use crate::files::{
    FileOptions, Reading, Setting, SettingKey, SettingValue, TotalLines, Unreadable,
};
use crate::message;

/// The header must lie within this many bytes.
const HEAD_BYTES: usize = 1 << 18;
const MAX_COLUMNS: usize = 16_384;

#[derive(Clone)]
pub struct FileLayout {
    pub dialect: Dialect,
    pub is_framed: bool,
    /// A title for each column, blank if it has none.
    pub titles: Vec<String>,
    /// The lines of the header. Each page of a list repeats them.
    pub header: Vec<SampledLine>,
    /// The lines above the header, which pages repeat too.
    pub preamble: Vec<SampledLine>,
    /// The number of the last line that is not data.
    pub skipped: u64,
    /// A line with fewer cells ends early.
    pub least_width: usize,
    pub total_lines: Option<TotalLines>,
    /// The lines, ascending, that are left out as totals, besides the starred ones of a list.
    pub totals: Vec<u64>,
    /// The step says whether a quoted cell may hold line breaks.
    pub is_multiline_settled: bool,
}

/// For each field, the column that holds it.
pub type FieldColumns = Vec<Option<usize>>;

impl FileLayout {
    /// The layout that the file's looks suggest.
    pub fn guess(document: &Document, options: &FileOptions) -> Result<FileLayout, Unreadable> {
        let sample = samples(document, options)?.swap_remove(0);
        let header = match options.header {
            Some(false) => None,
            Some(true) => sample.guess_header(true),
            None => sample.guess_header(false),
        };
        let Some(header) = header else { return Ok(FileLayout::without_header(sample, options)) };
        let guessed_lines = 1 + usize::from(sample.has_second_header(header));
        let lines = options.header_lines.unwrap_or(guessed_lines);
        Ok(FileLayout::new(sample, header, lines, options))
    }

    /// The layout whose header names the most fields. `listed` are the positions of the fields that
    /// the file may hold, in the order of a file without a header.
    pub fn for_fields(
        document: &Document,
        options: &FileOptions,
        fields: &[Rc<Field>],
        listed: &[usize],
    ) -> Result<(FileLayout, FieldColumns), Unreadable> {
        let mut samples = samples(document, options)?;
        let matcher = Matcher::new(fields, listed);
        if options.header == Some(false) {
            let fits = |sample: &LineSample| sample.data_columns(listed.len()).is_some();
            let sample = samples.swap_remove(samples.iter().position(fits).unwrap_or(0));
            return FileLayout::by_position(sample, options, &matcher, listed);
        }

        let header = best_header(&samples, &matcher, listed.len());
        let sample = samples.swap_remove(header.sample);
        if header.named_fields == 0 {
            return Err(no_header(&sample, fields, listed));
        }
        // Exports often have the technical names in one line and the captions in the next.
        let lines = options.header_lines.unwrap_or_else(|| {
            let next = sample.lines.get(header.line + 1);
            let named_in_next = next.map_or(0, |line| matcher.count(line.filled()));
            let has_second = named_in_next >= header.named_fields.max(2)
                || sample.has_second_header(header.line);
            1 + usize::from(has_second)
        });
        let layout = FileLayout::new(sample, header.line, lines, options);

        let matched = matcher.assign(&layout.titles);
        if let Some(field) = matched.field_headed_twice {
            let cause = message!(FileHeadsFieldTwice { field: &fields[field].name });
            let problem = Unreadable::new(cause, message!(FileHeadsFieldTwiceHint));
            return Err(problem.with_form_hint(message!(FileHeadsFieldTwiceFormHint)));
        }
        Ok((layout, matched.columns))
    }

    /// The header starts at position `header` among the sample's lines, and has so many `lines`.
    fn new(
        mut sample: LineSample,
        header: usize,
        lines: usize,
        options: &FileOptions,
    ) -> FileLayout {
        sample.lines.truncate(header + lines);
        let skipped = sample.lines.last().map_or(0, |line| line.number);
        let header = sample.lines.split_off(header);
        let titles = match header.first() {
            Some(line) => line.cells().map(String::from).collect(),
            None => vec![String::new(); sample.usual_width],
        };
        let last_titled = titles.iter().rposition(|title| !title.is_empty());
        FileLayout {
            dialect: sample.dialect,
            is_framed: sample.is_framed,
            least_width: last_titled.map_or(titles.len(), |last| last + 1),
            titles,
            header,
            preamble: sample.lines,
            skipped,
            total_lines: options.total_lines,
            totals: Vec::new(),
            is_multiline_settled: options.multiline.is_some(),
        }
    }

    /// Only lines of a single cell count as titles here, since nothing else tells them from data.
    fn without_header(sample: LineSample, options: &FileOptions) -> FileLayout {
        let is_title = |line: &&SampledLine| sample.usual_width > 1 && line.width() == 1;
        let titles = sample.lines.iter().take_while(is_title).count();
        FileLayout::new(sample, titles, 0, options)
    }

    /// A file without a header has its columns in the order of the fields, unless all fields name
    /// theirs by a caption such as `Column 2`.
    fn by_position(
        sample: LineSample,
        options: &FileOptions,
        matcher: &Matcher,
        listed: &[usize],
    ) -> Result<(FileLayout, FieldColumns), Unreadable> {
        let data_columns = sample.data_columns(listed.len());
        let layout = FileLayout::without_header(sample, options);
        let mut columns = matcher.assign(&layout.titles).columns;
        if listed.iter().any(|&field| columns[field].is_none()) {
            let Some(data_columns) = data_columns else {
                let cells = layout.without_frame(layout.titles.len());
                let cause = message!(FileWidthMissesFields { cells, fields: listed.len() });
                return Err(Unreadable::new(cause, message!(FileWidthMissesFieldsHint)));
            };
            for (&field, column) in listed.iter().zip(data_columns) {
                columns[field] = Some(column);
            }
        }
        Ok((layout, columns))
    }

    /// What messages call a column.
    pub fn title(&self, column: usize) -> String {
        if self.titles[column].is_empty() { untitled(column) } else { self.titles[column].clone() }
    }

    /// A name that no other column has, for a setting that is about this column alone.
    pub fn unique_title(&self, column: usize) -> String {
        let is_same = |title: &&String| title.eq_ignore_ascii_case(&self.titles[column]);
        let is_shared = self.titles.iter().filter(is_same).count() > 1;
        if is_shared { untitled(column) } else { self.title(column) }
    }

    /// How many cells a reader sees in a line that splits into so many. The bars at a frame's left
    /// and right each add an empty one.
    pub fn without_frame(&self, cells: usize) -> usize {
        if self.is_framed { cells.saturating_sub(2) } else { cells }
    }

    /// Whether it may be CSV that puts an apostrophe before a text that looks like a formula.
    pub fn may_guard_formulas(&self) -> bool {
        self.dialect.has_quotes && !self.dialect.counts_rows
    }

    /// Whether it is laid out as SAP GUI saves a list, in which a star marks a total.
    pub fn is_list(&self) -> bool {
        match self.dialect.form {
            LineForm::Markdown => false,
            LineForm::Fixed(_) => true,
            LineForm::Delimited => {
                self.is_framed || (self.dialect.separator == b'\t' && self.titles[0].is_empty())
            }
        }
    }

    /// Writes what was found into the options.
    pub fn settle(&self, options: &mut FileOptions) {
        options.separator = Some(self.dialect.separator).filter(|_| !self.dialect.counts_rows);
        options.header = Some(!self.header.is_empty());
        options.header_lines = Some(self.header.len()).filter(|&lines| lines > 0);
    }
}

/// The samples of the separators that the file may have, the best first. The first has lines.
fn samples(document: &Document, options: &FileOptions) -> Result<Vec<LineSample>, Unreadable> {
    let mut text = document.text()?;
    let mut head = Vec::new();
    text.append(&mut head, HEAD_BYTES, 1)?;
    if text.has_ended {
        head.push(b'\n');
    }
    if document.sheet.is_none() && is_binary(&head) {
        let problem = Unreadable::new(message!(FileIsBinary), message!(FileIsBinaryHint));
        return Err(problem.with_form_hint(message!(FileIsBinaryFormHint)));
    }
    let head = str::from_utf8(&head).expect("a document's text is UTF-8");
    let samples = match (&document.sheet, options.separator) {
        (Some(_), _) => vec![LineSample::of_sheet(head)],
        (None, Some(separator)) => vec![LineSample::of_text(head, separator, options)],
        (None, None) => LineSample::candidates(head, options),
    };
    match samples[0].lines.iter().map(|line| line.width()).max() {
        None if head.contains('"') || !text.has_ended => {
            Err(Unreadable::new(message!(FileHasNoLine), message!(FileHasNoLineHint)))
        }
        None => Err(Unreadable::new(message!(FileIsEmpty), message!(FileIsEmptyHint))),
        Some(width) if width > MAX_COLUMNS => {
            let cause = message!(FileIsTooWide { columns: MAX_COLUMNS });
            Err(Unreadable::new(cause, message!(FileIsTooWideHint)))
        }
        Some(_) => Ok(samples),
    }
}

/// Whether the start of a file shows that it is no table in text.
fn is_binary(head: &[u8]) -> bool {
    let start = &head[..head.len().min(4096)];
    let is_control = |byte: &&u8| **byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r' | 0x0c);
    let controls = start.iter().filter(is_control).count();
    (controls > 3 && controls * 16 > start.len()) || start.starts_with(b"%PDF")
}

/// A line that may be the header, by its position in one of the samples.
#[derive(Default)]
struct HeaderCandidate {
    sample: usize,
    line: usize,
    named_fields: usize,
}

/// The first of the lines that name the most fields.
fn best_header(samples: &[LineSample], matcher: &Matcher, field_count: usize) -> HeaderCandidate {
    let mut best = HeaderCandidate::default();
    for (sample, LineSample { lines, .. }) in samples.iter().enumerate() {
        for (line, sampled) in lines.iter().take(SEARCHED_LINES).enumerate() {
            if best.named_fields >= field_count {
                return best;
            }
            let named_fields = matcher.count(sampled.filled());
            if named_fields > best.named_fields {
                best = HeaderCandidate { sample, line, named_fields };
            }
        }
    }
    best
}

/// The problem with a file in which no line names a field. It is a question if the file may just
/// lack a header.
fn no_header(sample: &LineSample, fields: &[Rc<Field>], listed: &[usize]) -> Unreadable {
    let names: Vec<&String> = listed.iter().map(|&field| &fields[field].name).collect();
    let header = sample.guess_header(false);
    let line = &sample.lines[header.unwrap_or(0)];
    let cells = line.filled().map(quoted_item);
    let cause = message!(FileNamesNoField { fields: names.clone(), line: line.number, cells });
    if header.is_none() && sample.data_columns(listed.len()).is_some() {
        let reading = Reading {
            setting: Setting::new(SettingKey::Header, SettingValue::Flag(false)),
            label: message!(FileReadingWithoutHeader { fields: names }),
        };
        return Unreadable::ambiguous(cause, vec![reading]);
    }
    Unreadable::new(cause, message!(FileNamesNoFieldHint))
        .with_form_hint(message!(FileNamesNoFieldFormHint))
}
