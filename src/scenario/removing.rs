//! Removes a part of the model, and in rounds whatever cannot stand without it.

use std::collections::HashMap;

use super::editing::{closed, opened, problems, step_path};
use super::outline::{Path, joined, outline};
use super::references::{Names, Reference, Syntax, references};
use super::renaming::{Renaming, bare, cells};
use super::splicing::{delete, node_at, replace_values, under_any, update};
use crate::data::words::{count, list};
use crate::model::{Diagnostic, Node};

#[derive(Clone, Debug, PartialEq)]
pub struct Removal {
    pub text: String,
    /// One sentence for each kind of thing that goes along.
    pub effects: Vec<String>,
}

/// For each kind of thing that goes, the start of its sentence and what it lists.
#[derive(Default)]
struct Effects(Vec<(String, Vec<String>)>);

impl Effects {
    fn note(&mut self, kind: String, name: &str) {
        match self.0.iter_mut().find(|known| known.0 == kind) {
            Some((_, names)) => names.extend(names.iter().all(|known| known != name).then(|| name.into())),
            None => self.0.push((kind, vec![name.into()])),
        }
    }
}

/// How many of a reference's keys lead to what goes with the name, and what that is. A routine of a
/// whole package is left for the user to change.
fn casualty(reference: &Reference, root: &Node) -> Option<(usize, &'static str)> {
    let is_last = |count: usize| {
        let place = reference.owner(count);
        node_at(root, &place[..place.len() - 1]).is_some_and(|list| list.items().len() == 1)
    };
    Some(match reference.keys[..] {
        ["step", "set" | "total", _] => (3, "values"),
        ["step", "fields" | "key"] if !is_last(2) => (2, "values"),
        ["step", ..] => (1, ""),
        [_, _] | [_, _, "source" | "target" | "table"] => (2, ""),
        [_, _, "parts" | "steps", ..] if is_last(3) => (2, ""),
        [_, _, "steps", ..] => (3, "chain steps"),
        [_, _, "joins", "with"] => (3, "joins"),
        [_, _, "rules" | "rule_groups", ..] => (4, "rules"),
        [_, _, "filter", ..] => (4, "filter conditions"),
        _ if matches!(reference.syntax, Syntax::Code(_)) => return None,
        _ => (reference.keys.len(), "entries"),
    })
}

/// A `rows` text without the columns that go, unless none would be left.
fn narrowed(rows: &str, goes: impl Fn(&str) -> bool) -> Option<String> {
    let header = cells(rows.lines().find(|line| !line.trim().is_empty())?);
    let gone: Vec<bool> = header.iter().map(|title| goes(bare(title))).collect();
    let left = header.iter().zip(&gone).filter(|(title, gone)| !**gone && !title.trim().is_empty()).count();
    let indent = &header[0][..header[0].len() - header[0].trim_start().len()];
    let line = |line: &str| {
        let cells = cells(line).into_iter().enumerate().filter(|(at, _)| gone.get(*at) != Some(&true));
        let kept = cells.map(|cell| cell.1).collect::<Vec<_>>().join("|");
        match kept.trim() {
            _ if line.trim().is_empty() => line.into(),
            "" => format!("{indent}\"\""),
            _ if gone[0] => [indent, kept.strip_prefix(' ').unwrap_or(&kept).trim_end()].concat(),
            _ => kept.trim_end().into(),
        }
    };
    (left > 0 && gone.contains(&true)).then(|| rows.split('\n').map(line).collect::<Vec<String>>().join("\n"))
}

/// Deletes a chain's step. Those that waited for it wait for what it waited for.
fn unlink(text: &str, root: &Node, path: &[String]) -> Option<String> {
    let (position, place) = path.split_last()?;
    let (position, steps) = (position.parse::<usize>().ok()?, node_at(root, place)?.items());
    let given = |at: usize| steps[at].get("name").and_then(Node::scalar).filter(|name| !name.is_empty());
    let name = |at: usize| given(at).map_or((at + 1).to_string(), String::from);
    let links = |at: usize| match steps[at].get("after").map(Node::items) {
        None if at > 0 => vec![name(at - 1)],
        None | Some([]) => vec!["start".into()],
        Some(links) => links.iter().filter_map(Node::scalar).map(String::from).collect(),
    };
    let mut text = text.to_owned();
    for at in position + 1..steps.len() {
        let mut new: Vec<String> = Vec::new();
        for link in links(at) {
            let (from, event) = link.split_at(link.find(':').unwrap_or(link.len()));
            let replacements = match (0..at).find(|&earlier| name(earlier) == from) {
                Some(from) if from == position => links(position),
                // A step without a name is called by its number, which drops by one.
                Some(from) if from > position && given(from).is_none() => vec![format!("{from}{event}")],
                _ => vec![link.clone()],
            };
            new.extend(replacements.into_iter().filter(|link| !new.contains(link)).collect::<Vec<_>>());
        }
        let old = steps[at].get("after");
        if new != links(at) && (old.is_some() || (at == position + 1 && steps[position].get("after").is_some())) {
            let new = if new.len() == 1 { new.remove(0).into() } else { Node::list(new) };
            text = update(&text, &joined(&joined(place, at), "after"), old, &new);
        }
    }
    Some(delete(&text, &[path.into()]))
}

