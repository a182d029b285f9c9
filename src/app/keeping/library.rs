//! All that can be opened: the user's saved experiments, the examples and the templates.

use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::browser::{download, list, remove, set_address};
use super::opening::stored;
use super::whole::{Whole, joined};
use crate::dialogs::{Frame, choice};
use crate::examples::{EXAMPLES, Example, TEMPLATES};
use crate::forms::FileButton;
use crate::page::{use_page, use_view};
use crate::state::Action;
use crate::widgets::Icon;

/// A save's id, title and date.
type Listed = (String, String, String);

/// The saves, but for attempts at the course's lessons.
pub async fn experiments() -> Vec<Listed> {
    let all = JsFuture::from(list()).await.ok().and_then(|all| serde_wasm_bindgen::from_value(all).ok());
    let all: Vec<Listed> = all.unwrap_or_default();
    all.into_iter().filter(|save| !crate::course::is_attempt(&save.0)).collect()
}

#[component]
pub fn Library() -> Html {
    let (page, view, saves, doomed) =
        (use_page(), use_view(), use_state(Vec::<Listed>::new), use_state(|| None::<String>));
    let setter = saves.setter();
    use_effect_with((*doomed).clone(), |_| {
        spawn_local(async move { setter.set(experiments().await) });
    });
    let example = |example: &'static Example| {
        choice(
            example.title(),
            example.topic,
            page.on(|page, _| page.open(Whole::of_text(example.text, example.step), false)),
        )
    };
    let save = |(id, title, date): &Listed| {
        let title = if title.is_empty() { "Untitled" } else { title };
        let ([opened, fetched, marked, removed], name, [asking, asked]) =
            ([(); 4].map(|()| id.clone()), title.to_owned(), [(); 2].map(|()| doomed.setter()));
        let reopen = page.on(move |page, _| {
            let (page, id) = (page.clone(), opened.clone());
            set_address("");
            page.dispatch(Action::Close(0));
            spawn_local(async move { _ = page.reopen(id, false).await });
        });
        let fetch = move |_| {
            let (id, name) = (fetched.clone(), name.clone());
            spawn_local(async move {
                if let Ok((head, mut files)) = stored(&id).await {
                    // The files go in the order that the head lists them. A damaged one gets all there are.
                    let whole = stagelab::scenario::Experiment::read(head.as_bytes()).map(|mut experiment| {
                        files.retain(|file| experiment.files.iter().any(|own| own.0 == file.0));
                        experiment.files =
                            files.iter().map(|(name, file)| (name.clone(), file.size() as u64)).collect();
                        experiment.head()
                    });
                    download(&name, "stagelab", joined(&whole.unwrap_or(head), &files));
                }
            });
        };
        let delete = move |_| {
            drop(remove(&removed));
            asked.set(None);
        };
        html! {
            <li key={id.as_str()}>
                {choice(title, date, reopen)}
                if doomed.as_ref() == Some(id) { <button type="button" onclick={delete}>{"Delete for good"}</button> } else {
                    {Icon::Download.button(format!("Download {title}"), fetch.into())}
                    {Icon::Cross.button(format!("Delete {title}"), Callback::from(move |_| asking.set(Some(marked.clone()))))}
                }
            </li>
        }
    };
    let onpick = page.on(move |page, files| {
        page.dispatch(Action::Close(0));
        page.receive_files(files, &view, None);
    });
    html! {
        <Frame title="Open" wide=true>
            <div class="buttons"><FileButton label="Choose files" multiple=true {onpick} /><span class="muted">{"CSV, Excel, an SAP list, a scenario or an experiment. Or drop it on the page."}</span></div>
            if !saves.is_empty() { <h3>{"Your experiments, saved in this browser"}</h3><ul class="saves">{for saves.iter().map(save)}</ul> }
            <h3>{"Examples"}</h3>
            <div class="choices">{for EXAMPLES.iter().map(example)}</div>
            <h3>{"Start your own"}</h3>
            <div class="choices">{for TEMPLATES.iter().map(example)}</div>
        </Frame>
    }
}
