//! An `expect` step: the rows, count and totals that a table should have.

mod difference;
mod judging;

use std::ops::RangeInclusive;

use super::StepReader;
use super::rows::{Inline, report_line};
use crate::data::words::quoted;
use crate::data::{Field, Selection, decimal};
use crate::model::{Node, Section, TableKind, TableName, Value};
use difference::comparable;

pub use judging::table_words;

pub struct Expectation {
    table: TableName,
    /// Columns of the table, and the rows in their comparable spelling.
    rows: Option<(Vec<usize>, Vec<Vec<String>>)>,
    ordered: bool,
    /// Only these rows count.
    selection: Selection,
    count: Option<RangeInclusive<usize>>,
    totals: Vec<(usize, String)>,
}

/// A number of rows, or `{ from, to }` with either end left open.
fn read_count(section: &Section) -> Option<RangeInclusive<usize>> {
    let (node, all) = (section.get("count")?, 0..=u32::MAX as usize);
    if !matches!(&node.value, Value::Table(ends) if !ends.is_empty()) {
        return section.number("count", all).map(|count| count..=count);
    }
    let ends = Section::new("`count`", node, section.problems)?;
    let from = ends.number("from", all.clone()).unwrap_or(0);
    let to = ends.number("to", from..=*all.end()).unwrap_or(usize::MAX);
    ends.finish();
    Some(from..=to)
}

impl Expectation {
    pub(super) fn read<'a>(
        reader: &StepReader<'a>,
        section: &Section<'a>,
        name: &str,
        node: &Node,
    ) -> Option<Expectation> {
        let (warehouse, problems) = (reader.warehouse, reader.problems);
        let (rows, totals) = (section.get("rows"), section.entries("total"));
        let (ordered, count) = (section.flag("ordered", false), read_count(section));
        let conditions = section.get("where");
        if rows.is_none() && totals.is_empty() && section.node.get("count").is_none() {
            problems.add(node, "this `expect` asserts nothing", "Add `rows`, `count` or `total`.");
        }
        let table_name = TableName::parse(name);
        let report = table_name.as_ref().filter(|table| table.kind == TableKind::Report);
        let provider = report.and_then(|report| warehouse.provider_fields(&report.owner));
        let fields = match provider {
            Some(fields) => fields.to_vec(),
            None if reader.model().is_unsound(TableName::owner_in(name)) => return None,
            None => {
                warehouse
                    .table(name)
                    .map_err(|unknown| {
                        problems.add(
                            node,
                            format!("there is no table {}", quoted(name)),
                            unknown.hint,
                        )
                    })
                    .ok()?
                    .fields
            }
        };
        let selection =
            conditions.map(|node| reader.selection(node, &fields, name)).unwrap_or_default();
        let mut expectation = Expectation {
            table: table_name?,
            rows: None,
            selection,
            ordered,
            count,
            totals: Vec::new(),
        };
        for (field, node) in totals {
            let figures = || fields.iter().filter(|field| field.kind.is_key_figure());
            let column =
                fields.iter().position(|known| known.name == *field && known.kind.is_key_figure());
            match (column, section.text_of(node).map(decimal::normalize)) {
                (None, _) => problems.unknown(
                    &node.key(),
                    format!("{name} has no key figure {field}"),
                    field,
                    figures().map(|field| field.name.as_str()),
                ),
                (Some(column), Some(Some(total))) => expectation.totals.push((column, total)),
                _ => problems.add(
                    node,
                    format!("the total of {field} is not a number"),
                    "Write it with a decimal point and no grouping.",
                ),
            }
        }
        if let Some(node) = rows {
            let Inline { table, columns } =
                Inline::read(section, node, reader.model(), name, &fields)?;
            let cell = |line: usize, field: &Field, text: &String| match text.as_str() {
                label if field.name == "REQUEST" => match reader.labels.resolve(label, warehouse) {
                    Ok(request) => request.map_or(text.clone(), |id| id.to_string()),
                    Err((message, hint)) => {
                        report_line(problems, node, line, message, hint);
                        String::new()
                    }
                },
                "#" if provider.is_some() => comparable(field, ""),
                _ => comparable(field, text),
            };
            let line = |(line, cells): &(usize, Vec<String>)| {
                columns
                    .iter()
                    .zip(cells)
                    .map(|(&column, text)| cell(*line, &fields[column], text))
                    .collect()
            };
            expectation.rows = Some((columns.clone(), table.lines.iter().map(line).collect()));
        }
        Some(expectation)
    }
}
