//! The saved experiments in the browser's IndexedDB, through `store.js`.
//!
//! A save has an id, a *head* (the experiment without the bytes of its files) and its data files.

use js_sys::{Array, Map, Promise};
use stagelab::files::Unreadable;
use stagelab::message;
use stagelab::message::Message;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::blobs::{DataFile, entries};

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    #[wasm_bindgen(js_name = newId)]
    pub fn new_id() -> String;
    /// Resolves to the id under which it was stored, or to nothing if another tab has changed it.
    pub fn save(
        id: &str,
        title: Option<&str>,
        head: &str,
        files: &Map,
        is_changed: bool,
    ) -> Promise;
    pub fn remove(id: &str) -> Promise;
    #[wasm_bindgen(js_name = list)]
    fn request_list() -> Promise;
    #[wasm_bindgen(js_name = load)]
    fn request_save(id: &str, goes_on: bool) -> Promise;
    #[wasm_bindgen(js_name = isPersistent)]
    fn request_persistence() -> Promise;
}

#[derive(Clone, PartialEq)]
pub struct ListedSave {
    pub id: String,
    pub title: String,
    /// As the browser writes it for the user's locale.
    pub date: String,
}

/// Newest first. A storage that does not answer has none.
pub async fn list() -> Vec<ListedSave> {
    let Ok(all) = JsFuture::from(request_list()).await else { return Vec::new() };
    let all: Vec<(String, String, String)> =
        serde_wasm_bindgen::from_value(all).unwrap_or_default();
    all.into_iter().map(|(id, title, date)| ListedSave { id, title, date }).collect()
}

/// A save's head and files. With `goes_on`, this tab's next changes build on them.
pub async fn load(id: &str, goes_on: bool) -> Result<(String, Vec<DataFile>), Unreadable> {
    let Ok(pair) = JsFuture::from(request_save(id, goes_on)).await else {
        return Err(Unreadable::new(message!(SaveIsGone), Message::default()));
    };
    let pair = Array::from(&pair);
    let head = pair.get(0).as_string().unwrap_or_default();
    Ok((head, entries(&pair.get(1).unchecked_into())))
}

/// Whether the browser has agreed never to clear the storage by itself.
pub async fn is_persistent() -> bool {
    JsFuture::from(request_persistence()).await.is_ok_and(|answer| answer.is_truthy())
}
