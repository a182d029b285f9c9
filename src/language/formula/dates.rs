//! The formula functions on dates and periods. An initial date or period gives an initial result.

use crate::data::calendar::{Date, Period};
use crate::data::words::quoted;
use crate::language::evaluator::{Cause, Run, Value, stop};

/// The number that a time is written with, or `Some(None)` if it is initial. Nothing if it has not so many digits.
pub fn digits_of(value: &Value, length: usize) -> Option<Option<u32>> {
    let text = value.text();
    let text = text.trim();
    if text.bytes().all(|byte| byte == b'0') {
        return Some(None);
    }
    text.parse().ok().filter(|_| text.len() == length).map(Some)
}

/// The first day of a period, or nothing if it is initial.
pub fn read(value: &Value, period: Period) -> Run<Option<Date>> {
    let noun = match period {
        Period::Day => "date (YYYYMMDD)",
        Period::Week => "week (YYYYWW)",
        Period::Month => "month (YYYYMM)",
        Period::Quarter => "quarter (YYYYQ)",
        Period::Year => "year (YYYY)",
    };
    let invalid =
        || stop(Cause::Argument, &format!("{} is not a {noun}", quoted(value.text().trim())));
    let digits = digits_of(value, period.length()).ok_or_else(invalid)?;
    digits.map(|digits| period.first_day(digits).ok_or_else(invalid)).transpose()
}

pub fn written(digits: Option<u32>, length: usize) -> Value {
    format!("{:0length$}", digits.unwrap_or(0)).into()
}

/// Something about the first day of a period.
pub fn derive(
    arguments: &[Value],
    from: Period,
    length: usize,
    part: fn(Date) -> u32,
) -> Run<Value> {
    Ok(written(read(&arguments[0], from)?.map(part), length))
}

pub fn period(arguments: &[Value], from: Period, to: Period) -> Run<Value> {
    Ok(written(read(&arguments[0], from)?.map(|day| to.of(day)), to.length()))
}

/// A month or quarter that comes without its year, such as `08`, gets one. Which one does not matter.
pub fn with_year(value: &Value, period: Period) -> Value {
    let width = period.length() - Period::Year.length();
    match value.text().trim().parse::<u32>() {
        Ok(number @ 1..100) => format!("2000{number:0width$}").into(),
        _ => value.clone(),
    }
}

pub fn last_of_month(date: Date) -> u32 {
    Period::Month.last_day(Period::Month.of(date)).unwrap_or(date).digits()
}

pub fn weekday_name(arguments: &[Value]) -> Run<Value> {
    Ok(read(&arguments[0], Period::Day)?.map_or("", Date::weekday_name).into())
}

/// The initial date counts as day 0, as in ABAP.
fn day_count(value: &Value) -> Run<i64> {
    Ok(read(value, Period::Day)?.map_or(0, |day| day.count()))
}

pub fn add_days(arguments: &[Value]) -> Run<Value> {
    let date = Date::from_count(day_count(&arguments[0])? + arguments[1].whole()?);
    Ok(written(date.filter(|date| date.count() > 0).map(Date::digits), 8))
}

pub fn difference(arguments: &[Value]) -> Run<Value> {
    Ok(Value::integer(day_count(&arguments[1])? - day_count(&arguments[0])?))
}

/// The text with the zeros that its day and month may lack, as in `7/4/2026`.
fn with_full_parts(text: &str, format: &str, separator: &str) -> String {
    let mut widths = format.split(separator).map(str::len);
    let full = |part: &str| match widths.next() {
        Some(2) if part.len() == 1 => format!("0{part}"),
        _ => part.into(),
    };
    text.split(separator).map(full).collect::<Vec<_>>().join(separator)
}

/// A text, a format such as `DD.MM.YYYY`, and perhaps the separator of both.
pub fn from_format(arguments: &[Value]) -> Run<Value> {
    let (given, format) = (arguments[0].text(), arguments[1].text());
    let (given, format) = (given.trim(), format.trim());
    let invalid = || {
        stop(
            Cause::Argument,
            &format!("{} is not a date in the format {}", quoted(given), quoted(format)),
        )
    };
    let text = match arguments
        .get(2)
        .map(Value::text)
        .filter(|separator| !separator.trim().is_empty())
    {
        Some(separator)
            if !format.contains(&*separator) && !format.chars().all(char::is_alphabetic) =>
        {
            let message =
                format!("the format {} lacks the separator {}", quoted(format), quoted(&separator));
            return Err(stop(Cause::Argument, &message));
        }
        Some(separator)
            if !given.is_empty() && given.matches(&*separator).ne(format.matches(&*separator)) =>
        {
            return Err(invalid());
        }
        Some(separator) => with_full_parts(given, format, &separator),
        None => given.into(),
    };
    let pairs = || text.chars().zip(format.chars().map(|letter| letter.to_ascii_uppercase()));
    let part =
        |wanted| pairs().filter(move |&(_, letter)| letter == wanted).map(|(digit, _)| digit);
    let digits: String = ['Y', 'M', 'D'].into_iter().flat_map(part).collect();
    if digits.bytes().all(|byte| byte == b'0') && (text.is_empty() || digits.len() == 8) {
        return Ok(written(None, 8));
    }
    let date = Date::parse(&digits).filter(|_| text.len() == format.len()).ok_or_else(invalid)?;
    Ok(written(Some(date.digits()), 8))
}
