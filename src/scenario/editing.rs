//! Edits of a scenario's text that keep its comments, layout and line ends. Steps count from 0. An
//! edit that cannot fail leaves a text alone that is not TOML, or that lacks the step.

pub mod sequences;

use super::outline::{Entry, Form, Path, outline};
pub use super::removing::{Loss, LostPart, Removal, RemovedDefinition, StepMention, remove};
pub use super::renaming::rename;
use super::splicing::{
    delete, insert_block, insert_inline, key_lines, node_at, outermost, spliced, update,
};
pub use super::step_replacing::insert_steps_before;
use super::{Scenario, syntax};
use crate::model::{Diagnostic, Node};

/// A valid TOML text in which each line ends in a line feed, and its tree.
pub(super) fn opened(text: &str) -> Result<(String, Node), Diagnostic> {
    let mut text = text.replace("\r\n", "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let root = syntax::parse(&text)
        .map_err(|problem| Diagnostic::locate(vec![problem], &text).remove(0))?;
    Ok((text, root))
}

/// Gives an edited text the line ends of the original's first line.
pub(super) fn closed(original: &str, text: String) -> String {
    let has_returns = original.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    if has_returns { text.replace('\n', "\r\n") } else { text }
}

/// The problems of a scenario, in the order of its text.
pub(super) fn problems(text: &str) -> Vec<Diagnostic> {
    Scenario::parse(text, &[]).err().unwrap_or_default()
}

pub(super) fn edited(text: &str, edit: impl FnOnce(&str, &Node) -> Option<String>) -> String {
    opened(text)
        .ok()
        .and_then(|(own, root)| edit(&own, &root))
        .map_or_else(|| text.into(), |own| closed(text, own))
}

pub(super) fn step_path(index: usize) -> Path {
    vec!["step".into(), index.to_string()]
}

/// Puts a step before the one at `position`: as `block`, or as `item` where the steps are an inline list.
fn place_step(text: &str, position: usize, block: &str, item: &str) -> String {
    let (entries, path) = (outline(text), step_path(position));
    let next = entries.iter().find(|entry| entry.path == path);
    match entries
        .iter()
        .find(|entry| entry.path == ["step"] && text[entry.value.clone()].starts_with('['))
    {
        Some(list) => insert_inline(text, &entries, list, next, item),
        None => insert_block(text, next.map_or(text.len(), |next| next.span.start), block),
    }
}

pub fn insert_step(text: &str, position: usize, step: &Node) -> String {
    let block = format!("[[step]]\n{}", key_lines(step.entries()));
    edited(text, |text, _| {
        Some(place_step(text, position, &block, &syntax::to_toml(step).to_string()))
    })
}

pub fn remove_step(text: &str, position: usize) -> String {
    edited(text, |text, _| Some(delete(text, &[step_path(position)])))
}

/// Moves a step with its comments, so that it becomes step `to`.
pub fn move_step(text: &str, from: usize, to: usize) -> String {
    edited(text, |text, _| {
        let (entries, path) = (outline(text), [step_path(from)]);
        let step: String =
            outermost(&entries, &path).iter().map(|part| &text[part.span.clone()]).collect();
        (from != to && !step.is_empty()).then(|| place_step(&delete(text, &path), to, &step, &step))
    })
}

/// One step's keys as TOML, without its `[[step]]` line. It is empty if there is no such step.
pub fn step_text(text: &str, index: usize) -> String {
    let keys = |(text, root): (String, Node)| {
        let (entries, path) = (outline(&text), step_path(index));
        let own = entries.iter().find(|entry| entry.path == path)?;
        let lines = if own.form == Form::Header { &text[own.value.clone()] } else { "" };
        let (written, step) = (syntax::parse(lines).ok()?, node_at(&root, &path)?);
        // Tables under headers of their own follow as inline tables.
        Some(match written.entries().iter().all(|(key, node)| step.get(key) == Some(node)) {
            true => {
                lines.to_owned()
                    + &key_lines(
                        step.entries().iter().filter(|(key, _)| written.get(key).is_none()),
                    )
            }
            false => key_lines(step.entries()),
        })
    };
    opened(text).ok().and_then(keys).unwrap_or_default()
}

/// Gives a step other keys, unless they have a problem. What they do to other steps is left to the caller.
/// A problem's line counts within `keys`, and is missing if it lies elsewhere.
pub fn replace_step(text: &str, index: usize, keys: &str) -> Result<String, Diagnostic> {
    let ((own, root), (keys, step), path) = (opened(text)?, opened(keys)?, step_path(index));
    let within_keys = |problem| Diagnostic::locate(vec![problem], &keys).remove(0);
    if let Some(header) = outline(&keys).into_iter().find(|entry| entry.form == Form::Header) {
        let hint = "Leave the header out, and write a table as `where = { FIELD = \"value\" }`.";
        return Err(within_keys(Diagnostic::at_span(
            Some(header.keys[0].1.clone()),
            "a step has only keys",
            hint,
        )));
    }
    let entries = outline(&own);
    let parts = outermost(&entries, std::slice::from_ref(&path));
    let (changed, place) = match parts[..] {
        [] => {
            return Err(Diagnostic::new(
                format!("there is no step {}", index + 1),
                "Choose another.",
            ));
        }
        [Entry { form: Form::Header, value, .. }, ref tables @ ..] => {
            let rest = tables
                .iter()
                .rev()
                .fold(own.clone(), |text, table| spliced(&text, table.span.clone(), ""));
            (spliced(&rest, value.clone(), &keys), value.start..value.start + keys.len())
        }
        _ => (update(&own, &path, node_at(&root, &path), &step), 0..0),
    };
    let known = problems(&own);
    let found = sequences::problems_by_step(&changed).into_iter();
    let mut found =
        found.filter(|(step, _)| step.is_none_or(|step| step == index)).map(|(_, problem)| problem);
    match found.find(|problem| known.iter().all(|known| known.message != problem.message)) {
        None => Ok(closed(text, changed)),
        Some(problem) => {
            let span = problem.detail.span.clone().filter(|span| place.contains(&span.start));
            let span =
                span.map(|span| span.start - place.start..span.end.min(place.end) - place.start);
            Err(within_keys(problem.with_span(span).with_line(None)))
        }
    }
}

/// Makes the model's definition at `path` read as `node`, touching only the keys that differ.
pub fn set_definition(text: &str, path: &[&str], old: Option<&Node>, node: &Node) -> String {
    edited(text, |text, _| {
        Some(update(text, &path.iter().map(|&key| key.into()).collect::<Path>(), old, node))
    })
}
