//! The ways out: a link, the experiment as one file, the scenario alone, and the diagram.

use stagelab::lab::Command;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::browser::download;
use super::copy_button::CopyButton;
use super::link::Link;
use super::link_data::link_data;
use super::{joined, use_link};
use crate::dialogs::{Dialog, Frame, choice};
use crate::flow::{DiagramFormat, diagram_file, is_diagram_shown};
use crate::page::{Page, use_page};
use crate::state::{Action, State};
use crate::widgets::notes;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: State,
}

#[component]
pub fn Share(Props { state }: &Props) -> Html {
    let page = use_page();
    let link = use_link(state);
    let title = state.view.title.clone();
    let whole = state.snapshot().to_whole();
    let linking = match &link {
        None => html! { <p class="muted" role="status">{ "Making the link…" }</p> },
        Some(Link { address: None, .. }) => {
            notes(&["This scenario is too long for a link. Send it as a file."])
        }
        Some(link @ Link { address: Some(address), .. }) => html! {
            <>
                <div class="line copying">
                    <input
                        aria-label="Link"
                        type="url"
                        readonly=true
                        value={address.clone()}
                        onfocus={|event: FocusEvent| event.target_unchecked_into::<web_sys::HtmlInputElement>().select()}
                    />
                    <CopyButton label="Copy the link" text={address.clone()} />
                </div>
                <p class="muted">
                    { "The link itself holds the scenario with its typed rows, and this step and view. No server sees it." }
                </p>
                { link_data(link) }
            </>
        },
    };
    let saving = |extension: &'static str, contents: web_sys::Blob| {
        let title = title.clone();
        Callback::from(move |_| download(&title, extension, contents.clone()))
    };
    let drawing = |format: DiagramFormat| {
        let state = state.clone();
        page.on(move |page, _| spawn_local(download_diagram(page.clone(), state.clone(), format)))
    };
    html! {
        <Frame title="Share or download">
            { linking }
            if state.view.lesson.as_ref().is_some_and(|own| own.start < state.view.length) {
                <div class="callout">
                    <p>{ "It has your own steps in this lesson too." }</p>
                    <button
                        type="button"
                        onclick={page.commanding(Command::StartOver { shows_solution: false })}
                    >
                        { "Take them out, for learners" }
                    </button>
                </div>
            }
            <div
                class="choices"
            >
                { choice("The experiment", "One file with the variants and your data files, whole", saving("stagelab", whole.to_file())) }
                { choice("The scenario", "Its TOML text alone", saving("toml", joined(state.work.latest_text(), &[]))) }
                if is_diagram_shown() {
                    { choice("The diagram as SVG", "For documents", drawing(DiagramFormat::Svg)) }
                    { choice("The diagram as PNG", "For slides and chats", drawing(DiagramFormat::Png)) }
                }
                if page.is_on_the_web() {
                    { choice("Embed…", "A live demo in your own page", page.opening(Dialog::Embed)) }
                }
                { choice(if state.view.lesson.is_some() { "Edit the lesson…" } else { "Make a lesson…" }, "Goals and hints, to hand out as a link", page.opening(Dialog::Lesson)) }
            </div>
        </Frame>
    }
}

async fn download_diagram(page: Page, state: State, format: DiagramFormat) {
    match diagram_file(&page, &state.view, &state.place.settings, format).await {
        Ok(file) => download(&state.view.title, format.extension(), file),
        Err(notice) => page.dispatch(Action::Open(Dialog::Notice(notice))),
    }
}
