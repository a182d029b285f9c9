//! All that a user can do, each made from what the page shows at that moment.
//!
//! Every step that a user takes gets a `say` of its own, and every loaded row a `TAG`. Stagelab
//! gives them no meaning, so a law can tell steps and rows apart by them.

use std::fmt;
use std::rc::Rc;

use stagelab::lab::insight::{Inquiry, Variant};
use stagelab::lab::questions::{GetDefinition, GetStep, PlanRemoval, WrittenStep};
use stagelab::lab::view::{Definition, ObjectView, TableView};
use stagelab::lab::{Command, Moment, Rewrite};
use stagelab::model::{ChainDraft, Node, ObjectKind, Role, Value};

use crate::modelling;
use crate::user::User;

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "laws match on the command, and few actions exist at a time"
)]
pub enum Action {
    Send(Command),
    Inquire(Inquiry),
    /// Lets the clock run for one tick of so many milliseconds.
    Tick(u32),
    /// These three go on in a new session.
    Save,
    Link,
    Restart,
}

/// Makes an action, unless the page offers none of its kind at this moment.
pub type Maker = fn(&mut User) -> Option<Action>;

/// Each kind of action, with how often it is chosen.
const KINDS: &[(usize, Maker)] = &[
    (12, go_somewhere),
    (7, load),
    (7, run),
    (3, activate),
    (3, delete_request),
    (1, set_status),
    (4, edit_psa),
    (4, correct),
    (1, check_requests),
    (2, use_chain),
    (2, edit_chain),
    (1, tick),
    (4, change_setting),
    (5, modelling::change_in_any_form),
    (1, modelling::create_adso),
    (1, modelling::remove_transformation),
    (1, modelling::take_advice),
    (3, add),
    (2, rename),
    (2, remove),
    (4, move_step),
    (4, take_out_step),
    (3, edit_step),
    (4, undo_or_redo),
    (1, switch_variant),
    (1, compare),
    (2, adopt_what_if),
    (2, reopen),
];

impl User {
    pub fn choose(&mut self) -> Action {
        let makers: Vec<Maker> =
            KINDS.iter().flat_map(|&(weight, maker)| vec![maker; weight]).collect();
        loop {
            let maker = self.random.pick(&makers);
            if let Some(action) = maker(self) {
                return action;
            }
        }
    }

    pub fn any<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<T> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.random.below(choices.len())))
    }

    fn any_object(&mut self, is_fit: impl Fn(&ObjectView) -> bool) -> Option<Rc<ObjectView>> {
        let view = self.view.clone();
        self.any(view.objects.iter().filter(|object| is_fit(object)).cloned())
    }

    /// The name of a field, object, DTP, provider or chain.
    pub fn any_name(&mut self) -> Option<String> {
        let view = self.view.clone();
        let fields =
            view.fields.iter().map(|field| &field.name).filter(|name| *name != "RECORDMODE");
        let objects = view.objects.iter().map(|object| &object.name);
        let dtps = view.dtps.iter().map(|dtp| &dtp.name);
        let providers = view.providers.iter().map(|provider| &provider.name);
        let chains = view.chains.iter().map(|chain| &chain.name);
        self.any(fields.chain(objects).chain(dtps).chain(providers).chain(chains).cloned())
    }

    fn any_request(&mut self) -> Option<String> {
        let view = self.view.clone();
        let object = self.any(view.objects.iter().filter(|object| !object.requests.is_empty()))?;
        // The newest request is the one that BW is most likely to let go.
        let request = if self.random.below(2) == 0 {
            object.requests.last()
        } else {
            self.any(&object.requests)
        };
        Some(request?.id.to_string())
    }

    fn act<const N: usize>(&mut self, entries: [(&str, Node); N]) -> Option<Action> {
        let mut step = Node::table(entries);
        step.set(&["say"], format!("step {}", self.fresh_number()).into());
        Some(Action::Send(Command::Act(step)))
    }
}

fn send(command: Command) -> Option<Action> {
    Some(Action::Send(command))
}

fn rewrite(rewrite: Rewrite) -> Option<Action> {
    send(Command::Rewrite(rewrite))
}

fn go_somewhere(user: &mut User) -> Option<Action> {
    let length = user.view.length;
    let step = user.random.below(length + 1);
    send(match user.random.below(6) {
        0 => Command::Back,
        1 => Command::Step,
        2 => Command::Seek(Moment::after(length)),
        3 => Command::Seek(Moment { step, beat: 1 + user.random.below(3) }),
        _ => Command::Seek(Moment::after(step)),
    })
}

