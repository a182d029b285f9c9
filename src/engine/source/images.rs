//! From a change in a source table to the images that a delta process delivers.
//!
//! | change | ABR      | AIM, AIE | AIMD, SLT | ADD            |
//! |--------|----------|----------|-----------|----------------|
//! | new    | N        | blank    | blank     | A              |
//! | change | X, blank | blank    | blank     | A, difference  |
//! | delete | R        |          | D         | A, negated     |

use crate::data::{Column, RecordMode, Rows, positions_where};
use crate::engine::store::{deletions, with_mode};
use crate::model::{DeltaProcess, Extractor, Object};

/// What a change log of the source table becomes. Where rows are read late, that is only their keys.
pub(super) fn captured(extractor: &Extractor, images: &Rows) -> Rows {
    let table = &extractor.table;
    match extractor.process {
        DeltaProcess::Aie | DeltaProcess::Slt => {
            return table.keys(&after_images(table, images, true));
        }
        DeltaProcess::Aim => after_images(table, images, false),
        DeltaProcess::Aimd => after_images(table, images, true),
        DeltaProcess::Add => differences(table, images),
        DeltaProcess::Abr | DeltaProcess::Full => images.clone(),
    }
    .reshape(&extractor.columns)
}

/// Images of a change log as after images and, if asked for, deletions that have only their key.
fn after_images(table: &Object, images: &Rows, with_deletions: bool) -> Rows {
    let modes = images.columns[table.mode_column()].to_vec();
    let mut rows = with_mode(
        &images.gather(&positions_where(modes.len(), |row| modes[row] < RecordMode::Before.code())),
        RecordMode::After,
    );
    rows.append(&deletions(
        table,
        &images.gather(&positions_where(modes.len(), |row| {
            with_deletions && RecordMode::removes_key(modes[row])
        })),
    ));
    rows
}

/// A before and an after image become their difference, unless a characteristic has changed.
fn differences(table: &Object, images: &Rows) -> Rows {
    let (modes, is_figure) = (images.columns[table.mode_column()].to_vec(), |column: usize| {
        table.fields[column].kind.is_key_figure()
    });
    let fits = |row: usize, column: usize| match (
        images.columns[column].get(row),
        images.columns[column].get(row + 1),
    ) {
        (old, new) if is_figure(column) => (old + new).abs() <= table.fields[column].kind.limit(),
        (old, new) => old == new || table.timestamp == Some(column),
    };
    let joins = |row: usize| {
        modes[row] == RecordMode::Before.code()
            && table.data_columns().all(|column| fits(row, column))
    };
    let kept = positions_where(modes.len(), |row| !joins(row));
    let mut rows = with_mode(&images.gather(&kept), RecordMode::Additive);
    for column in table.data_columns().filter(|&column| is_figure(column)) {
        let value = |&row: &u32| {
            images.columns[column].get(row as usize)
                + (row as usize)
                    .checked_sub(1)
                    .filter(|&before| joins(before))
                    .map_or(0, |before| images.columns[column].get(before))
        };
        rows.columns[column] = Column::from_values(&kept.iter().map(value).collect::<Vec<_>>());
    }
    rows
}
