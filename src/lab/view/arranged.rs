//! A table sorted and filtered for the eye. The table itself stays as it is.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::TableId;
use crate::data::{Rows, Selection, Sorted, positions_where};
use crate::engine::Table;
use crate::lab::{Lab, Moment, Notice};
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

/// The latest arrangement of a table, kept for scrolling.
pub(super) struct Arranged {
    name: TableId,
    arrangement: Arrangement,
    made_at: (Rc<Model>, u64, Moment),
    positions: Vec<u32>,
}

impl Arranged {
    /// The places of the rows to show, in their order. `None` if the table is shown as it lies.
    pub fn positions<'a>(
        kept: &'a mut Option<Arranged>,
        lab: &Lab,
        (name, table): (&TableId, &Table),
        arrangement: &Arrangement,
    ) -> Result<Option<&'a [u32]>, Notice> {
        if *arrangement == Arrangement::default() {
            return Ok(None);
        }
        let (model, revision, now) =
            (lab.warehouse().model(), lab.warehouse().revision(), lab.now());
        let is_valid = |kept: &Arranged| {
            (kept.name == *name && kept.arrangement == *arrangement)
                && (Rc::ptr_eq(&kept.made_at.0, model)
                    && (kept.made_at.1, kept.made_at.2) == (revision, now))
        };
        let arranged = match kept.take().filter(is_valid) {
            Some(arranged) => arranged,
            None => Arranged {
                name: name.clone(),
                arrangement: arrangement.clone(),
                made_at: (model.clone(), revision, now),
                positions: arrangement.apply(lab, &name.to_string(), table)?,
            },
        };
        Ok(Some(&kept.insert(arranged).positions))
    }
}

impl Arrangement {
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

    fn apply(&self, lab: &Lab, name: &str, table: &Table) -> Result<Vec<u32>, Notice> {
        let selection = self.selection(lab, name, table)?;
        let find = |(column, _): &(String, bool)| {
            table
                .column(column)
                .ok_or_else(|| Notice::new(format!("{name} has no column {column}."), ""))
        };
        let column = self.sort.as_ref().map(find).transpose()?;
        let (mut positions, mut keys) = (Vec::new(), Rows::empty(column.iter().len()));
        let size = CELLS_AT_ONCE.div_ceil(table.fields.len().max(1));
        for offset in (0..table.count).step_by(size) {
            let rows = table.rows(offset, size);
            let matches = selection.matches(&rows);
            let kept = positions_where(rows.len(), |row| matches[row]);
            keys.append(&rows.project(column).gather(&kept));
            positions.extend(kept.iter().map(|row| row + offset as u32));
        }
        let sorted = Sorted::of(column.map(|column| &table.fields[column]), &keys);
        let descends = self.sort.as_ref().is_some_and(|sort| sort.1);
        let groups = (0..sorted.groups())
            .map(|group| if descends { sorted.groups() - 1 - group } else { group });
        Ok(groups
            .flat_map(|group| sorted.rows(group..group + 1))
            .map(|&row| positions[row as usize])
            .collect())
    }
}
