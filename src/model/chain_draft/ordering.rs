//! Puts a process into a sequence, and moves it along. A link on an error or a branch stays with
//! its process.

use super::draft::{ChainDraft, DraftLink, DraftProcess, stem};
use crate::model::Node;
use crate::model::chain::free_name;
use crate::model::keys::process::COLLECTOR;

/// Swaps what starts each of two processes: its links and its collector.
fn swap_triggers(one: &mut DraftProcess, other: &mut DraftProcess) {
    std::mem::swap(&mut one.links, &mut other.links);
    let collector = one.node.remove(COLLECTOR.name);
    one.node.put(&[COLLECTOR.name], other.node.remove(COLLECTOR.name));
    other.node.put(&[COLLECTOR.name], collector);
}

impl ChainDraft {
    fn new_process(&self, node: Node, link: DraftLink) -> DraftProcess {
        DraftProcess {
            name: free_name(&stem(&node), |name| self.position(name).is_some()),
            links: vec![link],
            node,
        }
    }

    /// The processes that wait for the success of the one at `from` wait for the one at `to`.
    fn hand_followers_over(&mut self, from: usize, to: usize) {
        let old = DraftLink::after(Some(&self.processes[from]));
        let new = DraftLink::after(Some(&self.processes[to]));
        let later = self.processes.iter_mut().skip(from.max(to) + 1);
        for link in later.flat_map(|process| &mut process.links).filter(|link| **link == old) {
            *link = new.clone();
        }
    }

    /// Adds a process that follows the last one.
    pub fn push(&mut self, node: Node) {
        self.processes.push(self.new_process(node, DraftLink::after(self.processes.last())));
    }

    /// The new process starts where the one at `index` did, which then waits for its success.
    pub fn insert_before(&mut self, index: usize, node: Node) {
        let mut new = self.new_process(node, DraftLink::Start);
        new.links = vec![DraftLink::after(Some(&new))];
        swap_triggers(&mut new, &mut self.processes[index]);
        self.processes.insert(index, new);
    }

    fn waits_for_the_one_above(&self, index: usize) -> bool {
        let above = &self.processes[index - 1].name;
        self.processes[index].links.iter().any(|link| link.source() == Some(above))
    }

    /// A process cannot pass one on whose error or branch it waits, and a decision keeps its place
    /// in a sequence.
    pub fn can_move_up(&self, index: usize) -> bool {
        let Some([above, process]) =
            index.checked_sub(1).and_then(|above| self.processes.get(above..=index))
        else {
            return false;
        };
        let is_in_sequence = process.links == [DraftLink::after(Some(above))];
        let has_decision = !above.conditions().is_empty() || !process.conditions().is_empty();
        !self.waits_for_the_one_above(index) || (is_in_sequence && !has_decision)
    }

    /// If the process has followed the one above, it then runs before that one. Otherwise only the
    /// list changes.
    pub fn move_up(&mut self, index: usize) {
        if !self.can_move_up(index) {
            return;
        }
        let was_in_sequence = self.waits_for_the_one_above(index);
        self.processes.swap(index - 1, index);
        if was_in_sequence {
            let [first, second] = &mut self.processes[index - 1..=index] else {
                unreachable!("these are two")
            };
            swap_triggers(first, second);
            second.links = vec![DraftLink::after(Some(first))];
            self.hand_followers_over(index - 1, index);
        }
    }
}
