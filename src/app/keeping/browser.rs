//! The browser's own means: storage, locks, downloads and the tab's history.

use gloo::file::ObjectUrl;
use gloo::utils::{document, window};
use js_sys::{Map, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, File, FileList, HtmlAnchorElement};

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    #[wasm_bindgen(js_name = newId)]
    pub fn new_id() -> String;
    pub fn save(id: &str, title: &str, head: &str, files: &Map, is_changed: bool) -> Promise;
    pub fn list() -> Promise;
    pub fn load(id: &str) -> Promise;
    pub fn remove(id: &str) -> Promise;
}

#[wasm_bindgen(raw_module = "./picture.js")]
extern "C" {
    pub fn picture(board: &Element, as_png: bool) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request)]
    pub fn when_released(lock: &str, then: JsValue);
    #[wasm_bindgen(js_namespace = ["navigator", "clipboard"], js_name = writeText, catch)]
    pub fn copy(text: &str) -> Result<Promise, JsValue>;
}

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.get(at))).collect()
}

/// From the address's query.
pub fn parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// `title` is cut down to a plain file name.
pub fn download(title: &str, extension: &str, contents: Blob) {
    let words: Vec<&str> = title
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
        .take(8)
        .collect();
    let url = ObjectUrl::from(gloo::file::Blob::from(contents));
    let link: HtmlAnchorElement = document().create_element("a").unwrap_throw().unchecked_into();
    link.set_href(&url);
    link.set_download(&format!("{}.{extension}", if words.is_empty() { "stagelab".into() } else { words.join("-") }));
    link.click();
    gloo::timers::callback::Timeout::new(600_000, move || drop(url)).forget();
}

/// What a reload of this tab opens. With `is_opening` it has not got to its step yet, so a tab
/// that dies on the way does not go the same way again.
pub fn remember(id: Option<&str>, is_opening: bool) {
    let state = id.map_or(JsValue::NULL, |id| format!("{}{id}", if is_opening { "!" } else { "" }).into());
    drop(window().history().and_then(|history| history.replace_state(&state, "")));
}

pub fn remembered() -> Option<(String, bool)> {
    let state = window().history().ok()?.state().ok()?.as_string()?;
    Some((state.trim_start_matches('!').into(), state.starts_with('!')))
}

/// Puts a query in place of the link in the address, once the page shows something else.
pub fn set_address(query: &str) {
    drop(window().history().and_then(|history| {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&(window().location().pathname()? + query)))
    }));
}
