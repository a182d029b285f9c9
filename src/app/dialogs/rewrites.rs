//! Edits of the scenario itself: names, definitions, checks and its heading.

use stagelab::lab::questions::{GetLessonForm, LessonFormContents};
use stagelab::lab::view::View;
use stagelab::lab::{Command, Rewrite};
use stagelab::model::{Node, TEXTS_SUFFIX};
use stagelab::scenario::PageControl;
use yew::prelude::*;

pub use super::removal::Remove;
use super::{Dialog, Frame, choice};
use crate::forms::{Input, form, typed};
use crate::page::{Page, use_answer, use_page, use_view};

pub fn rename_and_remove(page: &Page, view: &View, name: &str) -> Html {
    if !view.shows(PageControl::Model) {
        return Html::default();
    }
    // The table of a field's texts is a part of that field, and has no definition of its own.
    let is_field = |field: &&str| view.fields.iter().any(|known| known.name == *field);
    let name = name.strip_suffix(TEXTS_SUFFIX).filter(is_field).unwrap_or(name);
    html! {
        <div class="buttons">
            <button type="button" class="link" onclick={page.opening(Dialog::Rename(name.into()))}>
                { "Rename…" }
            </button>
            <button type="button" class="link" onclick={page.opening(Dialog::Remove(name.into()))}>
                { "Remove from the model…" }
            </button>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
}

#[component]
pub fn Rename(Props { name }: &Props) -> Html {
    let new = use_state(|| name.clone());
    let rewrite = Rewrite::Rename { old: name.clone(), new: new.trim().into() };
    html! {
        <Frame
            title={format!("Rename {name}")}
            submits={vec![("Rename".into(), Command::Rewrite(rewrite))]}
        >
            <input
                aria-label="New name"
                autocomplete="off"
                spellcheck="false"
                value={(*new).clone()}
                oninput={move |event| new.set(typed(event))}
            />
            <p class="muted">{ "Every definition, step and routine that names it follows." }</p>
        </Frame>
    }
}

#[component]
pub fn Heading() -> Html {
    let (page, view) = (use_page(), use_view());
    let draft = use_state(|| {
        Node::table([("title", view.title.as_str().into()), ("about", view.about.as_str().into())])
    });
    let (controls, setter) = (
        [Input::Text.at("title", "Title", ""), Input::Prose.at("about", "About", "Markdown.")],
        draft.setter(),
    );
    html! {
        <Frame
            title="Title and text"
            submits={vec![("Apply".into(), Command::Rewrite(Rewrite::Heading((*draft).clone())))]}
        >
            { form(&page, &controls, &draft, &[], &Callback::from(move |node| setter.set(node))) }
        </Frame>
    }
}

/// Adds an `expect` step that the tables meet as they are.
#[component]
pub fn Check() -> Html {
    let page = use_page();
    let Some(Ok(LessonFormContents { offers, .. })) = use_answer(Some(GetLessonForm)) else {
        return Html::default();
    };
    let offer = |mut step: Node| {
        let text = step.remove("text");
        let table = step.get("expect").and_then(Node::scalar).unwrap_or_default().to_owned();
        let onclick = page.on(move |page, _| {
            page.dispatch(crate::state::Action::Close(0));
            page.command(Command::Act(step.clone()));
        });
        choice(text.as_ref().and_then(Node::scalar).unwrap_or_default(), &table, onclick)
    };
    html! {
        <Frame title="Add a check" wide=true>
            <p>{ "A check is a step that fails once a change to the scenario makes it untrue." }</p>
            <div class="choices">{ for offers.into_iter().map(offer) }</div>
        </Frame>
    }
}
