//! The address bar, and the entries of the tab's history.

use gloo::utils::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

/// A value from the address's query. One that is only named, as in `?embed`, is empty.
pub fn parameter(name: &str) -> Option<String> {
    let query = window().location().search().ok()?;
    UrlSearchParams::new_with_str(&query).ok()?.get(name)
}

pub fn number_parameter(name: &str) -> Option<usize> {
    parameter(name)?.trim().parse().ok()
}

/// Begins a new entry with this query, so that Back returns to what the page has shown so far.
pub fn navigate(query: &str) {
    if let Ok(history) = window().history()
        && let Ok(path) = window().location().pathname()
    {
        // A browser that refuses the entry only loses the way back.
        _ = history.push_state_with_url(&JsValue::NULL, "", Some(&(path + query)));
    }
}

/// Takes the query and the link out of the address, once they do not name what the page shows.
pub fn clear_address() {
    if let Ok(history) = window().history()
        && let Ok(state) = history.state()
        && let Ok(path) = window().location().pathname()
    {
        _ = history.replace_state_with_url(&state, "", Some(&path));
    }
}
