//! A scenario as Markdown: each step with its sentences and the tables that it changed.

use std::rc::Rc;

use stagelab::data::words::{count, list};
use stagelab::engine::MarkKind;
use stagelab::engine::report::Total;
use stagelab::lab::StepReport;
use stagelab::lab::view::{RowView, Summary, TableView, View};
use stagelab::scenario::Outcome;

use super::prose::{escaped, paragraphs, sentence};
use super::table::excerpt;

/// Blocks that a blank line keeps apart.
pub struct Walkthrough(Vec<String>);

impl Walkthrough {
    pub fn new(view: &View, file_name: &str) -> Walkthrough {
        let title =
            format!("# {}", escaped(if view.title.is_empty() { file_name } else { &view.title }));
        let about =
            paragraphs(&view.about).into_iter().map(|paragraph| paragraph.markdown().join("\n"));
        Walkthrough([title].into_iter().chain(about).collect())
    }

    /// Tells the step that leads from one view to the other. `picture` is the address of its picture.
    pub fn add(
        &mut self,
        report: &StepReport,
        (before, view): (&View, &View),
        picture: Option<&str>,
    ) {
        let (blocks, Some(story)) = (&mut self.0, &view.story) else { return };
        let outcome = match report.outcome {
            _ if !report.ok => " (failed)".into(),
            Outcome::Green => String::new(),
            outcome => format!(" ({})", outcome.name()),
        };
        blocks.push(format!("## Step {}: {}{outcome}", report.step, escaped(&story.step.title)));
        let say: Vec<String> = paragraphs(&story.say)
            .iter()
            .map(|paragraph| paragraph.markdown().join("\n> "))
            .collect();
        blocks.extend((!say.is_empty()).then(|| format!("> {}", say.join("\n>\n> "))));
        blocks.push(
            report
                .log
                .iter()
                .map(|line| format!("- {}", sentence(line)))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        blocks.extend(
            picture.map(|address| format!("![The flow after step {}]({address})", report.step)),
        );
        blocks.extend(story.result.iter().flat_map(|result| grid(result)));
        for table in tables(view)
            .filter(|table| has_changed(tables(before).find(|old| old.name == table.name), table))
        {
            let (owner, rows) =
                (table.name.name().map_or("", |name| &name.owner), count(table.count, "row"));
            blocks.push(format!("**{}**, {}: {rows}", escaped(owner), table.title));
            blocks.extend(grid(table));
        }
        for (name, summary) in
            summaries(view).filter(|own| !summaries(before).any(|old| old == *own))
        {
            let totals = list(summary.totals.iter().map(Total::describe));
            blocks.extend(
                (!totals.is_empty())
                    .then(|| format!("**{}** reports {}.", escaped(name), escaped(&totals))),
            );
        }
    }

    pub fn finish(self) -> String {
        self.0.join("\n\n") + "\n"
    }
}

fn tables(view: &View) -> impl Iterator<Item = &Rc<TableView>> {
    view.objects
        .iter()
        .flat_map(|object| &object.tables)
        .chain(view.dtps.iter().flat_map(|dtp| &dtp.stack))
}

fn summaries(view: &View) -> impl Iterator<Item = (&String, &Summary)> {
    let objects = view.objects.iter().map(|object| (&object.name, &object.summary));
    objects.chain(view.providers.iter().map(|provider| (&provider.name, &provider.summary)))
}

fn is_written(row: &RowView) -> bool {
    row.mark == Some(MarkKind::Written)
}

/// The two views may have different windows on a long table, so its marks count too.
fn has_changed(old: Option<&Rc<TableView>>, new: &TableView) -> bool {
    let Some(old) = old else { return new.count > 0 };
    let differs = old.offset == new.offset
        && old.rows.iter().zip(&new.rows).any(|(old, new)| old.cells != new.cells);
    old.count != new.count || differs || new.rows.iter().any(is_written)
}

/// Rows that the step wrote are bold.
fn grid(table: &TableView) -> Vec<String> {
    let (rows, which) = excerpt(table);
    let shown = || table.columns.iter().enumerate().filter(|(_, column)| !column.idle);
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row =
        |row: &RowView| {
            let cells = shown().map(|(at, _)| escaped(row.cells[at].trim()));
            line(
                cells
                    .map(|cell| {
                        if is_written(row) && !cell.is_empty() {
                            format!("**{cell}**")
                        } else {
                            cell
                        }
                    })
                    .collect(),
            )
        };
    let head = [
        line(shown().map(|(_, column)| escaped(&column.name)).collect()),
        line(
            shown().map(|(_, column)| if column.numeric { "--:" } else { "---" }.into()).collect(),
        ),
    ];
    let grid = (!rows.is_empty())
        .then(|| head.into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>().join("\n"));
    grid.into_iter().chain(which.map(|which| which + ".")).collect()
}
