//! ABAP's conversion rules between elementary types.
//!
//! An assignment converts almost anything. `'12.5'` becomes 13 in type `i`, `'A1B2'` becomes `0012`
//! in type `n`, a date becomes its count of days, and a text is cut to the length of its target.
//! Only a text that is no number, or a number without room, raises an exception.

use super::library::{first, padded, spaces};
use super::{AbapValue, Decimal, Evaluated, Exception, ExceptionCause, Scalar, float, raise};
use crate::data::calendar::{Date, seconds_of_time, time_of_day};
use crate::message;

#[cold]
fn too_large(number: Decimal, to: Scalar) -> Box<Exception> {
    let message = message!(TooLargeForType { number: number.to_string(), kind: to.to_string() });
    raise(ExceptionCause::TooLarge, message)
}

/// A date counts its days and a time its seconds. A date that does not exist counts 0.
#[inline]
pub fn number_of(value: &AbapValue, from: Scalar) -> Evaluated<Decimal> {
    match from {
        Scalar::Date => Ok(Decimal::whole(Date::parse(&value.text()).map_or(0, Date::count))),
        Scalar::Time => Ok(Decimal::whole(seconds_of_time(value.text().parse().unwrap_or(0)))),
        _ => value.number(),
    }
}

/// Rounds a number to a numeric type, and checks its size.
#[inline(always)]
pub fn fit_number(number: Decimal, to: Scalar) -> Evaluated<Decimal> {
    let fitted = match to {
        Scalar::Integer => number.rescale(0).filter(|whole| i32::try_from(whole.digits).is_ok()),
        Scalar::Packed { digits, decimals } => {
            number.rescale(decimals.into()).filter(|number| number.has_at_most(digits))
        }
        Scalar::Float => float::nearest(number),
        _ => Some(number),
    };
    fitted.ok_or_else(|| too_large(number, to))
}

/// The value that an assignment from one type to the other gives.
pub fn convert(value: &AbapValue, from: Scalar, to: Scalar) -> Evaluated<AbapValue> {
    if to.is_numeric() {
        return Ok(fit_number(number_of(value, from)?, to)?.into());
    }
    if from.is_numeric() {
        return Ok(number_as_text(value.number()?, from, to)?.into());
    }
    let text = value.text();
    Ok(match to {
        Scalar::Numc(length) if !matches!(from, Scalar::Date | Scalar::Time) => {
            last_digits(&text, length).into()
        }
        Scalar::Numc(length) => format!("{:0<length$}", first(&text, length)).into(),
        Scalar::Time => {
            // Only here do the trailing blanks of a text of fixed length count.
            let text = padded(first(&text, 6), from.length().unwrap_or(0).min(6))?;
            format!("{text:0<6}").trim_end_matches(' ').into()
        }
        Scalar::Date if from == Scalar::String && text.is_empty() => to.initial(),
        _ => match to.length().map(|length| first(&text, length).trim_end_matches(' ')) {
            Some(kept) if kept.len() < text.len() => kept.into(),
            _ => value.clone(),
        },
    })
}

/// Converts a value that `SELECT` hands to the database in strict mode.
pub fn convert_losslessly(value: &AbapValue, from: Scalar, to: Scalar) -> Evaluated<AbapValue> {
    let is_same = |converted: &AbapValue| match to {
        _ if matches!(from, Scalar::Date | Scalar::Time) && to.is_numeric() => true,
        Scalar::Numc(_) | Scalar::Integer | Scalar::Packed { .. } => {
            value.number().is_ok_and(|before| {
                converted.number().is_ok_and(|after| before.compare(after).is_eq())
            })
        }
        _ if from.is_numeric() => !converted.text().starts_with('*'),
        _ => converted.text().starts_with(value.text().trim_end_matches(' ')),
    };
    let lost = || {
        raise(
            ExceptionCause::DataLoss,
            message!(ValueDoesNotFitColumn { value: &*value.text(), kind: to.to_string() }),
        )
    };
    convert(value, from, to).ok().filter(is_same).ok_or_else(lost)
}

/// The digits among the characters, right-aligned in so many places.
fn last_digits(text: &str, length: usize) -> String {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    "0".repeat(length.saturating_sub(digits.len())) + &digits[digits.len().saturating_sub(length)..]
}

fn number_as_text(number: Decimal, from: Scalar, to: Scalar) -> Evaluated<String> {
    let whole = || fit_number(number, Scalar::Integer).map(|whole| whole.digits as i64);

    // The sign comes last, and a positive number keeps a blank in its place.
    let sign_place = usize::from(number.digits >= 0);

    Ok(match to {
        Scalar::Numc(length) => {
            let rounded = number.rescale(0).unwrap_or(number);
            if from == Scalar::Decfloat && length < 31 && !rounded.has_at_most(length as u8) {
                return Err(too_large(number, to));
            }
            last_digits(&rounded.to_string(), length)
        }

        // Floating point numbers have their sign in front, and keep no place for it at the end.
        Scalar::String if from == Scalar::Float => float::scientific(number, usize::MAX),
        Scalar::String if from == Scalar::Decfloat => number.to_string(),
        Scalar::Char(length) if matches!(from, Scalar::Float | Scalar::Decfloat) => {
            let plain = Some(number.to_string())
                .filter(|text| from == Scalar::Decfloat && text.len() <= length);
            let text = plain.unwrap_or_else(|| float::scientific(number, length));
            if from == Scalar::Decfloat && text.starts_with('*') {
                return Err(too_large(number, to));
            }
            spaces(length - text.len())? + &text
        }
        Scalar::Date => {
            // Day 0, like any count beyond the calendar, gives the initial date.
            let date = Date::from_count(whole()?).filter(|date| date.count() > 0);
            format!("{:08}", date.map_or(0, Date::digits))
        }
        Scalar::Time => format!("{:06}", time_of_day(whole()?)),
        Scalar::Char(length) => {
            // Right-aligned. A number that has no room keeps its end, behind an asterisk.
            let text = number.with_trailing_sign();
            match length.checked_sub(text.len()) {
                Some(spare) => spaces(spare.saturating_sub(sign_place))? + &text,
                None => format!("*{}", &text[text.len() + 1 - length..]),
            }
        }
        _ => number.with_trailing_sign() + &spaces(sign_place)?,
    })
}