/// A line of `rows`. The fields are known by their types, since their names may have changed.
fn new_line(user: &mut User, source: &ObjectView) -> String {
    let cells = source.fields.iter().map(|field| match field.kind.as_str() {
        "CHAR(12)" => format!("TAG{}", user.fresh_number()),
        "CHAR(6)" if user.random.below(3) == 0 => "2O".into(),
        _ => (1 + user.random.below(4)).to_string(),
    });
    cells.collect::<Vec<_>>().join(" | ")
}

fn load(user: &mut User) -> Option<Action> {
    let source = user.any_object(|object| object.kind == ObjectKind::DataSource)?;
    let mut lines =
        vec![source.fields.iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(" | ")];
    for _ in 0..=user.random.below(3) {
        lines.push(new_line(user, &source));
    }
    user.act([("load", source.name.as_str().into()), ("rows", (lines.join("\n") + "\n").into())])
}

fn run(user: &mut User) -> Option<Action> {
    let dtp = user.any(user.view.dtps.clone())?;
    let has_errors = dtp.stack.as_ref().is_some_and(|stack| stack.count > 0);
    let verb = if has_errors && user.random.below(2) == 0 { "run_error_dtp" } else { "run" };
    user.act([(verb, dtp.name.as_str().into())])
}

fn activate(user: &mut User) -> Option<Action> {
    let store =
        user.any_object(|object| object.kind.role() == Role::Keyed && !object.requests.is_empty())?;
    let name = store.name.as_str().into();
    if user.random.below(3) > 0 {
        return user.act([("activate", name)]);
    }
    let until = user.any(&store.requests)?.id.to_string();
    user.act([("activate", name), ("until", until.into())])
}

fn delete_request(user: &mut User) -> Option<Action> {
    let request = user.any_request()?;
    user.act([("delete_request", request.into())])
}

fn set_status(user: &mut User) -> Option<Action> {
    let request = user.any_request()?;
    let status = user.random.pick(&["green", "red"]);
    user.act([("set_status", request.into()), ("to", status.into())])
}

/// A new value for one of a row's cells other than its tag.
fn new_value(user: &mut User, table: &TableView, row: usize) -> Option<Node> {
    let cells = table.columns.iter().zip(&table.rows[row].cells);
    let (column, _) = user
        .any(cells.filter(|(column, cell)| !column.is_technical() && !cell.starts_with("TAG")))?;
    Some(Node::table([(&column.name, user.fresh_number().to_string().into())]))
}

fn cells_of(table: &TableView, row: usize, is_kept: impl Fn(&str) -> bool) -> Node {
    let cells = table
        .columns
        .iter()
        .zip(&table.rows[row].cells)
        .filter(|(column, _)| is_kept(&column.name));
    Node::table(cells.map(|(column, cell)| (&column.name, cell.as_str().into())))
}

fn edit_psa(user: &mut User) -> Option<Action> {
    let source = user.any_object(|object| object.kind == ObjectKind::DataSource)?;
    let psa = user.table(&format!("{}.psa", source.name))?;
    // Only rows that no delta has fetched can be edited, and those lie at the end.
    let row = user.any((0..psa.rows.len()).rev().take(4))?;
    let place = cells_of(&psa, row, |column| ["REQUEST", "PACKAGE", "RECORD"].contains(&column));
    let values = new_value(user, &psa, row)?;
    user.act([("edit", source.name.as_str().into()), ("where", place), ("set", values)])
}

fn correct(user: &mut User) -> Option<Action> {
    let view = user.view.clone();
    let (dtp, stack) =
        user.any(view.dtps.iter().filter_map(|dtp| Some((dtp, dtp.stack.as_ref()?))))?;
    let row = user.any(0..stack.rows.len())?;
    let mut place = cells_of(stack, row, |column| column == "REQUEST");
    place.set(&["RECORD"], stack.rows[row].stack_record?.to_string().into());
    let values = new_value(user, stack, row)?;
    user.act([("correct", dtp.name.as_str().into()), ("where", place), ("set", values)])
}

fn check_requests(user: &mut User) -> Option<Action> {
    let object = user.any_object(|object| !object.requests.is_empty())?;
    let request = user.any(&object.requests)?.id.to_string();
    let table = format!("{}.requests", object.name).into();
    user.act([
        ("expect", table),
        ("where", Node::table([("REQUEST", request.into())])),
        ("count", 1.into()),
    ])
}

