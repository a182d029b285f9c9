//! The sequences of steps that a scenario's text holds, read without checking them.
//!
//! Every scenario has its own steps. A lesson also has a sequence for its solution and for each wrong answer, button
//! and goal. Each of those begins with the lesson's situation.

use std::collections::HashMap;
use std::ops::Range;

use super::{edited, step_path};
use crate::model::{Diagnostic, Node, Value};
use crate::scenario::outline::{Form, Path, joined, outline};
use crate::scenario::references::steps;
use crate::scenario::splicing::{delete, node_at, update};
use crate::scenario::{Scenario, syntax};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SequenceName {
    Steps,
    Solution,
    /// These three have the `text` that the lesson gives them.
    WrongAnswer(String),
    Button(String),
    Goal(String),
}

/// Where a step stands in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepPlace(Path);

#[derive(Clone)]
pub struct Sequence {
    pub name: SequenceName,
    pub steps: Vec<Node>,
    pub places: Vec<StepPlace>,
    /// How many of the first steps are the situation that it continues.
    pub situation: usize,
}

impl StepPlace {
    pub fn of_step(index: usize) -> StepPlace {
        StepPlace(step_path(index))
    }

    /// The position among the scenario's own steps, unless it is one of the lesson's.
    pub fn step_index(&self) -> Option<usize> {
        self.0.get(1).filter(|_| self.0[0] == "step")?.parse().ok()
    }
}

/// The tables at a path with their paths, whether there is a list of them or a single one.
fn tables_at(root: &Node, path: Path) -> Vec<(Path, &Node)> {
    match node_at(root, &path) {
        Some(Node { value: Value::List(items), .. }) => {
            items.iter().enumerate().map(|(index, item)| (joined(&path, index), item)).collect()
        }
        single => single.map(|node| (path, node)).into_iter().collect(),
    }
}

/// The place of each `[[step]]` that has all its keys right under that header.
fn step_blocks(text: &str) -> HashMap<Path, Range<usize>> {
    let mut blocks = HashMap::new();
    for header in outline(text)
        .into_iter()
        .filter(|entry| entry.form == Form::Header && entry.path[0] == "step")
    {
        match header.path.get(..2) {
            Some(step) if step != header.path => blocks.remove(step),
            _ => blocks.insert(header.path, header.span),
        };
    }
    blocks
}

impl Sequence {
    pub fn all(text: &str) -> Vec<Sequence> {
        let Ok(root) = syntax::parse(text) else { return Vec::new() };
        let steps = steps(&root);
        let places: Vec<StepPlace> = (0..steps.len()).map(StepPlace::of_step).collect();
        let start = root.at(&["lesson", "start"]).and_then(|start| start.scalar()?.parse().ok());
        let situation = start.unwrap_or(usize::MAX).min(steps.len());

        let mut all = Vec::new();
        let mut continue_with = |name: SequenceName, further: Vec<(Path, &Node)>| {
            let mut sequence = Sequence {
                name,
                steps: steps[..situation].into(),
                places: places[..situation].into(),
                situation,
            };
            for (path, node) in further {
                let is_step_key = |key: &str| !["text", "why", "once"].contains(&key);
                sequence.steps.push(Node::table(
                    node.entries().iter().filter(|(key, _)| is_step_key(key)).cloned(),
                ));
                sequence.places.push(StepPlace(path));
            }
            all.push(sequence);
        };
        let in_lesson = |key: &str| tables_at(&root, vec!["lesson".into(), key.into()]);
        let text_of =
            |node: &Node| node.get("text").and_then(Node::scalar).unwrap_or_default().to_owned();
        if root.get("lesson").is_some() {
            continue_with(SequenceName::Solution, in_lesson("solution"));
        }
        for (path, answer) in in_lesson("wrong") {
            continue_with(
                SequenceName::WrongAnswer(text_of(answer)),
                tables_at(&root, joined(&path, "steps")),
            );
        }
        for (path, button) in in_lesson("button") {
            continue_with(SequenceName::Button(text_of(button)), vec![(path, button)]);
        }
        for (path, goal) in in_lesson("goal") {
            continue_with(SequenceName::Goal(text_of(goal)), vec![(path, goal)]);
        }
        all.insert(
            0,
            Sequence { name: SequenceName::Steps, steps: steps.into(), places, situation: 0 },
        );
        all
    }

    /// The scenario's own steps.
    pub fn steps_of(text: &str) -> Vec<Node> {
        syntax::parse(text).map_or(Vec::new(), |root| steps(&root).into())
    }

    /// The text in which this sequence has these steps. Only the keys that differ are touched.
    pub fn written(&self, text: &str, steps: &[Node]) -> String {
        let changes =
            self.steps.iter().zip(steps).zip(&self.places).filter(|((old, new), _)| old != new);
        edited(text, |text, _| {
            // Each update reads all of the text that it is given, so a step with a block of its own is updated in that.
            let blocks = step_blocks(text);
            let (in_blocks, others): (Vec<_>, Vec<_>) =
                changes.partition(|(_, place)| blocks.contains_key(&place.0));
            let mut written = String::new();
            let mut done = 0;
            for ((old, new), place) in in_blocks {
                let block = blocks[&place.0].clone();
                written += &text[done..block.start];
                done = block.end;
                written += &update(&text[block], &step_path(0), Some(old), new);
            }
            written += &text[done..];
            Some(
                others.into_iter().fold(written, |text, ((old, new), place)| {
                    update(&text, &place.0, Some(old), new)
                }),
            )
        })
    }
}

pub fn without_steps(text: &str, places: &[StepPlace]) -> String {
    let paths: Vec<Path> = places.iter().map(|place| place.0.clone()).collect();
    edited(text, |text, _| Some(delete(text, &paths)))
}

/// The problems of a text, each with the position of the step in which it lies, if it lies in one.
pub fn problems_by_step(text: &str) -> Vec<(Option<usize>, Diagnostic)> {
    let Err(problems) = Scenario::parse(text, &[]) else { return Vec::new() };
    let entries = if syntax::parse(text).is_ok() { outline(text) } else { Vec::new() };
    let parts: Vec<_> =
        entries.iter().filter(|entry| entry.path.len() >= 2 && entry.path[0] == "step").collect();
    let step_of = |problem: &Diagnostic| {
        let start = problem.detail.span.as_ref()?.start;
        let earlier = &parts[..parts.partition_point(|entry| entry.span.start <= start)];
        earlier.iter().rfind(|entry| entry.span.contains(&start))?.path[1].parse().ok()
    };
    problems.into_iter().map(|problem| (step_of(&problem), problem)).collect()
}

impl Scenario {
    /// Other steps on the same model, for a run on the side. They are not checked, and the text does not have them.
    pub fn with_steps(&self, steps: Vec<Node>) -> Scenario {
        Scenario {
            text: self.text.clone(),
            title: self.title.clone(),
            about: self.about.clone(),
            model: self.model.clone(),
            steps,
            lesson: None,
            loads: Vec::new(),
            remarks: Vec::new(),
        }
    }
}
