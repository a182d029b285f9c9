//! A scenario's Markdown, reduced to what the page shows of it: HTML stays text, and nothing is loaded.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use stagelab::data::words::printable;

use super::font::{Font, Line};

enum Piece {
    Text(String),
    Code(String),
    /// The start or the end of such text.
    Strong,
    Emphasis,
    LinkStart,
    LinkEnd(String),
    Break,
}

#[derive(Default)]
pub struct Paragraph {
    /// `- ` or `1. ` for the item of a list. Nested lists are flattened.
    marker: String,
    is_code: bool,
    pieces: Vec<Piece>,
}

pub fn paragraphs(markdown: &str) -> Vec<Paragraph> {
    let (mut done, mut open) = (Vec::new(), Paragraph::default());
    let (mut lists, mut links) = (Vec::new(), Vec::new());
    let mut close =
        |open: &mut Paragraph| done.extend((!open.pieces.is_empty()).then(|| std::mem::take(open)));
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Strong | Tag::Heading { .. }) | Event::End(TagEnd::Strong) => {
                open.pieces.push(Piece::Strong)
            }
            Event::End(TagEnd::Heading(_)) => {
                open.pieces.push(Piece::Strong);
                close(&mut open);
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                open.pieces.push(Piece::Emphasis)
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let is_web = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                open.pieces.extend(is_web.then_some(Piece::LinkStart));
                links.push(is_web.then(|| Piece::LinkEnd(dest_url.into_string())));
            }
            Event::End(TagEnd::Link) => open.pieces.extend(links.pop().flatten()),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {}
            Event::Start(tag) => {
                close(&mut open);
                open.is_code = matches!(tag, Tag::CodeBlock(_));
                match (tag, lists.last_mut()) {
                    (Tag::List(first), _) => lists.push(first),
                    (Tag::Item, Some(Some(number))) => {
                        (open.marker, *number) = (format!("{number}. "), *number + 1)
                    }
                    (Tag::Item, _) => open.marker = "- ".into(),
                    _ => {}
                }
            }
            Event::End(tag) => {
                close(&mut open);
                open = Paragraph::default();
                lists.pop_if(|_| matches!(tag, TagEnd::List(_)));
            }
            Event::Text(text) if open.is_code => open.pieces.push(Piece::Text(text.into_string())),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                match open.pieces.last_mut() {
                    Some(Piece::Text(before)) => *before += &text.replace('\n', " "),
                    _ => open.pieces.push(Piece::Text(text.replace('\n', " "))),
                }
            }
            Event::Code(code) => open.pieces.push(Piece::Code(code.into_string())),
            Event::HardBreak => open.pieces.push(Piece::Break),
            Event::SoftBreak => open.pieces.push(Piece::Text(" ".into())),
            _ => {}
        }
    }
    done
}

impl Paragraph {
    fn code_lines(&self) -> Vec<String> {
        let texts = self
            .pieces
            .iter()
            .filter_map(|piece| if let Piece::Text(text) = piece { Some(&**text) } else { None });
        texts.collect::<String>().lines().map(printable).collect()
    }

    pub fn lines(&self, mut font: Font) -> Vec<Line> {
        let code = |font: Font| Font { is_mono: true, ..font.sized(font.size - 1.0) };
        if self.is_code {
            return self.code_lines().into_iter().map(|line| vec![(code(font), line)]).collect();
        }
        let (mut lines, mut line) = (Vec::new(), vec![(font, self.marker.replace('-', "•"))]);
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => line.push((font, text.clone())),
                Piece::Code(text) => line.push((code(font), text.clone())),
                Piece::Strong => font.is_bold ^= true,
                Piece::Emphasis => font.is_italic ^= true,
                Piece::Break => lines.push(std::mem::take(&mut line)),
                Piece::LinkStart | Piece::LinkEnd(_) => {}
            }
        }
        lines.push(line);
        lines
    }

    /// Its lines. None of them can open a block that takes in what follows.
    pub fn markdown(&self) -> Vec<String> {
        if self.is_code {
            let lines = self.code_lines();
            let fence = "`".repeat(3.max(longest_ticks(&lines.join("\n")) + 1));
            return [vec![fence.clone()], lines, vec![fence]].concat();
        }
        let mut line = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => line += &escaped(text),
                Piece::Code(text) => line += &code_span(text),
                Piece::Strong => line += "**",
                Piece::Emphasis => line += "*",
                Piece::Break => line += " ",
                Piece::LinkStart if line.ends_with('!') => {
                    line.replace_range(line.len() - 1.., "\\![")
                }
                Piece::LinkStart => line += "[",
                Piece::LinkEnd(address) => {
                    line += &format!("]({})", encoded(address, ":/?#&=%+,;@"))
                }
            }
        }
        vec![format!("{}{}", self.marker, line.trim_start())]
    }
}

fn longest_ticks(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}

fn code_span(text: &str) -> String {
    match text.contains('`') {
        true => escaped(text),
        false => format!("`{}`", printable(text)),
    }
}

/// One of the engine's sentences, with what it has between backticks set as code.
pub fn sentence(text: &str) -> String {
    let parts: Vec<&str> = text.split('`').collect();
    if parts.len().is_multiple_of(2) || text.contains("``") {
        return escaped(text);
    }
    parts.iter().zip([escaped, code_span].iter().cycle()).map(|(part, write)| write(part)).collect()
}

/// Text that Markdown shows as it is, also at the start of a line or in a table.
pub fn escaped(text: &str) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    let is_word = |at: Option<usize>| {
        at.and_then(|at| letters.get(at)).is_some_and(|own| own.is_alphanumeric())
    };
    let start = letters.iter().position(|letter| *letter != ' ' && !letter.is_ascii_digit());
    let mut safe = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | ']' | '|' | '#' | '{' | '}' => true,
            '_' => !is_word(at.checked_sub(1)) || !is_word(Some(at + 1)),
            '-' | '+' | '.' | ')' => {
                start == Some(at) && !is_word(Some(at + 1)) && (at > 0 || "-+".contains(letter))
            }
            _ => false,
        };
        // Not every dialect takes a backslash before these.
        match letter {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '~' | '$' => safe += &format!("&#{};", u32::from(letter)),
            _ => safe.extend(is_markup.then_some('\\').into_iter().chain([letter])),
        }
    }
    safe
}

/// Percent-encodes all but plain letters and those that are `kept`.
pub fn encoded(address: &str, kept: &str) -> String {
    let is_plain = |byte: u8| {
        byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) || kept.as_bytes().contains(&byte)
    };
    address
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}
