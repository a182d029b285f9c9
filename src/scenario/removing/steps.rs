//! What a removal does to the steps that use the model, and to a lesson.
//!
//! A step that names something removed goes, unless the name is only one of its several columns or
//! values. Then the step stays, and is *narrowed* to the others.

use std::collections::{BTreeSet, HashMap};

use super::mentions::Mentions;
use crate::model::format::ValueShape;
use crate::model::keys::{adso, cube, dtp};
use crate::model::{Diagnostic, Node};
use crate::scenario::Verb;
use crate::scenario::format::Outcome;
use crate::scenario::format::step::OUTCOME;
use crate::scenario::references::{NameReference, NameSyntax, references};
use crate::scenario::renaming::{bare, cells};
use crate::scenario::sequences::problems_by_step;
use crate::scenario::text::outline::Path;
use crate::scenario::text::splicing::{delete, node_at, replace_values};
use crate::scenario::text::steps;
use crate::scenario::text::with_steps_replaced;
use crate::scenario::text::{closed, opened};

/// A scenario whose steps are rid of what is removed.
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
    /// Takes out or narrows each step that names something removed. False if no step does.
    fn take_out_mentions(&mut self, mentions: &Mentions) -> Result<bool, Diagnostic> {
        let (text, root) = opened(&self.text)?;
        let all = references(&root);
        let mut narrower_rows = HashMap::new();
        let mut doomed: Vec<Path> = Vec::new();
        let is_in_step =
            |reference: &&NameReference| matches!(&*reference.path[0], "step" | "lesson");
        for reference in all.iter().filter(is_in_step) {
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

    /// Takes out each step that has a problem. False if no step has one.
    fn take_out_unfit_steps(&mut self) -> Result<bool, Diagnostic> {
        let problems = problems_by_step(&self.text);
        let (_, root) = opened(&self.text)?;
        let mut unfit = BTreeSet::new();
        for (step, problem) in &problems {
            // A step that holds a definition is never given up because something in it has a
            // problem.
            let changes_model =
                |index: usize| Verb::of(&steps(&root)[index]).is_some_and(Verb::changes_model);
            match *step {
                Some(index) if !changes_model(index) => unfit.insert(index),
                _ => return Err(problem.clone()),
            };
        }
        self.take_out(unfit);
        Ok(!problems.is_empty())
    }

    fn take_out(&mut self, steps: BTreeSet<usize>) {
        let replacements = steps.iter().map(|&index| (index, Vec::new())).collect();
        self.text = with_steps_replaced(&self.text, &replacements);
        let kept = self.origins.iter().enumerate().filter(|(index, _)| !steps.contains(index));
        self.origins = kept.map(|(_, origin)| *origin).collect();
    }
}

fn step_index(path: &[String]) -> Option<usize> {
    path.get(1).filter(|_| path[0] == "step")?.parse().ok()
}

/// The place of what goes because of a name in a step: one of the step's values, or the step.
fn casualty(reference: &NameReference, root: &Node) -> Option<Path> {
    let step_path = reference.owner(1);
    let step = node_at(root, &step_path)?;
    let ["step", key, ref within @ ..] = reference.keys[..] else {
        return casualty_in_change(reference, step, step_path);
    };

    // One of several values by field, or one of several names in a list, can go alone.
    let shape = Verb::of(step).and_then(|verb| verb.keys().key(key)).map(|key| key.shape);
    let value = match (shape, within) {
        (Some(ValueShape::Map { .. }), [_]) => reference.owner(3),
        (Some(ValueShape::Names(_)), []) => reference.owner(2),
        _ => return Some(step_path),
    };
    let holder_path = &value[..value.len() - 1];
    let holder = node_at(root, holder_path).filter(|_| holder_path != step_path);
    let has_others =
        holder.is_some_and(|holder| holder.items().len().max(holder.entries().len()) > 1);
    Some(if has_others { value } else { step_path })
}

/// The same for a name in the value of a `change`.
fn casualty_in_change(reference: &NameReference, step: &Node, step_path: Path) -> Option<Path> {
    // The changes in the model's history have been dealt with. A name that is left there is in a
    // routine, which the user must change.
    if step_path[0] == "step" && OUTCOME.of(step) != Outcome::Refused {
        return None;
    }
    let lists = [adso::KEY.name, adso::DATA.name, cube::FIELDS.name, dtp::SEMANTIC_GROUP.name];
    match reference.keys[..] {
        [_, _, key] if lists.contains(&key) => Some(reference.owner(3)),
        _ => Some(step_path),
    }
}

/// A step's `rows` without the columns that go. `None` if no column goes, or none would be left.
fn narrowed_rows(reference: &NameReference, root: &Node, mentions: &Mentions) -> Option<String> {
    let step =
        node_at(root, &reference.owner(1)).filter(|_| reference.syntax == NameSyntax::Rows)?;
    let header = cells(reference.text.lines().find(|line| !line.trim().is_empty())?);
    let is_gone: Vec<bool> =
        header.iter().map(|heading| mentions.are_in_heading(bare(heading), step)).collect();
    let mut columns = header.iter().zip(&is_gone);
    let keeps_a_column = columns.any(|(heading, is_gone)| !is_gone && !heading.trim().is_empty());
    if !keeps_a_column || !is_gone.contains(&true) {
        return None;
    }
    let indent = &header[0][..header[0].len() - header[0].trim_start().len()];
    let lines = reference.text.split('\n').map(|line| narrowed_line(line, &is_gone, indent));
    Some(lines.collect::<Vec<_>>().join("\n"))
}

/// One line of `rows` without the cells that go. The others keep their padding.
fn narrowed_line(line: &str, is_gone: &[bool], indent: &str) -> String {
    if line.trim().is_empty() {
        return line.into();
    }
    let cells = cells(line).into_iter().enumerate();
    let kept = cells.filter(|(column, _)| is_gone.get(*column) != Some(&true));
    let kept = kept.map(|(_, cell)| cell).collect::<Vec<_>>().join("|");
    if kept.trim().is_empty() {
        // A blank line would be no row.
        format!("{indent}\"\"")
    } else if is_gone[0] {
        // The indentation went with the first cell.
        [indent, kept.strip_prefix(' ').unwrap_or(&kept).trim_end()].concat()
    } else {
        kept.trim_end().into()
    }
}
