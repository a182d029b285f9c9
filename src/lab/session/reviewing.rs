//! The one way by which an edit gets into the scenario.
//!
//! An edit is [reviewed](Review) first, in slices like any long work. If it takes away what later
//! steps need, it waits for the user's decision. Then it is made, and the session goes to the
//! edit's [`EditDestination`].

use super::editing::{EditDestination, EditInReview, Editing, StepOnTrial, UndecidedEdit};
use super::playback::Playback;
use super::{Session, cancelled};
use crate::engine::Progress;
use crate::lab::identity::{Edit, Review, Reviewed};
use crate::lab::{Command, Decision, Moment, Notice, Reply, Ticket};
use crate::message;
use crate::scenario::Scenario;

impl Session {
    pub(super) fn propose(
        &mut self,
        ticket: Ticket,
        edit: Edit,
        destination: EditDestination,
    ) -> Result<(), Notice> {
        let review = Review::start(&self.lab, edit)?;
        let edit = EditInReview { ticket, review, destination };
        // Most edits cannot affect another step, and need no run to tell.
        if edit.review.progress().is_none() {
            return self.conclude_review(edit);
        }
        self.editing = Editing::InReview(Box::new(edit));
        Ok(())
    }

    /// Works on the edit in review, if there is one. If time is up before, says how far it has
    /// come.
    pub(super) fn advance_review(
        &mut self,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<Progress> {
        let Editing::InReview(edit) = &mut self.editing else { return None };
        while let Some(progress) = edit.review.progress() {
            edit.review.advance();
            if !has_time() {
                return Some(progress);
            }
        }
        if let Editing::InReview(edit) = std::mem::take(&mut self.editing) {
            let ticket = edit.ticket;
            let result = self.conclude_review(*edit);
            self.reply(ticket, result);
        }
        None
    }

    /// Calls off the edit that is on its way, and the commands that wait for it.
    pub(super) fn cancel_edit(&mut self) {
        self.withdraw_trial(cancelled());
        let in_review = std::mem::take(&mut self.editing).open_ticket();
        let deferred = self.deferred.drain(..).map(|(ticket, _)| ticket);
        for ticket in in_review.into_iter().chain(deferred) {
            self.outbox.send_after_view(Reply::Done(ticket, Err(cancelled())));
        }
    }

    fn conclude_review(&mut self, edit: EditInReview) -> Result<(), Notice> {
        let EditInReview { ticket, review, destination } = edit;
        let mut reviewed = review.finish()?;
        if let Some(scenario) = reviewed.scenario.take_if(|_| reviewed.affected.is_empty()) {
            self.make_edit(ticket, scenario, destination);
            return Ok(());
        }

        // The clock stops, since its next tick would outdate the question.
        let question = question_about(&reviewed);
        let text_before = self.lab.scenario().text.clone();
        self.editing =
            Editing::Undecided(Box::new(UndecidedEdit { text_before, reviewed, destination }));
        self.clock.is_running = false;
        Err(question)
    }

    pub(super) fn decide(&mut self, ticket: Ticket, decision: Decision) -> Result<(), Notice> {
        let outdated = || Notice::new(message!(DecisionOutdated), message!(DecisionOutdatedHint));
        let Editing::Undecided(edit) = std::mem::take(&mut self.editing) else {
            return Err(outdated());
        };
        let UndecidedEdit { text_before, reviewed, mut destination } = *edit;
        if text_before != self.lab.scenario().text {
            return Err(outdated());
        }
        match decision {
            Decision::KeepSteps => {
                self.make_edit(ticket, reviewed.scenario.ok_or_else(outdated)?, destination);
                Ok(())
            }
            // Taking steps out is an edit too, which may affect further steps.
            Decision::TakeStepsOut => {
                let (edit, taken_out) = reviewed.without_affected.ok_or_else(outdated)?;
                if let EditDestination::After { steps, .. } = &mut destination {
                    *steps -= taken_out.partition_point(|&step| step < *steps);
                }
                self.propose(ticket, edit, destination)
            }
        }
    }

    pub(super) fn make_edit(
        &mut self,
        ticket: Ticket,
        scenario: Scenario,
        destination: EditDestination,
    ) {
        match destination {
            EditDestination::After { steps, variant, changes_lesson } => {
                if let Some(name) = variant {
                    self.history.keep_before_what_if(name, self.lab.scenario());
                }
                if changes_lesson {
                    self.history.note_lesson_edited();
                }
                self.adopt(scenario, Moment::after(steps));
            }
            EditDestination::NewStep(index) => {
                let text_before = self.lab.scenario().text.clone();
                let had_later_steps = index < self.length() && self.lab.scenario().lesson.is_none();
                self.lab.rewind(index);
                self.lab.replace(scenario);
                self.begin_trial(StepOnTrial { ticket, index, text_before, had_later_steps });
            }
            EditDestination::Tick(index) => {
                self.lab.rewind(index);
                self.lab.replace(scenario);
                self.playback = Playback::Seeking(Moment::after(index + 1));
                self.clock.unjoined_step = Some(index);
            }
        }
    }
}

/// Asks the user what is to become of the steps that an edit affects.
fn question_about(reviewed: &Reviewed) -> Notice {
    let steps = reviewed.affected.len();
    let mut notice =
        Notice::new(message!(EditAffectsSteps { steps }), message!(NothingHasChangedYet));
    notice.affected = reviewed.affected.clone();
    if reviewed.scenario.is_some() {
        let keep = Command::Decide(Decision::KeepSteps);
        notice = notice.with_choice(message!(GoAheadAndKeepSteps { steps }), keep);
    }
    let take_out = Command::Decide(Decision::TakeStepsOut);
    notice.with_choice(message!(GoAheadAndTakeStepsOut { steps }), take_out)
}
