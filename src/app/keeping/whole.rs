//! An experiment with its data files, and the one file that holds both.

use js_sys::{Array, Map, Uint8Array};
use stagelab::files::{Unreadable, base_name};
use stagelab::scenario::Experiment;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::page::Page;
use crate::state::State;

const MAX_SCENARIO_BYTES: f64 = 50e6;

#[derive(Clone, Default)]
pub struct Whole {
    pub experiment: Experiment,
    pub files: Vec<(String, Blob)>,
}

pub async fn bytes_of(blob: &Blob) -> Result<Vec<u8>, Unreadable> {
    let buffer = JsFuture::from(blob.array_buffer()).await;
    buffer
        .map(|buffer| Uint8Array::new(&buffer).to_vec())
        .map_err(|_| Unreadable::new("the browser can no longer read it", "Choose it again."))
}

pub async fn text_of(file: Blob) -> Result<String, Unreadable> {
    if file.size() > MAX_SCENARIO_BYTES {
        return Err(Unreadable::new("it is longer than 50 MB", "Load its rows from a `file`."));
    }
    gloo::file::futures::read_as_text(&file.into())
        .await
        .map_err(|error| Unreadable::new(error.to_string(), "Choose it again."))
}

pub fn entries(files: &Map) -> Vec<(String, Blob)> {
    let mut entries = Vec::new();
    files.for_each(&mut |file, name| entries.push((name.as_string().unwrap_or_default(), file.unchecked_into())));
    entries
}

/// A head, and the files after it.
pub fn joined(head: &str, files: &[(String, Blob)]) -> Blob {
    let parts: Array =
        std::iter::once(JsValue::from(head)).chain(files.iter().map(|file| file.1.clone().into())).collect();
    Blob::new_with_blob_sequence(&parts).unwrap_throw()
}

impl Whole {
    pub fn of_text(text: &str, step: usize) -> Whole {
        Whole { experiment: Experiment { text: text.into(), step, ..Experiment::default() }, files: Vec::new() }
    }

    /// What the page shows, with the files that the scenario or a variant of it names.
    pub fn of_page(page: &Page, state: &State) -> Whole {
        let others = || state.variants.iter().map(|variant| variant.text.as_str()).chain(state.draft.as_deref());
        let is_named = |name: &str| {
            state.view.files.iter().any(|own| own == name || base_name(own) == name)
                || others().any(|text| text.contains(name))
        };
        let files: Vec<_> = entries(page.engine.files()).into_iter().filter(|file| is_named(&file.0)).collect();
        let experiment = Experiment {
            text: state.text.to_string(),
            draft: state.draft.as_deref().map(String::from),
            step: state.view.now.step,
            view: state.tab.name().into(),
            variants: state.variants.to_vec(),
            files: files.iter().map(|(name, file)| (name.clone(), file.size() as u64)).collect(),
        };
        Whole { experiment, files }
    }

    pub fn to_file(&self) -> Blob {
        joined(&self.experiment.head(), &self.files)
    }

    /// The data files stay slices of `file`, however large they are.
    pub async fn of_file(file: &Blob) -> Result<Whole, Unreadable> {
        let slice = |start: u64, end: u64| file.slice_with_f64_and_f64(start as f64, end as f64).unwrap_throw();
        let end = Experiment::extent(&bytes_of(&slice(0, 40)).await?)?.end as u64;
        let experiment = Experiment::read(&bytes_of(&slice(0, end)).await?)?;
        let files = experiment
            .places(end, file.size() as u64)?
            .into_iter()
            .map(|(name, place)| (name.into(), slice(place.start, place.end)))
            .collect();
        Ok(Whole { experiment, files })
    }
}
