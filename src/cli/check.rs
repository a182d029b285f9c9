//! `stagelab check` plays lessons, and says of each whether it is sound.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use stagelab::message;
use stagelab::model::Diagnostic;

use crate::arguments::{ExitStatus, status_help};
use crate::output::{line, tell};
use crate::scenario_file::{open_lab, with_text};

#[derive(Args)]
#[command(about = message!(HelpCheck).to_string(), after_help = statuses())]
pub struct CheckArguments {
    #[arg(help = message!(HelpCheckFiles).to_string(), required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

fn statuses() -> String {
    status_help(message!(HelpCheckHeld), message!(HelpCheckFailed), message!(HelpCheckUnreadable))
}

pub fn check(arguments: &CheckArguments) -> ExitStatus {
    let statuses = arguments.files.iter().map(|file| with_text(file, |text| play(file, text)));
    statuses.fold(ExitStatus::Held, Ord::max)
}

fn play(file: &Path, text: &str) -> Result<ExitStatus, Vec<Diagnostic>> {
    let path = &file.display().to_string();
    let faults = open_lab(file, text, &[])?
        .lesson_faults()
        .inspect_err(|_| tell(io::stdout(), &line(message!(CliLessonNotPlayed { path }))))?;
    let mut report = line(match faults.is_empty() {
        true => message!(CliLessonIsSound { path }),
        false => message!(CliLessonFailed { path }),
    });
    for fault in &faults {
        report += &format!("  {}", line(&fault.message));
    }
    tell(io::stdout(), &report);
    Ok(ExitStatus::held_if(faults.is_empty()))
}
