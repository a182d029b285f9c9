//! The session behind the page: pacing, and what the user's actions write into the scenario.

use std::rc::Rc;

use stagelab::engine::{MarkKind, Remedy};
use stagelab::files::MemoryFiles;
use stagelab::lab::questions::{GetDefinition, GetWindow, Question, RunQuery};
use stagelab::lab::view::{TableView, View};
use stagelab::lab::{Call, Command, Moment, Notice, Reply, Session};
use stagelab::model::Node;

const EXAMPLE: &str = include_str!("../../www/examples/held-record.toml");

pub struct Page {
    session: Session,
    pub view: Rc<View>,
    pub text: String,
}

pub fn step(entries: &[(&str, &str)]) -> Node {
    Node::table(entries.iter().map(|&(key, value)| (key, value.into())))
}

impl Page {
    pub fn open(text: &str, step: usize) -> Page {
        let mut page = Page {
            session: Session::new(Rc::new(MemoryFiles::default())),
            view: Rc::default(),
            text: String::new(),
        };
        assert_eq!(page.send(Command::Open(text.into(), step, Vec::new())), Ok(()));
        page
    }

    pub fn send(&mut self, command: Command) -> Result<(), Notice> {
        self.session.receive(Call::Command(0, command));
        let mut answer = None;
        for reply in self.session.work(|| true).0 {
            match reply {
                Reply::Text(text) => self.text = text,
                Reply::View(view) => self.view = view,
                Reply::Done(_, result) => answer = Some(result),
                _ => {}
            }
        }
        answer.unwrap()
    }

    pub fn ask<Q: Question>(&mut self, question: Q) -> Result<Q::Answer, Notice> {
        crate::asking::ask_any(&mut self.session, question.into()).map(Q::unpack)
    }

    /// Sends a command and lets its beats play out.
    pub fn finish(&mut self, command: Command) -> Result<(), Notice> {
        let answer = self.send(command);
        while self.view.paced {
            self.send(Command::Continue).unwrap();
        }
        answer
    }

    pub fn table(&mut self, name: &str) -> Rc<TableView> {
        let Ok(table) =
            self.ask(GetWindow { table: name.into(), offset: 0, arrangement: Default::default() })
        else {
            panic!()
        };
        table
    }

    pub fn last_column(&mut self, name: &str) -> Vec<String> {
        self.table(name).rows.iter().map(|row| row.cells.last().unwrap().clone()).collect()
    }

    fn change(
        &mut self,
        question: GetDefinition,
        path: &[&str],
        to: Node,
        from_start: bool,
    ) -> Result<(), Notice> {
        let Ok(definition) = self.ask(question) else { panic!() };
        let mut after = definition.settings.clone();
        after.set(path, to);
        self.finish(Command::Change {
            path: definition.path,
            before: definition.settings,
            after,
            from_start,
        })
    }
}

#[test]
fn each_click_on_step_is_one_step_however_fast() {
    let mut page = Page::open(EXAMPLE, 1);
    page.send(Command::Step).unwrap();
    assert_eq!(page.view.now, Moment { step: 1, beat: 1 });
    page.send(Command::Step).unwrap();
    page.finish(Command::Step).unwrap();
    assert_eq!(page.view.now, Moment::after(4));
    page.send(Command::Back).unwrap();
    assert_eq!((page.view.now, page.table("ORDERS.queue").count), (Moment::after(3), 0));
}

#[test]
fn a_beat_shows_only_what_has_happened_so_far() {
    let mut page = Page::open(EXAMPLE, 9);
    let mut at_beat = |beat| {
        page.send(Command::Seek(Moment { step: 8, beat })).unwrap();
        let rows = &page.view.dtp("TO_ORDERS").unwrap().run.as_ref().unwrap().packages[0].rows;
        let verdicts: Vec<String> =
            rows.iter().filter_map(|row| Some(row.verdict.clone()?.label.in_english())).collect();
        (
            verdicts.join(", "),
            page.table("TO_ORDERS.errors").count,
            page.table("ORDERS.queue").count,
        )
    };
    assert_eq!(at_beat(2), (String::new(), 0, 0));
    assert_eq!(at_beat(4), ("not a number, held".into(), 2, 0));
    assert_eq!(at_beat(5), ("written, not a number, held".into(), 2, 2));
}

