//! Takes the files that the user chooses or drops.

use stagelab::files::base_name;
use stagelab::lab::Command;
use stagelab::lab::view::View;
use stagelab::model::ObjectKind;
use web_sys::{Blob, File};
use yew::platform::spawn_local;

use super::{Whole, text_of};
use crate::dialogs::{Dialog, tasks};
use crate::page::Page;
use crate::state::Action;

impl Page {
    /// Hands over a file that the scenario names.
    pub fn supply(&self, name: &str, contents: &Blob) {
        self.engine.add_file(name, contents);
        self.command(Command::Resume);
    }

    /// Keeps a file for a new step, under a name that no earlier step's file has.
    pub fn keep_file(&self, file: &File) -> String {
        let name = file.name();
        let (stem, extension) = name
            .rsplit_once('.')
            .map_or((name.as_str(), String::new()), |(stem, extension)| (stem, format!(".{extension}")));
        let mut names =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{stem} ({number}){extension}")));
        let free = names.find(|name| !self.engine.files().has(&name.into())).unwrap_or_default();
        self.engine.add_file(&free, file);
        free
    }

    /// Takes any mix of a scenario or experiment and data files. `onto` is the DataSource that they were dropped on.
    pub fn receive_files(&self, mut files: Vec<File>, view: &View, onto: Option<&str>) {
        let ends = |file: &File, end: &str| file.name().to_lowercase().ends_with(end);
        if let Some(at) = files.iter().position(|file| ends(file, ".toml") || ends(file, ".stagelab")) {
            let (page, main) = (self.clone(), files.remove(at));
            return spawn_local(async move {
                let whole = if ends(&main, ".toml") {
                    text_of(main.clone().into()).await.map(|text| Whole::of_text(&text, 0))
                } else {
                    Whole::of_file(&main).await
                };
                match whole {
                    Ok(mut whole) => {
                        whole.files.extend(files.into_iter().map(|file| (file.name(), file.into())));
                        page.open(whole, true);
                    }
                    Err(problem) => page.cannot_open(&main.name(), problem),
                }
            });
        }
        for file in files.iter().rev() {
            if view.missing_files.iter().any(|name| base_name(name) == file.name()) {
                self.supply(&file.name(), file);
                continue;
            }
            let (name, source) = (
                self.keep_file(file),
                onto.and_then(|onto| view.object(onto)).filter(|source| source.kind == ObjectKind::DataSource),
            );
            self.dispatch(Action::Open(
                source.map_or(Dialog::Import(name.clone()), |source| tasks::load_file(source, Some(&name)).into()),
            ));
        }
    }
}
