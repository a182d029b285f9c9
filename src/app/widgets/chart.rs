//! A bar chart: one labelled bar a line, to either side of zero.

use stagelab::lab::view::{Bar, Chart};
use stagelab::message;
use stagelab::message::Message;
use stagelab::message::text::printable;
use yew::prelude::*;

use super::cells::figure;

/// `spell` writes a bar's value for the reader.
pub fn bar_chart(chart: &Chart, spell: impl Fn(&str) -> String) -> Html {
    // Zero lies as far from the left as the longest negative bar reaches.
    let reach = |sign: f32| chart.bars.iter().map(|bar| bar.share * sign).fold(0.0, f32::max);
    let zero = reach(-1.0);
    let span = (zero + reach(1.0)).max(f32::EPSILON);
    let percent = |share: f32| format!("{}%", 100.0 * share / span);
    let line = |bar: &Bar| {
        let label = match bar.label.is_empty() {
            true => message!(BarChartAll),
            false => Message::verbatim(printable(&bar.label)),
        };
        html! {
            <li>
                <span title={bar.label.clone()}>{ label }</span>
                <svg aria-hidden="true">
                    <rect
                        class={classes!((bar.share < 0.0).then_some("negative"))}
                        x={percent(zero + bar.share.min(0.0))}
                        width={percent(bar.share.abs())}
                        height="100%"
                        rx="3"
                    />
                </svg>
                <b>{ figure(&spell(&bar.value)) }</b>
            </li>
        }
    };
    html! {
        <figure class="chart">
            { caption(chart) }
            <ul>{ for chart.bars.iter().map(line) }</ul>
        </figure>
    }
}

fn caption(chart: &Chart) -> Html {
    let Chart { field, unit, rows, bars } = chart;
    let title = match unit.is_empty() {
        true => Message::verbatim(field),
        false => message!(BarChartInUnit { field, unit }),
    };
    let largest = message!(BarChartLargest { bars: bars.len(), rows: *rows });
    html! {
        <figcaption>
            { title }
            if *rows > bars.len() { <span class="muted">{ largest }</span> }
        </figcaption>
    }
}
