//! The result of a sweep: a chart for each figure that the setting changes, with a bar for each of
//! the setting's values.

use stagelab::lab::insight::{Inquiry, Insight, Sweep};
use stagelab::lab::view::{Bar, Chart};
use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use super::asking::use_insight;
use super::measures::{Measure, MeasureSubject, measures, subjects, value_or_none};
use super::what_if::{cost_model_note, plain_value, steps_to_try, what_if_heading};
use crate::page::{use_page, use_view};
use crate::widgets::{bar_chart, notes};

/// The run with one of the setting's values.
struct SweptRun {
    value: Message,
    measures: Vec<Measure>,
}

#[derive(PartialEq, Properties)]
pub struct SweepChartsProps {
    pub path: String,
    pub values: Vec<String>,
}

#[component]
pub fn SweepCharts(SweepChartsProps { path, values }: &SweepChartsProps) -> Html {
    let page = use_page();
    let view = use_view();
    let steps = steps_to_try(&view);
    let insight = use_insight(Inquiry::Sweep { path: path.clone(), values: values.clone(), steps });
    let Ok(Insight::Sweep(sweep)) = insight.as_deref() else {
        return insight.err().unwrap_or_default();
    };

    let mut runs = Vec::new();
    for point in &sweep.points {
        if let Some(summary) = &point.summary {
            runs.push(SweptRun { value: plain_value(&point.value), measures: measures(summary) });
        }
    }
    let all_measures = runs.iter().flat_map(|run| &run.measures);
    let subjects = subjects(all_measures.filter(|measure| !measure.is_intermediate));
    let (changing, steady): (Vec<_>, Vec<_>) =
        subjects.into_iter().partition(|subject| changes(&runs, subject));
    let steady: Vec<Message> = steady.into_iter().map(MeasureSubject::name).collect();

    html! {
        <section class="sheet" aria-label={message!(WorkbenchSweep)}>
            <p class="eyebrow">{ what_if_heading(steps) }</p>
            { notes(&remarks(sweep).iter().map(ToString::to_string).collect::<Vec<_>>()) }
            <div class="charts">{ for changing.iter().map(|subject| chart(&runs, subject)) }</div>
            if runs.len() > 1 && !steady.is_empty() {
                <p class="muted">{ message!(SweepChartsSteady { measures: steady }) }</p>
            }
            { cost_model_note(&page) }
        </section>
    }
}

/// Why some values did not run, and what else had to change for others.
fn remarks(sweep: &Sweep) -> Vec<Message> {
    let mut remarks = Vec::new();
    for point in &sweep.points {
        let problem = point.problem.iter().cloned();
        let notes = point.summary.iter().flat_map(|summary| summary.notes.clone());
        for remark in problem.chain(notes) {
            remarks.push(message!(SweepChartsRemark { value: plain_value(&point.value), remark }));
        }
    }
    remarks
}

fn changes(runs: &[SweptRun], subject: &MeasureSubject) -> bool {
    let value = |run: &SweptRun| value_or_none(Measure::find(&run.measures, subject));
    runs.windows(2).any(|pair| value(&pair[0]) != value(&pair[1]))
}

fn chart(runs: &[SweptRun], subject: &MeasureSubject) -> Html {
    let size =
        |run: &SweptRun| Measure::find(&run.measures, subject).map_or(0.0, |found| found.size);
    let largest = runs.iter().map(|run| size(run).abs()).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |run: &SweptRun| Bar {
        label: run.value.to_string(),
        value: value_or_none(Measure::find(&run.measures, subject)).to_string(),
        share: (size(run) / largest) as f32,
    };
    let chart = Chart {
        field: subject.label().to_string(),
        unit: String::new(),
        rows: runs.len(),
        bars: runs.iter().map(bar).collect(),
    };
    bar_chart(&chart, str::to_owned)
}
