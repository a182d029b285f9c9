//! Counts the values that rules have cut or rounded to fit their target fields. BW does that in
//! silence, and the step says so in a note.

use std::collections::BTreeMap;

use crate::data::Field;
use crate::language::Adjustment;
use crate::message;
use crate::message::Message;

#[derive(Default)]
pub struct Adjustments(BTreeMap<(String, Adjustment), AdjustedValues>);

struct AdjustedValues {
    count: usize,
    /// The first of them, as an example.
    before: String,
    after: String,
}

impl Adjustments {
    pub fn add(
        &mut self,
        field: &Field,
        how: Adjustment,
        count: usize,
        before: String,
        after: String,
    ) {
        let first = AdjustedValues { count: 0, before, after };
        self.0.entry((field.name.clone(), how)).or_insert(first).count += count;
    }

    pub fn notes(&self) -> impl Iterator<Item = Message> {
        self.0.iter().map(|((field, how), AdjustedValues { count, before, after })| match how {
            Adjustment::Cut => message!(RuleCutsValues { values: *count, field, before, after }),
            Adjustment::Rounded => {
                message!(RuleRoundsValues { values: *count, field, before, after })
            }
        })
    }
}
