//! All that the page remembers, and the one reducer that changes it.

use std::rc::Rc;

use stagelab::engine::Progress;
use stagelab::lab::Moment;
use stagelab::lab::insight::Inquiry;
use stagelab::lab::view::View;
use stagelab::model::Node;
use stagelab::scenario::{Variant, WantedFile};
use yew::Reducible;

use crate::course::Entry;
use crate::dialogs::Dialog;
use crate::keeping::{SaveResult, Saving};
use crate::snapshot::{DataFile, Draft, Place, Snapshot, Work};
use crate::view_settings::{SettingValue, ViewSetting};
use crate::workbench::{Inspection, Traced};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tab {
    Learn,
    #[default]
    Flow,
    Monitor,
    Chains,
    Query,
    WhatIf,
    Text,
}

impl Tab {
    /// Each with its label, and its name in links and saves.
    pub const ALL: [(Tab, &str, &str); 7] = [
        (Tab::Learn, "Learn", "learn"),
        (Tab::Flow, "Flow", "flow"),
        (Tab::Monitor, "Monitor", "monitor"),
        (Tab::Chains, "Chains", "chains"),
        (Tab::Query, "Query", "query"),
        (Tab::WhatIf, "What if", "what-if"),
        (Tab::Text, "Scenario text", "text"),
    ];

