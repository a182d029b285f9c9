//! Inside a package, rows with the same target key and record mode become one before anything is
//! written. New and before images count as after images.
//!
//! ```text
//! package     merged
//! 1 X -10     1   25    a before image adds to sums and leaves other fields alone
//! 2    5      2 D       a deletion takes the place of its key's after image
//! 1   25      1 A  3    an additive image stays a row of its own
//! 2 D
//! 1 A  3
//! ```

use super::Ruled;
use crate::data::{Aggregation, Column, Effect, Fold, Groups, RecordMode, SKIP, positions_where};
use crate::language::{Failure, Package};
use crate::model::{Dtp, Role};

pub struct Merged {
    /// A row has the record number of the first row in it.
    pub package: Package,
    /// The merged row that each row went into.
    pub targets: Vec<u32>,
}

#[inline(never)]
pub fn merge(dtp: &Dtp, ruled: &Ruled) -> Result<Merged, Failure> {
    let (target, rows, transformation) = (&dtp.target, &ruled.package.rows, &dtp.transformation);
    // A key of master data is one row where rule groups share its attributes, or where the last may win.
    // BW settles which is the last only as it writes, so an end routine sees each of them.
    let last_wins = dtp.duplicate_keys && !transformation.has_end;
    let is_kept_apart = target.role() == Role::Master
        && (target.is_dated() || !(last_wins || transformation.groups.len() > 1));
    if target.role() == Role::Appending || is_kept_apart {
        return Ok(Merged {
            package: ruled.package.clone(),
            targets: (0..rows.len() as u32).collect(),
        });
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
            let writes: Vec<bool> = transformation
                .groups
                .iter()
                .map(|rules| rules[column].update().is_some())
                .collect();
            let effect = |row: usize| match aggregation {
                _ if ruled.groups.get(row).is_some_and(|&group| !writes[usize::from(group)]) => {
                    Effect::Ignore
                }
                Aggregation::Sum => Effect::Apply(aggregation),
                _ if is_before(modes[row]) => Effect::Ignore,
                _ => Effect::Apply(aggregation),
            };
            let mut fold = Fold::new(first_rows.len());
            fold.add(&rows.columns[column], &targets, target.fields[column].kind.limit(), effect);
            if let Some(&row) = fold.overflows.first() {
                // BW adds outside the block that catches a record's errors.
                let field = &target.fields[column];
                let key = target.describe_key(&merged, row as usize);
                let message = format!(
                    "The rows with {key} add up to more than {} can hold as {}.",
                    field.name, field.kind
                );
                return Err(Failure::new("sum too large".into(), message.into()));
            }
            merged.columns[column] = Column::from_values(&fold.values);
        }
    }
    let queued = |&row: &u32| merged_mode(modes[row as usize]);
    merged.columns[target.mode_column()] =
        Column::from_values(&first_rows.iter().map(queued).collect::<Vec<_>>());
    let records = first_rows.iter().map(|&row| ruled.package.records[row as usize]).collect();
    Ok(Merged { package: Package { rows: merged, records }, targets })
}

/// The record mode of the merged row that a row with this mode goes into.
pub fn merged_mode(mode: i64) -> i64 {
    if mode > RecordMode::Before.code() { mode } else { RecordMode::After.code() }
}

/// The merged row that each row goes into, and the row that opens each merged row.
fn place(groups: Groups, modes: &[i64]) -> (Vec<u32>, Vec<u32>) {
    if groups.len() == modes.len()
        || modes.iter().all(|&mode| merged_mode(mode) == merged_mode(modes[0]))
    {
        return (groups.of_row, groups.first_rows);
    }
    let after = RecordMode::After.code() as usize;
    // For each key and record mode, its merged row so far.
    let mut open = vec![[SKIP; RecordMode::ALL.len()]; groups.len()];
    // For each merged row, the first row that counts in it, or `SKIP` once it is gone.
    let mut first_rows: Vec<u32> = Vec::new();
    let mut targets = Vec::with_capacity(modes.len());
    for ((&key, &mode), row) in groups.of_row.iter().zip(modes).zip(0..) {
        let open = &mut open[key as usize];
        let kind = merged_mode(mode) as usize;
        if RecordMode::removes_key(mode) && open[after] != SKIP {
            // The deletion takes over the after image's place, unless the key has such a deletion already.
            let replaced = std::mem::replace(&mut open[after], SKIP);
            if open[kind] == SKIP {
                open[kind] = replaced;
                first_rows[replaced as usize] = row;
            } else {
                first_rows[replaced as usize] = SKIP;
            }
        }
        if open[kind] == SKIP {
            open[kind] = first_rows.len() as u32;
            first_rows.push(row);
        }
        targets.push(open[kind]);
    }

    // Close the gaps that merged rows have left.
    let kept = positions_where(first_rows.len(), |target| first_rows[target] != SKIP);
    let mut numbers = vec![SKIP; first_rows.len()];
    kept.iter().zip(0..).for_each(|(&target, number)| numbers[target as usize] = number);
    for (target, row) in targets.iter_mut().zip(0..) {
        *target = if row < first_rows[*target as usize] { SKIP } else { numbers[*target as usize] };
    }
    (targets, kept.iter().map(|&target| first_rows[target as usize]).collect())
}
