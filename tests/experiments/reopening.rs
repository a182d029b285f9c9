//! A save, a download and a link each reopen to the same view and figures, and so do a restart and
//! an undo.

use std::rc::Rc;

use stagelab::lab::questions::{AnyAnswer, GetChainLog, ListDataMarts, ListRequests, RunQuery};
use stagelab::lab::view::{TableView, View};
use stagelab::lab::{Command, Moment, Notice};
use stagelab::model::Node;
use stagelab::scenario::{Experiment, KeptVariant};

use crate::actions::Action;
use crate::driver::{explore, is_whole_run};
use crate::user::User;

/// All that the page can show of an experiment.
#[derive(Debug, PartialEq)]
struct Screen {
    text: String,
    variants: Vec<KeptVariant>,
    view: View,
    tables: Vec<Option<Rc<TableView>>>,
    /// The monitor, the chains' logs and a query on each store.
    answers: Vec<Result<AnyAnswer, Notice>>,
}

fn screen(user: &mut User) -> Screen {
    // A new session has counted fewer views, has nothing to undo, and has not yet seen the beats of
    // later steps.
    let mut view = View { serial: 0, can_undo: false, can_redo: false, ..(*user.view).clone() };
    view.steps
        .iter_mut()
        .filter(|step| step.index >= view.now.step)
        .for_each(|step| step.beats = 0);

    let tables = view
        .objects
        .iter()
        .flat_map(|object| &object.tables)
        .map(|table| user.table(&table.name.to_string()))
        .collect();
    let stores = view.objects.iter().filter(|object| object.kind.is_provider());
    let queries = stores.map(|store| {
        let fields = Node::list(store.offered.iter().map(|field| field.name.as_str()));
        RunQuery(Node::table([("query", store.name.as_str().into()), ("fields", fields)])).into()
    });
    let logs =
        view.chains.iter().map(|chain| GetChainLog { chain: chain.name.clone(), run: None }.into());
    let questions = [ListRequests { offset: 0 }.into(), ListDataMarts.into()]
        .into_iter()
        .chain(queries)
        .chain(logs);
    let answers = questions.map(|question| user.ask_any(question)).collect();
    Screen { text: user.text.clone(), variants: user.variants.clone(), view, tables, answers }
}

/// Shows the first line that differs, since a whole screen runs to thousands.
#[track_caller]
fn assert_same(now: &Screen, before: &Screen) {
    if now != before {
        let now = format!("{now:#?}");
        let before = format!("{before:#?}");
        let at = now.lines().zip(before.lines()).take_while(|(now, before)| now == before).count();
        let around = |text: &str| {
            text.lines().skip(at.saturating_sub(12)).take(16).collect::<Vec<_>>().join("\n")
        };
        panic!("The screen has\n{}\nwhere it had\n{}", around(&now), around(&before));
    }
}

#[test]
fn a_save_a_link_and_a_restart_reopen_to_the_same_screen() {
    let mut within_steps = 0;
    explore(150, |user| {
        // A turn that is refused is part of a user's way too.
        _ = user.take_turn();
        // The longer a session has gone back and forth, the more it could differ from a new one.
        if user.random.below(3) == 0 {
            if user.random.below(4) == 0 {
                let step = user.random.below(user.view.length + 1);
                user.perform(&Action::Send(Command::Seek(Moment { step, beat: 1 }))).unwrap();
            }
            let before = screen(user);
            within_steps += usize::from(before.view.now.beat > 0);
            let way = user.random.pick(&[Action::Save, Action::Link, Action::Restart]);
            assert_eq!(user.perform(&way), Ok(()));
            assert_same(&screen(user), &before);
        }
    });
    assert!(within_steps > 15 || !is_whole_run(), "only {within_steps} were left within a step");
}

#[test]
fn undo_brings_back_the_screen_before_a_change_and_redo_the_one_after_it() {
    explore(100, |user| {
        let before = screen(user);
        let action = user.choose();
        let answer = user.perform(&action);
        let answer = user.decide(&answer).unwrap_or(answer);
        let is_change = match action {
            Action::Send(Command::Act(_)) => answer == Ok(()),
            Action::Send(Command::Undo | Command::Redo) => false,
            _ => user.text != before.text,
        };
        // The ticks of a running clock are one change together.
        if is_change && !matches!(action, Action::Tick(_)) {
            let after = screen(user);
            user.perform(&Action::Send(Command::Undo)).unwrap();
            assert_same(&screen(user), &before);
            user.perform(&Action::Send(Command::Redo)).unwrap();
            assert_same(&screen(user), &after);
        }
    });
}

#[test]
fn a_download_holds_the_settings_of_the_views_whatever_their_text() {
    explore(20, |user| {
        let letters = ["\n", "\"", "'", "\\", " ", "ä", "#", "007", "\t", "\r", "]"];
        let text: String = (0..user.random.below(6)).map(|_| user.random.pick(&letters)).collect();
        let filter = Node::table([(
            &text,
            Node::list([Node::table([("not", text.as_str().into())]), 12.into()]),
        )]);
        let settings =
            vec![("query".into(), Node::table([("where", filter)])), ("chain".into(), text.into())];
        let experiment = Experiment { settings, ..user.experiment() };
        assert_eq!(Experiment::read(experiment.head().as_bytes()).unwrap(), experiment);
    });
}
