//! Edits of a lesson's text: the learner's steps after the situation, and the lesson itself.

use super::editing::{edited, insert_step, step_path};
use super::outline::outline;
use super::references::steps;
use super::splicing::{delete, insert_block, key_lines, spliced, update};
use super::{Lesson, Scenario};
use crate::model::Node;

const HEADING: [&str; 2] = ["title", "about"];
/// Keys of a lesson that hold tables, in the order in which they are written.
const TABLES: [&str; 5] = ["predict", "button", "goal", "solution", "wrong"];

fn first_steps(text: &str, root: &Node, count: usize) -> String {
    delete(text, &(count..steps(root).len()).map(step_path).collect::<Vec<_>>())
}

fn appended(text: String, position: usize, steps: &[Node]) -> String {
    steps
        .iter()
        .zip(position..)
        .fold(text, |text, (step, position)| insert_step(&text, position, step))
}

/// The text with its first `count` steps and then `more`. It says where the situation ends, since steps will follow.
pub fn attempt(text: &str, lesson: &Lesson, count: usize, more: &[Node]) -> String {
    let text = edited(text, |text, root| {
        let path = ["lesson".into(), "start".into()];
        Some(update(
            &first_steps(text, root, count),
            &path,
            root.at(&["lesson", "start"]),
            &lesson.start.into(),
        ))
    });
    appended(text, count, more)
}

/// The lesson as an ordinary scenario, with its solution as the last steps.
pub fn without_lesson(text: &str, lesson: &Lesson) -> String {
    let text = edited(text, |text, root| {
        Some(delete(&first_steps(text, root, lesson.start), &[vec!["lesson".into()]]))
    });
    appended(text, lesson.start, &lesson.solution)
}

/// The keys of its `[lesson]`, with `title` and `about`.
pub fn lesson_form(scenario: &Scenario) -> Node {
    let lesson =
        super::syntax::parse(&scenario.text).ok().and_then(|mut root| root.remove("lesson"));
    let mut form = lesson.unwrap_or(Node::table::<String>([]));
    form.set(&["title"], scenario.title.as_str().into());
    form.set(&["about"], scenario.about.as_str().into());
    form
}

/// The text with the `title` and `about` of such a form.
pub fn with_heading(text: &str, form: &Node) -> String {
    HEADING.iter().rev().fold(text.into(), |text, &key| {
        let entry = (key.to_owned(), form.get(key).cloned().unwrap_or("".into()));
        edited(&text, |text, root| match root.get(key) {
            None => {
                let format = outline(text).into_iter().find(|own| own.path == ["format"])?.span.end;
                Some(spliced(text, format..format, &key_lines([&entry])))
            }
            old => Some(update(text, &[key.into()], old, &entry.1)),
        })
    })
}

/// The text with the lesson that such a form describes, and with only its first `start` steps.
pub fn with_lesson(text: &str, mut form: Node, start: usize) -> String {
    form.set(&["start"], start.into());
    let text = &with_heading(text, &form);
    HEADING.iter().for_each(|key| drop(form.remove(key)));
    let mut blocks = Vec::new();
    for key in TABLES {
        let header =
            if key == "predict" { "[lesson.predict]".into() } else { format!("[[lesson.{key}]]") };
        let tables = form.remove(key);
        let tables = tables.iter().flat_map(Node::items);
        blocks.extend(tables.map(|table| format!("\n{header}\n{}", key_lines(table.entries()))));
    }
    let block = format!("[lesson]\n{}{}", key_lines(form.entries()), blocks.concat());
    edited(text, |text, root| {
        let text = delete(&first_steps(text, root, start), &[vec!["lesson".into()]]);

        Some(insert_block(&text, text.len(), &block))
    })
}
