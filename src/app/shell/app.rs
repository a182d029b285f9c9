//! The whole app: its views, its saving, and its keys.

use super::banners::banners;
use crate::keeping::{use_autosave, use_tab_history};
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
    use_tab_history(state);
    let latest = use_mut_ref(State::default);
    latest.replace(state.clone());
    use_effect_with(page.clone(), |page| {
        let (window, own) = (gloo::utils::window(), page.clone());
        // Back and Forward stay within the page, and so does another link, which changes only the fragment.
        let on_link = EventListener::new(&window, "popstate", move |_| {
            yew::platform::spawn_local(own.clone().start())
        });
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
    let keeping = state.saving.status(&state.snapshot());
    let ondrop = page.on(move |page, event: DragEvent| {
        let files = files_of(event.data_transfer().and_then(|transfer| transfer.files()));
        let card = event
            .target_dyn_into::<web_sys::Element>()
            .and_then(|target| target.closest("[data-source]").ok().flatten());
        if !files.is_empty() {
            event.prevent_default();
            page.receive_files(
                files,
                &view,
                card.and_then(|card| card.get_attribute("data-source")).as_deref(),
            );
        }
    });

    let fit = if state.is_presenting {
        Some((65, 170))
    } else {
        state.view.lesson.as_ref().map(|_| (80, 115))
    };

    let content = match &state.place.tab {
        _ if state.is_opening() && state.crash.is_some() => {
            html! { <p class="starting">{ "The experiment has not opened." }</p> }
        }
        _ if state.openings == 0 => {
            html! { <p class="starting" role="status">{ "Starting the engine…" }</p> }
        }
        _ if state.is_opening() => html! { <p class="starting" role="status">{ "Opening…" }</p> },
        Tab::Learn => html! { <Contents /> },
        Tab::Flow => html! { <Board {fit} /> },
        Tab::Chains => html! { <Chains /> },
        Tab::WhatIf => html! { <Workbench variants={state.work.variants.clone()} /> },
        Tab::Monitor => html! { <Monitor /> },
        Tab::Query => html! { <QueryPanel /> },
        Tab::Text => {
            html! { <Editor text={state.work.text.clone()} draft={state.work.draft.clone()} /> }
        }
    };
    html! {
        <div
            class={classes!("app", (state.place.tab == Tab::Learn).then_some("learning"), state.is_presenting.then_some("presenting"))}
            {ondrop}
            ondragover={|event: DragEvent| event.prevent_default()}
        >
            <Header
                tab={state.place.tab.name()}
                has_draft={state.work.draft.is_some()}
                {keeping}
                is_presenting={state.is_presenting}
            />
            { banners(&page, state) }
            <Sidebar state={state.clone()} />
            <main>{ content }</main>
            <Transport says=true />
            <Dialogs state={state.clone()} />
        </div>
    }
}
