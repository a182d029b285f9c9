//! The model over time: the starting model, and what each step changes in it.
//!
//! Each setting has a history of values. These two steps give `mode` the same history, and
//! everything that edits the model or asks "what if" works on that history and not on the text:
//!
//! ```toml
//! step = [{ change = "dtp.TO_CUBE.mode", to = "full" }]
//! step = [{ change = "dtp.TO_CUBE", to = { source = "SALES", target = "CUBE", mode = "full" } }]
//! ```
//!
//! An edit works out the model that it wants at each moment. A [`Revision`] then says how the
//! starting model and the steps must read to give those models.

mod assignment;
mod from_start;
mod revision;
mod wording;

pub use assignment::{Assignment, DefinitionPath};
pub use from_start::{BroughtForward, FromStart};
pub use revision::{Revision, change_step};

use indexmap::IndexSet;

use super::editing::edited;
use super::model_steps::adso_definitions;
use super::references::steps;
use super::step_replacing::with_steps_replaced;
use super::{Scenario, Verb, verb};
use crate::model::{Model, Node, Problems};

pub struct ModelHistory {
    start: Node,
    changes: Vec<Change>,
}

/// A `change` or `create_adso` step.
#[derive(Clone)]
struct Change {
    /// Its position among the scenario's steps.
    step: usize,
    node: Node,
    effects: Vec<Effect>,
}

/// What a step does to one definition.
#[derive(Clone)]
struct Effect {
    definition: DefinitionPath,
    /// Whether the definition is new with this step.
    is_addition: bool,
    /// Only what the step changes or names, without the settings that it merely repeats.
    assignments: Vec<Assignment>,
    /// The definition as the step leaves it.
    result: Node,
}

/// A definition as it is from the start, or from some step on.
#[derive(Clone)]
pub struct Version {
    pub definition: DefinitionPath,
    pub since: Option<usize>,
    pub node: Node,
}

impl Change {
    /// Reads a step against the model before it. `None` if it is not meant to change the model.
    fn read(step: usize, node: &Node, document: &Node) -> Option<Change> {
        if node.get("outcome").and_then(Node::scalar) == Some("refused") {
            return None;
        }
        let effect = |written: Assignment| {
            let definition = written.definition.clone();
            let before = definition.read(document);
            let mut scratch = Node::table::<String>([]);
            scratch.put(&definition.keys(), before.cloned());
            written.apply(&mut scratch);
            let result = definition.read(&scratch)?.clone();
            let assignments = match written.holds_several_settings() {
                true => definition.differences(before, Some(&result)),
                false => vec![written],
            };
            Some(Effect {
                is_addition: !definition.exists_in(document),
                definition,
                assignments,
                result,
            })
        };
        let effects = written_assignments(node, document)?.into_iter().filter_map(effect).collect();
        Some(Change { step, node: node.clone(), effects })
    }

    fn creates_adso(&self) -> bool {
        Verb::of(&self.node) == Some(Verb::CreateAdso)
    }

    /// Makes the same change in a model that may differ from the one that it was read against.
    fn apply(&self, document: &mut Node) {
        if self.creates_adso() {
            // The new ADSO follows its template.
            return apply_as_written(&self.node, document);
        }
        for effect in &self.effects {
            if !effect.definition.exists_in(document) {
                effect.prepare_definition(document);
            }
            effect.assignments.iter().for_each(|assignment| assignment.apply(document));
        }
    }
}

impl Effect {
    /// A transformation is there, unwritten, as soon as its ends are. So a change to its rules needs no earlier step.
    fn prepare_definition(&self, document: &mut Node) {
        if self.definition.is_transformation() {
            document.set(&self.definition.keys(), ends_of(&self.result));
        }
    }
}

/// The `source` and `target` of a transformation.
fn ends_of(definition: &Node) -> Node {
    Node::table(
        ["source", "target"]
            .into_iter()
            .filter_map(|key| Some((key, definition.get(key)?.clone()))),
    )
}

/// What a step says, word for word. `None` for a step that leaves the model alone.
fn written_assignments(step: &Node, document: &Node) -> Option<Vec<Assignment>> {
    match verb(step) {
        (Some(Verb::Change), path) => {
            Some(vec![Assignment::parse(path, step.get("to")?.clone()).ok()?])
        }
        (Some(Verb::CreateAdso), name) => {
            let model = Model::read(document, None, &Problems::default());
            let template = model.objects.get(step.get("template")?.scalar()?)?;
            Some(adso_definitions(name, template, step).into())
        }
        _ => None,
    }
}

fn apply_as_written(step: &Node, document: &mut Node) {
    for assignment in written_assignments(step, document).unwrap_or_default() {
        assignment.apply(document);
    }
}

impl ModelHistory {
    pub fn of(scenario: &Scenario) -> ModelHistory {
        ModelHistory::new(&scenario.model.document, &scenario.steps)
    }

    pub(super) fn new(start: &Node, steps: &[Node]) -> ModelHistory {
        let mut document = start.clone();
        let mut changes = Vec::new();
        for (step, node) in steps.iter().enumerate() {
            if let Some(change) = Change::read(step, node, &document) {
                change.apply(&mut document);
                changes.push(change);
            }
        }
        ModelHistory { start: start.clone(), changes }
    }

    /// The model at the start and after each change. `adjust` may alter each, and is told how many changes it has had.
    fn documents(&self, mut adjust: impl FnMut(&mut Node, usize)) -> Vec<Node> {
        let mut document = self.start.clone();
        adjust(&mut document, 0);
        let mut documents = vec![document.clone()];
        for change in &self.changes {
            change.apply(&mut document);
            adjust(&mut document, documents.len());
            documents.push(document.clone());
        }
        documents
    }

