//! The request monitor, and the data mart status.

use stagelab::data::words::grouped;
use stagelab::engine::{RequestId, RequestState};
use stagelab::lab::questions::{ListDataMarts, ListRequests};
use stagelab::lab::view::{DataMart, ExtractorView, MartRow, RequestLine, TableId};
use stagelab::model::TableKind;
use yew::prelude::*;

use super::{RequestPanel, WholeTable};
use crate::page::{use_answer, use_view, use_view_setting};
use crate::state::ViewSetting;
use crate::widgets::{RequestChip, figure, gloss, status_badge};

#[component]
pub fn Monitor() -> Html {
    let view = use_view();
    let (offset, set_offset) = use_view_setting::<usize>(ViewSetting::RequestOffset);
    let (chosen, choose) = use_view_setting::<usize>(ViewSetting::Request);
    let (requests, marts) = (
        use_answer(Some(ListRequests { offset: offset.unwrap_or(0) })),
        use_answer(Some(ListDataMarts)),
    );
    let (Some(Ok(list)), Some(Ok(marts))) = (requests, marts) else {
        return Html::default();
    };
    let Some(newest) = list.lines.first() else {
        return html! { <p class="starting">{ "No request has been made yet." }</p> };
    };
    let id =
        chosen.filter(|id| (1..=list.count).contains(id)).map_or(newest.id, |id| id as RequestId);
    let line = |line: &RequestLine| {
        let own = line.id;
        html! {
            <tr
                key={own}
                class={classes!((own == id).then_some("chosen"))}
                onclick={choose.reform(move |_| Some(own as usize))}
            >
                <td><button class="link" aria-label={format!("Request {own}")}>{ own }</button></td>
                <td>{ status_badge(line) }</td>
                <td>{ &line.object }</td>
                <td title={line.standing.clone()}>{ line.kind.title().to_string() }</td>
                { for [line.transferred, line.added, line.packages].map(|count| html! { <td class="number">{figure(&grouped(count))}</td> }) }
            </tr>
        }
    };
    let turn = |label: &'static str, to: usize| {
        html! { <button onclick={set_offset.reform(move |_| Some(to))}>{ label }</button> }
    };
    let older = list.offset + list.lines.len();
    html! {
        <div class="panel split">
            <div class="stacked">
                <section class="sheet">
                    <h2>{ "Requests" }</h2>
                    <div class="framed">
                        <div class="grid list" tabindex="0" style="--rows: 12">
                            <table aria-label="Requests">
                                <thead>
                                    <tr>
                                        { for ["Request", "Status", "Object", "Kind"].map(|name| html! { <th>{name}</th> }) }
                                        { for ["Transferred", "Added", "Packages"].map(|name| html! { <th class="number">{name}</th> }) }
                                    </tr>
                                </thead>
                                <tbody>{ for list.lines.iter().map(line) }</tbody>
                            </table>
                        </div>
                    </div>
                    if list.count > list.lines.len() {
                        <div class="buttons">
                            { (list.offset > 0).then(|| turn("Newest", 0)) }
                            { (older < list.count).then(|| turn("Older", older)) }
                        </div>
                    }
                </section>
                { for view.objects.iter().filter_map(|source| Some(queue(&source.name, source.extractor.as_ref()?))) }
                if !marts.is_empty() {
                    <section class="sheet">
                        <h2>{ gloss("Data mart status") }</h2>
                        { for marts.iter().map(data_mart) }
                    </section>
                }
            </div>
            <section class="sheet"><h2>{ "Request " }{ id }</h2><RequestPanel {id} /></section>
        </div>
    }
}

fn queue(source: &str, extractor: &ExtractorView) -> Html {
    let subscribers =
        extractor.subscribers.iter().map(ToString::to_string).collect::<Vec<_>>().join(". ");
    html! {
        <section class="sheet">
            <h2>{ gloss("Delta queue") }{ " of " }{ source }</h2>
            <p>
                { if subscribers.is_empty() { "It has no subscriber, so it keeps nothing.".into() } else { format!("{subscribers}.") } }
            </p>
            <WholeTable name={TableId::new(&source, TableKind::QueueRequests)} height=6 />
        </section>
    }
}

fn data_mart(mart: &DataMart) -> Html {
    let fetcher = |fetcher: &Option<RequestLine>| match fetcher {
        Some(request) if request.state == RequestState::Deleted => {
            html! { <td class="muted">{ "fetched once, then deleted" }</td> }
        }
        Some(request) => {
            html! { <td>{ "fetched as " }<RequestChip request={request.clone()} /></td> }
        }
        None => html! { <td class="muted">{ "not fetched" }</td> },
    };
    let row = |row: &MartRow| {
        html! {
            <tr>
                <td>
                    <RequestChip request={row.request.clone()} />
                    { " " }
                    <span class="muted">{ row.request.standing.to_string() }</span>
                </td>
                { for row.fetchers.iter().map(fetcher) }
            </tr>
        }
    };
    html! {
        <div class="framed">
            <div class="grid list matrix" tabindex="0" style="--rows: 8">
                <table aria-label={format!("Data mart status of {}", mart.source)}>
                    <thead>
                        <tr>
                            <th>{ "Request in " }{ &mart.source }</th>
                            { for mart.targets.iter().map(|(dtp, target)| html! { <th>{format!("{target}, by {dtp}")}</th> }) }
                        </tr>
                    </thead>
                    <tbody>{ for mart.rows.iter().map(row) }</tbody>
                </table>
            </div>
        </div>
    }
}
