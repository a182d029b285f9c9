//! Takes the files that the user chooses or drops.

use stagelab::files::base_name;
use stagelab::lab::view::View;
use stagelab::model::ObjectKind;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};
use yew::platform::spawn_local;

use super::browser::{copy_or_original, make_copy};
use super::{Whole, text_of};
use crate::dialogs::{Dialog, tasks};
use crate::page::Page;
use crate::state::Action;

/// Copying more than this takes long enough to be announced.
const LARGE_BYTES: f64 = 200e6;

fn has_extension(file: &File, extension: &str) -> bool {
    file.name().to_lowercase().ends_with(extension)
}

fn uncopied(name: &str) -> String {
    format!(
        "The browser could not keep a copy of {name}, so leave the file as it is while you work."
    )
}

impl Page {
    /// Copies a file's bytes, since the browser refuses to read a file that has changed on disk.
    pub(super) async fn copy_bytes(self, name: String, file: Blob) {
        if JsFuture::from(make_copy(&file)).await.is_ok() {
            return self.engine.post_files();
        }
        self.dispatch(Action::Notice(Some(uncopied(&name))));
    }

    /// Keeps a file for a new step, under a name that no earlier step's file has.
    pub fn keep_file(&self, file: &File) -> String {
        let name = file.name();
        let (stem, extension) =
            name.rsplit_once('.').map_or((name.as_str(), String::new()), |(stem, extension)| {
                (stem, format!(".{extension}"))
            });
        let mut names = std::iter::once(name.clone())
            .chain((2..).map(|number| format!("{stem} ({number}){extension}")));
        let free = names.find(|name| !self.engine.knows_file(name)).unwrap_or_default();
        self.engine.add_file(&free, file);
        spawn_local(self.clone().copy_bytes(name, file.clone().into()));
        free
    }

    /// Opens a scenario or an experiment, with the data files that were chosen along with it.
    async fn open_files(self, main: File, data: Vec<File>) {
        let chosen = || data.iter().chain([&main]);
        if chosen().map(|file| file.size()).sum::<f64>() > LARGE_BYTES {
            self.dispatch(Action::Notice(Some(format!("Reading the data of {}…", main.name()))));
        }
        let mut failures = Vec::new();
        for file in chosen() {
            if JsFuture::from(make_copy(file)).await.is_err() {
                failures.push(file.name());
            }
        }
        let whole = match has_extension(&main, ".toml") {
            true => text_of(copy_or_original(&main)).await.map(|text| Whole::of_text(&text, 0)),
            false => Whole::of_file(&copy_or_original(&main)).await,
        };
        let mut whole = match whole {
            Ok(whole) => whole,
            Err(problem) => {
                self.dispatch(Action::Notice(None));
                return self.cannot_open(&main.name(), problem);
            }
        };
        let is_wanted = |file: &File| {
            whole.experiment.wanted.iter().any(|wanted| base_name(&wanted.name) == file.name())
        };
        let (to_check, others): (Vec<File>, Vec<File>) = data.into_iter().partition(is_wanted);
        whole.files.retain(|(name, _)| others.iter().all(|file| file.name() != *name));
        whole.files.extend(others.into_iter().map(|file| (file.name(), file.into())));
        self.open(whole, true);
        self.dispatch(Action::Notice(failures.first().map(|name| uncopied(name))));
        for file in to_check {
            self.clone().supply(file.name(), file.into()).await;
        }
    }

    /// Takes any mix of a scenario or experiment and data files. `onto` is the DataSource that they were dropped on.
    pub fn receive_files(&self, mut files: Vec<File>, view: &View, onto: Option<&str>) {
        if let Some(at) = files
            .iter()
            .position(|file| has_extension(file, ".toml") || has_extension(file, ".stagelab"))
        {
            let main = files.remove(at);
            return spawn_local(self.clone().open_files(main, files));
        }
        for file in files.iter().rev() {
            if let Some(path) =
                view.missing_files.iter().find(|path| base_name(path) == file.name())
            {
                spawn_local(self.clone().supply(path.clone(), file.clone().into()));
                continue;
            }
            let (name, source) = (
                self.keep_file(file),
                onto.and_then(|onto| view.object(onto))
                    .filter(|source| source.kind == ObjectKind::DataSource),
            );
            self.dispatch(Action::Open(source.map_or(Dialog::Import(name.clone()), |source| {
                tasks::load_file(source, Some(&name)).into()
            })));
        }
    }
}
