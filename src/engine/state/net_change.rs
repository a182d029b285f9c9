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

use super::active::ActiveTable;
use super::batch::Updates;
use super::images::{negated, with_mode};
use crate::data::{
    ABSENT, Aggregation, Column, Effect, Fold, Parts, RecordMode, Rows, SKIP, Sorted, counts_from,
    positions_where,
};
use crate::message;
use crate::message::Message;
use crate::model::Object;

/// Rows in the order in which they take effect, sorted by key.
pub struct Incoming {
    object: Rc<Object>,
    /// One part, unless they came in key order.
    rows: Parts,
    pub sorted: Sorted,
    /// From which row on each way of updating holds.
    updates: Vec<(u32, Updates)>,
}

/// How many keys a change has added, changed, removed, and left as they were.
#[derive(Clone, Copy, Default)]
pub struct KeyCounts {
    pub new: usize,
    pub changed: usize,
    pub removed: usize,
    pub unchanged: usize,
}

pub struct NetChange {
    /// In key order.
    pub images: Rows,
    pub counts: KeyCounts,
    /// The first key that the active table has already, and the first that it lacks.
    pub present_key: Option<String>,
    pub absent_key: Option<String>,
}

impl KeyCounts {
    pub fn add(&mut self, other: KeyCounts) {
        self.new += other.new;
        self.changed += other.changed;
        self.removed += other.removed;
        self.unchanged += other.unchanged;
    }

    /// "2 new rows and 1 changed row".
    pub fn describe(self) -> Message {
        let parts = [
            (self.new, message!(KeysNew { rows: self.new })),
            (self.changed, message!(KeysChanged { rows: self.changed })),
            (self.removed, message!(KeysRemoved { rows: self.removed })),
            (self.unchanged, message!(KeysUnchanged { rows: self.unchanged })),
        ];
        let counts: Vec<Message> =
            parts.into_iter().filter(|(rows, _)| *rows > 0).map(|(_, part)| part).collect();
        if counts.is_empty() {
            return message!(KeysNone);
        }
        message!(KeysListed { counts })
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
        let mut all = Vec::new();
        let mut length = 0;
        let mut updates: Vec<(u32, Updates)> = Vec::new();
        for (part, update) in parts.into_iter().filter(|(part, _)| !part.is_empty()) {
            if updates.last().is_none_or(|(_, last)| *last != update) {
                updates.push((length, update));
            }
            length += part.len() as u32;
            all.push(part);
        }
        let sorted = Sorted::of(object.key_fields(), &Rows::concat(object.key_width, &all));
        // Rows that came in key order are read run by run, so they need not be copied together.
        if !counts_from(&sorted.order, 0) {
            all = vec![Rows::concat(object.width(), &all)];
        }
        Incoming { object: object.clone(), rows: Parts::new(all), sorted, updates }
    }

    /// How the request of this row updates each column.
    fn updates_of(&self, row: u32) -> &Updates {
        let later = self.updates.partition_point(|(first_row, _)| *first_row <= row);
        &self.updates[later - 1].1
    }

    fn always_overwrites(&self, column: usize) -> bool {
        self.updates.iter().all(|(_, updates)| updates[column] == Some(Aggregation::Overwrite))
    }

    /// `rows` are the incoming rows of these keys, in order.
    fn survivors(&self, keys: Range<usize>, rows: &Rows) -> Survivors {
        let modes = rows.columns[self.object.mode_column()].to_vec();
        let starts = &self.sorted.starts[keys.start..=keys.end];
        let last_rows = starts[1..].iter().map(|next| next - starts[0] - 1).collect();
        let mut wiped = vec![false; keys.len()];
        let mut alive = vec![false; keys.len()];
        let mut targets = self.sorted.group_numbers(keys);
        // Going backwards, a deletion takes out all rows of its key that are still to be visited.
        for (target, mode) in targets.iter_mut().zip(modes).rev() {
            let key = *target as usize;
            wiped[key] |= RecordMode::removes_key(mode);
            if wiped[key] { *target = SKIP } else { alive[key] = true }
        }
        Survivors { targets, wiped, alive, last_rows }
    }

