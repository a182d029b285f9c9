//! A chain's processes as a form, in which they are added, moved, named and removed.
//!
//! The editor holds no chain. It reads the steps that it is given as a `ChainDraft`, makes each
//! edit on a copy of that, and hands the resulting steps back.

use std::rc::Rc;

use stagelab::lab::view::View;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::keys::process::first_step;
use stagelab::model::{ChainDraft, Diagnostic, Node, Process};
use yew::prelude::*;

use super::process_form::ProcessForm;
use super::removal::{RemovalChoice, removal_choices, removal_question};
use crate::forms::{problems_under, use_pointing_at_question};
use crate::widgets::Icon;

#[derive(PartialEq, Properties)]
pub struct ChainEditorProps {
    pub view: Rc<View>,
    pub steps: Vec<Node>,
    pub problems: Vec<(String, Diagnostic)>,
    pub onchange: Callback<Vec<Node>>,
}

/// A removal that waits for the user's answer.
struct PendingRemoval {
    /// The process under which the question stands.
    index: usize,
    /// The chain that the question is about. Any other edit withdraws the question.
    steps: Vec<Node>,
    choices: Vec<RemovalChoice>,
}

#[component]
pub fn ChainEditor(
    ChainEditorProps { view, steps, problems, onchange }: &ChainEditorProps,
) -> Html {
    let draft = Rc::new(ChainDraft::read(steps));
    let pending = use_state(|| None::<PendingRemoval>);
    let editor = use_node_ref();
    let point_at_question = use_pointing_at_question(&editor);
    let ondraft = onchange.reform(|draft: ChainDraft| draft.nodes());

    // A list box shows what was picked in it, even if the chain did not take the change. Counting
    // cancelled questions in the processes' keys makes Yew draw the boxes anew.
    let cancellations = use_state(|| 0);
    let oncancel = {
        let pending = pending.setter();
        let cancellations = cancellations.clone();
        Callback::from(move |()| {
            pending.set(None);
            cancellations.set(*cancellations + 1);
        })
    };

    let edit_on_click = |edit: Box<dyn Fn(&mut ChainDraft)>| {
        let draft = draft.clone();
        ondraft.reform(move |_: MouseEvent| {
            let mut draft = (*draft).clone();
            edit(&mut draft);
            draft
        })
    };
    // Moving a process down is moving the next one up.
    let move_up_button = |icon: Icon, label: Message, index: usize| {
        let onclick = edit_on_click(Box::new(move |draft| draft.move_up(index)));
        icon.button_disabled_if(!draft.can_move_up(index), label, onclick)
    };
    // The user is asked only if the removal takes other processes along.
    let remove_or_ask = |index: usize| {
        let ondraft = ondraft.clone();
        let pending = pending.setter();
        let steps = steps.clone();
        let point_at_question = point_at_question.clone();
        Callback::from(move |choices: Vec<RemovalChoice>| match &choices[..] {
            [only] if only.removal.cut_off.is_empty() => ondraft.emit(only.removal.rest.clone()),
            _ => {
                pending.set(Some(PendingRemoval { index, steps: steps.clone(), choices }));
                point_at_question.emit(());
            }
        })
    };

    let process = |index: usize| {
        let number = index + 1;
        let onremove = remove_or_ask(index);
        let whole = draft.clone();
        let remove = onremove.reform(move |_| removal_choices(&whole, index));
        let inserted = first_step(Process::Run, &view.inventory);
        let insert =
            edit_on_click(Box::new(move |draft| draft.insert_before(index, inserted.clone())));
        let asked = pending.as_ref().filter(|asked| asked.index == index && asked.steps == *steps);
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
                    { move_up_button(Icon::Fold, message!(ChainEditorUp { number }), index) }
                    { move_up_button(Icon::Unfold, message!(ChainEditorDown { number }), number) }
                    { Icon::Plus.button(message!(ChainEditorInsert { number }), insert) }
                    { Icon::Cross.button(message!(ChainEditorRemove { number }), remove) }
                </ProcessForm>
                if let Some(asked) = asked {
                    { removal_question(&asked.choices, &ondraft, &oncancel) }
                }
            </li>
        }
    };

    // Most chains begin by running a DTP and activating its target.
    let likely_next = if steps.len() == 1 { Process::Activate } else { Process::Run };
    let added = first_step(likely_next, &view.inventory);
    let add = edit_on_click(Box::new(move |draft| draft.push(added.clone())));
    html! {
        <div class="lines" ref={editor.clone()}>
            <ol class="chain-steps">{ for (0..steps.len()).map(process) }</ol>
            <button type="button" class="link" onclick={add}>
                { Icon::Plus.html() }
                { message!(ChainEditorAddProcess) }
            </button>
        </div>
    }
}
