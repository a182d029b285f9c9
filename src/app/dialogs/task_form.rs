//! Fills in a step and takes it.

use stagelab::lab::Command;
use stagelab::model::Node;
use yew::prelude::*;

use super::frame::Frame;
use super::tasks::Task;
use crate::forms::{Labels, form};
use crate::page::use_page;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tasks: Vec<Task>,
}

#[component]
pub fn TaskForm(Props { tasks }: &Props) -> Html {
    let (page, chosen) = (use_page(), use_state(|| 0));
    let drafts = use_state(|| tasks.iter().map(|task| task.step.clone()).collect::<Vec<_>>());
    let at = (*chosen).min(tasks.len() - 1);
    let (task, draft) = (&tasks[at], drafts.get(at).unwrap_or(&tasks[at].step).clone());
    let is_edited = drafts.iter().zip(tasks).any(|(draft, task)| *draft != task.step);
    let onchange = Callback::from(move |step: Node| {
        // Rows that were typed for one call stay when another is chosen.
        let share = |(position, old): (usize, &Node)| match (
            position == at,
            step.get("rows"),
            old.get("rows"),
        ) {
            (true, ..) => step.clone(),
            (_, Some(rows), Some(_)) => Node::table(
                old.entries()
                    .iter()
                    .map(|(key, node)| (key, if key == "rows" { rows } else { node }.clone())),
            ),
            _ => old.clone(),
        };
        drafts.set(drafts.iter().enumerate().map(share).collect());
    });
    let tab = |(position, task): (usize, &Task)| {
        let chosen = chosen.setter();
        html! {
            <button
                type="button"
                aria-pressed={(position == at).to_string()}
                onclick={move |_| chosen.set(position)}
            >
                { &task.label }
            </button>
        }
    };
    html! {
        <Frame
            title={task.title.clone()}
            {is_edited}
            labels={Labels::of(&task.controls)}
            submits={vec![(task.submit.into(), Command::Act(task.finished(&draft)))]}
        >
            if tasks.len() > 1 {
                <div class="segments">{ for tasks.iter().enumerate().map(tab) }</div>
            }
            <p>
                { &task.intro }
            </p>
            <div>
                { for [html! { <div key={at}>{form(&page, &task.controls, &draft, &[], &onchange)}</div> }] }
            </div>
        </Frame>
    }
}
