//! Totals that nothing marks, as in a compact pivot table. Only the figures show that the rows form
//! groups.
//!
//! ```text
//! North;35     <- the sum of the next two rows
//! Apple;10
//! Pear;25
//! South;49     <- and so on, without a gap, to the last row
//! Apple;40
//! Kiwi;9
//! ```

use super::figures::Figures;

/// The levels of groups that an outline may have.
pub const DEEPEST: usize = 4;

pub struct PivotOutline {
    /// The totals of all levels.
    pub totals: Vec<usize>,
    /// The totals of the lowest level that sum more than one row. Only they are evidence.
    pub telling: Vec<usize>,
    /// The sum of the data.
    pub sum: i128,
}

impl PivotOutline {
    /// Splits all `rows` into groups that start with their total, `levels` deep.
    pub fn of(figures: &Figures, rows: &[usize], levels: usize) -> Option<PivotOutline> {
        let mut totals = Vec::new();
        let mut telling = Vec::new();
        let mut members = Vec::new();
        for level in (1..=levels).rev() {
            // Each level splits what the level above it has left inside its groups.
            let outer_members = std::mem::take(&mut members);
            let mut rest = if level == levels { rows } else { &outer_members };
            while let [total, following @ ..] = rest {
                // Each level inside the group counts its data once more.
                let stated = i128::from(figures.values[*total]) * level as i128;
                let length = figures.rows_to_reach(stated, following.iter())?;
                totals.push(*total);
                if level == 1 && length > 1 {
                    telling.push(*total);
                }
                members.extend(&following[..length]);
                rest = &following[length..];
            }
        }
        Some(PivotOutline { totals, telling, sum: figures.sum(&members) })
    }
}
