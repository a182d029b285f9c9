//! An edit leaves every other step acting on the same request, row and object, or it names that
//! step first.
//!
//! The oracle knows steps by their `say`, rows by their tag and chain processes by the time that
//! they take. It finds a step's request by a reading of the manual of its own, and a step's row by
//! looking which row has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use stagelab::engine::{Request, Warehouse};
use stagelab::files::MemoryFiles;
use stagelab::lab::{Command, Lab, Rewrite};
use stagelab::model::{Node, Signal};
use stagelab::scenario::{Outcome, Scenario, Verb, verb};

use crate::actions::Action;
use crate::driver::{explore, is_whole_run};
use crate::user::User;

/// A request, in terms that do not depend on any position.
#[derive(Clone, Debug)]
struct Made {
    step: Option<String>,
    object: String,
    is_activation: bool,
    /// Whether its step made others like it.
    has_siblings: bool,
    /// The steps that loaded its rows into the PSA.
    loads: BTreeSet<String>,
}

#[derive(Debug)]
struct Deed {
    verb: Verb,
    subject: String,
    is_refused: bool,
    requests: Vec<Option<Made>>,
    /// The tags of the rows that it changed.
    rows: Vec<String>,
}

struct Observation {
    /// The `say` of each step.
    order: Vec<Option<String>>,
    deeds: BTreeMap<String, Deed>,
    /// For each chain process, the failures and branches on which it runs.
    occasions: BTreeMap<u64, BTreeSet<String>>,
}

fn text_at<'a>(step: &'a Node, key: &str) -> Option<&'a str> {
    step.get(key).and_then(Node::scalar)
}

fn request_names(step: &Node) -> Vec<&str> {
    let mut names: Vec<&str> = ["delete_request", "set_status", "until"]
        .iter()
        .filter_map(|key| text_at(step, key))
        .collect();
    // A correction means its row, with whichever request that comes.
    if step.get("correct").is_none() {
        names.extend(
            step.at(&["where", "REQUEST"])
                .map_or(&[][..], Node::items)
                .iter()
                .filter_map(Node::scalar),
        );
    }
    let column = step
        .get("expect")
        .and(text_at(step, "rows"))
        .and_then(|rows| rows.strip_prefix("REQUEST\n"));
    names.extend(column.unwrap_or_default().lines().map(str::trim));
    names
}

struct Run {
    lab: Lab,
    /// For each request, the position of the step during which it appeared.
    makers: Vec<usize>,
}

impl Run {
    fn request(&self, name: &str) -> Option<&Request> {
        let all = self.lab.warehouse().requests();
        let made_by = |label: &str| {
            let maker = self
                .lab
                .scenario()
                .steps
                .iter()
                .position(|step| text_at(step, "as") == Some(label));
            all.iter()
                .zip(&self.makers)
                .filter(move |(_, step)| Some(**step) == maker)
                .map(|(request, _)| request)
        };
        let Some((object, rest)) = name.split_once('#') else {
            if let Ok(number) = name.parse::<usize>() {
                return all.get(number - 1);
            }
            // Chains may have made further requests in the background while the step's own time
            // passed.
            let steps = &self.lab.scenario().steps;
            let report = self
                .lab
                .reports()
                .find(|report| text_at(&steps[report.step - 1], "as") == Some(name))?;
            return made_by(name).find(|request| Some(request.id) == report.request);
        };
        let nth = |number: &str| number.parse::<usize>().unwrap() - 1;
        match rest.split_once('@') {
            Some((number, label)) => {
                made_by(label).filter(|request| request.object == object).nth(nth(number))
            }
            None => all
                .iter()
                .filter(|request| request.object == object && !request.is_activation())
                .nth(nth(rest)),
        }
    }

    fn say_of_maker(&self, request: &Request) -> Option<String> {
        text_at(&self.lab.scenario().steps[self.makers[request.id as usize - 1]], "say")
            .map(String::from)
    }

    fn loads(&self, request: &Request) -> BTreeSet<String> {
        if request.dtp().is_none() && !request.is_activation() {
            return self.say_of_maker(request).into_iter().collect();
        }
        request
            .sources
            .iter()
            .flat_map(|&source| self.loads(self.lab.warehouse().request(source)))
            .collect()
    }

