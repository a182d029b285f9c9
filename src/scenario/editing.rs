//! The edits of a scenario's text that the page offers. Each keeps comments, layout and line ends.
//! Steps count from 0.

use crate::message;
use crate::model::Node;
use std::ops::Range;

use super::check::problems;
pub use super::removing::{Loss, LostPart, Removal, RemovedDefinition, StepMention, remove};
pub use super::renaming::rename;
pub use super::sequences;
use super::text::outline::{EntryStyle, outline};
use super::text::splicing::{node_at, outermost, spliced, update};
use super::text::{closed, opened, step_path};
pub use super::text::{
    insert_step, insert_steps_before, move_step, remove_step, set_definition, step_text,
};
use crate::model::Diagnostic;

/// Gives a step other keys, unless they have a problem. What the keys do to other steps is left to
/// the caller. A problem's line counts within `keys`, and is missing if it lies elsewhere.
pub fn replace_step(original: &str, index: usize, keys: &str) -> Result<String, Diagnostic> {
    let (text, root) = opened(original)?;
    let (keys, step) = opened(keys)?;
    let within_keys = |problem| Diagnostic::locate(vec![problem], &keys).remove(0);

    // A header would end the step, and begin something else.
    if let Some(header) = outline(&keys).iter().find(|entry| entry.style == EntryStyle::Header) {
        let problem = Diagnostic::new(message!(StepTextHasHeader), message!(StepTextHasHeaderHint));
        return Err(within_keys(problem.with_span(Some(header.keys[0].1.clone()))));
    }
    let Some((changed, place)) = with_keys(&text, &root, index, &keys, &step) else {
        let message = message!(NoSuchStep { step: index + 1 });
        return Err(Diagnostic::new(message, message!(NoSuchStepHint)));
    };

    // Only a problem that is new, and does not lie in another step, refuses the keys.
    let known = problems(&text);
    for (step, problem) in sequences::problems_by_step(&changed) {
        let is_known = known.iter().any(|known| known.message == problem.message);
        if !is_known && step.is_none_or(|step| step == index) {
            let span = problem.detail.span.clone().filter(|span| place.contains(&span.start));
            let span =
                span.map(|span| span.start - place.start..span.end.min(place.end) - place.start);
            return Err(within_keys(problem.with_span(span).with_line(None)));
        }
    }
    Ok(closed(original, changed))
}

/// The text in which a step has these keys, and where they stand if they are taken word for word.
fn with_keys(
    text: &str,
    root: &Node,
    index: usize,
    keys: &str,
    step: &Node,
) -> Option<(String, Range<usize>)> {
    let path = step_path(index);
    let entries = outline(text);
    let parts = outermost(&entries, std::slice::from_ref(&path));
    let (first, subtables) = parts.split_first()?;
    if first.style != EntryStyle::Header {
        return Some((update(text, &path, node_at(root, &path), step), 0..0));
    }
    // The keys hold what stood under further headers, such as `[step.where]`.
    let mut text = text.to_owned();
    for table in subtables.iter().rev() {
        text.replace_range(table.span.clone(), "");
    }
    let start = first.value.start;
    Some((spliced(&text, first.value.clone(), keys), start..start + keys.len()))
}
