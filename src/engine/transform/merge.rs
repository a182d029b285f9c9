//! Inside a package, rows with the same target key become one before anything is written.
//!
//! ```text
//! package     merged
//! 1 X -10     1   25    a before image adds to sums and leaves other fields alone
//! 2    5      2 D       a deletion replaces its key's rows so far
//! 1   25
//! 2 D
//! ```

use super::Ruled;
use crate::data::{Aggregation, Column, Effect, Fold, Groups, RecordMode, SKIP, positions_where};
use crate::language::Package;
use crate::model::{Dtp, Role};

/// The rows that make up a sum which its column cannot hold.
pub struct Overflow {
    pub column: usize,
    pub rows: Vec<u32>,
}

pub struct Merged {
    /// A row has the record number of the first row in it.
    pub package: Package,
    /// The merged row that each row went into.
    pub targets: Vec<u32>,
}

#[inline(never)]
pub fn merge(dtp: &Dtp, ruled: &Ruled) -> Result<Merged, Overflow> {
    let (target, rows, transformation) = (&dtp.target, &ruled.package.rows, &dtp.transformation);
    // Without the DTP's leave, a key of master data comes twice only from two rule groups.
    let is_kept_apart = target.role() == Role::Master
        && (target.is_dated() || !(dtp.duplicate_keys || transformation.groups.len() > 1));
    if target.role() == Role::Appending || is_kept_apart {
        return Ok(Merged { package: ruled.package.clone(), targets: (0..rows.len() as u32).collect() });
    }
    let (groups, modes) = (Groups::of(&target.keys(rows)), &rows.columns[target.mode_column()]);
    if groups.len() == rows.len() && modes.is_all(RecordMode::After.code()) {
        return Ok(Merged { package: ruled.package.clone(), targets: groups.of_row });
    }
    let modes = modes.to_vec();
    let (targets, first_rows) = place(groups, &modes);
    let is_before = |mode: i64| mode == RecordMode::Before.code();
    let mut merged = rows.gather(&first_rows);
    if first_rows.len() < rows.len() || modes.iter().copied().any(is_before) {
        for column in target.data_columns() {
            let Some(aggregation) = transformation.updates[column] else { continue };
            let writes: Vec<bool> =
                transformation.groups.iter().map(|rules| rules[column].update().is_some()).collect();
            let effect = |row: usize| match aggregation {
                _ if ruled.groups.get(row).is_some_and(|&group| !writes[usize::from(group)]) => Effect::Ignore,
                Aggregation::Sum => Effect::Apply(aggregation),
                _ if is_before(modes[row]) => Effect::Ignore,
                _ => Effect::Apply(aggregation),
            };
            let mut fold = Fold::new(first_rows.len());
            fold.add(&rows.columns[column], &targets, target.fields[column].kind.limit(), effect);
            if !fold.overflows.is_empty() {
                fold.overflows.sort_unstable();
                let overflows = |row: usize| fold.overflows.binary_search(&targets[row]).is_ok();
                return Err(Overflow { column, rows: positions_where(rows.len(), overflows) });
            }
            merged.columns[column] = Column::from_values(&fold.values);
        }
    }
    let queued = |&row: &u32| Some(modes[row as usize]).filter(|&mode| mode > RecordMode::Before.code()).unwrap_or(0);
    merged.columns[target.mode_column()] = Column::from_values(&first_rows.iter().map(queued).collect::<Vec<_>>());
    let records = first_rows.iter().map(|&row| ruled.package.records[row as usize]).collect();
    Ok(Merged { package: Package { rows: merged, records }, targets })
}

/// The merged row that each row goes into, and the row that opens each merged row.
fn place(groups: Groups, modes: &[i64]) -> (Vec<u32>, Vec<u32>) {
    if groups.len() == modes.len() || !modes.iter().copied().any(RecordMode::removes_key) {
        return (groups.of_row, groups.first_rows);
    }
    let mut last_deletion = vec![0; groups.len()];
    for row in positions_where(modes.len(), |row| RecordMode::removes_key(modes[row])) {
        last_deletion[groups.of_row[row as usize] as usize] = row;
    }
    let (mut open, mut first_rows) = (vec![SKIP; groups.len()], Vec::new());
    let mut target = |(&group, row): (&u32, u32)| {
        let open = &mut open[group as usize];
        if row < last_deletion[group as usize] {
            return SKIP;
        }
        if *open != SKIP {
            return *open;
        }
        first_rows.push(row);
        let target = first_rows.len() as u32 - 1;
        if !RecordMode::removes_key(modes[row as usize]) {
            *open = target;
        }
        target
    };
    (groups.of_row.iter().zip(0..).map(&mut target).collect(), first_rows)
}
