//! What the number formats of a workbook say about its cells.

use rust_xlsxwriter::{Format, Workbook};

use crate::support::*;

/// A column `N` of numbers, each with its format.
fn formatted(cells: &[(f64, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().write(0, 0, "N").unwrap();
    for (row, &(number, format)) in (1..).zip(cells) {
        sheet.write_with_format(row, 0, number, &Format::new().set_num_format(format)).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_column_that_is_formatted_in_two_currencies_is_refused() {
    let euros = (1.125, "#,##0.00 [$€-407]");
    for other in ["[$$-409]#,##0.00", "\"$\"#,##0.00", "_-* #,##0.00\\ \"CHF\"_-;-0", "[Red]£0.00"]
    {
        let cause = refusal(formatted(&[euros, (20.0, other)]), "N:DEC(9,3)").message;
        assert!(cause.to_string().contains("more than one currency: “1.125 €”"), "{cause}");
    }
    assert_eq!(
        rows(formatted(&[euros, (20.0, "0 \"EUR\""), (3.0, "0")]), "N:DEC(9,3)"),
        ["1.125", "20.000", "3.000"]
    );
}

#[test]
fn a_month_may_have_become_a_date_or_a_number() {
    let months = formatted(&[(46023.0, "MM.YYYY"), (10.202, "0.0000"), (1.2026, "00.0000")]);
    assert_eq!(rows(months, "N:NUMC(6)"), ["202601", "202010", "202601"]);
    assert_eq!(rows(formatted(&[(46023.0, "MM.YYYY")]), "N:DATS"), ["20260101"]);
    assert_eq!(read(formatted(&[(46030.0, "DD.MM.YYYY")]), "N:NUMC(6)").intake.bad_cell_count, 1);
}

#[test]
fn letters_before_a_mask_belong_to_the_key() {
    assert_eq!(
        rows(formatted(&[(5.0, "\"K\"0000"), (123.0, "\"AB-\"00")]), "N:CHAR(9)"),
        ["K0005", "AB-123"]
    );
    assert_eq!(rows(formatted(&[(5.0, "\"CHF\"00"), (7.0, "00\" kg\"")]), "N:INT"), ["5", "7"]);
}
