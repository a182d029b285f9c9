//! All that can be opened: the user's saved experiments, the examples and the templates.

use wasm_bindgen_futures::JsFuture;
use yew::platform::spawn_local;
use yew::prelude::*;

use super::SaveResult;
use super::browser::{download, is_persistent, list, remove};
use super::opening::stored;
use super::whole::{Whole, joined};
use crate::dialogs::{Frame, choice};
use crate::examples::{EXAMPLES, Example, TEMPLATES};
use crate::forms::FileButton;
use crate::page::{use_page, use_view};
use crate::snapshot::Snapshot;
use crate::state::Action;
use crate::widgets::Icon;

/// A save's id, title and date.
type Listed = (String, String, String);

/// The saves, but for attempts at the course's lessons.
pub async fn experiments() -> Vec<Listed> {
    let all =
        JsFuture::from(list()).await.ok().and_then(|all| serde_wasm_bindgen::from_value(all).ok());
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
    let is_persisted = use_state(|| true);
    let set_persisted = is_persisted.setter();
    use_effect_with((), |()| {
        spawn_local(async move {
            set_persisted.set(JsFuture::from(is_persistent()).await.is_ok_and(|is| is.is_truthy()))
        });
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
            page.dispatch(Action::Close(0));
            spawn_local(page.clone().open_save(opened.clone()));
        });
        let fetch = move |_| {
            let (id, name) = (fetched.clone(), name.clone());
            spawn_local(async move {
                let Ok((head, files)) = stored(&id, false).await else { return };
                let file = match Whole::of_stored(&head, files.clone()) {
                    Ok(whole) => Snapshot::of(whole).to_whole().to_file(),
                    // A damaged one is given as it is, with all the files there are.
                    Err(_) => joined(&head, &files),
                };
                download(&name, "stagelab", file);
            });
        };
        let delete = page.on(move |page, _| {
            drop(remove(&removed));
            page.dispatch(Action::Saved(removed.clone(), SaveResult::Deleted));
            asked.set(None);
        });
        html! {
            <li key={id.as_str()}>
                { choice(title, date, reopen) }
                if doomed.as_ref() == Some(id) {
                    <button type="button" onclick={delete}>{ "Delete for good" }</button>
                } else {
                    { Icon::Download.button(format!("Download {title}"), fetch.into()) }
                    { Icon::Cross.button(format!("Delete {title}"), Callback::from(move |_| asking.set(Some(marked.clone())))) }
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
            <div class="buttons">
                <FileButton label="Choose files" multiple=true {onpick} />
                <span class="muted">
                    { "CSV, Excel, an SAP list, a scenario or an experiment. Or drop it on the page." }
                </span>
            </div>
            if !saves.is_empty() {
                <h3>{ "Your experiments, saved in this browser" }</h3>
                <ul class="saves">{ for saves.iter().map(save) }</ul>
            }
            if !saves.is_empty() && !*is_persisted {
                <p class="muted">
                    { "This browser has not agreed to keep them for good, so download what you want to keep for long." }
                </p>
            }
            <h3>{ "Examples" }</h3>
            <div class="choices">{ for EXAMPLES.iter().map(example) }</div>
            <h3>{ "Start your own" }</h3>
            <div class="choices">{ for TEMPLATES.iter().map(example) }</div>
        </Frame>
    }
}
