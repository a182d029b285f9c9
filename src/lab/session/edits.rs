//! The one way by which an edit gets into the scenario. It is [reviewed](Review) in slices, like any long work. If it
//! takes away what later steps need, it waits for the user's decision.

use super::{Session, Trial};
use crate::lab::identity::{AffectedStep, Edit, Review, Reviewed};
use crate::lab::recording::{self, Recorded};
use crate::lab::rewriting::Rewritten;
use crate::lab::{Answer, Command, Decision, Moment, Notice, Reply, Rewrite};
use crate::model::Node;
use crate::scenario::Scenario;

/// Where the session goes once an edit is made.
pub(super) enum Landing {
    /// To the end of so many steps. The scenario as it was may be kept as a variant of this name.
    After { steps: usize, variant: Option<String>, changes_lesson: bool },
    /// Into the user's new step at this position, which stays only if it is not refused.
    Trial(usize),
    /// Through the `wait` at this position, which the running clock has added.
    Tick(usize),
}

pub(super) enum Proposal {
    InReview {
        ticket: u32,
        review: Box<Review>,
        landing: Landing,
    },
    /// `text` is the scenario's at the time of the question.
    Undecided {
        text: String,
        reviewed: Box<Reviewed>,
        landing: Landing,
    },
}

fn question(affected: &[AffectedStep], can_stay: bool) -> Notice {
    let (message, keep, take_out) = match affected {
        [_] => (
            "This affects another step.",
            "Go ahead, keep that step",
            "Go ahead, take that step out",
        ),
        _ => (
            "This affects other steps.",
            "Go ahead, keep those steps",
            "Go ahead, take those steps out",
        ),
    };
    let keeping = can_stay.then_some((keep, Decision::KeepSteps));
    let choices = keeping.into_iter().chain([(take_out, Decision::TakeStepsOut)]);
    Notice {
        affected: affected.into(),
        choices: choices
            .map(|(label, decision)| (label.into(), Command::Decide(decision)))
            .collect(),
        ..Notice::new(message, "Nothing has changed yet.")
    }
}

impl Session {
    pub(super) fn act(&mut self, ticket: u32, step: Node) -> Result<(), Notice> {
        let index = recording::next_place(&self.lab);
        match recording::with_step(&self.lab, index, step)? {
            Recorded::Edit(edit) => self.propose(ticket, edit, Landing::Trial(index)),
            Recorded::Scripted => {
                let text_before = self.lab.scenario().text.clone();
                self.begin_trial(Trial { ticket, index, text_before, had_future: true });
                Ok(())
            }
        }
    }

    pub(super) fn rewrite(&mut self, ticket: u32, rewrite: &Rewrite) -> Result<(), Notice> {
        let (rewritten, steps) = rewrite.apply(&self.lab)?;
        let variant = rewrite.variant_name(&self.lab).map(String::from);
        match rewritten {
            Rewritten::Edited(edit) => {
                self.propose(ticket, edit, Landing::After { steps, variant, changes_lesson: false })
            }
            Rewritten::Reworded(scenario) => {
                let changes_lesson = scenario.lesson != self.lab.scenario().lesson
                    || matches!(rewrite, Rewrite::Lesson { .. } | Rewrite::Heading(_));
                self.land(ticket, *scenario, Landing::After { steps, variant, changes_lesson });
                Ok(())
            }
        }
    }

    pub(super) fn propose(
        &mut self,
        ticket: u32,
        edit: Edit,
        landing: Landing,
    ) -> Result<(), Notice> {
        let review = Review::start(&self.lab, edit)?;
        if review.progress().is_none() {
            return self.conclude(ticket, review, landing);
        }
        self.proposal = Some(Proposal::InReview { ticket, review: Box::new(review), landing });
        Ok(())
    }

    /// The ticket of the command whose edit is being reviewed.
    pub(super) fn ticket_in_review(&self) -> Option<u32> {
        match self.proposal {
            Some(Proposal::InReview { ticket, .. }) => Some(ticket),
            _ => None,
        }
    }

