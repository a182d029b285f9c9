//! The forms for the source system and the clock.

use stagelab::files::write_inline;
use stagelab::lab::view::{ObjectView, View};
use stagelab::model::{Node, ObjectKind, Role};
use stagelab::scenario::Verb;

use super::tasks::{Task, with_rows};
use crate::forms::{Input, one_of};
use crate::widgets::Picked;

pub fn post(table: &ObjectView) -> Vec<Task> {
    let task = |verb: Verb, submit, intro| {
        with_rows(
            Task::new(verb.step(&table.name), submit, format!("Post to {}", table.name), intro),
            table,
        )
    };
    let delay = Input::Setting.at(
        "delay",
        "Committed after its timestamp by",
        "As in 30s. A generic delta may miss such a row.",
    );
    vec![
        task(Verb::Post, "Post", "Creates rows, or replaces those with the same key.")
            .asking(delay)
            .labelled("Create or change"),
        task(Verb::Remove, "Remove", "Deletes the rows with these keys.").labelled("Delete"),
    ]
}

/// One row of a source table, to change or delete.
pub fn change_row(table: &ObjectView, (window, at): &Picked) -> Vec<Task> {
    let cells = || {
        window
            .columns
            .iter()
            .map(|column| column.name.clone())
            .zip(window.rows[*at].cells.iter().cloned())
    };
    let (names, values): (Vec<String>, Vec<String>) =
        cells().filter(|cell| table.key.contains(&cell.0)).unzip();
    let title = format!("{} in {}", values.join(" / "), table.name);
    let (mut change, mut remove) = (Verb::Post.step(&table.name), Verb::Remove.step(&table.name));
    change.set(&["row"], Node::table(cells().map(|(name, text)| (name, text.into()))));
    remove.set(&["rows"], write_inline(&[names, values]).into());
    let field = |task: Task, (name, text): (String, String)| {
        task.requiring(Input::Text.at(&format!("row.{name}"), &name, ""), text)
    };
    let change = Task::new(change, "Post", title.clone(), "Changes the row in the source system.");
    vec![
        cells().filter(|cell| !table.key.contains(&cell.0)).fold(change, field).labelled("Change"),
        Task::new(remove, "Remove", title, "Deletes the row in the source system.")
            .labelled("Delete"),
    ]
}

pub fn generate(object: &ObjectView) -> Vec<Task> {
    let task = |label: &str, control, start: usize, intro| {
        let mut task = Task::new(
            Verb::Generate.step(&object.name),
            "Generate",
            format!("Make up rows for {}", object.name),
            intro,
        )
        .labelled(label)
        .requiring(control, start)
        .requiring(Input::Number.at("changes", "Changes, %", ""), 30);
        // Only RECORDMODE lets a DataSource deliver a deletion.
        if object.kind == ObjectKind::SourceTable || object.carries_mode {
            task = task.requiring(Input::Number.at("deletions", "Deletions, %", ""), 5);
        }
        task.offering(
            Input::Number.at("bad", "Bad values, %", "In lower case, so that they get no SID."),
            0,
        )
        .offering(Input::Number.at("seed", "Seed", "The same seed gives the same rows."), 1)
    };
    let over_time = task(
        "Over time",
        Input::Number.at("per_minute", "Postings a minute", "0 stops the generator."),
        6,
        "It posts while the clock runs.",
    );
    let at_once =
        task("At once", Input::Number.at("count", "Rows", ""), 20, "The rest are new rows.");
    (object.kind == ObjectKind::SourceTable)
        .then_some(over_time)
        .into_iter()
        .chain([at_once])
        .collect()
}

pub fn million(object: &ObjectView) -> Node {
    let mut step = Verb::Generate.step(&object.name);
    step.set(&["count"], 1_000_000.into());
    step
}

pub fn infopackage(source: &ObjectView, has_delta: bool) -> Task {
    let modes = Input::choice(
        &[("delta", "Delta, or its init"), ("full", "Full")][usize::from(!has_delta)..],
    );
    let intro = "The classic route: from the source system into the PSA. A DTP that extracts from the PSA takes it from there.";
    Task::new(
        Verb::Load.step(&source.name),
        "Load",
        format!("Run an InfoPackage for {}", source.name),
        intro,
    )
    .asking(modes.at("mode", "Mode", "").by_default(if has_delta { "delta" } else { "full" }))
}

pub fn clean_queue(source: &ObjectView) -> Task {
    let intro = "Removes what every subscriber has confirmed. It also runs by itself, each night at 01:23:45.";
    Task::new(
        Verb::CleanQueue.step(&source.name),
        "Clean up",
        format!("Clean up the queue of {}", source.name),
        intro,
    )
    .requiring(Input::Setting.at("retention", "Keep for recovery", "As in 24h."), "0s")
}

pub fn wait() -> Task {
    Task::new(
        Verb::Wait.step(""),
        "Wait",
        "Let time pass".into(),
        "Scheduled chains and generators run meanwhile.",
    )
    .requiring(Input::Setting.at("wait", "How long", "As in 90s, 5m or 1d."), "5m")
}

pub fn fail(view: &View) -> Task {
    let stores = view
        .objects
        .iter()
        .filter(|object| matches!(object.kind.role(), Role::Keyed | Role::Additive))
        .map(|store| store.name.clone());
    let subjects: Vec<String> =
        view.dtps.iter().map(|dtp| dtp.name.clone()).chain(stores).collect();
    let first = subjects.first().cloned().unwrap_or_default();
    Task::new(
        Verb::Fail.step(""),
        "Inject",
        "Inject a failure".into(),
        "The next run of a DTP, or the next activation of a store, ends red for a technical reason.",
    )
    .requiring(one_of("Choose…", subjects).at("fail", "DTP or store", ""), first)
    .offering(Input::Number.at("times", "How many times", ""), 1)
}
