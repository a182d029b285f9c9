//! The buttons that run a chain, on its card and above its graph.

use stagelab::engine::chain::EntryResult;
use stagelab::lab::view::ChainView;
use stagelab::scenario::Verb;
use yew::prelude::*;

use crate::page::Page;

pub fn buttons(page: &Page, chain: &ChainView) -> Html {
    let name = &chain.name;
    let button = |label: &'static str, verb: Verb, title: &'static str| {
        html! {
            <button aria-label={format!("{label} {name}")} {title} onclick={page.acts(verb, name)}>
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
