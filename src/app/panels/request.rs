//! One request: its counts, messages and packages, and its temporary storage.

use stagelab::data::words::grouped;
use stagelab::drawing::process_name;
use stagelab::engine::{RequestId, RequestState, Status};
use stagelab::lab::Command;
use stagelab::lab::questions::GetRequest;
use stagelab::lab::view::{PackageLine, RequestDetail, TableId};
use stagelab::model::{PackageAddress, PackageStage, TableKind};
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use super::WholeTable;
use crate::page::{Page, use_answer, use_page, use_view};
use crate::state::Dialog;
use crate::widgets::{NoticeBox, figure, gloss, lanes, status_badge};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: RequestId,
}

#[component]
pub fn RequestPanel(&Props { id }: &Props) -> Html {
    let (page, view, chosen, stage) = (use_page(), use_view(), use_state(|| 1), use_state(|| 0));
    let detail = match use_answer(Some(GetRequest(id))) {
        Some(Ok(detail)) => detail,
        Some(Err(notice)) => return html! { <NoticeBox {notice} /> },
        None => return Html::default(),
    };
    let (line, number) = (&detail.line, (*chosen).min(detail.packages.len()));
    let package = |package: &PackageLine| {
        let (own, chosen) = (package.number, chosen.setter());
        html! {
            <tr
                class={classes!(package.dropped.then_some("error"), (line.dtp.is_some() && own == number).then_some("chosen"))}
            >
                <td>
                    if line.dtp.is_some() {
                        <button type="button" class="link" onclick={move |_| chosen.set(own)}>
                            { "Package " }
                            { own }
                        </button>
                    } else {
                        { "Package " }
                        { own }
                    }
                </td>
                <td>{ process_name(package.process) }</td>
                { for [package.rows, package.errors, package.held].map(|count| html! { <td class="number">{figure(&grouped(count))}</td> }) }
                <td class="number">
                    { if package.dropped { "dropped".into() } else { figure(&grouped(package.written)) } }
                </td>
            </tr>
        }
    };
    let stage_button = |(at, (_, label)): (usize, &(PackageStage, stagelab::message::Message))| {
        let setter = stage.setter();
        html! {
            <button
                type="button"
                aria-pressed={(at == *stage).to_string()}
                onclick={move |_| setter.set(at)}
            >
                { label.to_string() }
            </button>
        }
    };
    let address = PackageAddress { request: line.id, package: number };
    let shown_stage = detail.stages.get(*stage).or(detail.stages.first());
    let storage = line
        .dtp
        .as_ref()
        .zip(shown_stage)
        .map(|(dtp, (stage, _))| TableId::new(dtp, TableKind::Stage(*stage, Some(address))));
    html! {
        <div class="request">
            <p class="headline">
                { status_badge(line) }
                <span>
                    { line.kind.title().to_string() }
                    { line.dtp.as_ref().map(|dtp| format!(" by {dtp}")) }
                    { " in " }
                    <strong>{ &line.object }</strong>
                </span>
                if line.state != RequestState::Deleted {
                    <span class="muted">{ line.standing.to_string() }</span>
                }
            </p>
            <dl class="totals several">
                { for [("Transferred", line.transferred), ("Added", line.added), ("Packages", line.packages)].map(|(name, count)| html! {
                    <div><dt>{gloss(name)}</dt><dd>{grouped(count)}</dd></div>
                }) }
            </dl>
            if view.shows(PageControl::Requests) { { actions(&page, &detail) } }
            <h3>{ "Messages" }</h3>
            <ul class="messages">
                { for detail.messages.iter().chain(&detail.relations).map(|message| html! { <li>{message.to_string()}</li> }) }
            </ul>
            if !detail.packages.is_empty() {
                <h3>{ "Packages" }</h3>
                { detail.lanes.as_ref().map(lanes) }
                <div class="framed">
                    <div class="grid list" tabindex="0" style="--rows: 6">
                        <table aria-label="Packages">
                            <thead>
                                <tr>
                                    <th>{ "Package" }</th>
                                    <th>{ "Process" }</th>
                                    { for ["Rows", "Errors", "Held", "Written"].map(|name| html! { <th class="number">{name}</th> }) }
                                </tr>
                            </thead>
                            <tbody>{ for detail.packages.iter().map(package) }</tbody>
                        </table>
                    </div>
                </div>
                if let Some(name) = storage {
                    <h3>{ format!("Temporary storage of package {number}") }</h3>
                    <div class="segments">
                        { for detail.stages.iter().enumerate().map(stage_button) }
                    </div>
                    <WholeTable {name} height=8 />
                }
            }
            <p
                class="muted"
            >
                <code>{ &detail.guid }</code>
            </p>
        </div>
    }
}

fn actions(page: &Page, RequestDetail { line, is_activation, .. }: &RequestDetail) -> Html {
    let other = if line.status == Status::Green { "red" } else { "green" };
    let mut set_status = Verb::SetStatus.step(line.id);
    set_status.set(&["to"], other.into());
    html! {
        if line.state != RequestState::Deleted && line.status != Status::Yellow {
            <div class="buttons">
                if !is_activation && line.state == RequestState::Loaded {
                    <button type="button" onclick={page.sends(Command::Act(set_status))}>
                        { "Set it " }
                        { other }
                    </button>
                }
                <button
                    type="button"
                    onclick={page.opens(Dialog::DeleteRequest(line.id))}
                >
                    { "Delete this request…" }
                </button>
            </div>
        }
    }
}
