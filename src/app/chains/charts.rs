//! Latency, backlog and requests over simulated time.

use stagelab::data::duration;
use stagelab::data::words::{count, grouped};
use stagelab::lab::view::Stream;
use yew::prelude::*;

fn chart(
    title: &str,
    headline: String,
    values: &[Option<f64>],
    highest: f64,
    stream: &Stream,
) -> Html {
    let bar = |(at, value): (usize, &Option<f64>)| {
        value.map(|value| {
            format!(
                "M{at} 100v-{:.1}h1V100z",
                (value / highest * 100.0).max(if value > 0.0 { 3.0 } else { 0.0 })
            )
        })
    };
    html! {
        <figure class="series">
            <figcaption><span class="muted">{ title }</span><b>{ headline }</b></figcaption>
            <svg
                viewBox={format!("0 0 {} 100", values.len())}
                preserveAspectRatio="none"
                aria-hidden="true"
            >
                <path d={values.iter().enumerate().filter_map(bar).collect::<String>()} />
            </svg>
            <small class="muted"><span>{ &stream.from }</span><span>{ &stream.to }</span></small>
        </figure>
    }
}

/// All `streams` share their scales, so that they can be compared.
pub fn stream(stream: &Stream, streams: &[Stream]) -> Html {
    let highest = |values: fn(&Stream) -> Vec<f64>| {
        streams.iter().flat_map(values).fold(f64::MIN_POSITIVE, f64::max)
    };
    let (most, all) = (
        |values: &[f64]| values.iter().copied().fold(0.0, f64::max),
        |values: &[f64]| values.iter().copied().map(Some).collect::<Vec<_>>(),
    );
    let latencies: Vec<f64> = stream.latency.iter().flatten().copied().collect();
    let latency = if latencies.is_empty() {
        "nothing yet".into()
    } else {
        format!("up to {}", duration::rounded(most(&latencies) as u64))
    };
    html! {
        <section class="sheet" aria-label={format!("Freshness of {}", stream.target)}>
            <h2>{ &stream.target }<span class="muted">{ ", by " }{ &stream.dtp }</span></h2>
            <div class="trio">
                { chart("From posting to reporting", latency, &stream.latency, highest(|own| own.latency.iter().flatten().copied().collect()), stream) }
                { chart("Backlog", format!("up to {}", count(most(&stream.backlog) as usize, "posting")), &all(&stream.backlog), highest(|own| own.backlog.clone()), stream) }
                { chart("Requests", format!("{}, {} empty", grouped(most(&stream.requests)), grouped(stream.empty_requests)), &all(&stream.requests), highest(|own| own.requests.clone()), stream) }
            </div>
        </section>
    }
}
