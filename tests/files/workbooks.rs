//! Sheets of xlsx workbooks, and the limits on them.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use stagelab::files::{Setting, SettingKey};

use crate::support::*;

fn workbook(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Blank").unwrap();
    fill(workbook.add_worksheet().set_name("Sales").unwrap());
    workbook.add_worksheet().set_name("More").unwrap().write_column(0, 0, ["QTY", "7"]).unwrap();
    workbook.save_to_buffer().unwrap()
}

pub fn sales() -> Vec<u8> {
    workbook(|sheet| {
        let date = Format::new().set_num_format("mm/dd/yyyy");
        sheet.write(0, 0, "Sales by day").unwrap();
        sheet.write_row(2, 1, ["Beleg", "Kunde", "Datum", "Menge", "Wert"]).unwrap();
        sheet.write_column(3, 1, [4711, 4712, 4713]).unwrap();
        sheet.write_column(3, 2, ["Müller GmbH", "Søren ApS", "Café Côté"]).unwrap();
        sheet.write_with_format(3, 3, ExcelDateTime::from_ymd(2026, 2, 1).unwrap(), &date).unwrap();
        sheet.write(4, 3, "13.02.2026").unwrap();
        sheet.write_column(3, 4, [1200.0, -3.5, 10.0]).unwrap();
        sheet.write(3, 5, "1.234,50").unwrap();
        sheet.write_column(4, 5, [-200.0, 0.75]).unwrap();
    })
}

#[test]
fn a_sheet_mixes_true_numbers_with_numbers_as_text() {
    let loaded = read(sales(), SALES);
    assert_eq!(loaded.rows, SALES_ROWS);
    assert_eq!(loaded.intake.sheets, ["Blank", "Sales", "More"]);
    assert!(loaded.notes().contains("The sheet “Sales” is read, and not “Blank” and “More”."));
    assert_eq!(
        read_with(sales(), "QTY:INT", &[Setting::new(SettingKey::Sheet, "more")]).unwrap().rows,
        ["7"]
    );
    let elsewhere = refusal(sales(), "QTY:INT");
    assert!(elsewhere.message.to_string().starts_with("in its sheet “Sales”, no line names"));
    assert_eq!(readings(&elsewhere)[1], "sheet = \"More\": the table is on the sheet “More”");
    let missing =
        read_with(sales(), SALES, &[Setting::new(SettingKey::Sheet, "Costs")]).err().unwrap();
    assert_eq!(
        missing.hint.to_string(),
        "Set `sheet` to one of its sheets: “Blank”, “Sales” and “More”."
    );
}

#[test]
fn true_numbers_are_never_ambiguous_and_rows_keep_their_numbers() {
    let bytes = workbook(|sheet| {
        sheet.write_row(0, 0, ["N", "A", "T"]).unwrap();
        sheet.write_column(1, 0, [1.234, 0.1 + 0.2, 0.0005]).unwrap();
        sheet
            .write(1, 1, "a;\"b\"\nc")
            .unwrap()
            .write(2, 1, 1.5)
            .unwrap()
            .write(3, 1, true)
            .unwrap();
        sheet.write_with_format(1, 2, 0.75, &Format::new().set_num_format("hh:mm")).unwrap();
    });
    let loaded = read(bytes, "N:DEC(9,3) A:CHAR(9) T:TIMS");
    assert_eq!(loaded.rows, ["1.234|a;\"b\"\nc|180000", "0.300|1.5|000000", "0.0005|TRUE|000000"]);
    assert_eq!(
        loaded.bad_cells(),
        ["Line 4, column N: “0.0005” has more decimals than DEC(9,3) keeps."]
    );
    let as_text = workbook(|sheet| drop(sheet.write_column(0, 0, ["N", "1.200"])));
    assert_eq!(refusal(as_text, "N:DEC(9,3)").detail.readings.len(), 2);
}

#[test]
fn damaged_and_oversized_workbooks_are_refused() {
    for bytes in [&sales()[..900], b"\xD0\xCF\x11\xE0 and no more"] {
        assert!(
            refusal(bytes, SALES)
                .message
                .to_string()
                .starts_with("it is not an xlsx or xls workbook")
        );
    }
    let sparse =
        workbook(|sheet| drop(sheet.write(0, 16_000, 1).unwrap().write_column(1, 0, 0..2000)));
    assert_eq!(
        refusal(sparse, SALES).message.to_string(),
        "its sheet has more than 30,000,000 cells"
    );

    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&[b' '; 5000]).unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    let stated_size = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap() + 24;
    bytes[stated_size..][..4].copy_from_slice(&2_000_000_000u32.to_le_bytes());
    assert_eq!(refusal(&bytes, SALES).message.to_string(), "it unpacks to more than 1,000 MB");
    bytes[stated_size..][..4].copy_from_slice(&10u32.to_le_bytes());
    assert!(
        refusal(&bytes, SALES).message.to_string().contains("larger than"),
        "{}",
        refusal(&bytes, SALES)
    );
}

