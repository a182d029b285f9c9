//! Sets and deletes parts of a TOML text, leaving every other byte as it is.
//!
//! The text must be valid, with line feeds only. A part is named by its [`Path`], however the text
//! writes it: under a header, with dotted keys or inline. What is added follows the style of its
//! neighbours.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use toml_edit::Key;

use super::outline::{EntryStyle, OutlineEntry, Path, joined, outline};
use super::syntax::to_toml;
use crate::model::{Node, Value};

pub fn spliced(text: &str, range: Range<usize>, piece: &str) -> String {
    [&text[..range.start], piece, &text[range.end..]].concat()
}

/// `a.b."c d"`
pub fn dotted(keys: &[String]) -> String {
    keys.iter().map(|key| Key::new(key).to_string()).collect::<Vec<_>>().join(".")
}

/// A line `key = value` for each entry.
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
    let mut replaced = String::new();
    let mut done = 0;
    for entry in outline(text) {
        if let Some(node) = values.get(&entry.path) {
            replaced.extend([&text[done..entry.value.start], &to_toml(node).to_string()]);
            done = entry.value.end;
        }
    }
    replaced + &text[done..]
}

/// The entries at or under these paths, without those that lie within another of them.
pub fn outermost<'a>(entries: &'a [OutlineEntry], paths: &[Path]) -> Vec<&'a OutlineEntry> {
    let is_meant = under_any(paths);
    let mut found: Vec<&OutlineEntry> = Vec::new();
    for entry in entries.iter().filter(|entry| is_meant(&entry.path)) {
        if found.last().is_none_or(|last| last.span.end <= entry.span.start) {
            found.push(entry);
        }
    }
    found
}

/// Deletes all that lies at or under these paths.
pub fn delete(text: &str, paths: &[Path]) -> String {
    let mut text = text.to_owned();
    // Going backwards keeps the spans of the remaining entries true.
    for entry in outermost(&outline(&text), paths).into_iter().rev() {
        let range = match entry.style {
            EntryStyle::Header | EntryStyle::Line => with_spare_blank_line(&text, &entry.span),
            EntryStyle::Inline => with_separator(&text, &entry.span),
        };
        text.replace_range(range, "");
    }
    text
}

/// The span of whole lines, and the blank line above them if it would be left with no purpose.
fn with_spare_blank_line(text: &str, span: &Range<usize>) -> Range<usize> {
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let after = &text[span.end..];
    let is_spare = before.ends_with("\n\n") && (after.is_empty() || after.starts_with('\n'));
    span.start - usize::from(is_spare)..span.end
}

/// The span of an item between brackets or braces, and of the comma that goes with it.
fn with_separator(text: &str, span: &Range<usize>) -> Range<usize> {
    let before = text[..span.start].trim_end_matches([' ', '\t']);
    let after = &text[span.end..];
    let after_comma = after.trim_start().strip_prefix(',');
    let rest = after_comma.unwrap_or(after).trim_start_matches([' ', '\t']);

    // An item on a line of its own takes that line along, with any comment.
    if before.ends_with('\n') && rest.starts_with(['\n', '#']) {
        let later_lines = rest.split_once('\n').map_or("", |(_, lines)| lines);
        return before.len()..text.len() - later_lines.len();
    }
    // Any other item takes the comma after it. The last takes the comma before it.
    match after_comma {
        Some(_) => span.start..text.len() - rest.len(),
        None => before.strip_suffix(',').unwrap_or(before).len()..span.end,
    }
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
    entries: &[OutlineEntry],
    holder: &OutlineEntry,
    next: Option<&OutlineEntry>,
    item: &str,
) -> String {
    let is_inside = |entry: &&OutlineEntry| {
        holder.value.start < entry.span.start && entry.span.end < holder.value.end
    };
    let last = || entries.iter().filter(is_inside).max_by_key(|entry| entry.span.end);
    let Some(neighbour) = next.or_else(last) else {
        let at = holder.value.start + 1;
        let gap = if text[..at].ends_with('{') { " " } else { "" };
        return spliced(text, at..at, &[gap, item, gap].concat());
    };

    // If the neighbour starts a line, the new item starts one too, with the same indentation.
    let Range { start, end } = neighbour.span;
    let line_start = &text[text[..start].rfind('\n').unwrap_or(0)..start];
    let gap = if line_start.trim().is_empty() { line_start } else { " " };
    if next.is_some() {
        return spliced(text, start..start, &format!("{item},{gap}"));
    }

    // A comment after the last item stays with that item.
    let rest_of_line = text[end..].lines().next().unwrap_or_default();
    if rest_of_line.strip_prefix(',').is_some_and(|rest| rest.trim_start().starts_with('#')) {
        let line_end = end + rest_of_line.len();
        return spliced(text, line_end..line_end, &format!("\n{}{item},", &gap[1..]));
    }
    spliced(text, end..end, &format!(",{gap}{item}"))
}

