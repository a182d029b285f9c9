//! Runs ABAP programs that write lines, such as those in `tests/abap`: `cargo run --example abap
//! FILE...`

use std::process::ExitCode;
use std::rc::Rc;

use stagelab::data::{Field, Rows};
use stagelab::language::{Catalog, Clock, DatabaseTable, Host, run_program};

/// A system without fields or tables.
struct Bare;

impl Catalog for Bare {
    fn table(&self, _: &str) -> Option<DatabaseTable> {
        None
    }

    fn field(&self, _: &str) -> Option<Rc<Field>> {
        None
    }
}

impl Host for Bare {
    fn clock(&self) -> Clock {
        Clock { date: 20260101, time: 0 }
    }

    fn request(&self) -> String {
        String::new()
    }

    fn package(&self) -> usize {
        1
    }

    fn rows(&self, _: usize) -> Rows {
        Rows::empty(0)
    }

    fn find(&self, _: usize, _: &Rows) -> Rows {
        Rows::empty(0)
    }
}

fn run(path: &str) -> Result<(), String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let (output, failure) = run_program(&text, &Bare, &Bare).map_err(|problems| {
        let lines = problems.iter().map(|problem| {
            format!("{path}:{}: {}. {}", problem.detail.line, problem.message, problem.hint)
        });
        lines.collect::<Vec<_>>().join("\n")
    })?;
    println!("{output}");
    failure.map_or(Ok(()), |failure| Err(format!("{path}: {}", failure.message)))
}

fn main() -> ExitCode {
    let errors = std::env::args()
        .skip(1)
        .filter_map(|path| run(&path).err())
        .inspect(|error| eprintln!("{error}"));
    if errors.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
