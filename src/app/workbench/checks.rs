//! What the workbench finds in the scenario as it is: traps, layers that part, and a key's way.

use stagelab::data::words::count;
use stagelab::lab::insight::{Agreement, Finding, Inquiry, Insight, Layer, LayerPair};
use stagelab::model::Node;
use yew::prelude::*;

use super::inspector::journey;
use super::panel::Attempt;
use super::{amount, step_link, use_insight};
use crate::dialogs::tasks::characteristics;
use crate::forms::{Input, form, names_of};
use crate::page::{use_page, use_settled, use_view};
use crate::view_settings::{ViewSetting, use_view_setting};
use crate::widgets::{Icon, with_code};

#[derive(PartialEq, Properties)]
pub struct AdviceProps {
    pub ontry: Callback<Option<Attempt>>,
}

#[component]
pub fn Advice(AdviceProps { ontry }: &AdviceProps) -> Html {
    let insight = use_insight(Inquiry::Advice);
    let finding = |finding: &Finding| {
        let attempt = (finding.remedy.clone(), finding.fix.clone());
        html! {
            <section class="sheet finding" aria-label={finding.title.clone()}>
                <h2>{ Icon::Warning.html() }{ &finding.title }</h2>
                <p>{ with_code(&finding.explanation) }</p>
                <div class="buttons">
                    <button class="primary" onclick={ontry.reform(move |_| Some(attempt.clone()))}>
                        { "Try the fix" }
                    </button>
                    <span class="muted">{ with_code(&finding.remedy) }</span>
                </div>
            </section>
        }
    };
    match insight.as_deref() {
        Ok(Insight::Advice(findings)) if !findings.is_empty() => {
            findings.iter().map(finding).collect()
        }
        Ok(_) => html! {
            <section class="sheet">
                <h2>{ "None of the classic traps shows" }</h2>
                <p>
                    { "These are looked for: after images that are added up, a full DTP from a growing source, a key too short for the data, an unmapped record mode, an error stack without a group, and a result that depends on the package size." }
                </p>
            </section>
        },
        Err(instead) => instead.clone(),
    }
}

#[component]
pub fn Reconcile() -> Html {
    let (page, insight) = (use_page(), use_insight(Inquiry::Reconcile));
    let layer = |layer: &Layer| {
        html! {
            <div class="layer">
                <b>{ &layer.name }</b>
                { for layer.totals.iter().map(|total| html! { <span>{&total.field}{" "}<strong>{amount(total)}</strong></span> }) }
                if let Some(keys) = layer.keys { <span>{ count(keys, "key") }</span> }
            </div>
        }
    };
    let keys = |holder: &Layer, keys: &[String]| {
        html! {
            if !keys.is_empty() {
                <p class="muted">{ format!("Only in {}: {}", holder.name, keys.join("; ")) }</p>
            }
        }
    };
    let pair = |pair: &LayerPair| {
        let (class, verdict) = match pair.agreement {
            Agreement::Agree => ("green", "they agree"),
            Agreement::Waiting => ("amber", "rows are on their way"),
            Agreement::Parted => ("red", "they have parted"),
            Agreement::Incomparable => ("", "not comparable"),
        };
        html! {
            <section class="sheet" aria-label={format!("Ends of {}", pair.dtp)}>
                <div class="headline">
                    <h2>{ &pair.dtp }</h2>
                    <span class={classes!("badge", class)}>{ verdict }</span>
                    { pair.parted_at.map(|step| step_link(&page, step)) }
                </div>
                <div class="ends">
                    { layer(&pair.source) }
                    { Icon::Link.html() }
                    { layer(&pair.target) }
                </div>
                <p>{ &pair.sentence }</p>
                { keys(&pair.source, &pair.missing) }
                { keys(&pair.target, &pair.surplus) }
            </section>
        }
    };
    match insight.as_deref() {
        Ok(Insight::Reconcile(own)) => {
            html! { <><h2>{ &own.headline }</h2>{ for own.layers.iter().map(pair) }</> }
        }
        other => other.err().cloned().unwrap_or_default(),
    }
}

#[component]
pub fn Follow() -> Html {
    let (page, view) = (use_page(), use_view());
    let fields = characteristics(&view.fields);
    let (draft, set_draft) = use_view_setting::<Node>(ViewSetting::FollowedKey);
    let draft = draft
        .unwrap_or_else(|| Node::table([("fields", Node::list(fields.iter().take(1).cloned()))]));
    let chosen = names_of(draft.get("fields"));
    let inputs = chosen
        .iter()
        .map(|field| Input::Text.at(&format!("values.{field}"), &format!("Value of {field}"), ""));
    let controls: Vec<_> = [Input::Names(fields).at("fields", "Fields of the key", "")]
        .into_iter()
        .chain(inputs)
        .collect();
    let typed =
        |field: &String| Some((field.clone(), draft.at(&["values", field])?.scalar()?.to_owned()));
    let values = use_settled(chosen.iter().filter_map(typed).collect::<Vec<_>>());
    html! {
        <>
            <section class="sheet">
                { form(&page, &controls, &draft, &[], &set_draft.reform(Some)) }
            </section>
            if !values.is_empty() { <section class="sheet"><Followed {values} /></section> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FollowedProps {
    values: Vec<(String, String)>,
}

#[component]
fn Followed(FollowedProps { values }: &FollowedProps) -> Html {
    let (page, insight) = (use_page(), use_insight(Inquiry::Follow { values: values.clone() }));
    match insight.as_deref() {
        Ok(Insight::Follow(own)) => journey(&page, own),
        other => other.err().cloned().unwrap_or_default(),
    }
}
