//! Separators, encodings, headers, frames and the lines that are not data.

use stagelab::files::{Setting, SettingKey, SettingValue};

use crate::support::*;

const HEADER: &str = "DOC,NAME,DAY,QTY,AMOUNT\n";
const BODY: &str = "4711,Müller GmbH,20260201,1200,1234.50\n4712,Søren ApS,20260213,-3.5,-200\n\
    4713,Café Côté,,10,0.75\n";

fn clean() -> String {
    format!("{HEADER}{BODY}")
}

#[test]
fn ordinary_files_give_the_rows_of_their_clean_twin() {
    let each_line = |change: fn(&str) -> String| {
        clean().lines().map(|line| change(line) + "\n").collect::<String>()
    };
    for text in [
        clean(),
        clean().replace(',', ";"),
        clean().replace(',', "\t"),
        clean().replace(',', "|"),
        clean().replace(',', " , "),
        clean().replace('\n', "\r\n"),
        clean().replace('\n', "\r"),
        clean().replace('\n', "\n\n,,,,\n  \n"),
        clean().replace('\n', ",\n"),
        clean().trim_end().into(),
        clean() + "\x1a",
        clean().replace("GmbH", "GmbH\0\0"),
        format!("\u{feff}{}", clean()),
        format!("sep=^\n{}", clean().replace(',', "^")),
        format!("```csv\n{}```\n", clean()),
        format!("Sales, by day\n\nExported by,Kim\n{}", clean()),
        format!("Document,,,Figures,\n{}", clean()),
        format!("{}{BODY}", HEADER.to_lowercase()),
        format!("{HEADER}Beleg,Kunde,Datum,Menge,Wert\n{BODY}"),
        format!("{HEADER}Number,Customer,Date,Quantity,Net\n{BODY}"),
        format!("{HEADER},,,kg,EUR\n{BODY}"),
        format!("{HEADER}-,-,-,-,$\n{BODY}"),
        format!("{HEADER}---,----,---,---,------\n{BODY}"),
        format!("{HEADER}{}", BODY.replacen('\n', &format!("\n{HEADER}"), 2)),
        each_line(|line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        each_line(|line| format!("| {} |", line.replace(',', " | "))).replacen(
            '\n',
            "\n|---|:--|---|--:|--:|\n",
            1,
        ),
    ] {
        assert_eq!(rows(&text, SALES), SALES_ROWS, "{text}");
    }
}

#[test]
fn sap_exports_are_read_and_report_their_settings() {
    let list = read(include_bytes!("list-export.txt"), SALES);
    assert_eq!(list.rows, SALES_ROWS);
    assert_eq!(
        list.intake.settings.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "),
        concat!(
            r#"encoding = "windows-1252"; separator = "|"; header = true; header_lines = 1; "#,
            r#"decimal = ","; date_format = "DD.MM.YYYY""#
        )
    );
    assert!(list.notes().contains("Left out as a page title: line 10."), "{}", list.notes());
    let spreadsheet = read(include_bytes!("spreadsheet-export.xls"), SALES);
    assert_eq!(spreadsheet.rows, SALES_ROWS);
    assert!(spreadsheet.intake.settings.contains(&Setting::new(SettingKey::Encoding, "utf-16le")));
    assert_eq!(spreadsheet.intake.unused_columns, [""; 0]);
}

#[test]
fn a_list_may_have_bars_and_quotes_in_its_texts_and_starred_totals() {
    let text = "-------------\n|A     |N   |\n|-----------|\n|x|ü   |  1 |\n|\"5 in |  2-|\n\
        |*     |  1-|\n-------------\n";
    let loaded = read(text, "A:CHAR(9) N:INT");
    assert_eq!(loaded.rows, ["x|ü|1", "\"5 in|-2"]);
    assert!(loaded.notes().starts_with("Left out as a total"));
    assert_eq!(rows("A,N\n*,1\n", "A:CHAR(9) N:INT"), ["*|1"]);
}

#[test]
fn a_tabbed_list_repeats_its_title_and_drops_the_tabs_at_line_ends() {
    let page = |number, line| {
        format!("0{number}.03.2026\tStock list\t{number}\n\n\tA\tB\tN\tM\n\n{line}\n")
    };
    let loaded = read(page(1, "\tx\ty\t1\t2") + &page(2, "\tz\tw\t3"), "A:CHAR(1) N:INT M:INT");
    assert_eq!(loaded.rows, ["x|1|2", "z|3|0"]);
    assert!(loaded.notes().contains("missing at its end: line 10."), "{}", loaded.notes());
}

#[test]
fn quotes_hold_separators_and_line_breaks() {
    let loaded =
        read("A,N\n\"a,\"\"b\"\"\r\nc\",1\n5\" disk,2\n\"Best\" buy,x\n\"\",4", "A:CHAR(20) N:INT");
    assert_eq!(loaded.rows, ["a,\"b\"\r\nc|1", "5\" disk|2", "\"Best\" buy|x", "|4"]);
    assert_eq!(loaded.bad_cells(), ["Line 5, column N: “x” is not a number."]);
}

#[test]
fn encodings_are_detected_wherever_their_first_letter_comes() {
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1252, "Müller & Söhne"),
        (encoding_rs::WINDOWS_1251, "Производство мебели"),
        (encoding_rs::SHIFT_JIS, "株式会社サンプル"),
        (encoding_rs::UTF_8, "Søren 株式会社"),
    ] {
        let text =
            format!("A,N\n{}{name},2\n", "plain text to fill the first blocks,1\n".repeat(9000));
        let bytes = encoding.encode(&text).0;
        assert_eq!(rows(&bytes, "A:CHAR(40) N:INT")[9000], format!("{name}|2"));
    }
    let unmarked: Vec<u8> = clean().encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(
        read_with(unmarked, SALES, &[Setting::new(SettingKey::Encoding, "UTF-16BE")]).unwrap().rows,
        SALES_ROWS
    );
}

