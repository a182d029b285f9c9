//! How fresh a DTP keeps its target over simulated time: bar charts of the latency, the backlog
//! and the requests.

use stagelab::data::duration;
use stagelab::lab::view::Stream;
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

/// Of the chart's height, in percent. A lower bar would not be seen.
const LOWEST_BAR: f64 = 3.0;

/// Picks from a stream the values of one chart, one for each slice of time.
type Series = fn(&Stream) -> Vec<Option<f64>>;

const LATENCY: Series = |stream| stream.latency.clone();
const BACKLOG: Series = |stream| stream.backlog.iter().copied().map(Some).collect();
const REQUESTS: Series = |stream| stream.requests.iter().copied().map(Some).collect();

fn peak(series: Series, stream: &Stream) -> Option<f64> {
    series(stream).into_iter().flatten().reduce(f64::max)
}

/// The three charts of a stream. All `streams` share their scales, so that they can be compared.
pub fn stream_charts(stream: &Stream, streams: &[Stream]) -> Html {
    let latency = match peak(LATENCY, stream) {
        Some(longest) => message!(StreamLatencyPeak { time: duration::rounded(longest as u64) }),
        None => message!(StreamLatencyUnknown),
    };
    let postings = peak(BACKLOG, stream).unwrap_or(0.0) as usize;
    let backlog = message!(StreamBacklogPeak { postings });
    let requests = peak(REQUESTS, stream).unwrap_or(0.0) as usize;
    let requests = message!(StreamRequestCounts { requests, empty: stream.empty_requests });
    let by_dtp = message!(StreamByDtp { dtp: &stream.dtp });
    html! {
        <section class="sheet" aria-label={message!(StreamLabel { target: &stream.target })}>
            <h2>{ &stream.target }<span class="muted">{ by_dtp }</span></h2>
            <div class="trio">
                { chart(message!(StreamLatencyTitle), latency, LATENCY, stream, streams) }
                { chart(message!(StreamBacklogTitle), backlog, BACKLOG, stream, streams) }
                { chart(message!(StreamRequestsTitle), requests, REQUESTS, stream, streams) }
            </div>
        </section>
    }
}

fn chart(
    title: Message,
    headline: Message,
    series: Series,
    stream: &Stream,
    streams: &[Stream],
) -> Html {
    let peaks = streams.iter().filter_map(|other| peak(series, other));
    let highest = peaks.fold(f64::MIN_POSITIVE, f64::max);
    let values = series(stream);

    // All bars are one path. Each is one unit wide, and the chart is 100 units high.
    let mut bars = String::new();
    for (slice, value) in values.iter().enumerate() {
        if let Some(value) = value.filter(|value| *value > 0.0) {
            let height = (value / highest * 100.0).max(LOWEST_BAR);
            bars += &format!("M{slice} 100v-{height:.1}h1V100z");
        }
    }
    let view_box = format!("0 0 {} 100", values.len());
    html! {
        <figure class="series">
            <figcaption><span class="muted">{ title }</span><b>{ headline }</b></figcaption>
            <svg viewBox={view_box} preserveAspectRatio="none" aria-hidden="true">
                <path d={bars} />
            </svg>
            <small class="muted"><span>{ &stream.from }</span><span>{ &stream.to }</span></small>
        </figure>
    }
}
