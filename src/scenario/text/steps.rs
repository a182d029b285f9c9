//! Adds, moves, replaces and removes steps in a scenario's text. Steps count from 0.
//!
//! The steps may be `[[step]]` blocks or one inline list. A text that is not TOML, or that lacks
//! the step, stays as it is.

use std::collections::BTreeMap;

use super::document::{edited, opened, step_path, steps};
use super::outline::{EntryStyle, outline};
use super::splicing::{delete, insert_block, insert_inline, key_lines, node_at, outermost, update};
use super::syntax;
use crate::model::Node;
use crate::scenario::format::top::START_PATH;

/// For each step that does not stay as it is, the steps that take its place. The first of them
/// counts as the same step, reworded.
pub type Replacements = BTreeMap<usize, Vec<Node>>;

/// Where a position among the original steps lies after the replacements.
pub fn position_after(replacements: &Replacements, position: usize) -> usize {
    replacements.range(..position).fold(position, |position, (_, steps)| position + steps.len() - 1)
}

/// Makes the replacements. A reworded step keeps its comments, and a lesson's `start` follows.
pub fn with_steps_replaced(text: &str, replacements: &Replacements) -> String {
    if replacements.is_empty() {
        return text.into();
    }
    let mut text = edited(text, |text, root| {
        let mut text = text.to_owned();
        let mut removed = Vec::new();
        for (&index, new_steps) in replacements {
            match new_steps.first() {
                Some(step) => text = update(&text, &step_path(index), steps(root).get(index), step),
                None => removed.push(step_path(index)),
            }
        }
        let text = with_lesson_start(&text, root, |start| position_after(replacements, start));
        Some(delete(&text, &removed))
    });
    for (&index, new_steps) in replacements {
        for (offset, step) in new_steps.iter().enumerate().skip(1) {
            text = insert_step(&text, position_after(replacements, index) + offset, step);
        }
    }
    text
}

/// Puts the same new steps before each of the steps at `positions`.
pub fn insert_steps_before(text: &str, positions: &[usize], new_steps: &[Node]) -> String {
    let Ok((_, root)) = opened(text) else { return text.into() };
    let mut text = text.to_owned();
    for &position in positions.iter().rev() {
        for step in new_steps.iter().rev() {
            text = insert_step(&text, position, step);
        }
    }
    let shifted =
        |start| start + new_steps.len() * positions.partition_point(|&position| position < start);
    edited(&text, |text, _| Some(with_lesson_start(text, &root, shifted)))
}

/// `original` is the tree of the text before its steps were edited.
fn with_lesson_start(text: &str, original: &Node, shifted: impl Fn(usize) -> usize) -> String {
    let written = original.at(&START_PATH);
    match written.and_then(|start| start.scalar()?.parse().ok()) {
        Some(start) => update(text, &START_PATH.map(String::from), written, &shifted(start).into()),
        None => text.into(),
    }
}

/// Puts a step before the one at `position`: as `block`, or as `item` if the steps are inline.
fn place_step(text: &str, position: usize, block: &str, item: &str) -> String {
    let entries = outline(text);
    let path = step_path(position);
    let next = entries.iter().find(|entry| entry.path == path);
    let steps = entries.iter().find(|entry| entry.path == ["step"]);
    match steps.filter(|steps| text[steps.value.clone()].starts_with('[')) {
        Some(list) => insert_inline(text, &entries, list, next, item),
        None => insert_block(text, next.map_or(text.len(), |next| next.span.start), block),
    }
}

pub fn insert_step(text: &str, position: usize, step: &Node) -> String {
    let block = format!("[[step]]\n{}", key_lines(step.entries()));
    edited(text, |text, _| {
        Some(place_step(text, position, &block, &syntax::to_toml(step).to_string()))
    })
}

pub fn remove_step(text: &str, position: usize) -> String {
    edited(text, |text, _| Some(delete(text, &[step_path(position)])))
}

/// Moves a step with its comments, so that it becomes step `to`.
pub fn move_step(text: &str, from: usize, to: usize) -> String {
    edited(text, |text, _| {
        let entries = outline(text);
        let path = [step_path(from)];
        let step: String =
            outermost(&entries, &path).iter().map(|part| &text[part.span.clone()]).collect();
        (from != to && !step.is_empty()).then(|| place_step(&delete(text, &path), to, &step, &step))
    })
}

/// One step's keys as TOML, without its `[[step]]` line. It is empty if there is no such step.
pub fn step_text(text: &str, index: usize) -> String {
    let Ok((text, root)) = opened(text) else { return String::new() };
    let path = step_path(index);
    let entry = outline(&text).into_iter().find(|entry| entry.path == path);
    let (Some(entry), Some(step)) = (entry, node_at(&root, &path)) else { return String::new() };

    // The lines under the header are shown as the user wrote them, if they can stand alone.
    let lines = if entry.style == EntryStyle::Header { &text[entry.value] } else { "" };
    let Ok(written) = syntax::parse(lines) else { return String::new() };
    if written.entries().iter().any(|(key, node)| step.get(key) != Some(node)) {
        return key_lines(step.entries());
    }
    // Tables under headers of their own follow as inline tables.
    let others = step.entries().iter().filter(|(key, _)| written.get(key).is_none());
    lines.to_owned() + &key_lines(others)
}
