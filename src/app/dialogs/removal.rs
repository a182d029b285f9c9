//! Shows all that goes with a definition, and then has exactly that plan carried out.

use stagelab::data::words::count;
use stagelab::lab::questions::PlanRemoval;
use stagelab::lab::{Command, Rewrite};
use stagelab::scenario::editing::{Loss, Removal, RemovedDefinition, StepMention};
use yew::prelude::*;

use super::Frame;
use super::definitions::SECTIONS;
use crate::page::{use_answer, use_page, use_view};
use crate::widgets::{NoticeBox, notes, with_code};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: String,
}

#[component]
pub fn Remove(Props { name }: &Props) -> Html {
    let page = use_page();
    let view = use_view();
    // A running clock adds to the scenario, which would outdate the plan while the user reads it.
    use_effect_with(view.is_ticking, move |&is_ticking| {
        if is_ticking {
            page.command(Command::Clock(false));
        }
    });
    let title = format!("Remove {name}");
    match use_answer(Some(PlanRemoval(name.clone()))) {
        Some(Ok(plan)) => html! {
            <Frame
                {title}
                is_edited=false
                submits={vec![("Remove".into(), Command::Rewrite(Rewrite::Remove(plan.clone())))]}
            >
                { consequences(&plan) }
                <p class="muted">{ "The scenario runs again without it. Undo brings it back." }</p>
            </Frame>
        },
        Some(Err(notice)) => html! { <Frame {title}><NoticeBox {notice} /></Frame> },
        None => {
            html! {
                <Frame {title}><p class="muted">{ "Working out what goes with it…" }</p></Frame>
            }
        }
    }
}

fn consequences(plan: &Removal) -> Html {
    let (warnings, losses): (Vec<&Loss>, Vec<&Loss>) =
        plan.losses.iter().partition(|loss| loss.is_warning());
    let hindered =
        plan.hindered_steps.iter().map(|(step, reason)| format!("Step {step} stays. {reason}"));
    let warnings: Vec<String> = warnings.iter().map(ToString::to_string).chain(hindered).collect();
    let mut losses: Vec<Html> = losses.iter().map(|loss| with_code(&loss.to_string())).collect();
    if plan.changes_lesson {
        losses.push("The lesson loses the goals, buttons and steps that name it.".into());
    }
    let steps = |steps: &[StepMention]| steps.iter().map(|step| step.to_string().into()).collect();
    let groups: [(String, &str, Vec<Html>); 4] = [
        ("Goes with it".into(), "chips", plan.definitions.iter().skip(1).map(definition).collect()),
        ("Changes to what stays".into(), "", losses),
        (
            format!("The scenario loses {}", count(plan.steps.len(), "step")),
            "chips",
            steps(&plan.steps),
        ),
        ("Steps that lose a column or a value".into(), "chips", steps(&plan.narrowed_steps)),
    ];
    if warnings.is_empty() && groups.iter().all(|(.., items)| items.is_empty()) {
        return html! { <p>{ "Nothing else depends on it." }</p> };
    }
    html! {
        <>
            { notes(&warnings) }
            { for groups.into_iter().filter(|(.., items)| !items.is_empty()).map(group) }
        </>
    }
}

fn group((heading, class, items): (String, &'static str, Vec<Html>)) -> Html {
    html! {
        <section class="removal">
            <h3>{ &heading }</h3>
            <ul {class} aria-label={heading.clone()}>
                { for items.into_iter().map(|item| html! { <li>{item}</li> }) }
            </ul>
        </section>
    }
}

fn definition(RemovedDefinition { section, name }: &RemovedDefinition) -> Html {
    // A transformation is the one kind that the menu for adding things lacks.
    let kind =
        SECTIONS.iter().find(|known| known.0 == section).map_or("Transformation", |known| known.1);
    html! { <><span class="muted">{ kind }</span>{ " " }<b>{ name }</b></> }
}
