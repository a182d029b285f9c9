//! What every edit of a scenario's text begins and ends with.
//!
//! The edits work on text whose lines all end in a line feed. [`opened`] gives such a text, and
//! [`closed`] restores the user's line ends.

use super::outline::Path;
use super::splicing::update;
use super::syntax;
use crate::model::{Diagnostic, Node};

/// The text with a line feed at the end of each line, and its tree. Fails if it is not TOML.
pub fn opened(text: &str) -> Result<(String, Node), Diagnostic> {
    let mut text = text.replace("\r\n", "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    let root = syntax::parse(&text)
        .map_err(|problem| Diagnostic::locate(vec![problem], &text).remove(0))?;
    Ok((text, root))
}

/// Gives an edited text the line ends of the original's first line.
pub fn closed(original: &str, text: String) -> String {
    let has_returns = original.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    if has_returns { text.replace('\n', "\r\n") } else { text }
}

/// Opens the text, edits it and closes it. If it is not TOML, or `edit` gives `None`, the text
/// stays as it is.
pub fn edited(original: &str, edit: impl FnOnce(&str, &Node) -> Option<String>) -> String {
    let Ok((text, root)) = opened(original) else { return original.into() };
    match edit(&text, &root) {
        Some(text) => closed(original, text),
        None => original.into(),
    }
}

pub fn step_path(index: usize) -> Path {
    vec!["step".into(), index.to_string()]
}

/// The scenario's steps, without those of its lesson.
pub fn steps(root: &Node) -> &[Node] {
    root.get("step").map_or(&[], Node::items)
}

/// Makes what stands at `path` read as `node`, touching only the keys that differ from `old`.
pub fn set_definition(text: &str, path: &[&str], old: Option<&Node>, node: &Node) -> String {
    let path: Path = path.iter().map(|&key| key.into()).collect();
    edited(text, |text, _| Some(update(text, &path, old, node)))
}
