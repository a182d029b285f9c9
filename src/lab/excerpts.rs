//! The data for a link: of each file, only what the steps read.

use indexmap::IndexMap;

use super::{Lab, Notice};
use crate::files::{Excerpt, FileLoad, NoExcerpt};
use crate::scenario::Scenario;

/// A file by the name that steps give it, with its excerpt.
pub type FileExcerpt = (String, Result<Excerpt, NoExcerpt>);

/// An excerpt of each file that these scenarios read and that the lab has.
pub(super) fn excerpts(lab: &Lab, texts: &[String]) -> Result<Vec<FileExcerpt>, Notice> {
    // The texts are read anew, so that the cells do not end up in the dictionaries of the lab's own fields.
    let scenarios: Vec<Scenario> =
        texts.iter().map(|text| Scenario::parse(text, &[])).collect::<Result<_, _>>()?;
    let mut loads: IndexMap<&str, Vec<&FileLoad>> = IndexMap::new();
    for load in scenarios.iter().flat_map(|scenario| &scenario.loads) {
        loads.entry(&load.file).or_default().push(load);
    }
    let present = loads.into_iter().filter(|(name, _)| lab.files.open(name).is_ok());
    Ok(present.map(|(name, loads)| (name.into(), Excerpt::of(&lab.files, &loads))).collect())
}
