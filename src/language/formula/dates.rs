//! The formula functions on dates and periods. An initial date or period gives an initial result.

use crate::data::calendar::{Date, Period};
use crate::language::evaluator::{AbapValue, Evaluated, ExceptionCause, raise};
use crate::message;
use crate::message::Message;

/// The digits of a date or period as a number, or `Some(None)` if the value is initial. Nothing if
/// the value does not have this length.
pub fn digits_of(value: &AbapValue, length: usize) -> Option<Option<u32>> {
    let text = value.text();
    let text = text.trim();
    if text.bytes().all(|byte| byte == b'0') {
        return Some(None);
    }
    text.parse().ok().filter(|_| text.len() == length).map(Some)
}

fn not_a_period(value: &str, period: Period) -> Message {
    match period {
        Period::Day => message!(ArgumentNotDay { value }),
        Period::Week => message!(ArgumentNotWeek { value }),
        Period::Month => message!(ArgumentNotMonth { value }),
        Period::Quarter => message!(ArgumentNotQuarter { value }),
        Period::Year => message!(ArgumentNotYear { value }),
    }
}

/// The first day of a period, or nothing if it is initial.
pub fn read(value: &AbapValue, period: Period) -> Evaluated<Option<Date>> {
    let invalid = || raise(ExceptionCause::Argument, not_a_period(value.text().trim(), period));
    let digits = digits_of(value, period.length()).ok_or_else(invalid)?;
    digits.map(|digits| period.first_day(digits).ok_or_else(invalid)).transpose()
}

/// A date or period as a value of so many digits. Nothing gives the initial value.
pub fn written(digits: Option<u32>, length: usize) -> AbapValue {
    format!("{:0length$}", digits.unwrap_or(0)).into()
}

/// A part, such as the weekday, of the first day of the period that the first argument names.
pub fn derive(
    arguments: &[AbapValue],
    from: Period,
    length: usize,
    part: fn(Date) -> u32,
) -> Evaluated<AbapValue> {
    Ok(written(read(&arguments[0], from)?.map(part), length))
}

/// The period of one kind in which a period of another kind begins.
pub fn period(arguments: &[AbapValue], from: Period, to: Period) -> Evaluated<AbapValue> {
    Ok(written(read(&arguments[0], from)?.map(|day| to.of(day)), to.length()))
}

/// A month or quarter that comes without its year, such as `08`, gets one. Which one does not
/// matter.
pub fn with_year(value: &AbapValue, period: Period) -> AbapValue {
    let width = period.length() - Period::Year.length();
    match value.text().trim().parse::<u32>() {
        Ok(number @ 1..100) => format!("2000{number:0width$}").into(),
        _ => value.clone(),
    }
}

pub fn last_of_month(date: Date) -> u32 {
    Period::Month.last_day(Period::Month.of(date)).unwrap_or(date).digits()
}

pub fn weekday_name(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(read(&arguments[0], Period::Day)?.map_or("", Date::weekday_name).into())
}

/// The initial date counts as day 0, as in ABAP.
fn day_count(value: &AbapValue) -> Evaluated<i64> {
    Ok(read(value, Period::Day)?.map_or(0, |day| day.count()))
}

pub fn add_days(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let date = Date::from_count(day_count(&arguments[0])? + arguments[1].whole()?);
    Ok(written(date.filter(|date| date.count() > 0).map(Date::digits), 8))
}

pub fn difference(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    Ok(AbapValue::integer(day_count(&arguments[1])? - day_count(&arguments[0])?))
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
pub fn from_format(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let given = arguments[0].text();
    let format = arguments[1].text();
    let given = given.trim();
    let format = format.trim();
    let invalid =
        || raise(ExceptionCause::Argument, message!(DateNotInFormat { value: given, format }));

    // With a separator, the text must have it as often as the format, and may lack leading zeros.
    let separator = arguments.get(2).map(AbapValue::text);
    let text = match separator.filter(|separator| !separator.trim().is_empty()) {
        Some(separator)
            if !format.contains(&*separator) && !format.chars().all(char::is_alphabetic) =>
        {
            let message = message!(FormatLacksSeparator { format, separator: &*separator });
            return Err(raise(ExceptionCause::Argument, message));
        }
        Some(separator)
            if !given.is_empty() && given.matches(&*separator).ne(format.matches(&*separator)) =>
        {
            return Err(invalid());
        }
        Some(separator) => with_full_parts(given, format, &separator),
        None => given.into(),
    };

    // Take the characters that lie under Y, M and D, in that order.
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
