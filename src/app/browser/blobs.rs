//! Files as the browser holds them. A `Blob` is a handle on bytes that may lie on disk, so the page
//! can pass on, slice and join a file of any size without reading it.

use gloo::file::ObjectUrl;
use gloo::timers::callback::Timeout;
use js_sys::{Array, Map, Promise, Uint8Array};
use stagelab::files::Unreadable;
use stagelab::message;
use stagelab::message::Message;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, FileList, HtmlAnchorElement};

const MAX_TEXT_MEGABYTES: u32 = 50;
/// So much is summed between two turns of the event loop.
const CHECKSUM_PIECE_BYTES: usize = 4 << 20;
/// The name of a download has at most so many words of its title.
const NAME_WORDS: usize = 8;
/// A download's address stays valid for so long, since the browser may first ask where to save.
const DOWNLOAD_MILLISECONDS: u32 = 600_000;

/// A data file's name and bytes.
pub type DataFile = (String, Blob);

// A browser refuses to read a file that has changed on disk, so the page works with copies.
#[wasm_bindgen(raw_module = "./copies.js")]
extern "C" {
    #[wasm_bindgen(js_name = makeCopy)]
    pub fn make_copy(file: &Blob) -> Promise;
    /// The file's copy, or the file itself until that is made.
    #[wasm_bindgen(js_name = copyOrOriginal)]
    pub fn copy_or_original(file: &Blob) -> Blob;
}

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    let Some(list) = list else { return Vec::new() };
    (0..list.length()).filter_map(|at| list.get(at)).collect()
}

/// The files in a JavaScript map from names to blobs.
pub fn entries(files: &Map) -> Vec<DataFile> {
    let mut entries = Vec::new();
    files.for_each(&mut |file, name| {
        entries.push((name.as_string().unwrap_or_default(), file.unchecked_into()));
    });
    entries
}

/// One blob with a text, and the bytes of the files after it.
pub fn joined(head: &str, files: &[DataFile]) -> Blob {
    let parts = Array::of1(&head.into());
    for (_, file) in files {
        parts.push(&copy_or_original(file));
    }
    Blob::new_with_blob_sequence(&parts).unwrap_throw()
}

pub async fn bytes_of(blob: &Blob) -> Result<Vec<u8>, Unreadable> {
    match JsFuture::from(blob.array_buffer()).await {
        Ok(buffer) => Ok(Uint8Array::new(&buffer).to_vec()),
        Err(_) => Err(Unreadable::new(message!(BlobIsGone), message!(ChooseFileAgain))),
    }
}

/// The text of a file that should be a scenario.
pub async fn text_of(file: Blob) -> Result<String, Unreadable> {
    if file.size() > f64::from(MAX_TEXT_MEGABYTES) * 1e6 {
        let cause = message!(ScenarioFileTooLong { megabytes: MAX_TEXT_MEGABYTES });
        return Err(Unreadable::new(cause, message!(ScenarioFileTooLongHint)));
    }
    let text = gloo::file::futures::read_as_text(&file.into()).await;
    text.map_err(|error| {
        Unreadable::new(Message::verbatim(error.to_string()), message!(ChooseFileAgain))
    })
}

/// The CRC-32 of a file of any size.
pub async fn checksum_of(file: &Blob) -> Option<u32> {
    let file = copy_or_original(file);
    // The table is worked out here. As a constant it would be 16 KB that no download can compress.
    let algorithm =
        crc::Crc::<u32, crc::Table<16>>::new(std::hint::black_box(&crc::CRC_32_ISO_HDLC));
    let mut hasher = algorithm.digest();
    for start in (0..file.size() as u64).step_by(CHECKSUM_PIECE_BYTES) {
        let end = start + CHECKSUM_PIECE_BYTES as u64;
        let piece = file.slice_with_f64_and_f64(start as f64, end as f64).ok()?;
        hasher.update(&bytes_of(&piece).await.ok()?);
    }
    Some(hasher.finalize())
}

/// Hands the user a file, under a plain name that is made from `title`.
pub fn download(title: &str, extension: &str, contents: Blob) {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(NAME_WORDS).collect();
    let stem = if words.is_empty() { "stagelab".into() } else { words.join("-") };

    let url = ObjectUrl::from(gloo::file::Blob::from(contents));
    let link = gloo::utils::document().create_element("a").unwrap_throw();
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!("{stem}.{extension}"));
    link.click();
    Timeout::new(DOWNLOAD_MILLISECONDS, move || drop(url)).forget();
}
