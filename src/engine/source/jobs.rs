//! An extractor's background jobs: the collective job, the setup run and the clean-up of its queue.

use super::capture::extractor_of;
use crate::data::Rows;
use crate::data::duration;
use crate::data::words::count;
use crate::engine::{Beat, Finish, MarkKind, Marked, Phase, Refusal, Status, Warehouse};
use crate::model::{Object, TableKind, UpdateMode};

/// The collective job of queued delta and unserialized V3.
pub fn collect(warehouse: &mut Warehouse, source: &Object) -> Result<Finish, Refusal> {
    let (name, extractor) = (&source.name, extractor_of(source)?);
    if extractor.update_mode == UpdateMode::Direct {
        return Err(Refusal::new(
            format!("{name} has no collective job."),
            "Only the update modes queued and unserialized have one.",
        ));
    }
    let units = warehouse.queue(name).waiting().len();
    let rows = warehouse.feed_queue(source, extractor);
    if rows > 0 {
        warehouse.wake_chains(name);
    }
    let is_shuffled = extractor.update_mode == UpdateMode::Unserialized && units > 1;
    Ok(Beat::new(Phase::Write, name, format!("The collective job moves {} into the delta queue of {name}: {}.", count(units, "posting"), count(rows, "row")))
        .noting(is_shuffled.then_some("Unserialized V3 keeps no order. Here the newest comes first, so a target that overwrites ends with the oldest."))
        .marking(name, Some(TableKind::Pending), MarkKind::Removed, Marked::Gone(rows))
        .marking(name, Some(TableKind::DeltaQueue), MarkKind::Written, Marked::Newest(rows))
        .finish(Status::Green))
}

/// Adds the table's rows to the setup tables or, with `deletes`, empties those.
pub fn fill_setup(
    warehouse: &mut Warehouse,
    source: &Object,
    deletes: bool,
) -> Result<Finish, Refusal> {
    let (name, extractor) = (&source.name, extractor_of(source)?);
    if !extractor.setup_tables {
        return Err(Refusal::new(
            format!("{name} has no setup tables."),
            "Give it `setup_tables = true`.",
        ));
    }
    let (rows, before) = (
        warehouse.snapshot_of(extractor),
        warehouse.queue(name).at.setup.iter().map(Rows::len).sum(),
    );
    let length = rows.len();
    warehouse.change_queue(name, |queue| {
        if deletes { queue.at.setup.clear() } else { queue.at.setup.push(rows) }
    });
    let beat = match deletes {
        true => Beat::new(Phase::Write, name, format!("The setup tables of {name} are emptied.")).marking(
            name,
            Some(TableKind::Setup),
            MarkKind::Removed,
            Marked::Gone(before),
        ),
        false => Beat::new(
            Phase::Write,
            name,
            format!(
                "The setup run copies {} from {} into the setup tables.",
                count(length, "row"),
                extractor.table.name
            ),
        )
        .noting((before > 0).then(|| {
            format!(
                "They had {} already, and an init will deliver both. Delete them before filling them.",
                count(before, "row")
            )
        }))
        .marking(name, Some(TableKind::Setup), MarkKind::Written, Marked::Newest(length)),
    };
    Ok(beat.finish(Status::Green))
}

pub fn clean_queue(
    warehouse: &mut Warehouse,
    source: &Object,
    retention: Option<u64>,
) -> Result<Finish, Refusal> {
    let (name, retention) = (&source.name, retention.unwrap_or(extractor_of(source)?.retention));
    let rows = warehouse.trim_queue(name, retention);
    let sentence = format!(
        "Clean-up removes {} from the delta queue of {name}: those that every subscriber confirmed at least {} ago.",
        count(rows, "row"),
        duration::format(retention)
    );
    Ok(Beat::new(Phase::Write, name, sentence)
        .noting((rows > 0).then_some("Their deltas can no longer be repeated."))
        .marking(name, Some(TableKind::DeltaQueue), MarkKind::Removed, Marked::Gone(rows))
        .finish(Status::Green))
}
