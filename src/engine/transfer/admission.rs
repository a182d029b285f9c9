//! What a target demands of the rows that are about to be written: SIDs and unique keys.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::data::{ABSENT, Distinct, Field, Groups, KeyedTable, Rows};
use crate::engine::store::periods;
use crate::engine::transform::RowErrors;
use crate::engine::{Fault, Warehouse};
use crate::model::{Dtp, Role, SidTiming};

/// The source field that feeds a column of the target.
fn source_of(dtp: &Dtp, column: usize) -> Option<&Field> {
    dtp.transformation.groups[0][column]
        .columns()
        .first()
        .map(|&column| &*dtp.source.fields[column])
}

pub fn check_sids(warehouse: &Warehouse, dtp: &Dtp, rows: &Rows, errors: &mut RowErrors) {
    let fields = dtp
        .target
        .key_fields()
        .iter()
        .enumerate()
        .filter(|(_, field)| field.kind.is_text() && dtp.target.sids == SidTiming::Load);
    for (column, field) in fields {
        let fault = |value: i64| {
            let forbidden = warehouse.forbidden(field, value)?;
            Some((
                value,
                Fault::error(
                    source_of(dtp, column),
                    "no SID",
                    format!("{} {}", forbidden.message, forbidden.hint),
                ),
            ))
        };
        let faults: HashMap<_, _> = warehouse
            .without_sid(field, &rows.columns[column])
            .into_iter()
            .filter_map(fault)
            .collect();
        if !faults.is_empty() {
            let distinct = Distinct::of(&rows.columns[column]);
            errors.add_by_group(
                &distinct.of_row,
                &distinct.values.iter().map(|value| faults.get(value).cloned()).collect::<Vec<_>>(),
            );
        }
    }
}

/// Goes through the rows in order, because the first with a key keeps it. A row that fails, or
/// `waits` behind one that does, takes no key. `written` has the keys of the request's earlier packages.
pub fn check_keys(
    warehouse: &Warehouse,
    dtp: &Dtp,
    rows: &Rows,
    written: &KeyedTable,
    waits: impl Fn(usize, usize) -> bool,
    errors: &mut RowErrors,
) {
    let target = &dtp.target;
    let is_master = target.role() == Role::Master;
    if !target.checks_key_on_load() && !(is_master && (target.is_dated() || !dtp.duplicate_keys)) {
        return;
    }
    let keys = rows.project(0..target.identity_width());
    let groups = Groups::of(&keys);
    let keys = keys.gather(&groups.first_rows);
    let stored =
        warehouse.store(&target.name).unique_keys.find(&keys).into_iter().zip(written.find(&keys));
    let mut taken: Vec<bool> =
        stored.map(|(stored, fresh)| stored != ABSENT || fresh != ABSENT).collect();
    let periods = if target.is_dated() { periods(target, rows) } else { Vec::new() };
    let (mut covered, mut last_failed) = (BTreeMap::new(), None);
    for (row, &key) in groups.of_row.iter().enumerate() {
        if errors.get(row).is_some() || last_failed.is_some_and(|failed| waits(failed, row)) {
            last_failed = Some(row);
            continue;
        }
        let cause = match periods.get(row) {
            Some((from, to)) if from > to => {
                Some(("bad period", "has a period that ends before it starts."))
            }
            Some(_) if dtp.duplicate_keys => None,
            Some(&(from, to)) => match covered.range((key, 0)..=(key, to)).next_back() {
                Some((_, &end)) if end >= from => Some((
                    "overlap",
                    "has periods that overlap. Let the DTP handle duplicate keys if the last should win.",
                )),
                _ => covered.insert((key, from), to).and(None),
            },
            None if !std::mem::replace(&mut taken[key as usize], true) => None,
            None if is_master => Some((
                "duplicate key",
                "comes twice in this package. Let the DTP handle duplicate keys if the last should win.",
            )),
            None => Some(("duplicate key", "is there already, and the key must be unique.")),
        };
        if let Some((label, cause)) = cause {
            let message = format!(
                "In {}, {} {cause}",
                target.name,
                target.describe(rows, row, 0..target.identity_width())
            );
            let fault: Rc<Fault> =
                Fault::error(source_of(dtp, target.identity_width() - 1), label, message);
            errors.add(row, &fault);
            last_failed = Some(row);
        }
    }
}
