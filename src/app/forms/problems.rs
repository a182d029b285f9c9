//! Shows a draft's problems, each at the control that it is about.
//!
//! A problem comes with the keys of its place in the draft, joined by points.

use stagelab::drawing::prose::capitalized;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::{Diagnostic, Fix};
use yew::prelude::*;

use crate::widgets::{Icon, with_code};

const SHOWN_PROBLEMS: usize = 10;

/// The problems at or below a path, with that path taken off theirs.
pub fn problems_under(problems: &[(String, Diagnostic)], path: &str) -> Vec<(String, Diagnostic)> {
    let below = |place: &str| {
        let rest = place.strip_prefix(path)?;
        rest.strip_prefix('.').or(rest.is_empty().then_some(rest)).map(String::from)
    };
    problems.iter().filter_map(|(place, problem)| Some((below(place)?, problem.clone()))).collect()
}

/// Lists code that runs although SAP would not compile it.
pub fn remark_box(items: Html) -> Html {
    html! {
        <div class="remarks" role="status">
            <p>{ Icon::Warning.html() }{ message!(FormRemarksHeading).to_string() }</p>
            <ul>{ items }</ul>
        </div>
    }
}

/// `place` says where a problem lies, if it is not shown there. With `onfix`, a problem that names
/// a fix gets a button for it.
pub fn problem_list(
    problems: &[(String, Diagnostic)],
    place: impl Fn(&str, &Diagnostic) -> Option<Message>,
    onfix: Option<&Callback<Fix>>,
) -> Html {
    let mut faults = Vec::new();
    let mut remarks = Vec::new();
    for (path, problem) in problems {
        let list = if problem.detail.is_remark { &mut remarks } else { &mut faults };
        if list.len() < SHOWN_PROBLEMS {
            list.push(problem_item(problem, place(path, problem), onfix));
        }
    }
    html! {
        <>
            if !faults.is_empty() { <ul class="faults" role="alert">{ for faults }</ul> }
            if !remarks.is_empty() { { remark_box(remarks.into_iter().collect()) } }
        </>
    }
}

fn problem_item(
    problem: &Diagnostic,
    place: Option<Message>,
    onfix: Option<&Callback<Fix>>,
) -> Html {
    let button = problem.fix().cloned().zip(onfix).map(|(fix, onfix)| {
        let label = fix.label.clone();
        let onclick = onfix.reform(move |_| fix.clone());
        html! { <button type="button" {onclick}>{ label.to_string() }</button> }
    });
    let sentence = capitalized(&sentence(problem, place).to_string());
    html! {
        <li>
            <strong>{ with_code(&sentence) }</strong>
            { " " }
            { with_code(&problem.hint) }
            { button }
        </li>
    }
}

/// A problem as a sentence that starts with its place.
fn sentence(diagnostic: &Diagnostic, place: Option<Message>) -> Message {
    let problem = &diagnostic.message;
    // Only in code does a line mean something to the user of a form.
    let line = diagnostic.detail.line.filter(|_| diagnostic.detail.within.is_some());
    match (place, line) {
        (None, None) => message!(FormProblem { problem }),
        (None, Some(line)) => message!(FormProblemOnLine { line, problem }),
        (Some(place), None) => message!(FormProblemAt { place, problem }),
        (Some(place), Some(line)) => message!(FormProblemOnLineAt { place, line, problem }),
    }
}
