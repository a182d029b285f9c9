//! Puts an experiment on screen: the state takes its snapshot, and the engine runs to its place.

use stagelab::lab::Command;

use super::Page;
use super::fetching::Resource;
use crate::browser::navigate;
use crate::state::{Bundle, PageAction, PageState, SaveState, Snapshot};

/// What the engine runs in place of a scenario with faults.
const EMPTY_SCENARIO: &str = "format = 1\n";

impl Page {
    /// Shows an experiment that can be had again from where it came, and so is saved only once the
    /// user changes it. `id` is its save, if it has one.
    pub fn show(&self, snapshot: Snapshot, id: Option<String>) {
        let save = SaveState::of_opened(id, &snapshot.work);
        self.begin_opening(snapshot, save);
    }

    /// Goes on to an example or a template, in a new entry of the tab's history.
    pub fn open_example(&self, bundle: Bundle) {
        navigate("");
        self.show(Snapshot::of(bundle), None);
    }

    /// Goes on to what the user has brought, which is saved even if it never changes.
    pub fn open_as_users_work(&self, bundle: Bundle) {
        navigate("");
        self.begin_opening(Snapshot::of(bundle), SaveState::default());
    }

    /// Goes on to a saved experiment.
    pub async fn open_save(self, id: String) {
        if let Some(snapshot) = self.read_save(&id).await {
            navigate("");
            self.show(snapshot, Some(id));
        }
    }

    /// If the save cannot be read, a dialog says why.
    pub async fn read_save(&self, id: &str) -> Option<Snapshot> {
        let bundle = Bundle::of_save(id).await;
        bundle.map(Snapshot::of).map_err(|problem| self.cannot_open(Resource::Save, problem)).ok()
    }

    /// Starts a new engine on what the page shows.
    pub fn restart(&self, state: &PageState) {
        let snapshot = Snapshot { work: state.work.clone(), place: state.place_to_restart_at() };
        self.engine.restart();
        self.dispatch(PageAction::Restarting(snapshot.place.clone()));
        self.run_to_place(&snapshot);
    }

    fn begin_opening(&self, snapshot: Snapshot, save: SaveState) {
        if !self.engine.is_running() {
            self.engine.restart();
        }
        self.dispatch(PageAction::Opening(snapshot.clone(), save));
        self.engine.set_files(&snapshot.work.files, &snapshot.work.wanted);
        self.run_to_place(&snapshot);
    }

    fn run_to_place(&self, snapshot: &Snapshot) {
        let page = self.clone();
        let variants = snapshot.work.variants.to_vec();
        self.engine.open(Command::open_experiment(snapshot.to_experiment()), move |result| {
            if result.is_ok() {
                return page.dispatch(PageAction::Opened { has_faults: false });
            }
            // The faulty text goes to the editor, and the engine must let go of the scenario
            // before.
            let open_empty = Command::Open(EMPTY_SCENARIO.into(), 0, variants);
            let engine = page.engine.clone();
            engine
                .open(open_empty, move |_| page.dispatch(PageAction::Opened { has_faults: true }));
        });
    }
}
