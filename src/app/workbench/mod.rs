//! The what-if workbench: why, where, and what another setting would do.

mod checks;
mod comparison;
mod inspector;
mod panel;
mod sweep;
mod trying;

pub use inspector::{Inspection, Inspector, Traced};
pub use panel::{Attempt, Workbench};

use std::rc::Rc;

use stagelab::data::duration;
use stagelab::data::words::grouped;
use stagelab::engine::report::Total;
use stagelab::lab::insight::{Inquiry, Insight};
use stagelab::lab::view::View;
use stagelab::lab::{Command, Moment, Notice};
use yew::prelude::*;

use crate::page::{Page, use_page, use_view};
use crate::widgets::NoticeBox;

/// The answer to an inquiry, or what to show in its place. It is asked again when the scenario rests at another point.
#[hook]
fn use_insight(inquiry: Inquiry) -> Result<Rc<Insight>, Html> {
    let (page, view, answer) =
        (use_page(), use_view(), use_state(|| None::<(Inquiry, Result<Rc<Insight>, Notice>)>));
    let has_own_steps = matches!(inquiry, Inquiry::Compare { .. } | Inquiry::Sweep { .. });
    let point = (!view.paced).then(|| (view.fingerprint, (!has_own_steps).then_some(view.now)));
    let setter = answer.setter();
    use_effect_with((inquiry.clone(), point), move |(inquiry, point)| {
        let inquiry = inquiry.clone();
        if point.is_some() {
            page.engine.ask(inquiry.clone(), move |answer| setter.set(Some((inquiry, answer))));
        }
    });
    match answer.as_ref().filter(|answer| answer.0 == inquiry) {
        Some((_, result)) => result.clone().map_err(|notice| html! { <NoticeBox {notice} /> }),
        None => Err(html! { <p class="muted">{ "Working it out…" }</p> }),
    }
}

/// How many steps a what-if takes. A later step may hide a difference, so it stops where the user stands.
/// Before the first step there is nothing to see, so there it takes them all.
fn steps_to_try(view: &View) -> Option<usize> {
    Some(view.now.step).filter(|&step| 0 < step && step < view.length)
}

fn what_if_heading(steps: Option<usize>) -> String {
    steps.map_or("What if, after all steps".into(), |step| format!("What if, after step {step}"))
}

fn amount(total: &Total) -> String {
    format!("{} {}", grouped(&total.value), total.unit).trim_end().into()
}

fn time(milliseconds: f64) -> String {
    duration::rounded(milliseconds as u64).to_string()
}

/// A button that goes to the end of a step.
fn step_link(page: &Page, step: usize) -> Html {
    html! {
        <button class="link" onclick={page.commanding(Command::Seek(Moment::after(step + 1)))}>
            { format!("Step {}", step + 1) }
        </button>
    }
}
