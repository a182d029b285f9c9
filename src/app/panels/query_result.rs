//! A query's result: its totals, its rows, and a chart for each key figure and unit.

use stagelab::data::{NOT_ASSIGNED, PROVIDER_FIELD};
use stagelab::lab::insight::Inquiry;
use stagelab::lab::view::{QueryView, TableId, TableView};
use stagelab::message;
use stagelab::message::Message;
use stagelab::message::text::grouped;
use stagelab::model::TableKind;
use yew::prelude::*;

use crate::page::Page;
use crate::state::{Dialog, Inspection, PageAction};
use crate::widgets::{Grid, Picked, bar_chart, exports, notes, totals};

/// Joins a characteristic and its navigation attribute, as in `CUSTOMER__REGION`.
const ATTRIBUTE_SEPARATOR: &str = "__";

/// `explained` is the provider's name if the user may ask why a figure is what it is.
pub fn query_result(
    page: &Page,
    result: &QueryView,
    grid_key: usize,
    characteristics: &[String],
    explained: Option<&str>,
) -> Html {
    let onwhy = explained.map(String::from).map(|provider| {
        page.on(move |page, ((window, row), column): (Picked, Option<usize>)| {
            page.dispatch(PageAction::Inspect(why_of_cell(&provider, &window, row, column)));
        })
    });
    let has_sids =
        |field: &&String| *field != PROVIDER_FIELD && !field.contains(ATTRIBUTE_SEPARATOR);
    let sid_link = |field: &String| {
        let onclick = page.opens(Dialog::Table(TableId::new(field, TableKind::Sids)));
        html! { <button class="link" {onclick}>{ message!(QueryPanelSidsOf { field }) }</button> }
    };
    let charts = result.charts.iter().map(|chart| bar_chart(chart, |value| grouped(value)));
    let undrawn = result.further_charts;
    html! {
        <>
            { totals(&result.totals, explained.map(|provider| (page, provider))) }
            { notes(&result.notes) }
            if !result.pending_sids.is_empty() { { notes(&[pending_sids(result)]) } }
            <div class="framed">
                <Grid key={grid_key} table={result.table.clone()} height=10 {onwhy} />
            </div>
            <p class="buttons muted">
                { message!(WholeTableRows { rows: result.table.count }) }
                { for characteristics.iter().filter(has_sids).map(sid_link) }
                <span class="grow" />
                { exports(page, &result.table.name) }
            </p>
            { for charts }
            if undrawn > 0 { <p class="muted">{ message!(QueryPanelMoreCharts { undrawn }) }</p> }
        </>
    }
}

/// Drawing SIDs changes the warehouse, which a trial must not. So it only says what it would draw.
fn pending_sids(result: &QueryView) -> Message {
    let item = |(field, sids): &(String, usize)| message!(QueryPanelSidsFor { sids: *sids, field });
    message!(QueryPanelPendingSids { pending: result.pending_sids.iter().map(item) })
}

/// The question about a row's key figure: the one in `column`, or else the row's first.
fn why_of_cell(
    provider: &str,
    window: &TableView,
    row: usize,
    column: Option<usize>,
) -> Option<Inspection> {
    let mut key = Vec::new();
    for (column, cell) in window.columns.iter().zip(&window.rows[row].cells) {
        if !column.numeric {
            let value = if cell == NOT_ASSIGNED { "" } else { cell };
            key.push((column.name.clone(), value.to_owned()));
        }
    }
    let clicked = column.map(|index| &window.columns[index]);
    let figure = clicked.into_iter().chain(&window.columns).find(|column| column.numeric)?;
    let figure = figure.name.clone();
    let inquiry = Inquiry::Total { provider: provider.into(), figure, filter: key.clone() };
    Some(Inspection { inquiry, key })
}
