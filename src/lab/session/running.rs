//! Moves the lab to where [`Playback`] is heading.

use super::Session;
use super::clock::SimulatedClock;
use super::playback::Playback;
use crate::engine::Progress;
use crate::files::Setting;
use crate::lab::{Command, Moment, Notice, Tick};
use crate::message;
use crate::model::Diagnostic;

impl Session {
    /// Heads for a moment, or for the scenario's end if that comes first, and rests there.
    pub(super) fn seek(&mut self, moment: Moment) {
        let moment = moment.min(Moment::after(self.length()));
        // The journal undoes whole steps, so an earlier beat is reached by running its step again.
        if moment < self.lab.now() || moment.beat == 0 {
            self.lab.rewind(moment.step);
        }
        self.playback = Playback::Seeking(moment);
        self.clock = SimulatedClock::default();
    }

    pub(super) fn play(&mut self) {
        if self.lab.position() == self.length() {
            self.seek(Moment::default());
        }
        self.playback.play(self.lab.now());
    }

    pub(super) fn goal(&self) -> Moment {
        self.playback.goal(self.lab.now())
    }

    pub(super) fn is_at_goal(&self) -> bool {
        self.lab.now() == self.goal()
    }

    pub(super) fn is_paced(&self) -> bool {
        self.playback.is_paced(self.lab.position(), self.length())
    }

    /// Where the lab stays if the user does nothing more: here, or after a step that is playing
    /// out.
    pub(super) fn resting_place(&self) -> Moment {
        if self.is_paced() { Moment::after(self.lab.played.len()) } else { self.lab.now() }
    }

    /// Works towards the goal. If time is up before, says how far it has come.
    pub(super) fn advance_playback(
        &mut self,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<Progress> {
        while !self.is_at_goal() {
            let within_step = self.advance_lab();
            if !has_time() && !self.is_at_goal() {
                return Some(within_step.unwrap_or_else(|| self.progress_in_steps()));
            }
        }
        None
    }

    /// Does about one package of work. Gives the step's own progress, if it is between two beats.
    fn advance_lab(&mut self) -> Option<Progress> {
        match self.lab.tick() {
            Ok(Tick::Working(progress)) => return Some(progress),
            Ok(Tick::Beat | Tick::StepDone) => self.judge_trial(),
            Ok(Tick::End) => self.playback.stop_at(self.lab.now()),
            // The host is loading a reader for the file, and the step then starts over by itself.
            Err(_) if self.lab.files.is_waiting() => {}
            Err(problem) => self.stall(problem),
        }
        None
    }

    fn progress_in_steps(&self) -> Progress {
        let done = self.lab.position();
        let steps = self.goal().step.max(done + 1);
        Progress {
            label: message!(SeekingStep { step: done + 1, steps }),
            fraction: done as f64 / steps as f64,
        }
    }

    /// Stops before the step that cannot read its file.
    fn stall(&mut self, problem: Diagnostic) {
        let index = self.lab.position();
        let goal = self.goal();
        let obstacle = self.unreadable_on_trial(&problem).unwrap_or_else(|| {
            let settle = |setting: &Setting| Command::Settle(index, setting.clone());
            Notice::from(vec![problem]).with_readings(&self.lab.readings, settle)
        });
        self.seek(self.lab.now());

        // A step that the user has just tried hears of it in its own form.
        if self.editing.trial().is_some() {
            self.withdraw_trial(obstacle);
        } else {
            self.playback = Playback::Stalled { goal, obstacle };
        }
    }
}
