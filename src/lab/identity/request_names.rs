//! Every place in a step where the name of a request can stand.

use crate::files::{InlineTable, write_inline};
use crate::model::{Node, Value};

const PLACES: [&[&str]; 4] =
    [&["set_status"], &["delete_request"], &["until"], &["where", "REQUEST"]];

pub fn request_names(step: &Node) -> Vec<String> {
    let mut names = Vec::new();
    with_requests_renamed(step, |name| {
        names.push(name.to_owned());
        None
    });
    names
}

/// The step with other names for its requests. `None` if `rename` has none.
pub fn with_requests_renamed(
    step: &Node,
    mut rename: impl FnMut(&str) -> Option<String>,
) -> Option<Node> {
    let mut changes: Vec<(&[&str], Node)> = Vec::new();
    for path in PLACES {
        if let Some(old) = step.at(path) {
            let new = renamed_values(old, &mut rename);
            changes.extend((new != *old).then_some((path, new)));
        }
    }
    if let Some(rows) = step.get("expect").and(step.get("rows")).and_then(Node::scalar)
        && let Some(rows) = renamed_cells(rows, &mut rename)
    {
        changes.push((&["rows"], rows.into()));
    }
    let mut step = (!changes.is_empty()).then(|| step.clone())?;
    for (path, node) in changes {
        step.set(path, node);
    }
    Some(step)
}

/// A name, or the lists, ranges and exclusions of a selection.
fn renamed_values(node: &Node, rename: &mut impl FnMut(&str) -> Option<String>) -> Node {
    match &node.value {
        Value::List(items) => Node::list(items.iter().map(|item| renamed_values(item, rename))),
        Value::Table(entries) => {
            Node::table(entries.iter().map(|(key, inner)| (key, renamed_values(inner, rename))))
        }
        _ => node.scalar().and_then(rename).map_or_else(|| node.clone(), Node::from),
    }
}

fn renamed_cells(rows: &str, rename: &mut impl FnMut(&str) -> Option<String>) -> Option<String> {
    let header = InlineTable::parse(rows.lines().find(|line| !line.trim().is_empty())?).header;
    let column = header.iter().position(|title| title.eq_ignore_ascii_case("REQUEST"))?;
    let mut lines = vec![header];
    let mut is_changed = false;
    for (_, mut cells) in InlineTable::parse(rows).lines {
        if let Some(name) = rename(&cells[column]) {
            cells[column] = name;
            is_changed = true;
        }
        lines.push(cells);
    }
    is_changed.then(|| write_inline(&lines))
}
