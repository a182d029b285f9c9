//! Text whose columns are aligned with blanks, and have no separator.
//!
//! ```text
//! REGION    ITEM    AMOUNT
//! North     A       100,50
//! South     A     1.300,00
//!       ^^^^    ^^            the gutters: positions that are blank in every line
//! ```
//!
//! The positions that some line uses form *stripes*. Stripes that are the words of one text, or a
//! heading and its data, are joined, and what is left between them are the gutters.

use std::ops::Range;

use super::sampled_line::{SampledLine, is_rule, letters};
use super::total_words::has_total_word;
use crate::data::SharedSort;

const STUDIED_LINES: usize = 1000;
/// The header must be among this many first lines.
const SEARCHED_LINES: usize = 12;
const LONGEST_LINE: usize = 1 << 14;

pub struct FixedColumns {
    /// In characters from the start of a line.
    gutters: Vec<Range<usize>>,
    /// The letters of each line above the header. Such lines keep to no columns, and come again on
    /// each page.
    titles: Vec<Vec<u8>>,
}

/// Neighbouring positions at which some line has a character.
struct Stripe {
    positions: Range<usize>,
    has_heading: bool,
    has_data: bool,
}

impl FixedColumns {
    /// The columns that the start of a file shows. Unless `is_certain`, a file with separators
    /// shows none.
    pub fn find(head: &str, is_certain: bool) -> Option<FixedColumns> {
        // Most files have no padding at all, and are spared the rest.
        let has_padding = head.contains(' ') && head.contains("  ");
        if !is_certain && !has_padding {
            return None;
        }
        let whole_lines = &head[..head.rfind(['\r', '\n'])?];
        let is_content = |line: &&str| !line.trim().is_empty() && !is_rule(std::iter::once(*line));
        let lines = whole_lines.split(['\r', '\n']).map(without_page_break).filter(is_content);
        let lines: Vec<&str> = lines.take(STUDIED_LINES).collect();
        let has_long_line = lines.iter().any(|line| line.len() > LONGEST_LINE);
        if has_long_line || !(is_certain || may_be_aligned(&lines)) {
            return None;
        }

        // The header is the first of the lines of names that put most headings above data.
        let searched = lines.len().saturating_sub(1).min(SEARCHED_LINES);
        let headers = (0..searched).filter(|&at| is_names(lines[at]));
        let studied = headers.map(|header| FixedColumns::under_header(&lines, header));
        match studied.rev().max_by_key(|(headings, _)| *headings) {
            Some((headings, columns)) => (headings > 1 || is_certain).then_some(columns),
            None => FixedColumns::without_header(&lines),
        }
    }

    /// The columns if this line is the header, and how many of them have both a heading and data.
    fn under_header(lines: &[&str], header: usize) -> (usize, FixedColumns) {
        let titles = lines[..header].iter().map(|line| letters_of(line).collect()).collect();
        let mut columns = FixedColumns { gutters: Vec::new(), titles };
        let is_data =
            |line: &&str| *line != lines[header] && !columns.is_title(line) && !is_total(line);
        let mut data: Vec<&str> = lines[header + 1..].iter().copied().filter(is_data).collect();
        // A footer is prose, which would cover the gutters.
        if data.iter().filter(|line| is_padded(line)).count() * 2 > data.len() {
            data.retain(|line| is_padded(line));
        }
        let stripes = joined(stripes_of(lines[header], &data));
        columns.gutters = gaps(&stripes).collect();
        // Two blanks between headings divide columns even where a long cell reaches across them.
        for gap in gaps(&stripes_of(lines[header], &[])).filter(|gap| gap.len() > 1) {
            let overlaps = |gutter: &Range<usize>| gutter.start < gap.end && gap.start < gutter.end;
            if !columns.gutters.iter().any(overlaps) {
                columns.gutters.push(gap);
            }
        }
        columns.gutters.shared_sort_by_key(|gutter| gutter.start);
        let headings =
            stripes.iter().filter(|stripe| stripe.has_heading && stripe.has_data).count();
        (headings, columns)
    }

    /// With no headings to go by, a single blank is taken to be part of a text.
    fn without_header(lines: &[&str]) -> Option<FixedColumns> {
        let gutters: Vec<Range<usize>> =
            gaps(&stripes_of("", lines)).filter(|gap| gap.len() > 1).collect();
        let has_commas = lines.iter().all(|line| line.contains(", ") || line.contains(" ,"));
        (!gutters.is_empty() && !has_commas).then_some(FixedColumns { gutters, titles: Vec::new() })
    }

    fn is_title(&self, line: &str) -> bool {
        let is_same =
            |title: &Vec<u8>| !title.is_empty() && letters_of(line).eq(title.iter().copied());
        self.titles.iter().any(is_same)
    }

