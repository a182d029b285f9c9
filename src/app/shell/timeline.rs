//! The steps in a row, each as a bar that fills while it plays. A click goes to the end of a step.
//! Dragging and the arrow keys go beat by beat.

use std::cell::Cell;
use std::rc::Rc;

use stagelab::lab::view::{StepView, View};
use stagelab::lab::{Command, Moment};
use stagelab::message;
use stagelab::message::Message;
use stagelab::scenario::Outcome;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::page::{Page, use_page, use_view};
use crate::widgets::Icon;

/// A bar shows the gaps between at most this many beats.
const NOTCHED_BEATS: usize = 12;

/// The moment that the user has dragged to, while the mouse's button is down.
type DraggedTo = Rc<Cell<Option<Moment>>>;

#[component]
pub fn Timeline() -> Html {
    let page = use_page();
    let view = use_view();
    let list = use_node_ref();
    let dragged_to: DraggedTo = use_memo((), |()| Cell::new(None));

    // The present step is kept in the middle, but never pulled away from under the pointer.
    let present = view.story.as_ref().map(|story| story.step.index);
    let is_dragged = dragged_to.get().is_some();
    use_effect_with((list.clone(), present), move |(list, _)| {
        if let Some(list) = list.cast::<HtmlElement>().filter(|_| !is_dragged) {
            centre_present_step(&list);
        }
    });

    let earlier = beat_before(&view);
    let later = view.now.next_beat();
    let onkeydown = page.on(move |page, event: KeyboardEvent| {
        let moment = match event.key().as_str() {
            "ArrowLeft" => earlier,
            "ArrowRight" => later,
            _ => return,
        };
        event.prevent_default();
        page.command(Command::Seek(moment));
    });
    let item = |step: &StepView| {
        let played_beats = (present == Some(step.index)).then_some(view.now.beat);
        step_item(&page, step, played_beats, &dragged_to)
    };
    html! {
        <ol ref={list} class="timeline" aria-label={message!(TimelineLabel)} {onkeydown}>
            { for view.steps.iter().map(item) }
        </ol>
    }
}

fn centre_present_step(list: &HtmlElement) {
    let present = list.query_selector(".current").ok().flatten();
    let left = present.map(JsCast::unchecked_into).map_or(0, |present: HtmlElement| {
        present.offset_left() + (present.offset_width() - list.client_width()) / 2
    });
    list.set_scroll_left(left);
}

fn beat_before(view: &View) -> Moment {
    let Moment { step, beat } = view.now;
    // The end of a step is its last beat, so the beat before lies within that step.
    match view.steps.iter().find(|earlier| beat == 0 && earlier.index + 1 == step) {
        Some(earlier) => Moment { step: earlier.index, beat: earlier.beats.saturating_sub(1) },
        None => Moment { step, beat: beat.saturating_sub(1) },
    }
}

/// `played_beats` is given for the present step only.
fn step_item(
    page: &Page,
    step: &StepView,
    played_beats: Option<usize>,
    dragged_to: &DraggedTo,
) -> Html {
    let index = step.index;
    let is_present = played_beats.is_some();
    let is_bad = step.failed || step.outcome.is_some_and(|outcome| outcome != Outcome::Green);
    let class = classes!(
        step.outcome.map(|_| "done"),
        is_present.then_some("current"),
        is_bad.then_some("bad")
    );

    let beats = step.beats;
    let dragged = dragged_to.clone();
    let onpointermove = page.on(move |page, event: PointerEvent| {
        let Some(moment) = moment_under_pointer(&event, index, beats) else {
            return dragged.set(None);
        };
        // A click that wobbles by a pixel is no drag.
        let is_drag = dragged.get().is_some() || event.movement_x().abs() > 1;
        if is_drag && dragged.replace(Some(moment)) != Some(moment) {
            page.command(Command::Seek(moment));
        }
    });
    // A drag ends in a click too, which must not jump to the end of the step.
    let dragged = dragged_to.clone();
    let onclick = page.on(move |page, _| {
        page.command(Command::Seek(dragged.take().unwrap_or(Moment::after(index + 1))));
    });

    let label = step_label(step);
    let aria_current = is_present.then_some("step");
    html! {
        <li key={index} {class} style={bar_style(step, played_beats)} {onpointermove}>
            <button aria-label={label.clone()} title={label} aria-current={aria_current} {onclick}>
                { is_bad.then(|| Icon::Cross.html()) }
                { &step.caption }
            </button>
        </li>
    }
}

fn step_label(view: &StepView) -> Message {
    let step = view.index + 1;
    let title = &view.title;
    match view.outcome {
        None => message!(TimelineStep { step, title }),
        Some(Outcome::Green) => message!(TimelineGreenStep { step, title }),
        Some(Outcome::Red) => message!(TimelineRedStep { step, title }),
        Some(Outcome::Refused) => message!(TimelineRefusedStep { step, title }),
    }
}

/// The variables from which the styles draw a step's bar.
fn bar_style(step: &StepView, played_beats: Option<usize>) -> String {
    let notches = if step.beats <= NOTCHED_BEATS { step.beats.max(1) } else { 1 };
    let mut style = format!("--beats:{notches};");
    if let Some(played) = played_beats.filter(|_| step.outcome.is_none()) {
        // Until a step has run once, its number of beats is unknown, so the bar closes in on its
        // end.
        let all = if step.beats > played { step.beats } else { played + 2 };
        style += &format!("--filled:{}%", 100 * played / all);
    }
    style
}

/// The moment that a held mouse points at on the bar of a step. A finger scrolls the row instead.
fn moment_under_pointer(event: &PointerEvent, step: usize, beats: usize) -> Option<Moment> {
    if event.buttons() != 1 || event.pointer_type() != "mouse" {
        return None;
    }
    let item = event.target_unchecked_into::<Element>().closest("li").ok()??;
    let bar = item.get_bounding_client_rect();
    let share = (event.client_x() as f64 - bar.left()) / bar.width();
    let beat = (share * beats as f64).ceil() as usize;
    Some(if beat < beats { Moment { step, beat } } else { Moment::after(step + 1) })
}
