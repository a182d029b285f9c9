//! The figures of a run that a comparison sets side by side and a sweep draws.

use stagelab::data::duration;
use stagelab::engine::report::Total;
use stagelab::lab::insight::RunSummary;
use stagelab::message;
use stagelab::message::Message;

/// What is measured. The same subject in two runs makes a row of a comparison.
#[derive(Clone, PartialEq)]
pub enum MeasureSubject {
    Total { store: String, field: String, unit: String },
    Readiness { store: String },
    Requests,
    RedRequests,
    Packages,
    RefusedSteps,
    Duration,
}

pub struct Measure {
    pub subject: MeasureSubject,
    pub value: Message,
    /// The value as a number, for the length of a bar.
    pub size: f64,
    /// Whether it is the total of a store that only passes its rows on. A sweep leaves those out.
    pub is_intermediate: bool,
    pub explanation: Message,
}

impl MeasureSubject {
    pub fn label(&self) -> Message {
        match self {
            Self::Total { store, field, unit } if unit.is_empty() => {
                message!(MeasureTotal { field, store })
            }
            Self::Total { store, field, unit } => message!(MeasureTotalIn { field, store, unit }),
            Self::Readiness { store } => message!(MeasureReadiness { store }),
            Self::Requests => message!(MeasureRequests),
            Self::RedRequests => message!(MeasureRedRequests),
            Self::Packages => message!(MeasurePackages),
            Self::RefusedSteps => message!(MeasureRefusedSteps),
            Self::Duration => message!(MeasureDuration),
        }
    }

    /// What to call it within a sentence.
    pub fn name(&self) -> Message {
        match self {
            Self::Readiness { store } => message!(MeasureReadinessInSentence { store }),
            _ => self.label(),
        }
    }
}

impl Measure {
    fn new(subject: MeasureSubject, value: Message, size: f64) -> Measure {
        Measure { subject, value, size, is_intermediate: false, explanation: Message::default() }
    }

    pub fn find<'a>(measures: &'a [Measure], subject: &MeasureSubject) -> Option<&'a Measure> {
        measures.iter().find(|measure| measure.subject == *subject)
    }
}

/// The value of a measure that a run may lack, as when it has no such store.
pub fn value_or_none(measure: Option<&Measure>) -> Message {
    measure.map_or_else(|| message!(WhatIfNone), |measure| measure.value.clone())
}

/// The subjects of these measures, each once.
pub fn subjects<'a>(measures: impl Iterator<Item = &'a Measure>) -> Vec<&'a MeasureSubject> {
    let mut subjects = Vec::new();
    for measure in measures {
        if !subjects.contains(&&measure.subject) {
            subjects.push(&measure.subject);
        }
    }
    subjects
}

pub fn measures(run: &RunSummary) -> Vec<Measure> {
    let mut measures = Vec::new();
    for store in &run.stores {
        for total in &store.totals {
            let subject = MeasureSubject::Total {
                store: store.name.clone(),
                field: total.field.clone(),
                unit: total.unit.clone(),
            };
            let measure = Measure::new(subject, amount(total), total.value.parse().unwrap_or(0.0));
            measures.push(Measure { is_intermediate: !store.is_end, ..measure });
        }
    }
    for store in run.stores.iter().filter(|store| store.requests > 0) {
        let subject = MeasureSubject::Readiness { store: store.name.clone() };
        let value = store.ready.map_or_else(|| message!(MeasureNotReady), time);
        let measure = Measure::new(subject, value, store.ready.unwrap_or(0.0));
        measures.push(Measure { explanation: store.readiness.clone(), ..measure });
    }
    for (subject, count) in [
        (MeasureSubject::Requests, run.requests),
        (MeasureSubject::RedRequests, run.red_requests),
        (MeasureSubject::Packages, run.packages),
        (MeasureSubject::RefusedSteps, run.refused),
    ] {
        measures.push(Measure::new(subject, message!(MeasureCount { count }), count as f64));
    }
    measures.push(Measure::new(MeasureSubject::Duration, time(run.duration), run.duration));
    measures
}

/// `1,200.50 EUR`
pub fn amount(total: &Total) -> Message {
    let figure = message!(WhyFigure { value: &total.value });
    Message::joined([figure, Message::verbatim(&total.unit)], " ")
}

fn time(milliseconds: f64) -> Message {
    duration::rounded(milliseconds as u64)
}
