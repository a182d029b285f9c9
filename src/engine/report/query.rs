//! Aggregates a provider's rows by the chosen characteristics.

use std::rc::Rc;

use super::scan::{Scan, Unchecked};
use super::scanned::Scanned;
use super::{Total, amount_text};
use crate::data::words::{count, list};
use crate::data::{
    Aggregation, Column, Effect, Field, Fold, Groups, NOT_ASSIGNED, Rows, Selection, Sorted,
    decimal, positions_where,
};
use crate::engine::store::SidRows;
use crate::engine::{Beat, Finish, Phase, Refusal, Status, Warehouse};
use crate::files::TextTable;
use crate::message::Message;

/// A `query` step returns at most this many rows.
const RESULT_ROWS: usize = 1000;

/// All columns are those of [`Warehouse::provider_fields`].
#[derive(Clone)]
pub struct Query {
    pub provider: String,
    pub columns: Vec<usize>,
    pub filter: Selection,
    /// The day for time-dependent attributes, as `YYYYMMDD`. Without one it is today.
    pub key_date: Option<u32>,
}

impl Query {
    pub fn of(provider: &str, columns: Vec<usize>) -> Query {
        Query { provider: provider.into(), columns, filter: Selection::default(), key_date: None }
    }

    /// A filter on a key figure is easily taken for a condition on the sums in the result.
    fn filter_notes(&self) -> impl Iterator<Item = String> {
        self.filter.conditions.iter().filter(|condition| condition.field.kind.is_key_figure()).map(|condition| {
            format!(
                "The filter on {} tests each stored row before the rows are added up, and not the sums in the result.",
                condition.field.name
            )
        })
    }
}

pub struct Report {
    /// The chosen characteristics, the units that the key figures need, then the key figures.
    pub fields: Vec<Rc<Field>>,
    pub rows: Rows,
    pub totals: Vec<Total>,
    pub notes: Vec<Message>,
    /// The stores whose join is declared 1:1, and repeats key figures all the same.
    pub wrongly_joined: Vec<String>,
    unchecked: Vec<Unchecked>,
}

/// The column with a key figure's currency or unit.
fn unit_column(fields: &[Rc<Field>], figure: usize) -> Option<usize> {
    fields.iter().position(|field| Some(&field.name) == fields[figure].options.unit.as_ref())
}

/// One row for each combination of the dimensions: those, then the key figures.
fn aggregate(
    fields: &[Rc<Field>],
    source: &Scanned,
    dimensions: &[usize],
    figures: &[usize],
) -> Result<Rows, Refusal> {
    let keys = source.rows.project(dimensions.iter().copied());
    let groups = Groups::of(&keys);
    let mut rows = keys.gather(&groups.first_rows);
    for &figure in figures {
        let counted = source.counted(figure, &groups.of_row);
        let targets = counted.as_ref().unwrap_or(&groups.of_row);
        let limit = decimal::power_of_ten(decimal::MAX_DIGITS) - 1;
        let values = &source.rows.columns[figure];
        let mut fold = Fold::new(groups.len());
        match fields[figure].aggregation() {
            // A sum has a loop of its own, which need not ask each row what to do.
            Aggregation::Sum => {
                fold.add(values, targets, limit, |_| Effect::Apply(Aggregation::Sum))
            }
            extreme => fold.add(values, targets, limit, |_| Effect::Apply(extreme)),
        }
        if !fold.overflows.is_empty() {
            let cause = format!(
                "A sum of {} has more than {} digits.",
                fields[figure].name,
                decimal::MAX_DIGITS
            );
            return Err(Refusal::new(cause, "Report by more characteristics."));
        }
        rows.columns.push(Column::from_values(&fold.values));
    }
    Ok(rows)
}

impl Warehouse {
    /// The fields that a query can use, if `name` can be queried. No technical key is among them.
    pub fn provider_fields(&self, name: &str) -> Option<&[Rc<Field>]> {
        self.model.offers.get(name).map(|offer| offer.fields.as_slice())
    }