#[test]
fn a_binary_xls_workbook_is_read() {
    assert_eq!(rows(include_bytes!("binary-workbook.xls"), SALES), SALES_ROWS);
}

#[test]
fn a_merged_cell_gives_each_row_its_characteristic_but_counts_its_figure_once() {
    let bytes = workbook(|sheet| {
        let plain = Format::new();
        sheet.merge_range(0, 0, 0, 3, "Sales", &plain).unwrap();
        for (column, title) in [(0, "YEAR"), (1, "ITEM"), (3, "A")] {
            sheet.merge_range(1, column, 2, column, title, &plain).unwrap();
        }
        sheet
            .write_column(1, 2, ["N", "EUR"])
            .unwrap()
            .write_column(3, 1, ["a", "b", "c"])
            .unwrap();
        sheet.merge_range(3, 0, 5, 0, "", &plain).unwrap().write(3, 0, 2026).unwrap();
        sheet
            .merge_range(3, 2, 4, 2, "", &plain)
            .unwrap()
            .write(3, 2, 10.5)
            .unwrap()
            .write(5, 2, 7)
            .unwrap();
        sheet.write(3, 3, "x").unwrap().merge_range(4, 3, 5, 3, "y \"z\"", &plain).unwrap();
    });
    assert_eq!(
        rows(bytes, "YEAR:NUMC(4) ITEM:CHAR(1) N:DEC(9,1) A:CHAR(5)"),
        ["2026|a|10.5|x", "2026|b|0.0|y \"z\"", "2026|c|7.0|y \"z\""]
    );
}

#[test]
fn a_format_of_zeros_keeps_the_zeros_that_it_shows() {
    let bytes = workbook(|sheet| {
        sheet.write(0, 0, "A").unwrap();
        for (row, (number, format)) in
            (1..).zip([(1067, "00000"), (1234567, "000"), (21, "00\\-000"), (7, "0.00")])
        {
            sheet.write_with_format(row, 0, number, &Format::new().set_num_format(format)).unwrap();
        }
    });
    assert_eq!(rows(bytes, "A:CHAR(9)"), ["01067", "1234567", "00-021", "7"]);
}

#[test]
fn the_noise_of_binary_fractions_goes_and_true_decimals_stay() {
    let numbers = [
        62.6099999999999,
        1_000_000.1 - 1_000_000.0,
        0.1 + 0.2 - 0.3,
        1234567.000001,
        1e-10,
        1.0 / 3.0,
    ];
    let bytes = workbook(|sheet| drop(sheet.write(0, 0, "A").unwrap().write_column(1, 0, numbers)));
    assert_eq!(
        rows(bytes, "A:CHAR(20)"),
        ["62.61", "0.1", "0", "1234567.000001", "0.0000000001", "0.333333333333333"]
    );
}

fn with_formula(position: (u32, u16), formula: Formula) -> Vec<u8> {
    workbook(|sheet| {
        sheet
            .write_row(0, 0, ["A", "N", "M"])
            .unwrap()
            .write_column(1, 0, ["a", "b", "c"])
            .unwrap();
        sheet
            .write_column(1, 1, [10, 20, 1])
            .unwrap()
            .write_formula(position.0, position.1, formula)
            .unwrap();
    })
}

#[test]
fn a_formula_that_sums_its_column_marks_a_total_whatever_its_result() {
    let list = "A:CHAR(1) N:INT";
    for formula in ["SUM(B2:B3)", "SUBTOTAL(9,$B$2:B3)", "SUM(B2,B3)", "B2+B3", "+($B$2 + B3)"] {
        for result in ["30", "10", "0"] {
            let bytes = with_formula((3, 1), Formula::new(formula).set_result(result));
            let skip = refusal(&bytes, list).detail.readings[0].setting.clone();
            assert_eq!(
                read_with(&bytes, list, &[skip]).unwrap().rows,
                ["a|10", "b|20"],
                "{formula}"
            );
        }
    }
    for formula in
        ["SUM(A4:B4)", "SUM(B$2:B4)", "B4/SUM(B2:B4)", "SUM(More!C1:C2)", "C3+B4", "C3+1"]
    {
        assert_eq!(
            rows(with_formula((3, 2), Formula::new(formula).set_result("1")), "N:INT M:INT").len(),
            3
        );
    }
}

#[test]
fn a_zero_that_stands_in_for_a_result_is_refused_where_it_is_read() {
    let bytes = with_formula((2, 2), Formula::new("B3*2"));
    assert_eq!(
        refusal(&bytes, "N:INT M:INT").message.to_string(),
        "line 3 has a formula in column M whose result was not saved"
    );
    assert_eq!(rows(&bytes, "N:INT"), ["10", "20", "1"]);
}
