//! The link to what the page shows. The whole experiment lies in its fragment, which no server
//! sees.
//!
//! Of each data file a link holds an *excerpt*: only the cells that the steps read. Where that is
//! impossible or too big, it holds the file's size and checksum, and its reader is asked for the
//! file.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use stagelab::files::{Excerpt, ExcerptContents, NoExcerpt, base_name};
use stagelab::lab::FileExcerpt;
use stagelab::lab::insight::Variant;
use stagelab::lab::questions::MakeExcerpts;
use stagelab::scenario::{Experiment, WantedFile, to_fragment};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::browser::{DataFile, checksum_of};
use crate::page::{Page, use_page};
use crate::state::{PageState, Snapshot, UserPlace, UserWork, ViewSetting};
use crate::workbench::WhatIf;

#[derive(Clone, PartialEq)]
pub struct ShareLink {
    /// Missing if the scenario alone is too long for a link.
    pub address: Option<String>,
    pub files: Vec<(String, FileInLink)>,
    /// The name of another version of the scenario that it holds, because the view compares with
    /// it.
    pub compared: Option<String>,
}

/// What a link has of a data file.
#[derive(Clone, PartialEq)]
pub enum FileInLink {
    Cells(Vec<ExcerptContents>),
    LeftOut(NoExcerpt),
    /// The page does not have the file, or its engine has stopped.
    Unavailable,
}

impl ShareLink {
    pub fn has_all_data(&self) -> bool {
        self.files.iter().all(|(_, file)| matches!(file, FileInLink::Cells(_)))
    }
}

/// `None` until the first link is made.
#[hook]
pub fn use_link(state: &PageState) -> Option<ShareLink> {
    let page = use_page();

    // A link has what its reader will see, and nothing that is the sender's own business.
    let Snapshot { work, place } = state.snapshot();
    let work = UserWork { draft: None, variants: Rc::default(), ..work };
    let place = UserPlace { settings: place.settings.of_tab(place.tab), ..place };

    let cache = use_memo((work.clone(), compared(&place)), |_| LinkCache::default());
    let link = use_state(|| None);
    let setter = link.setter();
    let snapshot = (!work.text.is_empty()).then_some(Snapshot { work, place });
    use_effect_with((snapshot, state.view.missing_files.clone()), move |(snapshot, missing)| {
        let is_outdated = Rc::new(Cell::new(false));
        if let Some(snapshot) = snapshot.clone() {
            let missing = missing.clone();
            let is_outdated = is_outdated.clone();
            spawn_local(async move {
                let link = make_link(&page, &snapshot, &missing, &cache).await;
                if !is_outdated.get() {
                    setter.set(Some(link));
                }
            });
        }
        move || is_outdated.set(true)
    });
    (*link).clone()
}

/// The name and the text of the version that the view compares with, if that has a text of its own.
fn compared(place: &UserPlace) -> Option<(String, String)> {
    let WhatIf { name, variant } = place.settings.get(ViewSetting::Comparison)?;
    match variant {
        Variant::Text(text) | Variant::Earlier(text) | Variant::Extended { text, .. } => {
            Some((name, text))
        }
        Variant::Overrides(_) => None,
    }
}

/// `missing` are the files that the scenario names and that the page lacks.
async fn make_link(
    page: &Page,
    snapshot: &Snapshot,
    missing: &[String],
    cache: &LinkCache,
) -> ShareLink {
    let Snapshot { work, place } = snapshot;
    let (compared, compared_text) = compared(place).unzip();

    // Sort the files into those whose cells can go into the link, and the rest.
    let mut held = Vec::new();
    let mut left_out: Vec<_> =
        missing.iter().map(|name| (name.clone(), FileInLink::Unavailable)).collect();
    match cache.excerpts(page, work, compared_text).await {
        Some(excerpts) => {
            for (name, excerpt) in excerpts {
                match excerpt {
                    Ok(excerpt) => held.push((name, excerpt)),
                    Err(cause) => left_out.push((name, FileInLink::LeftOut(cause))),
                }
            }
        }
        None => {
            let names = work.files.iter().map(|(name, _)| name.clone());
            left_out.extend(names.map(|name| (name, FileInLink::Unavailable)));
        }
    }

    // The reader is asked for the rest, and must be able to tell that they have the right files.
    let mut experiment = snapshot.to_experiment();
    let is_missing = |name: &str| missing.iter().any(|path| base_name(path) == base_name(name));
    experiment.wanted.retain(|wanted| is_missing(&wanted.name));
    for (name, _) in &left_out {
        experiment.wanted.extend(cache.wanted_file(name, &work.files).await);
    }

    // The largest excerpts give way until the others fit.
    let mut fragment = fragment_with(&mut experiment, &held);
    while fragment.is_none()
        && let Some(largest) = (0..held.len()).max_by_key(|&at| held[at].1.text.len())
    {
        let (name, _) = held.remove(largest);
        experiment.wanted.extend(cache.wanted_file(&name, &work.files).await);
        left_out.push((name, FileInLink::LeftOut(NoExcerpt::TooBig)));
        fragment = fragment_with(&mut experiment, &held);
    }

    let held = held.into_iter().map(|(name, excerpt)| (name, FileInLink::Cells(excerpt.tables)));
    let address = fragment.map(|fragment| format!("{}#{fragment}", page.engine.host.site()));
    ShareLink { address, files: held.chain(left_out).collect(), compared }
}

/// The experiment with these excerpts as its data files. `None` if that is too long for a link.
fn fragment_with(experiment: &mut Experiment, excerpts: &[(String, Excerpt)]) -> Option<String> {
    let sizes = excerpts.iter().map(|(name, excerpt)| (name.clone(), excerpt.text.len() as u64));
    experiment.files = sizes.collect();
    let mut bundle = experiment.head();
    bundle.extend(excerpts.iter().map(|(_, excerpt)| excerpt.text.as_str()));
    to_fragment(bundle.as_bytes())
}

/// What takes a pass over whole files to work out, and does not change with the user's place.
#[derive(Default)]
struct LinkCache {
    excerpts: RefCell<Option<Vec<FileExcerpt>>>,
    wanted: RefCell<Vec<WantedFile>>,
}

impl LinkCache {
    /// What the scenario and the version that it is compared with read of the files. `None` if the
    /// engine cannot tell.
    async fn excerpts(
        &self,
        page: &Page,
        work: &UserWork,
        compared_text: Option<String>,
    ) -> Option<Vec<FileExcerpt>> {
        if work.files.is_empty() {
            return Some(Vec::new());
        }
        if self.excerpts.borrow().is_none() {
            let texts = std::iter::once(work.text.to_string()).chain(compared_text).collect();
            if let Some(excerpts) = page.engine.answer_to(MakeExcerpts(texts)).await {
                self.excerpts.replace(Some(excerpts));
            }
        }
        self.excerpts.borrow().clone()
    }

    /// The size and checksum of the file at a path, if the page has that file.
    async fn wanted_file(&self, path: &str, files: &[DataFile]) -> Option<WantedFile> {
        if let Some(known) = self.wanted.borrow().iter().find(|wanted| wanted.name == path) {
            return Some(known.clone());
        }
        let named = |wanted: &str| files.iter().find(|(name, _)| name == wanted);
        let (_, file) = named(path).or(named(base_name(path)))?;
        let checksum = checksum_of(file).await;
        let wanted = WantedFile { name: path.into(), size: file.size() as u64, checksum };
        self.wanted.borrow_mut().push(wanted.clone());
        Some(wanted)
    }
}
