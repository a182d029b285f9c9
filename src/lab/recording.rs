//! Writes what the user does in the page into the scenario's text.

use super::command::with_settings;
use super::identity::{Edit, Namer, act_alike};
use super::{Lab, Notice};
use crate::data::duration;
use crate::files::Setting;
use crate::model::Node;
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

pub fn with_step(lab: &Lab, index: usize, mut step: Node) -> Result<Recorded, Notice> {
    super::typed_rows::read_as_file(lab, &mut step)?;
    // A form for a single row has a key for each cell.
    if let Some(row) = step.remove("row") {
        let (names, cells) = row
            .entries()
            .iter()
            .map(|(name, cell)| (name.clone(), cell.scalar().unwrap_or_default().into()))
            .unzip();
        step.set(&["rows"], crate::files::write_inline(&[names, cells]).into());
    }
    if lab.scenario().steps.get(index).is_some_and(|next| act_alike(lab, next, &step)) {
        return Ok(Recorded::Scripted);
    }
    let mut namer = Namer::new(lab);
    let step = namer.labelled(step);
    Ok(Recorded::Edit(Edit::insert_step(lab.scenario(), &namer.text(), index, step)))
}

/// Where the user's next step goes: after the present one, and after the situation of a lesson.
pub fn next_place(lab: &Lab) -> usize {
    lab.played.len().max(lab.scenario().lesson.as_ref().map_or(0, |lesson| lesson.start))
}

/// The scenario with the `wait` at `index` added to the one before it, if there is such a one.
pub fn with_waits_joined(lab: &Lab, index: usize) -> Option<Scenario> {
    let length = |at: usize| {
        let step = Some(&lab.scenario().steps[at])
            .filter(|step| step.entries().len() == 1 && lab.played[at].refusal.is_none())?;
        duration::parse(step.get("wait")?.scalar()?)
    };
    lab.scenario().lesson.as_ref().is_none_or(|lesson| index > lesson.start).then_some(())?;
    let step = Node::table([(
        "wait",
        duration::format(length(index.checked_sub(1)?)? + length(index)?).into(),
    )]);
    let text = editing::remove_step(&editing::remove_step(&lab.scenario().text, index), index - 1);
    parse_own(&editing::insert_step(&text, index - 1, &step)).ok()
}

/// The scenario's text with settings for the file of one step.
pub fn with_settled(lab: &Lab, index: usize, settings: &[Setting]) -> Option<String> {
    let step =
        with_settings(lab.scenario().steps.get(index).filter(|_| !settings.is_empty())?, settings);
    Some(editing::insert_step(&editing::remove_step(&lab.scenario().text, index), index, &step))
}
