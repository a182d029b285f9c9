//! Editing a chain never makes a process run on an occasion on which it did not run before.
//!
//! Each chain is run before and after an edit, with the same processes failing. A process is known
//! by its DTP.

use std::collections::BTreeSet;
use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::Lab;
use stagelab::model::{ChainDraft, DraftLink, Ending, Node, Process};
use stagelab::scenario::Scenario;

use crate::actions::toml;
use crate::seeded::{Random, rounds};

const PROCESSES: usize = 6;

/// Links go by number or are left out, as in a file.
fn random_chain(random: &mut Random) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for index in 0..PROCESSES {
        let mut node = match random.below(5) {
            0 => Node::table([(
                "decide",
                Node::list([random.pick(&["1 = 1", "1 = 2"]), random.pick(&["1 = 1", "1 = 2"])]),
            )]),
            _ => Node::table([("run", format!("P{index}").into())]),
        };
        let mut links = BTreeSet::new();
        for _ in 0..random.below(3).min(index) {
            let earlier = random.below(index);
            let endings = if nodes[earlier].get("decide").is_some() {
                [":1", ":2", ":else", ""]
            } else {
                ["", "", ":error", ":always"]
            };
            links.insert(format!("{}{}", earlier + 1, random.pick(&endings)));
        }
        node.put(
            &["collector"],
            (links.len() > 1).then(|| random.pick(&["and", "or", "exor"]).into()),
        );
        node.put(&["after"], (!links.is_empty()).then(|| Node::list(links)));
        nodes.push(node);
    }
    nodes
}

/// The DTPs that run, in their order.
fn run(nodes: &[Node], failing: &[String]) -> Vec<String> {
    let mut text = "format = 1\nfield.K = 'CHAR(1)'\ndatasource.S.fields = ['K']\n".to_owned();
    for index in 0..=PROCESSES {
        text += &format!(
            "dso.D{index}.key = ['K']\n\
             dtp.P{index} = {{ source = 'S', target = 'D{index}', mode = 'full' }}\n"
        );
    }
    text += &format!("chain.C.steps = {}\n", toml(&Node::list(nodes.iter().cloned())));
    for dtp in failing {
        text += &format!("[[step]]\nfail = '{dtp}'\ntimes = 1000\n");
    }
    text += "[[step]]\nstart = 'C'\n";
    let scenario =
        Scenario::parse(&text, &[]).unwrap_or_else(|problems| panic!("{problems:?}\n{text}"));
    let mut lab = Lab::new(scenario, Rc::new(MemoryFiles::default()));
    while lab.step().unwrap().is_some() {}
    lab.warehouse().requests().iter().map(|request| request.dtp().unwrap().name.clone()).collect()
}

#[test]
fn the_other_processes_run_when_they_ran_before() {
    let mut cut_off = 0;
    for seed in rounds(600) {
        let random = &mut Random(seed);
        let nodes = random_chain(random);
        let index = random.below(PROCESSES);
        let is_decision = nodes[index].get("decide").is_some();
        let mut draft = ChainDraft::read(&nodes);
        // The processes that the edit is about. Which of two comes first matters only if one fails.
        let mut concerned = vec![format!("P{index}"), format!("P{PROCESSES}")];
        let mut gone = Vec::new();
        match random.below(5) {
            0 => draft.insert_before(index, Node::table([("run", format!("P{PROCESSES}").into())])),
            1 => draft.rename(index, &(1 + random.below(PROCESSES)).to_string()),
            2 => {
                concerned.push(format!("P{}", index.saturating_sub(1)));
                draft.move_up(index);
            }
            _ => {
                let removal = draft.without(|other| other == index, None);
                gone = removal
                    .cut_off
                    .iter()
                    .map(|process| Process::subject_of(&process.node).to_owned())
                    .collect();
                gone.push(format!("P{index}"));
                draft = removal.rest;
            }
        }
        cut_off += usize::from(gone.len() > 1);
        if draft.processes().is_empty() {
            continue;
        }
        let all = (0..PROCESSES).map(|index| format!("P{index}"));
        let failing: Vec<String> =
            all.filter(|dtp| !concerned.contains(dtp) && random.below(3) == 0).collect();
        let ran = |nodes: &[Node]| -> BTreeSet<String> {
            run(nodes, &failing)
                .into_iter()
                .filter(|dtp| !gone.contains(dtp) && *dtp != concerned[1])
                .collect()
        };
        let before = ran(&nodes);
        let after = ran(&draft.nodes());
        let story = format!(
            "seed {seed}:\n{}\n{}",
            toml(&Node::list(nodes)),
            toml(&Node::list(draft.nodes()))
        );
        assert!(after.is_subset(&before), "{before:?} became {after:?} with {story}");
        // Only a process that also waited for a branch that is gone can run less often.
        let has_lost_a_branch = gone.len() > 1 || (gone.len() == 1 && is_decision);
        assert!(after == before || has_lost_a_branch, "{before:?} became {after:?} with {story}");
    }
    assert!(cut_off > 30, "only {cut_off} removals cut others off");
}

fn sequence(count: usize) -> Vec<Node> {
    (0..count).map(|index| Node::table([("run", format!("P{index}").into())])).collect()
}

#[test]
fn a_process_moves_along_its_sequence_and_takes_its_error_branch_along() {
    let mut nodes = sequence(4);
    nodes[3].set(&["after"], "2:error".into());
    let mut draft = ChainDraft::read(&nodes);
    draft.move_up(1);
    assert_eq!(run(&draft.nodes(), &[]), ["P1", "P0", "P2"]);
    assert_eq!(run(&draft.nodes(), &["P1".into()]), ["P1", "P3"]);
    draft.move_up(3);
    assert_eq!(draft.processes()[2].links, [DraftLink::From("run-p1".into(), Ending::Error)]);
    draft.move_up(2);
    assert!(!draft.can_move_up(1));
}

#[test]
fn a_branch_stays_with_its_condition() {
    let mut nodes = sequence(4);
    nodes[0] = Node::table([("decide", Node::list(["1 = 2", "1 = 1"]))]);
    for (node, link) in nodes[1..].iter_mut().zip(["1:1", "1:2", "1:else"]) {
        node.set(&["after"], link.into());
    }
    let draft = ChainDraft::read(&nodes);
    let removal = draft.without_condition(0, 0);
    assert_eq!((removal.cut_off.len(), run(&removal.rest.nodes(), &[])), (1, vec!["P2".into()]));
    let removal = draft.without(|index| index == 0, Some(&Ending::Else));
    assert_eq!((removal.cut_off.len(), run(&removal.rest.nodes(), &[])), (2, vec!["P3".into()]));
    assert_eq!(draft.without(|index| index == 0, None).cut_off.len(), 3);
    assert_eq!(draft.with_other_work(0, sequence(1).remove(0)).cut_off.len(), 3);
}
