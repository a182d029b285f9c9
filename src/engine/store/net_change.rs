//! What incoming rows do to an active table, as one net result for each key.
//!
//! ```text
//! active   incoming   images
//! 111 50   111 70     111 -50 X
//!          222 10     111  70
//!                     222  10 N
//! ```
//!
//! Activation, compression, rollback, selective deletion and the direct-update API all come here.

use std::ops::Range;
use std::rc::Rc;

use super::{ActiveTable, Updates};
use crate::data::words::count;
use crate::data::{
    ABSENT, Aggregation, Column, Effect, Fold, Parts, RecordMode, Rows, SKIP, Sorted, counts_from,
    positions_where,
};
use crate::engine::{ChangeCause, Warehouse};
use crate::model::Object;

pub fn with_mode(rows: &Rows, mode: RecordMode) -> Rows {
    let mut rows = rows.clone();
    let length = rows.len();
    if let Some(last) = rows.columns.last_mut() {
        *last = Column::constant(mode.code(), length);
    }
    rows
}

/// The rows with the sign of every key figure turned.
pub fn negated(object: &Object, rows: &Rows) -> Rows {
    let mut rows = rows.clone();
    for (column, _) in
        rows.columns.iter_mut().zip(&object.fields).filter(|(_, field)| field.kind.is_key_figure())
    {
        *column =
            Column::from_values(&column.to_vec().iter().map(|value| -value).collect::<Vec<_>>());
    }
    rows
}

/// Rows that delete these keys.
pub fn deletions(object: &Object, keys: &Rows) -> Rows {
    let columns: Vec<Option<usize>> = (0..object.width())
        .map(|column| Some(column).filter(|_| column < object.key_width))
        .collect();
    with_mode(&keys.reshape(&columns), RecordMode::Delete)
}

/// Updates that replace whole rows.
pub fn overwriting(object: &Object) -> Updates {
    vec![Some(Aggregation::Overwrite); object.width()].into()
}

/// Rows in the order in which they take effect, sorted by key.
pub struct Incoming {
    object: Rc<Object>,
    /// One part, unless they came in key order.
    rows: Parts,
    pub sorted: Sorted,
    /// From which row on each way of updating holds.
    updates: Vec<(u32, Updates)>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub new: usize,
    pub changed: usize,
    pub removed: usize,
    pub unchanged: usize,
}

pub struct NetChange {
    /// In key order.
    pub images: Rows,
    pub tally: Tally,
    /// The first key that the active table has already, and the first that it lacks.
    pub present_key: Option<String>,
    pub absent_key: Option<String>,
}

impl Tally {
    pub fn add(&mut self, other: Tally) {
        self.new += other.new;
        self.changed += other.changed;
        self.removed += other.removed;
        self.unchanged += other.unchanged;
    }

    /// "2 new rows and 1 changed row".
    pub fn describe(self) -> String {
        let parts = [
            (self.new, "new"),
            (self.changed, "changed"),
            (self.removed, "removed"),
            (self.unchanged, "unchanged"),
        ];
        let parts = parts
            .iter()
            .filter(|part| part.0 > 0)
            .map(|(rows, how)| count(*rows, &format!("{how} row")));
        Some(crate::data::words::list(parts))
            .filter(|text| !text.is_empty())
            .unwrap_or("no change".into())
    }
}

/// Which rows of a run of keys count.
struct Survivors {
    /// For each row its key, or `SKIP` for a deletion and what came before it.
    targets: Vec<u32>,
    /// For each key, whether a deletion wipes out the active row.
    wiped: Vec<bool>,
    /// For each key, whether it exists in the end.
    alive: Vec<bool>,
    last_rows: Vec<u32>,
}

impl Incoming {
    pub fn new(object: &Rc<Object>, parts: impl IntoIterator<Item = (Rows, Updates)>) -> Incoming {
        let (mut all, mut length) = (Vec::new(), 0);
        let mut updates: Vec<(u32, Updates)> = Vec::new();
        for (part, update) in parts.into_iter().filter(|part| !part.0.is_empty()) {
            if updates.last().is_none_or(|last| last.1 != update) {
                updates.push((length, update));
            }
            length += part.len() as u32;
            all.push(part);
        }
        let sorted = Sorted::of(object.key_fields(), &Rows::concat(object.key_width, &all));
        let rows = Parts::new(if counts_from(&sorted.order, 0) {
            all
        } else {
            vec![Rows::concat(object.width(), &all)]
        });
        Incoming { object: object.clone(), rows, sorted, updates }
    }

    /// `rows` are those of the keys, in order.
    fn survivors(&self, keys: Range<usize>, rows: &Rows) -> Survivors {
        let (modes, starts) = (
            rows.columns[self.object.mode_column()].to_vec(),
            &self.sorted.starts[keys.start..=keys.end],
        );
        let last_rows = starts[1..].iter().map(|next| next - starts[0] - 1).collect();
        let (mut wiped, mut alive) = (vec![false; keys.len()], vec![false; keys.len()]);
        let mut targets = self.sorted.group_numbers(keys);
        for (target, mode) in targets.iter_mut().zip(modes).rev() {
            let key = *target as usize;
            wiped[key] |= RecordMode::removes_key(mode);
            if wiped[key] { *target = SKIP } else { alive[key] = true }
        }
        Survivors { targets, wiped, alive, last_rows }
    }

