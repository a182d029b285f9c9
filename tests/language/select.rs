//! `SELECT`, with the traps of `FOR ALL ENTRIES`.

use crate::system::System;

const ORDERS: &str = "FROM /bic/aorders00";
const START: &str = "TYPES: BEGIN OF key, doc TYPE /bic/oidoc, item TYPE /bic/oiitem, END OF key.
    DATA: keys TYPE TABLE OF key, amounts TYPE TABLE OF /bic/oiamount, order TYPE /bic/aorders00.";
const SHOW: &str = "WRITE / |{ sy-subrc } { sy-dbcnt }|. LOOP AT amounts INTO DATA(amount). \
    WRITE / amount. ENDLOOP.";

fn amounts(before: &str, clauses: &str) -> (String, usize) {
    let system = System::new();
    (
        system.run(&format!(
            "{START} {before} SELECT amount {ORDERS} INTO TABLE amounts {clauses}. {SHOW}"
        )),
        system.scans.get(),
    )
}

#[test]
fn for_all_entries_in_an_empty_table_drops_the_whole_condition() {
    assert_eq!(
        amounts("", "FOR ALL ENTRIES IN keys WHERE doc = keys-doc AND amount > 100").0,
        "0 3; 5.00; 7.50; 1.00"
    );
}

#[test]
fn for_all_entries_drops_rows_that_are_equal_in_the_selected_columns() {
    let keys = "keys = VALUE #( ( doc = 'A' ) ( doc = 'A' ) ( doc = 'UNKNOWN' ) ).";
    assert_eq!(amounts(keys, "FOR ALL ENTRIES IN keys WHERE doc = keys-doc").0, "0 1; 5.00");
    assert_eq!(amounts("", "WHERE doc = 'A'").0, "0 2; 5.00; 5.00");
}

#[test]
fn a_full_key_does_not_scan_and_rows_come_in_key_order() {
    let keys = "keys = VALUE #( item = 10 ( doc = 'C' ) ( doc = 'B' ) ( doc = 'C' ) ( doc \
        = 'A' item = 30 ) ).";
    assert_eq!(
        amounts(keys, "FOR ALL ENTRIES IN keys WHERE item = keys-item AND doc = keys-doc"),
        ("0 2; 7.50; 1.00".into(), 0)
    );
    assert_eq!(amounts("", "WHERE doc = 'B' AND item = 10 AND amount < 7"), ("4 0".into(), 0));
}

#[test]
fn conditions_order_and_limit() {
    for (clauses, expected) in [
        ("WHERE doc IN ('B', 'C') ORDER BY amount", "0 2; 1.00; 7.50"),
        ("WHERE matnr LIKE '_I%' AND NOT item = '20'", "0 2; 5.00; 7.50"),
        ("WHERE amount BETWEEN 1 AND 5 AND ( doc <> 'A' OR item > 10 )", "0 2; 5.00; 1.00"),
        ("UP TO 2 ROWS ORDER BY amount DESCENDING", "0 2; 7.50; 5.00"),
        ("WHERE amount = '7.5' AND doc NOT IN ('A')", "0 1; 7.50"),
        ("WHERE doc = 'NOWHERE'", "4 0"),
    ] {
        assert_eq!(amounts("APPEND 99 TO amounts.", clauses).0, expected, "{clauses}");
    }
    let ranges = "DATA docs TYPE RANGE OF /bic/oidoc. \
        APPEND VALUE #( sign = 'E' option = 'CP' low = 'A*' ) TO docs.";
    assert_eq!(amounts(ranges, "WHERE doc IN docs").0, "0 2; 7.50; 1.00");
}

