//! Shows an experiment: the one that the address names, a save, or one from a file.

use js_sys::Array;
use stagelab::files::Unreadable;
use stagelab::lab::{Command, Moment, Notice};
use stagelab::scenario::{Experiment, WantedFile};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::browser::{load, parameter};
use super::tab_history::{Remembered, Shown, navigate, remembered};
use super::whole::entries;
use super::{Saving, Whole};
use crate::dialogs::Dialog;
use crate::examples::EXAMPLES;
use crate::page::Page;
use crate::snapshot::Snapshot;
use crate::state::{Action, State, Tab};

/// A save's head and files. With `goes_on`, this tab's next changes build on them.
pub async fn stored(id: &str, goes_on: bool) -> Result<(String, Vec<(String, Blob)>), Unreadable> {
    let both = JsFuture::from(load(id, goes_on)).await.map_err(|_| {
        Unreadable::new("the browser's storage no longer has it, or does not answer", "")
    })?;
    let both = Array::from(&both);
    Ok((both.get(0).as_string().unwrap_or_default(), entries(&both.get(1).unchecked_into())))
}

impl Whole {
    pub async fn of_save(id: &str) -> Result<Whole, Unreadable> {
        let (head, files) = stored(id, true).await?;
        Whole::of_stored(&head, files)
    }

    pub(super) fn of_stored(
        head: &str,
        mut files: Vec<(String, Blob)>,
    ) -> Result<Whole, Unreadable> {
        let damaged = |problem| Unreadable {
            hint: "You can still download it, under Open.".into(),
            ..problem
        };
        let mut experiment = Experiment::read(head.as_bytes()).map_err(damaged)?;
        let listed = std::mem::take(&mut experiment.files);
        files.retain(|(name, _)| listed.iter().any(|listed| listed.0 == *name));
        // The user is asked for a file that did not fit into the storage.
        let absent =
            listed.into_iter().filter(|(name, _)| files.iter().all(|file| file.0 != *name));
        experiment.wanted.extend(absent.map(|(name, size)| WantedFile {
            name,
            size,
            checksum: None,
        }));
        Ok(Whole { experiment, files })
    }
}

pub fn unopened(what: &str, problem: Unreadable) -> Notice {
    Notice::new(format!("{what} cannot be opened: {}.", problem.message), problem.hint)
}

impl Page {
    pub fn cannot_open(&self, what: &str, problem: Unreadable) {
        self.dispatch(Action::Open(Dialog::Notice(unopened(what, problem))));
    }

    /// Shows an experiment that can be had again from where it came. `id` is its save, if it has one.
    pub fn show(&self, snapshot: Snapshot, id: Option<String>) {
        let saving = Saving::of_opened(id, &snapshot.work);
        self.begin(snapshot, saving);
    }

    /// Goes on to another experiment. One that `is_own` is saved even if it never changes.
    pub fn open(&self, whole: Whole, is_own: bool) {
        navigate("");
        let snapshot = Snapshot::of(whole);
        if is_own { self.begin(snapshot, Saving::default()) } else { self.show(snapshot, None) }
    }

    fn begin(&self, snapshot: Snapshot, saving: Saving) {
        if !self.engine.is_running() {
            self.engine.restart();
        }
        self.dispatch(Action::Opening(snapshot.clone(), saving));
        self.engine.set_files(&snapshot.work.files, &snapshot.work.wanted);
        self.run(&snapshot);
    }

    /// Starts a new engine on what the page shows.
    pub fn restart(&self, state: &State) {
        let snapshot = Snapshot { work: state.work.clone(), place: state.place_to_restart_at() };
        self.engine.restart();
        self.dispatch(Action::Restarting(snapshot.place.clone()));
        self.run(&snapshot);
    }

    /// Has the engine go to the snapshot's place. A scenario with faults opens in the editor, where they are listed.
    fn run(&self, snapshot: &Snapshot) {
        let page = self.clone();
        let variants = snapshot.work.variants.to_vec();
        self.engine.open(Command::open_experiment(snapshot.to_whole().experiment), move |answer| {
            match answer {
                Err(_) => page
                    .engine
                    .clone()
                    .open(Command::Open("format = 1\n".into(), 0, variants), move |_| {
                        page.dispatch(Action::Opened { has_faults: true })
                    }),
                Ok(()) => page.dispatch(Action::Opened { has_faults: false }),
            }
        });
    }

    /// Goes on to a saved experiment.
    pub async fn open_save(self, id: String) {
        if let Some(snapshot) = self.read_save(&id).await {
            navigate("");
            self.show(snapshot, Some(id));
        }
    }

    async fn read_save(&self, id: &str) -> Option<Snapshot> {
        Whole::of_save(id)
            .await
            .map(Snapshot::of)
            .map_err(|problem| self.cannot_open("The saved experiment", problem))
            .ok()
    }

    /// Opens what this entry of the tab's history has shown, or what its address names, or else the first example.
    pub async fn start(self) {
        if parameter("present").is_some() {
            self.dispatch(Action::Present(true));
        }
        let Remembered { shown, was_opening } = remembered();
        let resume = |mut snapshot: Snapshot, id: Option<String>| {
            if was_opening {
                snapshot.place.move_to(Moment::default());
            }
            self.show(snapshot, id);
            let notice = "The page was reloaded before this experiment had opened, perhaps for lack of memory. Nothing is lost; it stands at its start.";
            self.dispatch(Action::Notice(was_opening.then(|| notice.into())));
        };
        if let Shown::Save(id) = &shown
            && let Some(snapshot) = self.read_save(id).await
        {
            return resume(snapshot, Some(id.clone()));
        }
        let looked_at = match shown {
            Shown::Unsaved(experiment) => Some(*experiment),
            Shown::Save(_) | Shown::Unknown => None,
        };
        let step = parameter("step").and_then(|step| step.trim().parse().ok());
        match self.addressed().await {
            Some(Ok(mut whole)) => {
                whole.go_to(step);
                // A file at an address may have changed, and then the old place means nothing.
                if let Some(experiment) =
                    looked_at.filter(|experiment| experiment.text == whole.experiment.text)
                {
                    whole.experiment = experiment;
                }
                return resume(Snapshot::of(whole), None);
            }
            Some(Err(notice)) => self.dispatch(Action::Open(Dialog::Notice(notice))),
            None => {
                if let Some(name) = parameter("lesson")
                    && let Some((snapshot, id)) = self.attempt_at(&name).await
                {
                    return self.show(snapshot, Some(id));
                }
                if let Some(experiment) = looked_at.filter(|experiment| experiment.files.is_empty())
                {
                    return resume(Snapshot::of(Whole { experiment, files: Vec::new() }), None);
                }
            }
        }
        let mut example =
            Snapshot::of(Whole::of_text(EXAMPLES[0].text, step.unwrap_or(EXAMPLES[0].step)));
        example.place.tab = if parameter("learn").is_some() { Tab::Learn } else { Tab::Flow };
        self.show(example, None);
        if !super::library::experiments().await.is_empty() {
            self.dispatch(Action::Notice(Some("Your earlier experiments are under Open.".into())));
        }
    }
}
