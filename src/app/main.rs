//! The page. It draws the views that the worker sends and holds no BW rule of its own.

mod chains;
mod course;
mod dialogs;
mod engine;
mod examples;
mod flow;
mod forms;
mod host;
mod keeping;
mod page;
mod panels;
mod shell;
mod snapshot;
mod state;
mod transformation;
mod view_settings;
mod widgets;
mod workbench;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Mounted(yew::AppHandle<shell::Root>);

#[wasm_bindgen]
impl Mounted {
    /// Takes it out of the page and ends its worker.
    pub fn close(self) {
        self.0.destroy();
    }
}

/// Shows the embedded view that `options` describe, or else what the address names.
#[wasm_bindgen]
pub fn mount(
    root: web_sys::Element,
    host: host::Host,
    options: JsValue,
) -> Result<Mounted, JsValue> {
    let options: Option<shell::EmbedOptions> = serde_wasm_bindgen::from_value(options)?;
    Ok(Mounted(
        yew::Renderer::with_root_and_props(root, shell::RootProps { host, options }).render(),
    ))
}

fn main() {
    stagelab::message::add_catalogue(include_str!(concat!(env!("OUT_DIR"), "/page.ftl")).into());
}
