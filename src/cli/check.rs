//! Plays one lesson file, and says whether it is sound.

use std::io;
use std::path::Path;

use stagelab::data::words::printable;

use crate::scenario_file::{open_lab, with_text};
use crate::{Verdict, output};

pub fn check_file(path: &Path) -> Verdict {
    with_text(path, |text| {
        let faults = open_lab(path, text, &[])?.lesson_faults().inspect_err(|_| {
            output::tell(io::stdout(), &format!("{}: not played\n", path.display()))
        })?;
        let lines: String = faults
            .iter()
            .map(|fault| format!("  {}\n", printable(&fault.message.to_string())))
            .collect();
        let verdict = if faults.is_empty() { "sound" } else { "FAILED" };
        output::tell(io::stdout(), &format!("{}: {verdict}\n{lines}", path.display()));
        Ok(if faults.is_empty() { Verdict::Held } else { Verdict::Failed })
    })
}
