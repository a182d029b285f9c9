//! Asks the user for the data files that a scenario names and lacks, or cannot read.

use stagelab::files::base_name;
use stagelab::lab::view::View;
use stagelab::lab::{Command, Moment};
use stagelab::message;
use stagelab::scenario::WantedFile;
use web_sys::{Blob, File, Url};
use yew::platform::spawn_local;
use yew::prelude::*;

use crate::dialogs::Frame;
use crate::forms::FileButton;
use crate::page::{Page, use_page, use_view};
use crate::state::PageAction;
use crate::widgets::{NoticeBox, with_code};

const MAX_REQUESTS: usize = 10;

/// A button for each file that is missing, or else why the next step cannot read its file.
#[component]
pub fn FileRequests() -> Html {
    let page = use_page();
    let view = use_view();
    let content = if view.missing_files.is_empty() {
        unreadable_file(&page, &view)
    } else {
        let paths = view.missing_files.iter().take(MAX_REQUESTS);
        paths.map(|path| missing_file(&page, path)).collect()
    };
    // Yew panics when it inserts a component before an empty one whose next sibling has just gone.
    html! { <div style="display: contents">{ content }</div> }
}

fn missing_file(page: &Page, path: &str) -> Html {
    let name = base_name(path);
    let supplied = path.to_owned();
    let onpick = page.on(move |page, files: Vec<File>| {
        if let Some(file) = files.into_iter().next() {
            spawn_local(page.clone().supply(supplied.clone(), file.into()));
        }
    });

    // A path may be the address of a file on another site, which is fetched only on a click.
    let url = Url::new(path).ok().filter(|url| url.protocol().starts_with("http"));
    let address = path.to_owned();
    let fetch = page.on(move |page, _| spawn_local(page.clone().fetch_file(address.clone())));
    html! {
        <div class="callout">
            <p>{ with_code(message!(FileRequestIntro { name })) }</p>
            <FileButton label={message!(FileRequestChoose { name })} {onpick} />
            if let Some(url) = url {
                <button onclick={fetch}>{ message!(FileRequestFetch { site: url.host() }) }</button>
            }
        </div>
    }
}

fn unreadable_file(page: &Page, view: &View) -> Html {
    let Some(notice) = view.notice.clone() else { return Html::default() };
    let replacement = view.next_file.clone().map(|path| replace_button(page, path, view.now.step));
    html! { <><NoticeBox {notice} />{ replacement }</> }
}

/// Lets the user choose another file for the path that the step at `index` reads.
fn replace_button(page: &Page, path: String, index: usize) -> Html {
    let label = message!(FileRequestChooseAnother { name: base_name(&path) });
    let onpick = page.on(move |page, files: Vec<File>| {
        let Some(file) = files.into_iter().next() else { return };
        // Earlier steps may have read the file that this one replaces, so all run again.
        page.command(Command::Seek(Moment::default()));
        page.accept_file(&path, file.into());
        page.command(Command::Seek(Moment::after(index + 1)));
    });
    html! { <div class="buttons"><FileButton {label} {onpick} /></div> }
}

#[derive(PartialEq, Properties)]
pub struct OtherFileProps {
    pub path: String,
    pub wanted: WantedFile,
    pub file: Blob,
}

/// The dialog for a file that differs from the one that the experiment was made with.
#[component]
pub fn OtherFile(OtherFileProps { path, wanted, file }: &OtherFileProps) -> Html {
    let page = use_page();
    let size = file.size() as u64;
    let difference = if size == wanted.size {
        message!(OtherFileHasOtherContents)
    } else {
        message!(OtherFileHasOtherSize { wanted: wanted.size, size })
    };
    let intro = message!(OtherFileIntro { name: base_name(path) }).followed_by(difference);

    let path = path.clone();
    let file = file.clone();
    let accept = page.on(move |page, _| {
        page.dispatch(PageAction::Close(0));
        page.accept_file(&path, file.clone());
    });
    let decline = page.on(|page, _| page.dispatch(PageAction::Close(0)));
    html! {
        <Frame title={message!(OtherFileTitle)}>
            <p>{ intro }</p>
            <p>{ message!(OtherFileWarning) }</p>
            <div class="buttons end">
                <button type="button" onclick={accept}>{ message!(OtherFileAccept) }</button>
                <button type="button" class="primary" onclick={decline}>
                    { message!(OtherFileDecline) }
                </button>
            </div>
        </Frame>
    }
}
