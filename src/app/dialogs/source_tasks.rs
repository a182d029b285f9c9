//! The forms for steps in the source system, and for the clock.

use stagelab::files::write_inline;
use stagelab::lab::view::{ObjectView, View};
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::format::{FormDraft, Input};
use stagelab::model::{Node, ObjectKind};
use stagelab::scenario::Verb;
use stagelab::scenario::format::step::{self, LoadMode, ROW_KEY};

use super::tasks::ask_for_rows;
use crate::state::Task;
use crate::widgets::Picked;

/// Rows to post to a source table, or to remove from it.
pub fn post(table: &ObjectView) -> Vec<Task> {
    let task = |verb: Verb, intro: Message, submit: Message| {
        let title = message!(TaskPostTitle { table: &table.name });
        ask_for_rows(Task::new(verb.step(&table.name), title, intro, submit), table)
    };
    let post = task(Verb::Post, message!(TaskPostIntro), message!(TaskPostSubmit));
    let remove = task(Verb::Remove, message!(TaskRemoveIntro), message!(TaskRemoveSubmit));
    vec![
        post.ask(&step::DELAY).on_tab(message!(TaskPostTab)),
        remove.on_tab(message!(TaskDeleteTab)),
    ]
}

/// The picked row of a source table, to change or to remove.
pub fn change_row(table: &ObjectView, (window, position): &Picked) -> Vec<Task> {
    let names = window.columns.iter().map(|column| column.name.clone());
    let cells: Vec<(String, String)> = names.zip(window.rows[*position].cells.clone()).collect();
    let key_cells = cells.iter().filter(|(name, _)| table.key.contains(name));
    let (key_names, key_values): (Vec<String>, Vec<String>) = key_cells.cloned().unzip();
    let title = message!(TaskSourceRowTitle { key: key_values.join(" / "), table: &table.name });

    // A posting replaces the whole row, so it has every cell. The key cannot be changed.
    let mut step = Verb::Post.step(&table.name);
    let row = cells.iter().map(|(name, text)| (name, text.as_str().into()));
    step.set(&[ROW_KEY], Node::table(row));
    let intro = message!(TaskChangeRowIntro);
    let mut change = Task::new(step, title.clone(), intro, message!(TaskPostSubmit));
    for (name, _) in cells.iter().filter(|(name, _)| !table.key.contains(name)) {
        let path = format!("{ROW_KEY}.{name}");
        change =
            change.ask_with(Input::Text.at(&path, Message::verbatim(name), Message::default()));
    }

    let mut step = Verb::Remove.step(&table.name);
    step::ROWS.set(&mut step, write_inline(&[key_names, key_values]));
    let remove = Task::new(step, title, message!(TaskRemoveRowIntro), message!(TaskRemoveSubmit));
    vec![change.on_tab(message!(TaskChangeRowTab)), remove.on_tab(message!(TaskDeleteTab))]
}

pub fn generate(object: &ObjectView) -> Vec<Task> {
    let is_source_table = object.kind == ObjectKind::SourceTable;
    let task = |tab: Message, intro: Message| {
        let step = Verb::Generate.step(&object.name);
        let title = message!(TaskGenerateTitle { object: &object.name });
        Task::new(step, title, intro, message!(TaskGenerateSubmit)).on_tab(tab)
    };
    // The form starts with a mix that gives deltas something to show.
    let ask_for_mix = |task: Task| {
        let mut task = task.ask_from(&step::CHANGES, 30);
        // Only RECORDMODE lets a DataSource deliver a deletion.
        if is_source_table || object.carries_mode {
            task = task.ask_from(&step::DELETIONS, 5);
        }
        task.ask(&step::BAD).ask(&step::SEED)
    };

    let mut tasks = Vec::new();
    if is_source_table {
        let over_time =
            task(message!(TaskGenerateOverTimeTab), message!(TaskGenerateOverTimeIntro));
        tasks.push(ask_for_mix(over_time.ask_from(&step::PER_MINUTE, 6)));
    }
    let at_once = task(message!(TaskGenerateAtOnceTab), message!(TaskGenerateAtOnceIntro));
    tasks.push(ask_for_mix(at_once.ask_from(&step::GENERATED_COUNT, 20)));
    tasks
}

/// The step that generates a million rows. It needs no form.
pub fn million(object: &ObjectView) -> Node {
    let mut step = Verb::Generate.step(&object.name);
    step::GENERATED_COUNT.set(&mut step, 1_000_000);
    step
}

pub fn infopackage(source: &ObjectView, has_delta: bool) -> Task {
    let title = message!(TaskInfoPackageTitle { source: &source.name });
    let intro = message!(TaskInfoPackageIntro);
    let task = Task::new(Verb::Load.step(&source.name), title, intro, message!(TaskLoadSubmit));

    // The first mode that the DataSource offers is what a step without a `mode` does.
    let modes =
        step::MODE.choices().iter().filter(|(_, mode)| has_delta || *mode == LoadMode::Full);
    let options: Vec<_> = modes.map(|(mode, _)| (mode.name.to_owned(), mode.title())).collect();
    let mut control = task.control_of(&step::MODE).by_default(options[0].0.as_str());
    control.input = Input::Choice(options);
    task.ask_with(control)
}

pub fn clean_queue(source: &ObjectView) -> Task {
    let step = Verb::CleanQueue.step(&source.name);
    let title = message!(TaskCleanQueueTitle { source: &source.name });
    Task::new(step, title, message!(TaskCleanQueueIntro), message!(TaskCleanUpSubmit))
        .ask_from(&step::RETENTION, "0s")
}

pub fn wait() -> Task {
    let step = Verb::Wait.step("5m");
    Task::new(step, message!(TaskWaitTitle), message!(TaskWaitIntro), message!(TaskWaitSubmit))
        .ask(&step::WAIT)
}

pub fn fail(view: &View) -> Task {
    let no_keys = Node::empty_table();
    let draft = FormDraft::new(&no_keys, &view.inventory);
    let subjects = (step::DTPS_AND_ACTIVATED_STORES.offered)(&draft);
    let step = Verb::Fail.step(subjects.first().map_or("", String::as_str));
    Task::new(step, message!(TaskFailTitle), message!(TaskFailIntro), message!(TaskFailSubmit))
        .ask(Verb::Fail.subject_key())
        .ask(&step::TIMES)
}
