//! Reads a chain's steps into a draft, renames and relinks its processes, and writes it back.

use crate::model::chain::{free_name, unique_names};
use crate::model::format::{Control, FormDraft, Inventory};
use crate::model::keys::process as keys;
use crate::model::{CHAIN_START, Collector, Ending, Node, Process, can_name_process};

#[derive(Clone, Debug, PartialEq)]
pub enum DraftLink {
    Start,
    /// From the process of this name.
    From(String, Ending),
    /// As it was written. Reading the chain will report it.
    Unsound(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct DraftProcess {
    /// Unique in its chain.
    pub name: String,
    pub links: Vec<DraftLink>,
    /// As it was written. Only `name` and `after` may be out of date.
    pub node: Node,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChainDraft {
    pub(super) processes: Vec<DraftProcess>,
}

fn given_name(node: &Node) -> Option<&str> {
    Some(keys::NAME.of(node)).filter(|name| !name.is_empty())
}

/// What a process is called after its work, as in `run-to_orders`.
pub(super) fn stem(node: &Node) -> String {
    Process::of_step(node).name_after_work(Process::subject_of(node))
}

impl DraftLink {
    /// The link that waits for the success of a process, or else for the start.
    pub(super) fn after(process: Option<&DraftProcess>) -> DraftLink {
        process.map_or(DraftLink::Start, |process| {
            DraftLink::From(process.name.clone(), Ending::Success)
        })
    }

    pub(super) fn source(&self) -> Option<&str> {
        if let DraftLink::From(name, _) = self { Some(name) } else { None }
    }

    fn text(&self) -> String {
        match self {
            DraftLink::Start => CHAIN_START.into(),
            DraftLink::From(name, ending) => ending.link_from(name),
            DraftLink::Unsound(text) => text.clone(),
        }
    }
}

impl DraftProcess {
    /// Whether its name only says what it does, and so may change with that.
    pub fn has_automatic_name(&self) -> bool {
        let is_number = |rest: &str| {
            rest.strip_prefix('-').is_some_and(|number| number.parse::<usize>().is_ok())
        };
        self.name
            .strip_prefix(&stem(&self.node))
            .is_some_and(|rest| rest.is_empty() || is_number(rest))
    }

    /// The conditions of a decision. Other processes have none.
    pub fn conditions(&self) -> &[Node] {
        keys::DECIDE.of(&self.node)
    }

    /// The ways in which it can end.
    pub fn endings(&self) -> Vec<Ending> {
        match self.conditions().len() {
            0 => vec![Ending::Success, Ending::Error, Ending::Always],
            count => (0..count).map(Ending::Condition).chain([Ending::Else]).collect(),
        }
    }

    /// The form for its options, some of which depend on its links.
    pub fn option_controls(&self, inventory: &Inventory) -> Vec<Control> {
        let mut node = self.node.clone();
        keys::AFTER.set(&mut node, Node::list(self.links.iter().map(DraftLink::text)));
        keys::OPTIONS.controls(&FormDraft::new(&node, inventory))
    }

    pub fn collector(&self) -> Collector {
        keys::COLLECTOR.of(&self.node)
    }
}

impl ChainDraft {
    pub fn read(nodes: &[Node]) -> ChainDraft {
        let named: Vec<_> = nodes.iter().map(|node| (given_name(node), stem(node))).collect();
        let mut draft = ChainDraft { processes: Vec::new() };
        for (node, name) in nodes.iter().zip(unique_names(&named)) {
            let links = match keys::AFTER.get(node).map(Node::items) {
                None => vec![DraftLink::after(draft.processes.last())],
                Some([]) => vec![DraftLink::Start],
                Some(links) => {
                    links.iter().filter_map(Node::scalar).map(|link| draft.resolve(link)).collect()
                }
            };
            draft.processes.push(DraftProcess { name, links, node: node.clone() });
        }
        draft
    }

    /// A link as it is written, to one of the processes that have been read so far.
    fn resolve(&self, link: &str) -> DraftLink {
        let (written, ending) = Ending::split_link(link);
        let is_called_so =
            |(index, process): &(usize, &DraftProcess)| match given_name(&process.node) {
                Some(name) => name == written,
                None => (index + 1).to_string() == written,
            };
        match (self.processes.iter().enumerate().find(is_called_so), Ending::parse(ending)) {
            (Some((_, earlier)), Some(ending)) => DraftLink::From(earlier.name.clone(), ending),
            _ if link == CHAIN_START => DraftLink::Start,
            _ => DraftLink::Unsound(link.into()),
        }
    }

    pub fn processes(&self) -> &[DraftProcess] {
        &self.processes
    }

    /// The `steps` of the chain.
    pub fn nodes(&self) -> Vec<Node> {
        (0..self.processes.len()).map(|index| self.node(index)).collect()
    }

    /// One process, with only as much of its name and its links written as is needed.
    fn node(&self, index: usize) -> Node {
        let process = &self.processes[index];
        let mut node = process.node.clone();
        let name = self.needs_written_name(index).then(|| process.name.as_str().into());
        node.put(&[keys::NAME.name], name);

        let links = match &process.links[..] {
            [link] => link.text().into(),
            links => Node::list(links.iter().map(DraftLink::text)),
        };
        // Links that have not changed stay as the user wrote them.
        if keys::AFTER.get(&node).map(Node::items) != Some(links.items()) {
            node.put(&[keys::AFTER.name], self.needs_written_links(index).then_some(links));
        }
        node
    }

    /// A process without `after` follows the one above.
    fn needs_written_links(&self, index: usize) -> bool {
        let process = &self.processes[index];
        let above = index.checked_sub(1).map(|above| &self.processes[above]);
        keys::AFTER.get(&process.node).is_some() || process.links != [DraftLink::after(above)]
    }

    /// A process without `name` goes by its number, which no link may rely on and no other process
    /// may have as its name.
    fn needs_written_name(&self, index: usize) -> bool {
        let process = &self.processes[index];
        let links_to_it = |other: usize| {
            let mut links = self.processes[other].links.iter();
            links.any(|link| link.source() == Some(&process.name))
                && self.needs_written_links(other)
        };
        given_name(&process.node).is_some()
            || process.name != stem(&process.node)
            || self.position(&(index + 1).to_string()).is_some()
            || (0..self.processes.len()).any(links_to_it)
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.processes.iter().position(|process| process.name == name)
    }

    pub(super) fn links_mut(&mut self) -> impl Iterator<Item = &mut DraftLink> {
        self.processes.iter_mut().flat_map(|process| &mut process.links)
    }

    /// Whether the process at `index` can have this name. A blank one leaves the choice to the
    /// draft.
    pub fn accepts_name(&self, index: usize, name: &str) -> bool {
        can_name_process(name) && self.position(name).is_none_or(|other| other == index)
    }

    /// Renames a process, and every link to it. The name must be
    /// [accepted](ChainDraft::accepts_name).
    pub fn rename(&mut self, index: usize, name: &str) {
        let is_taken = |name: &str| !self.accepts_name(index, name);
        let new = if name.is_empty() {
            free_name(&stem(&self.processes[index].node), is_taken)
        } else {
            name.into()
        };
        let old = std::mem::replace(&mut self.processes[index].name, new.clone());
        self.processes[index].node.remove(keys::NAME.name);
        for link in self.links_mut() {
            if let DraftLink::From(source, _) = link
                && *source == old
            {
                source.clone_from(&new);
            }
        }
    }

    /// Gives a process other work or options. It keeps its links.
    pub fn replace(&mut self, index: usize, node: Node) {
        let process = &mut self.processes[index];
        let needs_new_name = process.has_automatic_name() && stem(&process.node) != stem(&node);
        process.node = node;
        if needs_new_name {
            self.rename(index, "");
        }
    }

    pub fn set_links(&mut self, index: usize, links: Vec<DraftLink>) {
        let process = &mut self.processes[index];
        if links.len() < 2 {
            process.node.remove(keys::COLLECTOR.name);
        }
        process.links = if links.is_empty() { vec![DraftLink::Start] } else { links };
    }
}
