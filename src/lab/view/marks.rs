//! Finds the rows of a table that the present step has read or written.
//!
//! Nothing is noted for single rows. A beat leaves *marks*, each of which describes rows: those of
//! some requests, the newest so many, those with certain keys. Only the rows that a view has are
//! held against these descriptions.

use std::rc::Rc;

use crate::data::{Field, Rows};
use crate::engine::{Mark, MarkKind, Marked, Table};
use crate::lab::Lab;
use crate::model::{Object, TableName};

const GROUP_COLOURS: i64 = 8;

/// The marks that the present step has left on one table.
pub struct TableMarks<'a> {
    table: &'a Table<'a>,
    /// The table's owner, unless that is a DTP.
    object: Option<&'a Object>,
    /// The oldest first.
    marks: Vec<&'a Mark>,
}

impl<'a> TableMarks<'a> {
    pub fn of(lab: &'a Lab, name: &TableName, table: &'a Table<'a>) -> TableMarks<'a> {
        let beats = lab.played.last().into_iter().flat_map(|step| &step.beats);
        let marks = beats.flat_map(|beat| &beat.marks).filter(|mark| mark.table == *name);
        let object = lab.warehouse().model().objects.get(&name.owner).map(|object| &**object);
        TableMarks { table, object, marks: marks.collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    pub fn removed_rows(&self) -> usize {
        let removed = |mark: &&Mark| if let Marked::Gone(rows) = mark.rows { rows } else { 0 };
        self.marks.iter().map(removed).sum()
    }

    /// The mark of each of `rows`, which lie at these positions of the table. A later mark wins
    /// over an earlier one.
    pub fn of_rows(&self, positions: &[u32], rows: &Rows) -> Vec<Option<MarkKind>> {
        let mut kinds = vec![None; rows.len()];
        for mark in &self.marks {
            for (kind, matches) in kinds.iter_mut().zip(self.matches(&mark.rows, positions, rows)) {
                if matches {
                    *kind = Some(mark.kind);
                }
            }
        }
        kinds
    }

    /// For each row whether it fits the description. The list is empty where none can.
    fn matches(&self, description: &Marked, positions: &[u32], rows: &Rows) -> Vec<bool> {
        // Selections and keys know the owner's fields, without the table's technical columns.
        let values = rows.reshape(&self.table.object_columns);
        match description {
            Marked::Requests(ids, selection) => {
                let Some(request) = self.table.column("REQUEST") else { return Vec::new() };
                let mut matches = selection.matches(&values);
                for (row, matches) in matches.iter_mut().enumerate() {
                    *matches &= ids.binary_search(&(rows.columns[request].get(row) as u32)).is_ok();
                }
                matches
            }
            Marked::Newest(newest) => {
                positions.iter().map(|&row| row as usize + newest >= self.table.count).collect()
            }
            Marked::Matching(selection) => selection.matches(&values),
            Marked::Keys(parts) => {
                let Some(object) = self.object else { return Vec::new() };
                let parts: Vec<&Rows> = parts.iter().filter(|part| !part.is_empty()).collect();
                (0..rows.len()).map(|row| has_key(object, &parts, &values, row)).collect()
            }
            Marked::Gone(_) => Vec::new(),
        }
    }
}

/// Whether `parts`, which are in key order, have the key of this row. Two binary searches find the
/// part, and then the place in it.
fn has_key(object: &Object, parts: &[&Rows], rows: &Rows, row: usize) -> bool {
    let compare = |part: &Rows, at: usize| part.compare(at, rows, row, object.key_fields());
    let earlier_parts = parts.partition_point(|part| compare(part, part.len() - 1).is_lt());
    let Some(part) = parts.get(earlier_parts) else { return false };
    let mut low = 0;
    let mut high = part.len() - 1;
    while low < high {
        let middle = low.midpoint(high);
        if compare(part, middle).is_lt() { low = middle + 1 } else { high = middle }
    }
    compare(part, low).is_eq()
}

/// The colour of a row's semantic group, which has these columns. It follows from the values as
/// text, because their codes depend on what was loaded and undone before.
pub fn group_colour(fields: &[Rc<Field>], rows: &Rows, row: usize, group: &[usize]) -> Option<u8> {
    let mut colour = 0;
    for &column in group {
        for byte in fields[column].format(rows.columns[column].get(row)).bytes() {
            colour = (colour * 3 + i64::from(byte)) % GROUP_COLOURS;
        }
    }
    (!group.is_empty()).then_some(colour as u8)
}