    fn made(&self, request: &Request) -> Made {
        let maker = self.makers[request.id as usize - 1];
        let is_sibling = |(other, step): (&Request, &usize)| {
            *step == maker
                && other.id != request.id
                && other.object == request.object
                && other.is_activation() == request.is_activation()
        };
        Made {
            step: self.say_of_maker(request),
            object: request.object.clone(),
            is_activation: request.is_activation(),
            has_siblings: self.lab.warehouse().requests().iter().zip(&self.makers).any(is_sibling),
            loads: self.loads(request),
        }
    }
}

/// The rows of the table that a step edits, without what the error stack says about them.
fn edited_rows(warehouse: &Warehouse, step: &Node) -> Vec<Vec<String>> {
    let (name, remarks) = match verb(step) {
        (Some(Verb::Edit), source) => (format!("{source}.psa"), 0),
        (Some(Verb::Correct), dtp) => (format!("{dtp}.errors"), 2),
        _ => return Vec::new(),
    };
    let rows =
        warehouse.table(&name).map(|table| table.text(0, usize::MAX).rows).unwrap_or_default();
    rows.into_iter().map(|row| row[..row.len() - remarks].to_vec()).collect()
}

fn occasions(warehouse: &Warehouse) -> BTreeMap<u64, BTreeSet<String>> {
    let mut all = BTreeMap::new();
    for chain in warehouse.model().chains.values() {
        let mut occasions: Vec<BTreeSet<String>> = Vec::new();
        for process in &chain.steps {
            let mut mine = BTreeSet::new();
            for (from, signal) in
                process.after.iter().filter_map(|link| Some((link.from?, link.on)))
            {
                mine.extend(occasions[from].iter().cloned());
                if signal != Some(Signal::Success) {
                    mine.insert(format!("{signal:?} of {:?}", chain.steps[from].takes));
                }
            }
            all.extend(process.takes.map(|takes| (takes, mine.clone())));
            occasions.push(mine);
        }
    }
    all
}

fn observe(text: &str) -> Observation {
    let scenario = Scenario::parse(text, &[]).unwrap();
    let steps = scenario.steps.clone();
    let mut run =
        Run { lab: Lab::new(scenario, Rc::new(MemoryFiles::default())), makers: Vec::new() };
    let mut deeds = BTreeMap::new();
    for (index, step) in steps.iter().enumerate() {
        let requests = request_names(step)
            .into_iter()
            .map(|name| Some(run.made(run.request(name)?)))
            .collect();
        let rows_before = edited_rows(run.lab.warehouse(), step);
        let is_refused = run.lab.step().unwrap().unwrap().outcome == Outcome::Refused;
        run.makers.resize(run.lab.warehouse().requests().len(), index);

        let rows_after = edited_rows(run.lab.warehouse(), step);
        let changed = rows_before.iter().zip(&rows_after).filter(|(before, after)| before != after);
        let rows = changed
            .flat_map(|(row, _)| row)
            .filter(|cell| cell.starts_with("TAG"))
            .cloned()
            .collect();
        let (verb, subject) = verb(step);
        let deed =
            Deed { verb: verb.unwrap(), subject: subject.into(), is_refused, requests, rows };
        deeds.extend(text_at(step, "say").map(|say| (say.to_owned(), deed)));
    }
    let order = steps.iter().map(|step| text_at(step, "say").map(String::from)).collect();
    Observation { order, deeds, occasions: occasions(run.lab.warehouse()) }
}

/// What the edit says that it does.
#[derive(Default)]
struct Licence {
    /// The steps that it is about, or that it has named.
    steps: BTreeSet<String>,
    renaming: Option<(String, String)>,
}

impl Licence {
    fn is_same_name(&self, before: &str, after: &str) -> bool {
        // The DTP of a `create_adso` step is named after its ADSO.
        let is_renamed = |(old, new): &(String, String)| {
            ["", "TO_"].iter().any(|prefix| {
                before == format!("{prefix}{old}") && after == format!("{prefix}{new}")
            })
        };
        before == after || self.renaming.as_ref().is_some_and(is_renamed)
    }

    fn is_same_request(&self, before: &Made, after: &Made) -> bool {
        // Among siblings, a request is known by its rows. One without any has only its place in
        // time.
        let is_told_by_rows =
            (before.has_siblings || after.has_siblings) && !before.loads.is_empty();
        before.step == after.step
            && before.is_activation == after.is_activation
            && self.is_same_name(&before.object, &after.object)
            && (!is_told_by_rows || !before.loads.is_disjoint(&after.loads))
    }

