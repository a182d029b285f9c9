//! The way of a posting into a delta queue: at once (direct delta), or by way of a table that waits
//! for the collective job or for the next delta.

use super::images::captured;
use crate::engine::beat::{Beat, MarkKind, Marked};
use crate::engine::state::{NetChange, QueueUnit};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::model::{DeltaProcess, Extractor, Object, TableKind, UpdateMode};

/// Captures a change of a source table for one DataSource, and adds to the beat what became of it.
pub fn capture(
    warehouse: &mut Warehouse,
    source: &Object,
    extractor: &Extractor,
    change: &NetChange,
    beat: Beat,
) -> Beat {
    let name = &source.name;
    let process = extractor.process;
    if process == DeltaProcess::Full || change.images.is_empty() {
        return beat;
    }
    if !warehouse.queue(name).is_capturing() {
        return beat.with_notes([message!(NobodyHasSubscribed { name })]);
    }

    let now = warehouse.now;
    let postings = change.counts.new + change.counts.changed + change.counts.removed;
    let unit = QueueUnit { rows: captured(extractor, &change.images), postings, posted: now };
    let rows = unit.rows.len();
    let is_direct = extractor.update_mode == UpdateMode::Direct && !process.reads_late();
    warehouse.change_queue(name, |queue| {
        queue.captures.push((now, postings));
        if is_direct { queue.units.push(unit) } else { queue.staged.push(unit) }
    });
    if rows > 0 && (is_direct || process == DeltaProcess::Slt) {
        warehouse.wake_chains(name);
    }

    let note = if process == DeltaProcess::Slt {
        message!(TriggerLogsKeys { rows })
    } else if process == DeltaProcess::Aie {
        message!(ExtractorSendsNothing { name })
    } else if is_direct {
        message!(QueueGainsRows { name, rows })
    } else {
        message!(RowsWaitForCollectiveJob { name, rows })
    };
    let misses_deletion =
        change.counts.removed > 0 && matches!(process, DeltaProcess::Aim | DeltaProcess::Aie);
    let table = if is_direct { TableKind::DeltaQueue } else { TableKind::Pending };
    beat.with_notes([note])
        .with_note_if(misses_deletion, || message!(DeltaMissesDeletion { name }))
        .with_mark(name, table, MarkKind::Written, Marked::Newest(rows))
}
