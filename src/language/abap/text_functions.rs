//! What `TRANSLATE`, `REPLACE` and `SHIFT` do while a routine runs. The first argument of each
//! function is the text.

use crate::language::evaluator::library::{
    self, after, first, length, replaced, spaces, with_case,
};
use crate::language::evaluator::{AbapValue, Evaluated, ExceptionCause, raise};
use crate::message;

/// Only so many characters of a mask count, which bounds the work for each character of the text.
const MASK_LENGTH: usize = 2000;

/// `TRANSLATE … USING`, whose mask has pairs of an old and a new character.
pub fn translate(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let pairs: Vec<char> = arguments[1].text().chars().take(MASK_LENGTH).collect();
    let change = |letter| {
        pairs.chunks_exact(2).find(|pair| pair[0] == letter).map_or(letter, |pair| pair[1])
    };
    Ok(arguments[0].text().chars().map(change).collect::<String>().into())
}

/// Text, old, new, whether to replace all, and whether to ignore case.
pub fn replace(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let limit = if arguments[3].whole()? == 1 { usize::MAX } else { 1 };
    let text = arguments[0].text();
    let old = arguments[1].text();
    let new = arguments[2].text();
    if !old.is_empty() {
        return Ok(replaced(&text, &old, &new, limit, arguments[4].whole()? == 1)?.into());
    }
    if limit > 1 {
        return Err(raise(ExceptionCause::EndlessReplace, message!(ReplacedTextEmpty)));
    }

    // An empty text is found before the first character.
    library::check_length(new.len() + text.len())?;
    Ok([&*new, &*text].concat().into())
}

/// Text, old, and whether to ignore case: 0 if it occurs, and otherwise 4.
pub fn occurs(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let old = arguments[1].text();
    let found = if arguments[2].whole()? == 1 {
        with_case(&text, true).contains(&with_case(&old, true))
    } else {
        text.contains(&*old)
    };
    Ok(AbapValue::integer(if found { 0 } else { 4 }))
}

/// `BY n PLACES`. A negative number shifts nothing.
pub fn places(value: &AbapValue) -> Evaluated<usize> {
    Ok(value.whole()?.max(0) as usize)
}

/// `SHIFT … CIRCULAR`.
pub fn rotate(arguments: &[AbapValue], to_the_right: bool) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let whole = length(&text).max(1);
    let count = places(&arguments[1])? % whole;
    let head = if to_the_right { whole - count } else { count };
    Ok([after(&text, head), first(&text, head)].concat().into())
}

pub fn delete_leading(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let mask = arguments[1].text();
    Ok(arguments[0]
        .text()
        .trim_start_matches(|letter| first(&mask, MASK_LENGTH).contains(letter))
        .into())
}

/// The rest moves to the right, so the text keeps its length.
pub fn delete_trailing(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let mask = arguments[1].text();
    let kept = text.trim_end_matches(|letter| first(&mask, MASK_LENGTH).contains(letter));
    Ok((spaces(length(&text) - length(kept))? + kept).into())
}
