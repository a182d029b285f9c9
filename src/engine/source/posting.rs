//! Creates, changes and deletes rows in a table of the source system.

use std::rc::Rc;

use crate::data::words::list;
use crate::data::{Column, Field, Rows};
use crate::engine::store::{NetChange, deletions, with_mode};
use crate::engine::{
    Beat, ChangeCause, Finish, MarkKind, Marked, Phase, Refusal, Status, Warehouse,
};
use crate::model::{Object, ObjectKind, TableKind};

impl Warehouse {
    /// A moment as a timestamp field has it.
    pub(super) fn stamp(&self, field: &Field, moment: i64) -> String {
        let clock = self.clock_at(moment);
        format!("{:08}{:06}{:03}", clock.date, clock.time, moment.rem_euclid(1000))
            [..field.kind.length()]
            .into()
    }

    /// Rows replace those with their keys or, by their record mode, delete them. A `delay` lies
    /// between a row's timestamp and its commit. Returns the change and a beat's worth of marks.
    pub(super) fn commit(
        &mut self,
        table: &Rc<Object>,
        mut rows: Rows,
        delay: u64,
        mut beat: Beat,
    ) -> (NetChange, Beat) {
        if let Some(column) = table.timestamp {
            let field = &table.fields[column];
            rows.columns[column] = Column::constant(
                field.intern(&self.stamp(field, self.now as i64 - delay as i64)),
                rows.len(),
            );
        }
        let change = self.overwrite_active(table, [rows], ChangeCause::Posting);
        for source in self.model.clone().objects.values().filter(|source| {
            source.extractor.as_ref().is_some_and(|own| own.table.name == table.name)
        }) {
            beat = self.capture(source, &change, beat);
        }
        let beat = beat.marking(
            &table.name,
            Some(TableKind::SourceRows),
            MarkKind::Written,
            Marked::Keys(vec![change.images.clone()]),
        );
        let removed = change.tally.removed;
        (
            change,
            beat.marking(
                &table.name,
                Some(TableKind::SourceRows),
                MarkKind::Removed,
                Marked::Gone(removed),
            ),
        )
    }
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
        let tables = list(
            warehouse
                .model
                .objects
                .values()
                .filter(|object| object.kind == ObjectKind::SourceTable)
                .map(|table| &table.name),
        );
        let hint = if tables.is_empty() {
            "Define a `source_table`.".into()
        } else {
            format!("Post to {tables}.")
        };
        return Err(Refusal::new(
            format!(
                "{name} is {}, and postings are made in the source system.",
                table.kind.with_article()
            ),
            hint,
        ));
    }
    let rows = if removes {
        deletions(table, rows)
    } else {
        with_mode(rows, crate::data::RecordMode::After)
    };
    let (change, beat) = warehouse.commit(table, rows, delay, Beat::new(Phase::Write, name, ""));
    if let Some(key) = change.absent_key.filter(|_| removes) {
        return Err(Refusal::new(
            format!("{name} has no {key}."),
            "Nothing is removed. Check the key.",
        ));
    }
    Ok(Beat {
        sentence: format!("The source system posts to {name}: {}.", change.tally.describe()).into(),
        ..beat
    }
    .finish(Status::Green))
}
