//! Plays one lesson file, and says whether it is sound.

use std::path::Path;

use stagelab::data::words::printable;

use crate::Verdict;
use crate::scenario_file::{open_lab, with_text};

pub fn check_file(path: &Path) -> Verdict {
    with_text(path, |text| {
        let faults = open_lab(path, text, &[])?.lesson_faults()?;
        println!("{}: {}", path.display(), if faults.is_empty() { "sound" } else { "FAILED" });
        faults.iter().for_each(|fault| println!("  {}", printable(fault)));
        Ok(if faults.is_empty() { Verdict::Held } else { Verdict::Failed })
    })
}
