//! The controls at the bottom, named as on a tape recorder: Reset, Back, Step and Play.
//!
//! The session has no timer. While it steps or plays, this component asks it for each next beat.

use gloo::timers::callback::Timeout;
use stagelab::engine::Progress;
use stagelab::lab::view::{LessonView, View};
use stagelab::lab::{Command, Moment};
use stagelab::message;
use stagelab::message::Message;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::clock::Clock;
use super::timeline::Timeline;
use crate::page::{Page, use_page, use_view};
use crate::widgets::{Busy, Icon, markdown};

/// A beat's length at normal speed. Playing must leave time to read, whereas a single step stays
/// readable at the side when it is over.
const STEP_BEAT_MILLISECONDS: u32 = 600;
const PLAY_BEAT_MILLISECONDS: u32 = 1700;

#[derive(Clone, Copy, PartialEq)]
enum PlaybackSpeed {
    Half,
    Normal,
    Double,
    Quadruple,
    Max,
}

impl PlaybackSpeed {
    const ALL: [PlaybackSpeed; 5] =
        [Self::Half, Self::Normal, Self::Double, Self::Quadruple, Self::Max];

    fn label(self) -> Message {
        match self {
            Self::Half => message!(SpeedFactor { factor: "½" }),
            Self::Normal => message!(SpeedFactor { factor: "1" }),
            Self::Double => message!(SpeedFactor { factor: "2" }),
            Self::Quadruple => message!(SpeedFactor { factor: "4" }),
            Self::Max => message!(SpeedMax),
        }
    }

    fn scale(self, milliseconds: u32) -> u32 {
        match self {
            Self::Half => milliseconds * 2,
            Self::Normal => milliseconds,
            Self::Double => milliseconds / 2,
            Self::Quadruple => milliseconds / 4,
            Self::Max => 0,
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct TransportProps {
    /// Whether a lesson's [`narration`] stands above the controls.
    pub shows_narration: bool,
}

#[component]
pub fn Transport(&TransportProps { shows_narration }: &TransportProps) -> Html {
    let page = use_page();
    let view = use_view();
    let speed = use_state(|| PlaybackSpeed::Normal);
    let is_busy = use_context::<Option<Progress>>().flatten().is_some();

    // Each view sets the timer anew, so a slow beat is on screen as long as a quick one.
    let beat = if view.playing { PLAY_BEAT_MILLISECONDS } else { STEP_BEAT_MILLISECONDS };
    let delay = view.paced.then(|| speed.scale(beat));
    let sender = page.clone();
    use_effect_with((view.serial, delay), move |&(_, delay)| {
        let timer =
            delay.map(|delay| Timeout::new(delay, move || sender.command(Command::Continue)));
        move || drop(timer)
    });

    let status = if is_busy {
        html! { <Busy /> }
    } else {
        html! { <p class="sentence" role="status">{ sentence(&view) }</p> }
    };
    html! {
        <footer class="transport">
            if shows_narration && view.lesson.is_some() { { narration(&view) } }
            { buttons(&page, &view) }
            { status }
            { speed_choice(&speed) }
            <div class="times"><Timeline /><Clock />{ view.lesson.as_deref().map(score) }</div>
        </footer>
    }
}

/// What the scenario's author says of the present step.
pub fn narration(view: &View) -> Html {
    let story = view.story.as_ref().filter(|story| !story.say.is_empty());
    html! { if let Some(story) = story { <div class="said">{ markdown(&story.say) }</div> } }
}

fn buttons(page: &Page, view: &View) -> Html {
    // A disabled button would lose the keyboard's focus, so one with nothing to do is only dimmed.
    let button = |label: Message, class: &'static str, command: Command, is_idle: bool| {
        let onclick = page.sends(command);
        html! { <button {class} aria-disabled={is_idle.to_string()} {onclick}>{ label }</button> }
    };
    let is_at_start = view.now == Moment::default();
    let is_at_end = view.now.step == view.length;

    // At the end of a lesson's steps, the learner's next move is on a card.
    let step_class = if view.lesson.is_some() && is_at_end { "" } else { "primary" };
    let toggle = if view.playing {
        button(message!(TransportPause), "toggle", Command::Pause, false)
    } else {
        button(message!(TransportPlay), "toggle", Command::Play, view.length == 0)
    };
    let go_to_end = page.sends(Command::Seek(Moment::after(usize::MAX)));
    html! {
        <div class="buttons" role="group" aria-label={message!(TransportControls)}>
            { button(message!(TransportReset), "", Command::Seek(Moment::default()), is_at_start) }
            { button(message!(TransportBack), "", Command::Back, is_at_start) }
            { button(message!(TransportStep), step_class, Command::Step, is_at_end) }
            { toggle }
            { Icon::End.button(message!(TransportEnd), go_to_end) }
        </div>
    }
}

/// The present beat in one sentence, or else how to begin.
fn sentence(view: &View) -> Message {
    let is_at_end = view.now.step == view.length;
    let situation = view.lesson.as_ref().map_or(0, |lesson| lesson.start);
    if is_at_end && situation > 0 && view.now == Moment::after(situation) {
        return message!(TransportLearnersTurn);
    }
    match view.story.as_ref().and_then(|story| story.beats.last()) {
        Some(beat) => beat.sentence.clone(),
        None if is_at_end => message!(TransportActToBegin),
        None => message!(TransportStepToBegin),
    }
}

fn speed_choice(chosen: &UseStateHandle<PlaybackSpeed>) -> Html {
    let setter = chosen.setter();
    let onchange = move |event: Event| {
        let at = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        setter.set(PlaybackSpeed::ALL[at.max(0) as usize]);
    };
    let option = |speed: PlaybackSpeed| {
        html! { <option selected={speed == **chosen}>{ speed.label() }</option> }
    };
    html! {
        <select aria-label={message!(TransportSpeed)} title={message!(TransportSpeed)} {onchange}>
            { for PlaybackSpeed::ALL.map(option) }
        </select>
    }
}

fn score(lesson: &LessonView) -> Html {
    let met = lesson.goals.iter().filter(|goal| goal.unmet.is_none()).count();
    html! {
        <span class="badge green score">
            { Icon::Check.html() }
            { message!(TransportGoalsMet { met, goals: lesson.goals.len() }) }
        </span>
    }
}
