//! Carries a draft of the scenario's text over what has happened to the scenario since the draft was begun.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Merged {
    /// The text with the changes of both.
    Clean(String),
    /// Both have changed the same lines. This text has both versions of them, between marks that are not TOML.
    Conflicting(String),
}

/// Makes the changes from `base` to `draft` in `text`, line by line.
pub fn merge_draft(base: &str, draft: &str, text: &str) -> Merged {
    // A text area has line feeds only, whatever the file had.
    let [base, draft, text] =
        [base, draft, text].map(|text| format!("{}\n", text.replace("\r\n", "\n").trim_end()));
    match diffy::MergeOptions::new()
        .set_conflict_style(diffy::ConflictStyle::Merge)
        .merge(&base, &text, &draft)
    {
        Ok(merged) => Merged::Clean(merged),
        Err(marked) => Merged::Conflicting(
            marked
                .replace("<<<<<<< ours\n", "<<<<<<< the scenario\n")
                .replace(">>>>>>> theirs\n", ">>>>>>> your draft\n"),
        ),
    }
}
