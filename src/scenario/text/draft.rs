//! Merges a draft of the scenario's text with later changes of the scenario.
//!
//! While the user has a draft in the text editor, clicks elsewhere in the page go on changing the
//! scenario. The two are brought together by a three-way merge, as in version control.

use crate::message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Merged {
    /// The text with the changes of both.
    Clean(String),
    /// Both have changed the same lines. This text has both versions of them, between marks that
    /// are not TOML.
    Conflicting(String),
}

/// Makes the changes from `base` to `draft` in `text`, line by line.
pub fn merge_draft(base: &str, draft: &str, text: &str) -> Merged {
    // A text area has line feeds only, whatever the file had.
    let [base, draft, text] =
        [base, draft, text].map(|text| format!("{}\n", text.replace("\r\n", "\n").trim_end()));
    let mut options = diffy::MergeOptions::new();
    options.set_conflict_style(diffy::ConflictStyle::Merge);
    match options.merge(&base, &text, &draft) {
        Ok(merged) => Merged::Clean(merged),
        Err(marked) => {
            // The marks become part of the scenario's text, so they are data.
            let ours = format!("<<<<<<< {}\n", message!(DraftConflictScenario).in_english());
            let theirs = format!(">>>>>>> {}\n", message!(DraftConflictDraft).in_english());
            let marked = marked.replace("<<<<<<< ours\n", &ours);
            Merged::Conflicting(marked.replace(">>>>>>> theirs\n", &theirs))
        }
    }
}