#[test]
fn every_kind_of_target_is_filled() {
    for (text, expected) in [
        (
            "SELECT SINGLE * FROM /bic/aorders00 INTO order WHERE matnr = 'OIL'. \
             WRITE / order-/bic/doc.",
            "A",
        ),
        (
            "order-doc = 'OLD'. SELECT SINGLE * FROM /bic/aorders00 INTO order WHERE doc = 'Z'. \
             WRITE / |{ sy-subrc } { order-doc }|.",
            "4 OLD",
        ),
        (
            "SELECT SINGLE matkl, objvers FROM /bic/pmatnr WHERE matnr = 'OIL' AND objvers = 'A' \
             INTO (@DATA(a), @DATA(b)). WRITE / a && b.",
            "OILSA",
        ),
        (
            "SELECT SINGLE matkl FROM /bic/pmatnr INTO @DATA(a) WHERE objvers = 'M'. \
             WRITE / sy-subrc.",
            "4",
        ),
        (
            "SELECT * FROM /bic/aorders00 INTO CORRESPONDING FIELDS OF TABLE keys. \
             WRITE / keys[ 2 ]-item.",
            "020",
        ),
        (
            "SELECT matnr AS doc FROM /bic/pmatnr INTO CORRESPONDING FIELDS OF TABLE keys. \
             WRITE / keys[ 3 ]-doc.",
            "PEAR",
        ),
        (
            "DO 2 TIMES. SELECT DISTINCT doc FROM /bic/aorders00 APPENDING TABLE keys. ENDDO. \
             WRITE / lines( keys ).",
            "6",
        ),
        (
            "SELECT doc, amount FROM /bic/aorders00 INTO TABLE @DATA(found). \
             WRITE / found[ doc = 'B' ]-amount.",
            "7.50",
        ),
        (
            "SELECT * FROM /bic/aorders00 INTO order. WRITE order-doc. IF sy-dbcnt = 3. EXIT. \
             ENDIF. ENDSELECT.",
            "AAB",
        ),
        (
            "SELECT COUNT(*) SUM( amount ) MAX( matnr ) FROM /bic/aorders00 INTO (@DATA(n), \
             @DATA(s), @DATA(m)). WRITE / |{ n } { s } { m }|.",
            "4 18.50 PEAR",
        ),
        (
            "SELECT COUNT( * ) FROM /bic/aorders00 WHERE doc = 'Z'. \
             WRITE / |{ sy-subrc } { sy-dbcnt }|.",
            "4 0",
        ),
    ] {
        assert_eq!(System::new().run(&format!("{START} {text}")), expected, "{text}");
    }
}

#[test]
fn a_select_in_a_loop_reads_a_large_table_once() {
    let mut system = System::new();
    let rows: String = (0..30_000).map(|row| format!("M{row:05}|G{row};")).collect();
    system.add_table("/BIC/PMATNR", "MATNR MATKL", 1, &rows);
    let text = "DATA: group TYPE /bic/oimatkl, found TYPE /bic/oimatnr.
        DO 29999 TIMES. group = |G{ sy-index }|. \
            SELECT SINGLE matnr FROM /bic/pmatnr INTO found WHERE matkl = group. ENDDO.
        WRITE / found.";
    assert_eq!((system.run(text), system.scans.get()), ("M29999".into(), 1));
}

#[test]
fn unsupported_selects_are_refused() {
    for (text, part) in [
        ("SELECT * FROM mara INTO TABLE keys.", "no table “MARA”"),
        ("SELECT * FROM /bic/aorders00 INTO TABLE keys.", "fewer components"),
        ("SELECT doc FROM /bic/aorders00 INTO TABLE keys GROUP BY doc.", "GROUP BY"),
        (
            "SELECT a~doc FROM /bic/aorders00 AS a JOIN /bic/pmatnr AS b ON a~matnr = b~matnr \
             INTO TABLE keys.",
            "JOIN",
        ),
        (
            "SELECT doc FROM /bic/aorders00 INTO TABLE keys FOR ALL ENTRIES IN keys WHERE doc \
             = 'A'.",
            "does not use the table",
        ),
    ] {
        let problems = System::new().problems(&format!("{START} {text}"));
        assert!(
            problems.len() == 1 && problems[0].message.to_string().contains(part),
            "{text}: {problems:?}"
        );
    }
}
