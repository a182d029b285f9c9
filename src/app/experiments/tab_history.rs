//! What each entry of the tab's history shows, so that a reload and the browser's Back bring that
//! back. The entry's state is a text:
//!
//! ```text
//! 1234-56-789         the id of a save
//! ⏎stagelab 2 …       a line break and the head of an experiment that has no save
//! !1234-56-789        either of them, while the engine is still on its way to the user's step
//! ```

use gloo::utils::window;
use stagelab::scenario::Experiment;
use yew::prelude::*;

use crate::state::PageState;

/// Browsers limit what an entry holds, so a longer scenario is only opened again from its address.
const MAX_TEXT_BYTES: usize = 200_000;
const OPENING_MARK: char = '!';
const UNSAVED_MARK: char = '\n';

pub struct HistoryEntry {
    pub contents: HistoryContents,
    /// The engine never got to the user's step. A tab that died on the way must not go that way
    /// again.
    pub was_opening: bool,
}

pub enum HistoryContents {
    Save(String),
    /// An example or a link that the user has only looked at, and which so has no save.
    Unsaved(Box<Experiment>),
    Unknown,
}

impl HistoryEntry {
    pub fn present() -> HistoryEntry {
        let state = window().history().and_then(|history| history.state()).unwrap_or_default();
        let text = state.as_string().unwrap_or_default();
        let rest = text.trim_start_matches(OPENING_MARK);
        let contents = match rest.strip_prefix(UNSAVED_MARK) {
            Some(head) => match Experiment::read(head.as_bytes()) {
                Ok(experiment) => HistoryContents::Unsaved(experiment.into()),
                Err(_) => HistoryContents::Unknown,
            },
            None if rest.is_empty() => HistoryContents::Unknown,
            None => HistoryContents::Save(rest.into()),
        };
        HistoryEntry { contents, was_opening: text.starts_with(OPENING_MARK) }
    }
}

/// Keeps the present entry in step with the screen.
#[hook]
pub fn use_tab_history(state: &PageState) {
    let id = state.save.id.clone();
    let is_opening = state.is_opening() && state.place.step > 0;
    let fits = state.work.text.len() <= MAX_TEXT_BYTES;
    let unsaved = (id.is_none() && fits).then(|| state.snapshot());

    // Browsers also limit how often an entry may change, so the beats of a step are left out.
    let is_skipped = state.work.text.is_empty() || (unsaved.is_some() && state.view.paced);
    // Each opening may have begun a new entry, which needs the text even if that is the same.
    let entry = (!is_skipped).then_some((id, is_opening, unsaved, state.openings_begun));
    use_effect_with(entry, |entry| {
        let Some((id, is_opening, unsaved, _)) = entry else { return };
        let mut text = String::new();
        if *is_opening {
            text.push(OPENING_MARK);
        }
        if let Some(id) = id {
            text += id;
        } else if let Some(snapshot) = unsaved {
            text.push(UNSAVED_MARK);
            text += &snapshot.to_experiment().head();
        }
        _ = window().history().and_then(|history| history.replace_state(&text.into(), ""));
    });
}
