//! A chain's processes while they are edited.
//!
//! In the text, a link may name a process by its number, or be left out to mean the process above. Both shift when a
//! process comes, goes or moves. A draft has every link resolved to a process, and writes names where they are needed:
//!
//! ```toml
//! steps = [{ run = "A" }, { empty = "X", after = "1:error" }]
//! # with a process put before them:
//! steps = [{ run = "B" }, { run = "A", name = "run-a" }, { empty = "X", after = "run-a:error" }]
//! ```

mod ordering;
mod removal;

pub use removal::ProcessRemoval;

use super::chain::{free_name, unique_names};
use super::format::{Control, FormDraft, Inventory};
use super::keys::process as keys;
use super::{Node, Process};

/// How a process must end for a link to fire, as the text spells it after the colon.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Success,
    Error,
    Always,
    /// A decision's condition holds. It counts from 0.
    Condition(usize),
    Else,
}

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
    processes: Vec<DraftProcess>,
}

fn given_name(node: &Node) -> Option<&str> {
    node.get("name").and_then(Node::scalar).filter(|name| !name.is_empty())
}

/// What a process is called after its work, as in `run-to_orders`.
fn stem(node: &Node) -> String {
    let (_, process) = Process::of(node);
    process.name_after_work(Process::subject_of(node))
}

impl Ending {
    fn parse(text: &str) -> Option<Ending> {
        Some(match text {
            "success" => Ending::Success,
            "error" => Ending::Error,
            "always" => Ending::Always,
            "else" => Ending::Else,
            number => Ending::Condition(number.parse::<usize>().ok()?.checked_sub(1)?),
        })
    }
}

impl DraftLink {
    fn after(process: Option<&DraftProcess>) -> DraftLink {
        process.map_or(DraftLink::Start, |process| {
            DraftLink::From(process.name.clone(), Ending::Success)
        })
    }

    fn source(&self) -> Option<&str> {
        if let DraftLink::From(name, _) = self { Some(name) } else { None }
    }

    fn text(&self) -> String {
        match self {
            DraftLink::Start => "start".into(),
            DraftLink::From(name, Ending::Success) => name.clone(),
            DraftLink::From(name, Ending::Error) => format!("{name}:error"),
            DraftLink::From(name, Ending::Always) => format!("{name}:always"),
            DraftLink::From(name, Ending::Condition(index)) => format!("{name}:{}", index + 1),
            DraftLink::From(name, Ending::Else) => format!("{name}:else"),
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
        self.node.get("decide").map_or(&[], Node::items)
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

    fn collector(&self) -> &str {
        self.node.get("collector").and_then(Node::scalar).unwrap_or("and")
    }
}

impl ChainDraft {
    pub fn read(nodes: &[Node]) -> ChainDraft {
        let names = unique_names(
            &nodes.iter().map(|node| (given_name(node), stem(node))).collect::<Vec<_>>(),
        );
        let mut processes: Vec<DraftProcess> = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            let link = |text: &str| {
                let (written, ending) = text.split_once(':').unwrap_or((text, "success"));
                let is_called_so = |&earlier: &usize| {
                    given_name(&nodes[earlier])
                        .map_or(written == (earlier + 1).to_string(), |name| name == written)
                };
                match ((0..index).find(is_called_so), Ending::parse(ending)) {
                    (Some(earlier), Some(ending)) => {
                        DraftLink::From(names[earlier].clone(), ending)
                    }
                    _ if text == "start" => DraftLink::Start,
                    _ => DraftLink::Unsound(text.into()),
                }
            };
            let links = match node.get("after").map(Node::items) {
                None => vec![DraftLink::after(processes.last())],
                Some([]) => vec![DraftLink::Start],
                Some(texts) => texts.iter().filter_map(Node::scalar).map(link).collect(),
            };
            processes.push(DraftProcess { name: names[index].clone(), links, node: node.clone() });
        }
        ChainDraft { processes }
    }

    pub fn processes(&self) -> &[DraftProcess] {
        &self.processes
    }

    /// The `steps` of the chain.
    pub fn nodes(&self) -> Vec<Node> {
        let follows_the_one_above = |index: usize| {
            let process = &self.processes[index];
            let above = index.checked_sub(1).map(|above| &self.processes[above]);
            process.node.get("after").is_none() && process.links == [DraftLink::after(above)]
        };
        let written_links = || {
            let written = (0..self.processes.len()).filter(|&index| !follows_the_one_above(index));
            written.flat_map(|index| &self.processes[index].links)
        };
        let node = |(index, process): (usize, &DraftProcess)| {
            let mut node = process.node.clone();
            let number = (index + 1).to_string();
            let needs_name = given_name(&node).is_some()
                || process.name != stem(&node)
                || self.position(&number).is_some()
                || written_links().any(|link| link.source() == Some(&process.name));
            node.put(&["name"], needs_name.then(|| process.name.as_str().into()));
            let links = match &process.links[..] {
                [link] => link.text().into(),
                links => Node::list(links.iter().map(DraftLink::text)),
            };
            if node.get("after").map(Node::items) != Some(links.items()) {
                node.put(&["after"], (!follows_the_one_above(index)).then_some(links));
            }
            node
        };
        self.processes.iter().enumerate().map(node).collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.processes.iter().position(|process| process.name == name)
    }

    fn links_mut(&mut self) -> impl Iterator<Item = &mut DraftLink> {
        self.processes.iter_mut().flat_map(|process| &mut process.links)
    }

    /// Whether the process at `index` can have this name. A blank one leaves the choice to the draft.
    pub fn accepts_name(&self, index: usize, name: &str) -> bool {
        name != "start"
            && !name.contains(':')
            && self.position(name).is_none_or(|other| other == index)
    }

    /// Every link follows. The name must be [accepted](ChainDraft::accepts_name).
    pub fn rename(&mut self, index: usize, name: &str) {
        let is_taken = |name: &str| !self.accepts_name(index, name);
        let new = if name.is_empty() {
            free_name(&stem(&self.processes[index].node), is_taken)
        } else {
            name.into()
        };
        let old = std::mem::replace(&mut self.processes[index].name, new.clone());
        self.processes[index].node.remove("name");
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
            process.node.remove("collector");
        }
        process.links = if links.is_empty() { vec![DraftLink::Start] } else { links };
    }
}
