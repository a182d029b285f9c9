//! Replays two variants of a scenario and prints their difference.

use std::io;
use std::path::PathBuf;

use clap::Args;
use stagelab::data::duration;
use stagelab::data::words::{count, grouped, list, printable};
use stagelab::engine::report::Total;
use stagelab::files::{Format, TextTable};
use stagelab::lab::insight::{Comparison, Inquiry, Insight, Investigation, RunSummary, Variant};
use stagelab::model::Diagnostic;

use crate::scenario_file::{open_lab, read_text};
use crate::{Verdict, assignment, output};

#[derive(Args)]
pub struct CompareArguments {
    /// The base scenario. Both variants read their data files from its folder
    #[arg(value_name = "BASE")]
    base: PathBuf,
    /// The other scenario
    #[arg(value_name = "VARIANT", required_unless_present = "set", conflicts_with = "set")]
    variant: Option<PathBuf>,
    /// Makes the variant by overriding one key of the model, such as dtp.TO_ORDERS.package_size=2
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Takes only the first so many steps of each
    #[arg(long, value_name = "COUNT")]
    steps: Option<usize>,
}

pub fn compare_files(arguments: &CompareArguments) -> Verdict {
    let (mut path, mut text) = (&arguments.base, String::new());
    let mut compare = || -> Result<Insight, Vec<Diagnostic>> {
        text = read_text(path)?;
        let lab = open_lab(path, &text, &[])?;
        let mut variant = Variant::Overrides(arguments.set.clone());
        if let Some(other) = &arguments.variant {
            (path, text) = (other, read_text(other)?);
            variant = Variant::Text(text.clone());
        }
        Investigation::answer(&lab, &Inquiry::Compare { variant, steps: arguments.steps })
            .map_err(|notice| notice.problems)
    };
    match compare() {
        Ok(Insight::Compare(comparison)) => {
            output::tell(io::stdout(), &describe(&comparison));
            if comparison.tables.is_empty() { Verdict::Held } else { Verdict::Failed }
        }
        other => {
            output::print_problems(
                &path.display().to_string(),
                &text,
                &other.err().unwrap_or_default(),
            );
            Verdict::Unreadable
        }
    }
}

fn table(columns: Vec<String>, rows: Vec<Vec<String>>) -> String {
    TextTable { numeric: vec![false; columns.len()], columns, rows }.write(Format::Text)
}

fn describe(comparison: &Comparison) -> String {
    let sides = [&comparison.base, &comparison.variant];
    let line = |label: &str, cell: &dyn Fn(&RunSummary) -> String| {
        vec![label.into(), cell(sides[0]), cell(sides[1])]
    };
    let mut rows = vec![
        line("Requests", &|side| grouped(side.requests)),
        line("Red requests", &|side| grouped(side.red_requests)),
        line("Packages", &|side| grouped(side.packages)),
        line("Refused steps", &|side| grouped(side.refused)),
        line("Simulated time", &|side| duration::format(side.duration as u64)),
    ];
    let stores: indexmap::IndexSet<&String> =
        sides.iter().flat_map(|side| &side.stores).map(|store| &store.name).collect();
    for name in stores {
        rows.push(line(name, &|side| {
            let store = side.stores.iter().find(|store| store.name == *name);
            store.map_or("-".into(), |store| list(store.totals.iter().map(Total::describe)))
        }));
    }
    let mut text = printable(&comparison.headline) + "\n";
    text.extend(
        comparison.divergence.iter().map(|divergence| printable(&divergence.sentence) + "\n"),
    );
    text += &format!("\n{}", table(["", "Base", "Variant"].map(String::from).into(), rows));
    for difference in &comparison.tables {
        let (base, variant, mut rows) = (&difference.base, &difference.variant, Vec::new());
        for (sign, side) in [("-", base), ("+", variant)] {
            rows.extend(side.rows.iter().map(|row| [&[sign.to_owned()], &row[..]].concat()));
        }
        text += &format!(
            "\n{}: {} only in the base (-), {} only in the variant (+)\n{}",
            difference.table,
            count(base.differing, "row"),
            grouped(variant.differing),
            table([&[String::new()], &difference.columns[..]].concat(), rows)
        );
    }
    text
}
