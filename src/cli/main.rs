//! The `stagelab` command.

mod check;
mod compare;
mod output;
mod render;
mod run;
mod scenario_file;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use scenario_file::with_text;

const RUN_STATUSES: &str = "Exit status:\n  0  every assertion held\n  1  an assertion failed, or a step was refused unexpectedly\n  2  a scenario, or a file that it names, could not be read";

/// Simulates SAP BW style data staging. Not affiliated with SAP.
#[derive(Parser)]
#[command(name = "stagelab", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs scenarios and prints what each step did
    #[command(after_help = RUN_STATUSES)]
    Run(run::RunArguments),
    /// Writes one step as an SVG picture, or a scenario as a Markdown walk-through
    #[command(after_help = RUN_STATUSES)]
    Render(render::RenderArguments),
    /// Replays two variants of a scenario and prints how they differ
    #[command(
        after_help = "Exit status:\n  0  both end with the same rows\n  1  they differ\n  2  a scenario, or a file that it names, could not be read"
    )]
    Compare(compare::CompareArguments),
    /// Plays lessons: no goal may hold at the start, all after the solution, and not all after a wrong answer
    #[command(
        after_help = "Exit status:\n  0  every lesson is sound\n  1  one is not\n  2  a lesson, or a file that it names, could not be read"
    )]
    Check {
        /// Lesson files
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Held,
    Failed,
    Unreadable,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(path, value)| (path.into(), value.trim().into()))
        .ok_or("write it as PATH=VALUE")
}

fn main() -> ExitCode {
    let verdict = match Arguments::parse().command {
        Command::Run(arguments) => arguments
            .files
            .iter()
            .map(|file| with_text(file, |text| run::run(file, text, &arguments)))
            .fold(Verdict::Held, Ord::max),
        Command::Check { files } => {
            files.iter().map(|file| check::check_file(file)).fold(Verdict::Held, Ord::max)
        }
        Command::Render(arguments) => {
            with_text(&arguments.file, |text| render::render(&arguments, text))
        }
        Command::Compare(arguments) => compare::compare_files(&arguments),
    };
    ExitCode::from(verdict as u8)
}
