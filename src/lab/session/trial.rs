//! A step that the user has just taken is on trial: it stays in the scenario only if it gets to its
//! first beat. If BW refuses it, or its file cannot be read, it goes again, and the reply to the
//! user's command says why.

use super::Session;
use super::editing::{Editing, StepOnTrial};
use super::playback::Playback;
use crate::files::Setting;
use crate::lab::command::with_settings;
use crate::lab::{Command, Moment, Notice, Reply, recording};
use crate::model::Diagnostic;
use crate::scenario::Scenario;

impl Session {
    pub(super) fn begin_trial(&mut self, trial: StepOnTrial) {
        let now = self.lab.now();
        self.playback = Playback::stepping(trial.index, now, now);
        self.editing = Editing::OnTrial(trial);
    }

    /// For after each beat: ends the trial, if its step has begun.
    pub(super) fn judge_trial(&mut self) {
        let Some(trial) = self.editing.trial() else { return };
        let Some(played) = self.lab.played.get(trial.index) else { return };
        match &played.refusal {
            Some(refusal) => self.withdraw_trial(Notice::of_refusal(refusal, self.lab.warehouse())),
            None => self.accept_trial(),
        }
    }

    fn accept_trial(&mut self) {
        let Some(trial) = self.editing.take_trial() else { return };

        // What the reader has found out about the step's file goes into the step, so that the
        // scenario reads the file the same way ever after.
        if let Some(beat) = self.lab.played[trial.index].beats.first()
            && let Some(text) = recording::with_settled(&self.lab, trial.index, &beat.settled)
            && let Ok(scenario) = recording::parse_own(&text)
        {
            self.lab.amend(scenario);
        }

        if self.lab.scenario().text != trial.text_before {
            self.history.note_insertion(trial.index, &trial.text_before, trial.had_later_steps);
        }
        self.history.note_act();
        self.send_text();
        self.outbox.send_after_view(Reply::Done(trial.ticket, Ok(())));
    }

    /// Takes the step on trial out again, if there is one.
    pub(super) fn withdraw_trial(&mut self, reason: Notice) {
        let Some(trial) = self.editing.take_trial() else { return };
        self.seek(self.lab.now().min(Moment::after(trial.index)));
        self.lab.replace(Scenario::parse(&trial.text_before, &[]).expect("it was sound before"));
        self.outbox.send_after_view(Reply::Done(trial.ticket, Err(reason)));
    }

    /// The notice for a file that the next step cannot read, if that is the step on trial. It came
    /// from a form, so it has no line that the user knows, and a reading sends it again.
    pub(super) fn unreadable_on_trial(&self, problem: &Diagnostic) -> Option<Notice> {
        let trial = self.editing.trial().filter(|trial| trial.index == self.lab.position())?;
        let step = &self.lab.scenario().steps[trial.index];
        let act_again = |setting: &Setting| Command::Act(with_settings(step, [setting]));
        Some(Notice::for_form([problem.clone()]).with_readings(&self.lab.readings, act_again))
    }
}
