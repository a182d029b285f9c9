//! Where the lab is heading, and at whose pace. The [session](super) draws the states.
//!
//! Work goes on at full speed until the lab has reached the *goal*. To seek is to set the goal far
//! ahead. To step or play is to move the goal on by one beat each time that the page asks.
//!
//! This module only keeps that state. `running.rs` moves the lab accordingly.

use crate::lab::{Moment, Notice};

/// So many beats of a step play at the user's pace. A step with more, such as a long run request by
/// request, hurries through the rest.
const PACED_BEATS: usize = 12;

#[derive(Debug, PartialEq)]
pub enum Playback {
    /// The lab stays where it is.
    Resting,
    /// The lab hurries to this moment, and rests there.
    Seeking(Moment),
    /// The page asks for each beat, until the step with the index `last_step` has ended.
    Stepping { goal: Moment, last_step: usize },
    /// The page asks for each beat, until the scenario has ended.
    Playing { goal: Moment },
    /// The next step cannot read its file. The lab goes on to `goal` once that is mended.
    Stalled { goal: Moment, obstacle: Notice },
}

impl Playback {
    /// The moment up to which work goes on without a pause. `now` if there is no work.
    pub fn goal(&self, now: Moment) -> Moment {
        match *self {
            Self::Seeking(goal) | Self::Stepping { goal, .. } | Self::Playing { goal } => {
                goal.max(now)
            }
            Self::Resting | Self::Stalled { .. } => now,
        }
    }

    /// Whether the page is to ask for the next beat, when `position` of `length` steps have ended.
    pub fn is_paced(&self, position: usize, length: usize) -> bool {
        match *self {
            Self::Stepping { last_step, .. } => position <= last_step && position < length,
            Self::Playing { .. } => position < length,
            Self::Resting | Self::Seeking(_) | Self::Stalled { .. } => false,
        }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self, Self::Playing { .. })
    }

    /// Why the next step cannot be taken.
    pub fn obstacle(&self) -> Option<&Notice> {
        if let Self::Stalled { obstacle, .. } = self { Some(obstacle) } else { None }
    }

    /// The goal that the lab was heading for when a step could not read its file.
    pub fn stalled_goal(&self) -> Option<Moment> {
        if let Self::Stalled { goal, .. } = self { Some(*goal) } else { None }
    }

    /// Each click on Step adds one step, however fast the clicks come. While playing, a click only
    /// ends the play after the present step.
    pub fn step(&mut self, now: Moment) {
        let goal = self.goal(now);
        let next_step = match *self {
            Self::Playing { .. } => now.step,
            Self::Stepping { last_step, .. } => goal.step.max(last_step + 1),
            Self::Resting | Self::Seeking(_) | Self::Stalled { .. } => goal.step,
        };
        *self = Playback::stepping(next_step, goal, now);
    }

    /// Hurries to `goal` and into the step at `index`, and plays that step at the user's pace.
    pub fn stepping(index: usize, goal: Moment, now: Moment) -> Playback {
        let first_beat = Moment::after(index).next_beat();
        let goal = goal.max(first_beat).max(next_stop(now));
        Self::Stepping { goal, last_step: index }
    }

    pub fn play(&mut self, now: Moment) {
        *self = Self::Playing { goal: self.goal(now).max(next_stop(now)) };
    }

    /// Lets the present beat finish, and asks for no more.
    pub fn pause(&mut self) {
        if let Self::Stepping { goal, .. } | Self::Playing { goal } = *self {
            *self = Self::Seeking(goal);
        }
    }

    /// Goes on by one beat while stepping or playing, unless the last beat is still at work.
    pub fn continue_from(&mut self, now: Moment) {
        if let Self::Stepping { goal, .. } | Self::Playing { goal } = self
            && now >= *goal
        {
            *goal = next_stop(now);
        }
    }

    /// Heads for the goal again after a stall.
    pub fn resume(&mut self) {
        if let Some(goal) = self.stalled_goal() {
            *self = Self::Seeking(goal);
        }
    }

    /// Takes `now` for the goal, because the scenario has turned out to end here.
    pub fn stop_at(&mut self, now: Moment) {
        if let Self::Seeking(goal) | Self::Stepping { goal, .. } | Self::Playing { goal } = self {
            *goal = now;
        }
    }

    /// For when the goal is reached: rests, unless further beats are to follow.
    pub fn rest_if_done(&mut self, position: usize, length: usize) {
        if self.obstacle().is_none() && !self.is_paced(position, length) {
            *self = Self::Resting;
        }
    }
}

/// The next moment at which the user gets time to look.
fn next_stop(now: Moment) -> Moment {
    if now.beat < PACED_BEATS { now.next_beat() } else { Moment::after(now.step + 1) }
}
