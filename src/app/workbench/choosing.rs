//! The forms in which the user picks what to compare the scenario with, and what to sweep.

use std::rc::Rc;

use stagelab::lab::Command;
use stagelab::lab::insight::{SweepableSetting, Variant};
use stagelab::lab::questions::ListSweepable;
use stagelab::message;
use stagelab::model::Node;
use stagelab::scenario;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::comparison::ComparisonSheet;
use super::sweep_charts::SweepCharts;
use super::what_if::{WhatIf, plain_value};
use crate::forms::{select, typed};
use crate::page::{Page, use_answer, use_page, use_settled, use_view_setting};
use crate::state::ViewSetting;
use crate::widgets::Icon;

/// The setting that the user has picked, and the control that picks it.
#[hook]
fn use_picked_setting() -> Option<(SweepableSetting, Html)> {
    let answer = use_answer(Some(ListSweepable));
    let (path, set_path) = use_view_setting::<String>(ViewSetting::TriedSetting);
    let settings = answer?.ok()?;
    let picked = settings.iter().find(|setting| Some(&setting.path) == path.as_ref());
    let picked = picked.or(settings.first())?.clone();
    let options: Vec<_> =
        settings.into_iter().map(|setting| (setting.path, setting.label)).collect();
    let picker = select(message!(WhatIfSetting), &options, &picked.path, set_path.reform(Some));
    Some((picked, picker))
}

/// Says so if `change` steps set the setting too, because a what-if overrules them.
fn steps_note(setting: &SweepableSetting) -> Html {
    let steps = setting.steps.iter().map(|step| step + 1);
    html! {
        if !setting.steps.is_empty() {
            <p class="muted">{ message!(WhatIfOverrulesSteps { steps }) }</p>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct CompareFormProps {
    pub what_if: Option<WhatIf>,
    /// Earlier versions of the scenario that have been kept.
    pub variants: Rc<[scenario::KeptVariant]>,
    pub ontry: Callback<Option<WhatIf>>,
}

#[component]
pub fn CompareForm(CompareFormProps { what_if, variants, ontry }: &CompareFormProps) -> Html {
    let page = use_page();
    let picked = use_picked_setting();
    let other_values = match picked {
        Some((setting, picker)) => other_values(&setting, picker, ontry),
        None => html! { <p>{ message!(WhatIfNoSetting) }</p> },
    };
    let kept = variants.iter().enumerate();
    let kept = kept.map(|(index, variant)| kept_variant(&page, index, variant, ontry));
    html! {
        <>
            <section class="sheet">{ other_values }</section>
            if let Some(what_if) = what_if.clone() {
                <ComparisonSheet {what_if} onadopt={ontry.reform(|()| None)} />
            }
            <section
                class="sheet"
            >
                <h2>{ message!(VariantsHeading) }</h2>
                <p class="muted">{ message!(VariantsPurpose) }</p>
                <ul class="entries">{ for kept }</ul>
            </section>
        </>
    }
}

/// A button for each value that is worth trying, and an input for any other.
fn other_values(
    setting: &SweepableSetting,
    picker: Html,
    ontry: &Callback<Option<WhatIf>>,
) -> Html {
    let tried = setting.clone();
    let try_value = ontry.reform(move |value: String| {
        let name = format!("{}: {}", tried.label, plain_value(&value));
        Some(WhatIf { name, variant: Variant::Overrides(vec![(tried.path.clone(), value)]) })
    });
    let button = |value: &String| {
        let label = plain_value(value);
        let value = value.clone();
        html! { <button onclick={try_value.reform(move |_| value.clone())}>{ label }</button> }
    };
    // If steps change the setting, even its present value makes another run.
    let is_other = |value: &&String| **value != setting.value || !setting.steps.is_empty();
    let onchange =
        try_value.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    let present_value = message!(WhatIfPresentValue { value: plain_value(&setting.value) });
    html! {
        <>
            <div class="buttons">
                { picker }
                <span class="muted">{ present_value }</span>
                { for setting.values.iter().filter(is_other).map(button) }
                <input
                    aria-label={message!(WhatIfOtherValue)}
                    placeholder={message!(WhatIfOtherValuePlaceholder)}
                    size="11"
                    {onchange}
                />
            </div>
            { steps_note(setting) }
        </>
    }
}

fn kept_variant(
    page: &Page,
    index: usize,
    variant: &scenario::KeptVariant,
    ontry: &Callback<Option<WhatIf>>,
) -> Html {
    let name = &variant.name;
    let what_if = WhatIf { name: name.clone(), variant: Variant::Earlier(variant.text.clone()) };
    let compare = ontry.reform(move |_| Some(what_if.clone()));
    let switch = page.sends(Command::Switch(index));
    let forget = page.sends(Command::DropVariant(index));
    html! {
        <li class="buttons">
            <span class="grow">{ name }</span>
            <button aria-label={message!(VariantsCompareLabel { name })} onclick={compare}>
                { message!(VariantsCompare) }
            </button>
            <button aria-label={message!(VariantsSwitchLabel { name })} onclick={switch}>
                { message!(VariantsSwitch) }
            </button>
            { Icon::Cross.button(message!(VariantsForget { name }), forget) }
        </li>
    }
}

#[component]
pub fn SweepForm() -> Html {
    let picked = use_picked_setting();
    // The values as typed, under the path of the setting that they are for.
    let (draft, set_draft) = use_view_setting::<Node>(ViewSetting::SweptValues);
    // The sweep waits until the user has stopped typing.
    let settled_draft = use_settled(draft.clone());
    let Some((setting, picker)) = picked else {
        return html! { <p>{ message!(WhatIfNoSetting) }</p> };
    };

    let settled_text = values_text(&setting, settled_draft.as_ref());
    let values = settled_text.split(';').map(str::trim).filter(|value| !value.is_empty());
    let values: Vec<String> = values.map(String::from).collect();
    let path = setting.path.clone();
    let oninput = set_draft.reform(move |event| Some(Node::table([(&path, typed(event).into())])));
    html! {
        <>
            <section class="sheet">
                <div class="buttons">
                    { picker }
                    <input
                        class="grow"
                        aria-label={message!(SweepFormValues)}
                        title={message!(SweepFormValuesHelp)}
                        value={values_text(&setting, draft.as_ref())}
                        {oninput}
                    />
                </div>
                { steps_note(&setting) }
            </section>
            <SweepCharts path={setting.path} {values} />
        </>
    }
}

/// What the user has typed for this setting, or else the values that the setting proposes.
fn values_text(setting: &SweepableSetting, draft: Option<&Node>) -> String {
    if let Some(typed) = draft.and_then(|draft| draft.get(&setting.path)?.scalar()) {
        return typed.to_owned();
    }
    let proposed: Vec<&str> = setting.values.iter().map(|value| value.trim_matches('"')).collect();
    proposed.join("; ")
}
