//! An `expect` step: compares a table with the rows, count and totals that it should have.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::StepReader;
use super::rows::{Inline, report_line};
use crate::data::words::{count, grouped, list, quoted};
use crate::data::{Field, Rows, Selection, decimal, is_reject};
use crate::engine::report::{Query, Report, Total};
use crate::engine::{Beat, Finish, Phase, Refusal, Status, Warehouse};
use crate::files::TextTable;
use crate::model::{Node, ObjectKind, Section, Value};

/// A diff shows at most this many rows.
const DIFF_ROWS: usize = 40;

pub struct Expectation {
    table: String,
    /// Columns of the table, and the rows in their comparable spelling.
    rows: Option<(Vec<usize>, Vec<Vec<String>>)>,
    ordered: bool,
    /// Only these rows count.
    selection: Selection,
    count: Option<RangeInclusive<usize>>,
    totals: Vec<(usize, String)>,
}

/// What holds and what does not, each in words that follow the table's name, and the rows that differ.
#[derive(Default)]
struct Judgement {
    held: Vec<String>,
    failed: Vec<String>,
    diff: Option<TextTable>,
}

/// `ORDERS.active` as the start of a sentence.
pub fn table_words(table: &str) -> String {
    match table.split_once('.').unwrap_or((table, "")) {
        (owner, "report") => format!("A report on {owner}"),
        (owner, "requests") => format!("The request list of {owner}"),
        (owner, "rows") => owner.into(),
        (owner, part @ ("psa" | "queue" | "inbound" | "active" | "changelog" | "f" | "e" | "odq" | "errors")) => {
            format!("The {} of {owner}", ObjectKind::table_title(part))
        }
        _ => table.into(),
    }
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

/// One spelling for each value, so that `50` equals `50.000` and `7` equals `000007`.
fn comparable(field: &Field, text: &str) -> String {
    let spelled = match field.kind.is_key_figure() {
        true => decimal::normalize(text.trim()),
        false => field.parse(text).ok().map(|value| field.format(value)),
    };
    spelled.unwrap_or_else(|| text.into())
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
        let provider = name.strip_suffix(".report").and_then(|owner| warehouse.provider_fields(owner));
        let fields = match provider {
            Some(fields) => fields.to_vec(),
            None if reader.model().is_unsound(name.split('.').next()?) => return None,
            None => {
                warehouse
                    .table(name)
                    .map_err(|unknown| problems.add(node, format!("there is no table {}", quoted(name)), unknown.hint))
                    .ok()?
                    .fields
            }
        };
        let selection = conditions.map(|node| reader.selection(node, &fields, name)).unwrap_or_default();
        let mut expectation =
            Expectation { table: name.into(), rows: None, selection, ordered, count, totals: Vec::new() };
        for (field, node) in totals {
            let figures = || fields.iter().filter(|field| field.kind.is_key_figure());
            let column = fields.iter().position(|known| known.name == *field && known.kind.is_key_figure());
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
            let Inline { table, columns } = Inline::read(section, node, reader.model(), name, &fields)?;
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
                columns.iter().zip(cells).map(|(&column, text)| cell(*line, &fields[column], text)).collect()
            };
            expectation.rows = Some((columns.clone(), table.lines.iter().map(line).collect()));
        }
        Some(expectation)
    }

    /// For a `.report`, the query by these columns.
    fn report(&self, warehouse: &Warehouse, columns: &[usize]) -> Option<Result<Report, Refusal>> {
        let query = Query::of(self.table.strip_suffix(".report")?, columns.into());
        Some(warehouse.report(&Query { filter: self.selection.clone(), ..query }))
    }

    /// Some columns of the table. A report is summed by them.
    fn actual(&self, warehouse: &Warehouse, columns: &[usize]) -> Result<(Vec<Rc<Field>>, Rows), Refusal> {
        let (fields, rows, columns) = match self.report(warehouse, columns).transpose()? {
            Some(report) => {
                let all = warehouse.provider_fields(self.table.trim_end_matches(".report")).unwrap_or_default();
                let place = |&column: &usize| report.fields.iter().position(|field| field.name == all[column].name);
                let columns = columns.iter().filter_map(place).collect();
                (report.fields, report.rows, columns)
            }
            None => {
                let table = warehouse.table(&self.table)?;
                (table.fields.clone(), self.selection.filter(&table.rows(0, usize::MAX)), columns.to_vec())
            }
        };
        Ok((columns.iter().map(|&column| fields[column].clone()).collect(), rows.project(columns)))
    }

    fn length(&self, warehouse: &Warehouse) -> Result<usize, Refusal> {
        let table = warehouse.table(&self.table)?;
        if self.selection.is_everything() {
            return Ok(table.count);
        }
        match warehouse
            .provider_fields(self.table.trim_end_matches(".report"))
            .filter(|_| self.table.ends_with(".report"))
        {
            Some(fields) => {
                let column = |own: &Rc<Field>| fields.iter().position(|field| field.name == own.name);
                Ok(self.actual(warehouse, &table.fields.iter().filter_map(column).collect::<Vec<_>>())?.1.len())
            }
            None => Ok(self.actual(warehouse, &[])?.1.len()),
        }
    }

    fn judge(&self, warehouse: &Warehouse) -> Result<Judgement, Refusal> {
        let (Judgement { mut held, mut failed, mut diff }, mut length) = (Judgement::default(), None);
        if let Some((columns, expected)) = &self.rows {
            let (fields, rows) = self.actual(warehouse, columns)?;
            length = Some(rows.len());
            diff = difference(&fields, &rows, expected, self.ordered);
            match &diff {
                None => held.push(format!("the {} listed", count(expected.len(), "row"))),
                Some(_) if self.ordered => failed.push("has other rows, or has them in another order".into()),
                Some(_) if rows.is_empty() => failed.push("has no rows".into()),
                Some(diff) => failed.push(first_difference(diff)),
            }
        }
        if let Some(expected) = &self.count {
            let actual = length.map_or_else(|| self.length(warehouse), Ok)?;
            let wanted = match (*expected.start(), *expected.end()) {
                (from, to) if from == to => grouped(from),
                (from, usize::MAX) => format!("{} or more", grouped(from)),
                (from, to) => format!("{} to {}", grouped(from), grouped(to)),
            };
            match expected.contains(&actual) {
                true => held.push(count(actual, "row")),
                false => failed.push(format!("has {}, not {wanted}", count(actual, "row"))),
            }
        }
        for (column, expected) in &self.totals {
            let totals = match self.report(warehouse, &[*column]).transpose()? {
                Some(report) => report.totals,
                None => vec![self.plain_total(warehouse, *column)?],
            };
            match totals.as_slice() {
                [total] if decimal::normalize(&total.value).as_ref() == Some(expected) => {
                    held.push(format!("a total of {}", total.describe()))
                }
                [total] => failed.push(format!("has a total of {}, not {}", total.describe(), grouped(expected))),
                [] => failed.push("has no total".into()),
                _ => failed.push(format!("has no single total, but {}", list(totals.iter().map(Total::describe)))),
            }
        }
        Ok(Judgement { held, failed, diff })
    }

    /// The rows that are meant, to follow what is said of them.
    fn scope(&self) -> String {
        if self.selection.is_everything() { String::new() } else { format!(" (where {})", self.selection.describe()) }
    }

    /// One thing that does not hold, as a sentence for a learner.
    pub fn objection(&self, warehouse: &Warehouse) -> Option<String> {
        match self.judge(warehouse) {
            Ok(judged) => Some(format!("{}{} {}.", table_words(&self.table), self.scope(), judged.failed.first()?)),
            Err(refusal) => Some(refusal.cause),
        }
    }

    pub(super) fn check(&self, warehouse: &Warehouse) -> Result<Finish, Refusal> {
        let (Judgement { held, failed, diff }, table) = (self.judge(warehouse)?, self.table.clone() + &self.scope());
        let legend = if diff.is_some() { " Below, - is expected and + is there." } else { "" };
        let (sentence, status) = match failed.is_empty() {
            true => (format!("As expected, {table} has {}.", list(held)), Status::Green),
            false => (format!("{table} is not as expected: it {}.{legend}", failed.join("; it ")), Status::Red),
        };
        let beat = Beat::new(Phase::Check, self.table.split('.').next().unwrap_or_default(), sentence);
        Ok(Finish { result: diff, ..beat.finish(status) })
    }

    fn plain_total(&self, warehouse: &Warehouse, column: usize) -> Result<Total, Refusal> {
        let (fields, rows) = self.actual(warehouse, &[column])?;
        let sum = rows.columns[0].to_vec().into_iter().filter(|&value| !is_reject(value)).map(i128::from).sum();
        Ok(Total {
            field: fields[0].name.clone(),
            value: decimal::format(sum, fields[0].kind.decimals()),
            unit: String::new(),
            unit_field: None,
        })
    }
}

