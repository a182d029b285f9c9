//! A draft's problems, each shown at the control that it is about.

use stagelab::lab::view::capitalized;
use stagelab::model::{Diagnostic, Fix};
use yew::prelude::*;

use super::Control;
use crate::widgets::{Icon, with_code};

const SHOWN_PROBLEMS: usize = 10;

/// The keys of a form, each with the label of its control.
#[derive(Clone, Default, PartialEq)]
pub struct Labels(Vec<(String, String)>);

impl Labels {
    pub fn of(controls: &[Control]) -> Labels {
        Labels(
            controls.iter().map(|control| (control.path.clone(), control.label.clone())).collect(),
        )
    }

    /// The label of the control that a problem calls "this".
    pub fn of_problem(&self, problem: &Diagnostic) -> Option<String> {
        let key = problem.detail.form.as_ref()?.key.as_ref()?;
        let label = self.0.iter().find(|(path, _)| path == key).map(|(_, label)| label.clone());
        Some(label.unwrap_or_else(|| capitalized(&key.replace('_', " "))))
    }
}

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
            <p>{ Icon::Warning.html() }{ "This runs here, but SAP would not compile it." }</p>
            <ul>{ items }</ul>
        </div>
    }
}

/// `place` says where a problem lies, if it is not shown there. With `onfix`, a fix that it names gets a button.
pub fn problem_list(
    problems: &[(String, Diagnostic)],
    place: impl Fn(&str, &Diagnostic) -> Option<String>,
    onfix: Option<&Callback<Fix>>,
) -> Html {
    let item = |(path, problem): &(String, Diagnostic)| {
        let line = problem
            .detail
            .line
            .filter(|_| problem.detail.within.is_some())
            .map(|line| format!("line {line}"));
        let place = place(path, problem).into_iter().chain(line).collect::<Vec<_>>().join(", ");
        let message = if place.is_empty() {
            problem.message.clone()
        } else {
            format!("{place}: {}", problem.message).into()
        };
        let button = problem.fix().cloned().zip(onfix).map(|(fix, onfix)| {
            let label = fix.label.clone();
            html! {
                <button type="button" onclick={onfix.reform(move |_| fix.clone())}>
                    { label }
                </button>
            }
        });
        html! {
            <li>
                <strong>{ with_code(&capitalized(&message.to_string())) }{ "." }</strong>
                { " " }
                { with_code(&problem.hint.to_string()) }
                { button }
            </li>
        }
    };
    let (remarks, faults): (Vec<_>, Vec<_>) =
        problems.iter().partition(|(_, problem)| problem.detail.is_remark);
    html! {
        <>
            if !faults.is_empty() {
                <ul class="faults" role="alert">
                    { for faults.into_iter().take(SHOWN_PROBLEMS).map(&item) }
                </ul>
            }
            if !remarks.is_empty() {
                { remark_box(remarks.into_iter().take(SHOWN_PROBLEMS).map(&item).collect()) }
            }
        </>
    }
}
