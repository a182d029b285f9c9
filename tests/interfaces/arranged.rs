//! Sorting and filtering a table in the page.

use std::rc::Rc;

use stagelab::lab::questions::{GetWindow, RunQuery};
use stagelab::lab::view::{Arrangement, TableView};
use stagelab::lab::{Command, Notice};
use stagelab::model::Node;

use crate::session::{Page, step};

/// The row at `key` has a quantity of `key` modulo 7.
fn page() -> Page {
    let rows: String = (0..300).map(|key| format!("{key} | {}\n", key % 7)).collect();
    let model = "format = 1\nfield = { KEY = 'NUMC(3)', QTY = 'INT' }\n\
                 dso.PLAN = { type = 'direct-update', key = ['KEY'], data = ['QTY'] }";
    Page::open(&format!("{model}\n[[step]]\nmodify = 'PLAN'\nrows = '''\nKEY | QTY\n{rows}'''"), 1)
}

fn ask(
    page: &mut Page,
    table: &str,
    offset: usize,
    sort: Option<(&str, bool)>,
    filter: Option<Node>,
) -> Result<Rc<TableView>, Notice> {
    let arrangement =
        Arrangement { sort: sort.map(|(name, descends)| (name.into(), descends)), filter };
    page.ask(GetWindow { table: table.into(), offset, arrangement })
}

/// The count, and the places of the first three rows.
fn start(answer: Result<Rc<TableView>, Notice>) -> (usize, Vec<usize>) {
    let Ok(table) = answer else { panic!("{answer:?}") };
    assert!(
        table
            .rows
            .iter()
            .all(|row| row.cells[0].parse() == Ok(row.position) || row.cells[0] == "#")
    );
    (table.count, table.rows.iter().take(3).map(|row| row.position).collect())
}

#[test]
fn rows_are_sorted_and_filtered_and_keep_their_places() {
    let mut page = page();
    page.ask(RunQuery(Node::table([
        ("query", "PLAN".into()),
        ("fields", Node::list(["KEY", "QTY"])),
    ])))
    .unwrap();
    for table in ["PLAN.active", "query"] {
        let mut arranged =
            |offset, sort, filter| start(ask(&mut page, table, offset, sort, filter));
        assert_eq!(arranged(150, None, None), (300, vec![150, 151, 152]));
        assert_eq!(arranged(0, Some(("QTY", false)), None), (300, vec![0, 7, 14]));
        assert_eq!(arranged(41, Some(("QTY", true)), None), (300, vec![293, 5, 12]));
        assert_eq!(arranged(0, None, Some(step(&[("QTY", "3")]))), (43, vec![3, 10, 17]));
        assert_eq!(
            arranged(0, Some(("KEY", true)), Some(step(&[("QTY", "3")]))),
            (43, vec![297, 290, 283])
        );
        assert_eq!(arranged(0, Some(("KEY", true)), Some(step(&[("QTY", "9")]))), (0, vec![]));
    }
}

#[test]
fn an_arrangement_follows_its_table() {
    let mut page = page();
    let largest = |page: &mut Page| start(ask(page, "PLAN.active", 0, Some(("QTY", true)), None)).1;
    assert_eq!(largest(&mut page), [6, 13, 20]);
    page.finish(Command::Act(step(&[("modify", "PLAN"), ("rows", "KEY | QTY\n200 | 50")])))
        .unwrap();
    assert_eq!(largest(&mut page), [200, 6, 13]);
    page.send(Command::Back).unwrap();
    assert_eq!(largest(&mut page), [6, 13, 20]);
}

#[test]
fn a_bad_arrangement_names_its_cause() {
    let mut page = page();
    for (sort, filter, cause) in [
        (Some(("PRICE", false)), None, "PLAN.active has no column PRICE"),
        (None, Some(step(&[("QTY", "many")])), "is not a number"),
    ] {
        let Err(notice) = ask(&mut page, "PLAN.active", 0, sort, filter) else { panic!() };
        assert!(notice.problems[0].message.to_string().contains(cause), "{notice:?}");
    }
}

#[test]
fn a_range_cannot_end_on_a_value_that_its_field_cannot_hold() {
    let mut page = Page::open(include_str!("../../www/examples/held-record.toml"), 13);
    let filter = Node::table([("QTY", Node::table([("from", "x".into()), ("to", "25".into())]))]);
    let arrangement = Arrangement { sort: None, filter: Some(filter) };
    let answer = page.ask(GetWindow { table: "CUBE.f".into(), offset: 0, arrangement });
    assert!(
        matches!(&answer, Err(notice) if notice.problems[0].message.to_string().contains("“x”")),
        "{answer:?}"
    );
}
