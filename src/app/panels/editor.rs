//! The scenario's text, checked as it is typed.

use std::rc::Rc;

use stagelab::lab::Command;
use stagelab::lab::questions::{CheckScenario, ListRemarks, MergeDraft};
use stagelab::model::Diagnostic;
use stagelab::scenario::Merged;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::forms::remark_box;
use crate::page::{use_answer, use_page, use_settled};
use crate::state::{Draft, PageAction};
use crate::widgets::{Code, Syntax, with_code};

/// As in the style sheet.
const LINE_PIXELS: usize = 20;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    pub draft: Option<Draft>,
}

/// Carries a draft over what has happened to the scenario since it was begun. Where both have changed the same
/// lines, the draft stays as it is, and this gives the action that would show both versions.
#[hook]
fn use_merge(text: &Rc<str>, stale: Option<&Draft>) -> Option<Callback<MouseEvent>> {
    let page = use_page();
    let conflict = use_state_eq(|| None::<(Draft, Draft)>);
    let (setter, asker) = (conflict.setter(), page.clone());
    use_effect_with((text.clone(), stale.cloned()), move |(text, stale)| {
        let (text, Some(old)) = (text.clone(), stale.clone()) else { return setter.set(None) };
        let question = MergeDraft { base: old.base.to_string(), draft: old.text.to_string() };
        asker.engine.clone().ask(question, move |answer| match answer {
            Ok(Merged::Clean(merged)) => {
                asker.dispatch(PageAction::Redraft(old, Draft { text: merged.into(), base: text }))
            }
            Ok(Merged::Conflicting(marked)) => {
                setter.set(Some((old, Draft { text: marked.into(), base: text })))
            }
            Err(_) => {}
        });
    });
    let (old, marked) = (*conflict).clone()?;
    Some(page.on(move |page, _| page.dispatch(PageAction::Redraft(old.clone(), marked.clone()))))
}

#[component]
pub fn Editor(Props { text, draft }: &Props) -> Html {
    let stale = draft.as_ref().filter(|draft| draft.base != *text);
    let show_both = use_merge(text, stale);
    // Applying a draft of an older text would drop all that was done since.
    let can_apply = draft.is_some() && stale.is_none();
    let draft = &draft.as_ref().map(|draft| draft.text.clone());
    let (page, area, checked) = (use_page(), use_node_ref(), use_settled(draft.clone()));
    let problems = match use_answer(checked.as_ref().map(|draft| CheckScenario(draft.to_string())))
    {
        Some(Err(notice)) if draft.is_some() => notice.problems,
        _ => Vec::new(),
    };
    let shown = draft.as_ref().unwrap_or(text).clone();
    let settled = use_settled(shown.clone());
    let remarks =
        use_answer(Some(ListRemarks(settled.to_string()))).and_then(Result::ok).unwrap_or_default();
    let marked: Vec<_> = remarks
        .iter()
        .filter(|_| settled == shown)
        .filter_map(|remark| remark.detail.span.clone())
        .collect();
    let apply = page.commanding::<()>(Command::Edit(shown.to_string()));
    let applying = apply.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if can_apply && event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            applying.emit(());
        }
    };
    let problem = |problem: &Diagnostic| {
        let (area, line, text) = (area.clone(), problem.detail.line.unwrap_or(1), shown.clone());
        html! {
            <li>
                <button
                    class="choice"
                    onclick={move |_| area.cast().iter().for_each(|area| select_line(area, &text, line))}
                >
                    <strong>
                        { problem.detail.line.map(|line| format!("Line {line}: ")) }
                        { with_code(&problem.message.to_string()) }
                    </strong>
                    <span>{ with_code(&problem.hint.to_string()) }</span>
                </button>
            </li>
        }
    };
    let faults: Vec<_> = problems
        .iter()
        .filter(|_| checked == *draft)
        .filter_map(|problem| problem.detail.span.clone())
        .collect();
    let onchange =
        page.on(|page, text: String| page.dispatch(PageAction::Draft(Some(text.into()))));
    html! {
        <div class="panel editor" {onkeydown}>
            if let Some(onclick) = show_both {
                <div class="callout" role="alert">
                    <p>
                        { "Since you began this draft, the scenario has changed in the same lines. Show both versions of them, keep what you want, and delete the lines that mark them." }
                    </p>
                    <button {onclick}>{ "Show both versions" }</button>
                </div>
            }
            <Code
                label="Scenario text"
                text={shown.clone()}
                syntax={Syntax::Toml}
                {faults}
                remarks={marked}
                area={area.clone()}
                {onchange}
            />
            if !problems.is_empty() {
                <ul class="problems" role="alert">{ for problems.iter().take(50).map(problem) }</ul>
            }
            if !remarks.is_empty() {
                { remark_box(remarks.iter().take(50).map(problem).collect()) }
            }
            <div class="buttons">
                <button
                    class="primary"
                    disabled={!can_apply || !problems.is_empty()}
                    onclick={apply.reform(|_| ())}
                >
                    { "Apply" }
                </button>
                <button
                    disabled={draft.is_none()}
                    onclick={page.on(|page, _| page.dispatch(PageAction::Draft(None)))}
                >
                    { "Discard changes" }
                </button>
                <span class="muted">
                    { if draft.is_some() { "Applying replaces the scenario with this text (Ctrl+Enter)." } else { "Everything you do in the page is written here." } }
                </span>
            </div>
        </div>
    }
}

fn select_line(area: &HtmlTextAreaElement, text: &str, line: usize) {
    // A text area counts in UTF-16, and every line break as one.
    let mut lengths = text.lines().map(|line| line.encode_utf16().count() as u32);
    let start: u32 = lengths.by_ref().take(line - 1).map(|length| length + 1).sum();
    drop(area.set_selection_range(start, start + lengths.next().unwrap_or(0)).and(area.focus()));
    let scrollers = area
        .closest(".code")
        .ok()
        .flatten()
        .into_iter()
        .chain(area.closest(".plain textarea").ok().flatten());
    scrollers.for_each(|scroller| {
        scroller.set_scroll_top((line.saturating_sub(6) * LINE_PIXELS) as i32)
    });
}
