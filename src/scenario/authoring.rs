//! Edits of a lesson's text: the learner's steps, and the `[lesson]` that a trainer writes.
//!
//! The trainer's form is one table, with the keys of the `[lesson]` and also the scenario's `title`
//! and `about`.

use super::format::lesson::{self as keys, START};
use super::format::top::{ABOUT, FORMAT, LESSON, START_PATH, TITLE};
use super::text::outline::outline;
use super::text::splicing::{delete, insert_block, key_lines, spliced, update};
use super::text::steps;
use super::text::{edited, insert_step, step_path};
use super::{Lesson, Scenario};
use crate::model::Node;
use crate::model::format::ValueShape;

/// The keys of the trainer's form that belong to the scenario, and not to its lesson.
static HEADING: [&str; 2] = [TITLE.description.name, ABOUT.description.name];

fn first_steps(text: &str, root: &Node, count: usize) -> String {
    delete(text, &(count..steps(root).len()).map(step_path).collect::<Vec<_>>())
}

fn appended(mut text: String, position: usize, steps: &[Node]) -> String {
    for (step, position) in steps.iter().zip(position..) {
        text = insert_step(&text, position, step);
    }
    text
}

/// The text with its first `count` steps, and then `more`.
pub fn attempt(text: &str, lesson: &Lesson, count: usize, more: &[Node]) -> String {
    // Without a `start`, the learner's steps would count as part of the situation.
    let text = edited(text, |text, root| {
        let text = first_steps(text, root, count);
        let path = START_PATH.map(String::from);
        Some(update(&text, &path, root.at(&START_PATH), &lesson.start.into()))
    });
    appended(text, count, more)
}

/// The lesson as an ordinary scenario, with its solution as the last steps.
pub fn without_lesson(text: &str, lesson: &Lesson) -> String {
    let text = edited(text, |text, root| {
        Some(delete(&first_steps(text, root, lesson.start), &[vec![LESSON.name.into()]]))
    });
    appended(text, lesson.start, &lesson.solution)
}

/// The trainer's form, as the scenario fills it in.
pub fn lesson_form(scenario: &Scenario) -> Node {
    let lesson = super::text::syntax::parse(&scenario.text)
        .ok()
        .and_then(|mut root| root.remove(LESSON.name));
    let mut form = lesson.unwrap_or(Node::empty_table());
    TITLE.set(&mut form, scenario.title.as_str());
    ABOUT.set(&mut form, scenario.about.as_str());
    form
}

/// The text with the `title` and `about` of the trainer's form.
pub fn with_heading(text: &str, form: &Node) -> String {
    let mut text = text.to_owned();
    // A key that the text lacks goes right after `format`, so the later key goes in first.
    for key in HEADING.into_iter().rev() {
        let value = form.get(key).cloned().unwrap_or("".into());
        text = edited(&text, |text, root| {
            if let Some(old) = root.get(key) {
                return Some(update(text, &[key.into()], Some(old), &value));
            }
            let format = outline(text).into_iter().find(|entry| entry.path == [FORMAT.name])?;
            let end = format.span.end;
            Some(spliced(text, end..end, &key_lines([&(key.to_owned(), value)])))
        });
    }
    text
}

/// The text with the lesson that the trainer's form describes, and with only its first `start`
/// steps.
pub fn with_lesson(text: &str, mut form: Node, start: usize) -> String {
    START.set(&mut form, start);
    let text = &with_heading(text, &form);
    for key in HEADING {
        form.remove(key);
    }

    // Plain keys stand under `[lesson]`, and each table gets a header after them.
    let mut tables = String::new();
    for key in keys::KEYS.keys() {
        let header = match key.shape {
            ValueShape::Table(_) => format!("[{}.{}]", LESSON.name, key.name),
            ValueShape::List { items: ValueShape::Table(_) | ValueShape::Named(..), .. } => {
                format!("[[{}.{}]]", LESSON.name, key.name)
            }
            _ => continue,
        };
        for table in form.remove(key.name).iter().flat_map(Node::items) {
            tables += &format!("\n{header}\n{}", key_lines(table.entries()));
        }
    }
    let block = format!("[{}]\n{}{tables}", LESSON.name, key_lines(form.entries()));
    edited(text, |text, root| {
        let text = delete(&first_steps(text, root, start), &[vec![LESSON.name.into()]]);

        Some(insert_block(&text, text.len(), &block))
    })
}
