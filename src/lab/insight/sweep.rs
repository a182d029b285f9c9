//! One replay for each value of a setting.

use super::replay::Replay;
use super::variant::Alternative;
use super::work::InquiryWork;
use super::{InquiryStatus, Insight, Sweep, SweepPoint};
use crate::lab::{Lab, Notice};

const MAX_VALUES: usize = 50;

pub struct SweepWork {
    values: Vec<String>,
    steps: usize,
    replay: Option<Replay>,
    sweep: Sweep,
}

impl SweepWork {
    pub fn new(path: &str, values: &[String], steps: Option<usize>) -> Result<SweepWork, Notice> {
        if !(1..=MAX_VALUES).contains(&values.len()) {
            return Err(Notice::new(
                format!("A sweep takes 1 to {MAX_VALUES} values."),
                "List the values to try.",
            ));
        }
        Ok(SweepWork {
            values: values.into(),
            steps: steps.unwrap_or(usize::MAX),
            replay: None,
            sweep: Sweep { path: path.into(), points: Vec::new() },
        })
    }

    /// The replay of a value after one more slice.
    fn work(&mut self, lab: &Lab, value: &str) -> Result<Replay, Notice> {
        let Some(mut replay) = self.replay.take() else {
            let alternative = Alternative::overridden(
                lab.scenario(),
                &[(self.sweep.path.clone(), value.into())],
            )?;
            return Ok(Replay::of_alternative(lab, alternative, self.steps));
        };
        replay.tick()?;
        Ok(replay)
    }
}

impl InquiryWork for SweepWork {
    fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice> {
        while let Some(value) = self.values.get(self.sweep.points.len()).cloned() {
            let (summary, problem) = match self.work(lab, &value) {
                Ok(replay) if replay.has_ended() => (Some(replay.summary()), None),
                Ok(replay) => {
                    return self
                        .replay
                        .insert(replay)
                        .progress(self.sweep.points.len(), self.values.len());
                }
                Err(notice) => (None, notice.problems.first().map(ToString::to_string)),
            };
            self.sweep.points.push(SweepPoint { value, summary, problem });
        }
        Ok(InquiryStatus::Done(Insight::Sweep(std::mem::take(&mut self.sweep))))
    }
}
