//! Takes processes out of a chain, so that no other runs on an occasion on which it did not run
//! before.
//!
//! A process that waited for the success of a removed one takes over that one's links. A process
//! that waited for its error, or for a branch of a removed decision, has no occasion left to run,
//! and goes too.

use std::collections::HashMap;

use super::draft::{ChainDraft, DraftLink, DraftProcess};
use crate::model::keys::process::{COLLECTOR, DECIDE};
use crate::model::{Collector, Ending, Node};

#[derive(Clone, Debug, PartialEq)]
pub struct ProcessRemoval {
    pub rest: ChainDraft,
    /// The processes that go although they were not meant to.
    pub cut_off: Vec<DraftProcess>,
}

/// What has become of a process that is no longer in the chain.
enum RemovedProcess {
    /// Its followers take over its links.
    Bypassed(DraftProcess),
    CutOff,
}

impl ChainDraft {
    /// `kept_branch` is the branch of a removed decision that runs from then on, if there is to be
    /// one.
    pub fn without(
        &self,
        is_removed: impl Fn(usize) -> bool,
        kept_branch: Option<&Ending>,
    ) -> ProcessRemoval {
        self.rewired(is_removed, kept_branch, None)
    }

    /// Takes one condition out of the decision at `index`, with the branch that it picks.
    pub fn without_condition(&self, index: usize, condition: usize) -> ProcessRemoval {
        let decision = &self.processes[index];
        let branch = DraftLink::From(decision.name.clone(), Ending::Condition(condition));
        let mut removal = self.rewired(|_| false, None, Some(&branch));
        for link in removal.rest.links_mut() {
            if let DraftLink::From(source, Ending::Condition(later)) = link
                && *source == decision.name
                && *later > condition
            {
                *later -= 1;
            }
        }
        let mut conditions = decision.conditions().to_vec();
        conditions.remove(condition);
        DECIDE.set(&mut removal.rest.processes[index].node, Node::list(conditions));
        removal
    }

    /// Gives the process at `index` other work. A process that waits for a branch that it then
    /// lacks is cut off.
    pub fn with_other_work(&self, index: usize, node: Node) -> ProcessRemoval {
        let mut draft = self.clone();
        draft.replace(index, node);
        let process = draft.processes[index].clone();
        let mut removal = ProcessRemoval { rest: draft, cut_off: Vec::new() };
        let is_branch = |ending: &Ending| matches!(ending, Ending::Condition(_) | Ending::Else);
        for ending in self.processes[index].endings() {
            if is_branch(&ending) && !process.endings().contains(&ending) {
                let branch = DraftLink::From(process.name.clone(), ending);
                let next = removal.rest.rewired(|_| false, None, Some(&branch));
                removal.rest = next.rest;
                removal.cut_off.extend(next.cut_off);
            }
        }
        removal
    }

    /// The chain without some processes, and without one link that can no longer fire.
    fn rewired(
        &self,
        is_removed: impl Fn(usize) -> bool,
        kept_branch: Option<&Ending>,
        dead_link: Option<&DraftLink>,
    ) -> ProcessRemoval {
        let mut gone: HashMap<&str, RemovedProcess> = HashMap::new();
        let mut removal =
            ProcessRemoval { rest: ChainDraft { processes: Vec::new() }, cut_off: Vec::new() };
        for (index, process) in self.processes.iter().enumerate() {
            match (relinked(process, &gone, kept_branch, dead_link), is_removed(index)) {
                (Some(relinked), false) => removal.rest.processes.push(relinked),
                (Some(relinked), true) => {
                    gone.insert(&process.name, RemovedProcess::Bypassed(relinked));
                }
                (None, is_meant) => {
                    gone.insert(&process.name, RemovedProcess::CutOff);
                    removal.cut_off.extend((!is_meant).then(|| process.clone()));
                }
            }
        }
        removal
    }
}

/// The process with links that lead only from those that stay. `None` if it is left without an
/// occasion to run.
fn relinked(
    process: &DraftProcess,
    gone: &HashMap<&str, RemovedProcess>,
    kept_branch: Option<&Ending>,
    dead_link: Option<&DraftLink>,
) -> Option<DraftProcess> {
    let passes = |ending: &Ending| {
        matches!(ending, Ending::Success | Ending::Always) || Some(ending) == kept_branch
    };
    // For each link that can still fire, the removed process whose links take its place, if there
    // is one.
    let mut live: Vec<(&DraftLink, Option<&DraftProcess>)> = Vec::new();
    for link in &process.links {
        match (link, link.source().and_then(|source| gone.get(source))) {
            (_, None) if Some(link) != dead_link => live.push((link, None)),
            (DraftLink::From(_, ending), Some(RemovedProcess::Bypassed(source)))
                if passes(ending) =>
            {
                live.push((link, Some(source)))
            }
            _ if process.collector() == Collector::And => return None,
            _ => {}
        }
    }
    let mut relinked = DraftProcess { links: Vec::new(), ..process.clone() };
    for &(link, bypassed) in &live {
        if let Some(source) = bypassed
            .filter(|source| source.links.len() > 1 && source.collector() != process.collector())
        {
            // One collector cannot do the work of two different ones.
            if live.len() > 1 {
                return None;
            }
            relinked.node.put(&[COLLECTOR.name], COLLECTOR.get(&source.node).cloned());
        }
        for link in bypassed.map_or(std::slice::from_ref(link), |source| &source.links) {
            if !relinked.links.contains(link) {
                relinked.links.push(link.clone());
            }
        }
    }
    (!live.is_empty()).then_some(relinked)
}
