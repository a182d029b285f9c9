//! Removing a process can cut others off from the chain's start. The user is then asked whether
//! those should go too, and for a decision whether one of its branches should stay.

use stagelab::message;
use stagelab::message::Message;
use stagelab::model::{ChainDraft, DraftProcess, Ending, Process, ProcessRemoval};
use yew::prelude::*;

use crate::forms::open_question;

/// One way to go on with a removal.
#[derive(Clone)]
pub struct RemovalChoice {
    /// For its button.
    pub label: Message,
    pub removal: ProcessRemoval,
}

impl RemovalChoice {
    /// The choice to let everything go that is cut off.
    pub fn accept(removal: ProcessRemoval) -> RemovalChoice {
        let label = message!(ChainRemovalAccept { processes: removal.cut_off.len() });
        RemovalChoice { label, removal }
    }
}

/// The ways to remove a process. The last one cuts off the most.
pub fn removal_choices(draft: &ChainDraft, index: usize) -> Vec<RemovalChoice> {
    let whole = draft.without(|other| other == index, None);
    let mut choices = Vec::new();
    for branch in draft.processes()[index].endings() {
        let label = match branch {
            Ending::Condition(condition) => {
                message!(ChainRemovalKeepBranch { condition: condition + 1 })
            }
            Ending::Else => message!(ChainRemovalKeepElse),
            Ending::Success | Ending::Error | Ending::Always => continue,
        };
        let removal = draft.without(|other| other == index, Some(&branch));
        // An empty branch has nothing to keep.
        if removal.cut_off.len() < whole.cut_off.len() {
            choices.push(RemovalChoice { label, removal });
        }
    }
    choices.push(RemovalChoice::accept(whole));
    choices
}

/// Lists the processes that would be cut off, with a button for each choice.
pub fn removal_question(
    choices: &[RemovalChoice],
    onchoose: &Callback<ChainDraft>,
    oncancel: &Callback<()>,
) -> Html {
    let cut_off = choices.last().map_or(&[][..], |choice| &choice.removal.cut_off);
    let button = |choice: &RemovalChoice| {
        let rest = choice.removal.rest.clone();
        let onclick = onchoose.reform(move |_| rest.clone());
        html! { <button type="button" {onclick}>{ &choice.label }</button> }
    };
    let answers = html! {
        <>
            <ul class="messages">{ for cut_off.iter().map(process_item) }</ul>
            <div class="buttons">
                { for choices.iter().map(button) }
                <button type="button" onclick={oncancel.reform(|_| ())}>
                    { message!(ChainRemovalCancel) }
                </button>
            </div>
        </>
    };
    open_question(message!(ChainRemovalCutsOff { processes: cut_off.len() }), answers)
}

fn process_item(process: &DraftProcess) -> Html {
    let kind = Process::of_step(&process.node).title();
    let subject = Message::verbatim(Process::subject_of(&process.node));
    let work = Message::joined([kind, subject], " ");
    let title = match process.has_automatic_name() {
        true => work,
        false => message!(ChainRemovalNamedProcess { work, name: &process.name }),
    };
    html! { <li>{ title }</li> }
}
