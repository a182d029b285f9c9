//! The `[lesson]` of a scenario. The first steps set a situation, the learner's follow, and goals judge the tables.

use serde::{Deserialize, Serialize};

use super::PageControl;
use super::check::Rehearsal;
use crate::data::words::quoted;
use crate::files::FileLoad;
use crate::model::{Model, Node, Problems, Section, Value};

const MAX_ITEMS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// So many of the scenario's steps set the situation.
    pub start: usize,
    /// The controls that it leaves out.
    pub hidden: Vec<PageControl>,
    pub hints: Vec<String>,
    pub summary: String,
    pub prediction: Option<Prediction>,
    /// Prepared steps, each with the words on its button.
    pub buttons: Vec<(String, Node)>,
    pub goals: Vec<Goal>,
    pub solution: Vec<Node>,
    /// Plausible wrong answers, each with what it does.
    pub wrong: Vec<(String, Vec<Node>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub question: String,
    pub choices: Vec<String>,
    pub answer: String,
    pub because: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub text: String,
    pub why: String,
    /// Whether it stays met once it has held.
    pub once: bool,
    /// An `expect` step.
    pub check: Node,
}

fn required_text(section: &Section, key: &'static str) -> String {
    let text = section.required(key, "\"…\"").and_then(|node| section.text_of(node));
    if text.is_some_and(|text| text.trim().is_empty()) {
        let problem =
            section.fault(key, format!("{} has an empty `{key}`", section.title), "Fill it in.");
        section.problems.push(problem.form_message(format!("{} has no {key}", section.title)));
    }
    text.unwrap_or_default().into()
}

fn items<'a>(section: &Section<'a>, key: &'static str) -> &'a [Node] {
    let items = section.get(key).map_or(&[][..], Node::items);
    if items.len() > MAX_ITEMS {
        section.problems.add(
            &section.place(key),
            format!("`{key}` has more than {MAX_ITEMS} items"),
            "Split it.",
        );
        return &[];
    }
    items
}

fn texts(section: &Section, key: &'static str) -> Vec<String> {
    items(section, key).iter().filter_map(|node| section.text_of(node)).map(String::from).collect()
}

/// A table that is a step but for some keys of its own.
fn step_of(section: &Section, own: &[&str]) -> Node {
    let entries = section.node.entries().iter().filter(|entry| !own.contains(&entry.0.as_str()));
    Node { value: Value::Table(entries.cloned().collect()), ..section.node.key() }
}

impl Prediction {
    fn read(section: Section) -> Prediction {
        let prediction = Prediction {
            question: required_text(&section, "question"),
            choices: texts(&section, "choices"),
            answer: required_text(&section, "answer"),
            because: section.text("because").unwrap_or_default().into(),
        };
        if prediction.choices.len() < 2 {
            section.problems.add(
                &section.place("choices"),
                "a prediction needs two choices or more",
                "Add some.",
            );
        } else if !prediction.answer.is_empty() && !prediction.choices.contains(&prediction.answer)
        {
            let message =
                format!("the answer {} is none of the choices", quoted(&prediction.answer));
            section.problems.add(&section.place("answer"), message, "Write it as it stands there.");
        }
        section.finish();
        prediction
    }
}

impl Goal {
    fn read(section: Section) -> Goal {
        section.required("expect", "\"ORDERS.active\"");
        Goal {
            text: required_text(&section, "text"),
            why: section.text("why").unwrap_or_default().into(),
            once: section.flag("once", false),
            check: step_of(&section, &["text", "why", "once"]),
        }
    }
}

impl Lesson {
    pub(super) fn read(section: Section, steps: usize) -> Lesson {
        let problems = section.problems;
        let tables = |key, title: &'static str| {
            items(&section, key).iter().filter_map(move |node| Section::new(title, node, problems))
        };
        let wrong = |section: Section| {
            section.required("steps", "[{ run = \"DTP\" }]");
            let wrong = (required_text(&section, "text"), items(&section, "steps").into());
            section.finish();
            wrong
        };
        let all_controls = || PageControl::ALL.into_iter().map(PageControl::keyword);
        let controls = section.names("controls");
        for (name, node) in controls.iter().filter(|own| all_controls().all(|known| known != own.0))
        {
            problems.unknown(
                node,
                format!("the page has no control {}", quoted(name)),
                name,
                all_controls(),
            );
        }
        let is_hidden = |name: &&str| {
            section.node.get("controls").is_some() && controls.iter().all(|own| own.0 != *name)
        };
        let prediction =
            section.get("predict").and_then(|node| Section::new("the prediction", node, problems));
        let lesson = Lesson {
            start: section.number("start", 0..=steps).unwrap_or(steps),
            hidden: all_controls().filter(is_hidden).filter_map(PageControl::named).collect(),
            hints: texts(&section, "hints"),
            summary: section.text("summary").unwrap_or_default().into(),
            prediction: prediction.map(Prediction::read),
            buttons: tables("button", "a button")
                .map(|own| (required_text(&own, "text"), step_of(&own, &["text"])))
                .collect(),
            goals: tables("goal", "a goal").map(Goal::read).collect(),
            solution: items(&section, "solution").into(),
            wrong: tables("wrong", "a wrong answer").map(wrong).collect(),
        };
        if lesson.goals.is_empty() {
            problems.add(&section.place("goal"), "a lesson needs a goal", "Add one.");
        }
        section.finish();
        lesson
    }

    /// Reads its steps against the situation, and its goals against what the solution makes of that.
    /// Gives the loads of its solution and its buttons.
    pub(super) fn rehearse(
        &self,
        model: &std::rc::Rc<Model>,
        steps: &[Node],
        problems: &Problems,
    ) -> Vec<FileLoad> {
        let situation = Rehearsal::of(model).through(&steps[..self.start], problems);
        let solved = situation.clone().through(&self.solution, problems);
        self.goals.iter().for_each(|goal| {
            drop(solved.clone().through(std::slice::from_ref(&goal.check), problems))
        });
        let mut loads = solved.loads;
        for (_, step) in &self.buttons {
            loads.extend(situation.clone().through(std::slice::from_ref(step), problems).loads);
        }
        for (_, steps) in &self.wrong {
            situation.clone().through(steps, problems);
        }
        loads
    }
}
