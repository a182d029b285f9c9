//! Saves the experiment as the user goes, from their first change on.

use gloo::events::EventListener;
use js_sys::{Map, Reflect};
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use super::browser::{new_id, save};
use super::{SaveResult, SaveStatus};
use crate::page::Page;
use crate::snapshot::Snapshot;
use crate::state::{Action, State};

#[hook]
pub fn use_autosave(page: &Page, state: &State) {
    let snapshot = state.snapshot();
    let is_due =
        !snapshot.work.text.is_empty() && state.saving.status(&snapshot) != SaveStatus::Needless;
    let is_changed = state.saving.has_changed(&snapshot.work);
    // While an experiment opens, the view may still be that of the one before.
    let title = (!state.is_opening()).then(|| state.view.title.clone());
    let saver = page.clone();
    let due = is_due.then(|| (state.saving.id.clone(), title, snapshot));
    use_effect_with((due, state.saving.retries), move |(due, _)| match due {
        Some((Some(id), title, snapshot)) => {
            store(saver, id.clone(), title.as_deref(), snapshot.clone(), is_changed)
        }
        Some((None, ..)) => saver.dispatch(Action::Identify(new_id())),
        None => {}
    });
    use_effect_with(page.clone(), |page| {
        let page = page.clone();
        let listener =
            EventListener::new(&gloo::utils::window(), "stagelab-overtaken", move |event| {
                let id = Reflect::get(event, &"detail".into())
                    .unwrap_or_default()
                    .as_string()
                    .unwrap_or_default();
                page.dispatch(Action::Saved(id, SaveResult::Overtaken));
            });
        move || drop(listener)
    });
}

fn store(page: Page, id: String, title: Option<&str>, snapshot: Snapshot, is_changed: bool) {
    let files = Map::new();
    for (name, file) in snapshot.work.files.iter() {
        files.set(&name.into(), file);
    }
    let saving = JsFuture::from(save(
        &id,
        title,
        &snapshot.to_whole().experiment.head(),
        &files,
        is_changed,
    ));
    yew::platform::spawn_local(async move {
        let result = match saving.await {
            Ok(stored_as) => stored_as
                .as_string()
                .map_or(SaveResult::Overtaken, |id| SaveResult::Stored(id, snapshot)),
            Err(cause) => SaveResult::Failed(cause.as_string().unwrap_or_default()),
        };
        page.dispatch(Action::Saved(id, result));
    });
}
