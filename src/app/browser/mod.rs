//! The browser's own means, as plain functions: its address bar, files, storage and clipboard.
//! Nothing here knows of the page's state.

mod address;
mod blobs;
pub mod store;

pub use address::{clear_address, navigate, number_parameter, parameter};
pub use blobs::{
    DataFile, bytes_of, checksum_of, copy_or_original, download, entries, files_of, joined,
    make_copy, text_of,
};

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlInputElement, HtmlTextAreaElement, InputEvent};
use yew::TargetCast;

#[wasm_bindgen(raw_module = "./theme.js")]
extern "C" {
    #[wasm_bindgen(js_name = switchTheme)]
    pub fn switch_theme();
}

#[wasm_bindgen]
extern "C" {
    /// Calls `then` once nobody else holds the Web Lock of this name.
    #[wasm_bindgen(js_namespace = ["navigator", "locks"], js_name = request)]
    pub fn when_released(lock: &str, then: JsValue);

    #[wasm_bindgen(js_namespace = ["navigator", "clipboard"], js_name = writeText, catch)]
    pub fn write_to_clipboard(text: &str) -> Result<Promise, JsValue>;
}

pub fn matches_media(query: &str) -> bool {
    let list = gloo::utils::window().match_media(query).ok().flatten();
    list.is_some_and(|list| list.matches())
}

/// The text of the input or text area that an event came from.
pub fn typed(event: InputEvent) -> String {
    match event.target_dyn_into::<HtmlTextAreaElement>() {
        Some(area) => area.value(),
        None => event.target_unchecked_into::<HtmlInputElement>().value(),
    }
}
