//! What the page has to say: refusals with their ways out, progress, notes and totals.

use stagelab::data::words::grouped;
use stagelab::engine::report::Total;
use stagelab::engine::{Progress, Remedy};
use stagelab::lab::view::capitalized;
use stagelab::lab::{Command, Offer, Trouble};
use stagelab::model::Diagnostic;
use yew::prelude::*;

use super::Icon;
use crate::dialogs::Dialog;
use crate::page::{step, use_page};

#[derive(PartialEq, Properties)]
pub struct TroubleProps {
    pub trouble: Trouble,
    /// Called before a way out is taken.
    #[prop_or_default]
    pub onremedy: Callback<()>,
    /// Sends the command of a chosen reading, in place of the page.
    #[prop_or_default]
    pub onchoose: Option<Callback<Command>>,
}

#[component]
pub fn TroubleBox(TroubleProps { trouble, onremedy, onchoose }: &TroubleProps) -> Html {
    let page = use_page();
    let problem = |problem: &Diagnostic| {
        let place = problem.line.map_or(String::new(), |line| format!("Line {line}: "));
        let message = capitalized(&format!("{place}{}", problem.message.trim_end_matches('.')));
        html! { <p><strong>{with_code(&message)}{"."}</strong>{" "}{with_code(&problem.hint)}</p> }
    };
    let offer = |offer: &Offer| {
        let take = match &offer.remedy {
            Remedy::DeleteRequest(id) => page.opening(Dialog::DeleteRequest(*id)),
            Remedy::Empty(object) => page.opening(Dialog::Empty(object.clone())),
            Remedy::Activate(object) => page.acting("activate", object),
            Remedy::Unschedule(chain) => page.acting("unschedule", chain),
            Remedy::Run(dtp) => page.acting("run", dtp),
            Remedy::SetGreen(id) => {
                let mut step = step("set_status", id);
                step.set(&["to"], "green".into());
                page.commanding(Command::Act(step))
            }
        };
        let onremedy = onremedy.clone();
        html! { <button type="button" onclick={move |_| [&onremedy, &take].into_iter().for_each(|callback| callback.emit(()))}>{&offer.label}</button> }
    };
    let reading = |(label, command): &(String, Command)| {
        let (command, send) =
            (command.clone(), onchoose.clone().unwrap_or_else(|| page.on(|page, command| page.command(command))));
        html! { <button type="button" onclick={send.reform(move |_| command.clone())}>{label}</button> }
    };
    html! {
        <div class="trouble" role="alert">
            {Icon::Warning.html()}
            <div>
                {for trouble.problems.iter().take(20).map(problem)}
                if !trouble.choices.is_empty() { <div class="buttons">{for trouble.choices.iter().map(reading)}</div> }
                if !trouble.offers.is_empty() { <div class="buttons">{for trouble.offers.iter().map(offer)}</div> }
            </div>
        </div>
    }
}

/// Shows while the engine is at work.
#[component]
pub fn Busy() -> Html {
    let page = use_page();
    let Some(Some(progress)) = use_context::<Option<Progress>>() else { return Html::default() };
    html! {
        <div class="busy">
            <label>{progress.label}<progress value={progress.fraction.to_string()} /></label>
            <button type="button" onclick={page.commanding(Command::Cancel)}>{"Cancel"}</button>
        </div>
    }
}

/// A message, with what it has between backticks set as code.
pub fn with_code(text: &str) -> Html {
    let part = |(at, part): (usize, &str)| {
        if at % 2 == 1 {
            html! { <code>{part}</code> }
        } else {
            html! { {part} }
        }
    };
    if text.matches('`').count().is_multiple_of(2) {
        text.split('`').enumerate().map(part).collect()
    } else {
        html! { {text} }
    }
}

pub fn notes(notes: &[String]) -> Html {
    html! { {for notes.iter().map(|note| html! { <p class="note">{Icon::Warning.html()}<span>{with_code(note)}</span></p> })} }
}

/// With a provider, each total can be asked why.
pub fn totals(totals: &[Total], provider: Option<(&crate::page::Page, &str)>) -> Html {
    let total = |total: &Total| {
        let figure = provider.map_or(html! { {grouped(&total.value)} }, |(page, provider)| {
let filter = total.unit_field.iter().map(|field| (field.clone(), total.unit.clone())).collect();
let onclick = page.inspecting(stagelab::lab::insight::Inquiry::Total { provider: provider.into(), figure: total.field.clone(), filter });
html! { <button title="Why?" aria-label={format!("Why is {} {} in {provider}?", total.field, grouped(&total.value))} {onclick}>{grouped(&total.value)}</button> }
});
        html! {
            <div><dt>{"Total "}{&total.field}</dt><dd>{figure}if !total.unit.is_empty() { {" "}<small>{&total.unit}</small> }</dd></div>
        }
    };
    html! { if !totals.is_empty() { <dl class={classes!("totals", (totals.len() > 1).then_some("several"))}>{for totals.iter().map(total)}</dl> } }
}

/// Buttons that download a table.
pub fn exports(page: &crate::page::Page, table: &str) -> Html {
    let button = |(format, label): (&'static str, &'static str)| {
        let table = table.to_owned();
        html! { <button type="button" class="link" aria-label={format!("Download as {label}")} onclick={page.on(move |page, _| page.engine.export(&table, format))}>{Icon::Download.html()}{label}</button> }
    };
    html! { {for [("csv", "CSV"), ("xlsx", "Excel"), ("markdown", "Markdown")].map(button)} }
}
