//! Which stores of two replays have had the same changes so far. Their tables are the same without
//! a look, so a step costs what it wrote and not what the tables hold.

use std::collections::BTreeSet;

use super::difference::row_hashes;
use crate::data::{Rows, mix};
use crate::engine::{Change, LedgerEntry, Warehouse};
use crate::model::{Object, TableKind, TableName};

#[derive(Default)]
pub struct Lockstep {
    /// The entries of each side's ledger that have been seen.
    seen: [usize; 2],
    strayed: BTreeSet<String>,
}

/// A sum that does not depend on the order of the rows, nor on their packages.
fn sum<'a>(object: &Object, parts: impl Iterator<Item = &'a Rows>) -> u64 {
    let hashes = parts.flat_map(|rows| row_hashes(&object.fields, rows, &[]));
    hashes.fold(0, |sum, hash| sum.wrapping_add(mix(hash)))
}

/// What these entries did to a store: to its requests in order, and to its active table in all.
fn fingerprint(entries: &[LedgerEntry], name: &str) -> (u64, u64) {
    let (mut shelved, mut posted) = (0, 0u64);
    for LedgerEntry { object, change, .. } in
        entries.iter().filter(|entry| entry.object.name == name)
    {
        match change {
            Change::Stored { batch_table, request, batch } => {
                let rows = sum(object, batch.iter().flat_map(|batch| batch.parts()));
                shelved = [*batch_table as u64 + 1, (*request).into(), rows]
                    .into_iter()
                    .fold(shelved, |all, own| mix(all ^ own));
            }
            Change::Posted { images, .. } => {
                posted = posted.wrapping_add(sum(object, std::iter::once(images)))
            }
            Change::Transferred { .. } => {}
        }
    }
    (shelved, posted)
}

impl Lockstep {
    /// Takes in the step that both sides have just taken, which changed these stores.
    pub fn follow<'a>(&mut self, sides: [&Warehouse; 2], changed: impl Iterator<Item = &'a str>) {
        for name in changed {
            let state = |side: usize| {
                let (warehouse, object) = (sides[side], sides[side].model().objects.get(name)?);
                let fields: Vec<_> = object
                    .fields
                    .iter()
                    .map(|field| (&field.name, field.kind, &field.options.unit))
                    .collect();
                let blocker = warehouse.not_green_in(name).next().map(|request| request.id);
                let changes = fingerprint(
                    warehouse.ledger().get(self.seen[side]..).unwrap_or_default(),
                    name,
                );
                Some((object.kind, object.key_width, fields, blocker, changes))
            };
            if !self.strayed.contains(name) && state(0) != state(1) {
                self.strayed.insert(name.into());
            }
        }
        self.seen = sides.map(|warehouse| warehouse.ledger().len());
    }

    /// Whether the table is sure to be the same on both sides.
    pub fn vouches_for(&self, sides: [&Warehouse; 2], table: &TableName) -> bool {
        let owner = table.owner.as_str();
        let models = sides.map(Warehouse::model);
        let is_sure = |side: usize| {
            if let Some(provider) = models[side].providers.get(owner) {
                let definitions = |side: usize| {
                    models[side].document.entries().iter().filter_map(|own| own.1.get(owner))
                };
                definitions(0).eq(definitions(1))
                    && provider.stores().all(|store| !self.strayed.contains(&store.name))
            } else if let Some(object) = models[side].objects.get(owner) {
                (object.extractor.is_none() || table.kind == TableKind::Psa)
                    && !self.strayed.contains(owner)
            } else {
                models[side].dtps.contains_key(owner)
                    && sides[side].dtp_state(owner).stack.is_empty()
            }
        };
        is_sure(0) && is_sure(1)
    }
}
