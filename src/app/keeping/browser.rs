//! The browser's own means: storage, locks, the clipboard and downloads.

use gloo::file::ObjectUrl;
use gloo::utils::{document, window};
use js_sys::{Map, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, File, FileList, HtmlAnchorElement};

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    #[wasm_bindgen(js_name = newId)]
    pub fn new_id() -> String;
    pub fn save(
        id: &str,
        title: Option<&str>,
        head: &str,
        files: &Map,
        is_changed: bool,
    ) -> Promise;
    pub fn list() -> Promise;
    pub fn load(id: &str, goes_on: bool) -> Promise;
    pub fn remove(id: &str) -> Promise;
    #[wasm_bindgen(js_name = isPersistent)]
    pub fn is_persistent() -> Promise;
}

#[wasm_bindgen(raw_module = "./copies.js")]
extern "C" {
    #[wasm_bindgen(js_name = makeCopy)]
    pub fn make_copy(file: &Blob) -> Promise;
    #[wasm_bindgen(js_name = copyOrOriginal)]
    pub fn copy_or_original(file: &Blob) -> Blob;
}

#[wasm_bindgen(raw_module = "./theme.js")]
extern "C" {
    #[wasm_bindgen(js_name = switchTheme)]
    pub fn switch_theme();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request)]
    pub fn when_released(lock: &str, then: JsValue);
    #[wasm_bindgen(js_namespace = ["navigator", "clipboard"], js_name = writeText, catch)]
    pub fn write_to_clipboard(text: &str) -> Result<Promise, JsValue>;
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
    link.set_download(&format!(
        "{}.{extension}",
        if words.is_empty() { "stagelab".into() } else { words.join("-") }
    ));
    link.click();
    gloo::timers::callback::Timeout::new(600_000, move || drop(url)).forget();
}
