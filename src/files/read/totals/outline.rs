//! Totals that nothing marks, as in a compact pivot table: only the figures show that the rows form groups.
//!
//! ```text
//! North;35     <- the sum of the next two rows
//! Apple;10
//! Pear;25
//! South;49     <- and so on, without a gap, to the last row
//! Apple;40
//! Kiwi;9
//! ```

use super::walk::is_rounded_sum;

/// The levels of groups that an outline may have.
pub const DEEPEST: usize = 4;

pub struct Outline {
    /// The totals of all levels.
    pub totals: Vec<usize>,
    /// The totals of the lowest level that sum more than one row. Only they are evidence.
    pub telling: Vec<usize>,
    /// Of the data.
    pub sum: i128,
}

impl Outline {
    /// Splits all `rows` into groups that start with their total, `levels` deep.
    pub fn of(values: &[i64], mut rows: Vec<usize>, levels: usize) -> Option<Outline> {
        let mut totals = Vec::new();
        let mut telling = Vec::new();
        for level in (1..=levels).rev() {
            let mut members = Vec::new();
            let mut rest = &rows[..];
            while let [total, following @ ..] = rest {
                // Each level inside the group counts its data once more.
                let stated = i128::from(values[*total]) * level as i128;
                let mut sum = 0;
                let last = following.iter().enumerate().position(|(index, &row)| {
                    sum += i128::from(values[row]);
                    is_rounded_sum(stated, sum, index + 1)
                })?;
                totals.push(*total);
                if level == 1 && last > 0 {
                    telling.push(*total);
                }
                members.extend(&following[..=last]);
                rest = &following[last + 1..];
            }
            rows = members;
        }
        Some(Outline {
            totals,
            telling,
            sum: rows.iter().map(|&row| i128::from(values[row])).sum(),
        })
    }
}
