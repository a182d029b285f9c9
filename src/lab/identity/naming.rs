//! Names a request by the label of the step that made it, and gives that step a label if it has none.

use std::collections::BTreeMap;

use super::request_names::with_requests_renamed;
use super::rows::NamedRow;
use crate::engine::RequestId;
use crate::lab::Lab;
use crate::model::Node;
use crate::scenario::{Verb, do_the_same, editing, subject_of};

pub struct Namer<'a> {
    lab: &'a Lab,
    /// The labels that its names need, by the position of their steps.
    pub(super) new_labels: BTreeMap<usize, String>,
}

impl<'a> Namer<'a> {
    pub fn new(lab: &'a Lab) -> Namer<'a> {
        Namer { lab, new_labels: BTreeMap::new() }
    }

    /// The step with a label in place of each name that goes by position.
    pub fn labelled(&mut self, step: Node) -> Node {
        let lab = self.lab;
        let rename = |name: &str| {
            Some(self.name(lab.request_named(name).filter(|_| lab.labels.is_positional(name))?))
        };
        with_requests_renamed(&step, rename).unwrap_or(step)
    }

    /// The scenario's text with the labels that the names so far need.
    pub fn text(&self) -> String {
        let mut text = self.lab.scenario().text.clone();
        for (index, label) in &self.new_labels {
            text = editing::set_definition(
                &text,
                &["step", &index.to_string(), "as"],
                None,
                &label.as_str().into(),
            );
        }
        text
    }

    pub(super) fn name(&mut self, id: RequestId) -> String {
        let step = self.lab.maker_of(id);
        let object = &self.lab.warehouse().request(id).object;
        let is_for_object =
            |&other: &RequestId| self.lab.warehouse().request(other).object == *object;
        let requests: Vec<RequestId> = self.lab.requests_of(step).filter(is_for_object).collect();
        let is_last = match &self.lab.played[step].report {
            Some(report) => report.request == Some(id),
            // Of the steps that are still running, only a load is sure to make no further request.
            None => Verb::Load.subject_in(&self.lab.scenario().steps[step]) == Some(object),
        };
        if is_last && requests.len() == 1 {
            return self.label(step);
        }
        self.name_within(step, object, requests.partition_point(|&other| other < id))
    }

    /// The name of one of the requests that a step makes for an object, counted from 0.
    pub(super) fn name_within(&mut self, step: usize, object: &str, index: usize) -> String {
        format!("{object}#{}@{}", index + 1, self.label(step))
    }

    fn label(&mut self, index: usize) -> String {
        let scenario = self.lab.scenario();
        let step = &scenario.steps[index];
        if let Some(label) = step
            .get("as")
            .and_then(Node::scalar)
            .or(self.new_labels.get(&index).map(String::as_str))
        {
            return label.into();
        }
        let verb = scenario.verb_at(index).keyword();
        let subject = subject_of(step);
        let stem = format!("{verb}-{subject}")
            .to_lowercase()
            .replace(|letter: char| !letter.is_alphanumeric(), "-");
        // Later steps and the lesson's own have labels too, and they are all in the text.
        let is_free = |label: &String| {
            let is_written =
                |quote: char| scenario.text.contains(&format!("{quote}{label}{quote}"));
            let is_in_use = self.lab.labels.0.contains_key(label)
                || self.new_labels.values().any(|new| new == label);
            !is_in_use && !is_written('"') && !is_written('\'')
        };
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let label = std::iter::once(stem.clone())
            .chain(numbered)
            .find(is_free)
            .expect("the numbers have no end");
        self.new_labels.insert(index, label.clone());
        label
    }
}

/// Whether two steps would do the same if they were taken now, however they name their requests and rows.
pub fn act_alike(lab: &Lab, one: &Node, other: &Node) -> bool {
    let deeds = |step: &Node| {
        let mut deeds =
            with_requests_renamed(step, |name| Some(lab.request_named(name)?.to_string()))
                .unwrap_or(step.clone());
        if let Some(row) = NamedRow::of(lab, step) {
            deeds.set(&["where"], row.place.selection(row.place.request.to_string()));
        }
        deeds
    };
    Verb::of(one) == Verb::of(other) && do_the_same(&deeds(one), &deeds(other))
}
