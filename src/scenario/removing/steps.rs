//! What a removal does to the steps that use the model, and to a lesson.

use std::collections::{BTreeSet, HashMap};

use super::mentions::Mentions;
use crate::model::{Diagnostic, Node};
use crate::scenario::Verb;
use crate::scenario::editing::sequences::problems_by_step;
use crate::scenario::editing::{closed, opened};
use crate::scenario::outline::Path;
use crate::scenario::references::{Reference, Syntax, references, steps};
use crate::scenario::renaming::{bare, cells};
use crate::scenario::splicing::{delete, node_at, replace_values};
use crate::scenario::step_replacing::with_steps_replaced;

pub(super) struct Cleared {
    pub text: String,
    /// For each step that is left, its position before the removal.
    pub origins: Vec<Option<usize>>,
    /// The positions before the removal of the steps that lose a column or a value.
    pub narrowed: BTreeSet<usize>,
    pub changes_lesson: bool,
}

/// Takes what is removed out of a text whose definitions are rid of it already. Fails with the
/// first problem that is left in the model or the lesson.
pub(super) fn clear(
    text: String,
    origins: Vec<Option<usize>>,
    mentions: &Mentions,
) -> Result<Cleared, Diagnostic> {
    let mut cleared = Cleared { text, origins, narrowed: BTreeSet::new(), changes_lesson: false };
    while cleared.take_out_mentions(mentions)? {}
    // A step also needs what earlier steps make, such as the request that it names.
    while cleared.take_out_unfit_steps()? {}
    Ok(cleared)
}

impl Cleared {
    /// False if there is none.
    fn take_out_mentions(&mut self, mentions: &Mentions) -> Result<bool, Diagnostic> {
        let (text, root) = opened(&self.text)?;
        let all = references(&root);
        let mut narrower_rows = HashMap::new();
        let mut doomed: Vec<Path> = Vec::new();
        for reference in
            all.iter().filter(|reference| matches!(&*reference.path[0], "step" | "lesson"))
        {
            if let Some(rows) = narrowed_rows(reference, &root, mentions) {
                narrower_rows.insert(&reference.path, rows.into());
            } else if mentions.are_in(reference, &root) {
                doomed.extend(casualty(reference, &root));
            }
        }
        for path in narrower_rows.keys().copied().chain(&doomed) {
            self.changes_lesson |= path[0] == "lesson";
            self.narrowed.extend(step_index(path).and_then(|index| self.origins[index]));
        }
        let (whole_steps, parts): (Vec<Path>, Vec<Path>) =
            doomed.into_iter().partition(|path| path.len() == 2 && path[0] == "step");
        let edited = delete(&replace_values(&text, &narrower_rows), &parts);
        let has_changed = edited != text || !whole_steps.is_empty();
        self.text = closed(&self.text, edited);
        self.take_out(whole_steps.iter().filter_map(|path| step_index(path)).collect());
        Ok(has_changed)
    }

    /// False if all steps fit.
    fn take_out_unfit_steps(&mut self) -> Result<bool, Diagnostic> {
        let problems = problems_by_step(&self.text);
        let (_, root) = opened(&self.text)?;
        let mut unfit = BTreeSet::new();
        for (step, problem) in &problems {
            // A definition is never given up because something in it has a problem.
            let step = step
                .filter(|&index| !Verb::of(&steps(&root)[index]).is_some_and(Verb::changes_model));
            unfit.insert(step.ok_or_else(|| problem.clone())?);
        }
        self.take_out(unfit);
        Ok(!problems.is_empty())
    }

    fn take_out(&mut self, steps: BTreeSet<usize>) {
        self.text = with_steps_replaced(
            &self.text,
            &steps.iter().map(|&index| (index, Vec::new())).collect(),
        );
        let kept = self.origins.iter().enumerate().filter(|(index, _)| !steps.contains(index));
        self.origins = kept.map(|(_, origin)| *origin).collect();
    }
}

fn step_index(path: &[String]) -> Option<usize> {
    path.get(1).filter(|_| path[0] == "step")?.parse().ok()
}

/// The place of what goes because of a name in a step: one of its values, or the step.
fn casualty(reference: &Reference, root: &Node) -> Option<Path> {
    let has_company = |path: &Path| {
        node_at(root, &path[..path.len() - 1])
            .is_some_and(|holder| holder.items().len().max(holder.entries().len()) > 1)
    };
    let step = reference.owner(1);
    let is_in_history =
        step[0] == "step" && node_at(root, &step)?.get("outcome") != Some(&"refused".into());
    match reference.keys[..] {
        ["step", "set" | "total", _] => Some(reference.owner(3)).filter(has_company).or(Some(step)),
        ["step", "fields" | "key"] => Some(reference.owner(2))
            .filter(|path| path.len() > step.len() + 1)
            .filter(has_company)
            .or(Some(step)),
        ["step", ..] => Some(step),
        // What is left in the value of a `change` is a routine, which the user must change.
        _ if is_in_history => None,
        [_, _, "key" | "data" | "fields" | "semantic_group"] => Some(reference.owner(3)),
        _ => Some(step),
    }
}

/// A step's `rows` without the columns that go, unless none would be left.
fn narrowed_rows(reference: &Reference, root: &Node, mentions: &Mentions) -> Option<String> {
    let step = node_at(root, &reference.owner(1)).filter(|_| reference.syntax == Syntax::Rows)?;
    let header = cells(reference.text.lines().find(|line| !line.trim().is_empty())?);
    let is_gone: Vec<bool> =
        header.iter().map(|heading| mentions.are_in_heading(bare(heading), step)).collect();
    let keeps_a_column = header
        .iter()
        .zip(&is_gone)
        .any(|(heading, is_gone)| !is_gone && !heading.trim().is_empty());
    let indent = &header[0][..header[0].len() - header[0].trim_start().len()];
    let narrowed = |line: &str| {
        let cells = cells(line)
            .into_iter()
            .enumerate()
            .filter(|(column, _)| is_gone.get(*column) != Some(&true));
        let kept = cells.map(|cell| cell.1).collect::<Vec<_>>().join("|");
        match kept.trim() {
            _ if line.trim().is_empty() => line.into(),
            // A blank line would be no row.
            "" => format!("{indent}\"\""),
            _ if is_gone[0] => {
                [indent, kept.strip_prefix(' ').unwrap_or(&kept).trim_end()].concat()
            }
            _ => kept.trim_end().into(),
        }
    };
    (keeps_a_column && is_gone.contains(&true))
        .then(|| reference.text.split('\n').map(narrowed).collect::<Vec<String>>().join("\n"))
}