#[test]
fn rows_that_a_step_read_or_wrote_are_marked() {
    let mut page = Page::open(EXAMPLE, 9);
    let marks = |table: Rc<TableView>| table.rows.iter().map(|row| row.mark).collect::<Vec<_>>();
    assert_eq!(
        marks(page.table("INBOUND.active")),
        [vec![None], vec![Some(MarkKind::Read); 4]].concat()
    );
    page.finish(Command::Act(step(&[("modify", "PLAN"), ("rows", "ORDER | QTY\n1002 | 1")])))
        .unwrap();
    assert_eq!(marks(page.table("PLAN.active")), [None, Some(MarkKind::Written)]);
}

#[test]
fn an_action_joins_the_scenario_where_the_user_stands() {
    let mut page = Page::open(EXAMPLE, 9);
    page.finish(Command::Act(step(&[("activate", "ORDERS")]))).unwrap();
    assert_eq!((page.view.now.step, page.view.length), (10, 14));
    assert!(page.text.contains("# the quantity, as it was typed"));
    assert_eq!(Page::open(&page.text, 10).last_column("ORDERS.active"), ["70", "15"]);
    page.send(Command::Rewrite(stagelab::lab::Rewrite::RemoveStep(9))).unwrap();
    assert_eq!((page.view.now.step, page.text.as_str()), (9, EXAMPLE));
}

#[test]
fn doing_the_scripted_step_by_hand_adds_nothing() {
    let mut page = Page::open(EXAMPLE, 8);
    page.finish(Command::Act(step(&[("run", "TO_ORDERS")]))).unwrap();
    assert_eq!((page.view.now.step, page.text.as_str()), (9, EXAMPLE));
}

#[test]
fn a_refused_action_is_not_recorded_and_offers_the_way_out() {
    let mut page = Page::open(EXAMPLE, 9);
    let Err(notice) = page.send(Command::Act(step(&[("delete_request", "3")]))) else { panic!() };
    assert_eq!(notice.offers[0].remedy, Remedy::DeleteRequest(5));
    assert_eq!((page.view.now.step, page.view.length), (9, 13));
    page.finish(Command::Act(step(&[("delete_request", "5")]))).unwrap();
    assert!(page.text.contains("run = \"TO_CUBE\"\nas = \"run-to-cube\""));
    assert!(page.text.contains("delete_request = \"run-to-cube\""));
}

#[test]
fn pasted_cells_give_the_same_rows_as_typed_ones() {
    for rows in [
        "ORDER | QTY\nA | 1200\n",
        "ORDER | QTY\nA\t1200\n",
        "ORDER | QTY\nORDER\tQTY\r\nA\t1 200\r\n",
        "qty;order\n1200;A",
    ] {
        let mut page = Page::open(EXAMPLE, 0);
        assert_eq!(page.finish(Command::Act(step(&[("insert", "PLAN"), ("rows", rows)]))), Ok(()));
        assert_eq!(page.table("PLAN.active").rows[0].cells, ["A", "1200"], "{rows}");
    }
}

#[test]
fn a_setting_changes_from_now_on_or_from_the_start() {
    let dtp = || GetDefinition::Settings("TO_ORDERS".into());
    let mut page = Page::open(EXAMPLE, 9);
    page.change(dtp(), &["semantic_group"], Node::list::<Node>([]), false).unwrap();
    assert!(page.text.contains("change = \"dtp.TO_ORDERS.semantic_group\"\nto = []"));
    assert_eq!(page.table("TO_ORDERS.errors").count, 2);

    let mut page = Page::open(EXAMPLE, 9);
    page.change(dtp(), &["semantic_group"], Node::list::<Node>([]), true).unwrap();
    assert_eq!(page.text, EXAMPLE.replace("semantic_group = [\"ORDER\"]", "semantic_group = []"));
    assert_eq!((page.view.now.step, page.table("TO_ORDERS.errors").count), (9, 1));
}

#[test]
fn a_rule_makes_its_transformation_if_there_is_none() {
    for from_start in [false, true] {
        let mut page = Page::open(EXAMPLE, 5);
        assert_eq!(
            page.change(
                GetDefinition::Rules("TO_CUBE".into()),
                &["rules", "QTY"],
                step(&[("constant", "7")]),
                from_start
            ),
            Ok(())
        );
        page.finish(Command::Step).unwrap();
        assert_eq!(page.last_column("CUBE.f"), ["7"]);
    }
}

#[test]
fn a_report_on_duplicate_keys_says_why_it_is_too_high() {
    let mut page = Page::open(include_str!("../../www/rules/adso-staging.toml"), 2);
    let Ok(result) = page.ask(RunQuery(step(&[("query", "ORDERS")]))) else { panic!() };
    assert_eq!(result.table.rows[0].cells, ["1", "30"]);
    assert!(
        result.notes[0].in_english().contains("keeps every version of a key: 2 rows for 1 key")
    );
}
