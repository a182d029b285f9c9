//! What a removal does to the definitions, in every version that they have over time.

use super::mentions::Mentions;
use super::plan::{Loss, LostPart, RemovedDefinition};
use crate::model::{ChainDraft, Node, Process, Value};
use crate::scenario::model_history::Version;
use crate::scenario::references::{Names, Reference, Syntax, references};
use crate::scenario::splicing::node_at;

pub(super) struct Remains {
    pub versions: Vec<Version>,
    /// The one that was asked for comes first.
    pub removed: Vec<RemovedDefinition>,
    pub losses: Vec<Loss>,
}

/// What a definition gives up because of one name in it.
enum Casualty {
    Everything,
    /// With the path of the part in the model.
    Part(Vec<String>, LostPart),
    /// The process at this position of a chain.
    Process(usize),
}

impl Remains {
    pub fn after_removing(name: &str, versions: &[Version], names: &Names) -> Remains {
        let mut gone = vec![name.to_owned()];
        // Each definition that goes may take others along, so this goes on until none does.
        loop {
            let mentions = Mentions::new(names, &gone, versions);
            let mut remains =
                Remains { versions: Vec::new(), removed: Vec::new(), losses: Vec::new() };
            let mut doomed: Vec<String> = Vec::new();
            for version in versions {
                let name = version.definition.name();
                let is_listed = |names: &[String]| names.iter().any(|known| known == name);
                if is_listed(&gone) || is_listed(&doomed) {
                    continue;
                }
                match without_mentions(version, &mentions, &mut remains.losses) {
                    Some(node) => remains.versions.push(Version { node, ..version.clone() }),
                    None => doomed.push(name.into()),
                }
            }
            if doomed.is_empty() {
                let removed = |name: &String| {
                    Some(RemovedDefinition {
                        section: names.find(name)?.section.clone(),
                        name: name.clone(),
                    })
                };
                remains.removed = gone.iter().filter_map(removed).collect();
                remains.note_dtps_that_lose_their_rules(versions);
                return remains;
            }
            gone.extend(doomed);
        }
    }

    /// A DTP outlives its transformation, and then assigns fields of the same name.
    fn note_dtps_that_lose_their_rules(&mut self, all_versions: &[Version]) {
        let is_removed = |version: &&Version| {
            self.removed.iter().any(|gone| gone.name == version.definition.name())
        };
        let transformations =
            all_versions.iter().filter(|version| version.definition.is_transformation());
        for transformation in transformations.filter(is_removed) {
            let uses_it = |dtp: &&Version| {
                dtp.definition.section() == "dtp"
                    && ["source", "target"]
                        .iter()
                        .all(|end| dtp.node.get(end) == transformation.node.get(end))
            };
            for dtp in self.versions.iter().filter(uses_it) {
                let part = LostPart::Transformation(transformation.definition.name().into());
                note(&mut self.losses, Loss { owner: dtp.definition.name().into(), part });
            }
        }
    }
}

fn note(losses: &mut Vec<Loss>, loss: Loss) {
    if !losses.contains(&loss) {
        losses.push(loss);
    }
}

/// A version without the parts that name something removed. `None` if it cannot stand without them.
fn without_mentions(
    version: &Version,
    mentions: &Mentions,
    losses: &mut Vec<Loss>,
) -> Option<Node> {
    let mut root = Node::table::<String>([]);
    root.set(&version.definition.keys(), version.node.clone());
    // Deleting an item moves the later ones of its list, so the parts go one at a time.
    loop {
        let all = references(&root);
        let mentioning = all.iter().filter(|reference| mentions.are_in(reference, &root));
        match mentioning.filter_map(|reference| casualty(reference, &root)).next() {
            None => return version.definition.read(&root).cloned(),
            Some(Casualty::Everything) => return None,
            Some(Casualty::Part(path, part)) => {
                delete_part(&mut root, &path);
                note(losses, Loss { owner: version.definition.name().into(), part });
            }
            Some(Casualty::Process(index)) => {
                let path = [version.definition.keys(), vec!["steps"]].concat();
                let processes = root.at(&path)?.items();
                let removal = ChainDraft::read(processes).without(|other| other == index, None);
                if removal.rest.processes().is_empty() {
                    return None;
                }
                for process in [&processes[index]]
                    .into_iter()
                    .chain(removal.cut_off.iter().map(|process| &process.node))
                {
                    let verb = Process::of(process).0.into();
                    let part =
                        LostPart::Process { verb, subject: Process::subject_of(process).into() };
                    note(losses, Loss { owner: version.definition.name().into(), part });
                }
                root.set(&path, Node::list(removal.rest.nodes()));
            }
        }
    }
}

/// `None` for a routine that sees whole packages. It may do much else, so it is left for the user to change.
fn casualty(reference: &Reference, root: &Node) -> Option<Casualty> {
    let part = |depth: usize, part: LostPart| Casualty::Part(reference.owner(depth), part);
    let is_only_item =
        || node_at(root, &reference.path[..3]).is_some_and(|list| list.items().len() == 1);
    let name = reference.text.to_owned();
    Some(match reference.keys[..] {
        [_, _] | [_, _, "source" | "target" | "table"] => Casualty::Everything,
        [_, _, "parts" | "steps", ..] if is_only_item() => Casualty::Everything,
        [_, _, "steps", process] if Process::CHOICES.iter().any(|choice| choice.0 == process) => {
            Casualty::Process(reference.path[3].parse().ok()?)
        }
        [_, _, "parts"] => part(3, LostPart::Store(name)),
        [_, _, "joins", "with"] => part(3, LostPart::Join(name)),
        [_, _, "joins", "on"] => part(4, LostPart::JoinCondition(name)),
        [_, _, "rules" | "rule_groups", field, ..] => part(4, LostPart::Rule(field.into())),
        [_, _, "filter", field, ..] => part(4, LostPart::Filter(field.into())),
        _ if matches!(reference.syntax, Syntax::Code(_)) => return None,
        [_, _, "key" | "compounding"] => part(3, LostPart::KeyField(name)),
        [_, _, "data" | "fields" | "attributes" | "time_dependent" | "texts"] => {
            part(3, LostPart::Field(name))
        }
        _ => {
            part(reference.keys.len(), LostPart::Entry { setting: reference.keys[2].into(), name })
        }
    })
}

fn delete_part(node: &mut Node, path: &[String]) {
    let Some((key, rest)) = path.split_first() else { return };
    match &mut node.value {
        Value::List(items) => match key.parse::<usize>() {
            Ok(index) if rest.is_empty() => drop(items.remove(index)),
            Ok(index) => delete_part(&mut items[index], rest),
            Err(_) => {}
        },
        Value::Table(entries) if rest.is_empty() => entries.retain(|entry| entry.0 != *key),
        Value::Table(entries) => {
            if let Some((_, inner)) = entries.iter_mut().find(|entry| entry.0 == *key) {
                delete_part(inner, rest);
            }
        }
        _ => {}
    }
}
