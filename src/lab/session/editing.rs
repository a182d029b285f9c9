//! How far the user's latest edit has come on its way into the scenario. The [session](super) draws
//! the states.
//!
//! This module only keeps that state. `reviewing.rs` and `trial.rs` move it on. A `Ticket` names
//! the page's command that made the edit, so that the reply finds its way back.

use crate::lab::Ticket;
use crate::lab::identity::{Review, Reviewed};
use crate::message::Message;

#[derive(Default)]
pub enum Editing {
    #[default]
    Idle,
    /// The scenario runs as it was and as edited, to find the steps that the edit affects.
    InReview(Box<EditInReview>),
    /// The edit affects other steps, and the user has been asked what is to become of them.
    Undecided(Box<UndecidedEdit>),
    /// The edit has added a step, which BW may yet refuse.
    OnTrial(StepOnTrial),
}

pub struct EditInReview {
    pub ticket: Ticket,
    pub review: Review,
    pub destination: EditDestination,
}

pub struct UndecidedEdit {
    /// The scenario's text when the user was asked. Their decision holds for this text only.
    pub text_before: String,
    pub reviewed: Reviewed,
    pub destination: EditDestination,
}

pub struct StepOnTrial {
    pub ticket: Ticket,
    pub index: usize,
    pub text_before: String,
    /// Whether the scenario went on after the point where the user acted.
    pub had_later_steps: bool,
}

/// Where the session goes once an edit is made.
pub enum EditDestination {
    /// To the end of so many steps.
    After {
        steps: usize,
        /// If set, the scenario as it was is kept as a variant of this name.
        variant: Option<Message>,
        changes_lesson: bool,
    },
    /// Into the user's new step with this index, which is then on trial.
    NewStep(usize),
    /// Through the `wait` with this index, which the running clock has added.
    Tick(usize),
}

impl Editing {
    /// The ticket of the command that gets its reply only when this state ends.
    pub fn open_ticket(&self) -> Option<Ticket> {
        match self {
            Editing::InReview(edit) => Some(edit.ticket),
            Editing::OnTrial(trial) => Some(trial.ticket),
            Editing::Idle | Editing::Undecided(_) => None,
        }
    }

    pub fn trial(&self) -> Option<&StepOnTrial> {
        if let Editing::OnTrial(trial) = self { Some(trial) } else { None }
    }

    /// Ends the trial, if there is one.
    pub fn take_trial(&mut self) -> Option<StepOnTrial> {
        match std::mem::take(self) {
            Editing::OnTrial(trial) => Some(trial),
            other => {
                *self = other;
                None
            }
        }
    }
}
