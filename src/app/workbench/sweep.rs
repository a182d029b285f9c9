//! A chart for each outcome that a setting changes.

use stagelab::data::words::list;
use stagelab::lab::insight::{Inquiry, Insight};
use stagelab::lab::view::{Bar, Chart};
use yew::prelude::*;

use super::comparison::{Measure, measures};
use super::trying::{cost_model, plain};
use super::{steps_to_try, use_insight, what_if_heading};
use crate::page::{use_page, use_view};
use crate::widgets::{bar_chart, notes};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub path: String,
    pub values: Vec<String>,
}

#[component]
pub fn Swept(Props { path, values }: &Props) -> Html {
    let page = use_page();
    let view = use_view();
    let steps = steps_to_try(&view);
    let insight = use_insight(Inquiry::Sweep { path: path.clone(), values: values.clone(), steps });
    let Ok(Insight::Sweep(sweep)) = insight.as_deref() else {
        return insight.err().unwrap_or_default();
    };
    let runs: Vec<_> = sweep
        .points
        .iter()
        .filter_map(|point| Some((plain(&point.value), measures(point.summary.as_ref()?))))
        .collect();
    let mut problems = Vec::new();
    for point in &sweep.points {
        let remarks =
            point.problem.iter().chain(point.summary.iter().flat_map(|summary| &summary.notes));
        problems.extend(remarks.map(|remark| format!("{}: {remark}", plain(&point.value))));
    }
    let mut labels: Vec<&String> = Vec::new();
    for own in runs.iter().flat_map(|run| &run.1).filter(|own| own.is_for_end) {
        labels.extend((!labels.contains(&&own.label)).then_some(&own.label));
    }
    let series = |label: &String| -> Vec<(&str, Option<&Measure>)> {
        runs.iter()
            .map(|(value, all)| (*value, all.iter().find(|own| own.label == *label)))
            .collect()
    };
    let (moving, steady): (Vec<_>, Vec<_>) = labels.into_iter().partition(|label| {
        series(label)
            .windows(2)
            .any(|pair| pair[0].1.map(|own| &own.text) != pair[1].1.map(|own| &own.text))
    });
    let chart = |label: &String| {
        let series = series(label);
        let most = series
            .iter()
            .filter_map(|point| Some(point.1?.size.abs()))
            .fold(f64::MIN_POSITIVE, f64::max);
        let bar = |&(value, own): &(&str, Option<&Measure>)| Bar {
            label: value.into(),
            value: own.map_or("none".into(), |own| own.text.clone()),
            share: own.map_or(0.0, |own| (own.size / most) as f32),
        };
        bar_chart(
            &Chart {
                field: label.clone(),
                unit: String::new(),
                rows: series.len(),
                bars: series.iter().map(bar).collect(),
            },
            str::to_owned,
        )
    };
    html! {
        <section class="sheet" aria-label="Sweep">
            <p class="eyebrow">{ what_if_heading(steps) }</p>
            { notes(&problems) }
            <div class="charts">{ for moving.into_iter().map(chart) }</div>
            if runs.len() > 1 && !steady.is_empty() {
                <p>
                    { "The same for every value: " }
                    <span class="muted">
                        { list(steady.into_iter().map(|label| label.strip_suffix(" is ready after").map_or(label.clone(), |store| format!("when {store} is ready")))) }
                        { "." }
                    </span>
                </p>
            }
            { cost_model(&page) }
        </section>
    }
}
