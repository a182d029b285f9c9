//! The link to what the page shows.

use std::rc::Rc;

use stagelab::scenario::{MAX_INFLATED_BYTES, WantedFile, to_fragment};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::whole::{bytes_of, checksum_of};
use crate::page::use_page;
use crate::snapshot::{Place, Snapshot, Work};
use crate::state::State;

#[derive(Clone, PartialEq)]
pub struct Link {
    /// Missing if the scenario alone is too long for a link.
    pub address: Option<String>,
    /// The files that its reader is asked for.
    pub wanted: Vec<WantedFile>,
}

async fn link(site: &str, mut snapshot: Snapshot) -> Link {
    let address = |fragment: String| format!("{site}#{fragment}");
    let file = snapshot.to_whole().to_file();
    if file.size() < MAX_INFLATED_BYTES as f64 / 20.0
        && let Some(fragment) = bytes_of(&file).await.ok().and_then(|bytes| to_fragment(&bytes))
    {
        return Link { address: Some(address(fragment)), wanted: snapshot.work.wanted.to_vec() };
    }
    let mut wanted = snapshot.work.wanted.to_vec();
    for (name, file) in std::mem::take(&mut snapshot.work.files).iter() {
        wanted.push(WantedFile { name: name.clone(), size: file.size() as u64, checksum: checksum_of(file).await });
    }
    snapshot.work.wanted = wanted.clone().into();
    Link { address: to_fragment(snapshot.to_whole().experiment.head().as_bytes()).map(address), wanted }
}

/// `None` while it is being made.
#[hook]
pub fn use_link(state: &State) -> Option<Link> {
    let site = use_page().engine.host.site();
    let mut work = Work { draft: None, variants: Rc::default(), ..state.work.clone() };
    work.choose_files(&state.work.files, &state.view.files);
    let place = Place { settings: state.place.settings.of_tab(&state.place.tab), ..state.place.clone() };
    let made = use_state(|| None);
    let setter = made.setter();
    use_effect_with(Snapshot { work, place }, move |snapshot| {
        let snapshot = snapshot.clone();
        spawn_local(async move { setter.set(Some(link(&site, snapshot).await)) });
    });
    (*made).clone()
}
