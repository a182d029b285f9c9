//! The way of a posting into a delta queue: at once, or by way of what waits before it.

use std::rc::Rc;

use super::Unit;
use super::images::captured;
use crate::data::words::count;
use crate::data::{ABSENT, Rows, Sorted, positions_where};
use crate::engine::store::{NetChange, deletions};
use crate::engine::{Beat, MarkKind, Marked, Refusal, Warehouse};
use crate::model::{DeltaProcess, Extractor, Object, TableKind, UpdateMode};

pub(super) fn extractor_of(source: &Object) -> Result<&Rc<Extractor>, Refusal> {
    let cause = || {
        format!(
            "{} is {} that reads no table of the source system.",
            source.name,
            source.kind.with_article()
        )
    };
    source
        .extractor
        .as_ref()
        .ok_or_else(|| Refusal::new(cause(), "Name a DataSource that has a `table`."))
}

impl Warehouse {
    pub(super) fn capture(&mut self, source: &Object, change: &NetChange, beat: Beat) -> Beat {
        let (name, images) = (&source.name, &change.images);
        let Some(extractor) = source
            .extractor
            .as_ref()
            .filter(|own| own.process != DeltaProcess::Full && !images.is_empty())
        else {
            return beat;
        };
        if !self.queue(name).is_capturing() {
            return beat.noting([format!("Nobody has subscribed to {name} yet, so no delta is kept. The first delta DTP reads the table as it stands.")]);
        }
        let rows = captured(extractor, images);
        let (postings, now, length) =
            (change.tally.new + change.tally.changed + change.tally.removed, self.now, rows.len());
        let unit = Unit { rows, postings, posted: now };
        let is_direct =
            extractor.update_mode == UpdateMode::Direct && !extractor.process.reads_late();
        self.change_queue(name, |queue| {
            queue.captures.push((now, postings));
            if is_direct { queue.units.push(unit) } else { queue.staged.push(unit) }
        });
        if length > 0 && (is_direct || extractor.process == DeltaProcess::Slt) {
            self.wake_chains(name);
        }
        let note = match extractor.process {
            DeltaProcess::Slt => {
                format!(
                    "A trigger logs {}. The rows are read only when a delta asks.",
                    count(length, "key")
                )
            }
            DeltaProcess::Aie => {
                format!(
                    "{name} sends nothing by itself. Its extractor looks for changed rows when a delta asks."
                )
            }
            _ if is_direct => format!("The delta queue of {name} gains {}.", count(length, "row")),
            _ => format!("{name} keeps {} for its collective job.", count(length, "row")),
        };
        let is_blind = change.tally.removed > 0
            && matches!(extractor.process, DeltaProcess::Aim | DeltaProcess::Aie);
        beat.noting([note])
            .noting(is_blind.then(|| {
                format!("The delta process of {name} has no image for a deletion, so BW will never hear of it.")
            }))
            .marking(name, Some(if is_direct { TableKind::DeltaQueue } else { TableKind::Pending }), MarkKind::Written, Marked::Newest(length))
    }

    /// Moves what waits before the queue into it as one unit, and counts its rows.
    pub(super) fn feed_queue(&mut self, source: &Object, extractor: &Extractor) -> usize {
        let (table, queue, now) = (&extractor.table, self.queue(&source.name), self.now);
        let waiting = queue.waiting();
        if waiting.is_empty() && extractor.safety.is_none() {
            return 0;
        }
        let active = &self.store(&table.name).active;
        let rows = match (extractor.safety, table.timestamp) {
            (Some((lower, upper)), Some(column)) => {
                let (field, rows) =
                    (&table.fields[column], active.in_key_order(table, 0..active.len()));
                let span = self.stamp(field, queue.at.pointer as i64 - (upper + lower) as i64)
                    ..=self.stamp(field, now as i64 - upper as i64);
                let is_new = |row: usize| {
                    (span.start().as_str()..=span.end().as_str())
                        .contains(&&*field.text(rows.columns[column].get(row)))
                };
                rows.gather(&positions_where(rows.len(), is_new)).reshape(&extractor.columns)
            }
            _ if extractor.process.reads_late() => {
                let keys = Rows::concat(table.key_width, waiting.iter().map(|unit| &unit.rows));
                let sorted = Sorted::of(table.key_fields(), &keys);
                let keys = keys.gather(
                    &sorted.starts[..sorted.groups()]
                        .iter()
                        .map(|&start| sorted.order[start as usize])
                        .collect::<Vec<_>>(),
                );
                let slots = active.keyed().find(&keys);
                let mut rows = active.keyed().slots().gather(
                    &slots.iter().copied().filter(|&slot| slot != ABSENT).collect::<Vec<_>>(),
                );
                rows.append(&deletions(
                    table,
                    &keys.gather(&positions_where(keys.len(), |key| {
                        slots[key] == ABSENT && extractor.process == DeltaProcess::Slt
                    })),
                ));
                rows.reshape(&extractor.columns)
            }
            // V3 promises no order. Newest first is the one that shows it.
            _ if extractor.update_mode == UpdateMode::Unserialized => {
                Rows::concat(source.width(), waiting.iter().rev().map(|unit| &unit.rows))
            }
            _ => Rows::concat(source.width(), waiting.iter().map(|unit| &unit.rows)),
        };
        let (length, postings) = (rows.len(), waiting.iter().map(|unit| unit.postings).sum());
        let unit = Unit { rows, postings, posted: waiting.first().map_or(now, |unit| unit.posted) };
        self.change_queue(&source.name, |queue| {
            (queue.at.staged_from, queue.at.pointer) = (queue.staged.len(), now);
            queue.units.extend((length + postings > 0).then_some(unit));
        });
        length
    }
}
