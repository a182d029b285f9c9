//! The simulated clock. While it runs, a timer sends ticks, and the scenario's last `wait` grows.

use gloo::timers::callback::Timeout;
use stagelab::lab::Command;
use stagelab::message;
use stagelab::scenario::PageControl;
use yew::prelude::*;

use crate::forms::select;
use crate::page::{use_page, use_view};
use crate::widgets::Icon;

/// Real time from one tick to the next.
const TICK_MILLISECONDS: u32 = 500;
/// Simulated seconds for each real one.
const RATES: [u32; 4] = [1, 10, 60, 600];
const FIRST_RATE: u32 = 10;

#[component]
pub fn Clock() -> Html {
    let page = use_page();
    let view = use_view();
    let rate = use_state(|| FIRST_RATE);

    // Each view sets the timer anew, so no tick comes before the engine has finished the last.
    let running_rate = (view.is_ticking && !view.paced).then_some(*rate);
    let sender = page.clone();
    use_effect_with((view.serial, running_rate), move |&(_, rate)| {
        let timer = rate.map(|rate| {
            let tick = Command::Tick(TICK_MILLISECONDS * rate);
            Timeout::new(TICK_MILLISECONDS, move || sender.command(tick))
        });
        move || drop(timer)
    });
    let Some(time) = &view.time else { return Html::default() };

    let toggle = page.sends(Command::Clock(!view.is_ticking));
    let button = if view.is_ticking {
        Icon::Pause.button(message!(ClockStop), toggle)
    } else {
        Icon::Run.button(message!(ClockStart), toggle)
    };
    let options = RATES.map(|seconds| match seconds {
        ..60 => (seconds.to_string(), message!(ClockRateInSeconds { seconds })),
        60.. => (seconds.to_string(), message!(ClockRateInMinutes { minutes: seconds / 60 })),
    });
    let setter = rate.setter();
    let onchange = Callback::from(move |rate: String| setter.set(rate.parse().unwrap_or(1)));
    let rates = select(message!(ClockRate), &options, &rate.to_string(), onchange);

    let has_controls = view.shows(PageControl::Clock);
    let class = classes!("clock", view.is_ticking.then_some("ticking"));
    html! {
        <div {class} role="group" aria-label={message!(ClockLabel)}>
            { has_controls.then_some(button) }
            <time>{ time }</time>
            { has_controls.then_some(rates) }
        </div>
    }
}
