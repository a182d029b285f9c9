//! An experiment with its data files, and the one file that holds both.

use js_sys::{Array, Map, Uint8Array};
use stagelab::files::Unreadable;
use stagelab::scenario::Experiment;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::browser::copy_or_original;

const MAX_SCENARIO_BYTES: f64 = 50e6;
/// So much is summed between two turns of the event loop.
const CHECKSUM_PIECE_BYTES: usize = 4 << 20;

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

/// The CRC-32 of a file of any size.
pub async fn checksum_of(file: &Blob) -> Option<u32> {
    let file = copy_or_original(file);
    // The table is worked out here. As a constant it would be 16 KB that no download can compress.
    let algorithm =
        crc::Crc::<u32, crc::Table<16>>::new(std::hint::black_box(&crc::CRC_32_ISO_HDLC));
    let mut hasher = algorithm.digest();
    for start in (0..file.size() as u64).step_by(CHECKSUM_PIECE_BYTES) {
        let piece = file
            .slice_with_f64_and_f64(start as f64, start as f64 + CHECKSUM_PIECE_BYTES as f64)
            .ok()?;
        hasher.update(&bytes_of(&piece).await.ok()?);
    }
    Some(hasher.finalize())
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
    files.for_each(&mut |file, name| {
        entries.push((name.as_string().unwrap_or_default(), file.unchecked_into()))
    });
    entries
}

/// A head, and the files after it.
pub fn joined(head: &str, files: &[(String, Blob)]) -> Blob {
    let parts: Array = std::iter::once(JsValue::from(head))
        .chain(files.iter().map(|file| copy_or_original(&file.1).into()))
        .collect();
    Blob::new_with_blob_sequence(&parts).unwrap_throw()
}

impl Whole {
    pub fn of_text(text: &str, step: usize) -> Whole {
        Whole {
            experiment: Experiment { text: text.into(), step, ..Experiment::default() },
            files: Vec::new(),
        }
    }

    /// Opens at the end of this step, if one is given, and not where it was left.
    pub fn go_to(&mut self, step: Option<usize>) {
        if let Some(step) = step {
            self.experiment.step = step;
            self.experiment.beat = None;
        }
    }

    pub fn to_file(&self) -> Blob {
        joined(&self.experiment.head(), &self.files)
    }

    /// The data files stay slices of `file`, however large they are.
    pub async fn of_file(file: &Blob) -> Result<Whole, Unreadable> {
        let slice = |start: u64, end: u64| {
            file.slice_with_f64_and_f64(start as f64, end as f64).unwrap_throw()
        };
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
