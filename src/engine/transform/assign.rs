//! A column of one field as a column of another, each distinct value converted once.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::convert::convert;
use crate::data::words::quoted;
use crate::data::{Column, Distinct, Field, Unfit, is_reject};
use crate::engine::Fault;
use crate::language::Adjustment;

/// The first error of each row. Costs nothing while there is none.
#[derive(Default)]
pub struct RowErrors(Vec<Option<Rc<Fault>>>);

impl RowErrors {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, row: usize) -> Option<&Rc<Fault>> {
        self.0.get(row)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Rc<Fault>)> {
        self.0.iter().enumerate().filter_map(|(row, fault)| Some((row, fault.as_ref()?)))
    }

    pub fn add(&mut self, row: usize, fault: &Rc<Fault>) {
        if self.0.len() <= row {
            self.0.resize(row + 1, None);
        }
        self.0[row].get_or_insert_with(|| fault.clone());
    }

    /// `faults` has an entry for each group that `groups` numbers the rows by.
    pub fn add_by_group(&mut self, groups: &[u32], faults: &[Option<Rc<Fault>>]) {
        if faults.iter().any(Option::is_some) {
            for (row, &group) in groups.iter().enumerate() {
                faults[group as usize].iter().for_each(|fault| self.add(row, fault));
            }
        }
    }
}

/// How many values were cut or rounded for each field, with the first as an example.
pub type Adjustments = BTreeMap<(String, Adjustment), (usize, String)>;

/// A row with an error has the initial value.
pub fn assign(
    from: &Field,
    values: &Column,
    to: &Field,
    alpha: bool,
    errors: &mut RowErrors,
    adjustments: &mut Adjustments,
) -> Column {
    let same_numbers = from.kind.is_key_figure() && from.kind == to.kind;
    if (from.shares_values(to) || same_numbers) && !alpha && !Field::has_rejects(values) {
        return values.clone();
    }
    let distinct = Distinct::of(values);
    let attempt = |&value: &i64| {
        if is_reject(value) { Err(None) } else { convert(from, value, to, alpha).map_err(Some) }
    };
    let results: Vec<_> = distinct.values.iter().map(attempt).collect();
    let faults: Vec<_> = distinct
        .values
        .iter()
        .zip(&results)
        .map(|(&value, result)| result.err().map(|cause| unfit(from, value, to, cause)))
        .collect();
    errors.add_by_group(&distinct.of_row, &faults);
    for how in [Adjustment::Cut, Adjustment::Rounded] {
        let mut adjusted = distinct.of_row.iter().filter_map(|&value| {
            Some((value, results[value as usize].ok().filter(|result| result.1 == Some(how))?.0))
        });
        if let Some((value, result)) = adjusted.next() {
            let example = format!(
                "{} to {}",
                quoted(&from.format(distinct.values[value as usize])),
                quoted(&to.format(result))
            );
            adjustments.entry((to.name.clone(), how)).or_insert((0, example)).0 +=
                1 + adjusted.count();
        }
    }
    distinct.spread(
        &results.iter().map(|result| result.map_or(0, |result| result.0)).collect::<Vec<_>>(),
    )
}

/// Without a `cause`, the value is one that the source field itself could not hold.
pub fn unfit(from: &Field, value: i64, to: &Field, cause: Option<Unfit>) -> Rc<Fault> {
    let text = from.format(value);
    let field = if cause.is_some() { to } else { from };
    let cause = cause.or_else(|| from.parse(&text).err());
    let failure = crate::language::unfit(field, &text, cause);
    Fault::error(Some(from), failure.label, failure.message)
}
