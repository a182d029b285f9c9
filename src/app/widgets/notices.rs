//! What the page has to say: refusals with their ways out, progress and notes.

use stagelab::engine::{Progress, Remedy};
use stagelab::lab::view::{TableId, View, capitalized};
use stagelab::lab::{AffectedStep, Command, Notice, RemedyOffer};
use stagelab::model::Diagnostic;
use stagelab::scenario::{PageControl, Verb};
use yew::prelude::*;

use super::Icon;
use crate::dialogs::{Dialog, tasks};
use crate::forms::Labels;
use crate::page::{Page, use_page, use_view};

#[derive(PartialEq, Properties)]
pub struct NoticeBoxProps {
    pub notice: Notice,
    /// Of the form that was sent.
    #[prop_or_default]
    pub labels: Labels,
    /// Called before a way out is taken.
    #[prop_or_default]
    pub onremedy: Callback<Remedy>,
    /// Sends the command of a chosen reading, in place of the page.
    #[prop_or_default]
    pub onchoose: Option<Callback<Command>>,
}

/// What a way out's button does. There is none for one that this page or this message cannot take.
fn taking(page: &Page, view: &View, remedy: &Remedy) -> Option<Callback<()>> {
    Some(match remedy {
        Remedy::DeleteRequest(id) | Remedy::DeleteLoad(id) => {
            page.opening(Dialog::DeleteRequest(*id))
        }
        Remedy::Empty(object) => page.opening(Dialog::Empty(object.clone())),
        Remedy::Activate(object) => page.acting(Verb::Activate, object),
        Remedy::Unschedule(chain) => page.acting(Verb::Unschedule, chain),
        Remedy::Run(dtp) => page.acting(Verb::Run, dtp),
        Remedy::SetGreen(id) => {
            let mut step = Verb::SetStatus.step(id);
            step.set(&["to"], "green".into());
            page.commanding(Command::Act(step))
        }
        Remedy::Settings(name) if view.shows(PageControl::Settings) => {
            page.opening(Dialog::Settings(Some(name.clone())))
        }
        Remedy::SystemSettings if view.shows(PageControl::Model) => {
            page.opening(Dialog::Settings(None))
        }
        Remedy::DeleteRows(object) if view.shows(PageControl::Manage) => {
            page.opening(tasks::delete_rows(view.object(object)?).into())
        }
        Remedy::Settings(_) | Remedy::SystemSettings | Remedy::DeleteRows(_) | Remedy::Modify => {
            return None;
        }
    })
}

#[component]
pub fn NoticeBox(NoticeBoxProps { notice, labels, onremedy, onchoose }: &NoticeBoxProps) -> Html {
    let (page, view) = (use_page(), use_view());
    let problem = |problem: &Diagnostic| {
        let place = match problem.detail.line {
            Some(line) => format!("Line {line}: "),
            None => labels.of_problem(problem).map_or(String::new(), |label| format!("{label}: ")),
        };
        let message =
            capitalized(&format!("{place}{}", problem.message.to_string().trim_end_matches('.')));
        html! {
            <p>
                <strong>{ with_code(&message) }{ "." }</strong>
                { " " }
                { with_code(&problem.hint.to_string()) }
            </p>
        }
    };
    let offer = |offer: &RemedyOffer| {
        let take = taking(&page, &view, &offer.remedy)?;
        let (onremedy, remedy) = (onremedy.clone(), offer.remedy.clone());
        let onclick = move |_| {
            onremedy.emit(remedy.clone());
            take.emit(());
        };
        Some(html! { <button type="button" {onclick}>{ &offer.label }</button> })
    };
    let offers: Vec<Html> = notice.offers.iter().filter_map(offer).collect();
    let reading = |(label, command): &(stagelab::message::Message, Command)| {
        let (command, send) = (
            command.clone(),
            onchoose.clone().unwrap_or_else(|| page.on(|page, command| page.command(command))),
        );
        html! {
            <button type="button" onclick={send.reform(move |_| command.clone())}>
                { capitalized(&label.to_string()) }
            </button>
        }
    };
    html! {
        <div
            class={classes!("notice", (!notice.affected.is_empty()).then_some("asking"))}
            role="alert"
        >
            { Icon::Warning.html() }
            <div>
                { for notice.problems.iter().take(20).map(problem) }
                { affected_steps(&notice.affected) }
                if !notice.choices.is_empty() {
                    <div class="buttons">{ for notice.choices.iter().map(reading) }</div>
                }
                if !offers.is_empty() {
                    <div class="buttons">{ for offers }</div>
                }
            </div>
        </div>
    }
}

/// The steps from which an edit would take away what they need, each with the reason.
pub fn affected_steps(steps: &[AffectedStep]) -> Html {
    let step = |step: &AffectedStep| {
        let title = match step.index {
            Some(index) => format!("Step {}: {}", index + 1, step.title),
            None => step.title.to_string(),
        };
        html! { <li><b>{ title }</b><span>{ with_code(&step.reason.to_string()) }</span></li> }
    };
    html! {
        if !steps.is_empty() {
            <ul class="affected" aria-label="Affected steps" tabindex="0">
                { for steps.iter().map(step) }
            </ul>
        }
    }
}

/// Shows while the engine is at work.
#[component]
pub fn Busy() -> Html {
    let page = use_page();
    let Some(Some(progress)) = use_context::<Option<Progress>>() else { return Html::default() };
    html! {
        <div class="busy">
            <label>{ progress.label }<progress value={progress.fraction.to_string()} /></label>
            <button type="button" onclick={page.commanding(Command::Cancel)}>{ "Cancel" }</button>
        </div>
    }
}

/// A message, with what it has between backticks set as code.
pub fn with_code(text: &str) -> Html {
    let part = |(at, part): (usize, &str)| {
        if at % 2 == 1 {
            html! { <code>{ part }</code> }
        } else {
            html! { { part } }
        }
    };
    if text.matches('`').count().is_multiple_of(2) {
        text.split('`').enumerate().map(part).collect()
    } else {
        html! { { text } }
    }
}

pub fn notes(notes: &[String]) -> Html {
    html! {
        { for notes.iter().map(|note| html! { <p class="note">{Icon::Warning.html()}<span>{with_code(note)}</span></p> }) }
    }
}

/// Buttons that download a table.
pub fn exports(page: &Page, table: &TableId) -> Html {
    let button = |(format, label): (&'static str, &'static str)| {
        let table = table.to_string();
        html! {
            <button
                type="button"
                class="link"
                aria-label={format!("Download as {label}")}
                onclick={page.on(move |page, _| page.engine.export(&table, format))}
            >
                { Icon::Download.html() }
                { label }
            </button>
        }
    };
    html! { { for [("csv", "CSV"), ("xlsx", "Excel"), ("markdown", "Markdown")].map(button) } }
}
