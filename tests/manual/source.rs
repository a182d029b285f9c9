//! Reads the project's own source, for the tests of its conventions.

use std::fs;
use std::path::{Path, PathBuf};

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
}

/// All files in a folder and below it.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_in(&path));
        } else {
            files.push(SourceFile { text: fs::read_to_string(&path).unwrap(), path });
        }
    }
    files
}

/// The identifiers and other words of a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}
