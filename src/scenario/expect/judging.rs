//! Whether an expectation holds, in words for the log and for a learner.

use std::rc::Rc;

use super::Expectation;
use super::difference::{difference, first_difference};
use crate::data::words::{count, grouped, list};
use crate::data::{Aggregation, Field, Rows, decimal, is_reject};
use crate::engine::report::{Query, Report, Total};
use crate::engine::{Beat, Finish, Phase, Refusal, Status, Warehouse};
use crate::files::TextTable;
use crate::model::{TableKind, TableName};

/// What holds and what does not, each in words that follow the table's name, and the rows that differ.
#[derive(Default)]
struct Judgement {
    held: Vec<String>,
    failed: Vec<String>,
    diff: Option<TextTable>,
}

/// `ORDERS.active` as the start of a sentence.
pub fn table_words(table: &TableName) -> String {
    let owner = &table.owner;
    match table.kind {
        TableKind::Report => format!("A report on {owner}"),
        TableKind::SourceRows => owner.into(),
        kind if kind.stages_rows() || kind == TableKind::Requests => {
            format!("The {} of {owner}", kind.title())
        }
        _ => table.to_string(),
    }
}

impl Expectation {
    /// For a `.report`, what it is a report on.
    fn provider(&self) -> Option<&str> {
        (self.table.kind == TableKind::Report).then_some(&self.table.owner)
    }

    /// For a `.report`, the query by these columns.
    fn report(&self, warehouse: &Warehouse, columns: &[usize]) -> Option<Result<Report, Refusal>> {
        let query = Query::of(self.provider()?, columns.into());
        Some(warehouse.report(&Query { filter: self.selection.clone(), ..query }))
    }

    /// Some columns of the table. A report is summed by them.
    fn actual(
        &self,
        warehouse: &Warehouse,
        columns: &[usize],
    ) -> Result<(Vec<Rc<Field>>, Rows), Refusal> {
        let (fields, rows, columns) = match self.report(warehouse, columns).transpose()? {
            Some(report) => {
                let all = self
                    .provider()
                    .and_then(|name| warehouse.provider_fields(name))
                    .unwrap_or_default();
                let place = |&column: &usize| {
                    report.fields.iter().position(|field| field.name == all[column].name)
                };
                let columns = columns.iter().filter_map(place).collect();
                (report.fields, report.rows, columns)
            }
            None => {
                let table = warehouse.open_table(&self.table)?;
                (
                    table.fields.clone(),
                    self.selection.filter(&table.rows(0, usize::MAX)),
                    columns.to_vec(),
                )
            }
        };
        Ok((columns.iter().map(|&column| fields[column].clone()).collect(), rows.project(columns)))
    }

    fn length(&self, warehouse: &Warehouse) -> Result<usize, Refusal> {
        let table = warehouse.open_table(&self.table)?;
        if self.selection.is_everything() {
            return Ok(table.count);
        }
        match self.provider().and_then(|name| warehouse.provider_fields(name)) {
            Some(fields) => {
                let column =
                    |own: &Rc<Field>| fields.iter().position(|field| field.name == own.name);
                Ok(self
                    .actual(warehouse, &table.fields.iter().filter_map(column).collect::<Vec<_>>())?
                    .1
                    .len())
            }
            None => Ok(self.actual(warehouse, &[])?.1.len()),
        }
    }

    fn plain_total(&self, warehouse: &Warehouse, column: usize) -> Result<Total, Refusal> {
        let (fields, rows) = self.actual(warehouse, &[column])?;
        let sum = rows.columns[0]
            .to_vec()
            .into_iter()
            .filter(|&value| !is_reject(value))
            .map(i128::from)
            .sum();
        Ok(Total {
            field: fields[0].name.clone(),
            title: Total::title(Aggregation::Sum),
            value: decimal::format(sum, fields[0].kind.decimals()),
            unit: String::new(),
            unit_field: None,
        })
    }

    fn judge(&self, warehouse: &Warehouse) -> Result<Judgement, Refusal> {
        let (Judgement { mut held, mut failed, mut diff }, mut length) =
            (Judgement::default(), None);
        if let Some((columns, expected)) = &self.rows {
            let (fields, rows) = self.actual(warehouse, columns)?;
            length = Some(rows.len());
            diff = difference(&fields, &rows, expected, self.ordered);
            match &diff {
                None => held.push(format!("the {} listed", count(expected.len(), "row"))),
                Some(_) if self.ordered => {
                    failed.push("has other rows, or has them in another order".into())
                }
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
                false if (actual, expected) == (0, &(1..=usize::MAX)) => {
                    failed.push("has no rows".into())
                }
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
                [total] => failed.push(format!(
                    "has a total of {}, not {}",
                    total.describe(),
                    grouped(expected)
                )),
                [] => failed.push("has no total".into()),
                _ => failed.push(format!(
                    "has no single total, but {}",
                    list(totals.iter().map(Total::describe))
                )),
            }
        }
        Ok(Judgement { held, failed, diff })
    }

    /// The rows that are meant, to follow what is said of them.
    fn scope(&self) -> String {
        if self.selection.is_everything() {
            String::new()
        } else {
            format!(" (where {})", self.selection.describe())
        }
    }

    /// One thing that does not hold, as a sentence for a learner.
    pub fn objection(&self, warehouse: &Warehouse) -> Option<String> {
        match self.judge(warehouse) {
            Ok(judged) => Some(format!(
                "{}{} {}.",
                table_words(&self.table),
                self.scope(),
                judged.failed.first()?
            )),
            Err(refusal) => Some(refusal.message.to_string()),
        }
    }

    pub(in crate::scenario) fn check(&self, warehouse: &Warehouse) -> Result<Finish, Refusal> {
        let (Judgement { held, failed, diff }, table) =
            (self.judge(warehouse)?, self.table.to_string() + &self.scope());
        let legend = if diff.is_some() { " Below, - is expected and + is there." } else { "" };
        let (sentence, status) = match failed.is_empty() {
            true => (format!("As expected, {table} has {}.", list(held)), Status::Green),
            false => (
                format!("{table} is not as expected: it {}.{legend}", failed.join("; it ")),
                Status::Red,
            ),
        };
        let beat = Beat::new(Phase::Check, &self.table.owner, sentence);
        Ok(Finish { result: diff, ..beat.finish(status) })
    }
}
