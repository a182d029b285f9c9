//! Back, Step, Play and Reset, and the timer that asks for each next beat.

use gloo::timers::callback::Timeout;
use stagelab::engine::Progress;
use stagelab::lab::view::View;
use stagelab::lab::{Command, Moment};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::clock::Clock;
use super::timeline::Timeline;
use crate::page::{use_page, use_view};
use crate::widgets::{Busy, Icon, markdown};

/// Milliseconds for a beat at normal speed. Playing leaves time to read; a single step stays readable at the side.
const STEP_BEAT: f32 = 600.0;
const PLAY_BEAT: f32 = 1700.0;
const SPEEDS: [(&str, f32); 5] =
    [("½×", 2.0), ("1×", 1.0), ("2×", 0.5), ("4×", 0.25), ("Max", 0.0)];

/// What the author says of the present step.
pub fn said(view: &View) -> Html {
    html! {
        if let Some(story) = view.story.as_ref().filter(|story| !story.say.is_empty()) {
            <div class="said">{ markdown(&story.say) }</div>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether it shows what a lesson says of the step.
    pub says: bool,
}

#[component]
pub fn Transport(Props { says }: &Props) -> Html {
    let (page, view, speed) = (use_page(), use_view(), use_state(|| 1));
    let is_busy = use_context::<Option<Progress>>().flatten().is_some();
    let delay = view
        .paced
        .then(|| (SPEEDS[*speed].1 * if view.playing { PLAY_BEAT } else { STEP_BEAT }) as u32);
    use_effect_with((page.clone(), view.serial, delay), |(page, _, delay)| {
        let page = page.clone();
        let timer = delay.map(|delay| Timeout::new(delay, move || page.command(Command::Continue)));
        move || drop(timer)
    });
    let (at_start, at_end) = (view.now == Moment::default(), view.now.step == view.length);
    let lesson = view.lesson.as_ref();
    let sentence = match view.story.as_ref().and_then(|story| story.beats.last()) {
        _ if lesson.is_some_and(|own| own.start > 0 && view.now == Moment::after(own.start))
            && at_end =>
        {
            "Your turn. Act with the buttons on the cards, or go Back to see how it came to this."
        }
        Some(beat) => &beat.sentence.to_string(),
        None if at_end => "Nothing has happened yet. Act on an object to begin.",
        None => "Nothing has happened yet. Press Step to begin.",
    };
    let setter = speed.setter();
    let onchange = move |event: Event| {
        setter.set(event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize)
    };
    let option = |(at, (label, _)): (usize, &(&'static str, f32))| {
        html! { <option selected={at == *speed}>{ *label }</option> }
    };
    // A disabled button would lose the keyboard's focus, so one with nothing to do is only dimmed.
    let button = |label: &'static str, class: &'static str, command: Command, idle: bool| {
        html! {
            <button {class} aria-disabled={idle.to_string()} onclick={page.commanding(command)}>
                { label }
            </button>
        }
    };
    html! {
        <footer class="transport">
            if lesson.is_some() && *says { { said(&view) } }
            <div class="buttons" role="group" aria-label="Controls">
                { button("Reset", "", Command::Seek(Moment::default()), at_start) }
                { button("Back", "", Command::Back, at_start) }
                { button("Step", if lesson.is_some() && at_end { "" } else { "primary" }, Command::Step, at_end) }
                if view.playing {
                    { button("Pause", "toggle", Command::Pause, false) }
                } else {
                    { button("Play", "toggle", Command::Play, view.length == 0) }
                }
                { Icon::End.button("Go to the end", page.commanding(Command::Seek(Moment::after(usize::MAX)))) }
            </div>
            if is_busy { <Busy /> } else { <p class="sentence" role="status">{ sentence }</p> }
            <select aria-label="Speed" title="Speed" {onchange}>
                { for SPEEDS.iter().enumerate().map(option) }
            </select>
            <div class="times">
                <Timeline />
                <Clock />
                if let Some(goals) = lesson.map(|own| &own.goals) {
                    <span class="badge green score">
                        { Icon::Check.html() }
                        { format!("{} of {}", goals.iter().filter(|own| own.unmet.is_none()).count(), goals.len()) }
                    </span>
                }
            </div>
        </footer>
    }
}
