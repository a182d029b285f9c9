//! Packages on the parallel processes that work on them.

use stagelab::data::words::count;
use stagelab::lab::view::{Lanes, PackageLine, process_name};
use yew::prelude::*;

const SHOWN_PROCESSES: usize = 8;

pub fn lanes(lanes: &Lanes) -> Html {
    let bar = |package: &PackageLine| {
        let (class, remark) = match package.errors + package.held {
            _ if package.dropped => ("dropped", ", dropped"),
            0 => ("", ""),
            _ => ("faulty", ", with errors"),
        };
        let style = format!(
            "left:{}%;width:{}%",
            package.start * 100.0,
            (package.end - package.start) * 100.0
        );
        let title = format!("Package {}: {}{remark}", package.number, count(package.rows, "row"));
        html! {
            <span {class} {style} {title}>
                { (package.end - package.start > 0.08).then_some(package.number) }
            </span>
        }
    };
    let lane = |process: usize| {
        html! {
            <div class="lane">
                <b>{ process_name(process) }</b>
                <div>
                    { for lanes.packages.iter().filter(|package| package.process == process).map(bar) }
                </div>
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
