//! Sets and deletes parts of a valid TOML text with line feeds, leaving every other byte as it is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use toml_edit::Key;

use super::outline::{Entry, Form, Path, joined, outline};
use super::syntax::to_toml;
use crate::model::{Node, Value};

pub fn spliced(text: &str, range: Range<usize>, piece: &str) -> String {
    [&text[..range.start], piece, &text[range.end..]].concat()
}

pub fn dotted(keys: &[String]) -> String {
    keys.iter().map(|key| Key::new(key).to_string()).collect::<Vec<_>>().join(".")
}

pub fn key_lines<'a>(entries: impl IntoIterator<Item = &'a (String, Node)>) -> String {
    entries
        .into_iter()
        .map(|(key, node)| format!("{} = {}\n", Key::new(key), to_toml(node)))
        .collect()
}

pub fn node_at<'a>(root: &'a Node, path: &[String]) -> Option<&'a Node> {
    path.iter().try_fold(root, |node, key| match &node.value {
        Value::List(items) => items.get(key.parse::<usize>().ok()?),
        _ => node.get(key),
    })
}

/// A test for whether a path is one of these, or lies under one.
pub fn under_any(paths: &[Path]) -> impl Fn(&[String]) -> bool {
    let paths: HashSet<&[String]> = paths.iter().map(Vec::as_slice).collect();
    move |path| (0..=path.len()).any(|length| paths.contains(&path[..length]))
}

/// Replaces plain values that the text has, all in one pass.
pub fn replace_values(text: &str, values: &HashMap<&Path, Node>) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for entry in outline(text) {
        if let Some(node) = values.get(&entry.path) {
            replaced.extend([&text[done..entry.value.start], &to_toml(node).to_string()]);
            done = entry.value.end;
        }
    }
    replaced + &text[done..]
}

/// The entries that hold all that lies at or under these paths.
pub fn outermost<'a>(entries: &'a [Entry], paths: &[Path]) -> Vec<&'a Entry> {
    let (mut found, is_meant) = (Vec::<&Entry>::new(), under_any(paths));
    for entry in entries.iter().filter(|entry| is_meant(&entry.path)) {
        if found.last().is_none_or(|last| last.span.end <= entry.span.start) {
            found.push(entry);
        }
    }
    found
}

pub fn delete(text: &str, paths: &[Path]) -> String {
    let mut text = text.to_owned();
    for entry in outermost(&outline(&text), paths).into_iter().rev() {
        let Range { mut start, mut end } = entry.span;
        let (before, after) = (text[..start].trim_end_matches([' ', '\t']), &text[end..]);
        if entry.form != Form::Inline {
            start -= usize::from(
                before.ends_with("\n\n") && (after.is_empty() || after.starts_with('\n')),
            );
        } else {
            let comma = after.trim_start().strip_prefix(',');
            let rest = comma.unwrap_or(after).trim_start_matches([' ', '\t']);
            if before.ends_with('\n') && rest.starts_with(['\n', '#']) {
                (start, end) = (
                    before.len(),
                    text.len() - rest.split_once('\n').map_or(0, |line| line.1.len()),
                );
            } else if comma.is_some() {
                end = text.len() - rest.len();
            } else {
                start = before.strip_suffix(',').unwrap_or(before).len();
            }
        }
        text.replace_range(start..end, "");
    }
    text
}

/// Puts a table's lines at the start of a line, with a blank line on each side.
pub fn insert_block(text: &str, at: usize, block: &str) -> String {
    let (before, after) = text.split_at(at);
    let above = if before.is_empty() || before.ends_with("\n\n") { "" } else { "\n" };
    let below = if after.is_empty() || after.starts_with('\n') { "" } else { "\n" };
    [before, above, block, below, after].concat()
}

/// Puts an item into an inline table or list: before the entry `next`, or else last.
pub fn insert_inline(
    text: &str,
    entries: &[Entry],
    holder: &Entry,
    next: Option<&Entry>,
    item: &str,
) -> String {
    let is_inside =
        |entry: &&Entry| holder.value.start < entry.span.start && entry.span.end < holder.value.end;
    let Some(neighbour) =
        next.or(entries.iter().filter(is_inside).max_by_key(|entry| entry.span.end))
    else {
        let at = holder.value.start + 1;
        let gap = if text[..at].ends_with('{') { " " } else { "" };
        return spliced(text, at..at, &[gap, item, gap].concat());
    };
    let Range { start, end } = neighbour.span;
    let indent = &text[text[..start].rfind('\n').unwrap_or(0)..start];
    let gap = if indent.trim().is_empty() { indent } else { " " };
    let line = text[end..].lines().next().unwrap_or_default();
    match line.strip_prefix(',') {
        _ if next.is_some() => spliced(text, start..start, &format!("{item},{gap}")),
        Some(rest) if rest.trim_start().starts_with('#') => {
            spliced(text, end + line.len()..end + line.len(), &format!("\n{}{item},", &gap[1..]))
        }
        _ => spliced(text, end..end, &format!(",{gap}{item}")),
    }
}

