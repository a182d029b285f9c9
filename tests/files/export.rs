//! Tables as CSV, Markdown and xlsx.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use stagelab::files::convert::XlsxWriter;
use stagelab::files::{Format, TextTable};

const ROWS: [[&str; 2]; 5] = [
    ["=1+1", "-2.50"],
    ["-3", "1234567890123456.78"],
    ["@a;+b", "0.10"],
    ["007", "12x"],
    ["a|\"b\"", "=1"],
];

fn table(rows: &[[&str; 2]]) -> TextTable {
    let rows = rows.iter().map(|cells| cells.map(String::from).into()).collect();
    TextTable { columns: vec!["TEXT".into(), "N".into()], numeric: vec![false, true], rows }
}

#[test]
fn csv_keeps_formulas_as_text_and_is_the_same_in_parts() {
    let expected = "TEXT,N\n'=1+1,-2.50\n'-3,1234567890123456.78\n\"'@a;+b\",0.10\n\
        007,12x\n\"a|\"\"b\"\"\",'=1\n";
    assert_eq!(table(&ROWS).write(Format::Csv), expected);
    let parts = table(&ROWS[..2]).write_part(Format::Csv, true)
        + &table(&ROWS[2..]).write_part(Format::Csv, false);
    assert_eq!(parts, expected);
}

#[test]
fn markdown_escapes_its_syntax_and_has_one_header() {
    let parts = table(&ROWS[4..]).write_part(Format::Markdown, true)
        + &table(&ROWS[3..4]).write_part(Format::Markdown, false);
    assert_eq!(parts, "| TEXT   |   N |\n| ---    | --: |\n| a\\|\"b\" |  =1 |\n| 007  | 12x |\n");
}

#[test]
fn xlsx_has_numbers_only_where_they_stay_exact() {
    let mut writer = XlsxWriter::new("ORDERS/active", ROWS.len()).unwrap();
    let parts = [writer.add(&table(&ROWS[..2])), writer.add(&table(&ROWS[2..])), writer.finish()];
    let mut book = Xlsx::new(Cursor::new(parts.map(Result::unwrap).concat())).unwrap();
    let sheet = book.worksheet_range("ORDERS_active").unwrap();
    let cell = |text: &str| match text {
        "-2.50" | "0.10" => Data::Float(text.parse().unwrap()),
        _ => Data::String(text.into()),
    };
    let expected: Vec<[Data; 2]> =
        [["TEXT", "N"]].iter().chain(&ROWS).map(|cells| cells.map(cell)).collect();
    assert_eq!(sheet.rows().collect::<Vec<_>>(), expected);
    assert!(book.worksheet_formula("ORDERS_active").unwrap().is_empty());
}

#[test]
fn xlsx_refuses_more_rows_than_a_sheet_has() {
    let problem = XlsxWriter::new("BIG", 1 << 20).err().unwrap();
    assert_eq!(
        problem.message.to_string(),
        "the table has 1,048,576 rows, and a sheet holds 1,048,575"
    );
}

#[test]
fn csv_and_markdown_load_back_unchanged() {
    let texts = [
        "=1+1",
        "'=1+1",
        "-3",
        "---",
        "'tis",
        "a|b",
        "a\\|b\\",
        "*",
        "<br> &#09;",
        "x_y",
        "\"a\", b; c",
        "1\n2\t3",
    ];
    let rows: Vec<Vec<String>> = texts
        .iter()
        .zip(1..)
        .map(|(text, row)| vec![text.to_string(), format!("-{row}.125")])
        .collect();
    let expected: Vec<String> = rows.iter().map(|cells| cells.join("|")).collect();
    let table = TextTable {
        columns: vec!["LONG_TEXT".into(), "N".into()],
        numeric: vec![false, true],
        rows,
    };
    for format in [Format::Csv, Format::Markdown] {
        assert_eq!(
            crate::support::rows(table.write(format), "LONG_TEXT:CHAR(20) N:QUAN(9,3)"),
            expected,
            "{format:?}"
        );
    }
}
