//! All that the page remembers, and the one reducer that changes it.

use std::rc::Rc;

use stagelab::engine::Progress;
use stagelab::lab::insight::Inquiry;
use stagelab::lab::view::View;
use stagelab::scenario::Variant;
use yew::Reducible;

use crate::course::Entry;
use crate::dialogs::Dialog;
use crate::workbench::{Inspection, Traced};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tab {
    Learn,
    #[default]
    Flow,
    Monitor,
    /// With the chain to start on.
    Chains(Option<String>),
    /// With the provider to start on.
    Query(Option<String>),
    WhatIf,
    Text,
}

impl Tab {
    /// Each with its label, and its name in links and saves.
    pub const ALL: [(Tab, &str, &str); 7] = [
        (Tab::Learn, "Learn", "learn"),
        (Tab::Flow, "Flow", "flow"),
        (Tab::Monitor, "Monitor", "monitor"),
        (Tab::Chains(None), "Chains", "chains"),
        (Tab::Query(None), "Query", "query"),
        (Tab::WhatIf, "What if", "what-if"),
        (Tab::Text, "Scenario text", "text"),
    ];

    pub fn name(&self) -> &'static str {
        Tab::ALL
            .iter()
            .find(|known| std::mem::discriminant(&known.0) == std::mem::discriminant(self))
            .map_or("", |known| known.2)
    }

    pub fn named(name: &str) -> Tab {
        Tab::ALL.into_iter().find(|known| known.2 == name).map(|known| known.0).unwrap_or_default()
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub view: Rc<View>,
    pub text: Rc<str>,
    pub variants: Rc<[Variant]>,
    /// What is typed in the editor and not applied yet.
    pub draft: Option<Rc<str>>,
    /// The text as it was opened, while that needs no saving.
    pub pristine: Option<Rc<str>>,
    /// The experiment's save, once it has one.
    pub id: Option<String>,
    /// While another experiment opens, text and view may belong to either, and nothing is saved.
    pub is_opening: bool,
    /// Saves under way, and why the last one failed.
    pub saving: usize,
    pub unsaved: Option<String>,
    pub notice: Option<String>,
    pub progress: Option<Progress>,
    pub tab: Tab,
    pub is_presenting: bool,
    /// The lesson of the course that this is an attempt at.
    pub entry: Option<Entry>,
    /// Whether the user has worked on the lesson itself.
    pub is_author: bool,
    /// Grows with each experiment that is opened.
    pub openings: usize,
    pub inspection: Option<Inspection>,
    pub traced: Traced,
    /// The last is on top.
    pub dialogs: Vec<Dialog>,
    pub crash: Option<String>,
}

pub enum Action {
    View(Rc<View>),
    Text(Rc<str>),
    Variants(Vec<Variant>),
    Progress(Option<Progress>),
    Opening {
        id: Option<String>,
        pristine: Option<Rc<str>>,
    },
    Opened {
        draft: Option<Rc<str>>,
        tab: Tab,
    },
    Identify(String),
    Saving,
    /// The result is the id that it is saved under.
    Saved {
        id: String,
        result: Result<String, String>,
    },
    Notice(Option<String>),
    Draft(Option<Rc<str>>),
    Tab(Tab),
    Present(bool),
    Inspect(Option<Inspection>),
    Trace(Traced),
    Open(Dialog),
    /// Puts a dialog in place of the top one.
    Replace(Dialog),
    /// Closes the dialogs from this depth on.
    Close(usize),
    /// The dialog at this depth has done its job.
    Finish(usize),
    Crash(Option<String>),
}

impl State {
    pub fn new() -> State {
        State { is_opening: true, ..State::default() }
    }

    pub fn latest_text(&self) -> &Rc<str> {
        self.draft.as_ref().unwrap_or(&self.text)
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<State>, action: Action) -> Rc<State> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::View(view) => {
                // A row's position means nothing at another point.
                if (view.now, view.fingerprint) != (state.view.now, state.view.fingerprint) {
                    state.inspection.take_if(|own| matches!(own.inquiry, Inquiry::Why { .. }));
                    state.traced = Traced::default();
                }
                (state.view, state.progress) = (view, None);
            }
            Action::Inspect(inspection) => {
                (state.inspection, state.traced, state.dialogs) = (inspection, Traced::default(), Vec::new())
            }
            Action::Trace(traced) => state.traced = traced,
            Action::Text(text) => {
                state.draft.take_if(|draft| *draft == text);
                state.text = text;
            }
            Action::Variants(variants) => state.variants = variants.into(),
            Action::Progress(progress) => state.progress = progress,
            Action::Opening { id, pristine } => {
                state.entry = id.as_deref().and_then(Entry::of_save);
                (state.id, state.pristine, state.is_opening, state.notice, state.unsaved) =
                    (id, pristine, true, None, None);
                (state.inspection, state.is_author) = (None, false);
                state.dialogs.retain(|dialog| matches!(dialog, Dialog::Trouble(_)));
            }
            Action::Opened { draft, tab } => {
                // A view that the user has chosen while the engine started stays.
                let tab = if state.openings == 0 && state.tab != Tab::Flow { state.tab.clone() } else { tab };

                (state.draft, state.tab, state.is_opening, state.openings) = (draft, tab, false, state.openings + 1)
            }
            Action::Identify(id) => state.id = state.id.or(Some(id)),
            Action::Saving => state.saving += 1,
            Action::Saved { id, result } => {
                state.saving -= 1;
                if state.id.as_ref() == Some(&id) {
                    state.unsaved = result.clone().err();
                    if let Some(copy) = result.ok().filter(|saved| *saved != id) {
                        let notice = "Another tab has changed this experiment, so this tab goes on with a copy. Both are under Open.";
                        (state.id, state.notice) = (Some(copy), Some(notice.into()));
                    }
                }
            }
            Action::Notice(notice) => state.notice = notice,
            Action::Draft(draft) => state.draft = draft.filter(|draft| *draft != state.text),
            Action::Tab(tab) => (state.tab, state.dialogs) = (tab, Vec::new()),
            Action::Present(is_on) => (state.is_presenting, state.tab) = (is_on, Tab::Flow),
            Action::Open(Dialog::Lesson) => {
                // What a trainer makes of a lesson is an experiment of their own, and no attempt.
                state.id.take_if(|id| crate::course::is_attempt(id));
                state.entry = None;
                (state.is_author, state.tab, state.dialogs) = (true, Tab::Flow, vec![Dialog::Lesson]);
            }
            Action::Open(dialog) => state.dialogs.push(dialog),
            Action::Replace(dialog) => state.dialogs.last_mut().into_iter().for_each(|top| *top = dialog.clone()),
            Action::Close(depth) => state.dialogs.truncate(depth),
            Action::Finish(depth) => {
                let is_gone = matches!(state.dialogs.get(depth), Some(Dialog::Rename(_) | Dialog::Remove(_)));
                state.dialogs.truncate(depth);
                while state.dialogs.pop_if(|dialog| is_gone || !dialog.waits_for_remedy()).is_some() {}
            }
            Action::Crash(crash) => (state.crash, state.progress, state.dialogs) = (crash, None, Vec::new()),
        }
        Rc::new(state)
    }
}
