//! The workbench's tab, with a part for each kind of question.

use stagelab::lab::insight::Variant;
use yew::prelude::*;

use super::checks::{Advice, Follow, Reconcile};
use super::trying::{Compare, SweepForm};

/// A version of the scenario to compare with, and what to call it.
pub type Attempt = (String, Variant);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Advice,
    Compare,
    Sweep,
    Reconcile,
    Follow,
}

const PARTS: [(Part, &str); 5] = [
    (Part::Advice, "The classic traps, checked against the model and the rows loaded so far."),
    (Part::Compare, "The same steps with one thing changed from the start. The scenario stays as it is."),
    (Part::Sweep, "The steps taken so far, once for each value of a setting."),
    (Part::Reconcile, "Each DTP's source against its target, after the steps taken so far."),
    (Part::Follow, "Where a key is, how it got there, and why it is missing elsewhere."),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub variants: std::rc::Rc<[stagelab::scenario::Variant]>,
}

#[component]
pub fn Workbench(Props { variants }: &Props) -> Html {
    let state = use_state(|| (Part::Advice, None::<Attempt>));
    let (chosen, attempt) = (*state).clone();
    let setter = state.setter();
    let ontry = Callback::from(move |attempt: Option<Attempt>| setter.set((Part::Compare, attempt)));
    let segment = |(part, _): (Part, &str)| {
        let (setter, attempt) = (state.setter(), attempt.clone());
        html! { <button aria-pressed={(part == chosen).to_string()} onclick={move |_| setter.set((part, attempt.clone()))}>{format!("{part:?}")}</button> }
    };
    html! {
        <div class="panel workbench">
            <div class="buttons"><div class="segments">{for PARTS.map(segment)}</div><p class="muted">{PARTS[chosen as usize].1}</p></div>
            {match chosen {
                Part::Advice => html! { <Advice {ontry} /> },
                Part::Compare => html! { <Compare {attempt} variants={variants.clone()} {ontry} /> },
                Part::Sweep => html! { <SweepForm /> },
                Part::Reconcile => html! { <Reconcile /> },
                Part::Follow => html! { <Follow /> },
            }}
        </div>
    }
}
