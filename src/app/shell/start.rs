//! Decides what the page opens, when it loads and when the browser goes Back or Forward.
//!
//! The first of these wins: the save that this entry of the tab's history has shown, a link or
//! scenario in the address, a lesson in the address, an unsaved experiment that the entry has
//! shown, and the first example.

use stagelab::lab::Moment;
use stagelab::message;

use crate::browser::{number_parameter, parameter};
use crate::examples::EXAMPLES;
use crate::experiments::{HistoryContents, HistoryEntry, saved_experiments};
use crate::page::Page;
use crate::state::{Bundle, Dialog, PageAction, Snapshot, Tab};

pub async fn start(page: Page) {
    if parameter("present").is_some() {
        page.dispatch(PageAction::Present(true));
    }
    let HistoryEntry { contents, was_opening } = HistoryEntry::present();
    let looked_at = match contents {
        HistoryContents::Save(id) => match page.read_save(&id).await {
            Some(snapshot) => return resume(&page, snapshot, Some(id), was_opening),
            None => None,
        },
        HistoryContents::Unsaved(experiment) => Some(*experiment),
        HistoryContents::Unknown => None,
    };

    match page.fetch_from_address().await {
        Some(Ok(mut bundle)) => {
            bundle.go_to(number_parameter("step"));
            // A file at an address may have changed, and then the user's old place means nothing.
            if let Some(experiment) = looked_at
                && experiment.text == bundle.experiment.text
            {
                bundle.experiment = experiment;
            }
            return resume(&page, Snapshot::of(bundle), None, was_opening);
        }
        Some(Err(notice)) => page.dispatch(PageAction::Open(Dialog::Notice(notice))),
        None => {
            if let Some(name) = parameter("lesson")
                && let Some((snapshot, id)) = page.attempt_at(&name).await
            {
                return page.show(snapshot, Some(id));
            }
            // The tab's history has no data files, so it can only bring back what needs none.
            if let Some(experiment) = looked_at.filter(|experiment| experiment.files.is_empty()) {
                let bundle = Bundle { experiment, files: Vec::new() };
                return resume(&page, Snapshot::of(bundle), None, was_opening);
            }
        }
    }
    show_first_example(&page).await;
}

/// Shows an experiment again: at its start, if the tab died on the way to the user's step.
fn resume(page: &Page, mut snapshot: Snapshot, id: Option<String>, was_opening: bool) {
    if was_opening {
        snapshot.place.move_to(Moment::default());
    }
    page.show(snapshot, id);
    if was_opening {
        page.announce(message!(ReloadedWhileOpening));
    }
}

async fn show_first_example(page: &Page) {
    let example = &EXAMPLES[0];
    let step = number_parameter("step").unwrap_or(example.step);
    let mut snapshot = Snapshot::of(Bundle::of_text(example.text, step));
    if parameter("learn").is_some() {
        snapshot.place.tab = Tab::Learn;
    }
    page.show(snapshot, None);
    if !saved_experiments().await.is_empty() {
        page.announce(message!(EarlierExperimentsAreUnderOpen));
    }
}
