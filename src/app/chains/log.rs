//! A chain's log: the list of its runs, and one run as a Gantt chart of its steps.

use stagelab::drawing::Badge;
use stagelab::lab::view::{ChainLog, EntryView, RunLine};
use stagelab::message;
use yew::prelude::*;

use crate::page::Page;
use crate::state::Dialog;
use crate::widgets::{badge, tone_class};

pub fn run_list(log: &ChainLog, onchoose: &Callback<usize>) -> Html {
    let row = |run: &RunLine| {
        let number = run.number;
        let class = classes!((Some(run) == log.chosen.as_ref()).then_some("chosen"));
        let label = message!(ChainLogRun { number });
        html! {
            <tr key={number} {class} onclick={onchoose.reform(move |_| number)}>
                <td><button class="link" aria-label={label}>{ number }</button></td>
                <td>{ &run.started }</td>
                <td>{ badge(&Badge::of_result(run.result)) }</td>
            </tr>
        }
    };
    html! {
        <div class="framed">
            <div class="grid list" tabindex="0" style="--rows: 6">
                <table aria-label={message!(ChainLogLabel)}>
                    <thead>
                        <tr>
                            <th>{ message!(ChainLogColumnRun) }</th>
                            <th>{ message!(ChainLogColumnStarted) }</th>
                            <th>{ message!(ChainLogColumnStatus) }</th>
                        </tr>
                    </thead>
                    <tbody>{ for log.runs.iter().map(row) }</tbody>
                </table>
            </div>
        </div>
    }
}

pub fn gantt_chart(page: &Page, run: &RunLine, entries: &[EntryView]) -> Html {
    html! {
        <figure class="gantt">
            <figcaption>
                { message!(ChainLogRunTakes { number: run.number, time: &run.took }) }
                { " " }
                <span class="muted">{ message!(ChainLogLegend) }</span>
            </figcaption>
            <ul>{ for entries.iter().map(|entry| gantt_row(page, entry)) }</ul>
        </figure>
    }
}

/// The style of a bar. Its ends are fractions of the run's length.
fn bar_style(from: f32, to: f32) -> String {
    format!("left:{}%;width:{}%", from * 100.0, (to - from) * 100.0)
}

/// A step's wait and its work as bars. Over the second lie its packages, a lane for each process.
fn gantt_row(page: &Page, entry: &EntryView) -> Html {
    let [ready, start, end] = entry.times;
    let lanes = entry.packages.iter().map(|(process, ..)| process + 1).max().unwrap_or(1);
    let package_bar = |&(process, from, to): &(usize, f32, f32)| {
        let top = 100 * process / lanes;
        let style = format!("{};top:{top}%;height:{}%", bar_style(from, to), 100 / lanes);
        html! { <i class="package-bar" {style} /> }
    };
    let result = Badge::of_result(entry.result);
    html! {
        <li>
            if let Some(id) = entry.request {
                <button class="link" onclick={page.opens(Dialog::Request(id))}>
                    { &entry.title }
                </button>
            } else {
                <span>{ &entry.title }</span>
            }
            <div aria-hidden="true">
                <i class="waited" style={bar_style(ready, start)} />
                <i class={tone_class(result.tone)} style={bar_style(start, end)} />
                { for entry.packages.iter().map(package_bar) }
            </div>
            <span class="muted">{ &entry.took }</span>
            { badge(&result) }
            if !entry.message.is_empty() { <small>{ &entry.message }</small> }
        </li>
    }
}