    /// Gives the number of requests and rows that were compared.
    fn check(&self, before: &Observation, after: &Observation) -> usize {
        let mut compared = 0;
        for (say, old) in before.deeds.iter().filter(|(say, _)| !self.steps.contains(*say)) {
            let new = after.deeds.get(say).unwrap_or_else(|| panic!("{say} is gone unannounced"));
            let complaint = format!("{say} was {old:#?}\nand is {new:#?}");
            if !matches!(
                old.verb,
                Verb::DeleteRequest | Verb::SetStatus | Verb::Change | Verb::Expect
            ) {
                assert!(
                    old.verb == new.verb && self.is_same_name(&old.subject, &new.subject),
                    "{complaint}"
                );
            }
            assert_eq!(old.requests.len(), new.requests.len(), "{complaint}");
            for (old, new) in old.requests.iter().zip(&new.requests) {
                if let Some(old) = old {
                    assert!(
                        new.as_ref().is_some_and(|new| self.is_same_request(old, new)),
                        "{complaint}"
                    );
                    compared += 1;
                }
            }
            if !old.rows.is_empty() {
                assert!(!new.is_refused, "{complaint}");
                // A removal may have taken the tags away.
                assert!(new.rows.is_empty() || new.rows == old.rows, "{complaint}");
                compared += 1;
            }
        }
        for (process, occasion) in &after.occasions {
            let old = before.occasions.get(process);
            assert!(
                old.is_none_or(|old| old == occasion),
                "the process of {process} ms ran on {old:?}, now {occasion:?}"
            );
        }
        compared
    }
}

/// `None` for an action that is no edit, such as going back to an earlier text.
fn licence(action: &Action, before: &Observation) -> Option<Licence> {
    let steps = |indexes: Vec<usize>| Licence {
        steps: indexes.into_iter().filter_map(|index| before.order[index].clone()).collect(),
        renaming: None,
    };
    let Action::Send(command) = action else { return Some(Licence::default()) };
    Some(match command {
        Command::Undo | Command::Redo | Command::Switch(_) => return None,
        Command::Rewrite(Rewrite::RemoveStep(index) | Rewrite::SetStep(index, _)) => {
            steps(vec![*index])
        }
        Command::Rewrite(Rewrite::Remove(plan)) => {
            let hindered = plan.hindered_steps.iter().map(|(step, _)| step);
            steps(
                plan.steps
                    .iter()
                    .chain(&plan.narrowed_steps)
                    .chain(hindered)
                    .map(|step| step.index)
                    .collect(),
            )
        }
        Command::Rewrite(Rewrite::Rename { old, new }) => {
            Licence { renaming: Some((old.clone(), new.clone())), ..Licence::default() }
        }
        _ => Licence::default(),
    })
}

/// Performs an action and answers its questions. Gives the positions of the steps that those have
/// named.
fn perform_and_decide(user: &mut User, action: &Action) -> Vec<usize> {
    let text_before = user.text.clone();
    let mut named = Vec::new();
    let mut answer = Some(user.perform(action));
    while let Some(question @ Err(notice)) = &answer {
        assert_eq!(user.text, text_before, "the text has changed before the user has decided");
        named.extend(notice.affected.iter().filter_map(|step| step.index));
        answer = user.decide(question);
    }
    named
}

#[test]
fn an_edit_leaves_other_steps_on_their_requests_and_rows_or_names_them_first() {
    let mut compared = 0;
    let mut questions = 0;
    let mut latest: Option<(String, Observation)> = None;
    explore(1500, |user| {
        let (text, before) = match latest.take().filter(|(text, _)| *text == user.text) {
            Some(known) => known,
            None => (user.text.clone(), observe(&user.text)),
        };
        let action = user.choose();
        let named = perform_and_decide(user, &action);
        questions += usize::from(!named.is_empty());
        if user.text == text {
            latest = Some((text, before));
            return;
        }
        let after = observe(&user.text);
        if let Some(mut licence) = licence(&action, &before) {
            licence.steps.extend(named.into_iter().filter_map(|index| before.order[index].clone()));
            compared += licence.check(&before, &after);
        }
        latest = Some((user.text.clone(), after));
    });
    assert!(
        !is_whole_run() || (compared > 5000 && questions > 250),
        "{compared} compared, {questions} questions"
    );
}
