//! What the browser's store has of the open experiment.
//!
//! "Saved" is no flag that someone must remember to set. It follows from comparing what the store
//! has confirmed with what is on screen.

use stagelab::message::Message;

use super::{Snapshot, UserWork};

#[derive(Clone, Default, PartialEq)]
pub struct SaveState {
    /// The id of the experiment's save, once it has one.
    pub id: Option<String>,
    /// The work as it was opened. An example or a link needs no save while it stays so.
    opened: Option<UserWork>,
    /// What the store last said.
    last_result: Option<SaveResult>,
    /// How often the user has asked to try a failed save again.
    pub retries: usize,
}

#[derive(Clone, PartialEq)]
pub enum SaveResult {
    /// The store has this snapshot under this id. It is the id of a copy if another tab had changed
    /// the save.
    Stored(String, Snapshot),
    /// Another tab has changed or deleted the save, and this tab has changed nothing since.
    Overtaken,
    /// The user has deleted the save in this tab.
    Deleted,
    Failed(Message),
}

#[derive(Clone, Copy, PartialEq)]
pub enum SaveStatus {
    /// There is nothing of the user's to save.
    Needless,
    Saved,
    Pending,
    Overtaken,
    Failed,
}

impl SaveState {
    /// For work that can be had again from where it came: the save with this `id`, a link or an
    /// example.
    pub fn of_opened(id: Option<String>, work: &UserWork) -> SaveState {
        SaveState { id, opened: Some(work.clone()), ..SaveState::default() }
    }

    pub fn status(&self, snapshot: &Snapshot) -> SaveStatus {
        if self.id.is_none() && !self.has_changed(&snapshot.work) {
            return SaveStatus::Needless;
        }
        match &self.last_result {
            Some(SaveResult::Stored(_, stored)) if stored == snapshot => SaveStatus::Saved,
            Some(SaveResult::Stored(..) | SaveResult::Deleted) | None => SaveStatus::Pending,
            Some(SaveResult::Overtaken) => SaveStatus::Overtaken,
            Some(SaveResult::Failed(_)) => SaveStatus::Failed,
        }
    }

    pub fn failure(&self) -> Option<&Message> {
        if let Some(SaveResult::Failed(cause)) = &self.last_result { Some(cause) } else { None }
    }

    /// Whether the work differs from what was last stored, or else from what was opened.
    pub fn has_changed(&self, work: &UserWork) -> bool {
        if let Some(SaveResult::Stored(_, stored)) = &self.last_result {
            return stored.work != *work;
        }
        self.opened.as_ref() != Some(work)
    }

    /// The user has acted, so the experiment is worth a save whatever its text.
    pub fn note_act(&mut self) {
        if self.id.is_none() {
            self.opened = None;
        }
    }

    /// Opening may itself change the work, as when it moves a faulty text into the draft. That is
    /// no change of the user's.
    pub fn note_opened(&mut self, as_stored: &UserWork, as_shown: &UserWork) {
        if self.opened.as_ref() == Some(as_stored) {
            self.opened = Some(as_shown.clone());
        }
    }

    /// Further changes go to a new save.
    pub fn leave_save(&mut self) {
        self.id = None;
        self.last_result = None;
    }

    pub fn take_result(&mut self, result: SaveResult, on_screen: &UserWork) {
        match &result {
            SaveResult::Stored(id, _) => self.id = Some(id.clone()),
            // What this tab stored last is the measure of its further changes.
            SaveResult::Overtaken => {
                if let Some(SaveResult::Stored(_, stored)) = self.last_result.take() {
                    self.opened = Some(stored.work);
                }
            }
            // The experiment is saved again only if the user goes on to change it.
            SaveResult::Deleted => *self = SaveState::of_opened(None, on_screen),
            SaveResult::Failed(_) => {}
        }
        self.last_result = Some(result);
    }
}
