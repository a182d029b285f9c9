//! A query on any provider: a table with totals, and a chart for each key figure and unit.

use stagelab::data::PROVIDER_FIELD;
use stagelab::data::words::{count, grouped, list};
use stagelab::lab::Command;
use stagelab::lab::insight::Inquiry;
use stagelab::lab::questions::RunQuery;
use stagelab::lab::view::{FieldView, QueryView, TableId};
use stagelab::model::{Node, TableKind};
use stagelab::scenario::Verb;
use yew::prelude::*;

use crate::dialogs::tasks::{characteristics, names};
use crate::forms::{Input, form, names_of};
use crate::page::{Page, use_answer, use_page, use_view, use_view_setting};
use crate::state::{Dialog, Inspection, PageAction, ViewSetting};
use crate::widgets::{Grid, NoticeBox, Picked, bar_chart, exports, notes, totals};

#[component]
pub fn QueryPanel() -> Html {
    let (page, view) = (use_page(), use_view());
    let (draft, set_draft) = use_view_setting::<Node>(ViewSetting::Query);
    let draft = draft.unwrap_or(Node::table::<String>([]));
    let stores = view
        .objects
        .iter()
        .filter(|object| object.kind.is_provider())
        .map(|store| (&store.name, store.kind.title(), &store.offered));
    let providers: Vec<_> = stores
        .chain(view.providers.iter().map(|own| (&own.name, own.kind.title(), &own.fields)))
        .collect();
    let wanted = draft.get("provider").and_then(Node::scalar);
    let chosen = providers.iter().find(|own| Some(own.0.as_str()) == wanted).or(providers.last());
    // What was chosen for a provider that this step lacks does not fit another.
    let draft = if chosen.map(|chosen| chosen.0.as_str()) == wanted {
        draft.clone()
    } else {
        Node::table::<String>([])
    };
    let settings = chosen.map(|&(name, _, fields)| completed(&draft, name, fields));
    let query = settings.as_ref().map(query_step);
    let answer = use_answer(query.clone().map(RunQuery));
    // Each query gets a grid of its own, which starts at its top and has no rows of the one before.
    let grids = use_mut_ref(|| 0usize);
    let grid_key = *use_memo(query.clone(), |_| grids.replace_with(|count| *count + 1));
    let (Some(&(name, _, fields)), Some(settings), Some(query)) = (chosen, settings, query) else {
        return html! { <p class="starting">{ "This scenario has no store to report on yet." }</p> };
    };
    let mut controls = vec![
        Input::Choice(
            providers
                .iter()
                .map(|(name, kind, _)| ((*name).clone(), format!("{name} ({kind})").into()))
                .collect(),
        )
        .at("provider", "Provider", ""),
        Input::Names(characteristics(fields)).at("by", "Characteristics", ""),
        Input::Names(names(fields.iter().filter(|field| field.is_key_figure))).at(
            "figures",
            "Key figures",
            "",
        ),
        Input::Conditions(names(fields)).at("where", "Filter", ""),
    ];
    controls.extend(view.objects.iter().any(|object| object.is_dated).then(|| {
        Input::Optional("Not today".into()).at(
            "key_date",
            "Key date",
            "For time-dependent attributes, as 2026-12-31.",
        )
    }));
    let provider = settings.get("provider").cloned();
    // A story covers all rows with some values, which is more than a filter may leave.
    let is_whole = settings.get("where").is_none_or(|own| own.entries().is_empty())
        && settings.get("key_date").is_none();
    let onchange = set_draft.reform(move |node: Node| {
        Some(if node.get("provider") == provider.as_ref() {
            node
        } else {
            Node::table(node.get("provider").map(|name| ("provider", name.clone())))
        })
    });
    html! {
        <div class="panel query">
            <section class="sheet">
                <div>
                    { for [html! { <div key={name.as_str()}>{form(&page, &controls, &settings, &[], &onchange)}</div> }] }
                </div>
                <div class="buttons">
                    <button onclick={page.sends(Command::Act(query))}>
                        { "Run it in the scenario" }
                    </button>
                </div>
            </section>
            <section class="sheet">
                { match answer {
                    Some(Ok(result)) => self::result(&page, &result, grid_key, &names_of(settings.get("by")), is_whole.then_some(name)),
                    Some(Err(notice)) => html! { <NoticeBox {notice} /> },
                    None => Html::default(),
                } }
            </section>
        </div>
    }
}

