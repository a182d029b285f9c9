//! An experiment together with its data files, and the one file that holds both: the experiment's
//! head, and then the bytes of each file. `src/scenario/experiment.rs` describes the format.

use stagelab::files::Unreadable;
use stagelab::message;
use stagelab::scenario::{Experiment, WantedFile};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Blob;

use crate::browser::{DataFile, bytes_of, joined, store};

/// A file's first line, which says how long its head is, lies within so many bytes.
const FIRST_LINE_BYTES: u64 = 40;

#[derive(Clone, Default)]
pub struct Bundle {
    pub experiment: Experiment,
    pub files: Vec<DataFile>,
}

impl Bundle {
    /// A scenario alone, to be opened with so many steps done.
    pub fn of_text(text: &str, step: usize) -> Bundle {
        let experiment = Experiment { text: text.into(), step, ..Experiment::default() };
        Bundle { experiment, files: Vec::new() }
    }

    /// The data files stay slices of `file`, however large they are.
    pub async fn of_file(file: &Blob) -> Result<Bundle, Unreadable> {
        let slice = |start: u64, end: u64| {
            file.slice_with_f64_and_f64(start as f64, end as f64).unwrap_throw()
        };
        let first_line = bytes_of(&slice(0, FIRST_LINE_BYTES)).await?;
        let head_end = Experiment::extent(&first_line)?.end as u64;
        let experiment = Experiment::read(&bytes_of(&slice(0, head_end)).await?)?;

        let mut files = Vec::new();
        for (name, place) in experiment.places(head_end, file.size() as u64)? {
            files.push((name.into(), slice(place.start, place.end)));
        }
        Ok(Bundle { experiment, files })
    }

    /// Loads a save, on which this tab's next changes then build.
    pub async fn of_save(id: &str) -> Result<Bundle, Unreadable> {
        let (head, files) = store::load(id, true).await?;
        Bundle::of_stored(&head, files)
    }

    /// From what the browser's store has of a save.
    pub fn of_stored(head: &str, mut files: Vec<DataFile>) -> Result<Bundle, Unreadable> {
        let mut experiment = Experiment::read(head.as_bytes())
            .map_err(|problem| Unreadable { hint: message!(DamagedSaveHint), ..problem })?;
        let listed = std::mem::take(&mut experiment.files);
        files.retain(|(name, _)| listed.iter().any(|(listed, _)| listed == name));

        // The user is asked for a file that did not fit into the storage.
        for (name, size) in listed {
            if files.iter().all(|(stored, _)| *stored != name) {
                experiment.wanted.push(WantedFile { name, size, checksum: None });
            }
        }
        Ok(Bundle { experiment, files })
    }

    /// Opens at the end of this step, if one is given, and not where the user left it.
    pub fn go_to(&mut self, step: Option<usize>) {
        if let Some(step) = step {
            self.experiment.step = step;
            self.experiment.beat = None;
        }
    }

    pub fn to_file(&self) -> Blob {
        joined(&self.experiment.head(), &self.files)
    }
}
