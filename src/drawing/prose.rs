//! A scenario's Markdown (`about` and `say`), reduced to flat paragraphs that are safe anywhere.
//!
//! HTML stays text, an image becomes its description, a heading becomes a bold paragraph, and only
//! links to the web are kept. So nothing that is written from these paragraphs runs or loads.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::message::text::printable;

#[derive(Default)]
pub struct Paragraph {
    /// `- ` or `1. ` for the item of a list. Nested lists are flattened.
    pub marker: String,
    /// Whether it is a block of code, whose text keeps its line breaks.
    pub is_code: bool,
    pub inlines: Vec<Inline>,
}

pub enum Inline {
    Text(String),
    Code(String),
    /// Begins bold text, or ends it.
    Strong,
    /// Begins italic text, or ends it.
    Emphasis,
    LinkStart,
    /// Has the link's address.
    LinkEnd(String),
    Break,
}

impl Paragraph {
    /// The lines of a block of code.
    pub fn code_lines(&self) -> Vec<String> {
        let mut code = String::new();
        for inline in &self.inlines {
            if let Inline::Text(text) = inline {
                code += text;
            }
        }
        code.lines().map(printable).collect()
    }
}

pub fn is_web_address(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

pub fn paragraphs(markdown: &str) -> Vec<Paragraph> {
    let mut reader = ProseReader::default();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => reader.text(&text),
            Event::SoftBreak => reader.open.inlines.push(Inline::Text(" ".into())),
            Event::Code(code) => reader.open.inlines.push(Inline::Code(code.into_string())),
            Event::HardBreak => reader.open.inlines.push(Inline::Break),
            _ => {}
        }
    }
    reader.closed
}

#[derive(Default)]
struct ProseReader {
    closed: Vec<Paragraph>,
    open: Paragraph,
    /// For each list that has begun, the number of its next item. A list of bullets has none.
    lists: Vec<Option<u64>>,
    /// For each link that has begun, its address if it is kept.
    links: Vec<Option<String>>,
}

impl ProseReader {
    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong | Tag::Heading { .. } => self.open.inlines.push(Inline::Strong),
            Tag::Emphasis => self.open.inlines.push(Inline::Emphasis),
            Tag::Link { dest_url, .. } if is_web_address(&dest_url) => {
                self.open.inlines.push(Inline::LinkStart);
                self.links.push(Some(dest_url.into_string()));
            }
            Tag::Link { .. } => self.links.push(None),
            Tag::Image { .. } => {}
            block => self.start_block(block),
        }
    }

    fn start_block(&mut self, block: Tag) {
        self.close_paragraph();
        self.open.is_code = matches!(block, Tag::CodeBlock(_));
        match (block, self.lists.last_mut()) {
            (Tag::List(first), _) => self.lists.push(first),
            (Tag::Item, Some(Some(number))) => {
                self.open.marker = format!("{number}. ");
                *number += 1;
            }
            (Tag::Item, _) => self.open.marker = "- ".into(),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.open.inlines.push(Inline::Strong),
            TagEnd::Emphasis => self.open.inlines.push(Inline::Emphasis),
            TagEnd::Link => {
                self.open.inlines.extend(self.links.pop().flatten().map(Inline::LinkEnd))
            }
            TagEnd::Image => {}
            TagEnd::Heading(_) => {
                self.open.inlines.push(Inline::Strong);
                self.close_paragraph();
            }
            block => {
                self.close_paragraph();
                self.open = Paragraph::default();
                self.lists.pop_if(|_| matches!(block, TagEnd::List(_)));
            }
        }
    }

    fn text(&mut self, text: &str) {
        let text = if self.open.is_code { text.to_owned() } else { text.replace('\n', " ") };
        match self.open.inlines.last_mut() {
            Some(Inline::Text(before)) => *before += &text,
            _ => self.open.inlines.push(Inline::Text(text)),
        }
    }

    /// An empty paragraph stays open, so that an item's marker waits for the item's text.
    fn close_paragraph(&mut self) {
        if !self.open.inlines.is_empty() {
            self.closed.push(std::mem::take(&mut self.open));
        }
    }
}

/// One of Stagelab's own sentences in parts, each with whether it stood between backticks and so is
/// code. A sentence whose backticks do not pair up, as when a user's value has one, stays whole.
pub fn code_parts(sentence: &str) -> Vec<(&str, bool)> {
    let parts: Vec<_> = sentence.split('`').zip([false, true].into_iter().cycle()).collect();
    if parts.len().is_multiple_of(2) || sentence.contains("``") {
        return vec![(sentence, false)];
    }
    parts
}

/// Words that begin a sentence or a label: `line 3` as `Line 3`.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
