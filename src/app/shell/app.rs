//! The whole app: its views, its saving, and its keys.

use super::banners::banners;
use crate::keeping::use_autosave;
use gloo::events::{EventListener, EventListenerOptions};

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::header::Header;
use super::keys::obey_key;
use super::story::Sidebar;
use super::transport::Transport;
use crate::chains::Chains;
use crate::course::Contents;
use crate::dialogs::Dialogs;

use crate::flow::Board;
use crate::keeping::files_of;
use crate::page::use_page;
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
    let latest = use_mut_ref(State::default);
    latest.replace(state.clone());
    use_effect_with(page.clone(), |page| {
        let (window, own) = (gloo::utils::window(), page.clone());
        // Another link in the same tab changes only the fragment.
        let on_link =
            EventListener::new(&window, "hashchange", move |_| yew::platform::spawn_local(own.clone().start()));
        let page = page.clone();
        let on_key = EventListener::new_with_options(
            &window,
            "keydown",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                let state = latest.borrow().clone();
                obey_key(&page, &state, event.unchecked_ref())
            },
        );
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

    let fit = if state.is_presenting { Some((65, 170)) } else { state.view.lesson.as_ref().map(|_| (80, 115)) };

    let content = match &state.tab {
        _ if state.openings == 0 => html! { <p class="starting" role="status">{"Starting the engine…"}</p> },
        Tab::Learn => html! { <Contents /> },
        // Another experiment starts with its own zoom and folds.
        Tab::Flow => html! { <Board key={state.openings} {fit} /> },
        Tab::Chains(chain) => html! { <Chains chain={chain.clone()} /> },
        Tab::WhatIf => html! { <Workbench variants={state.variants.clone()} /> },
        Tab::Monitor => html! { <Monitor /> },
        Tab::Query(provider) => html! { <QueryPanel provider={provider.clone()} /> },
        Tab::Text => html! { <Editor text={state.text.clone()} draft={state.draft.clone()} /> },
    };
    html! {

            <div class={classes!("app", (state.tab == Tab::Learn).then_some("learning"), state.is_presenting.then_some("presenting"))} {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <Header tab={state.tab.name()} has_draft={state.draft.is_some()} {keeping} is_presenting={state.is_presenting} />
            {banners(&page, state)}
            <Sidebar state={state.clone()} />
            <main>{content}</main>
            <Transport says=true />
            <Dialogs state={state.clone()} />
        </div>

    }
}
