//! The Scenario text tab: the scenario as TOML, checked as it is typed.
//!
//! What the user types is a draft until they apply it. The draft remembers the text that it began
//! from, so that it can be merged with whatever the user does in the page meanwhile.

use std::ops::Range;
use std::rc::Rc;

use stagelab::lab::Command;
use stagelab::lab::questions::{CheckScenario, ListRemarks, MergeDraft};
use stagelab::message;
use stagelab::model::Diagnostic;
use stagelab::scenario::Merged;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::forms::remark_box;
use crate::page::{use_answer, use_page, use_settled};
use crate::state::{Draft, PageAction};
use crate::widgets::{Code, Syntax, with_code};

/// The height of a line, as in the style sheet.
const LINE_PIXELS: usize = 20;
/// How far from the top of the editor a selected line stands.
const LINES_ABOVE_SELECTION: usize = 5;
const PROBLEMS_LISTED: usize = 50;

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    pub text: Rc<str>,
    pub draft: Option<Draft>,
}

#[component]
pub fn Editor(EditorProps { text, draft }: &EditorProps) -> Html {
    let page = use_page();
    let area = use_node_ref();
    let stale_draft = draft.as_ref().filter(|draft| draft.base != *text);
    let show_conflicts = use_merge(text, stale_draft);
    let draft_text = draft.as_ref().map(|draft| draft.text.clone());
    let shown = draft_text.clone().unwrap_or_else(|| text.clone());

    // The scenario itself has no problems, but may have remarks. Both wait for a pause in typing.
    let checked_text = use_settled(draft_text.clone());
    let check = use_answer(checked_text.as_ref().map(|text| CheckScenario(text.to_string())));
    let problems = match check {
        Some(Err(notice)) if draft.is_some() => notice.problems,
        _ => Vec::new(),
    };
    let remarked_text = use_settled(shown.clone());
    let remarks = use_answer(Some(ListRemarks(remarked_text.to_string())));
    let remarks = remarks.and_then(Result::ok).unwrap_or_default();

    // Places in an older text would underline the wrong words.
    let problem_spans = if checked_text == draft_text { spans(&problems) } else { Vec::new() };
    let remark_spans = if remarked_text == shown { spans(&remarks) } else { Vec::new() };
    let list = |problems: &[Diagnostic]| -> Html {
        let listed = problems.iter().take(PROBLEMS_LISTED);
        listed.map(|problem| problem_item(problem, &area, &shown)).collect()
    };

    // Applying a draft of an older text would drop all that was done since.
    let can_apply = draft.is_some() && stale_draft.is_none();
    let apply = page.sends::<()>(Command::Edit(shown.to_string()));
    let onapply = apply.reform(|_| ());
    let onkeydown = move |event: KeyboardEvent| {
        if can_apply && event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            apply.emit(());
        }
    };
    let onchange =
        page.on(|page, text: String| page.dispatch(PageAction::Draft(Some(text.into()))));
    let ondiscard = page.on(|page, _| page.dispatch(PageAction::Draft(None)));
    let help = if draft.is_some() { message!(EditorDraftHelp) } else { message!(EditorHelp) };
    html! {
        <div class="panel editor" {onkeydown}>
            if let Some(onclick) = show_conflicts {
                <div class="callout" role="alert">
                    <p>{ message!(EditorConflict) }</p>
                    <button {onclick}>{ message!(EditorShowBoth) }</button>
                </div>
            }
            <Code
                label={message!(EditorLabel)}
                text={shown.clone()}
                syntax={Syntax::Toml}
                faults={problem_spans}
                remarks={remark_spans}
                area={area.clone()}
                {onchange}
            />
            if !problems.is_empty() { <ul class="problems" role="alert">{ list(&problems) }</ul> }
            if !remarks.is_empty() { { remark_box(list(&remarks)) } }
            <div class="buttons">
                <button
                    class="primary"
                    disabled={!can_apply || !problems.is_empty()}
                    onclick={onapply}
                >
                    { message!(EditorApply) }
                </button>
                <button disabled={draft.is_none()} onclick={ondiscard}>
                    { message!(EditorDiscard) }
                </button>
                <span class="muted">{ help }</span>
            </div>
        </div>
    }
}

/// A draft that cannot be merged by itself, because the scenario has changed in the same lines.
#[derive(Clone, PartialEq)]
struct DraftConflict {
    draft: Draft,
    /// With both versions of those lines, between conflict markers.
    marked: Draft,
}

/// Merges into a stale draft what has happened to the scenario since the draft was begun. In a
/// conflict the draft stays as it is, and this gives the action that shows both versions.
#[hook]
fn use_merge(text: &Rc<str>, stale_draft: Option<&Draft>) -> Option<Callback<MouseEvent>> {
    let page = use_page();
    let conflict = use_state_eq(|| None::<DraftConflict>);
    let set_conflict = conflict.setter();
    let merger = page.clone();
    use_effect_with((text.clone(), stale_draft.cloned()), move |(text, stale_draft)| {
        let Some(draft) = stale_draft.clone() else { return set_conflict.set(None) };
        let base = text.clone();
        let question = MergeDraft { base: draft.base.to_string(), draft: draft.text.to_string() };
        merger.engine.clone().ask(question, move |answer| match answer {
            Ok(Merged::Clean(text)) => {
                merger.dispatch(PageAction::Redraft(draft, Draft { text: text.into(), base }));
            }
            Ok(Merged::Conflicting(text)) => {
                let marked = Draft { text: text.into(), base };
                set_conflict.set(Some(DraftConflict { draft, marked }));
            }
            Err(_) => {}
        });
    });
    let DraftConflict { draft, marked } = (*conflict).clone()?;
    Some(page.on(move |page, _| page.dispatch(PageAction::Redraft(draft.clone(), marked.clone()))))
}

fn spans(problems: &[Diagnostic]) -> Vec<Range<usize>> {
    problems.iter().filter_map(|problem| problem.detail.span.clone()).collect()
}

/// A problem as a button that selects its line.
fn problem_item(problem: &Diagnostic, area: &NodeRef, text: &Rc<str>) -> Html {
    let line = problem.detail.line;
    let area = area.clone();
    let text = text.clone();
    let onclick = move |_| {
        if let Some(area) = area.cast() {
            select_line(&area, &text, line.unwrap_or(1));
        }
    };
    let heading = match line {
        Some(line) => message!(EditorProblemInLine { line, problem: &problem.message }),
        None => problem.message.clone(),
    };
    html! {
        <li>
            <button class="choice" {onclick}>
                <strong>{ with_code(heading) }</strong>
                <span>{ with_code(&problem.hint) }</span>
            </button>
        </li>
    }
}

/// Lines count from 1.
fn select_line(area: &HtmlTextAreaElement, text: &str, line: usize) {
    // A text area counts in UTF-16, and every line break as one.
    let mut lengths = text.lines().map(|line| line.encode_utf16().count() as u32);
    let start: u32 = lengths.by_ref().take(line - 1).map(|length| length + 1).sum();
    let end = start + lengths.next().unwrap_or(0);
    _ = area.set_selection_range(start, end);
    _ = area.focus();

    // A highlighted text scrolls in its frame. One too long for that scrolls in the area itself.
    let top = (line - 1).saturating_sub(LINES_ABOVE_SELECTION) * LINE_PIXELS;
    for selector in [".code", ".plain textarea"] {
        if let Ok(Some(scroller)) = area.closest(selector) {
            scroller.set_scroll_top(top as i32);
        }
    }
}
