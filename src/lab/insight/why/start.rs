//! The rows that a trace starts from: one row of a table, or all that make a total.

use std::rc::Rc;

use super::trace::{Place, Trace};
use crate::data::words::{count, list};
use crate::data::{Condition, PROVIDER_FIELD, Parts, Rows, Selection};
use crate::engine::report::Query;
use crate::engine::store::BatchTable;
use crate::engine::{RequestId, Warehouse};
use crate::lab::Notice;
use crate::lab::insight::rows::{find_field, positions, read_value, rows_as, shelved};
use crate::lab::view::TableId;
use crate::model::{Object, Role, TableKind};

impl Trace {
    /// Adds a lot of rows that are in no ledger entry.
    fn present(
        &mut self,
        warehouse: &Warehouse,
        place: Place,
        object: &Rc<Object>,
        name: Option<&str>,
        rows: Rows,
    ) {
        let at = warehouse.ledger().len() + self.lots.len();
        self.lot((at, place), object, name.and_then(|name| object.column(name)), &|| {
            Parts::new(vec![rows.clone()])
        });
    }

    /// Adds a lot for each of these requests of a store.
    fn stored(
        &mut self,
        warehouse: &Warehouse,
        object: &Rc<Object>,
        name: Option<&str>,
        batch_table: BatchTable,
        ids: &[RequestId],
    ) {
        let ledger = warehouse.ledger();
        for at in shelved(warehouse, ledger.len(), &object.name, batch_table, ids) {
            let rows = || rows_as(warehouse, at, object);
            self.lot((at, Place::Stored), object, name.and_then(|name| object.column(name)), &rows);
        }
    }

    pub fn of_row(
        warehouse: &Warehouse,
        table: &TableId,
        row: usize,
        column: Option<&str>,
    ) -> Result<Trace, Notice> {
        let (name, table) =
            table.open(warehouse).map_err(|refusal| Notice::of_refusal(&refusal, warehouse))?;
        if row >= table.count {
            return Err(Notice::new(
                format!("{name} has only {}.", count(table.count, "row")),
                "Positions count from 0.",
            ));
        }
        let at = column
            .map(|column| find_field(&table.fields, &name.to_string(), column))
            .transpose()?;
        let owner = name.owner.as_str();
        let model = warehouse.model();
        let shown = table.rows(row, 1);
        if name.kind == TableKind::Report {
            let is_figure = |at: &usize| table.fields[*at].kind.is_key_figure();
            let figure = at.filter(is_figure).or((0..table.fields.len()).find(is_figure));
            let figure = figure.ok_or_else(|| {
                Notice::new(format!("{name} has no key figure."), "Ask about a stored row.")
            })?;
            let others = (0..table.fields.len()).filter(|at| !is_figure(at));
            let filter: Vec<_> = others
                .map(|at| (table.fields[at].name.as_str(), shown.columns[at].get(0)))
                .collect();
            return Trace::of_cells(warehouse, owner, &table.fields[figure].name, filter);
        }
        let unstored = || {
            Notice::new(
                format!("The rows of {name} have no story."),
                "Ask about a table of a store, or an error stack.",
            )
        };
        let (mut trace, mut wanted) = (Trace::default(), 0);
        if let Some(dtp) = model.dtps.get(owner).filter(|_| name.kind == TableKind::ErrorStack) {
            let entries = warehouse.dtp_state(owner).stack.entries(dtp, row..row + 1);
            trace.present(warehouse, Place::Stack, &dtp.source, column, entries.rows);
            trace.notes.push(entries.faults[0].message.to_string());
        } else {
            let object = model.objects.get(owner).ok_or_else(unstored)?;
            let (store, own) = (warehouse.store(owner), shown.reshape(&table.object_columns));
            let batch_table = [BatchTable::Inbound, BatchTable::Changelog]
                .into_iter()
                .find(|&batch_table| store.table_kind(batch_table) == Some(name.kind));
            if let Some(batch_table) = batch_table {
                let id = shown.columns[0].get(0) as RequestId;
                wanted = row
                    - store
                        .batch_table(batch_table)
                        .range(..id)
                        .map(|own| own.1.length)
                        .sum::<usize>();
                trace.stored(warehouse, object, column, batch_table, &[id]);
            } else if object.kind.active_table() == Some(name.kind) {
                trace.present(warehouse, Place::Active, object, column, own);
            } else if matches!(
                name.kind,
                TableKind::DeltaQueue | TableKind::Setup | TableKind::Pending
            ) && own.columns.len() == object.width()
            {
                trace.present(warehouse, Place::Queue, object, column, own);
                let (queue, mut end) = (warehouse.queue(owner), 0);
                let has_row = |&unit: &usize| {
                    end += queue.units[unit].rows.len();
                    row < end
                };
                trace.lots[0].units.extend(
                    (queue.at.kept_from..queue.units.len())
                        .find(has_row)
                        .filter(|_| name.kind == TableKind::DeltaQueue),
                );
            }
        }
        trace.lots.first_mut().ok_or_else(unstored)?.wanted.push(wanted as u32);
        (trace.roots, trace.asked) = (1, Some((name.clone(), row)));
        Ok(trace)
    }