    pub fn report(&self, query: &Query) -> Result<Report, Refusal> {
        let all = self.provider_fields(&query.provider).unwrap_or_default();
        let (figures, mut dimensions): (Vec<usize>, Vec<usize>) =
            query.columns.iter().partition(|&&column| all[column].kind.is_key_figure());
        for dimension in dimensions.clone() {
            let parents = self
                .model
                .identity(&all[dimension])
                .filter_map(|part| all.iter().position(|field| field.name == part.name));
            dimensions
                .extend(parents.filter(|parent| !dimensions.contains(parent)).collect::<Vec<_>>());
        }
        for &figure in &figures {
            dimensions.extend(unit_column(all, figure).filter(|unit| !dimensions.contains(unit)));
        }
        let mut needed = vec![false; all.len()];
        let filtered = query.filter.conditions.iter().map(|condition| &condition.column);
        dimensions.iter().chain(&figures).chain(filtered).for_each(|&column| needed[column] = true);
        let mut scan = Scan::new(self);
        scan.notes.extend(query.filter_notes());
        let mut source =
            scan.offer(&query.provider, &needed, query.key_date.unwrap_or(self.clock().date))?;
        if !query.filter.is_everything() {
            let matches = query.filter.matches(&source.rows);
            source = source.gather(&positions_where(matches.len(), |row| matches[row]));
        }

        let rows = aggregate(all, &source, &dimensions, &figures)?;
        let order = Sorted::of(
            dimensions.iter().map(|&column| &all[column]),
            &rows.project(0..dimensions.len()),
        )
        .order;
        let fields_of = |columns: &[usize]| {
            columns.iter().map(|&column| all[column].clone()).collect::<Vec<_>>()
        };
        let fields = fields_of(&[&dimensions[..], &figures].concat());
        let mut totals = Vec::new();
        if source.origins.is_empty() {
            totals = Total::of(&fields, &rows);
        } else {
            // A stored row can stand in several lines, so the lines do not add up to the total.
            for &figure in &figures {
                let unit = Vec::from_iter(unit_column(all, figure));
                let by_unit = aggregate(all, &source, &unit, &[figure])?;
                totals.extend(Total::of(&fields_of(&[&unit[..], &[figure]].concat()), &by_unit));
            }
        }
        Ok(Report {
            totals,
            fields,
            rows: rows.gather(&order),
            notes: scan.notes.into_iter().map(Message::verbatim).collect(),
            wrongly_joined: scan.wrongly_joined,
            unchecked: scan.unchecked,
        })
    }

    /// For each characteristic, how many SIDs a query has yet to draw. Fails on a forbidden value.
    pub fn sids_for(&self, report: &Report) -> Result<Vec<(String, usize)>, Refusal> {
        let mut pending = Vec::new();
        for unchecked in &report.unchecked {
            for (field, values) in unchecked.fields.iter().zip(&unchecked.rows.columns) {
                let fresh = self.without_sid(field, values);
                if let Some(forbidden) =
                    fresh.iter().find_map(|&value| self.forbidden(field, value))
                {
                    let refusal = Refusal::new(
                        format!("The query fails. {}", forbidden.message),
                        forbidden.hint,
                    );
                    return Err(forbidden.remedy.into_iter().fold(refusal, Refusal::offering));
                }
                pending.extend(
                    (unchecked.draws && !fresh.is_empty())
                        .then(|| (field.name.clone(), fresh.len())),
                );
            }
        }
        Ok(pending)
    }
}

impl Report {
    pub fn display(&self, rows: std::ops::Range<usize>) -> TextTable {
        self.text_of(
            &self.rows.slice(rows.start.min(self.rows.len())..rows.end.min(self.rows.len())),
        )
    }

    /// Some of its rows as a query shows them: `#` for a missing value, amounts with their currency's decimals.
    pub fn text_of(&self, rows: &Rows) -> TextTable {
        let mut table = TextTable::of(&self.fields, rows);
        for (column, field) in self.fields.iter().enumerate() {
            let unit =
                self.fields.iter().position(|unit| Some(&unit.name) == field.options.unit.as_ref());
            for (row, cells) in table.rows.iter_mut().enumerate() {
                let value = rows.columns[column].get(row);
                if let Some(unit) = unit {
                    cells[column] = amount_text(
                        field,
                        value.into(),
                        Some(&self.fields[unit]),
                        rows.columns[unit].get(row),
                    );
                } else if value == 0 && !field.kind.is_key_figure() {
                    cells[column] = NOT_ASSIGNED.into();
                }
            }
        }
        table
    }
}

/// A query as a step. Unlike a look at a table, it draws the SIDs that were left to reporting.
pub fn run_query(warehouse: &mut Warehouse, query: &Query) -> Result<Finish, Refusal> {
    let (name, report) = (&query.provider, warehouse.report(query)?);
    let pending = match warehouse.sids_for(&report) {
        Ok(pending) => pending,
        Err(failure) => {
            return Ok(Beat::new(Phase::Check, name, failure.message)
                .noting([failure.hint])
                .finish(Status::Red));
        }
    };
    let mut master_rows = SidRows::default();
    for unchecked in report.unchecked.iter().filter(|unchecked| unchecked.draws) {
        for (field, values) in unchecked.fields.iter().zip(&unchecked.rows.columns) {
            // `sids_for` has found no forbidden value.
            let _ = warehouse.draw_sids(field, values, "reporting");
        }
        master_rows.create(warehouse, &unchecked.fields, &unchecked.rows);
    }
    let totals = list(report.totals.iter().map(Total::describe));
    let totals = if totals.is_empty() { totals } else { format!(", totalling {totals}") };
    let drawn =
        list(pending.iter().map(|(field, sids)| format!("{} for {field}", count(*sids, "SID"))));
    let beat = Beat::new(
        Phase::Read,
        name,
        format!("The query on {name} gives {}{totals}.", count(report.rows.len(), "row")),
    )
    .noting(
        (!pending.is_empty())
            .then(|| format!("SIDs were left to reporting, so the query draws {drawn} first.")),
    )
    .noting(master_rows.notes())
    .noting(report.notes.iter().cloned());
    Ok(Finish { result: Some(report.display(0..RESULT_ROWS)), ..beat.finish(Status::Green) })
}
