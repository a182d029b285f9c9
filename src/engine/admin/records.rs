//! Changes to single rows of a store: selective deletion, and editing the PSA.
//!
//! Their selections are on a store's columns followed by `REQUEST`, `PACKAGE` and `RECORD`.

use std::rc::Rc;

use crate::data::words::{count, list, quoted};
use crate::data::{Column, Condition, Field, Rows, Selection, positions_where};
use crate::engine::store::{Batch, BatchTable, StoredPackage, deletions};
use crate::engine::tables::with_technical_key;
use crate::engine::{
    Beat, ChangeCause, Finish, MarkKind, Marked, Phase, Refusal, Remedy, RequestId, Status,
    Warehouse,
};
use crate::model::{Object, Role, TableKind};

/// The inbound requests that have matching rows, with `change` applied to their packages, and
/// the number of those rows.
fn rewritten(
    warehouse: &Warehouse,
    object: &Object,
    selection: &Selection,
    change: impl Fn(&StoredPackage, &[bool]) -> StoredPackage,
) -> (Vec<(RequestId, Rc<Batch>)>, usize) {
    let (mut batches, mut total) = (Vec::new(), 0);
    for (&id, batch) in &warehouse.store(&object.name).inbound {
        let matches = |(package, number): (&StoredPackage, usize)| {
            selection.matches(&with_technical_key(id, number, package, 0..package.rows.len()))
        };
        let matches: Vec<Vec<bool>> = batch.packages.iter().zip(1..).map(matches).collect();
        let rows = matches.iter().flatten().filter(|&&matches| matches).count();
        if rows > 0 {
            let packages = batch
                .packages
                .iter()
                .zip(&matches)
                .map(|(package, matches)| change(package, matches));
            batches.push((id, Batch::of_packages(packages.collect(), batch.updates.clone())));
            total += rows;
        }
    }
    (batches, total)
}

impl Warehouse {
    /// The request, package and record of each inbound row that a selection means.
    pub fn selected_records<'a>(
        &'a self,
        object: &Object,
        selection: &'a Selection,
    ) -> impl Iterator<Item = (RequestId, usize, usize)> + use<'a> {
        let batches = self.store(&object.name).inbound.iter();
        let packages = batches.flat_map(|(&id, batch)| {
            batch.packages.iter().zip(1..).map(move |package| (id, package))
        });
        packages.flat_map(move |(id, (package, number))| {
            let rows =
                selection.filter(&with_technical_key(id, number, package, 0..package.rows.len()));
            let records = rows.columns.last().map(Column::to_vec).unwrap_or_default();
            records.into_iter().map(move |record| (id, number, record as usize))
        })
    }
}

pub fn delete_rows(
    warehouse: &mut Warehouse,
    object: &Rc<Object>,
    selection: &Selection,
) -> Result<Finish, Refusal> {
    let (name, kind, store) = (&object.name, object.kind, warehouse.store(&object.name));
    if kind == crate::model::ObjectKind::SourceTable {
        return Err(Refusal::new(
            format!("{name} is in the source system."),
            "Use `remove` there.",
        ));
    }
    if let Some(figure) = selection
        .conditions
        .iter()
        .find(|on| on.column < object.width() && on.field.kind.is_key_figure())
    {
        return Err(Refusal::new(
            format!(
                "{} is a key figure, and a deletion selects by characteristics.",
                figure.field.name
            ),
            "Select by the key.",
        ));
    }
    if let Some(period) = selection
        .conditions
        .iter()
        .find(|on| object.role() == Role::Master && on.column >= object.identity_width())
    {
        return Err(Refusal::new(
            format!(
                "{} is not in the key of {name}, and master data is deleted by key.",
                period.field.name
            ),
            "Select by the key.",
        ));
    }
    if let Some(waiting) = store.inbound.keys().next().filter(|_| kind.has_changelog()) {
        let cause = format!(
            "Request {waiting} is not activated yet, and selective deletion needs all data active."
        );
        return Err(Refusal::new(cause, format!("Activate {name} first."))
            .offering(Remedy::Activate(name.clone())));
    }
    // Active rows have no request: theirs count as 0, as in a cube's E table.
    let active = store.active.rows();
    let technical: Vec<Option<usize>> = (0..object.width()).map(Some).chain([None; 3]).collect();
    let doomed = selection.filter(&active.reshape(&technical));
    drop(active);
    let without = |package: &StoredPackage, matches: &[bool]| {
        package.keeping(&positions_where(matches.len(), |row| !matches[row]))
    };
    let (batches, inbound) = rewritten(warehouse, object, selection, without);
    for (id, batch) in batches {
        warehouse.put_batch(name, BatchTable::Inbound, id, Some(batch));
    }
    warehouse.overwrite_active(object, [deletions(object, &doomed)], ChangeCause::Deletion);
    let actor = if object.role() == Role::Direct { "The API" } else { "Selective deletion" };
    let which = if selection.is_everything() {
        String::new()
    } else {
        format!(" ({})", selection.describe())
    };
    let sentence =
        format!("{actor} removes {} from {name}{which}.", count(inbound + doomed.len(), "row"));
    let targets = list(warehouse.model.deltas_from(name).map(|dtp| &dtp.target.name));
    let unlogged = "The change log is not touched. If such a key comes again, it is logged as new.";
    Ok(Beat::new(Phase::Write, name, sentence)
        .noting(kind.has_changelog().then_some(unlogged))
        .noting(
            (!targets.is_empty()).then(|| format!("No delta carries this deletion to {targets}.")),
        )
        .marking(name, kind.inbound_table(), MarkKind::Removed, Marked::Gone(inbound))
        .marking(name, kind.active_table(), MarkKind::Removed, Marked::Gone(doomed.len()))
        .finish(Status::Green))
}

