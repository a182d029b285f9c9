//! Where each header, key and value of a valid TOML text stands. A parsed tree keeps one place for a
//! key, but dotted keys and headers repeat theirs.

use std::ops::Range;

use super::syntax::parse_value;

/// Keys from the root, with the position of each list item as a number.
pub type Path = Vec<String>;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// `[table]` or `[[table]]`, with the lines under it.
    Header,
    /// `key = value` on lines of its own.
    Line,
    /// Between braces or brackets.
    Inline,
}

pub struct Entry {
    pub path: Path,
    pub form: Form,
    /// The keys that are written here, each with the length of the path that ends in it.
    pub keys: Vec<(usize, Range<usize>)>,
    /// All of it. Headers and lines have their whole lines, and the comments right above them.
    pub span: Range<usize>,
    /// For a header, the lines under it.
    pub value: Range<usize>,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    entries: Vec<Entry>,
    /// Each list of tables, with the position of its latest.
    lists: Vec<(Path, usize)>,
}

/// In the order of the text, so a table comes before what it holds.
pub fn outline(text: &str) -> Vec<Entry> {
    let at = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut scanner = Scanner { text, at, entries: Vec::new(), lists: Vec::new() };
    let (mut header, mut start) = (None::<usize>, at);
    while scanner.at < text.len() {
        let index = scanner.entries.len();
        scanner.skip(" \t");
        match scanner.next() {
            b'#' => {
                scanner.end_line();
                continue;
            }
            b'\r' | b'\n' | 0 => {}
            b'[' => {
                scanner.header();
                header = Some(index);
            }
            _ => scanner.entry(
                header.map_or(Vec::new(), |at| scanner.entries[at].path.clone()),
                Form::Line,
                true,
            ),
        }
        scanner.end_line();
        if let Some(entry) = scanner.entries.get_mut(index) {
            entry.span = start..scanner.at;
            if let Some(at) = header {
                let table = &mut scanner.entries[at];
                table.value = if at == index { scanner.at } else { table.value.start }..scanner.at;
                table.span.end = scanner.at;
            }
        }
        start = scanner.at;
    }
    scanner.entries
}

impl Scanner<'_> {
    fn next(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    fn pass(&mut self, ends: impl Fn(char) -> bool) {
        self.at =
            self.text[self.at..].find(ends).map_or(self.text.len(), |length| self.at + length);
    }

    fn skip(&mut self, letters: &str) {
        self.pass(|letter| !letters.contains(letter));
    }

    fn end_line(&mut self) {
        self.pass(|letter| letter == '\n');
        self.at = self.text.len().min(self.at + 1);
    }

    /// Passes a string, or else a word up to one of `ends`.
    fn word(&mut self, ends: &str) {
        let (quote, bytes) = (self.next(), self.text.as_bytes());
        if !matches!(quote, b'"' | b'\'') {
            return self.pass(|letter| ends.contains(letter));
        }
        let fence = &[quote; 3][..if bytes[self.at..].starts_with(&[quote; 3]) { 3 } else { 1 }];
        self.at += fence.len();
        while !bytes[self.at..].starts_with(fence) {
            self.at += if quote == b'"' && self.next() == b'\\' { 2 } else { 1 };
        }
        self.pass(|letter| letter != char::from(quote));
    }

    fn keys(&mut self, path: &mut Path) -> Vec<(usize, Range<usize>)> {
        let mut keys = Vec::new();
        while keys.is_empty() || self.next() == b'.' {
            if let Some((_, latest)) =
                self.lists.iter().find(|list| list.0 == *path).filter(|_| !keys.is_empty())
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

    fn header(&mut self) {
        let (is_list, mut path) = (self.text[self.at..].starts_with("[["), Vec::new());
        self.skip("[");
        let keys = self.keys(&mut path);
        if is_list {
            let position =
                self.lists.iter().find(|list| list.0 == path).map_or(0, |list| list.1 + 1);
            self.lists.retain(|list| !list.0.starts_with(&path));
            self.lists.push((path.clone(), position));
            path.push(position.to_string());
        }
        self.entries.push(Entry { path, form: Form::Header, keys, span: 0..0, value: 0..0 });
    }

    fn entry(&mut self, mut path: Path, form: Form, has_key: bool) {
        let (index, start) = (self.entries.len(), self.at);
        let keys = if has_key { self.keys(&mut path) } else { Vec::new() };
        self.skip("= \t");
        let (value, opening) = (self.at, self.next());
        self.entries.push(Entry { path: path.clone(), form, keys, span: 0..0, value: 0..0 });
        if matches!(opening, b'[' | b'{') {
            self.at += 1;
            let mut position = 0;
            loop {
                self.skip(", \t\r\n");
                match self.next() {
                    b'#' => self.end_line(),
                    b']' | b'}' => break,
                    _ if opening == b'{' => self.entry(path.clone(), Form::Inline, true),
                    _ => {
                        self.entry(joined(&path, position), Form::Inline, false);
                        position += 1;
                    }
                }
            }
            self.at += 1;
        } else {
            self.word(",]}#\r\n");
        }
        let end = self.text[..self.at].trim_end().len();
        (self.entries[index].span, self.entries[index].value) = (start..end, value..end);
    }
}

pub fn joined(path: &[String], key: impl ToString) -> Path {
    [path, &[key.to_string()]].concat()
}
