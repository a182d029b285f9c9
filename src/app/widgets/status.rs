//! Statuses, always as a glyph and a word as well as a colour.

use stagelab::drawing::{Badge, Tone};
use stagelab::lab::view::{RequestLine, Verdict};
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use super::icon::glyph;
use crate::page::use_page;
use crate::state::Dialog;

/// Its class in `base.css`.
pub fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Green => "green",
        Tone::Red => "red",
        Tone::Amber => "amber",
        Tone::Running => "running",
        Tone::Gone => "gone",
    }
}

pub fn badge(badge: &Badge) -> Html {
    html! {
        <span class={classes!("badge", tone_class(badge.tone))}>
            { glyph(badge.glyph) }
            { &badge.label }
        </span>
    }
}

/// A request's status in a word.
pub fn status_badge(request: &RequestLine) -> Html {
    badge(&Badge::of_status(request))
}

#[derive(PartialEq, Properties)]
pub struct RequestChipProps {
    pub request: RequestLine,
}

/// A request's number, as a button that opens its details.
#[component]
pub fn RequestChip(RequestChipProps { request: line }: &RequestChipProps) -> Html {
    let page = use_page();
    let badge = Badge::of_request(line);
    let RequestLine { id: request, object, standing, .. } = line.clone();
    let status = line.status_label();
    let label = match standing.is_empty() {
        true => message!(RequestChipLabel { request, object, status }),
        false => message!(RequestChipLabelWithStanding { request, object, status, standing }),
    };
    html! {
        <button
            type="button"
            class={classes!("badge", tone_class(badge.tone))}
            aria-label={label.clone()}
            title={label}
            onclick={page.opens(Dialog::Request(request))}
        >
            { glyph(badge.glyph) }
            { badge.label }
        </button>
    }
}

/// What has become of a row, under this label. The explanation is its tooltip.
pub fn verdict(verdict: &Verdict, label: Message) -> Html {
    html! {
        <span class="verdict" title={verdict.message.clone()}>
            { glyph(verdict.fate.glyph()) }
            { label }
        </span>
    }
}
