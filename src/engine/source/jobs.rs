//! An extractor's background jobs: the collective job, the setup run and the clean-up of its queue.

use crate::data::{Rows, duration};
use crate::engine::beat::{Beat, Finish, MarkKind, Marked};
use crate::engine::refusal::Refusal;
use crate::engine::state::{Phase, Status};
use crate::engine::warehouse::{Warehouse, extractor_of};
use crate::message;
use crate::model::{Object, TableKind, UpdateMode};

/// The collective job of queued delta and unserialized V3.
pub fn collect(warehouse: &mut Warehouse, source: &Object) -> Result<Finish, Refusal> {
    let name = &source.name;
    let extractor = extractor_of(source)?;
    if extractor.update_mode == UpdateMode::Direct {
        let cause = message!(NoCollectiveJob { name });
        return Err(Refusal::new(cause, message!(NoCollectiveJobHint)));
    }
    let postings = warehouse.queue(name).waiting().len();
    let rows = warehouse.feed_queue(source, extractor);
    if rows > 0 {
        warehouse.wake_chains(name);
    }
    let sentence = message!(CollectiveJobMoves { postings, name, rows });
    let is_shuffled = extractor.update_mode == UpdateMode::Unserialized && postings > 1;
    Ok(Beat::new(Phase::Write, name, sentence)
        .with_note_if(is_shuffled, || message!(UnserializedKeepsNoOrder))
        .with_mark(name, TableKind::Pending, MarkKind::Removed, Marked::Gone(rows))
        .with_mark(name, TableKind::DeltaQueue, MarkKind::Written, Marked::Newest(rows))
        .finish(Status::Green))
}

/// Adds the source table's rows to the setup tables or, with `deletes`, empties the setup tables.
pub fn fill_setup(
    warehouse: &mut Warehouse,
    source: &Object,
    deletes: bool,
) -> Result<Finish, Refusal> {
    let name = &source.name;
    let extractor = extractor_of(source)?;
    if !extractor.setup_tables {
        let cause = message!(NoSetupTables { name });
        return Err(Refusal::new(cause, message!(NoSetupTablesHint)));
    }
    let before: usize = warehouse.queue(name).at.setup.iter().map(Rows::len).sum();
    if deletes {
        warehouse.change_queue(name, |queue| queue.at.setup.clear());
        return Ok(Beat::new(Phase::Write, name, message!(SetupTablesAreEmptied { name }))
            .with_mark(name, TableKind::Setup, MarkKind::Removed, Marked::Gone(before))
            .finish(Status::Green));
    }

    let snapshot = warehouse.snapshot_of(extractor);
    let rows = snapshot.len();
    warehouse.change_queue(name, |queue| queue.at.setup.push(snapshot));
    let sentence = message!(SetupRunCopies { rows, table: &extractor.table.name });
    Ok(Beat::new(Phase::Write, name, sentence)
        .with_note_if(before > 0, || message!(SetupTablesHadRows { before }))
        .with_mark(name, TableKind::Setup, MarkKind::Written, Marked::Newest(rows))
        .finish(Status::Green))
}

/// Without a retention time, it takes that of the extractor.
pub fn clean_queue(
    warehouse: &mut Warehouse,
    source: &Object,
    retention: Option<u64>,
) -> Result<Finish, Refusal> {
    let name = &source.name;
    let retention = retention.unwrap_or(extractor_of(source)?.retention);
    let rows = warehouse.trim_queue(name, retention);
    let sentence =
        message!(QueueIsCleanedUp { rows, name, retention: duration::format(retention) });
    Ok(Beat::new(Phase::Write, name, sentence)
        .with_note_if(rows > 0, || message!(CleanedDeltasCannotRepeat))
        .with_mark(name, TableKind::DeltaQueue, MarkKind::Removed, Marked::Gone(rows))
        .finish(Status::Green))
}
