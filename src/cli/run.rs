//! `stagelab run` takes the steps of scenarios, and prints what each did or one table at the end.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use stagelab::lab::Lab;
use stagelab::message;
use stagelab::model::Diagnostic;

use crate::arguments::{ExitStatus, assignment, run_status_help};
use crate::output::{self, ShowFormat, line, problem, tell};
use crate::scenario_file::{finish_step, open_lab, with_text};

#[derive(Args)]
#[command(about = message!(HelpRun).to_string(), after_help = run_status_help())]
pub struct RunArguments {
    #[arg(help = message!(HelpRunFiles).to_string(), required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[arg(help = message!(HelpRunShow).to_string(), long, value_name = "TABLE")]
    show: Option<String>,

    #[arg(help = message!(HelpRunFormat).to_string())]
    #[arg(long, value_enum, default_value_t = ShowFormat::Text, requires = "show")]
    format: ShowFormat,

    #[arg(help = message!(HelpSet).to_string())]
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

pub fn run(arguments: &RunArguments) -> ExitStatus {
    let run_file = |path: &PathBuf| {
        with_text(path, |text| {
            let mut lab = open_lab(path, text, &arguments.set)?;
            match &arguments.show {
                Some(table) => show_table(&mut lab, table, arguments.format)?,
                None => tell_steps(&mut lab, path)?,
            }
            Ok(ExitStatus::held_if(lab.reports().all(|report| report.ok)))
        })
    };
    arguments.files.iter().map(run_file).fold(ExitStatus::Held, Ord::max)
}

fn tell_steps(lab: &mut Lab, path: &Path) -> Result<(), Vec<Diagnostic>> {
    tell(io::stdout(), &format!("{}: {}", path.display(), line(&lab.scenario().title)));
    while let Some(report) = finish_step(lab)? {
        tell(io::stdout(), &output::step(report));
    }
    let steps = lab.position();
    let summary = match lab.reports().filter(|report| !report.ok).count() {
        0 => message!(CliRunHeld { steps }),
        failures => message!(CliRunFailed { steps, failures }),
    };
    tell(io::stdout(), &line(summary));
    Ok(())
}

/// Standard output is the table alone, so failed steps are told on standard error.
fn show_table(lab: &mut Lab, name: &str, format: ShowFormat) -> Result<(), Vec<Diagnostic>> {
    while let Some(report) = finish_step(lab)? {
        output::tell_if_failed(report);
    }
    let table =
        lab.warehouse().table(name).map_err(|refusal| problem(refusal.message, refusal.hint))?;
    let written = output::table(&table, format, &mut io::BufWriter::new(io::stdout().lock()));
    output::unless_closed(written).map_err(|error| {
        let cause = error.to_string();
        problem(message!(CliTableUnwritable { cause }), message!(CliUnwritableHint))
    })
}
