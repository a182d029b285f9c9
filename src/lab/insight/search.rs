//! Finds rows by their values, many at a time.
//!
//! The sought rows are numbered so that equal ones share a number, their *class*. A search then
//! gives, for each class, the rows that have its values.
//!
//! ```text
//! sought:    A B A      classes 0 1 0
//! searched:  B C A A    class 0 is at rows 2 and 3, class 1 at row 0
//! ```

use crate::data::{ABSENT, Groups, KeyedTable, Parts, Rows, places_by_number, positions_where};

/// With up to this many classes, a search first rules rows out a column at a time, which is
/// quicker than looking each row up.
const FEW_CLASSES: usize = 1000;

pub struct SoughtRows {
    /// One row of each class.
    classes: KeyedTable,
    /// The lowest and highest sought value of each column. Empty if there are many classes.
    bounds: Vec<(i64, i64)>,
    /// The class of each sought row.
    pub class_of: Vec<u32>,
}

/// A row that has the values of a class.
#[derive(Clone, Copy)]
pub struct Hit {
    pub class: u32,
    pub row: u32,
}

/// The rows that were found for each class, in their order.
#[derive(Default)]
pub struct HitsByClass {
    rows: Vec<u32>,
    /// Where each class begins in `rows`.
    starts: Vec<u32>,
}

impl HitsByClass {
    pub fn of(&self, class: u32) -> &[u32] {
        if class == ABSENT {
            return &[];
        }
        let start = self.starts[class as usize] as usize;
        let end = self.starts[class as usize + 1] as usize;
        &self.rows[start..end]
    }
}

impl SoughtRows {
    pub fn new(rows: &Rows) -> SoughtRows {
        let groups = Groups::of(rows);
        let width = rows.columns.len();
        let mut classes = KeyedTable::new(width, width);
        classes.insert(&rows.gather(&groups.first_rows));
        let mut bounds = Vec::new();
        if (1..=FEW_CLASSES).contains(&groups.len()) {
            bounds.extend(rows.columns.iter().map(|column| column.bounds()));
        }
        SoughtRows { classes, bounds, class_of: groups.of_row }
    }

    /// The class of each of these rows, or `ABSENT` for a row that is not sought.
    pub fn classes(&self, rows: &Rows) -> Vec<u32> {
        self.classes.find(rows)
    }

    /// Searches the leading columns of `parts`, and sorts what it finds by class.
    pub fn find(&self, parts: &Parts) -> HitsByClass {
        self.by_class(&self.hits(parts))
    }

    pub fn by_class(&self, hits: &[Hit]) -> HitsByClass {
        let classes = hits.iter().map(|hit| hit.class as usize);
        let (places, starts) = places_by_number(classes, self.classes.len());
        let rows = places.into_iter().map(|place| hits[place as usize].row).collect();
        HitsByClass { rows, starts }
    }

    /// Searches the leading columns of `parts`, and leaves what it finds in the order of the rows.
    pub fn hits(&self, parts: &Parts) -> Vec<Hit> {
        let width = self.classes.slots().columns.len();
        let mut hits = Vec::new();
        for (part, start) in parts.parts.iter().zip(&parts.starts) {
            let candidates = self.within_bounds(part);
            let classes = self.classes.find(&part.project(0..width).gather(&candidates));
            for (class, row) in classes.into_iter().zip(candidates) {
                if class != ABSENT {
                    hits.push(Hit { class, row: start + row });
                }
            }
        }
        hits
    }

    /// The rows that no column's bounds rule out.
    fn within_bounds(&self, rows: &Rows) -> Vec<u32> {
        let mut candidates: Vec<u32> = (0..rows.len() as u32).collect();
        for (column, (low, high)) in rows.columns.iter().zip(&self.bounds) {
            let values = column.gather(&candidates).to_vec();
            let mut values = values.iter();
            candidates.retain(|_| values.next().is_some_and(|value| low <= value && value <= high));
        }
        candidates
    }
}

/// The positions of the flags that are set.
pub fn positions(flags: &[bool]) -> Vec<u32> {
    positions_where(flags.len(), |row| flags[row])
}
