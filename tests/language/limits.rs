//! Programs that would not end, or would fill the memory or the stack.

use stagelab::language::Formula;

use crate::frame::{end, field};
use crate::system::{CLOCK, System, rows};

#[test]
fn an_endless_loop_is_named_and_cannot_be_caught() {
    let text = "DATA n TYPE i.\nTRY.\nWHILE n < 9.\nDO 2 TIMES. n = 1. \
        ENDDO.\nENDWHILE.\nCATCH cx_root. ENDTRY.";
    let failure = end(&System::new(), text, "1").result.unwrap_err();
    assert_eq!((&*failure.label.in_english(), failure.line), ("endless loop", Some(3)));
    let events = field(&System::new(), "DOC", "DO. ENDDO.", "1; 2").events();
    assert!(events.len() == 1 && events[0].starts_with("0 abort: In line 1"), "{events:?}");
}

#[test]
fn runaway_tables_and_strings_end() {
    for text in [
        "LOOP AT RESULT_PACKAGE INTO RESULT_FIELDS.\nAPPEND RESULT_FIELDS TO RESULT_PACKAGE. \
         ENDLOOP.",
        "DATA s TYPE string VALUE 'x'. DO.\ns = s && s. ENDDO.",
        "DATA t TYPE TABLE OF string. DO.\nAPPEND repeat( val = 'x' occ = 900000 ) TO t. ENDDO.",
    ] {
        let failure = end(&System::new(), text, "1").result.unwrap_err();
        assert_eq!(
            (&*failure.label.in_english(), failure.line),
            ("out of memory", Some(2)),
            "{text}"
        );
    }
}

#[test]
fn a_loop_within_a_loop_over_three_thousand_rows_is_allowed() {
    let text = "LOOP AT RESULT_PACKAGE ASSIGNING <result_fields>.
          LOOP AT RESULT_PACKAGE INTO RESULT_FIELDS.
            IF RESULT_FIELDS-doc = <result_fields>-doc. \
                <result_fields>-amount = <result_fields>-amount + 1. ENDIF.
          ENDLOOP.
        ENDLOOP.";
    let given: String = (0..3000).map(|row| format!("{};", row % 1000)).collect();
    assert_eq!(
        end(&System::new(), text, &given).result.unwrap().rows.columns[3].bounds(),
        (300, 300)
    );
}

/// WebAssembly has a megabyte of stack, of which the engine needs some for itself.
#[test]
fn any_nesting_is_run_or_refused_within_half_a_megabyte_of_stack() {
    let check = || {
        let system = System::new();
        let fields = system.fields("QTY");
        let nest = |open: &str, inner: &str, close: &str, depth| {
            open.repeat(depth) + inner + &close.repeat(depth)
        };
        for (depth, allowed) in [(20, true), (5000, false)] {
            for value in [
                nest("( ", "1", " )", depth),
                nest("abs( ", "1", " )", depth),
                nest("|{ ", "1", " }|", depth),
                nest("1 * ", "1", "", 9 * depth),
                nest("- ", "1", "", depth),
            ] {
                let text =
                    nest("DO 1 TIMES. ", &format!("WRITE {value}."), " ENDDO.", depth.min(38));
                assert_eq!(system.problems(&text).is_empty(), allowed, "{}", &value[..20]);
            }
            assert_eq!(
                system.problems(&nest("IF 1 = 1. ", "", "ENDIF. ", depth)).is_empty(),
                allowed
            );
            assert_eq!(
                system
                    .problems(&format!("CHECK {}.", nest("NOT ( ", "1 = 1", " )", depth)))
                    .is_empty(),
                allowed
            );
            for text in [
                nest("IF(QTY > 1, 2, ", "QTY", ")", 2 * depth),
                nest("QTY + ", "1", "", 9 * depth),
                nest("NOT ", "QTY", "", depth),
            ] {
                let computed = Formula::compile(&text, &fields, &fields[0], &Default::default())
                    .map(|formula| formula.evaluate(&rows(&fields, "1; 2"), CLOCK));
                assert_eq!(computed.is_ok(), allowed, "{}", &text[..20]);
            }
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}
