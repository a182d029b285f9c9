//! Time conversions and key dates. A blank time stays blank.

use std::rc::Rc;

use super::faults::{RowErrors, unfit};
use crate::data::calendar::Date;
use crate::data::fiscal::FiscalVariant;
use crate::data::{Column, Field, Groups, Rows, is_reject};
use crate::engine::state::Fault;
use crate::engine::warehouse::Warehouse;
use crate::message;
use crate::model::keys::rule::TIME_PARTS;
use crate::model::{Dtp, KeyDate, Object, TimeColumn, TimeConversion, TimePart, VariantSource};

type OrFault<T> = Result<T, Rc<Fault>>;

/// One source row, with the variant that a rule has given its target row.
struct TimeRecord<'a> {
    source: &'a Object,
    rows: &'a Rows,
    row: usize,
    target_variant: Option<(&'a Field, i64)>,
}

impl TimeRecord<'_> {
    fn cell(&self, column: usize) -> i64 {
        self.rows.columns[column].get(self.row)
    }

    fn variant<'v>(&self, variant: &'v VariantSource) -> OrFault<&'v Rc<FiscalVariant>> {
        let (field, cell, variants) = match variant {
            VariantSource::Fixed(variant) => return Ok(variant),
            VariantSource::Source(column, variants) => {
                (&*self.source.fields[*column], self.cell(*column), variants)
            }
            VariantSource::Target(_, variants) => {
                let (field, cell) = self.target_variant.expect("the rule for the variant has run");
                (field, cell, variants)
            }
        };
        variants.get(&field.format(cell)).map_err(|cause| {
            let message = message!(FiscalVariantIsUnusable { field: &field.name, cause });
            let at_fault = self.source.column(&field.name).map(|_| field);
            Fault::error(at_fault, message!(FaultLabelNoFiscalVariant), message)
        })
    }

    /// The digits of a time that is not blank, and its first or last day.
    fn day(&self, time: &TimeColumn, last: bool) -> OrFault<(u32, Date)> {
        let field = &self.source.fields[time.column];
        let cell = self.cell(time.column);
        let text = field.format(cell);
        let variant = self.variant(&time.variant)?;
        let day = |digits: u32| match (time.part, last) {
            (TimePart::Whole(period), false) => period.first_day(digits),
            (TimePart::Whole(period), true) => period.last_day(digits),
            (TimePart::FiscalYear, false) => variant.first_day(digits * 1000 + 1),
            (TimePart::FiscalYear, true) => variant.last_day(variant.last_period(digits)),
            (_, false) => variant.first_day(digits),
            (_, true) => variant.last_day(digits),
        };
        let is_complete = !is_reject(cell) && text.trim().len() == time.part.length();
        let digits = text.trim().parse().ok().filter(|_| is_complete);
        digits.and_then(|digits| Some((digits, day(digits)?))).ok_or_else(|| {
            let part = TIME_PARTS.name_of(time.part);
            let message = message!(ValueIsNoTime { value: &text, field: &field.name, part });
            Fault::error(Some(field), message!(FaultLabelNotATime), message)
        })
    }

    fn convert(&self, conversion: &TimeConversion, to: &Field) -> OrFault<i64> {
        let from = &conversion.from;
        if self.cell(from.column) == 0 {
            return Ok(0);
        }
        let (digits, day) = self.day(from, false)?;
        let variant = self.variant(&conversion.variant)?;
        // Within one variant a period stays what it is, also a special one, which has no days.
        let is_kept = from.part == TimePart::FiscalPeriod
            && Rc::ptr_eq(variant, self.variant(&from.variant)?);
        let fiscal_period = if is_kept { digits } else { variant.period_of(day) };
        let value = match conversion.to {
            TimePart::Whole(period) => period.of(day),
            TimePart::MonthOfYear => day.month(),
            TimePart::QuarterOfYear => day.quarter(),
            TimePart::HalfOfYear => day.half_year(),
            TimePart::Weekday => day.weekday(),
            TimePart::FiscalPeriod => fiscal_period,
            TimePart::FiscalYear => fiscal_period / 1000,
            TimePart::PostingPeriod => fiscal_period % 1000,
        };
        let text = format!("{value:0width$}", width = conversion.to.length());
        to.parse(&text).map_err(|_| unfit(to, to.reject(&text), to, None))
    }
}

/// Works out one row for each distinct combination of the inputs. A row with an error gets zero.
fn by_distinct(
    inputs: &Rows,
    errors: &mut RowErrors,
    work_out: impl Fn(usize) -> OrFault<i64>,
) -> Column {
    let groups = Groups::of(inputs);
    let results: Vec<_> = groups.first_rows.iter().map(|&row| work_out(row as usize)).collect();
    errors.add_by_group(
        &groups.of_row,
        &results.iter().map(|result| result.clone().err()).collect::<Vec<_>>(),
    );
    let values: Vec<i64> = results.into_iter().map(Result::unwrap_or_default).collect();
    Column::from_values(&values).gather(&groups.of_row)
}

/// `target` has the values of the rules that came before.
pub fn convert_column(
    dtp: &Dtp,
    conversion: &TimeConversion,
    to: &Field,
    rows: &Rows,
    target: &Rows,
    errors: &mut RowErrors,
) -> Column {
    let variants = conversion.variant_column().map(|column| &target.columns[column]);
    let mut inputs = rows.project(conversion.columns());
    inputs.columns.extend(variants.cloned());
    by_distinct(&inputs, errors, |row| {
        convert_row(
            dtp,
            conversion,
            to,
            rows,
            row,
            variants.map_or(0, |variants| variants.get(row)),
        )
    })
}

/// `variant` is the cell of the target's variant, if the conversion needs it.
pub fn convert_row(
    dtp: &Dtp,
    conversion: &TimeConversion,
    to: &Field,
    rows: &Rows,
    row: usize,
    variant: i64,
) -> OrFault<i64> {
    let target_variant =
        conversion.variant_column().map(|column| (&*dtp.target.fields[column], variant));
    TimeRecord { source: &dtp.source, rows, row, target_variant }.convert(conversion, to)
}

/// Each row's key date as `YYYYMMDD`, or zero where its period is blank.
pub fn key_dates(
    warehouse: &Warehouse,
    source: &Object,
    rows: &Rows,
    key_date: &KeyDate,
    errors: &mut RowErrors,
) -> Column {
    match key_date {
        KeyDate::Today => Column::constant(warehouse.clock().date.into(), rows.len()),
        KeyDate::Fixed(date) => Column::constant(date.digits().into(), rows.len()),
        KeyDate::Column { time, last } => {
            by_distinct(&rows.project(time.columns()), errors, |row| {
                let record = TimeRecord { source, rows, row, target_variant: None };
                if record.cell(time.column) == 0 {
                    return Ok(0);
                }
                Ok(record.day(time, *last)?.1.digits().into())
            })
        }
    }
}
