//! The whole app: its views, its saving, and its keys.

use super::banners::banners;
use crate::keeping::use_autosave;
use gloo::events::EventListener;

use stagelab::lab::Command;

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::header::Header;
use super::story::Sidebar;
use super::transport::Transport;
use crate::chains::Chains;
use crate::dialogs::Dialogs;

use crate::flow::Board;
use crate::keeping::files_of;
use crate::page::{Page, use_page};
use crate::panels::{Editor, Monitor, QueryPanel};
use crate::state::{State, Tab};
use crate::workbench::Workbench;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: State,
}

#[component]
pub fn App(Props { state }: &Props) -> Html {
    let page = use_page();
    use_effect_with(page.clone(), |page| yew::platform::spawn_local(page.clone().start()));
    use_effect_with(state.view.title.clone(), |title| {
        gloo::utils::document().set_title(&if title.is_empty() {
            "Stagelab".into()
        } else {
            format!("{title} · Stagelab")
        });
    });
    use_autosave(&page, state);
    use_effect_with(page.clone(), |page| {
        let (window, own) = (gloo::utils::window(), page.clone());
        // Another link in the same tab changes only the fragment.
        let on_link =
            EventListener::new(&window, "hashchange", move |_| yew::platform::spawn_local(own.clone().start()));
        let page = page.clone();
        let on_key = EventListener::new(&window, "keydown", move |event| undo_by_key(&page, event.unchecked_ref()));
        move || drop((on_link, on_key))
    });
    let view = state.view.clone();
    let keeping = match &state.id {
        Some(_) if state.unsaved.is_some() => "Not saved",
        Some(_) if state.saving > 0 => "Saving…",
        Some(_) => "Saved",
        None => "",
    };
    let ondrop = page.on(move |page, event: DragEvent| {
        let files = files_of(event.data_transfer().and_then(|transfer| transfer.files()));
        let card = event
            .target_dyn_into::<web_sys::Element>()
            .and_then(|target| target.closest("[data-source]").ok().flatten());
        if !files.is_empty() {
            event.prevent_default();
            page.receive_files(files, &view, card.and_then(|card| card.get_attribute("data-source")).as_deref());
        }
    });

    let content = match &state.tab {
        _ if state.view.serial == 0 => html! { <p class="starting" role="status">{"Starting the engine…"}</p> },
        Tab::Flow => html! { <Board /> },
        Tab::Chains(chain) => html! { <Chains chain={chain.clone()} /> },
        Tab::WhatIf => html! { <Workbench variants={state.variants.clone()} /> },
        Tab::Monitor => html! { <Monitor /> },
        Tab::Query(provider) => html! { <QueryPanel provider={provider.clone()} /> },
        Tab::Text => html! { <Editor text={state.text.clone()} draft={state.draft.clone()} /> },
    };
    html! {

            <div class="app" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
                <Header tab={state.tab.name()} has_draft={state.draft.is_some()} {keeping} />
                {banners(&page, state)}
                <Sidebar inspection={state.inspection.clone()} />
                <main>{content}</main>
                <Transport />
                <Dialogs state={state.clone()} />
            </div>

    }
}

/// A text field has an undo of its own.
fn undo_by_key(page: &Page, event: &KeyboardEvent) {
    let is_typing = event
        .target_dyn_into::<web_sys::Element>()
        .is_some_and(|target| matches!(target.closest("input, textarea, dialog"), Ok(Some(_))));
    match event.key().to_lowercase().as_str() {
        _ if is_typing || !(event.ctrl_key() || event.meta_key()) => {}
        "z" => page.command(if event.shift_key() { Command::Redo } else { Command::Undo }),
        "y" => page.command(Command::Redo),
        _ => {}
    }
}
