//! What the browser's store has of the open experiment. "Saved" follows from comparing that with the screen.

use crate::snapshot::{Snapshot, Work};

#[derive(Clone, Default, PartialEq)]
pub struct Saving {
    /// The experiment's save, once it has one.
    pub id: Option<String>,
    /// The work as it was opened. It needs no save of its own while it stays so.
    opened: Option<Work>,
    /// What the store last said.
    last_result: Option<SaveResult>,
    /// How often the user has asked to try a failed save again.
    pub retries: usize,
}

#[derive(Clone, PartialEq)]
pub enum SaveResult {
    /// The store has this, under this id: that of a copy, if another tab had changed the save.
    Stored(String, Snapshot),
    /// Another tab has changed or deleted the save, and this tab has changed nothing since.
    Overtaken,
    /// The user has deleted the save in this tab.
    Deleted,
    Failed(String),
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

impl Saving {
    /// For work that can be had again from where it came: a save with this `id`, a link or an example.
    pub fn of_opened(id: Option<String>, work: &Work) -> Saving {
        Saving { id, opened: Some(work.clone()), ..Saving::default() }
    }

    pub fn status(&self, snapshot: &Snapshot) -> SaveStatus {
        match &self.last_result {
            _ if self.id.is_none() && !self.has_changed(&snapshot.work) => SaveStatus::Needless,
            Some(SaveResult::Stored(_, stored)) if stored == snapshot => SaveStatus::Saved,
            Some(SaveResult::Overtaken) => SaveStatus::Overtaken,
            Some(SaveResult::Failed(_)) => SaveStatus::Failed,
            _ => SaveStatus::Pending,
        }
    }

    pub fn failure(&self) -> Option<&str> {
        match &self.last_result {
            Some(SaveResult::Failed(cause)) => Some(cause),
            _ => None,
        }
    }

    /// Whether the work differs from what was last stored, or else from what was opened.
    pub fn has_changed(&self, work: &Work) -> bool {
        match &self.last_result {
            Some(SaveResult::Stored(_, stored)) => stored.work != *work,
            _ => self.opened.as_ref() != Some(work),
        }
    }

    /// The user has acted, so the experiment is worth a save whatever its text.
    pub fn note_act(&mut self) {
        if self.id.is_none() {
            self.opened = None;
        }
    }

    /// What opening itself has made of the work is no change of the user's.
    pub fn note_opened(&mut self, as_stored: &Work, as_shown: &Work) {
        if self.opened.as_ref() == Some(as_stored) {
            self.opened = Some(as_shown.clone());
        }
    }

    /// Further changes go to a new save.
    pub fn leave_save(&mut self) {
        self.id = None;
        self.last_result = None;
    }

    /// `work` is what is on screen.
    pub fn take_result(&mut self, result: SaveResult, work: &Work) {
        match (&result, self.last_result.take()) {
            (SaveResult::Stored(id, _), _) => self.id = Some(id.clone()),
            (SaveResult::Overtaken, Some(SaveResult::Stored(_, stored))) => {
                self.opened = Some(stored.work)
            }
            (SaveResult::Deleted, _) => *self = Saving::of_opened(None, work),
            _ => {}
        }
        self.last_result = Some(result);
    }
}
