//! `LTRIM` and `RTRIM`, whose pattern is a regular expression for the characters to remove.

use std::ops::RangeInclusive;

use crate::language::evaluator::{AbapValue, Evaluated, ExceptionCause, raise};
use crate::message;

/// What a regular expression for one character matches.
pub struct Characters(Vec<RangeInclusive<char>>);

impl Characters {
    pub fn parse(pattern: &str) -> Evaluated<Characters> {
        let unsupported =
            || raise(ExceptionCause::Argument, message!(TrimPatternUnsupported { pattern }));
        let letters: Vec<char> = pattern.chars().collect();
        let ranges = match letters[..] {
            // Trimming repeats anyway.
            ['[', ref class @ .., ']'] | ['[', ref class @ .., ']', '*' | '+'] => {
                ranges_of_class(class)
            }
            ['\\', letter] | ['\\', letter, '*' | '+'] => ranges_of_escape(letter),
            [letter] | [letter, '*' | '+'] if !r".^$|?*+()[]{}\".contains(letter) => {
                Some(vec![letter..=letter])
            }
            _ => None,
        };
        ranges.map(Characters).ok_or_else(unsupported)
    }

    /// The second argument, or else the blank.
    fn of(arguments: &[AbapValue]) -> Evaluated<Characters> {
        Characters::parse(arguments.get(1).map(AbapValue::text).as_deref().unwrap_or(" "))
    }

    fn contains(&self, letter: char) -> bool {
        self.0.iter().any(|range| range.contains(&letter))
    }
}

/// What `\s`, `\d` or an escaped mark matches.
fn ranges_of_escape(letter: char) -> Option<Vec<RangeInclusive<char>>> {
    match letter {
        's' => Some(vec![' '..=' ', '\t'..='\r']),
        'd' => Some(vec!['0'..='9']),
        _ => letter.is_ascii_punctuation().then(|| vec![letter..=letter]),
    }
}

/// What the inside of `[…]` matches. Nothing for a negated or nested class.
fn ranges_of_class(mut class: &[char]) -> Option<Vec<RangeInclusive<char>>> {
    let mut ranges = Vec::new();
    loop {
        class = match *class {
            [] => return Some(ranges),
            ['^' | '[' | ']', ..] => return None,
            ['\\', letter, ref rest @ ..] => {
                ranges.extend(ranges_of_escape(letter)?);
                rest
            }
            [first, '-', last, ref rest @ ..] => {
                ranges.push(first..=last);
                rest
            }
            [letter, ref rest @ ..] => {
                ranges.push(letter..=letter);
                rest
            }
        };
    }
}

pub fn trim_start(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let characters = Characters::of(arguments)?;
    Ok(arguments[0].text().trim_start_matches(|letter| characters.contains(letter)).into())
}

pub fn trim_end(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let characters = Characters::of(arguments)?;
    Ok(arguments[0].text().trim_end_matches(|letter| characters.contains(letter)).into())
}
