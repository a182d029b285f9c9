//! The forms that pick what to compare with, and what to sweep.

use std::rc::Rc;

use stagelab::data::words::list;
use stagelab::lab::Command;
use stagelab::lab::insight::{Setting, Variant};
use stagelab::lab::questions::ListSweepable;
use stagelab::model::Node;
use yew::prelude::*;

use super::comparison::Compared;
use super::panel::Attempt;
use super::sweep::Swept;
use crate::dialogs::Dialog;
use crate::forms::{select, typed};
use crate::page::{Page, use_answer, use_page, use_settled};
use crate::view_settings::{ViewSetting, use_view_setting};
use crate::widgets::Icon;

/// The setting that the user picked, and the control that picks it.
#[hook]
fn use_setting() -> Option<(Setting, Html)> {
    let answer = use_answer(Some(ListSweepable));
    let (path, choose) = use_view_setting::<String>(ViewSetting::TriedSetting);
    let Some(Ok(settings)) = answer else { return None };
    let setting =
        settings.iter().find(|own| Some(&own.path) == path.as_ref()).or(settings.first())?.clone();
    let options: Vec<_> = settings.into_iter().map(|own| (own.path, own.label)).collect();
    let picker = select("Setting", &options, &setting.path, choose.reform(Some));
    Some((setting, picker))
}

/// A TOML value for the eye.
pub fn plain(value: &str) -> &str {
    if value == "[]" { "none" } else { value.trim_matches('"') }
}

/// Where steps set a setting too, the value that it has here is worth a what-if as well.
fn history(setting: &Setting) -> Html {
    let numbers = list(setting.steps.iter().map(|step| step + 1));
    let sentence = match setting.steps.len() {
        0 => return Html::default(),
        1 => {
            format!("Step {numbers} sets it. A what-if gives it one value from the start instead.")
        }
        _ => {
            format!("Steps {numbers} set it. A what-if gives it one value from the start instead.")
        }
    };
    html! { <p class="muted">{ sentence }</p> }
}

pub fn cost_model(page: &Page) -> Html {
    html! {
        <p class="muted">
            { "Durations come from a cost model. They are not SAP's timings. " }
            <button class="link" onclick={page.opening(Dialog::Settings(None))}>
                { "See and edit the model…" }
            </button>
        </p>
    }
}

#[derive(PartialEq, Properties)]
pub struct CompareProps {
    pub attempt: Option<Attempt>,
    pub variants: Rc<[stagelab::scenario::Variant]>,
    pub ontry: Callback<Option<Attempt>>,
}

#[component]
pub fn Compare(CompareProps { attempt, variants, ontry }: &CompareProps) -> Html {
    let (page, setting) = (use_page(), use_setting());
    let values = setting.map(|(setting, picker)| {
        let own = setting.clone();
        let choose = ontry.reform(move |value: String| Some((format!("{}: {}", own.label, plain(&value)), Variant::Overrides(vec![(own.path.clone(), value)]))));
        let value = |value: &String| {
            let value = value.clone();
            html! {
                <button
                    onclick={choose.reform({ let value = value.clone(); move |_| value.clone() })}
                >
                    { plain(&value) }
                </button>
            }
        };
        let onchange = choose.reform(|event: Event| event.target_unchecked_into::<web_sys::HtmlInputElement>().value());
        html! {
            <>
                <div class="buttons">
                    { picker }
                    <span class="muted">
                        { format!("is {}. What if it were", plain(&setting.value)) }
                    </span>
                    { for setting.values.iter().filter(|value| **value != setting.value || !setting.steps.is_empty()).map(value) }
                    <input
                        aria-label="Another value"
                        placeholder="another value"
                        size="11"
                        {onchange}
                    />
                </div>
                { history(&setting) }
            </>
        }
    });
    let variant = |(at, own): (usize, &stagelab::scenario::Variant)| {
        let attempt = (own.name.clone(), Variant::Earlier(own.text.clone()));
        html! {
            <li class="buttons">
                <span class="grow">{ &own.name }</span>
                <button
                    aria-label={format!("Compare with: {}", own.name)}
                    onclick={ontry.reform(move |_| Some(attempt.clone()))}
                >
                    { "Compare" }
                </button>
                <button
                    aria-label={format!("Switch to: {}", own.name)}
                    onclick={page.commanding(Command::Switch(at))}
                >
                    { "Switch to it" }
                </button>
                { Icon::Cross.button(format!("Forget: {}", own.name), page.commanding(Command::DropVariant(at))) }
            </li>
        }
    };
    html! {
        <>
            <section class="sheet">
                { values.unwrap_or_else(|| html! { <p>{"Add a DTP or a store to have a setting to change."}</p> }) }
            </section>
            if let Some(attempt) = attempt.clone() {
                <Compared {attempt} onadopt={ontry.reform(|()| None)} />
            }
            <section
                class="sheet"
            >
                <h2>{ "Variants" }</h2>
                <p class="muted">
                    { "When you act in the past or change a setting from the start, the scenario as it was is kept here." }
                </p>
                <ul class="entries">{ for variants.iter().enumerate().map(variant) }</ul>
            </section>
        </>
    }
}

#[component]
pub fn SweepForm() -> Html {
    let setting = use_setting();
    // The values as typed, under the path of the setting that they are for.
    let (draft, set_draft) = use_view_setting::<Node>(ViewSetting::SweptValues);
    let settled = use_settled(draft.clone());
    let Some((setting, picker)) = setting else {
        return html! { <p>{ "Add a DTP or a store to have a setting to change." }</p> };
    };
    let text = |draft: &Option<Node>| match draft
        .as_ref()
        .and_then(|draft| draft.get(&setting.path)?.scalar())
    {
        Some(typed) => typed.to_owned(),
        None => setting
            .values
            .iter()
            .map(|value| value.trim_matches('"'))
            .collect::<Vec<_>>()
            .join("; "),
    };
    let values: Vec<String> = text(&settled)
        .split(';')
        .map(str::trim)
        .filter(|value| !value.is_empty())
        .map(String::from)
        .collect();
    let (value, path) = (text(&draft), setting.path.clone());
    let oninput = set_draft.reform(move |event| Some(Node::table([(&path, typed(event).into())])));
    html! {
        <>
            <section class="sheet">
                <div class="buttons">
                    { picker }
                    <input
                        class="grow"
                        aria-label="Values"
                        title="Values, with semicolons between them"
                        {value}
                        {oninput}
                    />
                </div>
                { history(&setting) }
            </section>
            <Swept path={setting.path} {values} />
        </>
    }
}
