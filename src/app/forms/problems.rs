//! A draft's problems, each shown at the control that it is about.

use stagelab::lab::view::capitalized;
use stagelab::model::Diagnostic;
use yew::prelude::*;

use crate::widgets::with_code;

/// The problems at or below a path, with that path taken off theirs.
pub fn problems_under(problems: &[(String, Diagnostic)], path: &str) -> Vec<(String, Diagnostic)> {
    let below = |own: &str| {
        own.strip_prefix(path)
            .and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some(rest)))
            .map(String::from)
    };
    problems.iter().filter_map(|(own, problem)| Some((below(own)?, problem.clone()))).collect()
}

pub fn problem_list(problems: &[(String, Diagnostic)], names_place: bool) -> Html {
    let item = |(path, problem): &(String, Diagnostic)| {
        let place = if names_place && !path.is_empty() { format!("In {path}: ") } else { String::new() };
        let line =
            problem.line.filter(|_| problem.within.is_some()).map_or(String::new(), |line| format!("line {line}: "));
        html! { <li><strong>{with_code(&capitalized(&format!("{place}{line}{}.", problem.message)))}</strong>{" "}{with_code(&problem.hint)}</li> }
    };
    html! { if !problems.is_empty() { <ul class="faults" role="alert">{for problems.iter().take(10).map(item)}</ul> } }
}
