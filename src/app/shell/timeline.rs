//! The steps in a row. A click goes to the end of one. Dragging and the arrow keys go beat by beat.

use stagelab::lab::view::{StepView, View};
use stagelab::lab::{Command, Moment};
use stagelab::scenario::Outcome;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::page::{use_page, use_view};
use crate::widgets::Icon;

/// A bar shows the gaps between at most this many beats.
const NOTCHED_BEATS: usize = 12;

fn beat_before(view: &View) -> Moment {
    let Moment { step, beat } = view.now;
    match view.steps.iter().find(|own| own.index + 1 == step).filter(|_| beat == 0) {
        Some(earlier) => Moment { step: earlier.index, beat: earlier.beats.saturating_sub(1) },
        None => Moment { step, beat: beat.saturating_sub(1) },
    }
}

#[component]
pub fn Timeline() -> Html {
    let (page, view, list, dragged) =
        (use_page(), use_view(), use_node_ref(), use_mut_ref(|| None::<Moment>));
    let present = view.story.as_ref().map(|story| story.step.index);
    let is_dragged = dragged.borrow().is_some();
    use_effect_with((list.clone(), present), move |(list, _)| {
        let Some(list) = list.cast::<HtmlElement>().filter(|_| !is_dragged) else { return };
        let current = list
            .query_selector(".current")
            .ok()
            .flatten()
            .map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>);
        list.set_scroll_left(current.map_or(0, |current| {
            current.offset_left() + (current.offset_width() - list.client_width()) / 2
        }));
    });
    let step = |step: &StepView| {
        let (index, beats, is_current) = (step.index, step.beats, present == Some(step.index));
        let is_bad = step.failed || step.outcome.is_some_and(|outcome| outcome != Outcome::Green);
        let class = classes!(
            step.outcome.map(|_| "done"),
            is_current.then_some("current"),
            is_bad.then_some("bad")
        );
        let label = format!(
            "{}. {}{}",
            index + 1,
            step.title,
            step.outcome.map_or(String::new(), |outcome| format!(": {}", outcome.name()))
        );
        // Until a step has run once, its number of beats is not known, so the bar closes in on its end.
        let whole = if beats > view.now.beat { beats } else { view.now.beat + 2 };
        let filled = (is_current && step.outcome.is_none())
            .then(|| format!("--filled:{}%", 100 * view.now.beat / whole));
        let style = format!(
            "--beats:{};{}",
            if beats <= NOTCHED_BEATS { beats.max(1) } else { 1 },
            filled.unwrap_or_default()
        );
        let [moved, clicked] = [(); 2].map(|()| dragged.clone());
        let onpointermove = page.on(move |page, event: PointerEvent| {
            let bar = event
                .target_unchecked_into::<Element>()
                .closest("li")
                .ok()
                .flatten()
                .map(|own| own.get_bounding_client_rect());
            let Some(bar) = bar.filter(|_| event.buttons() == 1 && event.pointer_type() == "mouse")
            else {
                moved.take();
                return;
            };
            let beat = ((event.client_x() as f64 - bar.left()) / bar.width() * beats as f64).ceil()
                as usize;
            let moment =
                if beat < beats { Moment { step: index, beat } } else { Moment::after(index + 1) };
            if (event.movement_x().abs() > 1 || moved.borrow().is_some())
                && moved.replace(Some(moment)) != Some(moment)
            {
                page.command(Command::Seek(moment));
            }
        });
        let onclick = page.on(move |page, _| {
            page.command(Command::Seek(clicked.take().unwrap_or(Moment::after(index + 1))))
        });
        html! {
            <li key={index} {class} {style} {onpointermove}>
                <button
                    aria-label={label.clone()}
                    title={label}
                    aria-current={is_current.then_some("step")}
                    {onclick}
                >
                    { is_bad.then(|| Icon::Cross.html()) }
                    { &step.caption }
                </button>
            </li>
        }
    };
    let (before, after) = (beat_before(&view), Moment { beat: view.now.beat + 1, ..view.now });
    let onkeydown = page.on(move |page, event: KeyboardEvent| {
        if let Some((_, moment)) = [("ArrowLeft", before), ("ArrowRight", after)]
            .into_iter()
            .find(|own| own.0 == event.key())
        {
            event.prevent_default();
            page.command(Command::Seek(moment));
        }
    });
    html! {
        <ol ref={list} class="timeline" aria-label="Timeline" {onkeydown}>
            { for view.steps.iter().map(step) }
        </ol>
    }
}
