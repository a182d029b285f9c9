//! Statuses, always as a shape and a word as well as a colour.

use stagelab::lab::view::{RequestLine, Verdict};
use yew::prelude::*;

use super::sign;
use crate::dialogs::Dialog;
use crate::page::use_page;

pub fn status_badge(request: &RequestLine) -> Html {
    let (tone, icon) = RequestLine { waits: false, ..request.clone() }.look();
    html! {
        <span class={classes!("badge", tone)}>
            { sign(icon) }
            { if tone == "gone" { "deleted" } else { request.status.name() } }
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub struct ChipProps {
    pub request: RequestLine,
}

#[component]
pub fn RequestChip(ChipProps { request }: &ChipProps) -> Html {
    let ((tone, icon), page) = (request.look(), use_page());
    let standing =
        if request.standing.is_empty() { String::new() } else { format!(", {}", request.standing) };
    let label = format!(
        "Request {} in {}: {}{standing}",
        request.id,
        request.object,
        request.status.name()
    );
    html! {
        <button
            type="button"
            class={classes!("badge", tone)}
            aria-label={label.clone()}
            title={label}
            onclick={page.opening(Dialog::Request(request.id))}
        >
            { sign(icon) }
            { request.id }
        </button>
    }
}

/// The class of a row with this verdict, and its label.
pub fn verdict(verdict: &Verdict, brief: bool) -> (&'static str, Html) {
    let (class, icon) = verdict.fate.look();
    let label = if brief { class.into() } else { verdict.label.to_string() };
    (
        class,
        html! {
            <span class="verdict" title={verdict.message.clone()}>{ sign(icon) }{ label }</span>
        },
    )
}