/// Starts with the first characteristic and the first key figures.
fn completed(draft: &Node, provider: &str, fields: &[FieldView]) -> Node {
    let mut settings = draft.clone();
    settings.set(&["provider"], provider.into());
    for (key, figures, most) in [("by", false, 1), ("figures", true, 3)] {
        let start = || {
            Node::list(names(
                fields
                    .iter()
                    .filter(|field| field.is_key_figure == figures && field.name != PROVIDER_FIELD)
                    .take(most),
            ))
        };
        // A field that has gone has no tick to take back.
        let still_there = |chosen| {
            Node::list(
                names_of(Some(chosen))
                    .into_iter()
                    .filter(|name| fields.iter().any(|field| field.name == *name)),
            )
        };
        settings.set(&[key], draft.get(key).map_or_else(start, still_there));
    }
    settings
}

fn query_step(settings: &Node) -> Node {
    let mut query =
        Verb::Query.step(settings.get("provider").and_then(Node::scalar).unwrap_or_default());
    query.set(
        &["fields"],
        Node::list(["by", "figures"].into_iter().flat_map(|key| names_of(settings.get(key)))),
    );
    ["where", "key_date"].into_iter().for_each(|key| query.put(&[key], settings.get(key).cloned()));
    query
}

fn result(
    page: &Page,
    result: &QueryView,
    grid_key: usize,
    characteristics: &[String],
    provider: Option<&String>,
) -> Html {
    let onwhy = provider.cloned().map(|provider| {
        page.on(move |page, ((window, at), column): (Picked, Option<usize>)| {
            let cells =
                window.columns.iter().zip(&window.rows[at].cells).filter(|cell| !cell.0.numeric);
            let key: Vec<_> = cells
                .map(|(column, cell)| {
                    (column.name.clone(), if cell == "#" { String::new() } else { cell.clone() })
                })
                .collect();
            let figure = column
                .map(|at| &window.columns[at])
                .into_iter()
                .chain(&window.columns)
                .find(|column| column.numeric);
            let inquiry = figure.map(|figure| Inquiry::Total {
                provider: provider.clone(),
                figure: figure.name.clone(),
                filter: key.clone(),
            });
            page.dispatch(PageAction::Inspect(inquiry.map(|inquiry| Inspection { inquiry, key })));
        })
    });
    let pending = list(
        result
            .pending_sids
            .iter()
            .map(|(field, sids)| format!("{} for {field}", count(*sids, "SID"))),
    );
    let sids = |field: &String| {
        html! {
            <button
                class="link"
                onclick={page.opens(Dialog::Table(TableId::new(field, TableKind::Sids)))}
            >
                { "SIDs of " }
                { field }
            </button>
        }
    };
    html! {
        <>
            { totals(&result.totals, provider.map(|name| (page, name.as_str()))) }
            { notes(&result.notes) }
            if !pending.is_empty() {
                { notes(&[format!("SIDs were left to reporting, so this query has to draw {pending}. Run it in the scenario to draw them.")]) }
            }
            <div
                class="framed"
            >
                <Grid key={grid_key} table={result.table.clone()} height=10 {onwhy} />
            </div>
            <p class="buttons muted">
                { count(result.table.count, "row") }
                { for characteristics.iter().filter(|field| *field != PROVIDER_FIELD && !field.contains("__")).map(sids) }
                <span class="grow" />
                { exports(page, &result.table.name) }
            </p>
            { for result.charts.iter().map(|chart| bar_chart(chart, |value| grouped(value))) }
            if result.further_charts > 0 {
                <p class="muted">
                    { format!("Not drawn: {}. Choose fewer key figures, or filter by currency or unit.", count(result.further_charts, "more chart")) }
                </p>
            }
        </>
    }
}