/// One round of edits for the names that are gone. It may add to them.
fn round(text: &str, root: &Node, names: &Names, gone: &mut Vec<String>, effects: &mut Effects) -> String {
    let (mut narrower, mut doomed, mut chain_step) = (HashMap::new(), Vec::<Path>::new(), None);
    let (all, earlier) = (references(root), gone.clone());
    let renamings: Vec<_> = earlier.iter().map(|name| Renaming::new(names, name, "?")).collect();
    let mut parts = Vec::new();
    let is_caption = |title: &str, own: &Renaming| {
        let caption = root.at(&["field", own.old, "caption"]).and_then(Node::scalar);
        caption.is_some_and(|caption| caption.eq_ignore_ascii_case(title))
            && names.find(title).is_none_or(|known| known.section != "field")
    };
    for reference in &all {
        if reference.syntax == Syntax::Rows
            && let Some(step) = node_at(root, &reference.owner(1))
            && let Some(rows) = narrowed(reference.text, |title| {
                renamings.iter().any(|own| own.column(title, step).is_some() || is_caption(title, own))
            })
        {
            narrower.insert(&reference.path, rows.into());
            parts.push((reference.path.clone(), "columns", "`rows`"));
            continue;
        } else if renamings.iter().all(|renaming| renaming.apply(reference, root).is_none()) {
            continue;
        }
        let Some((depth, kind)) = casualty(reference, root) else { continue };
        let (path, name) = (reference.owner(depth), reference.keys[1]);
        if kind.is_empty() && path[0] == "lesson" {
            effects.note("Goals or steps that name it go from".into(), "the lesson");
        } else if path.len() > 2 {
            parts.push((path.clone(), kind, if reference.keys[0] == "step" { "steps" } else { name }));
        } else if path[0] != "step" && !gone.contains(&path[1]) {
            gone.push(name.into());
            let noun = match &*path[0] {
                "dtp" => "DTPs",
                "datasource" => "DataSources",
                "transformation" => "transformations",
                "chain" => "chains",
                _ => "providers",
            };
            effects.note(format!("These {noun} go too:"), name);
        }
        if path.len() > 2 && kind == "chain steps" { chain_step = Some(path) } else { doomed.push(path) }
    }
    let (text, is_doomed) = (replace_values(text, &narrower), under_any(&doomed));
    for (path, kind, name) in parts {
        if !is_doomed(&path[..path.len() - 1]) {
            effects.note(format!("Its {kind} go from"), name);
        }
    }
    // Deleting moves the later items of a list, so a chain's step has a round of its own.
    match chain_step.filter(|_| doomed.is_empty()) {
        Some(path) => unlink(&text, root, &path).unwrap_or_else(|| delete(&text, &[path])),
        None => delete(&text, &doomed),
    }
}

/// Removes a field, object, provider, transformation, DTP or chain from a scenario without problems.
pub fn remove(text: &str, name: &str) -> Result<Removal, Diagnostic> {
    problems(text).into_iter().next().map_or(Ok(()), Err)?;
    let (mut own, mut root) = opened(text)?;
    let (names, step_count) = (Names::of(&root), |root: &Node| super::references::steps(root).len());
    names.editable(name)?;
    let (before, mut gone, mut effects) = (step_count(&root), vec![name.to_owned()], Effects::default());
    loop {
        let mut next = round(&own, &root, &names, &mut gone, &mut effects);
        if next == own {
            // A step also needs what earlier steps make: labels, and the names that they add.
            let Some(problem) = problems(&own).into_iter().next() else { break };
            let at = problem.span.as_ref().map_or(usize::MAX, |span| span.start);
            let entry = outline(&own).into_iter().rfind(|entry| entry.span.contains(&at));
            let step = entry.filter(|entry| entry.path[0] == "step").and_then(|entry| entry.path.get(1)?.parse().ok());
            let Some(step) = step else {
                let message = format!("{name} cannot be removed, because then {}", problem.message);
                return Err(Diagnostic::new(None, message, "Change or remove that first."));
            };
            next = delete(&own, &[step_path(step)]);
        }
        (own, root) = opened(&next)?;
    }
    let mut effects: Vec<String> =
        effects.0.into_iter().map(|(kind, names)| format!("{kind} {}.", list(names))).collect();
    let steps = before - step_count(&root);
    effects.extend((steps > 0).then(|| format!("The scenario loses {}.", count(steps, "step"))));
    Ok(Removal { text: closed(text, own), effects })
}
