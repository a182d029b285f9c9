//! The formula functions on fiscal periods. Their second argument names the variant, which without
//! it is the calendar year. An initial date or period gives an initial result.

use super::dates::{digits_of, read, written};
use crate::data::calendar::Period;
use crate::data::fiscal::{CALENDAR_YEAR, FiscalVariant, FiscalVariants};
use crate::language::evaluator::{AbapValue, Evaluated, Exception, ExceptionCause, raise};
use crate::message;

fn variant<'a>(
    variants: &'a FiscalVariants,
    arguments: &[AbapValue],
) -> Evaluated<&'a FiscalVariant> {
    let name = arguments.get(1).map(AbapValue::text);
    let variant = variants.get(name.as_deref().unwrap_or(CALENDAR_YEAR));
    variant.map(|variant| &**variant).map_err(|cause| raise(ExceptionCause::Argument, cause))
}

fn no_period(value: &AbapValue) -> Box<Exception> {
    raise(
        ExceptionCause::Argument,
        message!(ArgumentNotFiscalPeriod { value: value.text().trim() }),
    )
}

/// The digits of a fiscal period, or nothing if it is initial.
fn read_period(value: &AbapValue) -> Evaluated<Option<u32>> {
    digits_of(value, 7).ok_or_else(|| no_period(value))
}

/// The fiscal period of a day or of a month's first day.
fn period_of(
    variants: &FiscalVariants,
    arguments: &[AbapValue],
    from: Period,
) -> Evaluated<Option<u32>> {
    let Some(day) = read(&arguments[0], from)? else { return Ok(None) };
    Ok(Some(variant(variants, arguments)?.period_of(day)))
}

pub fn period_of_day(variants: &FiscalVariants, arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(written(period_of(variants, arguments, Period::Day)?, 7))
}

pub fn posting_period_of_day(
    variants: &FiscalVariants,
    arguments: &[AbapValue],
) -> Evaluated<AbapValue> {
    Ok(written(period_of(variants, arguments, Period::Day)?.map(|period| period % 1000), 3))
}

pub fn year_of_day(variants: &FiscalVariants, arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(written(period_of(variants, arguments, Period::Day)?.map(|period| period / 1000), 4))
}

pub fn period_of_month(variants: &FiscalVariants, arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(written(period_of(variants, arguments, Period::Month)?, 7))
}

pub fn month_of_period(variants: &FiscalVariants, arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let Some(period) = read_period(&arguments[0])? else { return Ok(written(None, 6)) };
    let day =
        variant(variants, arguments)?.first_day(period).ok_or_else(|| no_period(&arguments[0]))?;
    Ok(written(Some(Period::Month.of(day)), 6))
}

pub fn posting_period(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(written(read_period(&arguments[0])?.map(|period| period % 1000), 3))
}

pub fn year(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(written(read_period(&arguments[0])?.map(|period| period / 1000), 4))
}
