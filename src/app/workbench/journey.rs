//! The workbench's "follow a key": a form in which the user types values of characteristics, and
//! the *journey* of the rows with those values. It lists where they stand in each store, and what
//! each step did to them.

use stagelab::lab::insight::{Inquiry, Insight, Journey, JourneyEvent, Presence, Whereabouts};
use stagelab::lab::{Command, Moment};
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use yew::prelude::*;

use super::asking::use_insight;
use crate::dialogs::tasks::characteristics;
use crate::forms::{Input, form, names_of};
use crate::page::{Page, use_page, use_settled, use_view, use_view_setting};
use crate::state::ViewSetting;

#[component]
pub fn FollowForm() -> Html {
    let page = use_page();
    let view = use_view();
    let fields = characteristics(&view.fields);
    let (draft, set_draft) = use_view_setting::<Node>(ViewSetting::FollowedKey);
    let first_field = Node::list(fields.iter().take(1).cloned());
    let draft = draft.unwrap_or_else(|| Node::table([("fields", first_field)]));

    // The form has an input for each field that is ticked.
    let no_help = Message::default;
    let mut controls = vec![Input::Names(fields).at("fields", message!(JourneyFields), no_help())];
    let mut typed_values = Vec::new();
    for field in names_of(draft.get("fields")) {
        let label = message!(JourneyValueOf { field: &field });
        controls.push(Input::Text.at(&format!("values.{field}"), label, no_help()));
        if let Some(value) = draft.at(&["values", &field]).and_then(Node::scalar) {
            typed_values.push((field, value.to_owned()));
        }
    }
    // Ask the worker only once the user pauses in typing.
    let values = use_settled(typed_values);
    html! {
        <>
            <section class="sheet">
                { form(&page, &controls, &draft, &[], &set_draft.reform(Some)) }
            </section>
            if !values.is_empty() { <section class="sheet"><KeyJourney {values} /></section> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct KeyJourneyProps {
    values: Vec<(String, String)>,
}

#[component]
fn KeyJourney(KeyJourneyProps { values }: &KeyJourneyProps) -> Html {
    let page = use_page();
    let insight = use_insight(Inquiry::Follow { values: values.clone() });
    let Ok(Insight::Follow(found)) = insight.as_deref() else {
        // Without an answer to show, the `Err` holds the HTML that stands in its place.
        return insight.err().unwrap_or_default();
    };
    journey(&page, found)
}

pub fn journey(page: &Page, journey: &Journey) -> Html {
    let event = |event: &JourneyEvent| {
        html! { <li>{ step_link(page, event.step) }{ " " }{ &event.sentence }</li> }
    };
    html! {
        <>
            <h2>{ &journey.headline }</h2>
            <ul class="entries">{ for journey.stores.iter().map(store_entry) }</ul>
            <ol class="lineage">{ for journey.events.iter().map(event) }</ol>
            if journey.unlisted > 0 {
                <p class="muted">{ message!(JourneyMoreEvents { events: journey.unlisted }) }</p>
            }
        </>
    }
}

fn store_entry(store: &Whereabouts) -> Html {
    let (colour, verdict) = match store.presence {
        Presence::Present => ("green", message!(JourneyPresent)),
        Presence::Held => ("amber", message!(JourneyHeld)),
        Presence::NotFetched => ("amber", message!(JourneyNotFetched)),
        Presence::NotActivated => ("amber", message!(JourneyNotActivated)),
        Presence::Filtered => ("", message!(JourneyFiltered)),
        Presence::Skipped => ("", message!(JourneySkipped)),
        Presence::Unseen => ("", message!(JourneyUnseen)),
        Presence::Overwritten => ("red", message!(JourneyOverwritten)),
        Presence::Dropped => ("red", message!(JourneyDropped)),
        Presence::Deleted => ("red", message!(JourneyDeleted)),
    };
    html! {
        <li>
            <b>{ &store.store }</b>
            { " " }
            <span class={classes!("badge", colour)}>{ verdict }</span>
            <p>{ &store.sentence }</p>
        </li>
    }
}

/// A button that goes to the end of a step. `step` counts from 0.
pub fn step_link(page: &Page, step: usize) -> Html {
    let step = step + 1;
    html! {
        <button class="link" onclick={page.sends(Command::Seek(Moment::after(step)))}>
            { message!(WorkbenchStep { step }) }
        </button>
    }
}
