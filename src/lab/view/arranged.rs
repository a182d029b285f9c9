//! A table sorted and filtered for the eye.
//!
//! The table itself stays as it is. An arrangement only yields an *order*: the positions of the
//! rows to show, from which each window takes its part.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::table_id::TableId;
use crate::data::{Rows, Selection, Sorted, positions_where};
use crate::engine::Table;
use crate::lab::{Lab, Moment, Notice};
use crate::message;
use crate::message::Message;
use crate::model::{Model, Node, Problems};
use crate::scenario::StepReader;

/// A table is gone through in runs of about this many cells.
const CELLS_AT_ONCE: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrangement {
    /// A column's name, and whether it descends. Rows that tie keep their order.
    pub sort: Option<(String, bool)>,
    /// A selection as in a step's `where`.
    pub filter: Option<Node>,
}

/// The order that was last worked out, kept for scrolling.
pub(super) struct ArrangedRows {
    table: TableId,
    arrangement: Arrangement,
    model: Rc<Model>,
    revision: u64,
    moment: Moment,
    order: Vec<u32>,
}

impl ArrangedRows {
    fn is_current(&self, lab: &Lab) -> bool {
        Rc::ptr_eq(&self.model, lab.warehouse().model())
            && self.revision == lab.warehouse().revision()
            && self.moment == lab.now()
    }
}

impl Arrangement {
    /// The positions of the rows to show, or `None` to show the table as it lies. The order in
    /// `kept` is used if it still holds, and else replaced.
    pub(super) fn order<'a>(
        &self,
        kept: &'a mut Option<ArrangedRows>,
        lab: &Lab,
        id: &TableId,
        table: &Table,
    ) -> Result<Option<&'a [u32]>, Notice> {
        if *self == Arrangement::default() {
            return Ok(None);
        }
        let arranged = match kept.take() {
            Some(old) if old.table == *id && old.arrangement == *self && old.is_current(lab) => old,
            _ => ArrangedRows {
                table: id.clone(),
                arrangement: self.clone(),
                model: lab.warehouse().model().clone(),
                revision: lab.warehouse().revision(),
                moment: lab.now(),
                order: self.apply(lab, &id.to_string(), table)?,
            },
        };
        Ok(Some(&kept.insert(arranged).order))
    }

    fn selection(&self, lab: &Lab, name: &str, table: &Table) -> Result<Selection, Notice> {
        let Some(filter) = &self.filter else { return Ok(Selection::default()) };
        let problems = Problems::default();
        let reader = StepReader {
            warehouse: lab.warehouse(),
            labels: &lab.labels,
            rehearsal: false,
            problems: &problems,
        };
        let selection = reader.selection(filter, &table.fields, name);
        problems.or(Some(selection)).map_err(Notice::for_form)
    }

    fn sort_column(&self, name: &str, table: &Table) -> Result<Option<usize>, Notice> {
        let Some((column, _)) = &self.sort else { return Ok(None) };
        let absent = || message!(ViewTableLacksColumn { table: name, column });
        table.column(column).map(Some).ok_or_else(|| Notice::new(absent(), Message::default()))
    }

    fn apply(&self, lab: &Lab, name: &str, table: &Table) -> Result<Vec<u32>, Notice> {
        let selection = self.selection(lab, name, table)?;
        let column = self.sort_column(name, table)?;

        // Of the rows that pass the filter, only the positions and the sorted column are kept.
        let mut positions = Vec::new();
        let mut keys = Rows::empty(column.iter().len());
        let size = CELLS_AT_ONCE.div_ceil(table.fields.len().max(1));
        for offset in (0..table.count).step_by(size) {
            let rows = table.rows(offset, size);
            let matches = selection.matches(&rows);
            let passed = positions_where(rows.len(), |row| matches[row]);
            keys.append(&rows.project(column).gather(&passed));
            positions.extend(passed.iter().map(|row| row + offset as u32));
        }

        // Descending turns round the groups of equal values, and not the rows within a group.
        let sorted = Sorted::of(column.map(|column| &table.fields[column]), &keys);
        let descends = matches!(self.sort, Some((_, true)));
        let mut order = Vec::with_capacity(positions.len());
        for at in 0..sorted.groups() {
            let group = if descends { sorted.groups() - 1 - at } else { at };
            order.extend(sorted.rows(group..group + 1).iter().map(|&row| positions[row as usize]));
        }
        Ok(order)
    }
}