#[test]
fn a_file_without_a_header_is_read_by_position_once_the_step_says_so() {
    let problem = refusal(BODY, SALES);
    assert_eq!(
        readings(&problem),
        ["header = false: the columns are DOC, NAME, DAY, QTY and AMOUNT, in that order"]
    );
    let settings = [problem.detail.readings[0].setting.clone()];
    let framed: String =
        BODY.lines().map(|line| format!("|{}|\n", line.replace(',', "|"))).collect();
    for text in [BODY.into(), BODY.replace(',', "\t"), format!("Sales\n{BODY}"), framed] {
        assert_eq!(read_with(text, SALES, &settings).unwrap().rows, SALES_ROWS);
    }
    let problem = read_with("1,2,3\n", "A:INT B:INT", &settings).err().unwrap();
    assert_eq!(problem.message.to_string(), "its lines have 3 cells, for 2 fields");
}

#[test]
fn a_first_row_with_bad_values_is_not_taken_for_a_header() {
    for (row, bad) in [("x,12x,13y", 2), ("x,n/a,n/a", 2), ("x,abc,", 1), ("x,abc,1", 1)] {
        let loaded = read(format!("A,N,M\n{row}\ny,1,2\n"), "A:CHAR(1) N:INT M:INT");
        assert_eq!((loaded.rows.len(), loaded.intake.bad_cell_count), (2, bad), "{row}");
    }
    let one_line = [Setting::new(SettingKey::HeaderLines, SettingValue::Number(1))];
    assert_eq!(
        read_with("N,M\nkg,EUR\n1,2\n", "N:INT M:INT", &one_line).unwrap().rows,
        ["kg|EUR", "1|2"]
    );
}