/// Adds a key that the text lacks, in the style of its neighbours.
fn add(text: &str, path: &[String], node: &Node) -> String {
    let entries = outline(text);
    let holder = entries
        .iter()
        .filter(|entry| path.starts_with(&entry.path))
        .max_by_key(|entry| entry.path.len());
    let depth = holder.map_or(0, |holder| holder.path.len());
    let line = format!("{} = {}", dotted(&path[depth..]), to_toml(node));
    if let Some(holder) = holder.filter(|holder| holder.form != Form::Header) {
        return insert_inline(text, &entries, holder, None, &line);
    }
    let is_line = |entry: &&Entry| entry.form == Form::Line && entry.keys[0].0 == depth + 1;
    let lines = |within: usize| {
        entries.iter().filter(is_line).rfind(|entry| entry.path.starts_with(&path[..within]))
    };
    let sibling = lines(depth.max(path.len() - 1)).filter(|_| path.len() > 1);
    let is_definition =
        path.len() <= 2 && path[0] != "field" && matches!(node.value, Value::Table(_));
    let is_first = holder.is_none() && sibling.is_none() && path.len() <= 2;
    if is_first || (is_definition && sibling.is_none()) {
        let headers = || entries.iter().filter(|entry| entry.form == Form::Header);
        let own = headers().rfind(|entry| entry.path[0] == path[0]).map(|entry| entry.span.end);
        let at =
            own.or(headers().find(|entry| entry.path[0] == "step").map(|entry| entry.span.start));
        let block = match is_definition || path.len() == 1 {
            true => format!("[{}]\n{}", dotted(path), key_lines(node.entries())),
            false => format!("[{}]\n{} = {}\n", path[0], dotted(&path[1..]), to_toml(node)),
        };
        return insert_block(text, at.unwrap_or(text.len()), &block);
    }
    let at = sibling.or(lines(depth)).or(holder).map_or(0, |entry| entry.span.end);
    spliced(text, at..at, &(line + "\n"))
}

/// Changes an inline list, keeping the items that it begins and ends with.
fn resize(text: &str, path: &[String], before: &[Node], after: &[Node]) -> String {
    let first = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let ends = before[first..].iter().rev().zip(after[first..].iter().rev());
    let last = ends.take_while(|(old, new)| old == new).count();
    let (mut text, added) = (text.to_owned(), after.len() - last - first);
    for (at, node) in after.iter().enumerate().skip(first).take(added) {
        let (entries, item) = (outline(&text), to_toml(node).to_string());
        let find = |path: &[String]| entries.iter().find(|entry| entry.path == path);
        if let Some(list) = find(path) {
            text = insert_inline(&text, &entries, list, find(&joined(path, at)), &item);
        }
    }
    delete(
        &text,
        &(first..before.len() - last).map(|at| joined(path, at + added)).collect::<Vec<_>>(),
    )
}

/// Makes what is at `path` read as `node`, touching only what differs from `old`.
pub fn update(text: &str, path: &[String], old: Option<&Node>, node: &Node) -> String {
    match (old.map(|old| &old.value), &node.value) {
        (Some(old), new) if old == new => text.into(),
        (Some(Value::Table(before)), Value::Table(after)) if !after.is_empty() => {
            let change = |text: String, (key, node): &(String, Node)| {
                update(&text, &joined(path, key), old.and_then(|old| old.get(key)), node)
            };
            let gone = before
                .iter()
                .filter(|(key, _)| node.get(key).is_none())
                .map(|(key, _)| joined(path, key));
            delete(&after.iter().fold(text.into(), change), &gone.collect::<Vec<_>>())
        }
        (Some(Value::List(before)), Value::List(after)) if before.len() == after.len() => {
            (0..after.len()).fold(text.into(), |text, at| {
                update(&text, &joined(path, at), Some(&before[at]), &after[at])
            })
        }
        _ => match outline(text)
            .iter()
            .find(|entry| entry.path == path && entry.form != Form::Header)
        {
            Some(entry) => match (old.map(|old| &old.value), &node.value) {
                (Some(Value::List(before)), Value::List(after)) => {
                    resize(text, path, before, after)
                }
                _ => spliced(text, entry.value.clone(), &to_toml(node).to_string()),
            },
            None => add(&delete(text, &[path.into()]), path, node),
        },
    }
}
