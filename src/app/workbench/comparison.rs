//! Two variants side by side.

use stagelab::data::words::{count, grouped, printable};
use stagelab::lab::insight::{
    Comparison, Inquiry, Insight, RunSummary, TableDifference, TableSide,
};
use stagelab::lab::{Command, Moment, Rewrite};
use yew::prelude::*;

use super::panel::Attempt;
use super::trying::cost_model;
use super::{amount, steps_to_try, time, use_insight, what_if_heading};
use crate::page::{use_page, use_view};
use crate::widgets::{notes, with_code};

/// One thing that a run came to.
pub struct Measure {
    pub label: String,
    pub text: String,
    pub size: f64,
    pub is_for_end: bool,
    pub why: String,
}

pub fn measures(run: &RunSummary) -> Vec<Measure> {
    let measure = |label: String, text: String, size: f64, is_for_end: bool| Measure {
        label,
        text,
        size,
        is_for_end,
        why: String::new(),
    };
    let mut all = Vec::new();
    for store in &run.stores {
        let total = |own: &stagelab::engine::report::Total| {
            let label = format!(
                "{} in {} {}",
                own.field,
                store.name,
                if own.unit.is_empty() { String::new() } else { format!("({})", own.unit) }
            );
            measure(
                label.trim_end().into(),
                amount(own),
                own.value.parse().unwrap_or_default(),
                store.is_end,
            )
        };
        all.extend(store.totals.iter().map(total));
    }
    for store in run.stores.iter().filter(|store| store.requests > 0) {
        let ready = measure(
            format!("{} is ready after", store.name),
            store.ready.map_or("not ready".into(), time),
            store.ready.unwrap_or_default(),
            true,
        );
        all.push(Measure { why: store.readiness.clone(), ..ready });
    }
    let counts = [
        ("Requests", run.requests),
        ("Red requests", run.red_requests),
        ("Packages", run.packages),
        ("Refused steps", run.refused),
    ];
    all.extend(
        counts.map(|(label, count)| measure(label.into(), grouped(count), count as f64, true)),
    );
    all.push(measure("Simulated duration".into(), time(run.duration), run.duration, true));
    all
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub attempt: Attempt,
    pub onadopt: Callback<()>,
}

#[component]
pub fn Compared(Props { attempt: (name, variant), onadopt }: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let insight =
        use_insight(Inquiry::Compare { variant: variant.clone(), steps: steps_to_try(&view) });
    let Ok(Insight::Compare(own)) = insight.as_deref() else {
        return insight.err().unwrap_or_default();
    };
    let (command, onadopt) = (Command::Rewrite(Rewrite::Adopt(variant.clone())), onadopt.clone());
    let adopt = page.on(move |page, _| {
        page.command(command.clone());
        onadopt.emit(());
    });
    html! {
        <section class="sheet" aria-label="Comparison">
            <div class="buttons">
                <div class="grow">
                    <p class="eyebrow">
                        { what_if_heading(Some(own.base.steps).filter(|&steps| steps < view.length)) }
                    </p>
                    <h2>{ with_code(name) }</h2>
                </div>
                <button class="primary" onclick={adopt}>{ "Make it the scenario" }</button>
            </div>
            <p class="callout">{ &own.headline }</p>
            if let Some(first) = &own.divergence {
                <p>
                    { &first.sentence }
                    { " " }
                    <button
                        class="link"
                        onclick={page.commanding(Command::Seek(Moment::after(first.step + 1)))}
                    >
                        { "Go there" }
                    </button>
                </p>
            }
            { notes(&own.variant.notes) }
            { notes(&own.variant.refusals) }
            { figures(own) }
            { cost_model(&page) }
            { for own.tables.iter().map(difference) }
        </section>
    }
}

fn figures(comparison: &Comparison) -> Html {
    let sides = [measures(&comparison.base), measures(&comparison.variant)];
    let find = |side: usize, label: &str| sides[side].iter().find(|own| own.label == label);
    let labels = sides[0]
        .iter()
        .chain(sides[1].iter().filter(|own| find(0, &own.label).is_none()))
        .map(|own| &own.label);
    let row = |label: &String| {
        let texts = [0, 1].map(|side| find(side, label).map_or("none", |own| &own.text));
        let differs = texts[0] != texts[1];
        let cell = |side: usize| {
            html! {
                <td>
                    <b>{ texts[side] }</b>
                    { find(side, label).filter(|own| differs && !own.why.is_empty()).map(|own| html! { <small>{&own.why}</small> }) }
                </td>
            }
        };
        html! {
            <tr class={classes!(differs.then_some("differs"))}>
                <th scope="row">{ label }</th>
                { cell(0) }
                { cell(1) }
            </tr>
        }
    };
    html! {
        <table class="versus" aria-label="Figures">
            <thead>
                <tr><td /><th scope="col">{ "As it is" }</th><th scope="col">{ "What if" }</th></tr>
            </thead>
            <tbody>{ for labels.map(row) }</tbody>
        </table>
    }
}

fn difference(table: &TableDifference) -> Html {
    let side = |title: &str, side: &TableSide, class: &'static str| {
        let words = side.count.map_or("no such table".into(), |all| {
            format!("{}, {} only here", count(all, "row"), grouped(side.differing))
        });
        html! {
            <div>
                <p class="muted">{ format!("{title}: {words}") }</p>
                if !side.rows.is_empty() {
                    <div class="framed">
                        <div class="grid" tabindex="0" style="--rows: 8">
                            <table aria-label={format!("{}, {title}", table.table)}>
                                <thead>
                                    <tr>
                                        { for table.columns.iter().map(|name| html! { <th scope="col">{name}</th> }) }
                                    </tr>
                                </thead>
                                <tbody>
                                    { for side.rows.iter().map(|row| html! { <tr {class}>{for row.iter().map(|cell| html! { <td>{printable(cell)}</td> })}</tr> }) }
                                </tbody>
                            </table>
                        </div>
                    </div>
                }
            </div>
        }
    };
    html! {
        <>
            <h3>{ table.table.to_string() }</h3>
            <div class="trio">
                { side("As it is", &table.base, "error") }
                { side("What if", &table.variant, "written") }
            </div>
        </>
    }
}
