//! Asks for the data files that a scenario names and does not have, and checks that they are the right ones.

use stagelab::data::words::count;
use stagelab::files::base_name;
use stagelab::lab::view::View;
use stagelab::lab::{Command, Moment};
use stagelab::scenario::WantedFile;
use web_sys::{Blob, File, Url};
use yew::platform::spawn_local;
use yew::prelude::*;

use super::whole::checksum_of;
use crate::dialogs::{Dialog, Frame};
use crate::forms::FileButton;
use crate::page::{Page, use_page, use_view};
use crate::state::Action;
use crate::widgets::NoticeBox;

const MOST_REQUESTS: usize = 10;

async fn is_the_one(wanted: &WantedFile, file: &Blob) -> bool {
    file.size() as u64 == wanted.size
        && (wanted.checksum.is_none() || wanted.checksum == checksum_of(file).await)
}

impl Page {
    /// Takes a file for a path that the scenario names, unless the experiment was made with another.
    pub async fn supply(self, path: String, file: Blob) {
        match self.engine.wanted_file(&path) {
            Some(wanted) if !is_the_one(&wanted, &file).await => {
                self.dispatch(Action::Open(Dialog::OtherFile { path, wanted, file }))
            }
            _ => self.accept(&path, file),
        }
    }

    fn accept(&self, path: &str, file: Blob) {
        self.engine.add_file(path, &file);
        self.command(Command::Resume);
        spawn_local(self.clone().copy_bytes(base_name(path).into(), file));
    }
}

/// A button for each file that is missing, or else why the next step cannot read its file.
#[component]
pub fn FileRequests() -> Html {
    let page = use_page();
    let view = use_view();
    // Yew panics when it inserts a component before an empty one whose next sibling has just gone.
    html! { <div style="display: contents">{ requests(&page, &view) }</div> }
}

fn requests(page: &Page, view: &View) -> Html {
    let request = |path: &String| {
        let supplied = path.clone();
        let onpick = page.on(move |page, files: Vec<File>| {
            if let Some(file) = files.into_iter().next() {
                spawn_local(page.clone().supply(supplied.clone(), file.into()));
            }
        });
        let site = Url::new(path)
            .ok()
            .filter(|url| url.protocol().starts_with("http"))
            .map(|url| url.host());
        let address = path.clone();
        let fetch = page.on(move |page, _| spawn_local(page.clone().fetch_file(address.clone())));
        html! {
            <div class="callout">
                <p>
                    { "This scenario loads " }
                    <code>{ base_name(path) }</code>
                    { ". The file stays in your browser." }
                </p>
                <FileButton label={format!("Choose {}", base_name(path))} {onpick} />
                if let Some(site) = site {
                    <button onclick={fetch}>{ "Fetch it from " }{ site }</button>
                }
            </div>
        }
    };
    if !view.missing_files.is_empty() {
        return view.missing_files.iter().take(MOST_REQUESTS).map(request).collect();
    }
    let Some(notice) = view.notice.clone() else { return Html::default() };
    let replace = |path: String| {
        let label = format!("Choose another {}", base_name(&path));
        let now = view.now;
        let onpick = page.on(move |page, files: Vec<File>| {
            let Some(file) = files.into_iter().next() else { return };
            // Earlier steps may have read the file that this one replaces, so all run again.
            page.command(Command::Seek(Moment::default()));
            page.accept(&path, file.into());
            page.command(Command::Seek(Moment::after(now.step + 1)));
        });
        html! { <div class="buttons"><FileButton {label} {onpick} /></div> }
    };
    html! { <><NoticeBox {notice} />{ view.next_file.clone().map(replace) }</> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub path: String,
    pub wanted: WantedFile,
    pub file: Blob,
}

/// The dialog for a file that differs from the one that the experiment was made with.
#[component]
pub fn OtherFile(Props { path, wanted, file }: &Props) -> Html {
    let page = use_page();
    let name = base_name(path);
    let difference = match file.size() as u64 {
        size if size == wanted.size => "Yours has the same size, but other contents.".into(),
        size => {
            format!(
                "That had {}, and yours has {}.",
                count(wanted.size as usize, "byte"),
                count(size as usize, "byte")
            )
        }
    };
    let (path, file) = (path.clone(), file.clone());
    let use_anyway = page.on(move |page, _| {
        page.dispatch(Action::Close(0));
        page.accept(&path, file.clone());
    });
    html! {
        <Frame title="This is another file">
            <p>
                { format!("It is not the {name} that this experiment was made with. {difference}") }
            </p>
            <p>
                { "With it, the figures may differ from those that the experiment's author saw." }
            </p>
            <div class="buttons end">
                <button type="button" onclick={use_anyway}>{ "Use it anyway" }</button>
                <button
                    type="button"
                    class="primary"
                    onclick={page.on(|page, _| page.dispatch(Action::Close(0)))}
                >
                    { "Do not use it" }
                </button>
            </div>
        </Frame>
    }
}
