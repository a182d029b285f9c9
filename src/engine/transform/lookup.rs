//! The rules that read master data or a DSO. Each distinct key is looked up once.

use std::rc::Rc;

use super::assign::{Adjustments, RowErrors, assign};
use super::time::key_dates;
use crate::data::{Column, Field, Groups, Rows};
use crate::engine::{Fault, Warehouse};
use crate::model::{Lookup, Object, Role};

pub fn read(
    warehouse: &Warehouse,
    source: &Object,
    rows: &Rows,
    lookup: &Lookup,
    to: &Field,
    errors: &mut RowErrors,
    adjustments: &mut Adjustments,
) -> Column {
    let (store, width) = (&*lookup.store, lookup.key.len());
    let part = |(&column, field): (&usize, &Rc<Field>)| {
        assign(
            &source.fields[column],
            &rows.columns[column],
            field,
            field.options.alpha && !field.shares_values(&source.fields[column]),
            errors,
            adjustments,
        )
    };
    let mut keys = Rows::new(lookup.key.iter().zip(&store.fields).map(part).collect(), rows.len());
    keys.columns.extend(
        store.is_dated().then(|| key_dates(warehouse, source, rows, &lookup.key_date, errors)),
    );
    let groups = Groups::of(&keys);
    let keys = keys.gather(&groups.first_rows);
    let (values, mut found) =
        warehouse.look_up(store, &keys, |key| keys.columns[width].get(key) as u32, lookup.value);
    if store.role() == Role::Master && found.contains(&false) {
        found = warehouse.knows(&store.fields[width - 1], &keys.project(0..width));
    }
    let absent = |key: usize| {
        let (what, label) = if store.role() == Role::Master {
            ("The master data of ", "no master data")
        } else {
            ("", "key not found")
        };
        let message = format!(
            "{what}{} has no {}, so {} cannot be read.",
            store.name,
            store.describe(&keys, key, 0..width),
            to.name
        );
        Fault::error(Some(&source.fields[lookup.key[width - 1]]), label, message)
    };
    errors.add_by_group(
        &groups.of_row,
        &(0..keys.len())
            .map(|key| (!found[key] && lookup.missing.is_none()).then(|| absent(key)))
            .collect::<Vec<_>>(),
    );
    let column = assign(
        &store.fields[lookup.value],
        &values.gather(&groups.of_row),
        to,
        false,
        errors,
        adjustments,
    );
    match lookup.missing.filter(|&missing| missing != 0 && found.contains(&false)) {
        Some(missing) => Column::from_values(
            &groups
                .of_row
                .iter()
                .enumerate()
                .map(|(row, &key)| if found[key as usize] { column.get(row) } else { missing })
                .collect::<Vec<_>>(),
        ),
        None => column,
    }
}

/// The referential integrity check on one column of rows in the target's format.
pub fn check_integrity(
    warehouse: &Warehouse,
    target: &Object,
    rows: &Rows,
    column: usize,
    source: Option<&Field>,
    errors: &mut RowErrors,
) {
    let columns: Vec<usize> = warehouse
        .model()
        .identity(&target.fields[column])
        .filter_map(|part| target.column(&part.name))
        .collect();
    let groups = Groups::of(&rows.project(columns.iter().copied()));
    let known = warehouse.knows(
        &target.fields[column],
        &rows.project(columns.iter().copied()).gather(&groups.first_rows),
    );
    let fault = |(&row, known): (&u32, bool)| {
        (!known).then(|| {
            Fault::error(
                source,
                "no master data",
                format!(
                    "{} is not in the master data. Load that first.",
                    target.describe(rows, row as usize, columns.iter().copied())
                ),
            )
        })
    };
    errors.add_by_group(
        &groups.of_row,
        &groups.first_rows.iter().zip(known).map(fault).collect::<Vec<_>>(),
    );
}