    /// Works on the edit that is being reviewed, if there is one. False if time is up before that is done.
    pub(super) fn review(&mut self, has_time: &mut impl FnMut() -> bool) -> bool {
        let Some(Proposal::InReview { review, .. }) = &mut self.proposal else { return true };
        while let Some(progress) = review.progress() {
            review.advance();
            if !has_time() {
                self.replies.push(Reply::Progress(progress));
                return false;
            }
        }
        if let Some(Proposal::InReview { ticket, review, landing }) = self.proposal.take() {
            let result = self.conclude(ticket, *review, landing);
            self.answer(ticket, result);
        }
        true
    }

    /// The commands that came during a review have waited for it, so that none is lost or overtakes the edit.
    pub(super) fn receive_deferred(&mut self) -> bool {
        let Some(message) = self.deferred.pop_front() else { return false };
        self.receive_now(message);
        true
    }

    pub(super) fn cancel_review(&mut self) {
        let deferred: Vec<u32> = self.deferred.drain(..).map(|message| message.ticket).collect();
        for ticket in self.ticket_in_review().into_iter().chain(deferred) {
            let notice = Notice::new("It was cancelled.", "Nothing has changed.");
            self.answers.push(Reply::Answer(ticket, Answer::Notice(notice)));
        }
        self.proposal = None;
    }

    fn conclude(&mut self, ticket: u32, review: Review, landing: Landing) -> Result<(), Notice> {
        let mut reviewed = review.finish()?;
        if let Some(scenario) = reviewed.scenario.take_if(|_| reviewed.affected.is_empty()) {
            self.land(ticket, scenario, landing);
            return Ok(());
        }
        let question = question(&reviewed.affected, reviewed.scenario.is_some());
        let text = self.lab.scenario().text.clone();
        self.proposal = Some(Proposal::Undecided { text, reviewed: Box::new(reviewed), landing });
        self.is_ticking = false;
        Err(question)
    }

    pub(super) fn decide(&mut self, ticket: u32, decision: Decision) -> Result<(), Notice> {
        let outdated = || {
            Notice::new("The scenario has changed since that was asked.", "Make the edit again.")
        };
        let Some(Proposal::Undecided { text, reviewed, mut landing }) = self.proposal.take() else {
            return Err(outdated());
        };
        if text != self.lab.scenario().text {
            return Err(outdated());
        }
        if decision == Decision::KeepSteps {
            self.land(ticket, reviewed.scenario.ok_or_else(outdated)?, landing);
            return Ok(());
        }
        let (edit, taken_out) = reviewed.without_affected.ok_or_else(outdated)?;
        if let Landing::After { steps, .. } = &mut landing {
            *steps -= taken_out.partition_point(|&step| step < *steps);
        }
        self.propose(ticket, edit, landing)
    }

    fn land(&mut self, ticket: u32, scenario: Scenario, landing: Landing) {
        match landing {
            Landing::After { steps, variant, changes_lesson } => {
                if let Some(name) = variant {
                    self.history.keep_scenario(name, self.lab.scenario());
                }
                if changes_lesson {
                    self.history.leave_origin();
                }
                self.adopt(scenario, steps);
            }
            Landing::Trial(index) => {
                let text_before = self.lab.scenario().text.clone();
                let had_future = index < self.length() && self.lab.scenario().lesson.is_none();
                self.lab.rewind(index);
                self.lab.replace(scenario);
                self.begin_trial(Trial { ticket, index, text_before, had_future });
            }
            Landing::Tick(index) => {
                self.lab.rewind(index);
                self.lab.replace(scenario);
                self.goal = Moment::after(index + 1);
                self.paced_until = 0;
                self.tick = Some(index);
            }
        }
    }

    fn begin_trial(&mut self, trial: Trial) {
        let index = trial.index;
        self.trial = Some(trial);
        self.goal = self.lab.now();
        self.pace(index);
    }
}
