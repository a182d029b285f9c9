//! Where a file's table is: its separator, its header, and the column of each field.

use std::rc::Rc;

use super::Document;
use super::header::SEARCHED_LINES;
use super::matching::{Matcher, untitled};
use super::sample::{Line, Sample, check_is_text};
use super::split::{Dialect, Form};
use crate::data::Field;
use crate::data::words::{count, list, quoted};
use crate::files::{FileOptions, Setting, SettingKey, SettingValue, TotalLines, Unreadable};

/// The header must lie within this many bytes.
const HEAD_BYTES: usize = 1 << 18;
const MAX_COLUMNS: usize = 16_384;

#[derive(Clone)]
pub struct Layout {
    pub dialect: Dialect,
    pub is_framed: bool,
    /// A title for each column, blank if it has none.
    pub titles: Vec<String>,
    /// The lines of the header. Each page of a list repeats them.
    pub header: Vec<Line>,
    /// The lines above the header, which pages repeat too.
    pub preamble: Vec<Line>,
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

/// The samples of the separators that the file may have, the best first. The first has lines.
fn samples(document: &Document, options: &FileOptions) -> Result<Vec<Sample>, Unreadable> {
    let (mut text, mut head) = (document.text()?, Vec::new());
    text.append(&mut head, HEAD_BYTES, 1)?;
    head.extend(text.has_ended.then_some(b'\n'));
    if document.sheet.is_none() {
        check_is_text(&head)?;
    }
    let head = str::from_utf8(&head).expect("a document's text is UTF-8");
    let samples = match (&document.sheet, options.separator) {
        (Some(_), _) => vec![Sample::of_sheet(head)],
        (None, Some(separator)) => vec![Sample::of_text(head, separator, options)],
        (None, None) => Sample::candidates(head, options),
    };
    match samples[0].lines.iter().map(|line| line.cells.len()).max() {
        None if head.contains('"') || !text.has_ended => Err(Unreadable::new(
            "no line with cells ends in its first 256 KB",
            "Check that it is a table, and that each double quote is closed.",
        )),
        None => {
            Err(Unreadable::new("it is empty", "A file needs a header line with the field names."))
        }
        Some(width) if width > MAX_COLUMNS => Err(Unreadable::new(
            format!("it has more than {}", count(MAX_COLUMNS, "column")),
            "Remove some.",
        )),
        Some(_) => Ok(samples),
    }
}

impl Layout {
    /// The layout that the file's looks suggest.
    pub fn guess(document: &Document, options: &FileOptions) -> Result<Layout, Unreadable> {
        let sample = samples(document, options)?.swap_remove(0);
        let header = sample
            .guess_header(options.header == Some(true))
            .filter(|_| options.header != Some(false));
        Ok(match header {
            Some(header) => {
                let lines = options
                    .header_lines
                    .unwrap_or(1 + usize::from(sample.has_second_header(header)));
                Layout::new(sample, header, lines, options)
            }
            None => Layout::without_header(sample, options),
        })
    }

    /// The layout whose header names the most fields, and each field's column. `listed` are the positions
    /// of the fields that the file may hold, in the order of a file without a header.
    pub fn for_fields(
        document: &Document,
        options: &FileOptions,
        fields: &[Rc<Field>],
        listed: &[usize],
    ) -> Result<(Layout, Vec<Option<usize>>), Unreadable> {
        let (mut samples, matcher) = (samples(document, options)?, Matcher::new(fields, listed));
        if options.header == Some(false) {
            let fitting =
                samples.iter().position(|sample| sample.positions(listed.len()).is_some());
            return Layout::by_position(
                samples.swap_remove(fitting.unwrap_or(0)),
                options,
                &matcher,
                listed,
            );
        }
        let mut best = (0, 0, 0);
        for (index, sample) in samples.iter().enumerate() {
            for (header, line) in sample.lines.iter().take(SEARCHED_LINES).enumerate() {
                let named = if best.0 < listed.len() { matcher.count(&line.cells) } else { 0 };
                if named > best.0 {
                    best = (named, index, header);
                }
            }
        }
        let (named, index, header) = best;
        let sample = samples.swap_remove(index);
        if named == 0 {
            return Err(no_header(&sample, fields, listed));
        }
        let names_fields = |line: &Line| matcher.count(&line.cells) >= named.max(2);
        let has_second = || {
            sample.lines.get(header + 1).is_some_and(names_fields)
                || sample.has_second_header(header)
        };
        let lines = options.header_lines.unwrap_or_else(|| 1 + usize::from(has_second()));
        let layout = Layout::new(sample, header, lines, options);
        let found = matcher.assign(&layout.titles);
        if let Some(field) = found.twin {
            let cause = format!("two columns are headed as field {}", fields[field].name);
            let problem = Unreadable::new(
                cause,
                "Rename one of them, or give a second field that `caption`.",
            );
            return Err(problem.with_form_hint(
                "Rename one of them, or give a second field that heading in its settings.",
            ));
        }
        Ok((layout, found.columns))
    }

