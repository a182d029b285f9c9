//! Gives the engine a data file: a new one for a new step, or one that the scenario names and
//! lacks.

use stagelab::files::base_name;
use stagelab::lab::Command;
use stagelab::message;
use stagelab::scenario::WantedFile;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File};
use yew::platform::spawn_local;

use super::Page;
use crate::browser::{checksum_of, make_copy};
use crate::state::{Dialog, PageAction};

impl Page {
    /// Keeps a file for a new step, and gives the name under which the step finds it. Earlier steps
    /// must go on reading what they read, so a second `sales.csv` becomes `sales (2).csv`.
    pub fn keep_file(&self, file: &File) -> String {
        let original = file.name();
        let (stem, extension) = original.split_at(original.rfind('.').unwrap_or(original.len()));
        let mut name = original.clone();
        let mut number = 1;
        while self.engine.knows_file(&name) {
            number += 1;
            name = format!("{stem} ({number}){extension}");
        }
        self.engine.add_file(&name, file);
        spawn_local(self.clone().copy_bytes(original, file.clone().into()));
        name
    }

    /// Takes a file for a path that the scenario names. If the experiment was made with another
    /// file, a dialog asks first.
    pub async fn supply(self, path: String, file: Blob) {
        if let Some(wanted) = self.engine.wanted_file(&path)
            && !is_same_file(&wanted, &file).await
        {
            return self.dispatch(PageAction::Open(Dialog::OtherFile { path, wanted, file }));
        }
        self.accept_file(&path, file);
    }

    /// Takes any file for a path that the scenario names, and goes on with the step that reads it.
    pub fn accept_file(&self, path: &str, file: Blob) {
        self.engine.add_file(path, &file);
        self.command(Command::Resume);
        spawn_local(self.clone().copy_bytes(base_name(path).into(), file));
    }

    /// Copies a file's bytes, since the browser refuses to read a file that has changed on disk.
    async fn copy_bytes(self, name: String, file: Blob) {
        match JsFuture::from(make_copy(&file)).await {
            Ok(_) => self.engine.post_files(),
            Err(_) => self.announce(message!(FileWasNotCopied { name })),
        }
    }
}

async fn is_same_file(wanted: &WantedFile, file: &Blob) -> bool {
    file.size() as u64 == wanted.size
        && (wanted.checksum.is_none() || wanted.checksum == checksum_of(file).await)
}
