//! `LTRIM` and `RTRIM`, whose pattern is a regular expression for the characters to remove.

use std::ops::RangeInclusive;

use crate::data::words::quoted;
use crate::language::evaluator::{Cause, Run, Value, stop};

/// What a regular expression for one character matches.
pub struct Characters(Vec<RangeInclusive<char>>);

impl Characters {
    pub fn parse(pattern: &str) -> Run<Characters> {
        let unsupported =
            || stop(Cause::Argument, &format!("the pattern {} is not supported", quoted(pattern)));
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
    fn of(arguments: &[Value]) -> Run<Characters> {
        Characters::parse(arguments.get(1).map(Value::text).as_deref().unwrap_or(" "))
    }

    fn contains(&self, letter: char) -> bool {
        self.0.iter().any(|range| range.contains(&letter))
    }
}

fn ranges_of_escape(letter: char) -> Option<Vec<RangeInclusive<char>>> {
    match letter {
        's' => Some(vec![' '..=' ', '\t'..='\r']),
        'd' => Some(vec!['0'..='9']),
        _ => letter.is_ascii_punctuation().then(|| vec![letter..=letter]),
    }
}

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

pub fn trim_start(arguments: &[Value]) -> Run<Value> {
    let characters = Characters::of(arguments)?;
    Ok(arguments[0].text().trim_start_matches(|letter| characters.contains(letter)).into())
}

pub fn trim_end(arguments: &[Value]) -> Run<Value> {
    let characters = Characters::of(arguments)?;
    Ok(arguments[0].text().trim_end_matches(|letter| characters.contains(letter)).into())
}
