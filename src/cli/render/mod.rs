//! Writes a step as SVG or a scenario as Markdown, for sites without scripts. Both are made from the page's views.

mod card;
mod font;
mod palette;
mod part;
mod picture;
mod prose;
mod svg;
mod table;
mod walkthrough;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use stagelab::data::words::{count, list, quoted};
use stagelab::lab::view::{View, Viewer};
use stagelab::message::Message;
use stagelab::model::Diagnostic;

use crate::scenario_file::{finish_step, open_lab};
use crate::{Verdict, assignment, output};
use palette::Theme;
use picture::picture;
use walkthrough::Walkthrough;

#[derive(Args)]
pub struct RenderArguments {
    /// The scenario
    #[arg(value_name = "FILE")]
    pub file: PathBuf,
    /// Stops after this step. 0 shows the model before the first [default: the last]
    #[arg(long, value_name = "NUMBER")]
    step: Option<usize>,
    /// Shows only these objects, and the DTPs between them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = |name: &str| Ok::<_, String>(name.trim().to_owned()))]
    objects: Vec<String>,
    /// The colours of pictures
    #[arg(long, value_enum, default_value_t = Theme::Light)]
    theme: Theme,
    /// A picture of one step, or a walk-through of all [default: markdown with --pictures or for an output that ends in .md, else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Writes a picture of each step into this folder, and shows them in the walk-through
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Writes to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overrides one key of the model, such as dtp.TO_ORDERS.package_size=2
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Svg,
    Markdown,
}

fn problem(message: impl Into<Message>, hint: impl Into<Message>) -> Vec<Diagnostic> {
    vec![Diagnostic::new(message.into(), hint.into())]
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Vec<Diagnostic> {
    move |error| {
        problem(
            format!("{} cannot be written: {error}", path.display()),
            "Check where the output goes.",
        )
    }
}

impl RenderArguments {
    fn format(&self) -> Result<Format, Vec<Diagnostic>> {
        let ending = self
            .output
            .as_ref()
            .and_then(|path| path.extension()?.to_str())
            .unwrap_or_default()
            .to_lowercase();
        if !["", "svg", "md", "mdx", "markdown", "txt"].contains(&ending.as_str())
            || self.output.as_ref() == Some(&self.file)
        {
            return Err(problem(
                format!("a .{ending} file is not what this writes"),
                "Name an .svg or an .md file.",
            ));
        }
        let is_markdown = ending.starts_with('m');
        match self.format {
            Some(Format::Svg) if self.pictures.is_some() => Err(problem(
                "--pictures belongs to a walk-through",
                "Use --format markdown, or leave --pictures out.",
            )),
            Some(format) => Ok(format),
            None => Ok(if is_markdown || self.pictures.is_some() {
                Format::Markdown
            } else {
                Format::Svg
            }),
        }
    }

    /// Makes the folder for pictures, and returns its address as seen from the output.
    fn picture_address(&self, folder: &Path) -> Result<String, Vec<Diagnostic>> {
        let to = fs::create_dir_all(folder)
            .and_then(|()| folder.canonicalize())
            .map_err(unwritable(folder))?;
        let output = self.output.as_deref().unwrap_or(Path::new(""));
        let from = Path::new(".")
            .join(output.parent().unwrap_or(output))
            .canonicalize()
            .map_err(unwritable(output))?;
        let shared = from.iter().zip(&to).take_while(|(from, to)| from == to).count();
        let down =
            to.iter().skip(shared).map(|name| prose::encoded(&name.to_string_lossy(), "") + "/");
        Ok("../".repeat(from.iter().count() - shared) + &down.collect::<String>())
    }
}

/// A step can add objects, so names are checked against the last view.
fn check_names(view: &View, names: &[String]) -> Result<(), Vec<Diagnostic>> {
    let known: Vec<&String> = (view.objects.iter().map(|own| &own.name))
        .chain(view.providers.iter().map(|own| &own.name))
        .chain(view.dtps.iter().map(|own| &own.name))
        .chain(view.chains.iter().map(|own| &own.name))
        .collect();
    match names.iter().find(|name| !known.contains(name)) {
        Some(name) => Err(problem(
            format!("there is no object {}", quoted(name)),
            format!("There are {}.", list(known)),
        )),
        None => Ok(()),
    }
}

pub fn render(arguments: &RenderArguments, text: &str) -> Result<Verdict, Vec<Diagnostic>> {
    let (format, mut lab) = (arguments.format()?, open_lab(&arguments.file, text, &arguments.set)?);
    let length = lab.scenario().steps.len();
    let last = arguments.step.unwrap_or(length);
    if last > length {
        let hint = format!("The scenario has {}.", count(length, "step"));
        return Err(problem(format!("there is no step {last}"), hint));
    }
    let stem = arguments.file.file_stem().unwrap_or_default().to_string_lossy();
    let address = arguments
        .pictures
        .as_deref()
        .map(|folder| arguments.picture_address(folder))
        .transpose()?;
    let (mut viewer, mut pictures, mut verdict) = (Viewer::default(), Vec::new(), Verdict::Held);
    let mut before = viewer.view(&lab).only(&arguments.objects);
    let mut walkthrough = Walkthrough::new(&before, &stem);
    while lab.position() < last && finish_step(&mut lab).map_err(|problem| vec![problem])? {
        let Some(report) = lab.reports().next_back() else { continue };
        if !report.ok {
            output::tell(io::stderr(), &output::step(report));
            verdict = Verdict::Failed;
        }
        if format == Format::Markdown {
            let (view, name) =
                (viewer.view(&lab).only(&arguments.objects), format!("{stem}-{}.svg", report.step));
            let address =
                address.as_ref().map(|folder| folder.clone() + &prose::encoded(&name, ""));
            walkthrough.add(report, (&before, &view), address.as_deref());
            pictures.extend(
                arguments
                    .pictures
                    .iter()
                    .map(|folder| (folder.join(&name), picture(&view, arguments.theme))),
            );
            before = view;
        }
    }
    let view = viewer.view(&lab);
    check_names(&view, &arguments.objects)?;
    let text = match format {
        Format::Svg => picture(&view.only(&arguments.objects), arguments.theme),
        Format::Markdown => walkthrough.finish(),
    };
    for (path, picture) in pictures {
        fs::write(&path, picture).map_err(unwritable(&path))?;
    }
    match &arguments.output {
        Some(path) => fs::write(path, text).map_err(unwritable(path))?,
        None => output::unless_closed(io::stdout().write_all(text.as_bytes()))
            .map_err(unwritable(Path::new("standard output")))?,
    }
    Ok(verdict)
}
