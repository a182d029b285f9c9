//! What a link holds of a file. That an excerpt gives the file's rows is checked for every file
//! that the tests read.

use rust_xlsxwriter::Workbook;
use stagelab::files::{Excerpt, NoExcerpt, Setting, SettingKey};

use crate::support::*;

const LIST: &str = "ORDER:CHAR(4) QTY:INT";

fn workbook() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sales = workbook.add_worksheet().set_name("Sales").unwrap();
    sales.write(0, 0, "Secret title").unwrap();
    sales
        .write_row_matrix(2, 0, [["ORDER", "Secret heading", "QTY"], ["A", "Secret cell", "1"]])
        .unwrap();
    workbook
        .add_worksheet()
        .set_name("Later")
        .unwrap()
        .write_row_matrix(0, 0, [["ORDER", "QTY"], ["B", "2"]])
        .unwrap();
    workbook
        .add_worksheet()
        .set_name("Secret sheet")
        .unwrap()
        .set_hidden(true)
        .write(0, 0, "Secret pay")
        .unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn it_has_the_sheets_and_columns_that_are_read_and_nothing_else() {
    let later = [Setting::new(SettingKey::Sheet, "Later")];
    let excerpt =
        Excerpt::of(&files(workbook()), &[&load(LIST, &[]), &load("ORDER:CHAR(4)", &later)])
            .unwrap();
    assert!(!excerpt.text.contains("Secret"), "{}", excerpt.text);
    let tables = excerpt
        .tables
        .iter()
        .map(|table| (table.sheet.as_deref().unwrap(), table.rows, table.columns.join(" ")));
    assert_eq!(
        tables.collect::<Vec<_>>(),
        [("Sales", 1, "ORDER QTY".into()), ("Later", 1, "ORDER".into())]
    );
    assert_eq!(rows(&excerpt.text, LIST), ["A|1"]);
    assert_eq!(read_with(&excerpt.text, LIST, &later).unwrap().rows, ["B|0"]);
    let absent = read_with(&excerpt.text, LIST, &[Setting::new(SettingKey::Sheet, "Secret sheet")])
        .map(|loaded| loaded.rows);
    assert!(absent.unwrap_err().message.to_string().contains("left out the sheet"));
}

#[test]
fn two_loads_of_one_file_get_the_columns_of_both() {
    let text = "ORDER,NOTE,QTY,PAY\nA,x,1,900\n,only a note,,901\n";
    let excerpt =
        Excerpt::of(&files(text), &[&load(LIST, &[]), &load("NOTE:CHAR(20)", &[])]).unwrap();
    assert_eq!(excerpt.tables[0].columns, ["ORDER", "NOTE", "QTY"]);
    assert!(!excerpt.text.contains("PAY") && !excerpt.text.contains("90"), "{}", excerpt.text);
    assert_eq!(rows(text, LIST), ["A|1", "|0"]);
}

#[test]
fn a_file_that_is_too_big_or_cannot_be_read_has_none() {
    let excerpt = |text: String| Excerpt::of(&files(text), &[&load(LIST, &[])]).unwrap_err();
    assert_eq!(excerpt(format!("ORDER;QTY\n{}", "A;1\n".repeat(200_000))), NoExcerpt::TooBig);
    assert_eq!(excerpt("NAME;CITY\nx;y\n".into()), NoExcerpt::Unreadable);
}
