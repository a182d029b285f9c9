//! Amounts as SAP stores them, which is how routines and formulas see them.
//!
//! SAP keeps two decimals whatever the currency has, and moves the point when it shows an amount.
//! Stagelab's tables hold the real amount, so it is converted on the way into code and out of it.
//!
//! ```text
//! real          stored
//! 12.34 EUR     12.34
//! 1234  JPY     12.34
//! 1.234 KWD     12.34
//! ```

use std::collections::HashMap;
use std::rc::Rc;

use crate::data::decimal::{MAX_DIGITS, power_of_ten};
use crate::data::{Column, Distinct, Field, Rows, decimal, is_reject};
use crate::files::internal_shift;
use crate::language::Package;
use crate::message;
use crate::message::Message;

/// Converts amounts, and remembers what a step should say about that.
#[derive(Default)]
pub struct AmountConverter {
    /// The first currency whose point was moved.
    shifted_currency: Option<String>,
    has_rounded: bool,
}

#[derive(Clone, Copy)]
enum AmountDirection {
    ToStored,
    ToReal,
}

/// The column with the currency of an amount.
pub fn currency_column(fields: &[Rc<Field>], amount: usize) -> Option<usize> {
    let currency = fields[amount].currency()?;
    fields.iter().position(|field| field.name == currency)
}

/// `value` times ten to the power of `exponent`, rounded half away from zero.
fn scaled(value: i128, exponent: i32, has_rounded: &mut bool) -> i128 {
    let power = 10_i128.pow(exponent.unsigned_abs());
    if exponent >= 0 {
        return value * power;
    }
    *has_rounded |= value % power != 0;
    (value + value.signum() * (power / 2)) / power
}

impl AmountConverter {
    /// The rows with the amounts among these columns as code sees them, in [`Field::as_stored`].
    pub fn as_stored(
        &mut self,
        fields: &[Rc<Field>],
        rows: &Rows,
        columns: impl IntoIterator<Item = usize>,
    ) -> Rows {
        self.convert(fields, rows, columns, AmountDirection::ToStored)
    }

    /// The way back. An amount that its field cannot hold becomes a reject.
    pub fn as_real(
        &mut self,
        fields: &[Rc<Field>],
        rows: &Rows,
        columns: impl IntoIterator<Item = usize>,
    ) -> Rows {
        self.convert(fields, rows, columns, AmountDirection::ToReal)
    }

    fn convert(
        &mut self,
        fields: &[Rc<Field>],
        rows: &Rows,
        columns: impl IntoIterator<Item = usize>,
        direction: AmountDirection,
    ) -> Rows {
        let mut converted = rows.clone();
        for column in columns.into_iter().filter(|&column| fields[column].currency().is_some()) {
            let currency =
                currency_column(fields, column).map(|at| (&*fields[at], &rows.columns[at]));
            converted.columns[column] =
                self.convert_column(&fields[column], &rows.columns[column], currency, direction);
        }
        converted
    }

    /// The real amounts of one column, by currencies from elsewhere.
    pub fn as_real_in(
        &mut self,
        field: &Rc<Field>,
        stored: &Column,
        currency: (&Field, &Column),
    ) -> Column {
        self.convert_column(field, stored, Some(currency), AmountDirection::ToReal)
    }

    fn convert_column(
        &mut self,
        field: &Rc<Field>,
        amounts: &Column,
        currency: Option<(&Field, &Column)>,
        direction: AmountDirection,
    ) -> Column {
        let shifts = currency.and_then(|(currency, codes)| self.shifts(currency, codes));
        let stored_decimals = field.as_stored().kind.decimals();
        if shifts.is_none() && stored_decimals == field.kind.decimals() {
            return amounts.clone();
        }
        let mut cells = amounts.to_vec();
        for (row, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| !is_reject(**cell)) {
            let shift = shifts.as_ref().map_or(0, |shifts| shifts.get(row) as i32);
            *cell = self.convert_cell(field, stored_decimals, *cell, shift, direction);
        }
        Column::from_values(&cells)
    }

    /// By how many places each row's currency moves the point. Nothing if none does.
    fn shifts(&mut self, currency: &Field, codes: &Column) -> Option<Column> {
        let distinct = Distinct::of(codes);
        let shifts: Vec<i64> = distinct
            .values
            .iter()
            .map(|&code| internal_shift(&currency.text(code)).into())
            .collect();
        let first = shifts.iter().position(|&shift| shift != 0)?;
        self.shifted_currency.get_or_insert_with(|| currency.format(distinct.values[first]));
        Some(distinct.spread(&shifts))
    }

    fn convert_cell(
        &mut self,
        field: &Field,
        stored_decimals: u8,
        cell: i64,
        shift: i32,
        direction: AmountDirection,
    ) -> i64 {
        let real_decimals = i32::from(field.kind.decimals());
        // A currency that moves the point has nothing finer than its stored hundredths.
        let kept_decimals = if shift == 0 { stored_decimals.into() } else { 2 };
        let padding = i32::from(stored_decimals) - kept_decimals;
        let rounded = &mut self.has_rounded;
        // A stored amount may have any number of digits, and a real one must fit its field.
        let (value, decimals, limit) = match direction {
            AmountDirection::ToStored => {
                let kept = scaled(cell.into(), kept_decimals - real_decimals - shift, rounded);
                (scaled(kept, padding, rounded), stored_decimals, power_of_ten(MAX_DIGITS) - 1)
            }
            AmountDirection::ToReal => {
                let kept = scaled(cell.into(), -padding, rounded);
                let real = scaled(kept, real_decimals + shift - kept_decimals, rounded);
                (real, field.kind.decimals(), field.kind.limit())
            }
        };
        match value.abs() <= limit.into() {
            true => value as i64,
            false => field.reject(&decimal::format(value, decimals)),
        }
    }

    /// The real amounts of what a start or end routine `made`. Where it has left an amount and its
    /// currency alone, the row keeps what it was `given`, even a fraction that SAP could not store.
    pub fn as_real_again(&mut self, fields: &[Rc<Field>], given: &Package, made: &Package) -> Rows {
        let mut real = self.as_real(fields, &made.rows, 0..fields.len());
        if !self.has_rounded {
            return real;
        }
        let seen = AmountConverter::default().as_stored(fields, &given.rows, 0..fields.len());
        let given_rows: HashMap<u32, usize> = given.records.iter().copied().zip(0..).collect();
        for amount in 0..fields.len() {
            let Some(currency) = currency_column(fields, amount) else { continue };
            let mut cells = real.columns[amount].to_vec();
            for (row, record) in made.records.iter().enumerate() {
                let Some(&before) = given_rows.get(record) else { continue };
                let is_same = |column: usize| {
                    made.rows.columns[column].get(row) == seen.columns[column].get(before)
                };
                if is_same(amount) && is_same(currency) {
                    cells[row] = given.rows.columns[amount].get(before);
                }
            }
            real.columns[amount] = Column::from_values(&cells);
        }
        real
    }

    pub fn notes(&self) -> impl Iterator<Item = Message> {
        let shifted = self.shifted_currency.as_ref().map(|currency| {
            let smallest_unit = match internal_shift(currency) {
                2 => "1".to_owned(),
                shift => decimal::format(1, (2 - shift) as u8),
            };
            message!(CodeSeesStoredAmounts { smallest_unit, currency })
        });
        let rounded = self.has_rounded.then(|| message!(AmountIsRoundedForCode));
        shifted.into_iter().chain(rounded)
    }
}
