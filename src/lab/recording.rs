//! Writes what the user does in the page into the scenario's text.

use super::{Lab, Trouble};
use crate::data::duration;
use crate::files::{Setting, SettingValue};
use crate::model::Node;
use crate::scenario::model_history::ModelHistory;
use crate::scenario::{Scenario, authoring, do_the_same, editing, verb};

pub enum Recorded {
    /// The scenario's next step does the same already.
    Scripted,
    Text(String),
}

/// Reads a text that the page wrote. Its line numbers would mean nothing to the user.
pub fn parse_own(text: &str) -> Result<Scenario, Trouble> {
    Scenario::parse(text, &[]).map_err(Trouble::unplaced)
}

pub fn with_step(lab: &Lab, index: usize, mut step: Node) -> Result<Recorded, Trouble> {
    name_requests(lab, &mut step);
    super::typed_rows::read_as_file(lab, &mut step)?;
    // A form for a single row has a key for each cell.
    if let Some(row) = step.remove("row") {
        let (names, cells) =
            row.entries().iter().map(|(name, cell)| (name.clone(), cell.scalar().unwrap_or_default().into())).unzip();
        step.set(&["rows"], crate::files::write_inline(&[names, cells]).into());
    }
    let (mut text, next) = (lab.scenario().text.clone(), lab.scenario().steps.get(index));
    if let Some(next) = next.filter(|next| verb(next) == verb(&step)) {
        if do_the_same(next, &step) {
            return Ok(Recorded::Scripted);
        }
        // The scripted correction would no longer find its row, so the user's takes its place.
        if step.get("set").is_some() && step.get("where") == next.get("where") {
            text = editing::remove_step(&text, index);
        }
    }
    Ok(Recorded::Text(inserted(lab, &text, index, step)))
}

/// Where the user's next step goes: after the present one, and after the situation of a lesson.
pub fn next_place(lab: &Lab) -> usize {
    lab.played.len().max(lab.scenario().lesson.as_ref().map_or(0, |lesson| lesson.start))
}

/// In a lesson a new step also replaces those that the learner has gone back over.
pub fn inserted(lab: &Lab, text: &str, index: usize, step: Node) -> String {
    match &lab.scenario().lesson {
        Some(lesson) => authoring::attempt(text, lesson, index, &[step]),
        None if verb(&step).0 == "change" => {
            ModelHistory::of(lab.scenario()).carry_over(&editing::insert_step(text, index, &step))
        }
        None => editing::insert_step(text, index, &step),
    }
}

/// The scenario with the `wait` at `index` added to the one before it, if there is such a one.
pub fn with_waits_joined(lab: &Lab, index: usize) -> Option<Scenario> {
    let length = |at: usize| {
        let step = Some(&lab.scenario().steps[at])
            .filter(|step| step.entries().len() == 1 && lab.played[at].refusal.is_none())?;
        duration::parse(step.get("wait")?.scalar()?)
    };
    lab.scenario().lesson.as_ref().is_none_or(|lesson| index > lesson.start).then_some(())?;
    let step = Node::table([("wait", duration::format(length(index.checked_sub(1)?)? + length(index)?).into())]);
    let text = editing::remove_step(&editing::remove_step(&lab.scenario().text, index), index - 1);
    parse_own(&editing::insert_step(&text, index - 1, &step)).ok()
}

pub fn with_settings<'a>(step: &Node, settings: impl IntoIterator<Item = &'a Setting>) -> Node {
    let mut step = step.clone();
    for Setting { key, value } in settings {
        step.set(
            &[key],
            match value {
                SettingValue::Text(text) => text.as_str().into(),
                SettingValue::Flag(flag) => (*flag).into(),
                SettingValue::Number(number) => (*number).into(),
                SettingValue::Table(entries) => {
                    Node::table(entries.iter().map(|(key, text)| (key, text.as_str().into())))
                }
            },
        );
    }
    step
}

/// The scenario's text with settings for the file of one step.
pub fn with_settled(lab: &Lab, index: usize, settings: &[Setting]) -> Option<String> {
    let step = with_settings(lab.scenario().steps.get(index).filter(|_| !settings.is_empty())?, settings);
    Some(editing::insert_step(&editing::remove_step(&lab.scenario().text, index), index, &step))
}

/// Request numbers shift when steps are added before them. Labels and ordinals do so less.
fn name_requests(lab: &Lab, step: &mut Node) {
    for path in [&["set_status"][..], &["delete_request"], &["until"], &["where", "REQUEST"]] {
        let id = step.at(path).and_then(|node| node.scalar()?.parse().ok());
        if let Some(id) = id.filter(|&id| (1..=lab.warehouse().requests().len()).contains(&(id as usize))) {
            step.set(path, lab.labels.name_of(id, lab.warehouse()).into());
        }
    }
}
