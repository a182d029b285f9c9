//! A DTP: closed, a pill on the way to its target; open, its packages and its error stack.

use std::rc::Rc;

use stagelab::data::words::{count, grouped, printable};
use stagelab::lab::view::{
    DtpView, Fate, PackageRow, PackageView, RunView, TableView, process_name,
};
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use super::card::{chip, fold_button, heading, section};
use crate::dialogs::{Dialog, tasks};
use crate::page::{Page, use_page, use_view};
use crate::state::Action;
use crate::widgets::{Icon, RequestChip, figure, gloss, group_chip, lanes, verdict};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dtp: Rc<DtpView>,
    pub open: bool,
    pub active: bool,
    pub ontoggle: Callback<MouseEvent>,
}

#[component]
pub fn DtpCard(Props { dtp, open, active, ontoggle }: &Props) -> Html {
    let (page, view, name) = (use_page(), use_view(), &dtp.name);
    let (kind, run) =
        (if dtp.delta { "Delta DTP" } else { "Full DTP" }, page.acting(Verb::Run, name));
    let manage =
        (view.shows(PageControl::Manage) || view.shows(PageControl::Settings)).then(|| {
            Icon::More.button(format!("Manage {name}"), page.opening(Dialog::Dtp(name.clone())))
        });
    if !open {
        let stacked = dtp.stack.as_ref().map_or(0, |stack| stack.count);
        return html! {
            <div
                class={classes!("pill", active.then_some("active"))}
                role="group"
                aria-label={name.clone()}
                data-node={name.clone()}
            >
                if view.shows(PageControl::Run) { { Icon::Run.button(format!("Run {name}"), run) } }
                <button
                    class="name"
                    title={format!("{kind}. Click to see its packages.")}
                    onclick={ontoggle}
                >
                    <span class="unseen">{ "Unfold " }</span>
                    { name }
                    <small>{ if dtp.delta { "delta" } else { "full" } }</small>
                    if stacked > 0 {
                        <span class="badge red" title="Records on its error stack">
                            { Icon::Cross.html() }
                            { grouped(stacked) }
                        </span>
                    }
                </button>
                { manage }
            </div>
        };
    }
    let traits = html! {
        <>
            { for dtp.traits.iter().map(chip) }
            if view.shows(PageControl::Settings) {
                <li>
                    <button
                        class="link"
                        aria-label={format!("Transformation of {name}: {}", dtp.transformation)}
                        onclick={page.opening(Dialog::Rules(name.clone()))}
                    >
                        { &dtp.transformation }
                        { "…" }
                    </button>
                </li>
            } else {
                { chip(&dtp.transformation) }
            }
        </>
    };
    html! {
        <>
            <article
                class={classes!("card", "dtp", active.then_some("active"))}
                aria-label={name.clone()}
                data-node={name.clone()}
            >
                { heading(gloss(kind), name, traits, html! { <>{fold_button(name, true, ontoggle)}{manage}</> }) }
                { dtp.run.as_ref().map_or(html! { <p class="recipe muted">{"No request yet."}</p> }, latest_run) }
                <footer>
                    <div class="requests">
                        { dtp.run.as_ref().map(|run| html! { <RequestChip request={run.request.clone()} /> }) }
                    </div>
                    if view.shows(PageControl::Settings) {
                        <button
                            aria-label={format!("Settings of {name}")}
                            onclick={page.opening(Dialog::Settings(Some(name.clone())))}
                        >
                            { "Settings" }
                        </button>
                    }
                    if view.shows(PageControl::Run) {
                        <button aria-label={format!("Run {name}")} onclick={run}>{ "Run" }</button>
                    }
                </footer>
            </article>
            { dtp.stack.as_ref().map(|stack| error_stack(&page, dtp, stack, view.shows(PageControl::Errors))) }
        </>
    }
}

fn latest_run(run: &RunView) -> Html {
    let request = &run.request;
    html! {
        <>
            { for run.packages.iter().map(package) }
            { run.lanes.as_ref().map(lanes) }
            <p class="recipe muted">
                { format!("{} transferred · {} added", grouped(request.transferred), grouped(request.added)) }
            </p>
        </>
    }
}

fn package(package: &PackageView) -> Html {
    let row = |row: &PackageRow| {
        let (class, label) =
            row.verdict.as_ref().map(|own| verdict(own, false)).unwrap_or_default();
        let cells = printable(&row.cells.join("  "));
        let cell = |(at, text): (usize, &String)| {
            html! { <>if at > 0 { { "  " } }{ figure(&printable(text)) }</> }
        };
        html! {
            <li {class}>
                { row.group.as_ref().map(|(colour, text)| group_chip(*colour, text)) }
                <span class="cells" title={cells}>
                    { for row.cells.iter().enumerate().map(cell) }
                </span>
                { label }
            </li>
        }
    };
    html! {
        <div class="package">
            <div class="caption">
                <h3>{ "Package " }{ package.number }</h3>
                <span class="muted">{ "process " }{ process_name(package.process) }</span>
            </div>
            <ul>
                { for package.rows.iter().map(row) }
                if package.length > package.rows.len() {
                    <li class="muted">
                        { "and " }
                        { count(package.length - package.rows.len(), "more row") }
                    </li>
                }
            </ul>
        </div>
    }
}

fn error_stack(page: &Page, dtp: &Rc<DtpView>, stack: &Rc<TableView>, has_buttons: bool) -> Html {
    let name = dtp.name.clone();
    let onpick = page
        .on(move |page, picked| page.dispatch(Action::Open(tasks::correct(&name, &picked).into())));
    let first_error = stack
        .rows
        .iter()
        .position(|row| row.verdict.as_ref().is_some_and(|own| own.fate == Fate::Error));
    let picked = (stack.clone(), first_error.unwrap_or(0));
    let key = if dtp.group.is_empty() {
        "No key".into()
    } else {
        format!("Key: {}", dtp.group.join(", "))
    };
    html! {
        <article
            class={classes!("card", "stack", (stack.count > 0).then_some("filled"))}
            aria-label={format!("Error stack of {}", dtp.name)}
            data-node={stack.name.to_string()}
        >
            { heading(gloss("Error stack"), &dtp.name, Html::default(), Html::default()) }
            { section(page, Some(key), stack, true, has_buttons.then(|| onpick.clone())) }
            <footer>
                <div class="requests" />
                if has_buttons {
                    <button
                        disabled={stack.count == 0}
                        onclick={onpick.reform(move |_| picked.clone())}
                    >
                        { "Correct…" }
                    </button>
                    <button
                        disabled={stack.count == 0}
                        onclick={page.acting(Verb::RunErrorDtp, &dtp.name)}
                    >
                        { "Run error DTP" }
                    </button>
                }
            </footer>
        </article>
    }
}
