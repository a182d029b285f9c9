//! Plays one lesson file, and says whether it is sound.

use std::path::Path;

use stagelab::data::words::printable;

use crate::output;
use crate::run::{Verdict, open_lab, read_text};

pub fn check_file(path: &Path) -> Verdict {
    let text = read_text(path);
    match text.as_ref().map_err(Vec::clone).and_then(|text| open_lab(path, text, &[])?.lesson_faults()) {
        Ok(faults) => {
            println!("{}: {}", path.display(), if faults.is_empty() { "sound" } else { "FAILED" });
            faults.iter().for_each(|fault| println!("  {}", printable(fault)));
            if faults.is_empty() { Verdict::Held } else { Verdict::Failed }
        }
        Err(problems) => {
            output::print_problems(&path.display().to_string(), &text.unwrap_or_default(), &problems);
            Verdict::Unreadable
        }
    }
}
