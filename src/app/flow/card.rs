//! Any card of the flow as elements: its description, with the page's buttons set into it.

use std::rc::Rc;

use stagelab::drawing::{Badge, Card, CardShape, CardSubject};
use stagelab::lab::view::RequestLine;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Role;
use yew::prelude::*;

use super::buttons::CardButtons;
use super::sections::section;
use crate::page::{use_page, use_view};
use crate::widgets::{RequestChip, badge, gloss};

#[derive(PartialEq, Properties)]
pub struct FlowCardProps {
    pub card: Rc<Card>,
    /// The button that connects it to another card.
    pub port: Html,
    /// Folds or unfolds it.
    pub ontoggle: Callback<MouseEvent>,
}

#[component]
pub fn FlowCard(FlowCardProps { card, port, ontoggle }: &FlowCardProps) -> Html {
    let page = use_page();
    let view = use_view();
    let buttons = CardButtons { page: &page, view: &view, card };
    let shape = match &card.shape {
        CardShape::Pill { stacked } => return pill(card, stacked.as_ref(), &buttons, ontoggle),
        CardShape::Plain => None,
        CardShape::Virtual => Some("virtual"),
        CardShape::Stack { is_filled: false } => Some("stack"),
        CardShape::Stack { is_filled: true } => Some("stack filled"),
    };
    let name = &card.name;
    let label = match matches!(card.subject, CardSubject::ErrorStack(..)) {
        true => message!(FlowErrorStackLabel { name }),
        false => Message::verbatim(name),
    };
    // A file that is dropped on such a card is loaded into it.
    let takes_files =
        matches!(&card.subject, CardSubject::Object(object) if object.kind.role() == Role::Source);
    let is_chain = matches!(card.subject, CardSubject::Chain(_));
    let request = |request: &RequestLine| html! { <RequestChip request={request.clone()} /> };
    html! {
        <article
            class={classes!("card", shape, card.is_active.then_some("active"))}
            aria-label={label}
            data-node={card.node.clone()}
            data-source={takes_files.then(|| name.clone())}
        >
            <header>
                <p class="eyebrow">{ gloss(&card.kind) }</p>
                <h2>{ name }</h2>
                <div class="corner">{ buttons.fold(ontoggle) }{ buttons.menu() }</div>
                <ul class="traits">
                    { for card.traits.iter().map(|words| html! { <li>{ words }</li> }) }
                    if let Some(contents) = &card.transformation {
                        <li>{ buttons.transformation(contents) }</li>
                    }
                </ul>
            </header>
            { for card.sections.iter().map(|shown| section(&buttons, shown)) }
            <footer class={classes!(is_chain.then_some("buttons"))}>
                if let Some(footnote) = &card.footnote {
                    <span class="muted">{ footnote }</span>
                } else {
                    <div class="requests">
                        { buttons.earlier_requests() }
                        { for card.requests.iter().map(request) }
                    </div>
                }
                { buttons.actions() }
            </footer>
            { port.clone() }
        </article>
    }
}

/// A folded DTP. Its name is the button that unfolds it.
fn pill(
    card: &Card,
    stacked: Option<&Badge>,
    buttons: &CardButtons,
    ontoggle: &Callback<MouseEvent>,
) -> Html {
    let is_delta = matches!(&card.subject, CardSubject::Dtp(dtp) if dtp.delta);
    let hint = if is_delta { message!(FlowDeltaPillHint) } else { message!(FlowFullPillHint) };
    html! {
        <div
            class={classes!("pill", card.is_active.then_some("active"))}
            role="group"
            aria-label={card.name.clone()}
            data-node={card.node.clone()}
        >
            { buttons.run_icon() }
            <button class="name" title={hint} onclick={ontoggle}>
                <span class="unseen">{ message!(FlowPillUnfold) }{ " " }</span>
                { &card.name }
                <small>{ &card.kind }</small>
                if let Some(stacked) = stacked {
                    <span title={message!(FlowStackedRecordsHint)}>{ badge(stacked) }</span>
                }
            </button>
            { buttons.menu() }
        </div>
    }
}
