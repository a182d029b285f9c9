//! Replaces, removes and adds several steps of a scenario's text at once.

use std::collections::BTreeMap;

use super::editing::{edited, insert_step, opened, step_path};
use super::references::steps;
use super::splicing::{delete, update};
use crate::model::Node;

/// For each step that does not stay as it is, the steps in its place. The first is the step itself.
pub type Replacements = BTreeMap<usize, Vec<Node>>;

/// The position that stands for having taken so many of the original steps.
pub fn position_after(replacements: &Replacements, position: usize) -> usize {
    replacements.range(..position).fold(position, |position, (_, steps)| position + steps.len() - 1)
}

/// A step that stays keeps its comments, and a lesson keeps its situation.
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
        text = new_steps.iter().rev().fold(text, |text, step| insert_step(&text, position, step));
    }
    let shifted =
        |start| start + new_steps.len() * positions.partition_point(|&position| position < start);
    edited(&text, |text, _| Some(with_lesson_start(text, &root, shifted)))
}

/// `original` is the tree of the text before its steps were edited.
fn with_lesson_start(text: &str, original: &Node, shifted: impl Fn(usize) -> usize) -> String {
    let written = original.at(&["lesson", "start"]);
    match written.and_then(|start| start.scalar()?.parse().ok()) {
        Some(start) => {
            update(text, &["lesson".into(), "start".into()], written, &shifted(start).into())
        }
        None => text.into(),
    }
}
