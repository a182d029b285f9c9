//! Saves the experiment as the user goes, from their first change on.

use js_sys::Map;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use super::Whole;
use super::browser::{new_id, remember, save};
use crate::page::Page;
use crate::state::{Action, State};

#[hook]
pub fn use_autosave(page: &Page, state: &State) {
    let last = use_mut_ref(|| None);
    let contents = (state.text.clone(), state.draft.clone(), state.variants.clone(), state.view.missing_files.len());
    let is_due = !state.is_opening && (state.id.is_some() || state.pristine.as_ref() != Some(state.latest_text()));
    let (page, state) = (page.clone(), state.clone());
    use_effect_with(
        (is_due, state.id.clone(), contents, state.view.now.step, state.tab.name(), state.view.title.clone()),
        move |(_, id, contents, ..)| {
            let Some(id) = id.clone().filter(|_| is_due) else {
                // An experiment that was only opened has not changed, whatever is saved next.
                last.replace(None);
                if is_due {
                    page.dispatch(Action::Identify(new_id()));
                }
                return;
            };
            let before = last.replace(Some(contents.clone()));
            let is_changed =
                before.map_or(state.pristine.as_ref() != Some(state.latest_text()), |before| before != *contents);
            let (whole, files) = (Whole::of_page(&page, &state), Map::new());
            whole.files.iter().for_each(|(name, file)| drop(files.set(&name.into(), file)));
            remember(Some(&id), false);
            let saving = JsFuture::from(save(&id, &state.view.title, &whole.experiment.head(), &files, is_changed));
            page.dispatch(Action::Saving);
            yew::platform::spawn_local(async move {
                page.dispatch(Action::Saved {
                    id,
                    result: saving
                        .await
                        .map(|id| id.as_string().unwrap_or_default())
                        .map_err(|cause| cause.as_string().unwrap_or_default()),
                });
            });
        },
    );
}
