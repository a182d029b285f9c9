//! The first lines of a file under one separator, and the separator that fits them best.

use std::rc::Rc;

use super::fixed::FixedColumns;
use super::header::holds_names;
use super::markdown::is_markdown;
use super::split::{Block, Dialect, Form};
use crate::files::notation::{DecimalMark, Number};
use crate::files::options::separator_of;
use crate::files::{FileOptions, Sheet, Unreadable};

/// Of two that fit equally well, the earlier is less likely to be part of the values.
pub const SEPARATORS: [u8; 4] = [b'\t', b'|', b';', b','];
const SAMPLED_LINES: usize = 100;

#[derive(Clone)]
pub struct Line {
    pub number: u64,
    pub cells: Vec<String>,
}

impl Line {
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The lines that hold anything but blanks and rules.
pub struct Sample {
    pub dialect: Dialect,
    /// The table stands in a frame of bars, as in an SAP list or in Markdown.
    pub is_framed: bool,
    pub lines: Vec<Line>,
}

/// Whether the cells of a line only draw a rule or a code fence.
pub fn is_rule<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let mut longest = 0;
    for cell in cells {
        if !cell.bytes().all(|byte| b"-=_+:|` ".contains(&byte)) {
            return false;
        }
        longest = longest.max(cell.len());
    }
    longest >= 3
}

