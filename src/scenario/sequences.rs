//! The sequences of steps that a scenario's text holds, read without checking them.
//!
//! Every scenario has one sequence, its steps. A lesson has more: one for its solution, and one for
//! each wrong answer, button and goal. Each of these begins with the lesson's situation, which is
//! the first `start` steps of the scenario.

use std::collections::HashMap;
use std::ops::Range;

use super::text::{edited, step_path};
use crate::model::format::NodeKey;
use crate::model::{Diagnostic, Node, Value};
use crate::scenario::Scenario;
use crate::scenario::format::lesson::{self, step_within};
use crate::scenario::format::top::{LESSON, START_PATH};
use crate::scenario::text::outline::{EntryStyle, OutlineEntry, Path, joined, outline};
use crate::scenario::text::splicing::{delete, node_at, update};
use crate::scenario::text::steps;
use crate::scenario::text::syntax;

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

    /// The position among the scenario's steps. `None` for a step in a lesson's tables.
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
    let is_step_header =
        |entry: &OutlineEntry| entry.style == EntryStyle::Header && entry.path[0] == "step";
    for header in outline(text).into_iter().filter(is_step_header) {
        // A header such as `[step.where]` disqualifies its step.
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
        let start = root.at(&START_PATH).and_then(|start| start.scalar()?.parse().ok());
        let situation = start.unwrap_or(usize::MAX).min(steps.len());

        let mut all =
            vec![Sequence { name: SequenceName::Steps, steps: steps.into(), places, situation: 0 }];
        if LESSON.get(&root).is_none() {
            return all;
        }

        let mut add = |name: SequenceName, further: Vec<(Path, &Node)>| {
            let sequence = all[0].continued(name, situation, further);
            all.push(sequence);
        };
        let in_lesson = |key: &NodeKey| tables_at(&root, vec![LESSON.name.into(), key.name.into()]);
        let text_of = |node: &Node| lesson::BUTTON_TEXT.of(node).to_owned();
        add(SequenceName::Solution, in_lesson(&lesson::SOLUTION));
        for (path, answer) in in_lesson(&lesson::WRONG_ANSWERS) {
            let steps = tables_at(&root, joined(&path, lesson::WRONG_STEPS.name));
            add(SequenceName::WrongAnswer(text_of(answer)), steps);
        }
        for (path, button) in in_lesson(&lesson::BUTTONS) {
            add(SequenceName::Button(text_of(button)), vec![(path, button)]);
        }
        for (path, goal) in in_lesson(&lesson::GOALS) {
            add(SequenceName::Goal(text_of(goal)), vec![(path, goal)]);
        }
        all
    }

    /// The first `situation` steps of this sequence, and then the steps in some tables of a lesson.
    fn continued(
        &self,
        name: SequenceName,
        situation: usize,
        further: Vec<(Path, &Node)>,
    ) -> Sequence {
        let mut steps = self.steps[..situation].to_vec();
        let mut places = self.places[..situation].to_vec();
        for (path, table) in further {
            steps.push(match name {
                SequenceName::Button(_) => step_within(table, &lesson::BUTTON),
                SequenceName::Goal(_) => step_within(table, &lesson::GOAL),
                SequenceName::Steps | SequenceName::Solution | SequenceName::WrongAnswer(_) => {
                    table.clone()
                }
            });
            places.push(StepPlace(path));
        }
        Sequence { name, steps, places, situation }
    }

    /// The scenario's steps, without those of its lesson.
    pub fn steps_of(text: &str) -> Vec<Node> {
        syntax::parse(text).map_or(Vec::new(), |root| steps(&root).into())
    }

    /// The text in which this sequence has these steps. Only the keys that differ are touched.
    pub fn written(&self, text: &str, steps: &[Node]) -> String {
        let changes =
            self.steps.iter().zip(steps).zip(&self.places).filter(|((old, new), _)| old != new);
        edited(text, |text, _| {
            // An update reads all of the text that it is given, which would be quadratic for many
            // steps. So a step that has a block to itself is updated within that block.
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
            for ((old, new), place) in others {
                written = update(&written, &place.0, Some(old), new);
            }
            Some(written)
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
    /// Other steps on the same model, for a run that the user does not see. They are not checked,
    /// and the text does not have them.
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
