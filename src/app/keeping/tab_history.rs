//! What each entry of the tab's history shows, so that a reload and the browser's Back bring that back.

use gloo::utils::window;
use stagelab::scenario::Experiment;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::state::State;

/// Browsers limit what an entry holds, so a longer scenario is only opened again from its address.
const MAX_TEXT_BYTES: usize = 200_000;

pub enum Shown {
    Save(String),
    /// An example or a link that the user has only looked at, and which so has no save.
    Unsaved(Box<Experiment>),
    Unknown,
}

pub struct Remembered {
    pub shown: Shown,
    /// It never got to its step. A tab that died on the way must not go the same way again.
    pub was_opening: bool,
}

/// An entry is `!` while it opens, and then a save's id, or a line break and an experiment's head.
pub fn remembered() -> Remembered {
    let entry = window().history().and_then(|history| history.state()).unwrap_or_default();
    let entry = entry.as_string().unwrap_or_default();
    let rest = entry.trim_start_matches('!');
    let shown = match rest.strip_prefix('\n') {
        Some(head) => Experiment::read(head.as_bytes())
            .map_or(Shown::Unknown, |read| Shown::Unsaved(read.into())),
        None if rest.is_empty() => Shown::Unknown,
        None => Shown::Save(rest.into()),
    };
    Remembered { shown, was_opening: entry.starts_with('!') }
}

/// Keeps the present entry in step with the screen.
#[hook]
pub fn use_tab_history(state: &State) {
    let id = state.saving.id.clone();
    let is_opening = state.is_opening() && state.place.step > 0;
    let unsaved =
        (id.is_none() && state.work.text.len() <= MAX_TEXT_BYTES).then(|| state.snapshot());
    // Browsers also limit how often an entry may change, so the beats of a running step are left out.
    let is_skipped = state.work.text.is_empty() || (unsaved.is_some() && state.view.paced);
    use_effect_with((!is_skipped).then_some((id, is_opening, unsaved, state.visits)), |entry| {
        let Some((id, is_opening, unsaved, _)) = entry else { return };
        let head =
            unsaved.as_ref().map(|snapshot| format!("\n{}", snapshot.to_whole().experiment.head()));
        let entry = format!(
            "{}{}",
            if *is_opening { "!" } else { "" },
            id.clone().or(head).unwrap_or_default()
        );
        drop(window().history().and_then(|history| history.replace_state(&entry.into(), "")));
    });
}

/// Begins a new entry with this query, so that Back returns to what the page has shown so far.
pub fn navigate(query: &str) {
    drop(window().history().and_then(|history| {
        history.push_state_with_url(
            &JsValue::NULL,
            "",
            Some(&(window().location().pathname()? + query)),
        )
    }));
}

/// Takes the query and the link out of the address, once they no longer name what the page shows.
pub fn clear_address() {
    drop(window().history().and_then(|history| {
        history.replace_state_with_url(
            &history.state()?,
            "",
            Some(&window().location().pathname()?),
        )
    }));
}
