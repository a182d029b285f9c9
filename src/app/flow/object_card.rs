//! A store with its real tables, and a virtual provider with its recipe.

use std::rc::Rc;

use stagelab::lab::view::{ObjectView, ProviderView, Summary, TableId, TableView};
use stagelab::model::{ObjectKind, Role, TableKind};
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use super::card::{chip, fold_button, heading, section};
use crate::dialogs::{Dialog, source_tasks, tasks};
use crate::page::{Page, use_page, use_view};
use crate::state::Action;
use crate::widgets::{CardTotals, Icon, Picked, RequestChip, lanes, notes};

const SHOWN_REQUESTS: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub object: Rc<ObjectView>,
    pub open: bool,
    pub port: Html,
    pub active: bool,
    pub ontoggle: Callback<MouseEvent>,
}

fn query_button(page: &Page, name: &str) -> Html {
    let provider = name.to_owned();
    html! {
        <button
            aria-label={format!("Query {name}")}
            onclick={page.on(move |page, _| page.dispatch(Action::ShowQuery(provider.clone())))}
        >
            { "Query" }
        </button>
    }
}

fn summary(name: &str, summary: &Summary) -> Html {
    html! {
        <>
            <CardTotals provider={name.to_owned()} totals={summary.totals.clone()} />
            { notes(&summary.notes.iter().map(ToString::to_string).collect::<Vec<_>>()) }
        </>
    }
}

#[component]
pub fn ObjectCard(Props { object, port, open, active, ontoggle }: &Props) -> Html {
    let (page, view, name, role) = (use_page(), use_view(), &object.name, object.kind.role());
    let onpick = |table: &TableId| {
        let (object, is_source) = (object.clone(), table.is(TableKind::SourceRows));
        let dialog = move |picked: &Picked| {
            if is_source {
                Dialog::Tasks(source_tasks::change_row(&object, picked))
            } else {
                tasks::edit_record(&object, picked).into()
            }
        };
        ((is_source || table.is(TableKind::Psa)) && view.shows(PageControl::Load))
            .then(|| page.on(move |page, picked| page.dispatch(Action::Open(dialog(&picked)))))
    };
    let subscriber = |standing: &stagelab::message::Message| {
        html! { <p class="recipe muted">{ standing.to_string() }</p> }
    };
    let button = |label: &'static str, onclick| {
        html! {
            <button aria-label={format!("{} {name}", label.trim_end_matches('…'))} {onclick}>
                { label }
            </button>
        }
    };
    let action = match role {
        _ if object.kind == ObjectKind::SourceTable => {
            button("Post…", page.opening(Dialog::Tasks(source_tasks::post(object))))
        }
        Role::Source if object.extractor.as_ref().is_some_and(|own| own.has_collective_job) => {
            button("Collect", page.acting(Verb::Collect, name))
        }
        Role::Source if object.extractor.is_some() => {
            button("Extract…", page.opening(Dialog::Object(name.clone())))
        }
        Role::Source => button("Load…", page.opening(Dialog::Tasks(tasks::load(object)))),
        Role::Keyed => button("Activate", page.acting(Verb::Activate, name)),
        Role::Direct => button("Call API…", page.opening(Dialog::Tasks(tasks::api(object)))),
        Role::Master if object.kind == ObjectKind::Attributes => {
            button("Change run", page.acting(Verb::ChangeRun, name))
        }
        Role::Additive | Role::Appending | Role::Master => query_button(&page, name),
    };
    let control = match role {
        Role::Source | Role::Direct => PageControl::Load,
        _ if role == Role::Keyed || object.kind == ObjectKind::Attributes => PageControl::Activate,
        _ => PageControl::Query,
    };
    let corner = html! {
        <>
            { fold_button(name, *open, ontoggle) }
            if view.shows(PageControl::Manage) {
                { Icon::More.button(format!("Manage {name}"), page.opening(Dialog::Object(name.clone()))) }
            }
        </>
    };
    // Where nothing can be compressed, an empty E table only distracts.
    let is_of_use = |table: &&Rc<TableView>| {
        table.count > 0 || !table.name.is(TableKind::ETable) || view.shows(PageControl::Manage)
    };
    let earlier = object.requests.len().saturating_sub(SHOWN_REQUESTS);
    html! {
        <article
            class={classes!("card", active.then_some("active"))}
            aria-label={name.clone()}
            data-node={name.clone()}
            data-source={(role == Role::Source).then(|| name.clone())}
        >
            { heading(html! { {object.kind.title()} }, name, html! { {for object.traits.iter().map(chip)} }, corner) }
            { for object.tables.iter().filter(is_of_use).map(|table| section(&page, None, table, *open, onpick(&table.name))) }
            { for object.extractor.iter().flat_map(|own| &own.subscribers).map(subscriber) }
            if *open { { object.lanes.as_ref().map(lanes) }{ summary(name, &object.summary) } }
            <footer>
                <div class="requests">
                    if earlier > 0 && view.shows(PageControl::Manage) {
                        <button
                            class="badge"
                            aria-label={format!("All requests of {name}")}
                            onclick={page.opening(Dialog::Object(name.clone()))}
                        >
                            { "…" }
                        </button>
                    }
                    { for object.requests[earlier..].iter().map(|request| html! { <RequestChip request={request.clone()} /> }) }
                </div>
                if view.shows(control) { { action } }
            </footer>
            { port.clone() }
        </article>
    }
}

#[derive(PartialEq, Properties)]
pub struct ProviderProps {
    pub provider: Rc<ProviderView>,
    pub active: bool,
}

#[component]
pub fn ProviderCard(ProviderProps { provider, active }: &ProviderProps) -> Html {
    let (page, view, name) = (use_page(), use_view(), &provider.name);
    let corner = Icon::More
        .button(format!("Settings of {name}"), page.opening(Dialog::Settings(Some(name.clone()))));
    html! {
        <article
            class={classes!("card", "virtual", active.then_some("active"))}
            aria-label={name.clone()}
            data-node={name.clone()}
        >
            { heading(html! { {provider.kind.title()} }, name, Html::default(), html! { if view.shows(PageControl::Manage) { {corner} } }) }
            { for provider.recipe.iter().map(|line| html! { <p class="recipe">{line.to_string()}</p> }) }
            { summary(name, &provider.summary) }
            <footer>
                <span class="muted">{ "Holds no data" }</span>
                if view.shows(PageControl::Query) { { query_button(&page, name) } }
            </footer>
        </article>
    }
}
