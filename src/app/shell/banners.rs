//! What the page has to say about itself: a crash, a save that has failed, an announcement.

use stagelab::message;
use stagelab::message::Message;
use yew::prelude::*;

use crate::page::Page;
use crate::state::{Dialog, PageAction, PageState};
use crate::widgets::Icon;

pub fn banners(page: &Page, state: &PageState) -> Html {
    let crash = state.crash.clone().map(|cause| {
        let state = state.clone();
        let restart = page.on(move |page, _| page.restart(&state));
        alert(page, message!(CrashBanner), cause, message!(CrashBannerRestart), restart)
    });
    let failed_save = state.save.failure().map(|cause| {
        let retry = page.on(|page, _| page.dispatch(PageAction::SaveAgain));
        alert(
            page,
            cause.clone(),
            message!(SaveFailedBannerDetail),
            message!(SaveFailedRetry),
            retry,
        )
    });
    let dismiss = page.on(|page, _| page.dispatch(PageAction::Announce(None)));
    html! {
        <div class="banners">
            { crash }
            { failed_save }
            if let Some(announcement) = &state.announcement {
                <div class="announcement" role="status">
                    <p>{ announcement }</p>
                    { Icon::Cross.button(message!(AnnouncementDismiss), dismiss) }
                </div>
            }
        </div>
    }
}

/// The user's work may be at risk, so beside its own remedy each alert offers a download.
fn alert(
    page: &Page,
    headline: Message,
    detail: Message,
    remedy: Message,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <div class="notice" role="alert">
            { Icon::Warning.html() }
            <p><strong>{ headline }</strong>{ " " }{ detail }</p>
            <button {onclick}>{ remedy }</button>
            <button onclick={page.opens(Dialog::Share)}>{ message!(BannerDownload) }</button>
        </div>
    }
}
