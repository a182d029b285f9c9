//! From a change in a source table to the images that a delta process delivers.
//!
//! | change | ABR      | AIM, AIE | AIMD, SLT | ADD            |
//! |--------|----------|----------|-----------|----------------|
//! | new    | N        | blank    | blank     | A              |
//! | change | X, blank | blank    | blank     | A, difference  |
//! | delete | R        |          | D         | A, negated     |

use crate::data::{Column, RecordMode, Rows, positions_where};
use crate::engine::state::{deletions, with_mode};
use crate::model::{DeltaProcess, Extractor, Object};

/// What a change log of the source table becomes. Where rows are read late, that is only their
/// keys.
pub(super) fn captured(extractor: &Extractor, images: &Rows) -> Rows {
    let table = &extractor.table;
    let delivered = |rows: &Rows| rows.reshape(&extractor.columns);
    match extractor.process {
        DeltaProcess::Aie | DeltaProcess::Slt => table.keys(&after_images(table, images, true)),
        DeltaProcess::Aim => delivered(&after_images(table, images, false)),
        DeltaProcess::Aimd => delivered(&after_images(table, images, true)),
        DeltaProcess::Add => delivered(&differences(table, images)),
        DeltaProcess::Abr | DeltaProcess::Full => delivered(images),
    }
}

/// Images of a change log as after images and, if asked for, deletions that have only their key.
fn after_images(table: &Object, images: &Rows, with_deletions: bool) -> Rows {
    let modes = images.columns[table.mode_column()].to_vec();
    let after = positions_where(modes.len(), |row| modes[row] < RecordMode::Before.code());
    let mut rows = with_mode(&images.gather(&after), RecordMode::After);
    if with_deletions {
        let removed = positions_where(modes.len(), |row| RecordMode::removes_key(modes[row]));
        rows.append(&deletions(table, &images.gather(&removed)));
    }
    rows
}

/// A before and an after image become their difference, unless a characteristic has changed.
fn differences(table: &Object, images: &Rows) -> Rows {
    let modes = images.columns[table.mode_column()].to_vec();
    let is_figure = |column: usize| table.fields[column].kind.is_key_figure();
    let can_join = |before: usize, column: usize| {
        let old = images.columns[column].get(before);
        let new = images.columns[column].get(before + 1);
        if is_figure(column) {
            (old + new).abs() <= table.fields[column].kind.limit()
        } else {
            old == new || table.timestamp == Some(column)
        }
    };
    let joins_next = |row: usize| {
        modes[row] == RecordMode::Before.code()
            && table.data_columns().all(|column| can_join(row, column))
    };

    // The figures of a before image are negated, so adding them gives the difference.
    let kept = positions_where(modes.len(), |row| !joins_next(row));
    let mut rows = with_mode(&images.gather(&kept), RecordMode::Additive);
    for column in table.data_columns().filter(|&column| is_figure(column)) {
        let figures = &images.columns[column];
        let difference = |&row: &u32| {
            let before = (row as usize).checked_sub(1).filter(|&before| joins_next(before));
            figures.get(row as usize) + before.map_or(0, |before| figures.get(before))
        };
        rows.columns[column] =
            Column::from_values(&kept.iter().map(difference).collect::<Vec<_>>());
    }
    rows
}