#[test]
fn a_line_that_may_be_a_total_is_asked_about() {
    let text = "A,N\nShell,1\nTotal,1\n";
    let list = "A:CHAR(9) N:INT";
    let problem = refusal(text, list);
    assert_eq!(problem.message.to_string(), "line 3 (“Total”) seems to be a total of other lines");
    let counts = problem
        .detail
        .readings
        .into_iter()
        .map(|reading| read_with(text, list, &[reading.setting]).unwrap().rows.len());
    assert_eq!(counts.collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn columns_and_fields_without_a_partner_are_listed() {
    let loaded = read("A,X,,\n1,2,,\n1,2,3,\n", "A:INT B:NUMC(1)");
    assert_eq!(loaded.rows, ["1|0", "1|0"]);
    assert_eq!(loaded.intake.unused_columns, ["X", "Column 3"]);
    assert_eq!(loaded.intake.fields_without_column, ["B"]);
    assert_eq!(rows("ME,ME\nKG,ST\n", "A:UNIT:caption=ME B:UNIT:caption=me"), ["KG|ST"]);
}

#[test]
fn refusals_name_their_cause() {
    let mixed = [format!("A,N\n{}", "ü,1\n".repeat(70_000)).as_bytes(), b"\xfc,1\n"].concat();
    let endless = format!("A,N\n{}", "x".repeat(9_000_000));
    for (bytes, cause) in [
        (&b" \n"[..], "it is empty"),
        (b"A,N\nx,1\ny,2,3\n", "line 3 has 3 cells where 2 are expected"),
        (b"A,N\nx,1\nz,1\ny\n", "line 4 has 1 cell where 2 are expected"),
        (b"A,N\nx,1\n\"y,2\nz,3\n", "line 3 opens a double quote that is never closed"),
        (b"A,N,a\n1,2,3\n", "two columns are headed as field A"),
        (b"B,C\nx,1\n", "no line names any of the fields A and N; line 1 has “B” and “C”"),
        (b"A\0,\0N\0\n\0x\0,\x001\0", "it is neither text nor a workbook"),
        (b"<html><table>", "it is a web page or XML with no table that can be read"),
        (&mixed, "line 70002 is not UTF-8 text"),
        (endless.as_bytes(), "line 2 is longer than 4 MB"),
    ] {
        assert_eq!(refusal(bytes, "A:CHAR(1) N:INT").message.to_string(), cause);
    }
    let unknown = read_with("A\nx", "A:CHAR(1)", &[Setting::new(SettingKey::Encoding, "klingon")])
        .err()
        .unwrap();
    assert_eq!(unknown.message.to_string(), "there is no encoding “klingon”");
}

#[test]
fn stray_quotes_never_swallow_rows_unremarked() {
    let list = "A:CHAR(9) B:CHAR(40) N:INT";
    for (text, rows) in [
        ("A,B,N\nx,\"a,1\ny,b,2\nz,12\",3\n", &["x|\"a|1", "y|b|2", "z|12\"|3"][..]),
        ("A;B;N\r\nx;\"a;b\";1\r\ny;\";2\r\nz;\";3\r\n", &["x|a;b|1", "y|\"|2", "z|\"|3"]),
        ("A\tB\tN\n\"x\ta\t1\ny\t5\"\t2\n", &["\"x|a|1", "y|5\"|2"]),
        ("A;B;N\nx;\"a;\ny;b\";2\n", &["x|\"a|0", "y|b\"|2"]),
        ("A\tB\tN\tC\nx\t\"a\t1\tc\ny\tb\"\t2\n", &["x|\"a|1", "y|b\"|2"]),
        ("A,B,N\nx,a,1\ny,\"b,2\nz,c,3\n", &["x|a|1", "y|\"b|2", "z|c|3"]),
    ] {
        let answer = refusal(text, list).detail.readings[0].setting.clone();
        assert_eq!(answer.to_string(), "multiline = false");
        assert_eq!(read_with(text, list, &[answer]).unwrap().rows, rows);
    }
    let address = read("A,B,N\nx,\"1 High St\nLeeds\",1\n", list);
    assert_eq!(address.rows, ["x|1 High St\nLeeds|1"]);
    assert!(address.notes().contains("a quoted cell of several lines"));
}

#[test]
fn a_small_windows_file_keeps_its_one_special_letter() {
    for name in [
        "5 µm",
        "£ sterling",
        "10 m²",
        "20 °C",
        "€ zone",
        "½ inch",
        "§ 12",
        "Ø 8",
        "Café",
        "Maß",
        "España",
    ] {
        let text = format!("A;N\n{name};1\nB;2\n");
        assert_eq!(
            rows(encoding_rs::WINDOWS_1252.encode(&text).0, "A:CHAR(20) N:INT")[0],
            format!("{name}|1")
        );
    }
}