/// The first row that is surplus, or else the first that is missing.
fn first_difference(diff: &TextTable) -> String {
    let row = diff.rows.iter().find(|row| row[0] == "+").unwrap_or(&diff.rows[0]);
    let cell = |(name, cell): (&String, &String)| format!("{name} {}", if cell.is_empty() { "blank" } else { cell });
    let cells = list(diff.columns.iter().zip(row).skip(1).map(cell));
    if row[0] == "+" { format!("should not have the row with {cells}") } else { format!("lacks a row with {cells}") }
}

/// The rows that are missing (`-`) or surplus (`+`), if there are any.
fn difference(fields: &[Rc<Field>], rows: &Rows, expected: &[Vec<String>], ordered: bool) -> Option<TextTable> {
    let actual = |row: usize| -> Vec<String> {
        let cell = |(field, column): (&Rc<Field>, &crate::data::Column)| match (
            field.kind.is_key_figure(),
            field.format(column.get(row)),
        ) {
            (true, text) if !is_reject(column.get(row)) => comparable(field, &text),
            (_, text) => text,
        };
        fields.iter().zip(&rows.columns).map(cell).collect()
    };
    let signed = |sign: &str, cells: &[String]| [&[sign.to_owned()], cells].concat();
    let mut lines = Vec::new();
    if ordered {
        for row in (0..rows.len().max(expected.len()))
            .filter(|&row| row >= rows.len() || expected.get(row) != Some(&actual(row)))
            .take(DIFF_ROWS / 2)
        {
            lines.extend(expected.get(row).map(|cells| signed(&format!("- row {}", row + 1), cells)));
            lines.extend((row < rows.len()).then(|| signed(&format!("+ row {}", row + 1), &actual(row))));
        }
    } else {
        let mut wanted: HashMap<&[String], usize> = HashMap::new();
        expected.iter().for_each(|cells| *wanted.entry(cells).or_default() += 1);
        let mut take =
            |cells: &[String]| wanted.get_mut(cells).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        let mut surplus = Vec::new();
        for cells in (0..rows.len()).map(actual).filter(|cells| !take(cells)) {
            surplus.extend((surplus.len() < DIFF_ROWS / 2).then(|| signed("+", &cells)));
        }
        lines.extend(expected.iter().filter(|cells| take(cells)).take(DIFF_ROWS / 2).map(|cells| signed("-", cells)));
        lines.extend(surplus);
    }
    let header = TextTable::of(fields, &rows.slice(0..0));
    (!lines.is_empty()).then(|| TextTable {
        columns: signed("", &header.columns),
        numeric: [vec![false], header.numeric].concat(),
        rows: lines,
    })
}
