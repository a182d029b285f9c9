//! Edits that shift or take away what later steps name, one kind to a test.

use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::insight::{Inquiry, Insight, Variant};
use stagelab::lab::questions::{GetChainLog, GetDefinition};
use stagelab::lab::{Call, Command, Decision, Notice, Reply, Rewrite, Session};
use stagelab::model::{ChainDraft, Node};
use stagelab::scenario::Scenario;

use crate::actions::Action;
use crate::seeded::Random;
use crate::user::User;

const ROLLBACK: &str = include_str!("../../www/examples/rollback.toml");
const HELD_RECORD: &str = include_str!("../../www/examples/held-record.toml");
const ERROR_STACK: &str = include_str!("starts/error-stack.toml");
const CHAIN: &str = include_str!("starts/chain.toml");
const MODEL: &str = r#"format = 1
field = { ORDER = "CHAR(10)", QTY = "INT" }
datasource.SALES.fields = ["ORDER", "QTY"]
cube.CUBE.fields = ["ORDER", "QTY"]
dtp.TO_CUBE = { source = "SALES", target = "CUBE" }
"#;

/// A step, written as an inline table.
fn step(table: &str) -> Node {
    stagelab::scenario::editing::sequences::Sequence::steps_of(&format!("step = [{table}]"))
        .remove(0)
}

