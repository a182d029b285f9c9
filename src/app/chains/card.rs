//! A chain in the flow, and the buttons that run it.

use stagelab::engine::chain::EntryResult;
use stagelab::lab::view::ChainView;
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use super::log::result_badge;
use crate::dialogs::Dialog;
use crate::flow::{chip, heading};
use crate::page::{Page, use_page, use_view};
use crate::state::Action;
use crate::widgets::Icon;

pub fn buttons(page: &Page, chain: &ChainView) -> Html {
    let name = &chain.name;
    let button = |label: &'static str, verb: Verb, title: &'static str| {
        html! {
            <button
                aria-label={format!("{label} {name}")}
                {title}
                onclick={page.acting(verb, name)}
            >
                { label }
            </button>
        }
    };
    html! {
        <>
            { button("Start", Verb::Start, "Run it once, to its end") }
            if chain.is_scheduled {
                { button("Unschedule", Verb::Unschedule, "") }
            } else {
                { button("Schedule", Verb::Schedule, "Let it start by itself as time passes") }
            }
            if chain.latest.as_ref().is_some_and(|run| run.result == EntryResult::Red) {
                { button("Repair", Verb::RepairChain, "Run the failed steps again. A DTP keeps its request") }
                { button("Repeat", Verb::RepeatChain, "Run the failed steps again. A DTP makes a new request") }
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub chain: ChainView,
}

#[component]
pub fn ChainCard(Props { chain }: &Props) -> Html {
    let (page, view, name) = (use_page(), use_view(), &chain.name);
    let traits =
        html! { <>{ chip(&chain.manner) }if chain.is_scheduled { { chip("scheduled") } }</> };
    let corner = Icon::More
        .button(format!("Settings of {name}"), page.opening(Dialog::Settings(Some(name.clone()))));
    let shown = name.clone();
    html! {
        <article class="card chain" aria-label={name.clone()} data-node={name.clone()}>
            { heading(html! { "Process chain" }, name, traits, html! { if view.shows(PageControl::Manage) { {corner} } }) }
            <p class="recipe buttons">
                <button
                    class="link"
                    disabled={!view.shows(PageControl::Chains)}
                    onclick={page.on(move |page, _| page.dispatch(Action::ShowChain(shown.clone())))}
                >
                    { chain.latest.as_ref().map_or("Graph and log".into(), |run| format!("Run {} at {}", run.number, run.started)) }
                </button>
                { chain.latest.as_ref().map(|run| result_badge(run.result)) }
            </p>
            <footer class="buttons">
                <span />
                if view.shows(PageControl::Clock) { { buttons(&page, chain) } }
            </footer>
        </article>
    }
}
