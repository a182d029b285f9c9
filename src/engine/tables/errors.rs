//! An error stack as a table: the source's fields, the request, and why each row is there.
//!
//! The `MESSAGE` column is the only place where the engine words a fault. That happens for the rows
//! that are read, and once for all rows that share a fault.

use std::rc::Rc;

use super::table::{Table, layout};
use crate::data::{Column, Field, Selection, positions_where};
use crate::engine::state::Fault;
use crate::engine::warehouse::Warehouse;
use crate::model::Dtp;

/// One text of each row's fault as a column. A row without a fault has a blank.
fn fault_column(field: &Field, faults: &[Option<&Rc<Fault>>], text: fn(&Fault) -> &str) -> Column {
    let mut cells = Vec::with_capacity(faults.len());
    // Neighbours often share their fault, whose text then need not be looked up again.
    for run in faults.chunk_by(|one, next| one.map(Rc::as_ptr) == next.map(Rc::as_ptr)) {
        let cell = run[0].map_or(0, |fault| field.intern(text(fault)));
        cells.resize(cells.len() + run.len(), cell);
    }
    Column::from_values(&cells)
}

impl Warehouse {
    /// The columns `REASON` and `MESSAGE`.
    pub(super) fn fault_columns(&self, faults: &[Option<&Rc<Fault>>]) -> [Column; 2] {
        let [reason, message] = &self.technical.fault;
        [fault_column(reason, faults, Fault::reason), fault_column(message, faults, Fault::english)]
    }

    /// The source's fields followed by `REQUEST`, `REASON` and `MESSAGE`.
    fn error_fields(&self, dtp: &Dtp) -> Vec<Rc<Field>> {
        [&dtp.source.fields[..], &self.technical.key[..1], &self.technical.fault].concat()
    }

    /// A correction can also select by `RECORD`, which the table does not show.
    pub fn correction_fields(&self, dtp: &Dtp) -> Vec<Rc<Field>> {
        [&self.error_fields(dtp)[..], &self.technical.key[2..]].concat()
    }

    pub(super) fn errors_table<'a>(&'a self, dtp: &'a Dtp) -> Table<'a> {
        let stack = &self.dtp_state(&dtp.name).stack;
        let width = dtp.source.width();
        let shown = [layout(&dtp.source, [width], true), vec![width + 1, width + 2]].concat();
        let fetch = move |range| {
            let entries = stack.entries(dtp, range);
            let faults: Vec<_> = entries.faults.iter().map(Some).collect();
            let mut rows = entries.rows.project(0..=width);
            rows.columns.extend(self.fault_columns(&faults));
            rows
        };
        Table::arranged(&self.error_fields(dtp), width, shown, stack.len(), fetch)
    }

    /// The positions of the rows on an error stack that a selection on
    /// [`Warehouse::correction_fields`] means.
    pub fn rows_to_correct(&self, dtp: &Dtp, selection: &Selection) -> Vec<u32> {
        let stack = &self.dtp_state(&dtp.name).stack;
        let all = stack.all(dtp);
        let mut rows = all.rows.project(0..=dtp.source.width());

        // The faults are worded only for a selection that asks about them.
        let faults: Vec<_> = all.faults.iter().map(Some).collect();
        let texts: [fn(&Fault) -> &str; 2] = [Fault::reason, Fault::english];
        for (field, text) in self.technical.fault.iter().zip(texts) {
            let at = rows.columns.len();
            let is_asked = selection.conditions.iter().any(|condition| condition.column == at);
            rows.columns.push(if is_asked {
                fault_column(field, &faults, text)
            } else {
                Column::constant(0, faults.len())
            });
        }

        let records: Vec<i64> = stack.records(&all).iter().map(|&record| record as i64).collect();
        rows.columns.push(Column::from_values(&records));
        let matches = selection.matches(&rows);
        positions_where(matches.len(), |row| matches[row])
    }
}
