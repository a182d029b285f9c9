//! The slots of an active table in the order of their keys. It is brought up to date when someone
//! reads it, and then only the rows that came since are sorted.

use crate::data::{KeyedTable, Moves, Rows, Sorted, positions_where};
use crate::model::Object;

/// New rows are sorted into the others if those are at least this many times as many.
const MERGE_SHARE: usize = 8;

#[derive(Clone, Default)]
pub(super) struct KeyOrder {
    /// It may lack some slots.
    slots: Vec<u32>,
    /// Slots that have lost the key by which they were sorted.
    stale: Vec<u32>,
}

impl KeyOrder {
    /// Notes a change that inserted these rows, which are in key order.
    pub fn follow(&mut self, object: &Object, table: &KeyedTable, moves: &Moves, inserted: &Rows) {
        self.forget(moves.freed.iter().copied());
        let is_complete = self.stale.is_empty() && self.slots.len() + inserted.len() == table.len();
        let come_last = |&last: &u32| {
            table.slots().compare(last as usize, inserted, 0, object.key_fields()).is_lt()
        };
        if is_complete
            && moves.reused.is_empty()
            && !inserted.is_empty()
            && self.slots.last().is_none_or(come_last)
        {
            self.slots.extend(moves.length as u32..table.slots().len() as u32);
        }
    }

    /// Notes that these slots no longer hold their keys.
    pub fn forget(&mut self, slots: impl Iterator<Item = u32>) {
        self.stale.extend(slots);
        if self.stale.len() >= self.slots.len() {
            *self = KeyOrder::default();
        }
    }

    pub fn slots(&mut self, object: &Object, table: &KeyedTable) -> &[u32] {
        if !self.stale.is_empty() || self.slots.len() != table.len() {
            self.catch_up(object, table);
        }
        &self.slots
    }

    fn catch_up(&mut self, object: &Object, table: &KeyedTable) {
        let rows = table.slots();

        // Drop the slots that hold another key by now, or none.
        let mut is_sound = vec![true; rows.len()];
        for slot in self.stale.drain(..).filter(|&slot| slot < rows.len() as u32) {
            is_sound[slot as usize] = false;
        }
        self.slots.retain(|&slot| is_sound.get(slot as usize) == Some(&true));

        // With many new rows, sorting all of them is quicker than merging.
        if (table.len() - self.slots.len()) * MERGE_SHARE > self.slots.len() {
            self.slots = Vec::new();
        }
        let mut is_missing = table.in_use();
        for &slot in &self.slots {
            is_missing[slot as usize] = false;
        }
        let missing = positions_where(rows.len(), |slot| is_missing[slot]);
        let sorted = Sorted::of(object.key_fields(), &object.keys(rows).gather(&missing));

        // Merge the sorted new slots into the old ones.
        let mut merged = Vec::with_capacity(table.len());
        let mut rest = &self.slots[..];
        for slot in sorted.order.iter().map(|&row| missing[row as usize]) {
            let is_before = |&old: &u32| {
                rows.compare(old as usize, rows, slot as usize, object.key_fields()).is_lt()
            };
            // The place is near as a rule, so the search widens from the start.
            let mut reach = 1;
            while rest.get(reach - 1).is_some_and(is_before) {
                reach *= 2;
            }
            if reach > 1 {
                let undecided = &rest[reach / 2..rest.len().min(reach - 1)];
                let before = reach / 2 + undecided.partition_point(is_before);
                merged.extend(rest.split_off(..before).unwrap_or_default());
            }
            merged.push(slot);
        }
        merged.extend(rest);
        self.slots = merged;
    }
}
