//! A scenario that is run again in a lab of its own, which leaves the user's lab as it is.
//!
//! A variant can have steps that the user's scenario lacks. All counting is by the user's steps,
//! and a replay knows which of its own positions matches each of theirs. A position is a number of
//! steps taken: if the variant adds a step after the user's first, the user's position 2 is its 3.

use super::InquiryStatus;
use super::variant::{Alternative, copy};
use crate::engine::Progress;
use crate::lab::identity::{Alignment, Guide};
use crate::lab::{Lab, Notice, StepReport, Tick};
use crate::message;
use crate::message::Message;
use crate::scenario::Scenario;

pub struct Replay {
    pub lab: Lab,
    /// What else had to hold from the start to make the variant possible.
    pub notes: Vec<Message>,
    /// The position in the replayed scenario at which the replay stops.
    end: usize,
    /// For each number of the user's steps, the matching position in the replayed scenario.
    positions: Vec<usize>,
    /// Sees to it that each of the user's steps refers to the same requests and rows in the
    /// variant, as it would if the user adopted the variant.
    guide: Option<Guide>,
}

impl Replay {
    /// A replay of the steps that a lab has taken.
    pub fn of(lab: &Lab) -> Replay {
        Replay::new(lab, copy(lab.scenario()), lab.position())
    }

    /// The first `steps` steps of a scenario, with the files of a lab.
    pub fn new(lab: &Lab, scenario: Scenario, steps: usize) -> Replay {
        let alternative = Alternative { scenario, positions: None, notes: Vec::new() };
        Replay::of_alternative(lab, alternative, steps)
    }

    /// As much of a variant as matches the first `steps` steps of the lab's scenario.
    pub fn of_alternative(lab: &Lab, alternative: Alternative, steps: usize) -> Replay {
        let Alternative { scenario, positions, notes } = alternative;
        let base = lab.scenario();
        let mut guide = None;
        if positions.is_some() {
            let alignment = Alignment::in_order(&base.steps, &scenario.steps);
            guide = Guide::new(base, &scenario, alignment, &lab.files);
        }
        let positions = positions.unwrap_or_else(|| (0..=scenario.steps.len()).collect());
        let end = positions[steps.min(positions.len() - 1)];
        let guide = guide.and_then(|guide| guide.within(0..end));
        Replay { lab: Lab::new(scenario, lab.files.clone()), notes, end, positions, guide }
    }

    /// How many of the user's steps it has taken.
    pub fn position(&self) -> usize {
        self.users_steps_within(self.lab.position())
    }

    /// How many of the user's steps it will have taken in the end.
    pub fn length(&self) -> usize {
        self.users_steps_within(self.end)
    }

    /// How many of the user's steps are complete at a position in its own scenario.
    pub fn users_steps_within(&self, position: usize) -> usize {
        self.positions.partition_point(|&matching| matching <= position).saturating_sub(1)
    }

    /// The reports of the steps that stand for the last of the user's steps, the latest first.
    pub fn last_reports(&self) -> impl Iterator<Item = &StepReport> {
        let earlier = self.positions[self.position().saturating_sub(1)];
        self.lab.reports().rev().take_while(move |report| report.step > earlier)
    }

    pub fn has_ended(&self) -> bool {
        self.lab.position() == self.end
    }

    /// Does about one package of work, and says whether that ended a step.
    pub fn tick(&mut self) -> Result<bool, Notice> {
        let tick = match &mut self.guide {
            Some(guide) => guide.tick(&mut self.lab),
            None => self.lab.tick(),
        };
        Ok(matches!(tick.map_err(|problem| vec![problem])?, Tick::StepDone))
    }

    /// The progress of an inquiry that needs `all` replays, of which `done` came before this one.
    pub fn progress(&self, done: usize, all: usize) -> Result<InquiryStatus, Notice> {
        let steps = self.length().max(1);
        let fraction = (done as f64 + self.position() as f64 / steps as f64) / all as f64;
        let label = message!(InsightReplayProgress { step: steps.min(self.position() + 1), steps });
        Ok(InquiryStatus::Working(Progress { label, fraction }))
    }
}
