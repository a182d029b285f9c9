//! A request's packages over time: a lane for each parallel process, and a bar for each package.

use stagelab::drawing::{PackageLook, SHOWN_PROCESSES, process_name};
use stagelab::lab::view::{Lanes, PackageLine};
use stagelab::message;
use yew::prelude::*;

/// A bar that takes less of its lane has no room for its number.
const NUMBERED_SHARE: f32 = 0.08;

pub fn lanes(lanes: &Lanes) -> Html {
    let lane = |process: usize| {
        let packages = lanes.packages.iter().filter(|package| package.process == process);
        html! {
            <div class="lane">
                <b>{ process_name(process) }</b>
                <div>{ for packages.map(bar) }</div>
            </div>
        }
    };
    html! {
        <figure class="lanes">
            <figcaption>{ lanes.caption() }</figcaption>
            { for (0..lanes.processes.min(SHOWN_PROCESSES)).map(lane) }
        </figure>
    }
}

fn bar(line: &PackageLine) -> Html {
    let PackageLine { number: package, rows, start, end, .. } = *line;
    let (class, title) = match line.look() {
        PackageLook::Sound => (None, message!(LaneBarHint { package, rows })),
        PackageLook::Faulty => (Some("faulty"), message!(LaneBarFaultyHint { package, rows })),
        PackageLook::Dropped => (Some("dropped"), message!(LaneBarDroppedHint { package, rows })),
    };
    let share = end - start;
    let style = format!("left:{}%;width:{}%", start * 100.0, share * 100.0);
    html! { <span {class} {style} {title}>{ (share > NUMBERED_SHARE).then_some(package) }</span> }
}
