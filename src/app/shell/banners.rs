//! What the page has to say about itself: a crash, a save that failed, a notice.

use yew::prelude::*;

use crate::dialogs::Dialog;
use crate::page::Page;
use crate::state::{Action, State};
use crate::widgets::Icon;

pub fn banners(page: &Page, state: &State) -> Html {
    let download = html! { <button onclick={page.opening(Dialog::Share)}>{ "Download…" }</button> };
    let restart = state.crash.as_ref().map(|_| {
        let state = state.clone();
        page.on(move |page, _| page.restart(&state))
    });
    html! {
        <div class="banners">
            if let Some(cause) = &state.crash {
                <div class="notice" role="alert">
                    { Icon::Warning.html() }
                    <p>
                        <strong>
                            { "The engine has stopped, from a bug or a lack of memory. Your scenario and files are safe." }
                        </strong>
                        { " " }
                        { cause }
                    </p>
                    <button onclick={restart}>{ "Restart the engine" }</button>
                    { download.clone() }
                </div>
            }
            if let Some(cause) = state.saving.failure() {
                <div class="notice" role="alert">
                    { Icon::Warning.html() }
                    <p>
                        <strong>
                            { cause }
                            { ", so your latest changes last only as long as this tab." }
                        </strong>
                        { " What was saved before is safe." }
                    </p>
                    <button onclick={page.on(|page, _| page.dispatch(Action::SaveAgain))}>
                        { "Try again" }
                    </button>
                    { download }
                </div>
            }
            if let Some(notice) = &state.notice {
                <div class="announcement" role="status">
                    <p>{ notice }</p>
                    { Icon::Cross.button("Dismiss", page.on(|page, _| page.dispatch(Action::Notice(None)))) }
                </div>
            }
        </div>
    }
}