    /// The bytes of each cell. `None` for a line that does not keep to the columns.
    pub fn cut(&self, line: &str) -> Option<Vec<Range<usize>>> {
        if self.is_title(line) {
            return None;
        }
        let indent = line.len() - without_page_break(line).len();
        let characters: Vec<(usize, char)> = line.char_indices().skip(indent).collect();
        let is_blank = |position: usize| {
            characters.get(position).is_none_or(|(_, character)| *character == ' ')
        };
        let mut cells = Vec::new();
        let mut start = indent;
        let mut covered_cells = 0;
        for gutter in &self.gutters {
            // A later line may have a longer cell, on either side. Two blanks are a safer place
            // than one.
            let wide_gap =
                gutter.clone().find(|&position| is_blank(position) && is_blank(position + 1));
            match wide_gap.or_else(|| gutter.clone().rfind(|&position| is_blank(position))) {
                Some(position) => {
                    let end = characters.get(position).map_or(line.len(), |(byte, _)| *byte);
                    cells.push(start..end);
                    cells.extend(std::iter::repeat_n(end..end, std::mem::take(&mut covered_cells)));
                    start = end;
                }
                // The label of a total may run across the columns that its line leaves blank.
                None if is_total(line) => covered_cells += 1,
                None => return None,
            }
        }
        cells.push(start..line.len());
        (covered_cells == 0).then_some(cells)
    }
}

fn without_page_break(line: &str) -> &str {
    line.trim_start_matches('\x0c')
}

fn letters_of(line: &str) -> impl Iterator<Item = u8> {
    letters(std::iter::once(line))
}

fn is_padded(line: &str) -> bool {
    line.trim().contains("  ")
}

fn is_total(line: &str) -> bool {
    line.split("  ").any(has_total_word)
}

fn is_names(line: &str) -> bool {
    SampledLine::new(0, &line.split_whitespace().collect::<Vec<_>>()).holds_names()
}

/// Commas say little, since numbers and names have them too. It takes a header with as many to make
/// CSV.
fn may_be_aligned(lines: &[&str]) -> bool {
    let with_separator = lines.iter().filter(|line| line.contains(['\t', ';', '|'])).count();
    if with_separator * 2 >= lines.len() || !lines.iter().any(|line| line.split(',').any(is_padded))
    {
        return false;
    }
    let most_have_commas =
        lines.iter().filter(|line| has_comma_outside_number(line)).count() * 2 > lines.len();
    let is_csv_header = |line: &&str| {
        has_comma_outside_number(line) && is_names(line) && !line.split(',').any(is_padded)
    };
    !(most_have_commas && lines.iter().take(SEARCHED_LINES).any(is_csv_header))
}

fn has_comma_outside_number(line: &str) -> bool {
    let is_such_comma = |around: &[u8]| {
        around[1] == b',' && !(around[0].is_ascii_digit() && around[2].is_ascii_digit())
    };
    line.as_bytes().windows(3).any(is_such_comma)
}

/// For each position, whether any of the lines has a character there.
fn used_positions(lines: &[&str]) -> Vec<bool> {
    let mut is_used = Vec::new();
    for (position, character) in lines.iter().flat_map(|line| line.chars().enumerate()) {
        is_used.resize(is_used.len().max(position + 1), false);
        is_used[position] |= character != ' ';
    }
    is_used
}

fn stripes_of(header: &str, data: &[&str]) -> Vec<Stripe> {
    let in_header = used_positions(&[header]);
    let in_data = used_positions(data);
    let mut stripes: Vec<Stripe> = Vec::new();
    for position in 0..in_header.len().max(in_data.len()) {
        let has_heading = in_header.get(position) == Some(&true);
        let has_data = in_data.get(position) == Some(&true);
        let stripe = Stripe { positions: position..position + 1, has_heading, has_data };
        match stripes.last_mut() {
            _ if !has_heading && !has_data => {}
            Some(last) if last.positions.end == position => last.absorb(stripe),
            _ => stripes.push(stripe),
        }
    }
    stripes
}

/// Joins the stripes that are parts of one column: the words of a text or heading, and a heading
/// with its data.
fn joined(stripes: Vec<Stripe>) -> Vec<Stripe> {
    let mut columns: Vec<Stripe> = Vec::new();
    for right in stripes {
        let belongs_to = |left: &Stripe| {
            let is_next_word = right.positions.start == left.positions.end + 1;
            (is_next_word && !(right.has_heading && right.has_data && left.has_data))
                || (!left.has_data && !right.has_heading)
                || (!left.has_heading && !right.has_data)
        };
        match columns.last_mut() {
            Some(left) if belongs_to(left) => left.absorb(right),
            _ => columns.push(right),
        }
    }
    columns
}

fn gaps(stripes: &[Stripe]) -> impl Iterator<Item = Range<usize>> {
    stripes.windows(2).map(|pair| pair[0].positions.end..pair[1].positions.start)
}

impl Stripe {
    fn absorb(&mut self, right: Stripe) {
        self.positions.end = right.positions.end;
        self.has_heading |= right.has_heading;
        self.has_data |= right.has_data;
    }
}
