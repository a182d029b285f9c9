//! Aggregation: many values into one, for each group of rows.
//!
//! A fold keeps one running value for each group. Each row adds to the value of its group,
//! overwrites it, or competes for its minimum or maximum. The merge within a package, activation
//! and reports all aggregate in this way.

use super::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregation {
    Overwrite,
    Sum,
    Min,
    Max,
}

/// What one row does to its group's value.
#[derive(Clone, Copy)]
pub enum Effect {
    Apply(Aggregation),
    /// The row makes its record exist, so that a later minimum or maximum counts the initial value.
    Keep,
    Ignore,
}

/// In place of a group: the row takes no part.
pub const SKIP: u32 = u32::MAX;

/// The running value of one key figure for each group.
pub struct Fold {
    pub values: Vec<i64>,
    /// Whether each group has a value yet.
    pub started: Vec<bool>,
    /// The groups whose sum outgrew the limit.
    pub overflows: Vec<u32>,
}

impl Fold {
    pub fn new(groups: usize) -> Fold {
        Fold { values: vec![0; groups], started: vec![false; groups], overflows: Vec::new() }
    }

    /// Applies the rows in order. No value may lie beyond `limit` on either side of zero.
    pub fn add(
        &mut self,
        column: &Column,
        groups: &[u32],
        limit: i64,
        effect: impl Fn(usize) -> Effect,
    ) {
        for (row, (incoming, &group)) in column.to_vec().into_iter().zip(groups).enumerate() {
            // A row whose group is `SKIP` finds no value.
            let (Some(value), Some(started)) =
                (self.values.get_mut(group as usize), self.started.get_mut(group as usize))
            else {
                continue;
            };
            match effect(row) {
                Effect::Ignore => continue,
                Effect::Keep => {}
                Effect::Apply(Aggregation::Sum) if (*value + incoming).abs() > limit => {
                    self.overflows.push(group)
                }
                Effect::Apply(Aggregation::Sum) => *value += incoming,
                Effect::Apply(Aggregation::Min) if *started => *value = incoming.min(*value),
                Effect::Apply(Aggregation::Max) if *started => *value = incoming.max(*value),
                Effect::Apply(_) => *value = incoming,
            }
            *started = true;
        }
    }
}
