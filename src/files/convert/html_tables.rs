//! Collects the tables of a web page from its tags.
//!
//! End tags are optional in HTML, so each start tag also ends what cannot contain it.

use calamine::DataRef;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::sheet_text::MAX_COLUMNS;
use crate::files::notation::{SpelledNumber, has_leading_zero};

pub struct HtmlTable {
    /// The text of the heading above it, or of its caption.
    pub heading: String,
    pub rows: Vec<Vec<HtmlCell>>,
}

pub struct HtmlCell {
    pub is_header: bool,
    /// How many columns it spans.
    pub columns: u32,
    /// How many rows it spans.
    pub rows: u32,
    pub text: String,
    /// Excel and LibreOffice write the exact number beside the one that they show.
    number: Option<f64>,
}

/// The tables that hold any text, in the order in which they end.
pub fn tables_of(page: &[u8]) -> Vec<HtmlTable> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut collector = TableCollector::default();
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match token {
            Token::String(text) => collector.add_text(&text),
            Token::StartTag(tag) => collector.start(&tag),
            Token::EndTag(tag) => collector.end(&tag.name),
            _ => {}
        }
    }
    let mut tables = collector.closed;
    tables.extend(collector.open);
    tables.retain(|table| table.rows.iter().flatten().any(|cell| !cell.text.trim().is_empty()));
    tables
}

#[derive(Default)]
struct TableCollector {
    /// A table may lie in a cell of another. The innermost is the last.
    open: Vec<HtmlTable>,
    closed: Vec<HtmlTable>,
    /// The latest heading, which the next table takes.
    heading: String,
    is_in_heading: bool,
    is_in_cell: bool,
    /// In a script or a style sheet.
    is_in_code: bool,
}

impl TableCollector {
    fn open_cell(&mut self) -> Option<&mut HtmlCell> {
        self.open.last_mut()?.rows.last_mut()?.last_mut().filter(|_| self.is_in_cell)
    }

    fn add_text(&mut self, text: &[u8]) {
        let is_in_code = self.is_in_code;
        if let Some(cell) = self.open_cell() {
            if !is_in_code {
                cell.text.push_str(&String::from_utf8_lossy(text));
            }
        } else if self.is_in_heading {
            self.heading.push_str(&String::from_utf8_lossy(text));
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        match &tag.name[..] {
            [b'h', b'1'..=b'6'] | b"caption" => {
                self.heading.clear();
                self.is_in_heading = true;
            }
            b"br" | b"p" | b"div" => {
                if let Some(cell) = self.open_cell() {
                    cell.text.push('\n');
                }
            }
            b"script" | b"style" => self.is_in_code = true,
            b"table" => {
                let heading = std::mem::take(&mut self.heading);
                self.open.push(HtmlTable { heading, rows: Vec::new() });
            }
            b"tr" => {
                if let Some(table) = self.open.last_mut() {
                    table.rows.push(Vec::new());
                }
                self.is_in_cell = false;
            }
            b"td" | b"th" => {
                let Some(table) = self.open.last_mut() else { return };
                let mut row = table.rows.pop().unwrap_or_default();
                row.push(HtmlCell::of(tag));
                table.rows.push(row);
                self.is_in_cell = true;
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &[u8]) {
        match name {
            [b'h', b'1'..=b'6'] => self.is_in_heading = false,
            b"caption" => {
                if let Some(table) = self.open.last_mut() {
                    table.heading = std::mem::take(&mut self.heading);
                }
                self.is_in_heading = false;
            }
            b"script" | b"style" => self.is_in_code = false,
            b"td" | b"th" | b"tr" => self.is_in_cell = false,
            b"table" => {
                self.closed.extend(self.open.pop());
                self.is_in_cell = false;
            }
            _ => {}
        }
    }
}

impl HtmlCell {
    fn of(tag: &StartTag<()>) -> HtmlCell {
        let attribute = |name: &[u8]| str::from_utf8(tag.attributes.get(name)?).ok().map(str::trim);
        let span = |name: &[u8]| {
            attribute(name).and_then(|text| text.parse().ok()).unwrap_or(1).clamp(1, MAX_COLUMNS)
        };
        let exact = attribute(b"x:num").or(attribute(b"sdval"));
        let number =
            exact.and_then(|text| text.parse::<f64>().ok()).filter(|number| number.is_finite());
        HtmlCell {
            is_header: &tag.name[..] == b"th",
            columns: span(b"colspan"),
            rows: span(b"rowspan"),
            text: String::new(),
            number,
        }
    }

    /// As a browser shows it, with one blank for each run of them.
    pub fn value(&self) -> DataRef<'static> {
        let text = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        // A date or a key with leading zeros has a number as well, but its text says more.
        let is_figure = SpelledNumber::is_spelled(&text) && !has_leading_zero(&text);
        match self.number.filter(|_| is_figure) {
            _ if text.is_empty() => DataRef::Empty,
            Some(number) => DataRef::Float(number),
            None => DataRef::String(text),
        }
    }
}
