//! Turns the models that an edit wants at each moment back into a starting model and steps.
//!
//! Steps keep their places and as much of their wording as they can. One whose value is overridden
//! stays and changes nothing, so that the step numbers which the user sees keep their meaning.

use super::assignment::DefinitionPath;
use super::change::{ModelChange, apply_as_written};
use super::history::{ModelHistory, Version};
use crate::message;
use crate::model::keys::{adso, field};
use crate::model::{Diagnostic, Model, Node, Problems, SectionKind, change_keys};
use crate::scenario::format::step::{ADSO_KEY, ADSO_TYPE, NEW_VALUE, OUTCOME, SAY};
use crate::scenario::format::{Verb, subject_of};
use crate::scenario::text::outline::Path;
use crate::scenario::text::splicing::{delete, update};
use crate::scenario::text::{Replacements, closed, opened, position_after, with_steps_replaced};

pub struct Revision {
    old_start: Node,
    /// The revised model's document before the first step.
    pub start: Node,
    pub replacements: Replacements,
    /// The steps that the revision has left with nothing to change.
    idle_steps: Vec<usize>,
    /// The revised model at each moment. If a step has altered an existing definition to give a
    /// model, the position of that step comes with it.
    models: Vec<(Option<usize>, Node)>,
}

impl Revision {
    /// What is wrong with the first of the revised models that is unsound.
    pub fn problems(&self) -> Vec<Diagnostic> {
        for (step, document) in &self.models {
            let problems = Problems::default();
            Model::read(document, None, &problems);
            let mut problems = problems.into_vec();
            if let Some(step) = step {
                for problem in &mut problems {
                    let cause = &problem.message;
                    problem.message = message!(ProblemAfterStep { step: step + 1, problem: cause });
                    // It is about a later state of the definition than any form shows.
                    problem.detail.form = None;
                }
            }
            if !problems.is_empty() {
                return problems;
            }
        }
        Vec::new()
    }

    /// Takes out the steps that have nothing left to change.
    pub fn without_idle_steps(mut self) -> Revision {
        for step in &self.idle_steps {
            self.replacements.entry(*step).and_modify(|steps| drop(steps.remove(0)));
        }
        self
    }

    /// Where a position among the original's steps lies in the revised scenario.
    pub fn position(&self, position: usize) -> usize {
        position_after(&self.replacements, position)
    }

    /// [`Revision::position`] for each position in a scenario of so many steps.
    pub fn positions(&self, step_count: usize) -> Vec<usize> {
        let mut positions = vec![0];
        for step in 0..step_count {
            positions.push(positions[step] + self.replacements.get(&step).map_or(1, Vec::len));
        }
        positions
    }

    pub fn steps(&self, original: &[Node]) -> Vec<Node> {
        let revised = original.iter().enumerate().flat_map(|(position, step)| {
            self.replacements.get(&position).map_or(std::slice::from_ref(step), Vec::as_slice)
        });
        revised.cloned().collect()
    }

    /// The original's text with the revision written in. Its comments and layout stay.
    pub fn text(&self, original: &str) -> String {
        let Ok((mut text, _)) = opened(original) else { return original.into() };
        let path_of = |definition: &DefinitionPath| {
            definition.keys().into_iter().map(String::from).collect::<Path>()
        };
        for definition in DefinitionPath::changed(&self.old_start, &self.start) {
            let old = definition.read(&self.old_start);
            if let Some(node) = definition.read(&self.start) {
                text =
                    update(&text, &path_of(&definition), old, &shortened(&definition, old, node));
            }
        }
        let removed = DefinitionPath::all(&self.old_start)
            .into_iter()
            .filter(|old| !old.exists_in(&self.start));
        text = delete(&text, &removed.map(|definition| path_of(&definition)).collect::<Vec<_>>());
        closed(original, with_steps_replaced(&text, &self.replacements))
    }
}

/// A field that has only a type is written as that type, unless it was written as a table.
fn shortened(definition: &DefinitionPath, old: Option<&Node>, node: &Node) -> Node {
    let was_table = old.is_some_and(|old| old.scalar().is_none());
    match node.entries() {
        [(key, kind)]
            if definition.section() == SectionKind::Field
                && key == field::TYPE.name
                && !was_table =>
        {
            kind.clone()
        }
        _ => node.clone(),
    }
}

/// The narrowest `change` step that gives a definition its state in `wanted`.
pub fn change_step(definition: &DefinitionPath, present: &Node, wanted: &Node) -> Node {
    let mut step = Node::empty_table();
    reword(&mut step, None, definition, present, wanted);
    step
}

/// Gives a step the path and the value that lead from `present` to `wanted`. `keys` is the path
/// that the step has within its definition. The new path may be shorter, but not longer.
fn reword(
    step: &mut Node,
    keys: Option<Vec<String>>,
    definition: &DefinitionPath,
    present: &Node,
    wanted: &Node,
) {
    // The path is what all changed settings have in common. A new definition is given whole.
    let differences = definition.differences(definition.read(present), definition.read(wanted));
    let paths = keys.into_iter().chain(differences.into_iter().map(|assignment| assignment.keys));
    let keys =
        paths.reduce(common_start).filter(|_| definition.exists_in(present)).unwrap_or_default();
    let mut keys: Vec<&str> = keys.iter().map(String::as_str).collect();

    // A step cannot say that a key is gone, except by giving the table around it.
    let settings = definition.settings_in(wanted);
    while settings.at(&keys).is_none() {
        keys.pop();
    }
    let value = match settings.at(&keys).filter(|_| !keys.is_empty()) {
        Some(value) => value.clone(),
        None => shortened(definition, NEW_VALUE.get(step), &settings),
    };
    Verb::Change.subject_key().set(step, [definition.keys(), keys].concat().join("."));
    NEW_VALUE.set(step, value);
}