pub fn edit_psa(
    warehouse: &mut Warehouse,
    object: &Object,
    selection: &Selection,
    values: &[(usize, i64)],
) -> Result<Finish, Refusal> {
    let name = &object.name;
    if object.role() != Role::Source {
        let cause =
            format!("{name} is {}, and only a PSA can be edited.", object.kind.with_article());
        return Err(Refusal::new(cause, "Correct the row in the PSA, and load it again."));
    }
    let edited = |package: &StoredPackage, matches: &[bool]| {
        let (mut package, rows) =
            (package.clone(), positions_where(matches.len(), |row| matches[row]));
        for &(column, value) in values {
            package.rows.columns[column].scatter(&rows, &Column::constant(value, rows.len()));
        }
        package
    };
    let (batches, rows) = rewritten(warehouse, object, selection, edited);
    if rows == 0 {
        return Err(Refusal::new(
            format!("No row in the PSA of {name} has {}.", selection.describe()),
            "There is nothing to edit.",
        ));
    }
    let has_rejects =
        |batch: &Batch| batch.parts().flat_map(|rows: &Rows| &rows.columns).any(Field::has_rejects);
    let (mut notes, ids) = (Vec::new(), batches.iter().map(|batch| batch.0).collect());
    for (id, batch) in batches {
        if let Some(holder) = warehouse.holders(id).first() {
            let cause = format!(
                "{} has fetched request {id} already, as its request {}, and would not get the edit.",
                holder.object, holder.id
            );
            let hint = format!("Delete request {} from {} first.", holder.id, holder.object);
            return Err(Refusal::new(cause, hint).offering(Remedy::DeleteRequest(holder.id)));
        }
        if has_rejects(&warehouse.store(name).inbound[&id]) && !has_rejects(&batch) {
            warehouse.set_status(id, Status::Green);
            notes.push(format!("Request {id} has no bad value left, and is green."));
        }
        warehouse.put_batch(name, BatchTable::Inbound, id, Some(batch));
        warehouse.mark_edited(id);
        warehouse.annotate(id, "Edited in the PSA.".into());
    }
    let conditions = values
        .iter()
        .map(|&(column, value)| Condition::equal(column, &object.fields[column], value))
        .collect();
    let described = values.iter().map(|&(column, value)| {
        format!(
            "{} becomes {}",
            object.fields[column].name,
            quoted(&object.fields[column].format(value))
        )
    });
    let sentence = format!("In {} of the PSA, {}.", count(rows, "row"), list(described));
    let marked = Marked::Requests(ids, Selection { conditions });
    Ok(Beat::new(Phase::Write, name, sentence)
        .noting(notes)
        .marking(name, Some(TableKind::Psa), MarkKind::Written, marked)
        .finish(Status::Green))
}