/// The letters of a line, by which a page's title is known whatever its date and number.
pub fn letters<'a>(cells: impl Iterator<Item = &'a str>) -> impl Iterator<Item = u8> {
    cells.flat_map(str::bytes).filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

fn is_framed(head: &[u8]) -> bool {
    let lines = head
        .split(|byte| b"\r\n".contains(byte))
        .map(<[u8]>::trim_ascii)
        .filter(|line| line.contains(&b'|'));
    let framed: Vec<bool> =
        lines.take(SAMPLED_LINES).map(|line| matches!(line, [b'|', .., b'|'])).collect();
    framed.iter().filter(|&&is| is).count() * 2 > framed.len()
}

/// Refuses what is no table in text, before its lines are mistaken for one.
pub fn check_is_text(head: &[u8]) -> Result<(), Unreadable> {
    let start = &head[..head.len().min(4096)];
    let controls =
        start.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c".contains(&byte)).count();
    if controls > 3 && controls * 16 > start.len() || start.starts_with(b"%PDF") {
        let hint = "Supply CSV or xlsx. For UTF-16 without a byte order mark, set `encoding = \"utf-16le\"`.";
        let form_hint =
            "Choose a CSV file or a workbook. If it is UTF-16 text, choose that encoding.";
        Err(Unreadable::new("it is neither text nor a workbook", hint).with_form_hint(form_hint))
    } else {
        Ok(())
    }
}

impl Sample {
    pub fn of_sheet(head: &str) -> Sample {
        let separator = Sheet::SEPARATOR;
        let dialect = Dialect {
            separator,
            has_quotes: true,
            is_multiline: true,
            counts_rows: true,
            form: Form::Delimited,
        };
        Sample::split(head, dialect, false)
    }

    pub fn of_text(head: &str, separator: u8, options: &FileOptions) -> Sample {
        if separator == FileOptions::FIXED_WIDTH {
            return Sample::of_fixed_width(head, FixedColumns::find(head, true));
        }
        let is_framed = separator == b'|' && is_framed(head.as_bytes());
        let form = if is_framed && is_markdown(head) { Form::Markdown } else { Form::Delimited };
        let is_multiline = options.multiline != Some(false);
        let dialect =
            Dialect { separator, has_quotes: !is_framed, is_multiline, counts_rows: false, form };
        Sample::split(head, dialect, is_framed)
    }

    fn of_fixed_width(head: &str, columns: Option<FixedColumns>) -> Sample {
        let form = columns.map_or(Form::Delimited, |columns| Form::Fixed(Rc::new(columns)));
        let separator = FileOptions::FIXED_WIDTH;
        Sample::split(
            head,
            Dialect { separator, has_quotes: false, is_multiline: false, counts_rows: false, form },
            false,
        )
    }

    fn split(head: &str, dialect: Dialect, is_framed: bool) -> Sample {
        let mut block = Block::of(head.as_bytes());
        block.split(&dialect, &mut 1);
        let records = block.records.iter().filter(|record| {
            block.texts(record).any(|cell| !cell.is_empty()) && !is_rule(block.texts(record))
        });
        let line = |record| Line {
            cells: block.texts(record).map(String::from).collect(),
            number: record.line,
        };
        Sample { dialect, is_framed, lines: records.take(SAMPLED_LINES).map(line).collect() }
    }

    /// A sample for each separator that the file may have, the best first.
    pub fn candidates(head: &str, options: &FileOptions) -> Vec<Sample> {
        let first_line = head.split(['\r', '\n']).next().unwrap_or_default();
        let declared = first_line.strip_prefix("sep=").and_then(separator_of);
        let separators = declared.as_ref().map_or(&SEPARATORS[..], std::slice::from_ref);
        let mut samples: Vec<Sample> =
            separators.iter().map(|&separator| Sample::of_text(head, separator, options)).collect();
        for place in 0..samples.len() {
            let best =
                (place..samples.len()).rev().max_by_key(|&at| samples[at].fit()).unwrap_or(place);
            samples[place..=best].rotate_right(1);
        }
        if let Some(columns) =
            FixedColumns::find(head, false).filter(|_| declared.is_none() && !samples[0].is_framed)
        {
            samples.insert(0, Sample::of_fixed_width(head, Some(columns)));
        } else if declared.is_none() && !first_line.bytes().any(|byte| SEPARATORS.contains(&byte)) {
            let by_blanks = Sample::of_text(head, b' ', options);
            if by_blanks.is_table_of_words() {
                samples.insert(0, by_blanks);
            }
        }
        samples
    }

    /// Texts have blanks too, so blanks separate only where every line has as many, below a line of names.
    fn is_table_of_words(&self) -> bool {
        let [header, rows @ ..] = &self.lines[..] else { return false };
        let is_whole = |line: &Line| {
            line.filled().count() == header.cells.len() && line.cells.len() == header.cells.len()
        };
        let has_separator = |line: &Line| line.filled().any(|cell| cell.contains(['\t', ';', '|']));
        header.cells.len() > 2
            && holds_names(header)
            && rows.iter().all(|row| is_whole(row) && !has_separator(row))
            && rows.iter().any(|row| !holds_names(row))
    }

    /// The number of cells that most lines with a separator have, and how many lines those are.
    pub fn usual_width(&self) -> (usize, usize) {
        let widths = self.lines.iter().map(|line| line.cells.len()).filter(|&width| width > 1);
        let counted = widths
            .clone()
            .map(|width| (widths.clone().filter(|&other| other == width).count(), width));
        counted.max().map_or((1, 0), |(lines, width)| (width, lines))
    }

    /// How well the separator makes a table of the lines.
    fn fit(&self) -> usize {
        let table =
            &self.lines[self.lines.iter().take_while(|line| line.cells.len() == 1).count()..];
        let divided = table.iter().filter(|line| line.cells.len() > 1).count();
        let is_number =
            |line: &Line| Number::readings(line.cells.join(",").as_bytes()) != [None; 2];
        let is_column_of_numbers = self.dialect.separator == DecimalMark::Comma.byte()
            && table.len() < self.lines.len()
            && table.iter().all(is_number);
        if is_column_of_numbers || (divided * 2 <= table.len() && !self.is_framed) {
            return 0;
        }
        // Page titles outside a frame may outnumber a short list's lines.
        (divided + self.usual_width().1) * if self.is_framed { 4 } else { 1 }
    }
}