    pub fn of_total(
        warehouse: &Warehouse,
        provider: &str,
        figure: &str,
        filter: &[(String, String)],
    ) -> Result<Trace, Notice> {
        let unknown = || {
            Notice::new(
                format!("There is no provider {provider}."),
                "Name a store that a query can read.",
            )
        };
        let (fields, mut cells) =
            (warehouse.provider_fields(provider).ok_or_else(unknown)?, Vec::new());
        for (name, text) in filter {
            cells.push((
                name.as_str(),
                read_value(&fields[find_field(fields, provider, name)?], text)?,
            ));
        }
        Trace::of_cells(warehouse, provider, figure, cells)
    }

    fn of_cells(
        warehouse: &Warehouse,
        provider: &str,
        figure: &str,
        cells: Vec<(&str, i64)>,
    ) -> Result<Trace, Notice> {
        let (model, fields) =
            (warehouse.model(), warehouse.provider_fields(provider).unwrap_or_default());
        let mut query = Query::of(provider, vec![find_field(fields, provider, figure)?]);
        if !fields[query.columns[0]].kind.is_key_figure() {
            return Err(Notice::new(
                format!("{figure} is no key figure, so it has no total."),
                "Name a key figure.",
            ));
        }
        for (name, value) in cells {
            let column = find_field(fields, provider, name)?;
            query.filter.conditions.push(Condition::equal(column, &fields[column], value));
        }
        let report =
            warehouse.report(&query).map_err(|refusal| Notice::of_refusal(&refusal, warehouse))?;
        let unit = &report.totals[0].unit;
        if report.totals.len() > 1 {
            let units = list(report.totals.iter().map(|total| &total.unit));
            return Err(Notice::new(
                format!("{figure} has a total for each of {units}."),
                format!("Give a value of {}.", report.fields[0].name),
            ));
        }
        if !unit.is_empty() {
            let column = find_field(fields, provider, &report.fields[0].name)?;
            query.filter.conditions.push(Condition::equal(
                column,
                &fields[column],
                read_value(&fields[column], unit)?,
            ));
        }
        // The report has a row for each unit, and those of other units than the total's hold zero.
        let sum =
            report.rows.columns[report.fields.len() - 1].to_vec().into_iter().map(i128::from).sum();
        let mut trace = Trace::default();
        (trace.total, trace.notes) =
            (Some((sum, unit.clone())), report.notes.iter().map(ToString::to_string).collect());
        let virtual_provider = model.providers.get(provider);
        if virtual_provider.is_some_and(|own| !own.joins.is_empty())
            || query
                .filter
                .conditions
                .iter()
                .any(|condition| condition.column >= model.offers[provider].own_width)
        {
            let cause = "A total over a join, or by an attribute of master data, cannot be traced to single rows.";
            return Err(Notice::new(
                cause,
                "Ask about one of the stores, by its own characteristics.",
            ));
        }
        for object in virtual_provider
            .map_or_else(|| std::slice::from_ref(&model.objects[provider]), |own| &own.parts)
        {
            // A part that lacks a characteristic has the initial value in it.
            let (mut selection, mut takes_part) =
                (Selection::default(), object.column(figure).is_some());
            for condition in &query.filter.conditions {
                match object.column(&condition.field.name) {
                    Some(column) => {
                        selection.conditions.push(Condition { column, ..condition.clone() })
                    }
                    None if condition.field.name == PROVIDER_FIELD => {
                        takes_part &= condition.accepts(condition.field.intern(&object.name))
                    }
                    None => takes_part &= condition.accepts(0),
                }
            }
            if takes_part {
                trace.visible(warehouse, object, figure, &selection);
            }
        }
        trace.roots = trace.lots.len();
        if fields[query.columns[0]].extreme.is_some() {
            trace.keep_first_with(sum);
        }
        Ok(trace)
    }

    /// A minimum or maximum comes from one row alone.
    fn keep_first_with(&mut self, extreme: i128) {
        let mut is_found = false;
        for lot in &mut self.lots {
            let row = lot
                .wanted
                .iter()
                .copied()
                .find(|&row| !is_found && i128::from(lot.value(row)) == extreme);
            is_found |= row.is_some();
            lot.wanted = Vec::from_iter(row);
        }
    }

    /// Adds the rows that a report sees in a store.
    fn visible(
        &mut self,
        warehouse: &Warehouse,
        object: &Rc<Object>,
        figure: &str,
        selection: &Selection,
    ) {
        let (store, first) = (warehouse.store(&object.name), self.lots.len());
        self.present(warehouse, Place::Active, object, Some(figure), store.active.rows());
        if matches!(object.role(), Role::Additive | Role::Appending) {
            let end =
                warehouse.not_green_in(&object.name).next().map_or(u32::MAX, |blocker| blocker.id);
            let ids: Vec<RequestId> = store.inbound.range(..end).map(|own| *own.0).collect();
            self.stored(warehouse, object, Some(figure), BatchTable::Inbound, &ids);
        }
        for lot in &mut self.lots[first..] {
            lot.wanted = positions(
                &lot.rows.parts.iter().flat_map(|part| selection.matches(part)).collect::<Vec<_>>(),
            );
        }
    }
}
