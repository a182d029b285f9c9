//! What the command prints.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::ValueEnum;
use stagelab::data::words::printable;
use stagelab::engine::Table;
use stagelab::files::Format;
use stagelab::lab::StepReport;
use stagelab::model::Diagnostic;
use stagelab::scenario::{Outcome, Verb};

#[derive(Clone, Copy, ValueEnum)]
pub enum ShowFormat {
    Text,
    Csv,
    Json,
    Markdown,
}

/// Rows are turned into text this many at a time.
const CHUNK: usize = 10_000;

/// A closed pipe ends the telling, not the work: the exit status still counts.
pub fn tell(mut stream: impl Write, text: &str) {
    drop(stream.write_all(text.as_bytes()));
}

/// For output that was asked for. A reader that has had enough is no failure.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

pub fn print_problems(path: &str, text: &str, problems: &[Diagnostic]) {
    let renderer = if io::stderr().is_terminal() { Renderer::styled() } else { Renderer::plain() };
    for problem in problems {
        let mut group =
            Group::with_title(Level::ERROR.primary_title(printable(&problem.message.to_string())));
        if let Some(span) = problem.detail.span.clone() {
            // A whole table or a long text is shown by its first line.
            let end = span.start
                + text.get(span.clone()).and_then(|shown| shown.lines().next()).map_or(0, str::len);
            group = group.element(
                Snippet::source(text)
                    .path(path)
                    .annotation(AnnotationKind::Primary.span(span.start..end)),
            );
        }
        let group = group.element(Level::HELP.message(printable(&problem.hint.to_string())));
        tell(io::stderr(), &format!("{}\n\n", renderer.render(&[group])));
    }
}

pub fn step(report: &StepReport) -> String {
    let verdict = match (report.ok, report.expected) {
        (true, _) if report.verb == Verb::Expect => "ok".into(),
        (true, _) => report.outcome.name().into(),
        (false, Some(expected)) => {
            format!("FAILED, {} where {} was expected", report.outcome.name(), expected.name())
        }
        (false, None) if report.outcome == Outcome::Refused => "FAILED, refused".into(),
        (false, None) => "FAILED".to_owned(),
    };
    let table = report.table.as_ref().map(|table| table.write(Format::Text)).unwrap_or_default();
    let lines = report
        .log
        .iter()
        .map(|line| printable(line))
        .chain(table.lines().map(|line| format!("  {line}")));
    let body: String = lines.map(|line| format!("       {line}\n")).collect();
    format!(
        "{:>5}  {} {}: {verdict}\n{body}",
        report.step,
        report.verb.keyword(),
        printable(&report.subject)
    )
}

pub fn show(table: &Table, format: ShowFormat, out: &mut impl Write) -> io::Result<()> {
    let chunks = (0..table.count.max(1))
        .step_by(CHUNK)
        .map(|offset| (offset == 0, table.text(offset, CHUNK)));
    match format {
        ShowFormat::Text => {
            out.write_all(table.text(0, usize::MAX).write(Format::Text).as_bytes())?
        }
        ShowFormat::Markdown => {
            out.write_all(table.text(0, usize::MAX).write(Format::Markdown).as_bytes())?
        }
        ShowFormat::Csv => {
            for (first, chunk) in chunks {
                out.write_all(chunk.write_part(Format::Csv, first).as_bytes())?;
            }
        }
        ShowFormat::Json => {
            write!(
                out,
                "{{\"columns\":{},\"rows\":[",
                serde_json::json!(table.text(0, 0).columns)
            )?;
            for (row, at) in chunks.flat_map(|(_, chunk)| chunk.rows).zip(0..) {
                out.write_all(if at == 0 { b"\n" } else { b",\n" })?;
                serde_json::to_writer(&mut *out, &row)?;
            }
            writeln!(out, "\n],\"count\":{}}}", table.count)?;
        }
    }
    out.flush()
}
