//! The simulated clock. While it runs, the scenario's last `wait` grows.

use gloo::timers::callback::Timeout;
use stagelab::lab::Command;
use stagelab::scenario::PageControl;
use yew::prelude::*;

use crate::forms::select;
use crate::page::{use_page, use_view};
use crate::widgets::Icon;

/// Real milliseconds from one tick to the next.
const TICK: u32 = 500;
const SPEEDS: [(&str, u32); 4] = [("1 s/s", 1), ("10 s/s", 10), ("1 min/s", 60), ("10 min/s", 600)];

#[component]
pub fn Clock() -> Html {
    let (page, view, speed) = (use_page(), use_view(), use_state(|| 10));
    use_effect_with(
        (page.clone(), view.serial, (view.is_ticking && !view.paced).then_some(*speed)),
        |(page, _, speed)| {
            let page = page.clone();
            let timer = speed
                .map(|speed| Timeout::new(TICK, move || page.command(Command::Tick(TICK * speed))));
            move || drop(timer)
        },
    );
    let Some(time) = &view.time else { return Html::default() };
    let options: Vec<_> =
        SPEEDS.iter().map(|(label, speed)| (speed.to_string(), label.to_string())).collect();
    let (setter, (icon, label)) = (
        speed.setter(),
        if view.is_ticking {
            (Icon::Pause, "Stop the clock")
        } else {
            (Icon::Run, "Start the clock")
        },
    );
    html! {
        <div
            class={classes!("clock", view.is_ticking.then_some("ticking"))}
            role="group"
            aria-label="Simulated time"
        >
            if view.shows(PageControl::Clock) {
                { icon.button(label, page.commanding(Command::Clock(!view.is_ticking))) }
            }
            <time>
                { time }
            </time>
            if view.shows(PageControl::Clock) {
                { select("Clock rate", &options, &speed.to_string(), Callback::from(move |own: String| setter.set(own.parse().unwrap_or(1)))) }
            }
        </div>
    }
}