fn use_chain(user: &mut User) -> Option<Action> {
    let chain = user.any(user.view.chains.clone())?;
    match user.random.pick(&["start", "start", "schedule", "repair_chain", "wait"]) {
        "wait" => user.act([("wait", "90s".into())]),
        "schedule" if chain.is_scheduled => user.act([("unschedule", chain.name.into())]),
        verb => user.act([(verb, chain.name.into())]),
    }
}

/// Does what a button of the chain editor does, and applies it.
fn edit_chain(user: &mut User) -> Option<Action> {
    let chain = user.any(user.view.chains.clone())?;
    let Ok(form) = user.ask(GetDefinition::Settings(chain.name)) else {
        return None;
    };
    let mut draft = ChainDraft::read(form.settings.get("steps")?.items());
    let index = user.any(0..draft.processes().len())?;
    match user.random.below(4) {
        0 => draft = draft.without(|other| other == index, None).rest,
        1 => draft.move_up(index),
        2 => draft.rename(index, &format!("process{}", user.fresh_number())),
        _ => {
            let dtp = user.any(user.view.dtps.clone())?;
            let takes = format!("{}s", user.fresh_number());
            draft.insert_before(
                index,
                Node::table([("run", dtp.name.as_str().into()), ("takes", takes.into())]),
            );
        }
    }
    let mut after = form.settings.clone();
    after.set(&["steps"], Node::list(draft.nodes()));
    send(Command::Change {
        path: form.path,
        before: form.settings,
        after,
        from_start: user.random.below(2) == 0,
    })
}

fn tick(user: &mut User) -> Option<Action> {
    user.view.time.is_some().then(|| Action::Tick(user.random.pick(&[1000, 70_000])))
}

/// The form of a DTP or store as it opens, and one of its settings with another value.
pub fn other_setting(user: &mut User) -> Option<(Definition, &'static str, Node)> {
    let (name, settings): (String, Vec<(&str, Node)>) = if user.random.below(4) == 0 {
        let store = user.any_object(|object| object.kind.role() == Role::Keyed)?;
        let settings =
            vec![("package_size", 1.into()), ("processes", 1.into()), ("unique", true.into())];
        (store.name.clone(), settings)
    } else {
        let dtp = user.any(user.view.dtps.clone())?;
        let first_field = &user.view.object(&dtp.source)?.fields.first()?.name;
        let settings = vec![
            ("mode", "full".into()),
            ("mode", "delta".into()),
            ("package_size", 1.into()),
            ("package_size", 2.into()),
            ("errors", "stop".into()),
            ("errors", "request-green".into()),
            ("request_by_request", true.into()),
            ("request_by_request", false.into()),
            ("semantic_group", Node::list::<Node>([])),
            ("semantic_group", Node::list([first_field.as_str()])),
            ("filter", Node::table([(first_field, Node::list(["1", "2"]))])),
        ];
        (dtp.name.clone(), settings)
    };
    let Ok(form) = user.ask(GetDefinition::Settings(name)) else { return None };
    let (key, value) = user
        .any(settings.into_iter().filter(|(key, value)| form.settings.get(key) != Some(value)))?;
    Some((form, key, value))
}

pub fn change_setting(user: &mut User) -> Option<Action> {
    let (Definition { path, settings: before, .. }, key, value) = other_setting(user)?;
    let mut after = before.clone();
    after.set(&[key], value);
    send(Command::Change { path, before, after, from_start: user.random.below(2) == 0 })
}

fn add(user: &mut User) -> Option<Action> {
    let source = user.any_object(|object| !object.fields.is_empty())?;
    let fields = |are_figures: bool| {
        let fields = source.fields.iter().filter(|field| field.is_key_figure == are_figures);
        Node::list(fields.map(|field| field.name.as_str()))
    };
    let (section, definition) = match user.random.below(6) {
        0 => ("field", "CHAR(4)".into()),
        1 => ("dso", Node::table([("key", fields(false)), ("data", fields(true))])),
        2 => {
            let store = user.any_object(|object| object.kind.is_provider())?;
            ("composite", Node::table([("parts", Node::list([store.name.as_str()]))]))
        }
        3 => {
            let dtp = user.any(user.view.dtps.clone())?;
            (
                "chain",
                Node::table([(
                    "steps",
                    Node::list([Node::table([("run", dtp.name.as_str().into())])]),
                )]),
            )
        }
        _ => {
            let target =
                user.any_object(|object| object.kind.is_provider() && object.name != source.name)?;
            (
                "dtp",
                Node::table([
                    ("source", source.name.as_str().into()),
                    ("target", target.name.as_str().into()),
                ]),
            )
        }
    };
    let name = format!("{}{}", section.to_uppercase(), user.fresh_number());
    let section = stagelab::model::SectionKind::named(section).unwrap();
    send(Command::Add { section, name, definition })
}

