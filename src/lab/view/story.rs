//! The timeline, and the present step told in beats.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{TableId, TableView};
use crate::engine::{Phase, RequestId};
use crate::lab::{Lab, Notice};
use crate::model::change_keys;
use crate::scenario::{Outcome, Verb, subject_of};

/// The timeline shows this many steps on either side of the present one.
const REACH: usize = 60;
const SHOWN_BEATS: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepView {
    pub index: usize,
    pub verb: Verb,
    /// A word or two.
    pub caption: String,
    /// The caption with what it applies to.
    pub title: String,
    pub outcome: Option<Outcome>,
    pub failed: bool,
    /// 0 until it has run.
    pub beats: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub step: StepView,
    /// Markdown.
    pub say: String,
    pub beats: Vec<BeatView>,
    pub refusal: Option<Notice>,
    /// For a file that its fields are too small for: the offer to widen them.
    pub widening: Option<Notice>,
    /// The rows of a read or a query, or the diff of a failed check.
    pub result: Option<Rc<TableView>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeatView {
    /// Counts from 1 within its step.
    pub number: usize,
    pub phase: Phase,
    pub subject: String,
    pub request: Option<RequestId>,
    pub sentence: String,
    pub notes: Vec<String>,
    /// How many packages its request has.
    pub packages: usize,
}

impl StepView {
    fn of(lab: &Lab, index: usize) -> StepView {
        let verb = lab.scenario().verb_at(index);
        let subject = subject_of(&lab.scenario().steps[index]);
        let report = lab.played.get(index).and_then(|played| played.report.as_ref());
        let (warehouse, dtps) = (lab.warehouse(), &lab.warehouse().model().dtps);
        let target = dtps.get(subject).map(|dtp| &dtp.target.name);
        let subject = match verb {
            Verb::Change => change_keys(subject).get(1).unwrap_or(&subject).to_string(),
            Verb::DeleteRequest | Verb::SetStatus => lab
                .labels
                .resolve(subject, warehouse)
                .ok()
                .flatten()
                .map_or(subject.into(), |id| id.to_string()),
            _ => subject.into(),
        };
        StepView {
            index,
            beats: 0,
            verb,
            caption: match (verb, target) {
                (Verb::Run, Some(target))
                    if dtps.values().filter(|dtp| dtp.target.name == *target).count() == 1 =>
                {
                    format!("To {target}")
                }
                (Verb::Run, Some(_)) => subject.clone(),
                (Verb::Wait, _) => format!("Wait {subject}"),
                _ => verb.caption().to_string(),
            },
            title: format!("{} {subject}", verb.caption()),
            outcome: report.map(|report| report.outcome),
            failed: report.is_some_and(|report| !report.ok),
        }
    }

    pub(super) fn around(lab: &Lab, beats: &[usize]) -> Vec<StepView> {
        let steps = lab.position().saturating_sub(REACH)
            ..lab.scenario().steps.len().min(lab.position() + REACH);
        steps
            .map(|index| StepView {
                beats: beats.get(index).copied().unwrap_or(0),
                ..StepView::of(lab, index)
            })
            .collect()
    }
}

impl Story {
    pub(super) fn of(lab: &Lab) -> Option<Story> {
        let index = lab.played.len().checked_sub(1)?;
        let (played, warehouse) = (&lab.played[index], lab.warehouse());
        let beats =
            played.beats.iter().zip(1..).skip(played.beats.len().saturating_sub(SHOWN_BEATS));
        let beats = beats.map(|(beat, number)| {
            // A red activation takes back the requests of its earlier beats.
            let request = beat.request.and_then(|id| warehouse.requests().get(id as usize - 1));
            BeatView {
                number,
                phase: beat.phase,
                subject: beat.subject.clone(),
                request: request.map(|request| request.id),
                sentence: beat.sentence.clone().to_string(),
                notes: beat.notes.iter().map(ToString::to_string).collect(),
                packages: request.map_or(0, |request| request.packages.len()),
            }
        });
        let result = played.report.as_ref().and_then(|report| report.table.as_ref()).map(|table| {
            let mut table = table.clone();
            table.rows.truncate(1000);
            if let Some(provider) = Verb::Query.subject_in(&lab.scenario().steps[index]) {
                table = super::query::in_external_form(
                    table,
                    warehouse.provider_fields(provider).unwrap_or_default(),
                );
            }
            Rc::new(TableView::of_text(TableId::StepResult, table))
        });
        Some(Story {
            step: StepView::of(lab, index),
            say: lab.scenario().steps[index]
                .get("say")
                .and_then(|say| say.scalar())
                .unwrap_or_default()
                .into(),
            beats: beats.collect(),
            refusal: played.refusal.as_ref().map(|refusal| Notice::of_refusal(refusal, warehouse)),
            widening: played
                .beats
                .last()
                .and_then(|beat| Notice::of_small_fields(&beat.wider_types)),
            result,
        })
    }
}
