//! Saves the experiment as the user goes, from their first change on.

use gloo::events::EventListener;
use js_sys::{Map, Reflect};
use stagelab::message;
use stagelab::message::Message;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::store;
use crate::page::Page;
use crate::state::{PageAction, PageState, SaveResult, SaveStatus, Snapshot};

/// What goes to the store. A save is made whenever this changes.
#[derive(Clone, PartialEq)]
struct DueSave {
    id: Option<String>,
    /// Missing while an experiment opens, when the view may still be that of the one before.
    title: Option<String>,
    snapshot: Snapshot,
    retries: usize,
}

#[hook]
pub fn use_autosave(page: &Page, state: &PageState) {
    let snapshot = state.snapshot();
    let is_due =
        !snapshot.work.text.is_empty() && state.save.status(&snapshot) != SaveStatus::Needless;
    let is_changed = state.save.has_changed(&snapshot.work);
    let due = is_due.then(|| DueSave {
        id: state.save.id.clone(),
        title: (!state.is_opening()).then(|| state.view.title.clone()),
        snapshot,
        retries: state.save.retries,
    });
    let saver = page.clone();
    use_effect_with(due, move |due| {
        if let Some(due) = due {
            save(saver, due.clone(), is_changed);
        }
    });

    // `store.js` raises this event when another tab has changed a save.
    use_effect_with(page.clone(), |page| {
        let page = page.clone();
        let on_overtaken = move |event: &Event| {
            let id = Reflect::get(event, &"detail".into()).unwrap_or_default().as_string();
            page.dispatch(PageAction::Saved(id.unwrap_or_default(), SaveResult::Overtaken));
        };
        let listener =
            EventListener::new(&gloo::utils::window(), "stagelab-overtaken", on_overtaken);
        move || drop(listener)
    });
}

/// `is_changed` is false if only the user's place has changed, and not their work.
fn save(page: Page, DueSave { id, title, snapshot, .. }: DueSave, is_changed: bool) {
    // Getting an id changes the state, which makes the save due again.
    let Some(id) = id else { return page.dispatch(PageAction::Identify(store::new_id())) };

    let files = Map::new();
    for (name, file) in snapshot.work.files.iter() {
        files.set(&name.into(), file);
    }
    let head = snapshot.to_experiment().head();
    let outcome = JsFuture::from(store::save(&id, title.as_deref(), &head, &files, is_changed));
    spawn_local(async move {
        let result = match outcome.await.map(|stored_as| stored_as.as_string()) {
            Ok(Some(stored_as)) => SaveResult::Stored(stored_as, snapshot),
            Ok(None) => SaveResult::Overtaken,
            Err(error) => SaveResult::Failed(why_refused(&error)),
        };
        page.dispatch(PageAction::Saved(id, result));
    });
}

fn why_refused(error: &JsValue) -> Message {
    match Reflect::get(error, &"name".into()).is_ok_and(|name| name == "QuotaExceededError") {
        true => message!(SaveFailedStorageIsFull),
        false => message!(SaveFailedStorageIsBlocked),
    }
}