/// Adds a key that the text lacks, in the style of its neighbours.
fn add(text: &str, path: &[String], node: &Node) -> String {
    // The holder is the innermost table that the text has on the way to the key.
    let entries = outline(text);
    let on_the_way = entries.iter().filter(|entry| path.starts_with(&entry.path));
    let holder = on_the_way.max_by_key(|entry| entry.path.len());
    let depth = holder.map_or(0, |holder| holder.path.len());
    let line = format!("{} = {}", dotted(&path[depth..]), to_toml(node));
    if let Some(holder) = holder.filter(|holder| holder.style != EntryStyle::Header) {
        return insert_inline(text, &entries, holder, None, &line);
    }

    // The last line under the holder's header that shares so many keys with the path.
    let last_line_sharing = |keys: usize| {
        entries.iter().rfind(|entry| {
            let is_under_holder = entry.style == EntryStyle::Line && entry.keys[0].0 == depth + 1;
            is_under_holder && entry.path.starts_with(&path[..keys])
        })
    };
    let sibling = last_line_sharing(depth.max(path.len() - 1)).filter(|_| path.len() > 1);

    // With no sibling to follow, a definition or the first key of a section gets a header.
    if sibling.is_none() && path.len() <= 2 && (holder.is_none() || is_definition(path, node)) {
        return add_under_header(text, &entries, path, node);
    }
    let previous = sibling.or(last_line_sharing(depth)).or(holder);
    let at = previous.map_or(0, |entry| entry.span.end);
    spliced(text, at..at, &(line + "\n"))
}

/// Whether a value at the top of the model is written as a table under a header. A field is not.
fn is_definition(path: &[String], node: &Node) -> bool {
    path[0] != "field" && matches!(node.value, Value::Table(_))
}

/// Adds a block after the last one of its section, or else before the steps.
fn add_under_header(text: &str, entries: &[OutlineEntry], path: &[String], node: &Node) -> String {
    let headers = || entries.iter().filter(|entry| entry.style == EntryStyle::Header);
    let section_end = headers().rfind(|entry| entry.path[0] == path[0]).map(|entry| entry.span.end);
    let first_step = headers().find(|entry| entry.path[0] == "step").map(|entry| entry.span.start);
    let block = if is_definition(path, node) || path.len() == 1 {
        format!("[{}]\n{}", dotted(path), key_lines(node.entries()))
    } else {
        format!("[{}]\n{} = {}\n", path[0], dotted(&path[1..]), to_toml(node))
    };
    insert_block(text, section_end.or(first_step).unwrap_or(text.len()), &block)
}

/// Changes the length of an inline list, keeping the items that it begins and ends with.
fn resize(text: &str, path: &[String], before: &[Node], after: &[Node]) -> String {
    let same_head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
    let from_the_end = before[same_head..].iter().rev().zip(after[same_head..].iter().rev());
    let same_tail = from_the_end.take_while(|(old, new)| old == new).count();

    // The new items go in first, so that they have neighbours to take their style from.
    let added = &after[same_head..after.len() - same_tail];
    let mut text = text.to_owned();
    for (node, at) in added.iter().zip(same_head..) {
        let entries = outline(&text);
        let find = |path: &[String]| entries.iter().find(|entry| entry.path == path);
        if let Some(list) = find(path) {
            let item = to_toml(node).to_string();
            text = insert_inline(&text, &entries, list, find(&joined(path, at)), &item);
        }
    }
    let old_items = same_head..before.len() - same_tail;
    let paths: Vec<Path> = old_items.map(|at| joined(path, at + added.len())).collect();
    delete(&text, &paths)
}

/// Makes what is at `path` read as `node`, touching only what differs from `old`.
pub fn update(text: &str, path: &[String], old: Option<&Node>, node: &Node) -> String {
    let mut text = text.to_owned();
    match (old.map(|old| &old.value), &node.value) {
        (Some(old), new) if old == new => text,
        (Some(Value::Table(before)), Value::Table(after)) if !after.is_empty() => {
            for (key, value) in after {
                text = update(&text, &joined(path, key), old.and_then(|old| old.get(key)), value);
            }
            let gone = before.iter().filter(|(key, _)| node.get(key).is_none());
            let gone: Vec<Path> = gone.map(|(key, _)| joined(path, key)).collect();
            delete(&text, &gone)
        }
        (Some(Value::List(before)), Value::List(after)) if before.len() == after.len() => {
            for (at, (old, new)) in before.iter().zip(after).enumerate() {
                text = update(&text, &joined(path, at), Some(old), new);
            }
            text
        }
        _ => replace(&text, path, old, node),
    }
}

/// Writes a value that cannot be updated key by key or item by item.
fn replace(text: &str, path: &[String], old: Option<&Node>, node: &Node) -> String {
    let is_value = |entry: &OutlineEntry| entry.path == path && entry.style != EntryStyle::Header;
    let Some(entry) = outline(text).into_iter().find(is_value) else {
        // It is missing, or spread over headers and dotted keys.
        return add(&delete(text, &[path.into()]), path, node);
    };
    match (old.map(|old| &old.value), &node.value) {
        (Some(Value::List(before)), Value::List(after)) => resize(text, path, before, after),
        _ => spliced(text, entry.value, &to_toml(node).to_string()),
    }
}
