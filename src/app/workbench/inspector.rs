//! The side of the page that tells the story of a row, cell or total, or the journey of a key.

use stagelab::lab::insight::{Inquiry, Insight};
use stagelab::message;
use yew::prelude::*;

use super::asking::use_insight;
use super::explanation::explanation;
use super::journey::journey;
use crate::dialogs::{rules_link, rules_of_inquiry};
use crate::page::use_page;
use crate::state::{Inspection, PageAction, Traced};
use crate::widgets::Icon;

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub inspection: Inspection,
}

#[component]
pub fn Inspector(InspectorProps { inspection }: &InspectorProps) -> Html {
    let page = use_page();
    let insight = use_insight(inspection.inquiry.clone());
    let section = use_node_ref();

    // The tables mark the rows that the story tells of.
    use_effect_with((page.clone(), insight.clone().ok()), |(page, insight)| {
        let marks = match insight.as_deref() {
            Some(Insight::Why(why)) => why.marks.as_slice(),
            _ => &[],
        };
        page.dispatch(PageAction::Trace(Traced(marks.into())));
    });
    // The keyboard comes here with each new question, so that Escape closes the answer.
    use_effect_with((section.clone(), inspection.clone()), |(section, _)| {
        drop(section.cast::<web_sys::HtmlElement>().map(|section| section.focus()))
    });
    let close = page.on(|page, _| page.dispatch(PageAction::Inspect(None)));
    let onkeydown = page.on(|page, event: KeyboardEvent| {
        if event.key() == "Escape" {
            page.dispatch(PageAction::Inspect(None));
        }
    });

    let body = match insight.as_deref() {
        Ok(Insight::Why(why)) => explanation(&page, why),
        Ok(Insight::Follow(found)) => journey(&page, found),
        Ok(_) => Html::default(),
        Err(instead) => instead.clone(),
    };
    let eyebrow = match inspection.inquiry {
        Inquiry::Follow { .. } => message!(InspectorJourney),
        _ => message!(InspectorWhy),
    };
    let values = inspection.key.iter().map(|(field, value)| format!("{field} {value}"));
    let key = values.collect::<Vec<_>>().join(", ");
    let follow = page.inspects(Inquiry::Follow { values: inspection.key.clone() });
    let label = message!(InspectorLabel);
    html! {
        <section ref={section} class="inspector" aria-label={label} tabindex="-1" {onkeydown}>
            <header>
                <p class="eyebrow">{ eyebrow }</p>
                { Icon::Cross.button(message!(InspectorClose), close) }
            </header>
            { body }
            if !key.is_empty() {
                <button onclick={follow}>{ message!(InspectorFollow { key }) }</button>
            }
            { rules_link(&page, rules_of_inquiry(&inspection.inquiry)) }
        </section>
    }
}
