//! A chain's runs, and one of them as a timeline of its steps and their parallel packages.

use stagelab::drawing::Badge;
use stagelab::engine::chain::EntryResult;
use stagelab::lab::view::{ChainLog, EntryView, RunLine};
use yew::prelude::*;

use crate::page::Page;
use crate::state::Dialog;
use crate::widgets::{badge, tone_class};

pub fn result_badge(result: EntryResult) -> Html {
    badge(&Badge::of_result(result))
}

pub fn runs(log: &ChainLog, onchoose: &Callback<usize>) -> Html {
    let line = |run: &RunLine| {
        let number = run.number;
        html! {
            <tr
                key={number}
                class={classes!((Some(run) == log.chosen.as_ref()).then_some("chosen"))}
                onclick={onchoose.reform(move |_| number)}
            >
                <td>
                    <button class="link" aria-label={format!("Run {number}")}>{ number }</button>
                </td>
                <td>{ &run.started }</td>
                <td>{ result_badge(run.result) }</td>
            </tr>
        }
    };
    html! {
        <div class="framed">
            <div class="grid list" tabindex="0" style="--rows: 6">
                <table aria-label="Chain log">
                    <thead>
                        <tr><th>{ "Run" }</th><th>{ "Started" }</th><th>{ "Status" }</th></tr>
                    </thead>
                    <tbody>{ for log.runs.iter().map(line) }</tbody>
                </table>
            </div>
        </div>
    }
}

pub fn timeline(page: &Page, run: &RunLine, entries: &[EntryView]) -> Html {
    let span =
        |from: f32, to: f32| format!("left:{}%;width:{}%", from * 100.0, (to - from) * 100.0);
    let entry = |entry: &EntryView| {
        let ([ready, start, end], processes) =
            (entry.times, entry.packages.iter().map(|package| package.0 + 1).max().unwrap_or(1));
        let package = |&(process, from, to): &(usize, f32, f32)| {
            html! {
                <i
                    class="package-bar"
                    style={format!("{};top:{}%;height:{}%", span(from, to), 100 * process / processes, 100 / processes)}
                />
            }
        };
        html! {
            <li>
                if let Some(id) = entry.request {
                    <button class="link" onclick={page.opens(Dialog::Request(id))}>
                        { entry.title.to_string() }
                    </button>
                } else {
                    <span>{ entry.title.to_string() }</span>
                }
                <div aria-hidden="true">
                    <i class="waited" style={span(ready, start)} />
                    <i
                        class={tone_class(Badge::of_result(entry.result).tone)}
                        style={span(start, end)}
                    />
                    { for entry.packages.iter().map(package) }
                </div>
                <span class="muted">{ &entry.took }</span>
                { result_badge(entry.result) }
                if !entry.message.is_empty() { <small>{ entry.message.to_string() }</small> }
            </li>
        }
    };
    html! {
        <figure class="gantt">
            <figcaption>
                { format!("Run {} takes {}. ", run.number, run.took) }
                <span class="muted">
                    { "Dark bars are packages, a lane for each process. Times are a model, not BW's." }
                </span>
            </figcaption>
            <ul>{ for entries.iter().map(entry) }</ul>
        </figure>
    }
}
