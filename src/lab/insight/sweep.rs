//! A sweep: replays the scenario once for each value of one setting, and sums up each run.
//!
//! The work is done a slice at a time, so that the page can show progress and cancel it.

use super::replay::Replay;
use super::variant::Alternative;
use super::work::InquiryWork;
use super::{InquiryStatus, Insight, Sweep, SweepPoint};
use crate::lab::{Lab, Notice};
use crate::message;
use crate::model::Diagnostic;

const MAX_VALUES: usize = 50;

pub struct SweepWork {
    /// The values to try, as TOML.
    values: Vec<String>,
    /// How many of the scenario's steps each replay takes.
    steps: usize,
    /// The replay of the first value that has no point yet, once it has begun.
    replay: Option<Replay>,
    sweep: Sweep,
}

impl SweepWork {
    pub fn new(path: &str, values: &[String], steps: Option<usize>) -> Result<SweepWork, Notice> {
        if !(1..=MAX_VALUES).contains(&values.len()) {
            let message = message!(SweepValueCountIsUnfit { most: MAX_VALUES });
            return Err(Notice::new(message, message!(SweepValueCountIsUnfitHint)));
        }
        Ok(SweepWork {
            values: values.into(),
            steps: steps.unwrap_or(usize::MAX),
            replay: None,
            sweep: Sweep { path: path.into(), points: Vec::new() },
        })
    }

    /// Begins the replay of a value, or takes it one slice further.
    fn advance_replay(&mut self, lab: &Lab, value: &str) -> Result<Replay, Notice> {
        if let Some(mut replay) = self.replay.take() {
            replay.tick()?;
            return Ok(replay);
        }
        let overrides = [(self.sweep.path.clone(), value.into())];
        let alternative = Alternative::overridden(lab.scenario(), &overrides)?;
        Ok(Replay::of_alternative(lab, alternative, self.steps))
    }
}

impl InquiryWork for SweepWork {
    fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice> {
        while let Some(value) = self.values.get(self.sweep.points.len()).cloned() {
            let point = match self.advance_replay(lab, &value) {
                Ok(replay) if replay.has_ended() => {
                    SweepPoint { value, summary: Some(replay.summary()), problem: None }
                }
                Ok(replay) => {
                    let replay = self.replay.insert(replay);
                    return replay.progress(self.sweep.points.len(), self.values.len());
                }
                // A value that the scenario cannot run with does not keep the others from running.
                Err(notice) => {
                    let problem = notice.problems.first().map(Diagnostic::in_one_text);
                    SweepPoint { value, summary: None, problem }
                }
            };
            self.sweep.points.push(point);
        }
        Ok(InquiryStatus::Done(Insight::Sweep(std::mem::take(&mut self.sweep))))
    }
}
