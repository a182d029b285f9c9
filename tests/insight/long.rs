//! Inquiries over more requests than are searched one by one.

use stagelab::lab::insight::*;

use crate::case::Run;
use crate::support::*;

const FLOW: &str = r#"format = 1
field = { ORDER = "NUMC(2)", QTY = "INT" }
source_table.VBAP = { key = ["ORDER"], data = ["QTY"] }
datasource.SALES = { table = "VBAP", fields = ["ORDER", "QTY", "RECORDMODE"], delta_process = "AIMD" }
dso.ORDERS = { key = ["ORDER"], data = ["QTY"] }
cube.CUBE.fields = ["ORDER", "QTY"]
dtp.TO_ORDERS = { source = "SALES", target = "ORDERS" }
dtp.TO_CUBE = { source = "ORDERS", target = "CUBE" }
"#;

/// Posting `n` sets the order `n` modulo 3 to a quantity of `n`. That of number 9 is rolled back
/// and fetched again.
fn flow() -> Run {
    let mut run = Run::new(FLOW);
    for step in ["run = 'TO_ORDERS'", "activate = 'ORDERS'", "run = 'TO_CUBE'"] {
        run.step(step);
    }
    for posting in 1..=40 {
        run.step(&format!(
            "post = 'VBAP'\nrows = '''\nORDER | QTY\n{} | {posting}'''",
            posting % 3
        ));
        if posting == 9 {
            for step in [
                "run = 'TO_ORDERS'\nas = 'undone'",
                "activate = 'ORDERS'",
                "delete_request = 'undone'",
            ] {
                run.step(step);
            }
        }
        for step in ["run = 'TO_ORDERS'", "activate = 'ORDERS'", "run = 'TO_CUBE'"] {
            run.step(step);
        }
    }
    run
}

#[test]
fn a_total_leads_to_every_posting_of_its_key() {
    let answer = total(&flow().0, "CUBE", "QTY", &[]);
    assert_eq!(
        (answer.value.as_str(), marked(&answer, "SALES.odq")),
        ("117", &Vec::from_iter(0..40)[..])
    );
    assert_eq!(
        (marked(&answer, "ORDERS.changelog").len(), marked(&answer, "VBAP.rows")),
        (77, &[0, 1, 2][..])
    );
}

#[test]
fn a_comparison_finds_a_late_difference_that_heals() {
    let lab = flow().0;
    let variant = lab.scenario().text.replace("0 | 33", "0 | 5");
    let comparison = compare(&lab, &Variant::Text(variant));
    let posting = 3 + 3 + 32 * 4;
    assert_eq!(comparison.divergence.unwrap().step, posting);
    assert!(comparison.tables.iter().all(|table| table.table.to_string() != "ORDERS.active"));
    assert_eq!(
        compare(&lab, &Variant::Overrides(pairs(&[("dso.ORDERS.processes", "1")]))).divergence,
        None
    );
}
