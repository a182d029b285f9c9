//! Labelled bars, to either side of zero.

use stagelab::data::words::{grouped, printable};
use stagelab::lab::view::{Bar, Chart};
use yew::prelude::*;

pub fn bar_chart(chart: &Chart, spell: impl Fn(&str) -> String) -> Html {
    let reach = |sign: f32| chart.bars.iter().map(|bar| bar.share * sign).fold(0.0, f32::max);
    let (below, span) = (reach(-1.0), (reach(-1.0) + reach(1.0)).max(f32::EPSILON));
    let bar = |bar: &Bar| {
        let percent = |share: f32| format!("{}%", 100.0 * share / span);
        html! {
            <li>
                <span title={bar.label.clone()}>
                    { if bar.label.is_empty() { "All".into() } else { printable(&bar.label) } }
                </span>
                <svg aria-hidden="true">
                    <rect
                        class={classes!((bar.share < 0.0).then_some("negative"))}
                        x={percent(below + bar.share.min(0.0))}
                        width={percent(bar.share.abs())}
                        height="100%"
                        rx="3"
                    />
                </svg>
                <b>{ super::figure(&spell(&bar.value)) }</b>
            </li>
        }
    };
    html! {
        <figure class="chart">
            <figcaption>
                { &chart.field }
                if !chart.unit.is_empty() { { " in " }{ &chart.unit } }
                if chart.rows > chart.bars.len() {
                    <span class="muted">
                        { format!(", the largest {} of {}", chart.bars.len(), grouped(chart.rows)) }
                    </span>
                }
            </figcaption>
            <ul>{ for chart.bars.iter().map(bar) }</ul>
        </figure>
    }
}
