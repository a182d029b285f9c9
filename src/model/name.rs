//! How names, and paths of names, are written.

use super::Diagnostic;
use crate::message;

/// A field's texts are an object named after the field: `MATERIAL/TEXTS`.
pub const TEXTS_SUFFIX: &str = "/TEXTS";

/// The keys of a path such as `dtp.TO_CUBE.mode`.
pub fn change_keys(path: &str) -> Vec<&str> {
    path.split('.').map(|key| key.trim().trim_matches('"')).collect()
}

/// Whether a definition can have this name, as far as its characters go.
pub fn check_name(name: &str) -> Result<(), Diagnostic> {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "_/-".contains(letter);
    if (1..=60).contains(&name.len()) && name.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Diagnostic::new(message!(TextIsNoName { name }), message!(TextIsNoNameHint)))
}
