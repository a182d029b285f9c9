//! Finds where each header, key and value of a valid TOML text stands.
//!
//! A parsed tree keeps one place for each key, but the text may spell a key many times: in
//! `dtp.A.source = …` and `[dtp.A.filter]`, the name `A` stands twice. Renaming and deleting need
//! every such place. The outline has an entry for each header, each line, and each item between
//! brackets or braces.

use std::ops::Range;

use super::syntax::parse_value;

/// Keys from the root, with the position of each list item as a number.
pub type Path = Vec<String>;

#[derive(Clone, Copy, PartialEq)]
pub enum EntryStyle {
    /// `[table]` or `[[table]]`, with the lines under it.
    Header,
    /// `key = value` on lines of its own.
    Line,
    /// Between braces or brackets.
    Inline,
}

pub struct OutlineEntry {
    pub path: Path,
    pub style: EntryStyle,
    /// The keys that are written here, each with the length of the path that ends in it.
    pub keys: Vec<(usize, Range<usize>)>,
    /// The whole entry. For a header or a line, that includes the comments right above it.
    pub span: Range<usize>,
    /// The value. For a header, the lines under it.
    pub value: Range<usize>,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    entries: Vec<OutlineEntry>,
    /// The path of each `[[list]]` so far, with the position of its latest table.
    lists: Vec<(Path, usize)>,
}

/// The entries in the order of the text, so a table comes before what it holds.
pub fn outline(text: &str) -> Vec<OutlineEntry> {
    let after_byte_order_mark = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut scanner =
        Scanner { text, at: after_byte_order_mark, entries: Vec::new(), lists: Vec::new() };
    // The position among the entries of the header that the present line stands under.
    let mut header: Option<usize> = None;
    // Where the next entry's span begins. Comment lines do not move it, and blank lines do.
    let mut start = scanner.at;
    while scanner.at < text.len() {
        let index = scanner.entries.len();
        scanner.skip(" \t");
        match scanner.peek() {
            b'#' => {
                scanner.end_line();
                continue;
            }
            b'\r' | b'\n' | 0 => {}
            b'[' => {
                scanner.header();
                header = Some(index);
            }
            _ => {
                let table = header.map_or(Vec::new(), |at| scanner.entries[at].path.clone());
                scanner.entry(table, EntryStyle::Line, true);
            }
        }
        scanner.end_line();

        // The entry takes its whole line, and its header grows to include that line.
        if let Some(entry) = scanner.entries.get_mut(index) {
            entry.span = start..scanner.at;
            if let Some(at) = header {
                let table = &mut scanner.entries[at];
                if at == index {
                    table.value.start = scanner.at;
                }
                table.value.end = scanner.at;
                table.span.end = scanner.at;
            }
        }
        start = scanner.at;
    }
    scanner.entries
}

impl Scanner<'_> {
    /// The next byte, or 0 at the end of the text.
    fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    fn advance_to(&mut self, ends: impl Fn(char) -> bool) {
        self.at =
            self.text[self.at..].find(ends).map_or(self.text.len(), |length| self.at + length);
    }

    fn skip(&mut self, letters: &str) {
        self.advance_to(|letter| !letters.contains(letter));
    }

    fn end_line(&mut self) {
        self.advance_to(|letter| letter == '\n');
        self.at = self.text.len().min(self.at + 1);
    }

    /// Passes a string, or else a word up to one of `ends`.
    fn word(&mut self, ends: &str) {
        let quote = self.peek();
        let bytes = self.text.as_bytes();
        if !matches!(quote, b'"' | b'\'') {
            return self.advance_to(|letter| ends.contains(letter));
        }
        let triple = [quote; 3];
        let fence = if bytes[self.at..].starts_with(&triple) { &triple[..] } else { &triple[..1] };
        self.at += fence.len();
        while !bytes[self.at..].starts_with(fence) {
            self.at += if quote == b'"' && self.peek() == b'\\' { 2 } else { 1 };
        }
        // A text between triple quotes may itself end in a quote or two.
        self.advance_to(|letter| letter != char::from(quote));
    }

    /// Passes a dotted key such as `a."b".c`, and adds its parts to `path`.
    fn keys(&mut self, path: &mut Path) -> Vec<(usize, Range<usize>)> {
        let mut keys = Vec::new();
        while keys.is_empty() || self.peek() == b'.' {
            // `[step.where]` belongs to the latest `[[step]]`.
            if !keys.is_empty()
                && let Some(latest) = self.latest_in_list(path)
            {
                path.push(latest.to_string());
            }
            self.skip(". \t");
            let start = self.at;
            self.word(". \t=]");
            let key = &self.text[start..self.at];
            let is_quoted = key.starts_with(['"', '\'']);
            path.push(if is_quoted {
                parse_value(key).scalar().unwrap_or_default().into()
            } else {
                key.into()
            });
            keys.push((path.len(), start..self.at));
            self.skip(" \t");
        }
        keys
    }

    /// The position of the latest table of the `[[list]]` at this path, if there is such a list.
    fn latest_in_list(&self, path: &Path) -> Option<usize> {
        self.lists.iter().find(|(list, _)| list == path).map(|&(_, latest)| latest)
    }

    fn header(&mut self) {
        let is_list = self.text[self.at..].starts_with("[[");
        let mut path = Vec::new();
        self.skip("[");
        let keys = self.keys(&mut path);
        if is_list {
            let position = self.latest_in_list(&path).map_or(0, |latest| latest + 1);
            // The lists within the previous table have ended with it.
            self.lists.retain(|list| !list.0.starts_with(&path));
            self.lists.push((path.clone(), position));
            path.push(position.to_string());
        }
        self.entries.push(OutlineEntry {
            path,
            style: EntryStyle::Header,
            keys,
            span: 0..0,
            value: 0..0,
        });
    }

    /// Passes `key = value`, or an item of a list, with all that the value holds.
    fn entry(&mut self, mut path: Path, style: EntryStyle, has_key: bool) {
        let index = self.entries.len();
        let start = self.at;
        let keys = if has_key { self.keys(&mut path) } else { Vec::new() };
        self.skip("= \t");
        let value_start = self.at;
        let opening = self.peek();
        self.entries.push(OutlineEntry {
            path: path.clone(),
            style,
            keys,
            span: 0..0,
            value: 0..0,
        });
        if matches!(opening, b'[' | b'{') {
            self.at += 1;
            let mut position = 0;
            loop {
                self.skip(", \t\r\n");
                match self.peek() {
                    b'#' => self.end_line(),
                    b']' | b'}' => break,
                    _ if opening == b'{' => self.entry(path.clone(), EntryStyle::Inline, true),
                    _ => {
                        self.entry(joined(&path, position), EntryStyle::Inline, false);
                        position += 1;
                    }
                }
            }
            self.at += 1;
        } else {
            self.word(",]}#\r\n");
        }
        let end = self.text[..self.at].trim_end().len();
        self.entries[index].span = start..end;
        self.entries[index].value = value_start..end;
    }
}

pub fn joined(path: &[String], key: impl ToString) -> Path {
    [path, &[key.to_string()]].concat()
}
