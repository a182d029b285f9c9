//! `IN` with a ranges table, whose rows have the columns `SIGN`, `OPTION`, `LOW` and `HIGH`.
//!
//! The row `I BT 10 20` includes the values between 10 and 20, and `E EQ 15` excludes 15.

use std::cmp::Ordering;

use super::convert::{convert, convert_losslessly, number_of};
use super::library::padded;
use super::tree::{Pattern, Predicate, RangeRules, Relation};
use super::{AbapValue, Evaluated, ExceptionCause, Machine, Scalar, raise};
use crate::message;

impl Machine {
    /// Whether some row includes the value, or none includes anything, and no row excludes it.
    pub(super) fn within(
        &self,
        value: &AbapValue,
        of: Scalar,
        table: usize,
        rules: RangeRules,
    ) -> Evaluated<bool> {
        let table = &self.tables[table];
        let bounds = table.of.row.cells()[2];
        let compare = |bound: &AbapValue| -> Evaluated<Ordering> {
            Ok(match rules {
                RangeRules::Abap if Predicate::compares_numbers(of, bounds) => {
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

        // Nothing until a row with the sign I has come.
        let mut included = None;
        let mut is_excluded = false;
        for position in 0..table.len() {
            let row = table.row(table.row_at(position));
            let sign = row[0].text();
            let option = row[1].text();
            let invalid = || {
                let row = format!("{} {}", &*sign, &*option);
                raise(ExceptionCause::Dump, message!(RangesRowInvalid { row }))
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
        value: &AbapValue,
        of: Scalar,
        [low, high]: [&AbapValue; 2],
        rules: RangeRules,
    ) -> Evaluated<bool> {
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
