//! The comparisons `CO`, `CA`, `CS` and `CP`, and SQL's `LIKE`.

use super::library::{length, with_case};
use super::tree::Pattern;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    AnyRun,
    AnyOne,
    Exact(char),
    Folded(char),
}

/// Whether the text matches, and the value for `sy-fdpos`.
pub fn matches(pattern: Pattern, text: &str, other: &str) -> (bool, usize) {
    let found = match pattern {
        Pattern::Only => text.chars().position(|letter| !other.contains(letter)),
        Pattern::Any => text.chars().position(|letter| other.contains(letter)),
        Pattern::Substring => {
            let text = with_case(text, true);
            text.find(&with_case(other, true)).map(|at| length(&text[..at]))
        }
        Pattern::Wildcards { fixed_length } => {
            cover(text, &wildcards(other, |letter| Piece::Folded(fold(letter))), fixed_length)
        }
        Pattern::DatabaseWildcards => cover(text, &wildcards(other, Piece::Exact), false),
        Pattern::Like => {
            let piece = |letter| match letter {
                '%' => Piece::AnyRun,
                '_' => Piece::AnyOne,
                _ => Piece::Exact(letter),
            };
            cover(text, &other.trim_end_matches(' ').chars().map(piece).collect::<Vec<_>>(), false)
        }
    };
    (found.is_some() != (pattern == Pattern::Only), found.unwrap_or_else(|| length(text)))
}

fn fold(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// `plain` makes the piece for a character that is no wildcard.
fn wildcards(pattern: &str, plain: fn(char) -> Piece) -> Vec<Piece> {
    let (mut letters, mut pieces) = (pattern.chars(), Vec::new());
    while let Some(letter) = letters.next() {
        pieces.push(match letter {
            '*' => Piece::AnyRun,
            '+' => Piece::AnyOne,
            '#' => Piece::Exact(letters.next().unwrap_or(' ')),
            _ => plain(letter),
        });
    }
    pieces
}

/// Where the first piece after the leading `*` matches, if the pieces cover the whole text.
fn cover(text: &str, pieces: &[Piece], ignore_trailing_blanks: bool) -> Option<usize> {
    let letters: Vec<char> = text.chars().collect();
    let needed =
        if ignore_trailing_blanks { length(text.trim_end_matches(' ')) } else { letters.len() };
    let leading = pieces.iter().take_while(|&&piece| piece == Piece::AnyRun).count();
    let (mut piece, mut at, mut start) = (0, 0, 0);
    let mut retry = None;
    loop {
        if piece == leading && piece < pieces.len() {
            start = at;
        }
        let fits = match (pieces.get(piece), letters.get(at)) {
            (None, _) if at >= needed => return Some(start),
            (Some(Piece::AnyRun), _) => {
                piece += 1;
                retry = Some((piece, at));
                continue;
            }
            (Some(Piece::AnyOne), Some(_)) => true,
            (Some(Piece::Exact(wanted)), Some(letter)) => wanted == letter,
            (Some(Piece::Folded(wanted)), Some(&letter)) => *wanted == fold(letter),
            _ => false,
        };
        if fits {
            (piece, at) = (piece + 1, at + 1);
        } else {
            (piece, at) = retry
                .filter(|&(_, from)| from < letters.len())
                .map(|(piece, from)| (piece, from + 1))?;
            retry = Some((piece, at));
        }
    }
}
