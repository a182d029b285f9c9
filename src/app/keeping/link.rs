//! The link to what the page shows. Of each data file it holds only the cells that the steps read.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use stagelab::data::SharedSort;
use stagelab::files::{ExcerptContents, NoExcerpt, base_name};
use stagelab::lab::FileExcerpt;
use stagelab::lab::insight::Variant;
use stagelab::lab::questions::MakeExcerpts;
use stagelab::scenario::{Experiment, WantedFile, to_fragment};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::whole::checksum_of;
use crate::page::{Page, use_page};
use crate::snapshot::{DataFile, Place, Snapshot, Work};
use crate::state::State;
use crate::view_settings::ViewSetting;
use crate::workbench::WhatIf;

#[derive(Clone, PartialEq)]
pub struct Link {
    /// Missing if the scenario alone is too long for a link.
    pub address: Option<String>,
    pub files: Vec<(String, Holding)>,
    /// The name of another version of the scenario that it holds, because the view compares with that.
    pub compared: Option<String>,
}

/// What a link has of a data file. Its reader is asked for any whose cells it lacks.
#[derive(Clone, PartialEq)]
pub enum Holding {
    Cells(Vec<ExcerptContents>),
    LeftOut(NoExcerpt),
    /// The page does not have the file, or its engine has stopped.
    Unavailable,
}

impl Link {
    pub fn has_all_data(&self) -> bool {
        self.files.iter().all(|(_, holding)| matches!(holding, Holding::Cells(_)))
    }
}

/// What takes long to work out, and does not change with the user's place.
#[derive(Default)]
struct Known {
    excerpts: RefCell<Option<Vec<FileExcerpt>>>,
    wanted: RefCell<Vec<WantedFile>>,
}

impl Known {
    /// `None` if the engine cannot tell.
    async fn excerpts(&self, page: &Page, texts: Vec<String>) -> Option<Vec<FileExcerpt>> {
        if self.excerpts.borrow().is_none()
            && let Some(excerpts) = page.engine.answer_to(MakeExcerpts(texts)).await
        {
            self.excerpts.replace(Some(excerpts));
        }
        self.excerpts.borrow().clone()
    }

    /// How the link's reader can tell that they have the right file.
    async fn wanted(&self, path: &str, files: &[DataFile]) -> Option<WantedFile> {
        if let Some(known) = self.wanted.borrow().iter().find(|wanted| wanted.name == path) {
            return Some(known.clone());
        }
        let named = |name: &str| files.iter().find(|file| file.0 == name);
        let (_, file) = named(path).or(named(base_name(path)))?;
        let wanted = WantedFile {
            name: path.into(),
            size: file.size() as u64,
            checksum: checksum_of(file).await,
        };
        self.wanted.borrow_mut().push(wanted.clone());
        Some(wanted)
    }
}

/// The name and the text of the version that the view compares with, if that has a text of its own.
fn compared(place: &Place) -> Option<(String, String)> {
    let WhatIf { name, variant } = place.settings.get(ViewSetting::Comparison)?;
    match variant {
        Variant::Text(text) | Variant::Earlier(text) | Variant::Extended { text, .. } => {
            Some((name, text))
        }
        Variant::Overrides(_) => None,
    }
}

/// `missing` are the files that the scenario names and that the page lacks.
async fn make_link(page: &Page, snapshot: &Snapshot, missing: &[String], known: &Known) -> Link {
    let Snapshot { work, place } = snapshot;
    let (compared, other_text) = compared(place).unzip();
    let texts = [work.text.to_string()].into_iter().chain(other_text).collect();
    let excerpts =
        if work.files.is_empty() { Some(Vec::new()) } else { known.excerpts(page, texts).await };

    let mut experiment = Experiment { files: Vec::new(), ..snapshot.to_whole().experiment };
    experiment
        .wanted
        .retain(|wanted| missing.iter().any(|path| base_name(path) == base_name(&wanted.name)));
    let mut left_out: Vec<_> =
        missing.iter().map(|name| (name.clone(), Holding::Unavailable)).collect();
    if excerpts.is_none() {
        left_out.extend(work.files.iter().map(|(name, _)| (name.clone(), Holding::Unavailable)));
    }
    let mut held = Vec::new();
    for (name, excerpt) in excerpts.unwrap_or_default() {
        match excerpt {
            Ok(excerpt) => held.push((name, excerpt)),
            Err(cause) => left_out.push((name, Holding::LeftOut(cause))),
        }
    }
    for (name, _) in &left_out {
        experiment.wanted.extend(known.wanted(name, &work.files).await);
    }

    // The largest files give way until the rest fits.
    held.shared_sort_by_key(|(_, excerpt)| excerpt.text.len());
    let fragment = loop {
        experiment.files =
            held.iter().map(|(name, excerpt)| (name.clone(), excerpt.text.len() as u64)).collect();
        let mut whole = experiment.head();
        whole.extend(held.iter().map(|(_, excerpt)| excerpt.text.as_str()));
        let fragment = to_fragment(whole.as_bytes());
        let Some((name, _)) = held.pop_if(|_| fragment.is_none()) else { break fragment };
        experiment.wanted.extend(known.wanted(&name, &work.files).await);
        left_out.push((name, Holding::LeftOut(NoExcerpt::TooBig)));
    };
    let held = held.into_iter().map(|(name, excerpt)| (name, Holding::Cells(excerpt.tables)));
    let address = fragment.map(|fragment| format!("{}#{fragment}", page.engine.host.site()));
    Link { address, files: held.chain(left_out).collect(), compared }
}

/// `None` until the first one is made.
#[hook]
pub fn use_link(state: &State) -> Option<Link> {
    let page = use_page();
    let Snapshot { work, place } = state.snapshot();
    let work = Work { draft: None, variants: Rc::default(), ..work };
    let place = Place { settings: place.settings.of_tab(&place.tab), ..place };
    let known = use_memo((work.clone(), compared(&place)), |_| Known::default());
    let made = use_state(|| None);
    let setter = made.setter();
    let snapshot = (!work.text.is_empty()).then_some(Snapshot { work, place });
    use_effect_with((snapshot, state.view.missing_files.clone()), move |(snapshot, missing)| {
        let is_outdated = Rc::new(Cell::new(false));
        if let Some(snapshot) = snapshot.clone() {
            let (missing, is_outdated) = (missing.clone(), is_outdated.clone());
            spawn_local(async move {
                let link = make_link(&page, &snapshot, &missing, &known).await;
                if !is_outdated.get() {
                    setter.set(Some(link));
                }
            });
        }
        move || is_outdated.set(true)
    });
    (*made).clone()
}
