//! All that decides what is on screen, as one value. Saves, links, downloads and a restart of the
//! engine write and read this value and nothing else.

use std::rc::Rc;

use stagelab::files::base_name;
use stagelab::lab::Moment;
use stagelab::scenario::{Experiment, KeptVariant, WantedFile};

use super::{Bundle, Tab, ViewSettings};
use crate::browser::DataFile;

#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    pub work: UserWork,
    pub place: UserPlace,
}

/// What the user has made.
#[derive(Clone, Default, PartialEq)]
pub struct UserWork {
    /// The scenario.
    pub text: Rc<str>,
    pub draft: Option<Draft>,
    pub variants: Rc<[KeptVariant]>,
    /// The data files that the text, the draft or a variant names.
    pub files: Rc<[DataFile]>,
    /// The files that the experiment was made with and that the user has yet to supply.
    pub wanted: Rc<[WantedFile]>,
}

/// What is typed in the editor and not applied yet.
#[derive(Clone, PartialEq)]
pub struct Draft {
    pub text: Rc<str>,
    /// The scenario's text when the user began to type.
    pub base: Rc<str>,
}

/// Where the user stands and looks.
#[derive(Clone, Default, PartialEq)]
pub struct UserPlace {
    pub step: usize,
    /// Missing while a scenario opens for the first time, and so has no exact moment to return to.
    pub beat: Option<usize>,
    pub tab: Tab,
    pub settings: ViewSettings,
}

impl UserPlace {
    pub fn move_to(&mut self, moment: Moment) {
        self.step = moment.step;
        self.beat = Some(moment.beat);
    }
}

impl UserWork {
    /// The draft, or else the scenario's text.
    pub fn latest_text(&self) -> &Rc<str> {
        self.draft.as_ref().map_or(&self.text, |draft| &draft.text)
    }

    /// Keeps the files among `all` that the work needs. `named` are the paths that the engine has
    /// found in the scenario.
    pub fn choose_files(&mut self, all: &[DataFile], named: &[String]) {
        // A draft need not be valid TOML, and the engine may be down, so the texts are searched
        // too.
        let variants = self.variants.iter().map(|variant| variant.text.as_str());
        let texts: Vec<&str> = variants.chain([&*self.text, self.latest_text()]).collect();
        let is_needed = |name: &str| {
            named.iter().any(|path| path == name || base_name(path) == name)
                || texts.iter().any(|text| quotes_file(text, name))
        };
        self.files = all.iter().filter(|(name, _)| is_needed(name)).cloned().collect();
    }
}

/// Whether a text has this file name between quotes, alone or at the end of a path.
fn quotes_file(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        text[..at].ends_with(['"', '\'', '/', '\\'])
            && text[at + name.len()..].starts_with(['"', '\''])
    })
}

impl Snapshot {
    pub fn of(Bundle { experiment, files }: Bundle) -> Snapshot {
        let text: Rc<str> = experiment.text.into();
        let base = experiment.draft_base.map_or(text.clone(), Into::into);
        let work = UserWork {
            text,
            draft: experiment.draft.map(|draft| Draft { text: draft.into(), base }),
            variants: experiment.variants.into(),
            files: files.into(),
            wanted: experiment.wanted.into(),
        };
        let place = UserPlace {
            step: experiment.step,
            beat: experiment.beat,
            tab: Tab::named(&experiment.view).unwrap_or_default(),
            settings: ViewSettings::of(experiment.settings),
        };
        Snapshot { work, place }
    }

    /// All but the bytes of the files, in the stored format.
    pub fn to_experiment(&self) -> Experiment {
        let Snapshot { work, place } = self;
        // A draft's base is stored only where the scenario has moved on since.
        let stale_draft = work.draft.as_ref().filter(|draft| draft.base != work.text);
        let sizes = work.files.iter().map(|(name, file)| (name.clone(), file.size() as u64));
        Experiment {
            text: work.text.to_string(),
            draft: work.draft.as_ref().map(|draft| draft.text.to_string()),
            draft_base: stale_draft.map(|draft| draft.base.to_string()),
            step: place.step,
            beat: place.beat,
            view: place.tab.keyword().into(),
            settings: place.settings.entries(),
            variants: work.variants.to_vec(),
            files: sizes.collect(),
            wanted: work.wanted.to_vec(),
        }
    }

    pub fn to_bundle(&self) -> Bundle {
        Bundle { experiment: self.to_experiment(), files: self.work.files.to_vec() }
    }
}
