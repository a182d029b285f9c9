//! Functions on texts and numbers that formulas and ABAP share. Lengths and offsets count characters.

use std::cmp::Ordering;

use super::{Cause, Number, Run, Stop, Value, stop};

const MAX_BYTES: usize = 1_000_000;

pub fn check_length(bytes: usize) -> Run<()> {
    if bytes > MAX_BYTES {
        Err(stop(Cause::Memory, "a string grows beyond 1,000,000 bytes"))
    } else {
        Ok(())
    }
}

pub fn repeated(text: &str, times: usize) -> Run<String> {
    check_length(text.len().saturating_mul(times))?;
    Ok(text.repeat(times))
}

pub fn spaces(count: usize) -> Run<String> {
    repeated(" ", count)
}

pub fn length(text: &str) -> usize {
    text.chars().count()
}

/// The first characters, or all if there are fewer.
pub fn first(text: &str, count: usize) -> &str {
    match text.get(..count) {
        Some(start) if start.is_ascii() => start,
        _ => text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end]),
    }
}

/// What is left without the first characters.
pub fn after(text: &str, count: usize) -> &str {
    &text[first(text, count).len()..]
}

pub fn padded(text: &str, width: usize) -> Run<String> {
    Ok(text.to_owned() + &spaces(width.saturating_sub(length(text)))?)
}

pub fn out_of_bounds(offset: usize, count: usize, whole: usize) -> Box<Stop> {
    stop(
        Cause::Bounds,
        &format!("offset {offset} and length {count} do not lie within a text of length {whole}"),
    )
}

/// Changes the case of each character that has one counterpart, so that `ß` stays and no length changes.
pub fn with_case(text: &str, upper: bool) -> String {
    if text.is_ascii() {
        return if upper { text.to_ascii_uppercase() } else { text.to_ascii_lowercase() };
    }
    let change = |letter: char| match (letter.to_uppercase(), letter.to_lowercase()) {
        (mut changed, _) if upper && changed.len() == 1 => changed.next().unwrap_or(letter),
        (_, mut changed) if !upper && changed.len() == 1 => changed.next().unwrap_or(letter),
        _ => letter,
    };
    text.chars().map(change).collect()
}

/// Replaces the first `limit` occurrences. An empty `old` occurs nowhere.
pub fn replaced(text: &str, old: &str, new: &str, limit: usize, any_case: bool) -> Run<String> {
    let folded = any_case.then(|| (with_case(text, true), with_case(old, true)));
    let (searched, sought) = folded.as_ref().map_or((text, old), |(text, old)| (text, old));
    let (mut result, mut rest) = (String::new(), text);
    let mut done = 0;
    for (at, _) in searched.match_indices(sought).take(if old.is_empty() { 0 } else { limit }) {
        let kept = first(rest, length(&searched[done..at]));
        result.extend([kept, new]);
        check_length(result.len())?;
        (rest, done) = (after(&rest[kept.len()..], length(old)), at + sought.len());
    }
    Ok(result + rest)
}

pub fn upper(arguments: &[Value]) -> Run<Value> {
    Ok(with_case(&arguments[0].text(), true).into())
}

pub fn lower(arguments: &[Value]) -> Run<Value> {
    Ok(with_case(&arguments[0].text(), false).into())
}

pub fn condense(arguments: &[Value]) -> Run<Value> {
    Ok(arguments[0]
        .text()
        .split(' ')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .into())
}

pub fn without_gaps(arguments: &[Value]) -> Run<Value> {
    Ok(arguments[0].text().replace(' ', "").into())
}

pub fn trim_end(arguments: &[Value]) -> Run<Value> {
    Ok(arguments[0].text().trim_end_matches(' ').into())
}

pub fn trimmed_length(arguments: &[Value]) -> Run<Value> {
    Ok(Value::integer(length(arguments[0].text().trim_end_matches(' ')) as i64))
}

/// Text and length: digits are padded with zeros, and other text is left alone.
pub fn alpha_in(arguments: &[Value]) -> Run<Value> {
    let width = arguments[1].count()?;
    check_length(width)?;
    Ok(crate::data::alpha(&arguments[0].text(), width)
        .map_or_else(|| arguments[0].clone(), Value::from))
}

/// Number and decimals, which may be negative.
pub fn round(arguments: &[Value]) -> Run<Value> {
    let (mut number, decimals) = (arguments[0].number()?, arguments[1].whole()?);
    let rounded = match u32::try_from(decimals) {
        Ok(decimals) => number.rescale(decimals.min(number.scale)),
        Err(_) => {
            let places = decimals.unsigned_abs().min(30) as u32;
            number.scale += places;
            number
                .rescale(0)
                .and_then(|tens| tens.times(Number { digits: 10i128.pow(places), scale: 0 }))
        }
    };
    Ok(rounded.ok_or_else(|| stop(Cause::Overflow, "the rounded number is too large"))?.into())
}

pub fn least(arguments: &[Value]) -> Run<Value> {
    extreme(arguments, Ordering::Less)
}

pub fn greatest(arguments: &[Value]) -> Run<Value> {
    extreme(arguments, Ordering::Greater)
}

fn extreme(arguments: &[Value], side: Ordering) -> Run<Value> {
    let mut best = arguments[0].number()?;
    for argument in &arguments[1..] {
        let number = argument.number()?;
        if number.compare(best) == side {
            best = number;
        }
    }
    Ok(best.into())
}
