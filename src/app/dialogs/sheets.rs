//! Dialogs that describe something and list what can be done with it.

use stagelab::lab::Command;
use stagelab::lab::view::{FieldView, TableId};
use stagelab::model::{Node, ObjectKind, Role, TableKind};
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use super::definitions::SECTIONS;
use super::frame::Frame;
use super::rewrites::rename_and_remove;
use super::{Dialog, source_tasks, tasks};

use crate::page::{Page, use_page, use_view};
use crate::state::Action;
use crate::widgets::RequestChip;

pub fn choice(label: &str, purpose: &str, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="choice" {onclick}>
            <strong>{ label }</strong>
            <span>{ purpose }</span>
        </button>
    }
}

fn fields(page: &Page, fields: &[FieldView]) -> Html {
    let field = |field: &FieldView| {
        html! {
            <button
                type="button"
                onclick={page.opening(Dialog::Settings(Some(field.name.clone())))}
            >
                { &field.name }
                <small>{ &field.kind }</small>
            </button>
        }
    };
    html! { <><h3>{ "Fields" }</h3><div class="buttons">{ for fields.iter().map(field) }</div></> }
}

#[component]
pub fn ModelSheet() -> Html {
    let (page, view) = (use_page(), use_view());
    html! {
        <Frame title="Model" wide=true>
            <h3>{ "Add" }</h3>
            <div class="choices">
                { for SECTIONS.map(|(section, label, purpose)| choice(label, purpose, page.opening(Dialog::Create(section)))) }
            </div>
            { fields(&page, &view.fields) }
            { super::creation::usual_fields(&page, &view) }
            <h3>{ "System" }</h3>
            <div class="choices">
                { choice("Title and text", "What the scenario is about", page.opening(Dialog::Heading)) }
                { choice("System settings", "Characters, date, fiscal years and cost model", page.opening(Dialog::Settings(None))) }
            </div>
        </Frame>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
}

#[component]
pub fn ObjectSheet(Props { name }: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let Some(object) = view.object(name) else { return Html::default() };
    let role = object.kind.role();
    let provider = name.clone();

    let (is_table, extractor) = (object.kind == ObjectKind::SourceTable, object.extractor.as_ref());
    let (collects, has_setup) =
        extractor.map_or((false, false), |own| (own.has_collective_job, own.has_setup_tables));
    let is_filled_by_hand = is_table || (role == Role::Source && extractor.is_none());
    let at_once = [
        (
            is_filled_by_hand,
            "A million rows",
            "Made up, with one click",
            source_tasks::million(object),
        ),
        (
            collects,
            "Collective job",
            "Move the postings into the delta queue",
            Verb::Collect.step(name),
        ),
        (
            has_setup,
            "Fill the setup tables",
            "Copy the table for an init",
            Verb::FillSetup.step(name),
        ),
        (
            has_setup,
            "Delete the setup tables",
            "Before filling them again",
            Verb::DeleteSetup.step(name),
        ),
    ];
    let act = |step: Node| {
        page.on(move |page, _| {
            page.dispatch(Action::Close(0));
            page.command(Command::Act(step.clone()));
        })
    };
    let choices = [
        (
            is_table,
            "Post…",
            "Create, change or delete rows",
            Dialog::Tasks(source_tasks::post(object)),
        ),
        (
            is_filled_by_hand,
            "Generate…",
            "Made-up rows, from a seed",
            Dialog::Tasks(source_tasks::generate(object)),
        ),
        (
            extractor.is_some(),
            "InfoPackage…",
            "From the source into the PSA",
            source_tasks::infopackage(object, extractor.is_some_and(|own| own.has_delta)).into(),
        ),
        (
            extractor.is_some(),
            "Queue monitor",
            "Requests and their statuses",
            Dialog::Table(TableId::new(name, TableKind::QueueRequests)),
        ),
        (
            extractor.is_some(),
            "Clean up the queue…",
            "What all subscribers have",
            source_tasks::clean_queue(object).into(),
        ),
        (
            role == Role::Source && extractor.is_none(),
            "Load…",
            "Type, paste or choose a file",
            Dialog::Tasks(tasks::load(object)),
        ),
        (
            role == Role::Direct && !is_table,
            "Call the API…",
            "Write, delete or read rows",
            Dialog::Tasks(tasks::api(object)),
        ),
        (
            role == Role::Keyed,
            "Activate…",
            "Up to a request, condensed or not",
            tasks::activate(object).into(),
        ),
        (
            role == Role::Additive,
            "Compress…",
            "Add up the requests for good",
            tasks::activate(object).into(),
        ),
        (true, "Settings…", "Fields and options", Dialog::Settings(Some(name.clone()))),
        (
            role == Role::Source,
            "Create an ADSO…",
            "With this DataSource as template",
            tasks::create_adso(object).into(),
        ),
        (
            role != Role::Direct,
            "Delete selectively…",
            "The rows that match a condition",
            tasks::delete_rows(object).into(),
        ),
        (
            object.kind.has_housekeeping(),
            "Clean up…",
            "Housekeeping of old requests",
            tasks::clean_up(object).into(),
        ),
        (!is_table, "Empty…", "Delete all its data", Dialog::Empty(name.clone())),
    ];
    html! {
        <Frame title={name.clone()} eyebrow={object.kind.title()} wide=true>
            <dl class="facts">
                { for object.facts.iter().map(|(question, answer)| html! { <><dt>{question.to_string()}</dt><dd>{answer.to_string()}</dd></> }) }
            </dl>
            <div class="choices">
                if object.kind.is_provider() && view.shows(PageControl::Query) {
                    { choice("Query", "Totals and a chart", page.on(move |page, _| page.dispatch(Action::ShowQuery(provider.clone())))) }
                }
                { for choices.into_iter().filter(|own| own.0).map(|(_, label, purpose, dialog)| choice(label, purpose, page.opening(dialog))) }
                { for at_once.into_iter().filter(|own| own.0).map(|(_, label, purpose, step)| choice(label, purpose, act(step))) }
            </div>
            if !object.requests.is_empty() {
                <h3>{ "Requests" }</h3>
                <div class="requests">
                    { for object.requests.iter().map(|request| html! { <RequestChip request={request.clone()} /> }) }
                </div>
                <p class="muted">
                    { "Open a request to delete it or set its status." }
                    if role == Role::Source { { " The pencil on a row of the PSA edits it." } }
                </p>
            }
            { fields(&page, &object.fields) }
            { rename_and_remove(&page, &view, name) }
        </Frame>
    }
}

#[component]
pub fn DtpSheet(Props { name }: &Props) -> Html {
    let (page, view) = (use_page(), use_view());
    let Some((dtp, source)) = view.dtp(name).and_then(|dtp| Some((dtp, view.object(&dtp.source)?)))
    else {
        return Html::default();
    };
    let choices = [
        view.shows(PageControl::Settings).then(|| {
            (
                "Settings…",
                "Packages, group, errors and filter",
                Dialog::Settings(Some(name.clone())),
            )
        }),
        view.shows(PageControl::Settings).then(|| {
            ("Transformation…", "Rules, formulas and routines", Dialog::Rules(name.clone()))
        }),
        view.shows(PageControl::Manage)
            .then(|| ("Repair…", "A full load of some rows", tasks::repair(dtp, source).into())),
        (dtp.delta && view.shows(PageControl::Manage)).then(|| {
            (
                "Init without data…",
                "Count the source as fetched",
                tasks::init_without_data(dtp).into(),
            )
        }),
        dtp.run.as_ref().map(|run| {
            (
                "Temporary storage",
                "Its latest packages after each stage",
                Dialog::Request(run.request.id),
            )
        }),
    ];
    html! {
        <Frame
            title={name.clone()}
            eyebrow={if dtp.delta { "Delta DTP" } else { "Full DTP" }}
            wide=true
        >
            <p>
                { format!("From {} to {}: {}.", dtp.source, dtp.target, dtp.traits.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")) }
            </p>
            <div class="choices">
                { for choices.into_iter().flatten().map(|(label, purpose, dialog)| choice(label, purpose, page.opening(dialog))) }
            </div>
            { rename_and_remove(&page, &view, name) }
        </Frame>
    }
}
