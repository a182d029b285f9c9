//! A draft of the text is carried over what has happened to the scenario since it was begun.

use stagelab::scenario::{Merged, Scenario, merge_draft};

const BASE: &str = "format = 1\ntitle = \"Old\"\n\n[[step]]\nwait = \"1s\"\n";
const LATER: &str = "\n[[step]]\nwait = \"2s\"\n";

#[test]
fn changes_in_different_lines_are_both_kept_whatever_the_line_breaks() {
    let draft = BASE.replace("Old", "New");
    for line_break in ["\n", "\r\n"] {
        let [base, text] = [BASE.into(), format!("{BASE}{LATER}")]
            .map(|text: String| text.replace('\n', line_break));
        assert_eq!(merge_draft(&base, &draft, &text), Merged::Clean(format!("{draft}{LATER}")));
    }
}

#[test]
fn changes_in_the_same_line_are_both_shown_in_a_text_that_cannot_be_applied() {
    let merged = merge_draft(BASE, &BASE.replace("Old", "Mine"), &BASE.replace("Old", "Later"));
    let Merged::Conflicting(text) = merged else { panic!("{merged:?}") };
    assert!(text.contains(
        "<<<<<<< the scenario\ntitle = \"Later\"\n=======\ntitle = \"Mine\"\n>>>>>>> your draft\n"
    ));
    assert!(Scenario::parse(&text, &[]).is_err());
}