    /// The net change for a run of keys. Fails with a message if a sum overflows.
    pub fn compare(&self, keys: Range<usize>, active: &ActiveTable) -> Result<NetChange, String> {
        let object = &*self.object;
        let order = self.sorted.rows(keys.clone());
        let rows = self.rows.gather(object.width(), order);
        let survivors = self.survivors(keys, &rows);
        // Each key's last row is its result wherever every request overwrites.
        let mut new = rows.gather(&survivors.last_rows);
        let slots = active.table.find(&new);
        let present = positions_where(slots.len(), |key| slots[key] != ABSENT);
        let old = active
            .table
            .slots()
            .gather(&present.iter().map(|&key| slots[key as usize]).collect::<Vec<_>>());
        let mut changed = vec![false; present.len()];
        let mut update_of_row = Vec::new();
        for column in object.data_columns() {
            let old_values = old.columns[column].to_vec();
            if self
                .updates
                .iter()
                .any(|(_, updates)| updates[column] != Some(Aggregation::Overwrite))
            {
                if update_of_row.is_empty() {
                    let update = |&row: &u32| {
                        &self.updates[self.updates.partition_point(|update| update.0 <= row) - 1].1
                    };
                    update_of_row = order.iter().map(update).collect();
                }
                let mut fold = Fold::new(new.len());
                for (&key, &value) in present
                    .iter()
                    .zip(&old_values)
                    .filter(|(key, _)| !survivors.wiped[**key as usize])
                {
                    (fold.values[key as usize], fold.started[key as usize]) = (value, true);
                }
                let (field, values) = (&object.fields[column], &rows.columns[column]);
                let effect =
                    |row: usize| update_of_row[row][column].map_or(Effect::Keep, Effect::Apply);
                fold.add(values, &survivors.targets, field.kind.limit(), effect);
                if let Some(&key) = fold.overflows.first() {
                    let key = object.describe_key(&new, key as usize);
                    return Err(format!(
                        "The sum of {} for {key} is too large for {}.",
                        field.name, field.kind
                    ));
                }
                new.columns[column] = Column::from_values(&fold.values);
            }
            let new_values = new.columns[column].gather(&present).to_vec();
            changed
                .iter_mut()
                .zip(old_values.iter().zip(new_values))
                .for_each(|(changed, (old, new))| *changed |= *old != new);
        }
        let describe = |key: Option<usize>| key.map(|key| object.describe_key(&new, key));
        let present_key = describe(present.first().map(|&key| key as usize));
        let absent_key = describe(slots.iter().position(|&slot| slot == ABSENT));
        let (images, tally) = images(object, new, &old, &present, &changed, &survivors.alive);
        Ok(NetChange { images, tally, present_key, absent_key })
    }

    pub fn compare_all(&self, active: &ActiveTable) -> Result<NetChange, String> {
        self.compare(0..self.sorted.groups(), active)
    }
}

/// `old` and `changed` have an entry for each key in `present`; `new` and `alive` for every key.
fn images(
    object: &Object,
    new: Rows,
    old: &Rows,
    present: &[u32],
    changed: &[bool],
    alive: &[bool],
) -> (Rows, Tally) {
    if present.is_empty() && !alive.contains(&false) {
        return (with_mode(&new, RecordMode::New), Tally { new: new.len(), ..Tally::default() });
    }
    let keys = new.len() as u32;
    let (mut picks, mut modes) =
        (Vec::with_capacity(new.len() + old.len()), Vec::with_capacity(new.len() + old.len()));
    let mut emit = |row: u32, mode: RecordMode| {
        picks.push(row);
        modes.push(mode.code());
    };
    let mut tally = Tally::default();
    let mut olds = present.iter().zip(changed).zip(keys..).peekable();
    for (key, &alive) in (0..keys).zip(alive) {
        match (olds.next_if(|((present, _), _)| **present == key), alive) {
            (None, false) => {}
            (None, true) => {
                emit(key, RecordMode::New);
                tally.new += 1;
            }
            (Some((_, old)), false) => {
                emit(old, RecordMode::Reverse);
                tally.removed += 1;
            }
            (Some(((_, true), old)), true) => {
                emit(old, RecordMode::Before);
                emit(key, RecordMode::After);
                tally.changed += 1;
            }
            (Some(_), true) => tally.unchanged += 1,
        }
    }
    let mut images = Rows::concat(object.width(), [&new, &negated(object, old)]).gather(&picks);
    images.columns[object.mode_column()] = Column::from_values(&modes);
    (images, tally)
}

impl Warehouse {
    /// Replaces or, by their record mode, deletes whole active rows, past any change log.
    pub(in crate::engine) fn overwrite_active(
        &mut self,
        object: &Rc<Object>,
        parts: impl IntoIterator<Item = Rows>,
        cause: ChangeCause,
    ) -> NetChange {
        let updates = overwriting(object);
        let incoming = Incoming::new(object, parts.into_iter().map(|rows| (rows, updates.clone())));
        let change =
            incoming.compare_all(&self.store(&object.name).active).expect("only sums overflow");
        self.post(object, change.images.clone(), cause);
        change
    }
}
