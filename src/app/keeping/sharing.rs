//! The ways out: a link, the experiment as one file, the scenario alone, and the diagram.

use stagelab::lab::Command;
use stagelab::scenario::{MAX_INFLATED_BYTES, to_fragment};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::browser::{copy, download, picture};
use super::whole::{Whole, bytes_of, joined};
use crate::dialogs::{Dialog, Frame, choice};
use crate::page::use_page;
use crate::state::State;
use crate::widgets::notes;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: State,
}

/// The link, if one can hold the scenario, and whether it has the data files too.
pub async fn link(site: &str, mut whole: Whole) -> (Option<String>, bool) {
    (whole.experiment.variants, whole.experiment.draft) = (Vec::new(), None);
    let (file, address) = (whole.to_file(), |fragment: String| format!("{site}#{fragment}"));
    // Data packs to a tenth at best, so more than this is not worth the wait.
    if file.size() < MAX_INFLATED_BYTES as f64 / 20.0
        && let Some(fragment) = bytes_of(&file).await.ok().and_then(|bytes| to_fragment(&bytes))
    {
        return (Some(address(fragment)), true);
    }
    whole.experiment.files.clear();
    (to_fragment(whole.experiment.head().as_bytes()).map(address), whole.files.is_empty())
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub label: &'static str,
    pub text: String,
}

#[component]
pub fn CopyButton(CopyProps { label, text }: &CopyProps) -> Html {
    let copied = use_state(|| None);
    let (setter, own) = (copied.setter(), text.clone());
    let onclick = move |_| setter.set(copy(&own).ok().map(|_| own.clone()));
    html! { <button type="button" class="primary" {onclick}>{if copied.as_ref() == Some(text) { "Copied" } else { label }}</button> }
}

#[component]
pub fn Share(Props { state }: &Props) -> Html {
    let (page, made) = (use_page(), use_state(|| None));
    let (whole, setter, title) = (Whole::of_page(&page, state), made.setter(), state.view.title.clone());
    let (own, site) = (whole.clone(), page.engine.host.site());
    use_effect_with((state.text.clone(), state.view.now.step), |_| {
        spawn_local(async move { setter.set(Some(link(&site, own).await)) })
    });
    let Some((link, is_complete)) = (*made).clone() else { return Html::default() };

    let warning = match (&link, is_complete) {
        (None, _) => Some("This scenario is too long for a link. Send it as a file.".to_owned()),
        (_, false) => Some("The data files are too big for a link, so it asks its reader for them. The experiment's file has everything.".into()),
        _ => None,
    };
    let saving = |extension: &'static str, contents: web_sys::Blob| {
        let title = title.clone();
        Callback::from(move |_| download(&title, extension, contents.clone()))
    };
    let board = gloo::utils::document().query_selector(".board").ok().flatten();
    let drawing = |extension: &'static str| {
        let (title, board) = (title.clone(), board.clone());
        Callback::from(move |_| {
            let (title, drawn) =
                (title.clone(), board.as_ref().map(|board| JsFuture::from(picture(board, extension == "png"))));
            drawn.into_iter().for_each(|drawn| {
                let title = title.clone();
                spawn_local(async move {
                    drawn.await.into_iter().for_each(|blob| download(&title, extension, blob.unchecked_into()))
                });
            });
        })
    };
    html! {
        <Frame title="Share or download">
            if let Some(link) = link {
                <div class="line">
                    <input aria-label="Link" type="url" readonly=true value={link.clone()} onfocus={|event: FocusEvent| event.target_unchecked_into::<web_sys::HtmlInputElement>().select()} />
                    <CopyButton label="Copy the link" text={link} />
                </div>
                <p class="muted">{"The link itself holds the scenario, with this step and view. No server sees it."}</p>
            }
            if state.view.lesson.as_ref().is_some_and(|own| own.start < state.view.length) {
                <div class="callout"><p>{"It has your own steps in this lesson too."}</p><button type="button" onclick={page.commanding(Command::StartOver { shows_solution: false })}>{"Take them out, for learners"}</button></div>
            }
            {notes(warning.as_slice())}
            <div class="choices">
                {choice("The experiment", "One file with the data and the variants", saving("stagelab", whole.to_file()))}
                {choice("The scenario", "Its TOML text alone", saving("toml", joined(state.latest_text(), &[])))}
                if board.is_some() {
                    {choice("The diagram as SVG", "For documents", drawing("svg"))}
                    {choice("The diagram as PNG", "For slides and chats", drawing("png"))}
                }
                if page.is_on_the_web() { {choice("Embed…", "A live demo in your own page", page.opening(Dialog::Embed))} }
                {choice(if state.view.lesson.is_some() { "Edit the lesson…" } else { "Make a lesson…" }, "Goals and hints, to hand out as a link", page.opening(Dialog::Lesson))}
            </div>
        </Frame>
    }
}
