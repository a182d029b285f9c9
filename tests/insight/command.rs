//! `stagelab compare`: its output and exit status.

use std::process::Command;

const FULL: &str = "www/rules/dtp-full-doubles-a-cube.toml";

fn compare(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_stagelab"))
        .args(["compare", FULL])
        .args(arguments)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn prints_the_difference() {
    let (status, text) = compare(&["--set", "dtp.TO_CUBE.mode=delta"]);
    assert_eq!(status, 1);
    assert!(
        text.starts_with("CUBE has QTY 15 in the variant, against QTY 25.\nStep 4 is the first"),
        "{text}"
    );
    assert!(
        text.contains("CUBE.f: 1 row only in the base (-), 0 only in the variant (+)"),
        "{text}"
    );
}

#[test]
fn tells_sameness_and_mistakes_by_its_status() {
    assert_eq!(compare(&[FULL]).0, 0);
    assert_eq!(compare(&["--set", "dtp.TO_CUBE.mode=delta", "--steps", "3"]).0, 0);
    for arguments in [&["--set", "dtp.TO_CUBE.mode=half"][..], &["missing.toml"], &[]] {
        assert_eq!(compare(arguments).0, 2);
    }
}

#[test]
fn names_the_setting_that_has_a_bad_value() {
    assert!(compare(&["--set", "dtp.TO_CUBE.mode=half"]).1.contains("`mode` cannot be “half”"));
}
