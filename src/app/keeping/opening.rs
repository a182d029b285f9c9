//! Shows an experiment: the one that the address names, a save, or one from a file.

use js_sys::Array;
use stagelab::files::Unreadable;
use stagelab::lab::{Answer, Command, Trouble};
use stagelab::scenario::Experiment;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::Whole;
use super::browser::{load, parameter, remember, remembered, set_address};
use super::whole::entries;
use crate::dialogs::Dialog;
use crate::examples::EXAMPLES;
use crate::page::Page;
use crate::state::{Action, Tab};

/// A save's head and files.
pub async fn stored(id: &str) -> Result<(String, Vec<(String, Blob)>), Unreadable> {
    let both = JsFuture::from(load(id))
        .await
        .map_err(|_| Unreadable::new("the browser's storage no longer has it, or does not answer", ""))?;
    let both = Array::from(&both);
    Ok((both.get(0).as_string().unwrap_or_default(), entries(&both.get(1).unchecked_into())))
}

impl Whole {
    pub async fn of_save(id: &str) -> Result<Whole, Unreadable> {
        let (head, files) = stored(id).await?;
        let damaged = |problem| Unreadable { hint: "You can still download it, under Open.".into(), ..problem };
        Ok(Whole { experiment: Experiment::read(head.as_bytes()).map_err(damaged)?, files })
    }
}

pub fn unopened(what: &str, problem: Unreadable) -> Trouble {
    Trouble::new(format!("{what} cannot be opened: {}.", problem.cause), problem.hint)
}

impl Page {
    pub fn cannot_open(&self, what: &str, problem: Unreadable) {
        self.dispatch(Action::Open(Dialog::Trouble(unopened(what, problem))));
    }

    /// Shows an experiment. `id` is its save, and one that `is_own` is saved even if it never changes.
    /// A scenario with faults opens in the editor, where they are listed.
    pub fn show(&self, Whole { experiment, files }: Whole, id: Option<String>, is_own: bool) {
        let (page, Experiment { text, draft, step, view, variants, .. }) = (self.clone(), experiment);
        remember(id.as_deref(), step > 0);
        self.dispatch(Action::Opening { id, pristine: (!is_own).then(|| draft.as_deref().unwrap_or(&text).into()) });
        self.engine.set_files(&files);
        self.engine.send(Command::Open(text.clone(), step, variants), move |answer| match answer {
            Answer::Trouble(_) => {
                let own = page.clone();
                page.engine.send(Command::Open("format = 1\n".into(), 0, Vec::new()), move |_| {
                    own.dispatch(Action::Opened { draft: Some(text.into()), tab: Tab::Text })
                });
            }
            _ => page.dispatch(Action::Opened { draft: draft.map(Into::into), tab: Tab::named(&view) }),
        });
    }

    pub fn open(&self, whole: Whole, is_own: bool) {
        set_address("");
        self.show(whole, None, is_own);
    }

    pub async fn reopen(&self, id: String, from_the_start: bool) -> bool {
        match Whole::of_save(&id).await {
            Ok(mut whole) => {
                whole.experiment.step *= usize::from(!from_the_start);
                self.show(whole, Some(id), false);
                true
            }
            Err(problem) => {
                self.cannot_open("The saved experiment", problem);
                false
            }
        }
    }

    /// Opens what this tab had before a reload, or what its address names, or else the first example.
    pub async fn start(self) {
        if parameter("present").is_some() {
            self.dispatch(Action::Present(true));
        }
        if let Some((id, has_died)) = remembered()
            && self.reopen(id, has_died).await
        {
            let notice = "The page was reloaded before this experiment had opened, perhaps for lack of memory. Nothing is lost; it stands at its start.";
            if has_died {
                self.dispatch(Action::Notice(Some(notice.into())));
            }
            return;
        }
        let step = parameter("step").and_then(|step| step.trim().parse().ok());
        match self.addressed().await {
            Some(Ok(mut whole)) => {
                whole.experiment.step = step.unwrap_or(whole.experiment.step);
                return self.show(whole, None, false);
            }
            Some(Err(trouble)) => self.dispatch(Action::Open(Dialog::Trouble(trouble))),
            None => {
                if let Some(name) = parameter("lesson")
                    && self.open_lesson(&name).await
                {
                    return;
                }
            }
        }
        let mut example = Whole::of_text(EXAMPLES[0].text, step.unwrap_or(EXAMPLES[0].step));
        example.experiment.view = if parameter("learn").is_some() { Tab::Learn } else { Tab::Flow }.name().into();
        self.show(example, None, false);
        if !super::library::experiments().await.is_empty() {
            self.dispatch(Action::Notice(Some("Your earlier experiments are under Open.".into())));
        }
    }
}
