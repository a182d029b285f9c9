//! Writes what the user does in the page into the scenario's text.
//!
//! A click is a step. Before the step goes into the text, typed rows are brought into the notation
//! of a scenario, and requests get names that later edits cannot shift.

use super::command::with_settings;
use super::identity::{Edit, Namer, act_alike};
use super::{Lab, Notice};
use crate::data::duration;
use crate::files::Setting;
use crate::files::write_inline;
use crate::model::Node;
use crate::scenario::Verb;
use crate::scenario::format::step::{ROW_KEY, ROWS};
use crate::scenario::format::top::STEPS;
use crate::scenario::{Scenario, editing};

pub enum Recorded {
    /// The scenario's next step does the same already.
    Scripted,
    Edit(Edit),
}

/// Reads a text that the page wrote. Its line numbers would mean nothing to the user.
pub fn parse_own(text: &str) -> Result<Scenario, Notice> {
    Scenario::parse(text, &[]).map_err(Notice::for_form)
}

/// The edit that puts the user's step at position `index`.
pub fn with_step(lab: &Lab, index: usize, mut step: Node) -> Result<Recorded, Notice> {
    super::typed_rows::read_as_file(lab, &mut step)?;
    if let Some(row) = step.remove(ROW_KEY) {
        ROWS.set(&mut step, as_rows(&row));
    }
    if lab.scenario().steps.get(index).is_some_and(|next| act_alike(lab, next, &step)) {
        return Ok(Recorded::Scripted);
    }
    let mut namer = Namer::new(lab);
    let step = namer.labelled(step);
    Ok(Recorded::Edit(Edit::insert_step(lab.scenario(), &namer.text(), index, step)))
}

/// A table with a value for each field, as a header and one row.
fn as_rows(row: &Node) -> String {
    let header = row.entries().iter().map(|(field, _)| field.clone());
    let cells = row.entries().iter().map(|(_, cell)| cell.scalar().unwrap_or_default().into());
    write_inline(&[header.collect(), cells.collect()])
}

/// Where the user's next step goes: after the present one, and after the situation of a lesson.
pub fn next_place(lab: &Lab) -> usize {
    lab.played.len().max(lab.scenario().lesson.as_ref().map_or(0, |lesson| lesson.start))
}

/// The scenario with the `wait` at `index` added to a `wait` right before it, so that a running
/// clock leaves one step. `None` if the two cannot be joined.
pub fn with_waits_joined(lab: &Lab, index: usize) -> Option<Scenario> {
    let previous = index.checked_sub(1)?;
    // A lesson's situation must stay as the trainer wrote it.
    if lab.scenario().lesson.as_ref().is_some_and(|lesson| previous < lesson.start) {
        return None;
    }
    let length = |position: usize| {
        let step = &lab.scenario().steps[position];
        let is_plain = step.entries().len() == 1 && lab.played[position].refusal.is_none();
        duration::parse(Verb::Wait.subject_in(step).filter(|_| is_plain)?)
    };
    let step = Verb::Wait.step(duration::format(length(previous)? + length(index)?));
    let text = editing::remove_step(&editing::remove_step(&lab.scenario().text, index), previous);
    parse_own(&editing::insert_step(&text, previous, &step)).ok()
}

/// The scenario's text with settings for the file of one step. The step keeps its comments.
pub fn with_settled(lab: &Lab, index: usize, settings: &[Setting]) -> Option<String> {
    let scenario = lab.scenario();
    let step = scenario.steps.get(index).filter(|_| !settings.is_empty())?;
    let settled = with_settings(step, settings);
    let path = [STEPS.name, &index.to_string()];
    Some(editing::set_definition(&scenario.text, &path, Some(step), &settled))
}
