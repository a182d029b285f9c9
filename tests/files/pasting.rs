//! Rows that are typed or pasted into a form are read as a file is.

use crate::support::*;

const MODEL: &str = r#"format = 1
[field]
A = "CHAR(9)"
B = { type = "CHAR(9)", caption = "Kunde" }
DAY = "DATS"
CURRENCY = "CUKY"
N = { type = "CURR(9,3)", currency = "CURRENCY" }
[datasource.S]
fields = ["A", "B", "DAY", "N"]
[dso.PLAN]
type = "direct-update"
key = ["A"]
data = ["B", "N"]
"#;

fn page() -> Page {
    Page::open(MODEL, files(""))
}

#[test]
fn any_way_of_writing_a_row_gives_that_row() {
    for rows in [
        "A | B | N\nx | y | -1000.5",
        "A | B | N\nx | y | 1.000,50-",
        "A | B | N\nx\ty\t-1.000,50 €\r\n",
        "A | B | N\nx;y;-1000,5",
        "A | B | N\nx,y,-1000.5",
        "A | B | N\nKunde\tN\tA\ny\t-1000,5\tx",
        "A | B | N\nB | A | N\ny | x | -1000.5",
        "A | B | N\nB;A;N\ny;x;-1000,5",
        "A | B | N\nB   A         N\ny   x   -1000,5",
        "N\tA\tB\r\n1.000,50-\tx\ty\r\n",
        "A | B | N\nSales\n----------------\n|B|A|N        |\n|--------------|\n|y|x|1.000,50-|\n",
        "| A | B | N |\n|---|---|--:|\n| x | y | -1000.5 |",
    ] {
        for (verb, object, table) in [("load", "S", "S.psa"), ("modify", "PLAN", "PLAN.active")] {
            let mut page = page();
            page.act(&[(verb, object), ("rows", rows)]).unwrap();
            assert_eq!(page.rows(table, &["A", "B", "N"]), ["x|y|-1000.500"], "{rows}");
            assert_eq!(
                Page::open(&page.text, files("")).rows(table, &["A", "B", "N"]),
                ["x|y|-1000.500"]
            );
        }
    }
}

#[test]
fn the_forms_settings_hold_for_rows_with_bars() {
    let rows = "A | DAY | N\nx | 03/04/2026 | 1.500";
    for (mark, amount) in [(",", "1500.000"), (".", "1.500")] {
        let mut page = page();
        page.act(&[
            ("load", "S"),
            ("rows", rows),
            ("decimal", mark),
            ("date_format", "MM/DD/YYYY"),
        ])
        .unwrap();
        assert_eq!(page.rows("S.psa", &["DAY", "N"]), [format!("20260304|{amount}")]);
    }
    let refused =
        page().act(&[("load", "S"), ("rows", "A | N\nx | 1.5"), ("decimal", ",")]).unwrap_err();
    assert!(
        refused.problems[0]
            .message
            .to_string()
            .contains("in line 2, column N, “1.5” is not a number")
    );
}

#[test]
fn open_numbers_and_totals_are_asked_about() {
    let mut page = page();
    let mut result =
        page.act(&[("modify", "PLAN"), ("rows", "A | N\nx | 1.500\ny | 2\nSumme | 1.502")]);
    for _ in 0..2 {
        result = page.send(result.unwrap_err().choices[0].1.clone());
    }
    assert_eq!(page.rows("PLAN.active", &["A", "N"]), ["x|1500.000", "y|2.000"]);
}

#[test]
fn a_currency_that_comes_with_its_amount_can_be_pasted() {
    let mut page = page();
    page.act(&[("modify", "PLAN"), ("rows", "A | B | CURRENCY | N\nx\ty\tEUR\t5")]).unwrap();
    assert_eq!(page.rows("PLAN.active", &["CURRENCY", "N"]), ["EUR|5.000"]);
}

#[test]
fn plain_rows_stay_as_they_were_typed_and_unknown_headings_are_not_dropped() {
    let mut page = page();
    page.act(&[("load", "S"), ("rows", "N|A\n5|x\n2O|y")]).unwrap();
    assert!(page.text.contains("N|A\n5|x\n2O|y\n"), "{}", page.text);
    assert!(
        page.act(&[("modify", "PLAN"), ("rows", "A | B | N\nClient\tItem\tNet\ny\tx\t5")]).is_err()
    );
    let mixed = page.act(&[("load", "S"), ("rows", "A | N\nx | 1\nN\tA\n2\ty")]).unwrap_err();
    assert!(mixed.problems[0].message.to_string().contains("“x | 1” stands above a pasted header"));
    let unknown =
        page.act(&[("load", "S"), ("rows", "A | B | N\nB\tA\tNet\ny\tx\t5")]).unwrap_err();
    assert!(
        unknown.problems[0]
            .message
            .to_string()
            .contains("no column for N, while no field reads the numbers under “Net”")
    );
}
