//! The data for a link: of each file, only the cells that the steps read.

use indexmap::IndexMap;

use super::{Lab, Notice};
use crate::files::{Excerpt, FileLoad, NoExcerpt};
use crate::scenario::Scenario;

/// A file by the name that steps give it, with its excerpt.
pub type FileExcerpt = (String, Result<Excerpt, NoExcerpt>);

/// An excerpt of each file that the scenarios with these texts read and that the lab has.
pub(super) fn excerpts(lab: &Lab, texts: &[String]) -> Result<Vec<FileExcerpt>, Notice> {
    // The texts are read anew, so that the cells do not end up in the dictionaries of the lab's
    // fields.
    let mut scenarios = Vec::new();
    for text in texts {
        scenarios.push(Scenario::parse(text, &[])?);
    }

    // One excerpt must serve every step that loads its file.
    let mut loads_by_file: IndexMap<&str, Vec<&FileLoad>> = IndexMap::new();
    for load in scenarios.iter().flat_map(|scenario| &scenario.loads) {
        loads_by_file.entry(&load.file).or_default().push(load);
    }

    let mut excerpts = Vec::new();
    for (name, loads) in loads_by_file {
        if lab.files.open(name).is_ok() {
            excerpts.push((name.into(), Excerpt::of(&lab.files, &loads)));
        }
    }
    Ok(excerpts)
}
