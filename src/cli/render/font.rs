//! Text styles, and how wide text gets in them. The reader's fonts are not known, so widths err on the wide side.

use stagelab::data::words::printable;
use unicode_width::UnicodeWidthChar;

pub const SANS: &str = "Inter,system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif";
pub const MONO: &str = "'JetBrains Mono',ui-monospace,Menlo,Consolas,monospace";

#[derive(Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f64,
    pub colour: &'static str,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_mono: bool,
}

impl Font {
    pub const BODY: Font = Font {
        size: 12.5,
        colour: "text",
        is_bold: false,
        is_italic: false,
        is_underlined: false,
        is_mono: false,
    };
    pub const MUTED: Font = Font::BODY.coloured("muted");
    pub const CELL: Font = Font { is_mono: true, ..Font::BODY.sized(12.0) };
    pub const EYEBROW: Font = Font::MUTED.sized(10.5).bold();

    pub const fn sized(self, size: f64) -> Font {
        Font { size, ..self }
    }

    pub const fn coloured(self, colour: &'static str) -> Font {
        Font { colour, ..self }
    }

    pub const fn bold(self) -> Font {
        Font { is_bold: true, ..self }
    }

    fn advance(self, letter: char) -> f64 {
        let share = match letter {
            _ if letter.width() == Some(0) => 0.0,
            _ if letter.width() == Some(2) => 1.2,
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
        let fits = |letter: &char| {
            room -= self.advance(*letter);
            room >= 0.0
        };
        printable(text).chars().take_while(fits).chain(['…']).collect()
    }
}

/// Pieces of text that follow each other, each in its own font.
pub type Line = Vec<(Font, String)>;

/// Breaks a line between words, and inside a word that is wider than all the room.
pub fn wrapped(line: &[(Font, String)], width: f64) -> Vec<Line> {
    let letters: Vec<(Font, char)> = line
        .iter()
        .flat_map(|(font, text)| {
            printable(text).chars().map(|letter| (*font, letter)).collect::<Vec<_>>()
        })
        .collect();
    let (mut lines, mut rest) = (Vec::new(), &letters[..]);
    while !rest.is_empty() {
        let mut room = width;
        let fitting = rest.iter().take_while(|(font, letter)| {
            room -= font.advance(*letter);
            room >= 0.0 || *letter == ' '
        });
        let fitting = fitting.count().max(1);
        let blank =
            rest[..fitting].iter().rposition(|own| own.1 == ' ').filter(|_| fitting < rest.len());
        let taken;
        (taken, rest) = rest.split_at(blank.map_or(fitting, |at| at + 1));
        let pieces = taken.chunk_by(|left, right| left.0 == right.0);
        lines.push(
            pieces.map(|piece| (piece[0].0, piece.iter().map(|own| own.1).collect())).collect(),
        );
    }
    lines
}
