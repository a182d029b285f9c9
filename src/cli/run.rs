//! Runs one scenario file, and prints its steps or one table.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use stagelab::data::words::{count, printable};
use stagelab::model::Diagnostic;

use crate::output::{self, ShowFormat};
use crate::scenario_file::{finish_step, open_lab};
use crate::{Verdict, assignment};

#[derive(Args)]
pub struct RunArguments {
    /// Scenario files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Prints only this table's final contents, such as ORDERS.active
    #[arg(long, value_name = "TABLE")]
    show: Option<String>,
    /// The format for --show
    #[arg(long, value_enum, default_value_t = ShowFormat::Text, requires = "show")]
    format: ShowFormat,
    /// Overrides one key of the model, such as dtp.TO_ORDERS.package_size=2
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

pub fn run(path: &Path, text: &str, arguments: &RunArguments) -> Result<Verdict, Vec<Diagnostic>> {
    let mut lab = open_lab(path, text, &arguments.set)?;
    // With --show, standard output is the table alone, and only failures are told.
    let quiet = arguments.show.is_some();
    let mut log: Box<dyn Write> =
        if quiet { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let mut tell = |text: String| output::tell(&mut log, &text);
    if !quiet {
        tell(format!("{}: {}\n", path.display(), printable(&lab.scenario().title)));
    }
    while finish_step(&mut lab).map_err(|problem| vec![problem])? {
        if let Some(report) = lab.reports().next_back().filter(|report| !quiet || !report.ok) {
            tell(output::step(report));
        }
    }
    let failures = lab.reports().filter(|report| !report.ok).count();
    if let Some(name) = &arguments.show {
        let table = lab
            .warehouse()
            .table(name)
            .map_err(|refusal| vec![Diagnostic::new(refusal.message, refusal.hint)])?;
        let written =
            output::show(&table, arguments.format, &mut io::BufWriter::new(io::stdout().lock()));
        if let Err(error) = output::unless_closed(written) {
            return Err(vec![Diagnostic::new(
                format!("the table cannot be written: {error}"),
                "Check where the output goes.",
            )]);
        }
    } else {
        let verdict =
            if failures == 0 { "all as expected".into() } else { format!("{failures} FAILED") };
        tell(format!("{}, {verdict}\n", count(lab.position(), "step")));
    }
    Ok(if failures == 0 { Verdict::Held } else { Verdict::Failed })
}
