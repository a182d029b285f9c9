//! Text in columns of fixed width.

use crate::proposals::propose;
use crate::support::*;

const LIST: &str = "CITY:CHAR(20) ITEM:CHAR(20) NET:DEC(9,2):caption=Wert";
const ROWS: [&str; 3] = ["New York|Größe 12|100.50", "Rome||-200.00", "Oslo|B|1300.00"];

#[test]
fn columns_are_found_by_their_alignment() {
    let plain = "CITY      ITEM           NET\nNew York  Größe 12    100,50\n\
        Rome                  200,00-\nOslo      B         1.300,00\n";
    let (header, body) = plain.split_once('\n').unwrap();
    let page = |number: usize, rows: &str| {
        format!(
            "\x0c0{number}.03.2026 Sales by city and item    {number}\n{0}\n{header}\n{0}\n{rows}",
            "-".repeat(30)
        )
    };
    let (first, rest) = body.split_once('\n').unwrap();
    for text in [
        plain.into(),
        plain.replace('\n', "\r\n"),
        plain.lines().map(|line| format!("   {line}    \n")).collect(),
        format!("{header}\n--------  --------  --------\n{body}"),
        format!("Sales, by city\n\n{plain}"),
        format!("{plain}*                   1.200,50\n"),
        page(1, &format!("{first}\n")) + &page(2, rest),
        "CITY     ITEM     Wert\nNew York Größe 12 100.50\nRome              -200\n\
            Oslo     B        1,300.00\n"
            .into(),
        "CITY        ITEM        NET\nNew York    Größe 12       100.50\n\
            Rome                         -200\nOslo        B                1300\n"
            .into(),
    ] {
        assert_eq!(rows(&text, LIST), ROWS, "{text}");
        let proposal = propose(text.as_bytes(), &[]).unwrap();
        let shown: Vec<String> = proposal.preview.rows.iter().map(|row| row.join("|")).collect();
        assert_eq!(shown, ROWS, "{text}");
    }
    assert_eq!(read_answering(format!("{plain}Gesamtergebnis      1.200,50\n"), LIST).0.rows, ROWS);
    assert_eq!(
        read_answering(format!("{plain}{:>28}\n{:>28}\n", "========", "1.200,50"), LIST).0.rows,
        ROWS
    );
    assert_eq!(read_answering(body, LIST).0.rows, ROWS);
}

#[test]
fn a_later_cell_may_reach_into_the_gap_but_not_across_it() {
    let start = format!("CITY        NET\n{}", "Rome          1\n".repeat(2000));
    let loaded =
        rows(format!("{start}New York      2\nOslo   12345.50\n"), "CITY:CHAR(20) NET:DEC(9,2)");
    assert_eq!(loaded[2000..], ["New York|2.00", "Oslo|12345.50"]);
    let problem = refusal(format!("{start}Llanfairpwllgwyngyll 2\n"), "CITY:CHAR(20) NET:INT");
    assert_eq!(
        problem.message.to_string(),
        "line 2002 does not keep to the columns of fixed width"
    );
}

#[test]
fn other_files_with_blanks_are_not_taken_for_it() {
    for (text, first_row) in [
        ("CITY  ,  NET\nRome  ,    1\nOslo  ,    5\n", "Rome|1"),
        ("CITY  ;  NET\nRome  ;    1\nOslo  ;    5\n", "Rome|1"),
        ("Sales  report\nCITY,NET\nSaint  Malo,1\nSanta  Fe,5\n", "Saint  Malo|1"),
        ("CITY ITEM NET\nRome A 1,50\nBergen Bb 1.300,00\n", "Rome|A|1.50"),
        ("Big city\nNew York\nSan Jose\n", "New York"),
    ] {
        assert_eq!(
            propose(text.as_bytes(), &[]).unwrap().preview.rows[0].join("|"),
            first_row,
            "{text}"
        );
    }
}