fn common_start(mut one: Vec<String>, other: Vec<String>) -> Vec<String> {
    let length = one.iter().zip(&other).take_while(|(one, other)| one == other).count();
    one.truncate(length);
    one
}

impl ModelChange {
    /// Whether `step`, a wording of this change, leads from `present` to `wanted` in each
    /// definition
    /// that this change touches.
    fn is_worded_by(&self, step: &Node, present: &Node, wanted: &Node) -> bool {
        let mut result = present.clone();
        apply_as_written(step, &mut result);
        self.effects.iter().all(|effect| {
            let is_taken = self.creates_adso() && effect.definition.exists_in(present);
            !is_taken
                && !effect.definition.differs(&result, wanted)
                && effect.definition.exists_in(wanted)
        })
    }

    /// The step as it must read to lead from `present` to `wanted`. `None` if its definition is
    /// gone.
    fn reworded(&self, present: &Node, wanted: &Node) -> Option<Node> {
        let definition = self.subject();
        if !definition.exists_in(wanted) {
            return None;
        }
        let mut step = self.node.clone();
        if self.is_worded_by(&step, present, wanted) {
            return Some(step);
        }
        if !self.creates_adso() {
            let path = change_keys(subject_of(&self.node));
            let keys = path[definition.keys().len()..].iter().map(|&key| key.into()).collect();
            reword(&mut step, Some(keys), definition, present, wanted);
            return Some(step);
        }
        // A `create_adso` step can say two things about its ADSO.
        let store = definition.settings_in(wanted);
        step.put(&[ADSO_KEY.name], adso::KEY.get(&store).cloned());
        step.put(&[ADSO_TYPE.name], adso::TYPE.get(&store).cloned());
        if self.is_worded_by(&step, present, wanted) {
            return Some(step);
        }
        // `create_adso` has no words for the other settings, so its definitions are added one by
        // one.
        Some(self.as_change_step(present, wanted))
    }

    fn as_change_step(&self, present: &Node, wanted: &Node) -> Node {
        let mut step = change_step(self.subject(), present, wanted);
        for remark in [SAY.name, OUTCOME.name] {
            step.put(&[remark], self.node.get(remark).cloned());
        }
        step
    }
}

impl ModelHistory {
    /// `documents` are the wanted models: at the start, and after each change.
    pub(super) fn revision(&self, documents: Vec<Node>) -> Revision {
        let mut present = documents[0].clone();
        let mut revision = Revision {
            old_start: self.start.clone(),
            start: present.clone(),
            replacements: Replacements::new(),
            idle_steps: Vec::new(),
            models: Vec::new(),
        };
        for (index, (change, wanted)) in self.changes.iter().zip(&documents[1..]).enumerate() {
            // First the step itself is reworded for the wanted model.
            let mut steps = Vec::from_iter(change.reworded(&present, wanted));
            let is_reworded = steps.first().is_some_and(|step| *step != change.node);
            if is_reworded && !change.subject().differs(&present, wanted) {
                revision.idle_steps.push(change.step);
            }
            steps.iter().for_each(|step| apply_as_written(step, &mut present));

            // Any other definition that must change at this moment gets a new step.
            for definition in DefinitionPath::changed(&present, wanted) {
                if !self.is_written_next(&definition, index) {
                    let step = change_step(&definition, &present, wanted);
                    apply_as_written(&step, &mut present);
                    steps.push(step);
                }
            }
            if steps != std::slice::from_ref(&change.node) {
                revision.replacements.insert(change.step, steps);
            }
        }
        let alterations = self.changes.iter().map(|change| {
            change.effects.iter().all(|effect| !effect.is_addition).then_some(change.step)
        });
        revision.models = std::iter::once(None).chain(alterations).zip(documents).collect();
        revision
    }

    /// Whether the steps right after change `index` are about transformations, and one of them
    /// about
    /// this one. No DTP can be added or run in between, so the transformation can wait for that
    /// step.
    fn is_written_next(&self, definition: &DefinitionPath, index: usize) -> bool {
        let following = self.changes[index + 1..].iter().zip(self.changes[index].step + 1..);
        following
            .take_while(|(change, step)| {
                change.step == *step && change.subject().is_transformation()
            })
            .any(|(change, _)| change.subject() == definition)
    }

    /// The revision in which `change` steps add what the `create_adso` step of this ADSO adds.
    pub fn with_adso_spelled_out(&self, adso: &str) -> Revision {
        let documents = self.documents(|_, _| {});
        let mut plain = ModelHistory { start: self.start.clone(), changes: self.changes.clone() };
        let subject = DefinitionPath::at(SectionKind::Adso, adso);
        for (index, change) in plain.changes.iter_mut().enumerate() {
            if change.creates_adso() && *change.subject() == subject {
                change.node = change.as_change_step(&documents[index], &documents[index + 1]);
                change.effects.truncate(1);
            }
        }
        plain.revision(documents)
    }

    /// The revision in which the definitions have these [versions](ModelHistory::versions) and no
    /// others.
    pub fn with_versions(&self, versions: &[Version]) -> Revision {
        let mut document = Node::empty_table();
        let mut versions = versions.iter().peekable();
        let moments =
            std::iter::once(None).chain(self.changes.iter().map(|change| Some(change.step)));
        let documents = moments.map(|moment| {
            while let Some(version) = versions.next_if(|version| version.since == moment) {
                document.set(&version.definition.keys(), version.node.clone());
            }
            document.clone()
        });
        self.revision(documents.collect())
    }
}
