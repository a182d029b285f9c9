//! `IN` with a ranges table, whose rows have the columns `SIGN`, `OPTION`, `LOW` and `HIGH`.

use std::cmp::Ordering;

use super::convert::{convert, convert_losslessly, number_of};
use super::library::padded;
use super::tree::{Condition, Pattern, RangeRules, Relation};
use super::{Cause, Machine, Run, Scalar, Value, stop};
use crate::data::words::quoted;

impl Machine {
    /// Whether some row includes the value, or none includes anything, and no row excludes it.
    pub(super) fn within(
        &self,
        value: &Value,
        of: Scalar,
        table: usize,
        rules: RangeRules,
    ) -> Run<bool> {
        let table = &self.tables[table];
        let bounds = table.of.row.cells()[2];
        let compare = |bound: &Value| -> Run<Ordering> {
            Ok(match rules {
                RangeRules::Abap if Condition::compares_numbers(of, bounds) => {
                    number_of(value, of)?.compare(number_of(bound, bounds)?)
                }
                RangeRules::Database if of != bounds => value.compare(&convert(bound, bounds, of)?),
                RangeRules::StrictDatabase if of != bounds => {
                    value.compare(&convert_losslessly(bound, bounds, of)?)
                }
                _ => value.compare(bound),
            })
        };
        self.charge(table.len() * (4 + value.weight() / 16))?;
        let mut included = None;
        let mut is_excluded = false;
        for position in 0..table.len() {
            let row = table.row(table.row_at(position));
            let (sign, option) = (row[0].text(), row[1].text());
            let invalid = || {
                let row = quoted(&format!("{} {}", &*sign, &*option));
                stop(Cause::Dump, &format!("{row} is no sign and option of a ranges table"))
            };
            let hit = match &*option {
                "BT" | "NB" => {
                    (compare(&row[2])?.is_ge() && compare(&row[3])?.is_le()) == (&*option == "BT")
                }
                "CP" | "NP" => {
                    self.fits_pattern(value, of, [&row[2], &row[3]], rules)? == (&*option == "CP")
                }
                "EQ" | "NE" | "LT" | "LE" | "GT" | "GE" => {
                    Relation::named(&option).ok_or_else(invalid)?.holds(compare(&row[2])?)
                }
                _ => return Err(invalid()),
            };
            match &*sign {
                "I" => included = Some(hit || included == Some(true)),
                "E" => is_excluded |= hit,
                _ => return Err(invalid()),
            }
        }
        Ok(included.unwrap_or(true) && !is_excluded)
    }

    /// A pattern begins in `LOW` and goes on in `HIGH`.
    fn fits_pattern(
        &self,
        value: &Value,
        of: Scalar,
        [low, high]: [&Value; 2],
        rules: RangeRules,
    ) -> Run<bool> {
        let pattern = format!("{}{}", &*low.text(), &*high.text());
        let (fits, _) = if rules == RangeRules::Abap {
            let text = padded(&value.text(), of.length().unwrap_or(0))?;
            self.matches(
                Pattern::Wildcards { fixed_length: of != Scalar::String },
                &text,
                &pattern,
            )?
        } else {
            self.matches(Pattern::DatabaseWildcards, &value.text(), &pattern)?
        };
        Ok(fits)
    }
}