fn rename(user: &mut User) -> Option<Action> {
    let old = user.any_name()?;
    rewrite(Rewrite::Rename { old, new: format!("NAME{}", user.fresh_number()) })
}

pub fn remove(user: &mut User) -> Option<Action> {
    let name = user.any_name()?;
    let Ok(plan) = user.ask(PlanRemoval(name)) else { return None };
    rewrite(Rewrite::Remove(plan))
}

fn move_step(user: &mut User) -> Option<Action> {
    let earlier = user.any(0..user.view.length.saturating_sub(1))?;
    let (from, to) = user.random.pick(&[(earlier, earlier + 1), (earlier + 1, earlier)]);
    rewrite(Rewrite::MoveStep { from, to })
}

fn take_out_step(user: &mut User) -> Option<Action> {
    rewrite(Rewrite::RemoveStep(user.any(0..user.view.length)?))
}

/// Adds, drops or swaps lines of a load, or has a step run another DTP.
fn edit_step(user: &mut User) -> Option<Action> {
    let index = user.any(0..user.view.length)?;
    let Ok(WrittenStep { mut step, .. }) = user.ask(GetStep(index)) else { return None };
    if step.get("run").is_some() {
        let dtp = user.any(user.view.dtps.clone())?;
        step.set(&["run"], dtp.name.as_str().into());
        return rewrite(Rewrite::SetStep(index, step));
    }
    let source = user.view.object(step.get("load")?.scalar()?)?.clone();
    let mut lines: Vec<String> = step.get("rows")?.scalar()?.lines().map(String::from).collect();
    let line = user.any(1..lines.len())?;
    match user.random.below(3) {
        0 => lines.insert(line, new_line(user, &source)),
        1 => drop(lines.remove(line)),
        _ => lines.swap(1, line),
    }
    step.set(&["rows"], (lines.join("\n") + "\n").into());
    rewrite(Rewrite::SetStep(index, step))
}

fn undo_or_redo(user: &mut User) -> Option<Action> {
    let possible = [(user.view.can_undo, Command::Undo), (user.view.can_redo, Command::Redo)];
    send(user.any(possible.into_iter().filter(|(is_possible, _)| *is_possible))?.1)
}

fn switch_variant(user: &mut User) -> Option<Action> {
    send(Command::Switch(user.any(0..user.variants.len())?))
}

pub fn what_if(user: &mut User) -> Option<Variant> {
    let (form, key, value) = other_setting(user)?;
    Some(Variant::Overrides(vec![(format!("{}.{key}", form.path), toml(&value))]))
}

fn compare(user: &mut User) -> Option<Action> {
    Some(Action::Inquire(Inquiry::Compare { variant: what_if(user)?, steps: None }))
}

fn adopt_what_if(user: &mut User) -> Option<Action> {
    rewrite(Rewrite::Adopt(what_if(user)?))
}

fn reopen(user: &mut User) -> Option<Action> {
    Some(user.random.pick(&[Action::Save, Action::Link, Action::Restart]))
}

pub fn toml(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => format!("{text:?}"),
        Value::Bare(text) => text.clone(),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => {
            format!("[{}]", items.iter().map(toml).collect::<Vec<_>>().join(", "))
        }
        Value::Table(entries) => {
            let entries: Vec<String> =
                entries.iter().map(|(key, node)| format!("{key} = {}", toml(node))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Action::Send(Command::Act(step)) => write!(formatter, "Act {}", toml(step)),
            Action::Send(Command::Add { section, name, definition }) => {
                write!(formatter, "Add {} = {}", section.path_of(name), toml(definition))
            }
            Action::Send(Command::Change { path, after, from_start, .. }) => {
                let when = if *from_start { "from the start" } else { "from now on" };
                write!(formatter, "Change {path} {when} to {}", toml(after))
            }
            Action::Send(Command::Rewrite(Rewrite::SetStep(index, step))) => {
                write!(formatter, "Set the step at index {index} to {}", toml(step))
            }
            Action::Send(Command::Rewrite(Rewrite::Remove(plan))) => {
                write!(formatter, "Remove {}", plan.definitions[0].name)
            }
            Action::Send(command) => write!(formatter, "{command:?}"),
            other => write!(formatter, "{other:?}"),
        }
    }
}