    fn new(mut sample: Sample, header: usize, lines: usize, options: &FileOptions) -> Layout {
        let usual_width = sample.usual_width().0;
        sample.lines.truncate(header + lines);
        let skipped = sample.lines.last().map_or(0, |line| line.number);
        let header = sample.lines.split_off(header);
        let titles =
            header.first().map_or(vec![String::new(); usual_width], |line| line.cells.clone());
        Layout {
            dialect: sample.dialect,
            is_framed: sample.is_framed,
            least_width: titles
                .iter()
                .rposition(|title| !title.is_empty())
                .map_or(titles.len(), |last| last + 1),
            titles,
            header,
            preamble: sample.lines,
            skipped,
            total_lines: options.total_lines,
            totals: Vec::new(),
            is_multiline_settled: options.multiline.is_some(),
        }
    }

    /// Only lines of a single cell count as titles here, since nothing else tells a title from data.
    fn without_header(sample: Sample, options: &FileOptions) -> Layout {
        let is_table = sample.usual_width().0 > 1;
        let titles =
            sample.lines.iter().take_while(|line| is_table && line.cells.len() == 1).count();
        Layout::new(sample, titles, 0, options)
    }

    fn by_position(
        sample: Sample,
        options: &FileOptions,
        matcher: &Matcher,
        listed: &[usize],
    ) -> Result<(Layout, Vec<Option<usize>>), Unreadable> {
        let positions = sample.positions(listed.len());
        let layout = Layout::without_header(sample, options);
        let mut columns = matcher.assign(&layout.titles).columns;
        if listed.iter().any(|&field| columns[field].is_none()) {
            let positions = positions.ok_or_else(|| {
                let width = layout.titles.len() - if layout.is_framed { 2 } else { 0 };
                Unreadable::new(
                    format!("its lines have {}, for {}", count(width, "cell"), count(listed.len(), "field")),
                    "Without a header, give a column for each field, or captions such as \"Column 2\" to all fields.",
                )
            })?;
            listed.iter().zip(positions).for_each(|(&field, column)| columns[field] = Some(column));
        }
        Ok((layout, columns))
    }

    pub fn title(&self, column: usize) -> String {
        if self.titles[column].is_empty() { untitled(column) } else { self.titles[column].clone() }
    }

    /// A name that no other column has, for a setting that is about this column alone.
    pub fn unique_title(&self, column: usize) -> String {
        let is_twin = |(other, title): (usize, &String)| {
            other != column && title.eq_ignore_ascii_case(&self.titles[column])
        };
        if self.titles.iter().enumerate().any(is_twin) {
            untitled(column)
        } else {
            self.title(column)
        }
    }

    /// Why `1.200` is 1.2 in this kind of file, unless something speaks against it.
    pub fn reason_for_decimal_point(&self) -> Option<&'static str> {
        match self.dialect.form {
            Form::Markdown => Some("the file is a Markdown table"),
            _ => (self.dialect.separator == b',').then_some("commas separate the cells"),
        }
    }

    /// Whether it may be CSV that puts an apostrophe before a text that looks like a formula.
    pub fn may_guard_formulas(&self) -> bool {
        self.dialect.has_quotes && !self.dialect.counts_rows
    }

    /// Whether it is laid out as SAP GUI saves a list, in which a star marks a total.
    pub fn is_list(&self) -> bool {
        match self.dialect.form {
            Form::Markdown => false,
            Form::Fixed(_) => true,
            Form::Delimited => {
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

impl Sample {
    /// The columns of a file without a header, if they are as many as wanted. Frames and spacers do not count.
    fn positions(&self, wanted: usize) -> Option<Vec<usize>> {
        let width = self.usual_width().0;
        let all = if self.is_framed { 1..width - 1 } else { 0..width };
        let is_used = |&column: &usize| {
            self.lines.iter().any(|line| line.cells.len() == width && !line.cell(column).is_empty())
        };
        let ends_blank = all.len() == wanted + 1 && !is_used(&(all.end - 1));
        let columns: Vec<usize> = if all.len() == wanted || ends_blank {
            all.take(wanted).collect()
        } else {
            all.filter(is_used).collect()
        };
        (columns.len() == wanted).then_some(columns)
    }
}

fn no_header(sample: &Sample, fields: &[Rc<Field>], listed: &[usize]) -> Unreadable {
    let names = list(listed.iter().map(|&field| &fields[field].name));
    let header = sample.guess_header(false);
    let line = &sample.lines[header.unwrap_or(0)];
    let cause = format!(
        "no line names any of the fields {names}; line {} has {}",
        line.number,
        list(line.filled().map(quoted))
    );
    if header.is_none() && sample.positions(listed.len()).is_some() {
        let label = format!("the columns are {names}, in that order");
        return Unreadable::ambiguous(
            cause,
            [(Setting::new(SettingKey::Header, SettingValue::Flag(false)), label)],
        );
    }
    let hint = "Give each field the `caption` that the file uses, or set `header = false` if it has no header line.";
    Unreadable::new(cause, hint).with_form_hint(
        "Start with a line that has the fields' names, or give each field its heading in the field's settings.",
    )
}
