//! Reads a whole scenario and finds all its problems before anything runs.

use std::rc::Rc;

use super::model_history::{Assignment, ModelHistory};
use super::{Action, Labels, Lesson, Outcome, StepReader, Verb, syntax};
use crate::data::words::{grouped, quoted};
use crate::engine::Warehouse;
use crate::files::FileLoad;
use crate::model::{Diagnostic, Model, Node, Problems, SECTIONS, Section, Value};

/// The version of the scenario format.
const FORMAT: usize = 1;
const MAX_STEPS: usize = 100_000;

pub struct Scenario {
    pub text: String,
    pub title: String,
    /// Markdown that introduces it.
    pub about: String,
    /// The model before any `change`.
    pub model: Rc<Model>,
    pub steps: Vec<Node>,
    pub lesson: Option<Lesson>,
    /// How its steps, and those of its lesson, read their files.
    pub loads: Vec<FileLoad>,
    /// The code in its text that SAP would not compile.
    pub remarks: Vec<Diagnostic>,
}

impl Scenario {
    /// `overrides` are pairs of a path in the model and a TOML value. Each holds from the start, whatever steps set it to.
    pub fn parse(text: &str, overrides: &[(String, String)]) -> Result<Scenario, Vec<Diagnostic>> {
        let root =
            syntax::parse(text).map_err(|problem| Diagnostic::locate(vec![problem], text))?;
        let problems = Problems::default();
        let scenario = Section::new("the scenario", &root, &problems)
            .and_then(|section| read(section, text, overrides));
        problems.or(scenario).map_err(|problems| Diagnostic::locate(problems, text))
    }

    /// The verb of the step at this position.
    pub fn verb_at(&self, index: usize) -> Verb {
        Verb::of(&self.steps[index]).expect("a scenario's steps have been read")
    }

    /// The data files that its steps name, each with that step's position.
    pub fn files(&self) -> impl Iterator<Item = (usize, &str)> {
        self.steps
            .iter()
            .enumerate()
            .filter_map(|(position, step)| Some((position, step.get("file")?.scalar()?)))
    }

    /// Their names and those that a lesson's own steps load, once each.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        let later = self
            .lesson
            .iter()
            .flat_map(|own| own.solution.iter().chain(own.buttons.iter().map(|own| &own.1)));
        let names = self.steps.iter().chain(later).filter_map(|step| step.get("file")?.scalar());
        names.collect::<indexmap::IndexSet<_>>().into_iter()
    }
}

fn read(section: Section, text: &str, overrides: &[(String, String)]) -> Option<Scenario> {
    let problems = section.problems;
    if let Some(format) = section.required("format", "1").filter(|format| **format != FORMAT.into())
    {
        let message =
            format!("this Stagelab reads format {FORMAT}, not {}", syntax::to_toml(format));
        problems.add(format, message, "Write `format = 1`, or use a newer Stagelab.");
        return None;
    }
    let [title, about] =
        ["title", "about"].map(|key| section.text(key).unwrap_or_default().to_owned());
    let mut document =
        Node::table(SECTIONS.into_iter().filter_map(|key| Some((key, section.get(key)?.clone()))));
    let steps = match section.get("step") {
        None => &[][..],
        Some(Node { value: Value::List(steps), .. }) if steps.len() <= MAX_STEPS => steps,
        Some(node) => {
            problems.add(
                &node.key(),
                format!("`step` must be a list of up to {} steps", grouped(MAX_STEPS)),
                "Start each with [[step]], in double brackets.",
            );
            &[]
        }
    };
    let lesson = section.get("lesson").and_then(|node| Section::new("the lesson", node, problems));
    let mut lesson = lesson.map(|section| Lesson::read(section, steps.len()));
    section.finish();
    let mut steps = steps.to_vec();
    match Assignment::of_overrides(overrides) {
        Ok(assignments) if assignments.is_empty() => {}
        Ok(assignments) => {
            let revision = ModelHistory::new(&document, &steps).from_start(&assignments).revision;
            steps = revision.steps(&steps);
            lesson.iter_mut().for_each(|lesson| lesson.start = revision.position(lesson.start));
            document = revision.start;
        }
        Err(found) => found.into_iter().for_each(|problem| problems.push(problem)),
    }
    let model = Rc::new(Model::read(&document, None, problems));
    let mut loads = Rehearsal::of(&model).through(&steps, problems).loads;
    loads.extend(lesson.iter().flat_map(|lesson| lesson.rehearse(&model, &steps, problems)));
    let remarks = Diagnostic::locate(problems.take_remarks(), text);
    Some(Scenario { text: text.into(), title, about, model, steps, lesson, loads, remarks })
}

/// An empty warehouse with the model and the labels that the steps so far leave.
#[derive(Clone)]
pub(super) struct Rehearsal {
    warehouse: Rc<Warehouse>,
    labels: Labels,
    /// How the latest run of steps reads its files.
    pub loads: Vec<FileLoad>,
}

impl Rehearsal {
    pub fn of(model: &Rc<Model>) -> Rehearsal {
        Rehearsal {
            warehouse: Rc::new(Warehouse::new(model.clone())),
            labels: Labels::default(),
            loads: Vec::new(),
        }
    }

    /// Reads each step against the model as the changes before it leave it.
    pub fn through(self, steps: &[Node], problems: &Problems) -> Rehearsal {
        let Rehearsal { mut warehouse, mut labels, .. } = self;
        let mut loads = Vec::new();
        for node in steps {
            let own = Problems::default();
            let step = StepReader {
                warehouse: &warehouse,
                labels: &labels,
                rehearsal: true,
                problems: &own,
            }
            .read(node);
            match step.action {
                // A change that is meant to be refused may well make a bad model.
                Some(Action::Remodel(..)) if step.outcome == Some(Outcome::Refused) => continue,
                Some(Action::Remodel(model, ..)) => warehouse = Rc::new(Warehouse::new(model)),
                Some(Action::LoadFile(source, file, options)) => loads.push(FileLoad {
                    file,
                    options,
                    fields: source.fields.clone(),
                    listed: source.listed.clone(),
                }),
                _ => {}
            }
            problems.add_remarks(own.take_remarks());
            own.into_vec().into_iter().for_each(|problem| problems.push(problem));
            if let Some(label) = step.label
                && labels.0.insert(label.clone(), None).is_some()
            {
                problems.add(
                    node.get("as").unwrap_or(node),
                    format!("an earlier step has the label {} already", quoted(&label)),
                    "Choose another.",
                );
            }
        }
        Rehearsal { warehouse, labels, loads }
    }
}