    pub fn name(&self) -> &'static str {
        Tab::ALL.iter().find(|known| known.0 == *self).map_or("", |known| known.2)
    }

    pub fn named(name: &str) -> Tab {
        Tab::ALL.into_iter().find(|known| known.2 == name).map(|known| known.0).unwrap_or_default()
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct State {
    pub view: Rc<View>,
    pub work: Work,
    pub place: Place,
    /// All data files since the experiment was opened, since Undo may bring back a step that reads one.
    files: Vec<DataFile>,
    /// The old and the new name of each renaming since then.
    renamings: Vec<(String, String)>,
    pub saving: Saving,
    opening: Option<Opening>,
    pub notice: Option<String>,
    pub progress: Option<Progress>,
    pub is_presenting: bool,
    /// The lesson of the course that this is an attempt at.
    pub entry: Option<Entry>,
    /// Whether the user has worked on the lesson itself.
    pub is_author: bool,
    /// How many experiments have begun to open, and how many have got there.
    pub visits: usize,
    pub openings: usize,
    pub inspection: Option<Inspection>,
    pub traced: Traced,
    /// The last is on top.
    pub dialogs: Vec<Dialog>,
    pub crash: Option<String>,
    /// Where the engine last started again.
    restarted_at: Option<Place>,
}

/// What the engine has said while it opens an experiment. Until it is done, that may still be about the one before.
#[derive(Clone, Default, PartialEq)]
struct Opening {
    text: Option<Rc<str>>,
    variants: Option<Rc<[Variant]>>,
}

pub enum Action {
    View(Rc<View>),
    Text(Rc<str>),
    Variants(Vec<Variant>),
    Progress(Option<Progress>),
    Files(Vec<DataFile>, Vec<WantedFile>),
    Opening(Snapshot, Saving),
    /// The engine starts again, and goes to this place.
    Restarting(Place),
    /// A scenario that `has_faults` has opened as an empty one.
    Opened {
        has_faults: bool,
    },
    Identify(String),
    Saved(String, SaveResult),
    SaveAgain,
    Notice(Option<String>),
    Draft(Option<Rc<str>>),
    /// Puts the second draft in place of the first, unless the user has typed on meanwhile.
    Redraft(Draft, Draft),
    Renamed(String, String),
    Choose(ViewSetting, Option<Node>),
    Tab(Tab),
    /// Goes to the query on this provider, or to this chain.
    ShowQuery(String),
    ShowChain(String),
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
        State { opening: Some(Opening::default()), ..State::default() }
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut place = self.place.clone();
        if let Some(inspection) = self.inspection.clone() {
            place.settings.set(ViewSetting::Inspection, Some(inspection.write()));
        }
        Snapshot { work: self.work.clone(), place }
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Where a new engine takes up the experiment. It starts over if the way here is what ended the old one.
    pub fn place_to_restart_at(&self) -> Place {
        let mut place = self.place.clone();
        if self.is_opening() || self.restarted_at.as_ref() == Some(&self.place) {
            place.move_to(Moment::default());
            place.tab = Tab::Flow;
        }
        place
    }

    fn choose_files(&mut self) {
        if !self.is_opening() {
            self.work.choose_files(&self.files, &self.view.files);
        }
    }

    fn set_draft(&mut self, draft: Option<Draft>) {
        self.work.draft = draft.filter(|draft| draft.text != self.work.text);
        self.choose_files();
    }

    fn take_text(&mut self, text: Rc<str>) {
        // A fix that was being tried is a version of the old text.
        if text != self.work.text && self.place.tab != Tab::WhatIf {
            self.place.settings.set(ViewSetting::Comparison, None);
        }
        self.work.text = text;
        self.set_draft(self.work.draft.clone());
    }

    fn take_view(&mut self, view: Rc<View>) {
        // A row's position means nothing at another point.
        if (view.now, view.fingerprint) != (self.view.now, self.view.fingerprint) {
            self.inspection.take_if(|inspection| matches!(inspection.inquiry, Inquiry::Why { .. }));
            self.traced = Traced::default();
        }
        let before = std::mem::replace(&mut self.view, view);
        self.progress = None;
        if self.is_opening() {
            return;
        }
        self.place.move_to(self.view.now);
        self.follow_renamings();
        if self.view.files != before.files {
            self.choose_files();
        }
        // An act that equals the scenario's next step leaves the text as it was, and is the user's work all the same.
        if self.view.can_undo && !before.can_undo {
            self.saving.note_act();
        }
    }

    /// Gives the views' settings whichever of its names a thing has now, since Undo and Redo change that too.
    fn follow_renamings(&mut self) {
        let view = &self.view;
        let exists =
            |name: &str| view.has_card(name) || view.fields.iter().any(|field| field.name == name);
        for (old, new) in &self.renamings {
            match (exists(old), exists(new)) {
                (false, true) => self.place.settings.rename(old, new),
                (true, false) => self.place.settings.rename(new, old),
                _ => {}
            }
        }
    }

    fn begin_opening(&mut self, Snapshot { work, mut place }: Snapshot, saving: Saving) {
        // A view that the user has chosen while the page started stays.
        if self.work.text.is_empty() && self.place.tab != Tab::Flow {
            place.tab = self.place.tab.clone();
        }
        self.entry = saving.id.as_deref().and_then(Entry::of_save);
        self.files = work.files.to_vec();
        self.work = work;
        self.place = place;
        self.saving = saving;
        self.opening = Some(Opening::default());
        self.renamings.clear();
        self.visits += 1;
        self.restarted_at = None;
        self.notice = None;
        self.inspection = None;
        self.is_author = false;
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Notice(_)));
    }

    fn end_opening(&mut self, has_faults: bool) {
        let Some(Opening { text, variants }) = self.opening.take() else { return };
        let as_stored = self.work.clone();
        self.work.text = text.unwrap_or(as_stored.text.clone());
        self.work.variants = variants.unwrap_or(as_stored.variants.clone());
        if has_faults {
            self.work.draft =
                Some(Draft { text: as_stored.latest_text().clone(), base: self.work.text.clone() });
            self.place.tab = Tab::Text;
        }
        self.choose_files();
        self.saving.note_opened(&as_stored, &self.work);
        self.place.move_to(self.view.now);
        // A story can be told only once the engine stands where it was asked for.
        self.inspection = self.place.settings.get(ViewSetting::Inspection);
        self.place.settings.set(ViewSetting::Inspection, None);
        self.openings += 1;
    }

    fn show_tab(&mut self, tab: Tab) {
        self.place.tab = tab;
        self.dialogs.clear();
    }

    /// The query stays as it was left, if it is on this provider.
    fn show_query(&mut self, provider: &str) {
        let provider = Node::from(provider);
        let query: Option<Node> = self.place.settings.get(ViewSetting::Query);
        if query.is_none_or(|query| query.get("provider") != Some(&provider)) {
            self.place
                .settings
                .set(ViewSetting::Query, Some(Node::table([("provider", provider)])));
        }
        self.show_tab(Tab::Query);
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<State>, action: Action) -> Rc<State> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::View(view) => state.take_view(view),
            Action::Inspect(inspection) => {
                (state.inspection, state.traced, state.dialogs) =
                    (inspection, Traced::default(), Vec::new())
            }
            Action::Trace(traced) => state.traced = traced,
            Action::Text(text) => match &mut state.opening {
                Some(opening) => opening.text = Some(text),
                None => state.take_text(text),
            },
            Action::Variants(variants) => match &mut state.opening {
                Some(opening) => opening.variants = Some(variants.into()),
                None => {
                    state.work.variants = variants.into();
                    state.choose_files();
                }
            },
            Action::Files(files, wanted) => {
                state.files = files;
                state.work.wanted = wanted.into();
                state.choose_files();
            }
            Action::Progress(progress) => state.progress = progress,
            Action::Opening(snapshot, saving) => state.begin_opening(snapshot, saving),
            Action::Restarting(place) => {
                state.restarted_at = Some(place.clone());
                state.place = place;
                state.opening = Some(Opening::default());
                state.inspection = None;
            }
            Action::Opened { has_faults } => state.end_opening(has_faults),
            Action::Identify(id) => drop(state.saving.id.get_or_insert(id)),
            Action::Saved(id, result) if state.saving.id.as_ref() == Some(&id) => {
                state.saving.take_result(result, &state.work);
                if state.saving.id.as_ref().is_some_and(|copy| *copy != id) {
                    let notice = "Another tab has changed this experiment, so this tab goes on with a copy. Both are under Open.";
                    state.notice = Some(notice.into());
                }
            }
            Action::Saved(..) => {}
            Action::SaveAgain => state.saving.retries += 1,
            Action::Notice(notice) => state.notice = notice,
            Action::Draft(text) => {
                let base =
                    state.work.draft.as_ref().map_or(&state.work.text, |draft| &draft.base).clone();
                state.set_draft(text.map(|text| Draft { text, base }));
            }
            Action::Redraft(old, new) => {
                if state.work.draft == Some(old) {
                    state.set_draft(Some(new));
                }
            }
            Action::Renamed(old, new) => {
                state.renamings.push((old, new));
                state.follow_renamings();
            }
            Action::Choose(setting, value) => state.place.settings.set(setting, value),
            Action::Tab(tab) => state.show_tab(tab),
            Action::ShowQuery(provider) => state.show_query(&provider),
            Action::ShowChain(chain) => {
                state.place.settings.set(ViewSetting::Chain, Some(chain.into()));
                state.place.settings.set(ViewSetting::ChainRun, None);
                state.show_tab(Tab::Chains);
            }
            Action::Present(is_on) => {
                state.is_presenting = is_on;
                state.place.tab = Tab::Flow;
            }
            Action::Open(Dialog::Lesson) => {
                // What a trainer makes of a lesson is an experiment of their own, and no attempt.
                if state.entry.take().is_some() {
                    state.saving.leave_save();
                }
                state.is_author = true;
                state.show_tab(Tab::Flow);
                state.dialogs.push(Dialog::Lesson);
            }
            Action::Open(dialog) => state.dialogs.push(dialog),
            Action::Replace(dialog) => {
                state.dialogs.last_mut().into_iter().for_each(|top| *top = dialog.clone())
            }
            Action::Close(depth) => state.dialogs.truncate(depth),
            Action::Finish(depth) => {
                let is_gone =
                    matches!(state.dialogs.get(depth), Some(Dialog::Rename(_) | Dialog::Remove(_)));
                state.dialogs.truncate(depth);
                while state.dialogs.pop_if(|dialog| is_gone || !dialog.waits_for_remedy()).is_some()
                {
                }
            }
            Action::Crash(crash) => {
                (state.crash, state.progress, state.dialogs) = (crash, None, Vec::new())
            }
        }
        Rc::new(state)
    }
}
