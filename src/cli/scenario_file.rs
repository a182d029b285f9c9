//! What all commands do with a scenario file: read it, open a lab on it and take its steps.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::{ProgressBar, ProgressStyle};
use stagelab::data::words::printable;
use stagelab::files::{FileContents, Files};
use stagelab::lab::{Lab, Tick};
use stagelab::model::Diagnostic;
use stagelab::scenario::Scenario;

use crate::{Verdict, output};

/// The folder of the scenario.
struct Folder(PathBuf);

impl Files for Folder {
    fn open(&self, name: &str) -> io::Result<FileContents> {
        let file = File::open(self.0.join(name))?;
        Ok(FileContents { size: file.metadata()?.len(), reader: Box::new(file) })
    }
}

pub fn read_text(path: &Path) -> Result<String, Vec<Diagnostic>> {
    let mut text = String::new();
    let read = File::open(path).and_then(|file| {
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file)
            .read_to_string(&mut text)
    });
    let problem = |error| {
        Diagnostic::new(
            format!("{} cannot be read: {error}", path.display()),
            "A scenario is a UTF-8 text file.",
        )
    };
    read.map(|_| text).map_err(|error| vec![problem(error)])
}

/// A lab that reads its files from the scenario's folder, and has found them all.
pub fn open_lab(
    path: &Path,
    text: &str,
    overrides: &[(String, String)],
) -> Result<Lab, Vec<Diagnostic>> {
    let lab = Lab::new(
        Scenario::parse(text, overrides)?,
        Rc::new(Folder(path.parent().unwrap_or(path).into())),
    );
    let missing = lab.check_files();
    if missing.is_empty() { Ok(lab) } else { Err(missing) }
}

/// Works on a scenario's text, and prints the problems that keep it from being read.
pub fn with_text(
    path: &Path,
    work: impl FnOnce(&str) -> Result<Verdict, Vec<Diagnostic>>,
) -> Verdict {
    let text = read_text(path);
    let result = text.as_deref().map_err(Vec::clone).and_then(work);
    result.unwrap_or_else(|problems| {
        output::print_problems(&path.display().to_string(), &text.unwrap_or_default(), &problems);
        Verdict::Unreadable
    })
}

/// Runs the next step, with a progress bar if it takes long. False if none is left.
pub fn finish_step(lab: &mut Lab) -> Result<bool, Diagnostic> {
    let started = std::time::Instant::now();
    let mut bar = None;
    loop {
        match lab.tick()? {
            Tick::Working(progress) if started.elapsed().as_millis() > 300 => {
                let bar = bar.get_or_insert_with(|| {
                    let style = ProgressStyle::with_template("{bar:30} {msg}")
                        .unwrap_or_else(|_| ProgressStyle::default_bar());
                    ProgressBar::new(1000).with_style(style)
                });
                bar.set_position((progress.fraction * 1000.0) as u64);
                bar.set_message(printable(&progress.label.to_string()));
            }
            Tick::Working(_) | Tick::Beat => {}
            Tick::StepDone => return Ok(true),
            Tick::End => return Ok(false),
        }
    }
}