    /// The net change for a run of keys. Fails with a message if a sum overflows.
    pub fn compare(&self, keys: Range<usize>, active: &ActiveTable) -> Result<NetChange, Message> {
        let object = &*self.object;
        let order = self.sorted.rows(keys.clone());
        let rows = self.rows.gather(object.width(), order);
        let survivors = self.survivors(keys, &rows);

        // Each key's last row is its result wherever every request overwrites.
        let mut new = rows.gather(&survivors.last_rows);
        let slots = active.table.find(&new);
        let present = positions_where(slots.len(), |key| slots[key] != ABSENT);
        let present_slots: Vec<u32> = present.iter().map(|&key| slots[key as usize]).collect();
        let old = active.table.slots().gather(&present_slots);

        let mut changed = vec![false; present.len()];
        let mut update_of_row = Vec::new();
        for column in object.data_columns() {
            let old_values = old.columns[column].to_vec();

            // Any other column is folded row by row, starting from the active value.
            if !self.always_overwrites(column) {
                if update_of_row.is_empty() {
                    update_of_row = order.iter().map(|&row| self.updates_of(row)).collect();
                }
                let mut fold = Fold::new(new.len());
                for (&key, &value) in present.iter().zip(&old_values) {
                    if !survivors.wiped[key as usize] {
                        fold.values[key as usize] = value;
                        fold.started[key as usize] = true;
                    }
                }
                let field = &object.fields[column];
                let effect =
                    |row: usize| update_of_row[row][column].map_or(Effect::Keep, Effect::Apply);
                fold.add(&rows.columns[column], &survivors.targets, field.kind.limit(), effect);
                if let Some(&key) = fold.overflows.first() {
                    let key = object.describe_key(&new, key as usize);
                    let kind = field.kind.to_string();
                    return Err(message!(ActiveSumOverflows { field: &field.name, key, kind }));
                }
                new.columns[column] = Column::from_values(&fold.values);
            }

            let new_values = new.columns[column].gather(&present).to_vec();
            for (changed, (old, new)) in changed.iter_mut().zip(old_values.iter().zip(new_values)) {
                *changed |= *old != new;
            }
        }

        let describe = |key: usize| object.describe_key(&new, key);
        let present_key = present.first().map(|&key| describe(key as usize));
        let absent_key = slots.iter().position(|&slot| slot == ABSENT).map(describe);
        let (images, counts) = images(object, new, &old, &present, &changed, &survivors.alive);
        Ok(NetChange { images, counts, present_key, absent_key })
    }

    pub fn compare_all(&self, active: &ActiveTable) -> Result<NetChange, Message> {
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
) -> (Rows, KeyCounts) {
    if present.is_empty() && !alive.contains(&false) {
        return (
            with_mode(&new, RecordMode::New),
            KeyCounts { new: new.len(), ..KeyCounts::default() },
        );
    }
    let keys = new.len() as u32;
    // The images are picked from the new rows followed by the negated old rows.
    let mut picks = Vec::with_capacity(new.len() + old.len());
    let mut modes = Vec::with_capacity(new.len() + old.len());
    let mut emit = |row: u32, mode: RecordMode| {
        picks.push(row);
        modes.push(mode.code());
    };
    let mut counts = KeyCounts::default();
    let mut olds = present.iter().zip(changed).zip(keys..).peekable();
    for (key, &alive) in (0..keys).zip(alive) {
        match (olds.next_if(|((present, _), _)| **present == key), alive) {
            (None, false) => {}
            (None, true) => {
                emit(key, RecordMode::New);
                counts.new += 1;
            }
            (Some((_, old)), false) => {
                emit(old, RecordMode::Reverse);
                counts.removed += 1;
            }
            (Some(((_, true), old)), true) => {
                emit(old, RecordMode::Before);
                emit(key, RecordMode::After);
                counts.changed += 1;
            }
            (Some(_), true) => counts.unchanged += 1,
        }
    }
    let mut images = Rows::concat(object.width(), [&new, &negated(object, old)]).gather(&picks);
    images.columns[object.mode_column()] = Column::from_values(&modes);
    (images, counts)
}