    fn effects(&self) -> impl Iterator<Item = (usize, &Effect)> {
        self.changes
            .iter()
            .flat_map(|change| change.effects.iter().map(|effect| (change.step, effect)))
    }

    /// Every state that any definition ever has, in the order of time.
    pub fn versions(&self) -> Vec<Version> {
        let at_start = DefinitionPath::all(&self.start).into_iter().filter_map(|definition| {
            Some(Version { node: definition.read(&self.start)?.clone(), definition, since: None })
        });
        let later = self.effects().map(|(step, effect)| Version {
            definition: effect.definition.clone(),
            since: Some(step),
            node: effect.result.clone(),
        });
        at_start.chain(later).collect()
    }

    /// The first version of whatever has this name at any time, in any letter case.
    pub fn find(&self, name: &str) -> Option<Version> {
        let has_name = |path: &DefinitionPath| {
            path.keys().get(1).is_some_and(|known| known.eq_ignore_ascii_case(name))
        };
        self.versions().into_iter().find(|version| has_name(&version.definition))
    }

    /// A definition before any step has changed it. A transformation that a step adds had no rules until then.
    pub fn original(&self, definition: &DefinitionPath) -> Node {
        let addition = self
            .effects()
            .find(|(_, effect)| effect.is_addition && effect.definition == *definition);
        match addition {
            Some((_, effect)) if definition.is_transformation() => ends_of(&effect.result),
            Some((_, effect)) => effect.result.clone(),
            None => definition.settings_in(&self.start),
        }
    }

    /// `stem`, with a number if anything has that name at any time.
    pub fn unused_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        std::iter::once(stem.into())
            .chain(numbered)
            .find(|name| self.find(name).is_none())
            .unwrap_or_default()
    }

    /// The name of the transformation between two objects, for a moment at which it is not written yet.
    pub fn transformation_name(&self, source: &str, target: &str, present: &Model) -> String {
        let known = self.transformations_between(source, target);
        match known.iter().find(|later| present.section_of(later.name()).is_none()) {
            Some(later) => later.name().into(),
            None => self.unused_name(&format!("T_{target}")),
        }
    }

    /// The transformations that lead from one object to another at any time.
    pub fn transformations_between(&self, source: &str, target: &str) -> Vec<DefinitionPath> {
        let ends = Node::table([("source", source.into()), ("target", target.into())]);
        let is_meant = |version: &Version| {
            version.definition.is_transformation() && ends_of(&version.node) == ends
        };
        let found: IndexSet<_> = self
            .versions()
            .into_iter()
            .filter(is_meant)
            .map(|version| version.definition)
            .collect();
        found.into_iter().collect()
    }

    /// The steps that give this setting another value after its definition has been added.
    pub fn steps_that_set(&self, setting: &Assignment) -> Vec<usize> {
        let sets_it = |effect: &Effect| {
            let is_change = !effect.is_addition || effect.definition.is_transformation();
            is_change && effect.assignments.iter().any(|assignment| assignment.overlaps(setting))
        };
        self.effects().filter(|(_, effect)| sets_it(effect)).map(|(step, _)| step).collect()
    }

    /// Takes a text in which steps of this history's scenario were added, moved, edited or taken out.
    ///
    /// A step that is written as a whole definition repeats the settings that it does not change. It
    /// is rewritten to repeat what holds before it in the new order, so it undoes no other step.
    pub fn carry_over(&self, text: &str) -> String {
        if self.changes.is_empty() {
            return text.into();
        }
        edited(text, |text, root| {
            let as_written = ModelHistory::new(&self.start, steps(root));
            let mut as_meant =
                ModelHistory { start: self.start.clone(), changes: as_written.changes.clone() };
            let mut document = self.start.clone();
            for (change, original) in
                as_meant.changes.iter_mut().zip(self.counterparts(&as_written.changes))
            {
                let can_apply = |effect: &Effect| {
                    effect.is_addition
                        || effect.definition.is_transformation()
                        || effect.definition.exists_in(&document)
                };
                match original.filter(|original| original.effects.iter().all(can_apply)) {
                    Some(original) => change.effects = original.effects.clone(),
                    None => *change = Change::read(change.step, &change.node, &document)?,
                }
                change.apply(&mut document);
            }
            let revision = as_meant.revision(as_meant.documents(|_, _| {}));
            Some(with_steps_replaced(text, &revision.replacements))
        })
    }

    /// For each of some edited changes, the one of this history that it is. New and edited steps have none.
    fn counterparts(&self, edited: &[Change]) -> Vec<Option<&Change>> {
        let is_same = |(old, new): &(&Change, &Change)| old.node == new.node;
        let same_head = self.changes.iter().zip(edited).take_while(is_same).count();
        let old_rest = &self.changes[same_head..];
        let new_rest = &edited[same_head..];
        let same_tail =
            old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(is_same).count();
        let (old_middle, old_tail) = old_rest.split_at(old_rest.len() - same_tail);

        let mut unmatched: Vec<&Change> = old_middle.iter().collect();
        let moved = new_rest[..new_rest.len() - same_tail].iter().map(|new| {
            let position = unmatched.iter().position(|old| old.node == new.node)?;
            Some(unmatched.remove(position))
        });
        self.changes[..same_head]
            .iter()
            .map(Some)
            .chain(moved)
            .chain(old_tail.iter().map(Some))
            .collect()
    }
}
