//! The view of chains and time.

use stagelab::lab::questions::{GetChainLog, ListStreams};
use yew::prelude::*;

use super::card::buttons;
use super::charts::stream;
use super::graph::graph;
use super::log::{runs, timeline};
use crate::dialogs::source_tasks;
use crate::page::{use_answer, use_page, use_view, use_view_setting};
use crate::state::{Dialog, ViewSetting};

#[component]
pub fn Chains() -> Html {
    let (page, view) = (use_page(), use_view());
    let (name, choose_chain) = use_view_setting::<String>(ViewSetting::Chain);
    let (number, choose_run) = use_view_setting::<usize>(ViewSetting::ChainRun);
    let chain =
        view.chains.iter().find(|chain| Some(&chain.name) == name.as_ref()).or(view.chains.first());
    let (log, streams) = (
        use_answer(chain.map(|chain| GetChainLog { chain: chain.name.clone(), run: number })),
        use_answer(Some(ListStreams)),
    );
    let tab = |own: &stagelab::lab::view::ChainView| {
        let chosen = own.name.clone();
        html! {
            <button
                aria-pressed={(Some(own) == chain).to_string()}
                onclick={choose_chain.reform(move |_| Some(chosen.clone()))}
            >
                { &own.name }
            </button>
        }
    };
    html! {
        <div class="panel chains">
            <div class="buttons">
                if view.chains.len() > 1 {
                    <div class="segments">{ for view.chains.iter().map(tab) }</div>
                }
                <button
                    onclick={page.opens(Dialog::Create("chain"))}
                >
                    { "New chain…" }
                </button>
                <button onclick={page.opens(source_tasks::wait().into())}>
                    { "Let time pass…" }
                </button>
                <button onclick={page.opens(source_tasks::fail(&view).into())}>
                    { "Inject a failure…" }
                </button>
            </div>
            if let Some(Ok(streams)) = streams {
                { for streams.iter().filter(|own| own.from != own.to).map(|own| stream(own, &streams)) }
            }
            if let (Some(chain), Some(Ok(log))) = (chain, log) {
                <section class="sheet">
                    <div class="buttons">
                        <h2>{ &chain.name }</h2>
                        <span class="muted grow">
                            { &chain.manner }
                            if chain.is_scheduled { { ", scheduled" } }
                        </span>
                        { buttons(&page, chain) }
                        <button onclick={page.opens(Dialog::Settings(Some(chain.name.clone())))}>
                            { "Edit…" }
                        </button>
                    </div>
                    { graph(chain, &log.entries) }
                    if let Some(chosen) = &log.chosen {
                        <div class="log">
                            { runs(&log, &choose_run.reform(Some)) }
                            { timeline(&page, chosen, &log.entries) }
                        </div>
                    }
                </section>
            } else if chain.is_none() {
                <p class="starting">
                    { "A process chain runs loads, DTPs and activations by itself. This scenario has none yet." }
                </p>
            }
        </div>
    }
}
