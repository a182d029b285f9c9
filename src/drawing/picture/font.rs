//! Styles of text, and how wide text gets in them.
//!
//! SVG neither measures nor wraps text, and the reader's fonts are not known. So widths are
//! estimated letter by letter, and err on the wide side.

use super::palette::{self, Colour};
use crate::message::text::printable;

pub const SANS: &str = "Inter,system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif";
pub const MONO: &str = "'JetBrains Mono',ui-monospace,'SF Mono',Menlo,Consolas,monospace";

#[derive(Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub colour: Colour,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_mono: bool,
}

/// Text in one font. A line is a list of these.
pub type TextSpan = (Font, String);

impl Font {
    pub const BODY: Font = Font {
        size: 12.5,
        colour: palette::TEXT,
        is_bold: false,
        is_italic: false,
        is_underlined: false,
        is_mono: false,
    };
    pub const BOLD: Font = Font::BODY.bold();
    pub const MUTED: Font = Font::BODY.coloured(palette::MUTED);
    pub const SMALL: Font = Font::BODY.sized(11.5);
    pub const CELL: Font = Font { is_mono: true, ..Font::BODY.sized(12.0) };
    /// For a card's kind and a column's heading.
    pub const EYEBROW: Font = Font::MUTED.sized(10.5).bold();

    pub const fn sized(self, size: f64) -> Font {
        Font { size, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> Font {
        Font { colour, ..self }
    }

    pub const fn bold(self) -> Font {
        Font { is_bold: true, ..self }
    }

    /// How far the baseline lies below the middle of a line.
    pub fn baseline(self) -> f64 {
        self.size * 0.36
    }

    fn advance(self, letter: char) -> f64 {
        let share = match letter {
            // Accents that combine with the letter before them.
            '\u{300}'..='\u{36f}' => 0.0,
            // East Asian scripts and emoji, which take a square in any font.
            '\u{1100}'..='\u{11ff}' | '\u{2300}'.. => 1.2,
            _ if self.is_mono => return self.size * 0.605,
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '·' | '!' => 0.29,
            'f' | 'r' | 't' | '(' | ')' | '/' => 0.39,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.92,
            _ if letter.is_uppercase() => 0.69,
            _ if letter.is_lowercase() => 0.59,
            _ => 0.62,
        };
        self.size * share * if self.is_bold { 1.04 } else { 1.0 }
    }

    pub fn width(self, text: &str) -> f64 {
        printable(text).chars().map(|letter| self.advance(letter)).sum()
    }

    /// The text, ending in `…` where it would be wider than this.
    pub fn fitted(self, text: &str, width: f64) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        let mut room = width - self.advance('…');
        let mut start = String::new();
        for letter in printable(text).chars() {
            room -= self.advance(letter);
            if room < 0.0 {
                break;
            }
            start.push(letter);
        }
        start + "…"
    }
}

/// Breaks a line between words, and inside a word that is wider than all the room.
pub fn wrapped(line: &[TextSpan], width: f64) -> Vec<Vec<TextSpan>> {
    let mut letters: Vec<(&Font, char)> = Vec::new();
    for (font, text) in line {
        letters.extend(printable(text).chars().map(|letter| (font, letter)));
    }
    let mut lines = Vec::new();
    let mut rest = &letters[..];
    while !rest.is_empty() {
        let (taken, later) = rest.split_at(first_line_length(rest, width));
        let mut spans: Vec<TextSpan> = Vec::new();
        for &(font, letter) in taken {
            match spans.last_mut() {
                Some((last_font, text)) if last_font == font => text.push(letter),
                _ => spans.push((*font, letter.into())),
            }
        }
        lines.push(spans);
        rest = later;
    }
    lines
}

/// How many of the letters go on the first line. It is at least one.
fn first_line_length(letters: &[(&Font, char)], width: f64) -> usize {
    let mut room = width;
    let mut after_last_blank = None;
    for (at, &(font, letter)) in letters.iter().enumerate() {
        room -= font.advance(letter);
        if letter == ' ' {
            after_last_blank = Some(at + 1);
        } else if room < 0.0 {
            return after_last_blank.unwrap_or(at.max(1));
        }
    }
    letters.len()
}
