//! A chain's processes as a form, in which they are added, moved, named and removed.

use std::rc::Rc;

use stagelab::lab::view::View;
use stagelab::model::{ChainDraft, Diagnostic, Ending, Node, Process, ProcessRemoval};
use yew::prelude::*;

use super::process_form::{ProcessForm, new_process, process_title};
use crate::forms::{open_question, problems_under, use_pointing_at_question};
use crate::widgets::Icon;

/// The ways to remove something, each with the words for its button.
pub type Removals = Vec<(String, ProcessRemoval)>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub steps: Vec<Node>,
    pub problems: Vec<(String, Diagnostic)>,
    pub onchange: Callback<Vec<Node>>,
}

/// A decision can leave one of its branches behind.
fn removals(draft: &ChainDraft, index: usize) -> Removals {
    let without = |branch: Option<&Ending>| draft.without(|other| other == index, branch);
    let plain = without(None);
    let keeping = |branch: Ending| {
        let label = match branch {
            Ending::Condition(condition) => {
                format!("Keep the branch of condition {}", condition + 1)
            }
            Ending::Else => "Keep the “else” branch".into(),
            _ => return None,
        };
        Some((label, without(Some(&branch))))
            .filter(|(_, removal)| removal.cut_off.len() < plain.cut_off.len())
    };
    let mut removals: Removals =
        draft.processes()[index].endings().into_iter().filter_map(keeping).collect();
    removals.push(going_ahead(plain));
    removals
}

pub fn going_ahead(removal: ProcessRemoval) -> (String, ProcessRemoval) {
    let label = if removal.cut_off.len() == 1 { "Remove it too" } else { "Remove them too" };
    (label.into(), removal)
}

/// Lists what the last of the removals takes along.
fn question(removals: &Removals, onchoose: &Callback<ChainDraft>, oncancel: Callback<()>) -> Html {
    let cut_off = removals.last().map_or(&[][..], |(_, removal)| &removal.cut_off);
    let choice = |(label, removal): &(String, ProcessRemoval)| {
        let rest = removal.rest.clone();
        html! {
            <button type="button" onclick={onchoose.reform(move |_| rest.clone())}>
                { label }
            </button>
        }
    };
    let heading = match cut_off {
        [_] => "This process would have no occasion left to run:",
        _ => "These processes would have no occasion left to run:",
    };
    let answers = html! {
        <>
            <ul class="messages">
                { for cut_off.iter().map(|process| html! { <li>{process_title(process)}</li> }) }
            </ul>
            <div class="buttons">
                { for removals.iter().map(choice) }
                <button type="button" onclick={oncancel.reform(|_| ())}>{ "Cancel" }</button>
            </div>
        </>
    };
    open_question(heading, answers)
}

#[component]
pub fn ChainEditor(Props { view, steps, problems, onchange }: &Props) -> Html {
    let draft = Rc::new(ChainDraft::read(steps));
    // The process at which a question stands, and the steps that it is about.
    let asking = use_state(|| None::<(usize, Vec<Node>, Removals)>);
    let holder = use_node_ref();
    let point_at_question = use_pointing_at_question(&holder);
    // A list box shows what was picked in it, even if the chain did not take that. So a cancelled question draws it anew.
    let cancellations = use_state(|| 0);
    let cancel = {
        let asking = asking.setter();
        let cancellations = cancellations.clone();
        Callback::from(move |()| {
            asking.set(None);
            cancellations.set(*cancellations + 1);
        })
    };
    let ondraft = onchange.reform(|draft: ChainDraft| draft.nodes());
    let editing = |edit: Rc<dyn Fn(&mut ChainDraft)>| {
        let draft = draft.clone();
        ondraft.reform(move |_: MouseEvent| {
            let mut draft = (*draft).clone();
            edit(&mut draft);
            draft
        })
    };
    // Most chains begin by running a DTP and activating its target.
    let added = new_process(view, if steps.len() == 1 { Process::Activate } else { Process::Run });

    let process = |index: usize| {
        let number = index + 1;
        let onremove = {
            let ondraft = ondraft.clone();
            let asking = asking.setter();
            let steps = steps.clone();
            let point_at_question = point_at_question.clone();
            Callback::from(move |removals: Removals| match &removals[..] {
                [(_, only)] if only.cut_off.is_empty() => ondraft.emit(only.rest.clone()),
                _ => {
                    asking.set(Some((index, steps.clone(), removals)));
                    point_at_question.emit(());
                }
            })
        };
        let mover = |icon: Icon, label: String, lower: usize| {
            let onclick = editing(Rc::new(move |draft| draft.move_up(lower)));
            html! {
                <button
                    type="button"
                    class="icon-button"
                    aria-label={label.clone()}
                    title={label}
                    disabled={!draft.can_move_up(lower)}
                    {onclick}
                >
                    { icon.html() }
                </button>
            }
        };
        let inserted = new_process(view, Process::Run);
        let insert = editing(Rc::new(move |draft| draft.insert_before(index, inserted.clone())));
        let removed_from = draft.clone();
        let remove = onremove.reform(move |_| removals(&removed_from, index));
        let asked = asking.as_ref().filter(|(at, about, _)| *at == index && about == steps);
        html! {
            <li key={format!("{index} {}", *cancellations)}>
                <ProcessForm
                    view={view.clone()}
                    draft={draft.clone()}
                    {index}
                    onchange={ondraft.clone()}
                    {onremove}
                    problems={problems_under(problems, &index.to_string())}
                >
                    { mover(Icon::Fold, format!("Move process {number} up"), index) }
                    { mover(Icon::Unfold, format!("Move process {number} down"), index + 1) }
                    { Icon::Plus.button(format!("Insert a process before process {number}"), insert) }
                    { Icon::Cross.button(format!("Remove process {number}"), remove) }
                </ProcessForm>
                if let Some((_, _, removals)) = asked {
                    { question(removals, &ondraft, cancel.clone()) }
                }
            </li>
        }
    };
    html! {
        <div class="lines" ref={holder.clone()}>
            <ol class="chain-steps">{ for (0..steps.len()).map(process) }</ol>
            <button
                type="button"
                class="link"
                onclick={editing(Rc::new(move |draft| draft.push(added.clone())))}
            >
                { Icon::Plus.html() }
                { "Add a process" }
            </button>
        </div>
    }
}
