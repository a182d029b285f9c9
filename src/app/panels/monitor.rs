//! The Monitor tab: all requests, the delta queues, and the data mart status.
//!
//! The data mart status of a request tells which targets have fetched it by delta.

use stagelab::engine::{RequestId, RequestState};
use stagelab::lab::questions::{ListDataMarts, ListRequests};
use stagelab::lab::view::{DataMart, ExtractorView, MartRow, RequestLine, RequestList, TableId};
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::TableKind;
use yew::prelude::*;

use super::cells::{count_cell, count_heading};
use super::request::RequestPanel;
use super::whole_table::WholeTable;
use crate::page::{use_answer, use_view, use_view_setting};
use crate::state::ViewSetting;
use crate::widgets::{RequestChip, SLOT, fill_slot, gloss, status_badge};

#[component]
pub fn Monitor() -> Html {
    let view = use_view();
    let (offset, set_offset) = use_view_setting::<usize>(ViewSetting::RequestOffset);
    let (chosen, choose) = use_view_setting::<usize>(ViewSetting::Request);
    let requests = use_answer(Some(ListRequests { offset: offset.unwrap_or(0) }));
    let marts = use_answer(Some(ListDataMarts));
    let (Some(Ok(requests)), Some(Ok(marts))) = (requests, marts) else { return Html::default() };
    let Some(newest) = requests.lines.first() else {
        return html! { <p class="starting">{ message!(MonitorEmpty) }</p> };
    };

    // The chosen request is gone once the user steps back to before it.
    let chosen = chosen.filter(|id| (1..=requests.count).contains(id));
    let id = chosen.map_or(newest.id, |id| id as RequestId);
    let queues = view.objects.iter().filter_map(|source| {
        source.extractor.as_ref().map(|extractor| delta_queue(&source.name, extractor))
    });
    html! {
        <div class="panel split">
            <div class="stacked">
                <section class="sheet">
                    <h2>{ message!(MonitorRequests) }</h2>
                    { request_table(&requests.lines, id, &choose) }
                    { paging(&requests, &set_offset) }
                </section>
                { for queues }
                if !marts.is_empty() {
                    <section class="sheet">
                        <h2>{ gloss(message!(MonitorDataMartStatus)) }</h2>
                        { for marts.iter().map(data_mart_table) }
                    </section>
                }
            </div>
            <section class="sheet">
                <h2>{ message!(MonitorRequest { id }) }</h2>
                <RequestPanel {id} />
            </section>
        </div>
    }
}

fn request_table(
    requests: &[RequestLine],
    chosen: RequestId,
    onchoose: &Callback<Option<usize>>,
) -> Html {
    let row = |request: &RequestLine| {
        let id = request.id;
        let class = classes!((id == chosen).then_some("chosen"));
        let label = message!(MonitorRequest { id });
        html! {
            <tr key={id} {class} onclick={onchoose.reform(move |_| Some(id as usize))}>
                <td><button class="link" aria-label={label}>{ id }</button></td>
                <td>{ status_badge(request) }</td>
                <td>{ &request.object }</td>
                <td title={request.standing.clone()}>{ request.kind.title() }</td>
                { count_cell(request.transferred) }
                { count_cell(request.added) }
                { count_cell(request.packages) }
            </tr>
        }
    };
    html! {
        <div class="framed">
            <div class="grid list" tabindex="0" style="--rows: 12">
                <table aria-label={message!(MonitorRequests)}>
                    <thead>
                        <tr>
                            <th>{ message!(MonitorColumnRequest) }</th>
                            <th>{ message!(MonitorColumnStatus) }</th>
                            <th>{ message!(MonitorColumnObject) }</th>
                            <th>{ message!(MonitorColumnKind) }</th>
                            { count_heading(message!(RequestPanelTransferred)) }
                            { count_heading(message!(RequestPanelAdded)) }
                            { count_heading(message!(RequestPanelPackages)) }
                        </tr>
                    </thead>
                    <tbody>{ for requests.iter().map(row) }</tbody>
                </table>
            </div>
        </div>
    }
}

fn paging(requests: &RequestList, set_offset: &Callback<Option<usize>>) -> Html {
    let button = |label: Message, offset: usize| {
        html! { <button onclick={set_offset.reform(move |_| Some(offset))}>{ label }</button> }
    };
    let next_offset = requests.offset + requests.lines.len();
    html! {
        if requests.count > requests.lines.len() {
            <div class="buttons">
                if requests.offset > 0 { { button(message!(MonitorNewest), 0) } }
                if next_offset < requests.count { { button(message!(MonitorOlder), next_offset) } }
            </div>
        }
    }
}

fn delta_queue(source: &str, extractor: &ExtractorView) -> Html {
    let term = gloss(message!(MonitorDeltaQueue));
    let heading = fill_slot(message!(MonitorDeltaQueueOf { queue: SLOT, source }), term);
    let positions = extractor.subscribers.iter();
    let subscribers = match extractor.subscribers.is_empty() {
        true => message!(MonitorNoSubscriber),
        false => Message::sentences(positions.map(|state| message!(MonitorSubscriber { state }))),
    };
    html! {
        <section class="sheet">
            <h2>{ heading }</h2>
            <p>{ subscribers }</p>
            <WholeTable name={TableId::new(source, TableKind::QueueRequests)} height=6 />
        </section>
    }
}

/// A row for each request of a source, and a column for each delta DTP that reads the source.
fn data_mart_table(mart: &DataMart) -> Html {
    let heading = |(dtp, target): &(String, String)| {
        html! { <th>{ message!(MonitorMartTarget { target, dtp }) }</th> }
    };
    let row = |row: &MartRow| {
        html! {
            <tr>
                <td>
                    <RequestChip request={row.request.clone()} />
                    { " " }
                    <span class="muted">{ &row.request.standing }</span>
                </td>
                { for row.fetchers.iter().map(Option::as_ref).map(fetch_cell) }
            </tr>
        }
    };
    let source = &mart.source;
    html! {
        <div class="framed">
            <div class="grid list matrix" tabindex="0" style="--rows: 8">
                <table aria-label={message!(MonitorMartLabel { source })}>
                    <thead>
                        <tr>
                            <th>{ message!(MonitorMartSource { source }) }</th>
                            { for mart.targets.iter().map(heading) }
                        </tr>
                    </thead>
                    <tbody>{ for mart.rows.iter().map(row) }</tbody>
                </table>
            </div>
        </div>
    }
}

/// `fetcher` is the target's request that has fetched the source's.
fn fetch_cell(fetcher: Option<&RequestLine>) -> Html {
    match fetcher {
        None => html! { <td class="muted">{ message!(MonitorNotFetched) }</td> },
        Some(request) if request.state == RequestState::Deleted => {
            html! { <td class="muted">{ message!(MonitorFetchedThenDeleted) }</td> }
        }
        Some(request) => {
            let chip = html! { <RequestChip request={request.clone()} /> };
            html! { <td>{ fill_slot(message!(MonitorFetchedAs { request: SLOT }), chip) }</td> }
        }
    }
}