fn load(line: &str) -> String {
    format!(r#"{{ load = "SALES", rows = "ORDER | QTY\n{line}\n" }}"#)
}

fn scenario(steps: &[&str]) -> String {
    format!("{MODEL}step = [\n{}\n]\n", steps.join(",\n"))
}

fn open(text: &str, position: usize) -> User {
    let mut user = User::new(Random(0), text);
    user.go_to(position);
    user
}

impl User {
    fn does(&mut self, command: Command) -> Result<(), Notice> {
        self.perform(&Action::Send(command))
    }

    fn takes(&mut self, table: &str) -> Result<(), Notice> {
        self.does(Command::Act(step(table)))
    }

    fn sets_from_start(&mut self, name: &str, key: &str, value: Node) -> Result<(), Notice> {
        let Ok(form) = self.ask(GetDefinition::Settings(name.into())) else { panic!("no form") };
        let mut after = form.settings.clone();
        after.set(&[key], value);
        self.does(Command::Change {
            path: form.path,
            before: form.settings,
            after,
            from_start: true,
        })
    }

    /// The rows of a table after the last step, without the columns that Stagelab adds.
    fn final_rows(&mut self, table: &str) -> Vec<String> {
        self.go_to(usize::MAX);
        let table = self.table(table).unwrap();
        let is_data = |column: usize| !table.columns[column].is_technical();
        let rows = table.rows.iter().map(|row| {
            (0..row.cells.len())
                .filter(|&column| is_data(column))
                .map(|column| row.cells[column].as_str())
                .collect::<Vec<_>>()
        });
        rows.map(|cells| cells.join(" ")).collect()
    }

    fn final_total(&mut self, store: &str) -> String {
        self.go_to(usize::MAX);
        self.total(store)
    }
}

/// The numbers of the steps that a question lists, and the decisions that it offers.
fn question(answer: Result<(), Notice>) -> (Vec<usize>, Vec<Command>) {
    let Err(Notice { affected, choices, .. }) = answer else { panic!("nothing is asked") };
    let numbers = affected.iter().filter_map(|step| Some(step.index? + 1));
    (numbers.collect(), choices.into_iter().map(|(_, command)| command).collect())
}

const KEEP: Command = Command::Decide(Decision::KeepSteps);
const TAKE_OUT: Command = Command::Decide(Decision::TakeStepsOut);

#[test]
fn a_load_in_the_past_leaves_a_later_edit_on_its_row() {
    let mut user = open(ROLLBACK, 4);
    assert_eq!(user.takes(&load("7 | 5")), Ok(()));
    assert_eq!(user.final_total("CUBE"), "195");
    // Only the name that would have strayed is replaced.
    assert!(
        user.text.contains(r#"REQUEST = "load-sales""#) && user.text.contains("CUBE#3"),
        "{}",
        user.text
    );
    user.does(Command::Undo).unwrap();
    assert_eq!(user.text, ROLLBACK);
}

#[test]
fn a_text_that_is_typed_means_what_it_says() {
    let mut user = open(&scenario(&[&load("1 | 1"), r#"{ delete_request = "SALES#1" }"#]), 0);
    user.does(Command::Edit(scenario(&[
        &load("2 | 2"),
        &load("1 | 1"),
        r#"{ delete_request = "SALES#1" }"#,
    ])))
    .unwrap();
    assert_eq!(user.final_rows("SALES.psa"), ["1 1"]);
}

#[test]
fn an_edit_after_back_joins_the_earlier_edit_of_that_row() {
    let edit = |values| {
        let first_row = "{ REQUEST = 1, PACKAGE = 1, RECORD = 1 }";
        format!(r#"{{ edit = "SALES", where = {first_row}, set = {values} }}"#)
    };
    let mut user = open(&scenario(&[&load("1 | 1")]), 1);
    user.takes(&edit("{ QTY = '99' }")).unwrap();
    user.does(Command::Back).unwrap();
    assert_eq!(user.takes(&edit("{ ORDER = '5' }")), Ok(()));
    assert_eq!(user.final_rows("SALES.psa"), ["5 99"]);

    // Two values for one cell are for the user to decide between.
    user.does(Command::Back).unwrap();
    assert_eq!(question(user.takes(&edit("{ QTY = '50' }"))), (vec![3], vec![KEEP, TAKE_OUT]));
    user.does(TAKE_OUT).unwrap();
    assert_eq!(user.final_rows("SALES.psa"), ["5 50"]);
}

#[test]
fn a_correction_after_back_leaves_the_later_one_its_row() {
    let mut user = open(HELD_RECORD, 9);
    let correct = |values| {
        format!(
            r#"{{ correct = "TO_ORDERS", where = {{ REQUEST = 8, RECORD = 1 }}, set = {values} }}"#
        )
    };
    assert_eq!(user.takes(&correct("{ TYPED = '20' }")), Ok(()));
    assert_eq!(user.text, HELD_RECORD, "that is the scripted step");

    user.does(Command::Back).unwrap();
    assert_eq!(user.takes(&correct("{ ORDER = '1009' }")), Ok(()));
    assert_eq!(user.final_rows("ORDERS.active"), ["1001 70", "1002 25", "1003 15", "1009 20"]);
}

#[test]
fn equal_rows_on_the_error_stack_are_corrected_one_by_one() {
    let mut user = open(ERROR_STACK.split("[[step]]").next().unwrap(), 0);
    user.takes(r#"{ load = "SALES", rows = "ORDER | TAG | TYPED\n1 | A | x\n1 | A | x\n" }"#)
        .unwrap();
    user.takes(r#"{ run = "TO_ORDERS" }"#).unwrap();
    user.takes(
        r#"{ correct = "TO_ORDERS", where = { REQUEST = 2, RECORD = 2 }, set = { TYPED = "7" } }"#,
    )
    .unwrap();
    user.go_to(1);
    assert_eq!(
        user.takes(r#"{ load = "SALES", rows = "ORDER | TAG | TYPED\n0 | B | y\n" }"#),
        Ok(())
    );
    assert_eq!(user.final_rows("TO_ORDERS.errors"), ["0 B y", "1 A x", "1 A 7"]);
}

#[test]
fn a_row_is_followed_through_an_edit_of_its_load() {
    let edit =
        r#"{ edit = "SALES", where = { REQUEST = "SALES#1", RECORD = 2 }, set = { QTY = "99" } }"#;
    let mut user = open(&scenario(&[&load(r"1 | 1\n2 | 2"), edit]), 2);
    let reload = |lines| Command::Rewrite(Rewrite::SetStep(0, step(&load(lines))));
    assert_eq!(user.does(reload(r"0 | 0\n1 | 1\n2 | 2")), Ok(()));
    assert_eq!(user.final_rows("SALES.psa"), ["0 0", "1 1", "2 99"]);
    assert_eq!(user.does(reload(r"0 | 0\n1 | 1\n2 | 3")), Ok(()));
    assert_eq!(question(user.does(reload(r"0 | 0\n1 | 1\n8 | 8"))), (vec![2], vec![TAKE_OUT]));
}

#[test]
fn several_record_numbers_are_asked_about_when_their_load_changes() {
    let edit =
        r#"{ edit = "SALES", where = { REQUEST = 1, RECORD = [1, 2] }, set = { QTY = "99" } }"#;
    let mut user = open(&scenario(&[&load(r"1 | 1\n2 | 2"), edit]), 0);
    assert_eq!(user.takes(&load("3 | 3")), Ok(()));
    assert_eq!(user.final_rows("SALES.psa"), ["3 3", "1 99", "2 99"]);
    let longer = step(&load(r"0 | 0\n1 | 1\n2 | 2"));
    assert_eq!(question(user.does(Command::Rewrite(Rewrite::SetStep(1, longer)))).0, [3]);
}

#[test]
fn a_row_that_a_file_selects_by_its_values_stays_the_only_one() {
    let edit = r#"{ edit = "SALES", where = { ORDER = "1" }, set = { QTY = "99" } }"#;
    let mut user = open(&scenario(&[&load("1 | 1"), edit]), 0);
    assert_eq!(user.takes(&load("2 | 2")), Ok(()));
    assert!(user.text.contains(edit), "{}", user.text);
    assert_eq!(user.takes(&load("1 | 3")), Ok(()));
    assert_eq!(user.final_rows("SALES.psa"), ["2 2", "1 3", "1 99"]);
}

#[test]
fn a_step_that_bw_would_refuse_is_named_first() {
    let edit = r#"{ edit = "SALES", where = { REQUEST = 1, RECORD = 1 }, set = { QTY = "99" } }"#;
    let mut user = open(&scenario(&[&load("1 | 1"), edit]), 1);
    assert_eq!(question(user.takes("{ run = 'TO_CUBE' }")), (vec![2], vec![KEEP, TAKE_OUT]));
}

#[test]
fn a_row_from_an_extractor_is_followed_through_a_new_posting() {
    let text = r#"format = 1
field = { ORDER = "CHAR(10)", QTY = "INT" }
source_table.VBAP = { key = ["ORDER"], data = ["QTY"] }
datasource.SALES = { fields = ["ORDER", "QTY"], table = "VBAP" }
step = [
    { post = "VBAP", rows = "ORDER | QTY\n5 | 5" },
    { load = "SALES", mode = "full" },
    { edit = "SALES", where = { REQUEST = 1, PACKAGE = 1, RECORD = 1 }, set = { QTY = 99 } },
]"#;
    let mut user = open(text, 0);
    assert_eq!(user.takes(r#"{ post = "VBAP", rows = "ORDER | QTY\n1 | 1" }"#), Ok(()));
    assert_eq!(user.final_rows("SALES.psa"), ["1 1", "5 99"]);
}

#[test]
fn taking_out_a_step_lists_all_that_need_it() {
    let mut user = open(ROLLBACK, 19);
    assert_eq!(
        question(user.does(Command::Rewrite(Rewrite::RemoveStep(4)))),
        (vec![16], vec![TAKE_OUT])
    );
    assert_eq!(user.text, ROLLBACK);
    assert_eq!(user.does(TAKE_OUT), Ok(()));
    assert_eq!((user.view.now.step, user.view.length), (17, 17));
    assert_eq!(user.final_total("CUBE"), "120");

    // The steps that need a DTP go with the step that adds it, and so do those that need their
    // requests.
    let mut user = open(include_str!("starts/built-by-steps.toml"), 13);
    assert_eq!(question(user.does(Command::Rewrite(Rewrite::RemoveStep(6)))).0, [8, 9, 10, 13]);
}

#[test]
fn a_name_that_a_missing_file_keeps_from_being_checked_is_asked_about() {
    let steps = ["{ load = 'SALES', file = 'missing.csv' }", "{ delete_request = 'SALES#1' }"];
    let mut user = open(&scenario(&steps), 0);
    assert_eq!(question(user.takes(&load("1 | 1"))), (vec![2], vec![KEEP, TAKE_OUT]));
}

#[test]
fn a_decision_is_void_once_the_scenario_has_changed() {
    let mut user = open(ROLLBACK, 19);
    question(user.does(Command::Rewrite(Rewrite::RemoveStep(4))));
    user.does(Command::Edit(ROLLBACK.replace("900", "800"))).unwrap();
    assert!(user.does(TAKE_OUT).is_err());
    assert_eq!(user.view.length, 19);
}

#[test]
fn a_step_keeps_its_request_when_it_or_its_maker_moves() {
    let mut user = open(&scenario(&[&load("1 | 1"), &load("2 | 2"), "{ delete_request = 2 }"]), 3);
    assert_eq!(user.does(Command::Rewrite(Rewrite::MoveStep { from: 1, to: 0 })), Ok(()));
    assert_eq!(user.does(Command::Rewrite(Rewrite::MoveStep { from: 2, to: 1 })), Ok(()));
    assert_eq!(user.final_rows("SALES.psa"), ["1 1"]);
    assert_eq!(question(user.does(Command::Rewrite(Rewrite::MoveStep { from: 1, to: 0 }))).0, [2]);
}

#[test]
fn later_steps_follow_a_label_that_is_changed() {
    let labelled = |label: &str| load("1 | 1").replace(" }", &format!(", as = '{label}' }}"));
    let mut user = open(&scenario(&[&labelled("old"), "{ delete_request = 'old' }"]), 2);
    assert_eq!(user.does(Command::Rewrite(Rewrite::SetStep(0, step(&labelled("new"))))), Ok(()));
    assert!(user.text.contains(r#"delete_request = "new""#), "{}", user.text);
}

#[test]
fn a_request_of_a_chain_is_named_by_the_step_that_started_it() {
    let mut user = open(CHAIN.split("[[step]]").next().unwrap(), 0);
    let load = |order| {
        format!(r#"{{ load = "SALES", rows = "ORDER | TAG | QTY\n{order} | A | {order}" }}"#)
    };
    user.takes(&load(1)).unwrap();
    user.takes("{ start = 'NIGHT' }").unwrap();
    let request = user.view.object("CUBE").unwrap().requests[0].id;
    user.takes(&format!("{{ set_status = {request}, to = 'red' }}")).unwrap();
    assert!(user.text.contains(r#"set_status = "CUBE#1@start-night""#), "{}", user.text);

    user.go_to(0);
    user.takes(&load(20)).unwrap();
    user.takes("{ start = 'NIGHT' }").unwrap();
    assert_eq!(user.final_total("CUBE"), "20");
}

#[test]
fn a_what_if_keeps_steps_on_their_requests_as_applying_it_does() {
    let run = "{ run = 'TO_CUBE' }";
    let text = scenario(&[
        &load("1 | 1"),
        &load("2 | 20"),
        run,
        &load("3 | 300"),
        run,
        "{ delete_request = 'CUBE#2' }",
    ]);
    let mut user = open(&text, 6);
    let variant =
        Variant::Overrides(vec![("dtp.TO_CUBE.request_by_request".into(), "true".into())]);
    let Ok(insight) = user.ask(Inquiry::Compare { variant, steps: None }) else { panic!() };
    let Insight::Compare(comparison) = &*insight else { panic!() };
    assert_eq!(comparison.variant.stores[0].totals[0].value, "21");
    assert_eq!(user.sets_from_start("TO_CUBE", "request_by_request", true.into()), Ok(()));
    assert_eq!(user.final_total("CUBE"), "21");
}

#[test]
fn a_step_that_is_kept_finds_its_row_again() {
    let mut user = open(HELD_RECORD, 13);
    assert_eq!(
        question(user.sets_from_start("TO_ORDERS", "errors", "stop".into())),
        (vec![10], vec![KEEP, TAKE_OUT])
    );
    assert_eq!(user.does(KEEP), Ok(()));
    assert_eq!(user.sets_from_start("TO_ORDERS", "errors", "request-green".into()), Ok(()));
    assert_eq!(user.final_total("CUBE"), "110");
}

#[test]
fn a_lesson_keeps_its_requests_through_a_what_if() {
    let run = "{ run = 'TO_CUBE' }";
    let lesson = r#"
[lesson]
button = [{ text = "Delete it", delete_request = "CUBE#2" }]
goal = [{ text = "It is gone", expect = "CUBE.f", where = { REQUEST = "CUBE#2" }, count = 0 }]
solution = [{ delete_request = "CUBE#2" }]
"#;
    let text = scenario(&[&load("1 | 1"), &load("2 | 20"), run, &load("3 | 300"), run]) + lesson;
    let mut user = open(&text, 5);
    assert_eq!(user.sets_from_start("TO_CUBE", "request_by_request", true.into()), Ok(()));
    assert!(!user.text.contains("CUBE#2"), "{}", user.text);
    let button = Scenario::parse(&user.text, &[]).unwrap().lesson.unwrap().buttons.remove(0).1;
    user.does(Command::Act(button)).unwrap();
    assert_eq!(user.final_total("CUBE"), "21");
    assert_eq!(user.view.lesson.as_ref().unwrap().goals[0].unmet, None);

    assert_eq!(user.does(Command::StartOver { shows_solution: true }), Ok(()));
    assert_eq!(user.final_total("CUBE"), "21");
}

#[test]
fn an_old_run_colours_the_processes_that_it_ran() {
    let mut user = open(CHAIN, 2);
    let Ok(form) = user.ask(GetDefinition::Settings("NIGHT".into())) else { panic!() };
    let mut draft = ChainDraft::read(form.settings.get("steps").unwrap().items())
        .without(|index| index == 1, None)
        .rest;
    draft.insert_before(0, step("{ run = 'TO_CUBE' }"));
    draft.rename(1, "first");
    let mut after = form.settings.clone();
    after.set(&["steps"], Node::list(draft.nodes()));
    if user.does(Command::Change {
        path: form.path,
        before: form.settings,
        after,
        from_start: false,
    }) != Ok(())
    {
        user.does(TAKE_OUT).unwrap();
    }
    let Ok(log) = user.ask(GetChainLog { chain: "NIGHT".into(), run: None }) else { panic!() };
    let positions: Vec<_> = log.entries.iter().map(|entry| entry.step).collect();
    assert_eq!(positions, [Some(1), None, Some(2), Some(4), Some(5)]);
}

/// How a command ended, with its ticket.
type Ending = (u32, Result<(), Notice>);

/// Sends commands while the session gets next to no time, and gives the answers in their order and
/// the last text.
fn in_a_hurry(commands: Vec<Command>) -> (Vec<Ending>, String) {
    let mut session = Session::new(Rc::new(MemoryFiles::default()));
    session.receive(Call::Command(0, Command::Open(ROLLBACK.into(), 4, Vec::new())));
    session.work(|| true);
    let mut replies = Vec::new();
    for (command, ticket) in commands.into_iter().zip(1..) {
        session.receive(Call::Command(ticket, command));
        replies.extend(session.work(|| false).0);
    }
    loop {
        let (more, has_work_left) = session.work(|| false);
        replies.extend(more);
        if !has_work_left {
            break;
        }
    }
    let mut answers = Vec::new();
    let mut text = ROLLBACK.to_owned();
    for reply in replies {
        match reply {
            Reply::Done(ticket, answer) => answers.push((ticket, answer)),
            Reply::Text(new) => text = new,
            _ => {}
        }
    }
    (answers, text)
}

#[test]
fn a_command_waits_for_the_review_before_it() {
    let (answers, text) =
        in_a_hurry(vec![Command::Act(step(&load("7 | 5"))), Command::Act(step(&load("8 | 6")))]);
    assert_eq!(answers, [(1, Ok(())), (2, Ok(()))]);
    assert_eq!(open(&text, 0).final_total("CUBE"), "201");
}

#[test]
fn a_review_can_be_cancelled() {
    let (answers, text) = in_a_hurry(vec![Command::Act(step(&load("7 | 5"))), Command::Cancel]);
    assert!(matches!(answers[..], [(1, Err(_)), (2, Ok(()))]));
    assert_eq!(text, ROLLBACK);
}

#[test]
fn a_repair_whose_failure_is_taken_out_is_asked_about() {
    let mut user = open(include_str!("../../www/examples/night-chain.toml"), 0);
    assert_eq!(question(user.does(Command::Rewrite(Rewrite::RemoveStep(1)))).0, [4]);
}
