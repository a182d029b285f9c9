//! The manual tells the truth: its examples run, its links lead somewhere, and scenarios show its
//! rules.

mod code_map;
mod conventions;
mod examples;
mod links;
mod rules;
mod source;

use std::fs;
use std::path::PathBuf;

/// Each page with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let paths = [".", "docs"].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = paths
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// `docs/page.md:12`, for the text at this offset.
fn place((path, text): &(PathBuf, String), offset: usize) -> String {
    format!("{}:{}", path.display(), text[..offset].matches('\n').count() + 1)
}
