//! Tables in HTML, which programs save under the name of a workbook.

use stagelab::files::{Setting, SettingKey};

use crate::support::*;

const LIST: &str = "REGION:CHAR(20) ITEM:CHAR(20) AMOUNT:DEC(9,3)";
const HEADER: &str = "<tr><th>REGION</th><th>ITEM</th><th>AMOUNT</th></tr>";
const FIRST: &str = "<tr><td>Süd</td><td>A &amp; B</td><td>1.200,50</td></tr>";
const SECOND: &str = "<tr><td>Süd</td><td>C</td><td>7</td></tr>";
const ROWS: [&str; 2] = ["Süd|A & B|1200.500", "Süd|C|7.000"];

#[test]
fn a_table_is_read_however_its_page_is_written() {
    let table = format!("<table>{HEADER}{FIRST}{SECOND}</table>");
    for page in [
        table.clone(),
        format!(
            "\u{feff}\n\
                <!DOCTYPE html><html><head><title>a<td></title>\
                <style>td>b{{}}</style></head>{table}"
        ),
        format!("<table><tr><td>Sales</td><td>Page 1</td></tr></table>{table}"),
        format!("Sales<br>\n{table}"),
        format!("<span>Sales, by day</span>{table}"),
        format!("<table><tr><td>{table}</td></tr></table>"),
        format!("<table>{HEADER}{FIRST}</table><hr><table>{HEADER}{SECOND}</table>"),
        format!("MIME-Version: 1.0\nContent-Type: text/html\n\n<html>{table}</html>\n--end--"),
        table.replace("</td>", "").replace("</tr>", "").replace("<td>", "<TD class=x>\n  "),
        table
            .replace("ü", "&uuml;")
            .replace(' ', "&nbsp;")
            .replace("<td>", "<td><font><nobr>&#160;"),
        table.replace("A &amp; B", "A<br>&amp; <script>if (a<b) go()</script>B"),
        table.replace("<td>1.200,50", "<td x:num=\"1200.5\">1.201"),
        table.replacen("<td>Süd", "<td rowspan=2>Süd", 1).replace("<td>Süd</td>", ""),
    ] {
        assert_eq!(rows(&page, LIST), ROWS, "{page}");
    }
    assert_eq!(rows(encoding_rs::WINDOWS_1252.encode(&table).0, LIST), ROWS);
    let utf16: Vec<u8> =
        format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(utf16, LIST), ROWS);
    let with_total = table.replace("</table>", "<tr><td colspan=2>Zote<td>1.207,50</table>");
    assert_eq!(read_answering(with_total, LIST).0.rows, ROWS);
}

#[test]
fn other_tables_are_sheets_and_markup_without_one_is_refused() {
    let page = format!("<table><tr><td>N<tr><td>5</table><table>{HEADER}{FIRST}</table>");
    assert!(read(&page, LIST).notes().contains("The sheet “Table 2” is read, and not “Table 1”."));
    assert_eq!(
        read_with(&page, "N:INT", &[Setting::new(SettingKey::Sheet, "Table 1")]).unwrap().rows,
        ["5"]
    );
    assert_eq!(rows("A,N\n<table><tr><td>x,1\n", "A:CHAR(20) N:INT"), ["<table><tr><td>x|1"]);
    let xml =
        "<?xml version=\"1.0\"?><Workbook><Table><Row><Cell>N</Cell></Row></Table></Workbook>";
    assert_eq!(
        refusal(xml, LIST).message.to_string(),
        "it is a web page or XML with no table that can be read"
    );
}

#[test]
fn a_table_of_the_same_width_under_another_heading_is_a_question() {
    let row = "<tr><td>User<td>MEIER<td>100";
    for other in [
        format!("<h2>Parameters</h2><table>{row}</table>"),
        format!("<table><caption>Parameters</caption>{row}</table>"),
        format!("<table><tr><th>What<th>Who<th>Client{row}</table>"),
    ] {
        let page = format!("<table>{HEADER}{FIRST}{SECOND}</table>{other}");
        let (loaded, answers) = read_answering(&page, LIST);
        assert_eq!(loaded.rows, ROWS);
        assert_eq!(answers, ["sheet = \"Table 1, part 1\""]);
        assert_eq!(crate::proposals::propose(page.as_bytes(), &[]).unwrap().questions.len(), 1);
    }
    let pages = format!(
        "<h2>Page 1</h2><table>{HEADER}{FIRST}</table><h2>Page 2</h2><table>{SECOND}</table>"
    );
    assert_eq!(rows(pages, LIST), ROWS);
    let regions =
        format!("<h2>A</h2><table>{HEADER}{FIRST}</table><h2>B</h2><table>{SECOND}</table>");
    assert_eq!(
        read_with(regions, LIST, &[Setting::new(SettingKey::Sheet, "Table 1")]).unwrap().rows,
        ROWS
    );
}
