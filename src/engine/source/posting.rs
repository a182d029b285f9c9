//! Creates, changes and deletes rows in a table of the source system.

use std::rc::Rc;

use super::capture::capture;
use crate::data::{Column, RecordMode, Rows};
use crate::engine::beat::{Beat, Finish, MarkKind, Marked};
use crate::engine::refusal::Refusal;
use crate::engine::state::{ChangeCause, NetChange, Phase, Status, deletions, with_mode};
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::message::Message;
use crate::model::{Model, Object, ObjectKind, TableKind};

/// Rows replace the stored rows with their keys or, by their record mode, delete them. A `delay`
/// lies between a row's timestamp and its commit.
///
/// Returns the change, and a beat with notes and marks that the caller gives its sentence.
pub(super) fn commit(
    warehouse: &mut Warehouse,
    table: &Rc<Object>,
    mut rows: Rows,
    delay: u64,
) -> (NetChange, Beat) {
    let name = &table.name;
    if let Some(column) = table.timestamp {
        let field = &table.fields[column];
        let timestamp = warehouse.timestamp(field, warehouse.now as i64 - delay as i64);
        rows.columns[column] = Column::constant(field.intern(&timestamp), rows.len());
    }
    let change = warehouse.overwrite_active(table, [rows], ChangeCause::Posting);

    let mut beat = Beat::new(Phase::Write, name, Message::default());
    for source in warehouse.model.clone().objects.values() {
        if let Some(extractor) =
            source.extractor.as_ref().filter(|extractor| extractor.table.name == *name)
        {
            beat = capture(warehouse, source, extractor, &change, beat);
        }
    }
    let written = Marked::Keys(vec![change.images.clone()]);
    let removed = Marked::Gone(change.counts.removed);
    let beat = beat.with_mark(name, TableKind::SourceRows, MarkKind::Written, written).with_mark(
        name,
        TableKind::SourceRows,
        MarkKind::Removed,
        removed,
    );
    (change, beat)
}

pub fn post(
    warehouse: &mut Warehouse,
    table: &Rc<Object>,
    rows: &Rows,
    removes: bool,
    delay: u64,
) -> Result<Finish, Refusal> {
    let name = &table.name;
    if table.kind != ObjectKind::SourceTable {
        return Err(not_a_source_table(&warehouse.model, table));
    }
    let rows = if removes { deletions(table, rows) } else { with_mode(rows, RecordMode::After) };
    let (change, mut beat) = commit(warehouse, table, rows, delay);
    if let Some(key) = change.absent_key.filter(|_| removes) {
        let cause = message!(RemovedKeyIsMissing { name, key });
        return Err(Refusal::new(cause, message!(RemovedKeyIsMissingHint)));
    }
    beat.sentence = message!(SourceSystemPosts { name, changes: change.counts.describe() });
    Ok(beat.finish(Status::Green))
}

fn not_a_source_table(model: &Model, object: &Object) -> Refusal {
    let tables = model.objects.values().filter(|object| object.kind == ObjectKind::SourceTable);
    let tables: Vec<&String> = tables.map(|table| &table.name).collect();
    let hint = if tables.is_empty() {
        message!(DefineSourceTableHint)
    } else {
        message!(PostToTablesHint { tables })
    };
    let cause =
        message!(PostingNeedsSourceTable { name: &object.name, kind: object.kind.indefinite() });
    Refusal::new(cause, hint)
}
