//! The way between the cells of a field and the evaluator's values.

use std::rc::Rc;

use super::evaluator::{Number, Scalar, Value};
use super::{Adjustment, Failure};
use crate::data::{Field, Kind, Unfit, alpha, is_reject};
use crate::message;

pub fn scalar_of(kind: Kind) -> Scalar {
    match kind {
        Kind::Char(_) | Kind::Cuky | Kind::Unit => Scalar::Char(kind.length()),
        Kind::Numc(length) => Scalar::Numc(length),
        Kind::Dats => Scalar::Date,
        Kind::Tims => Scalar::Time,
        Kind::Int => Scalar::Integer,
        // A packed number has room for an odd number of digits.
        _ => Scalar::Packed { digits: kind.length() as u8 | 1, decimals: kind.decimals() },
    }
}

#[inline]
pub fn value_of(field: &Rc<Field>, cell: i64) -> Value {
    if is_reject(cell) {
        Value::Reject(field.clone(), cell as u32)
    } else if field.kind.is_key_figure() {
        Value::Number(cell, field.kind.decimals())
    } else {
        Value::Code(field.clone(), cell as u32)
    }
}

/// The cell for a value of the field's own type, or a reject if the field cannot hold it.
#[inline]
pub fn cell_of(field: &Field, value: &Value) -> i64 {
    match value {
        Value::Code(owner, code) if owner.shares_values(field) => i64::from(*code),
        Value::Number(digits, scale)
            if *scale == field.kind.decimals() && digits.abs() <= field.kind.limit() =>
        {
            *digits
        }
        _ => cell_by_text(field, value),
    }
}

/// Like [`cell_of`], for the `RESULT` of a routine. BW always applies the ALPHA conversion to that.
#[inline]
pub fn result_cell(field: &Field, value: &Value) -> i64 {
    let cell = cell_of(field, value);
    if is_reject(cell) && field.options.alpha {
        field.parse(&value.text()).unwrap_or(cell)
    } else {
        cell
    }
}

fn cell_by_text(field: &Field, value: &Value) -> i64 {
    match value {
        Value::Reject(owner, code) if owner.shares_values(field) => i64::MIN + i64::from(*code),
        _ => {
            let text = value.text();
            read(field, &text).unwrap_or_else(|_| field.reject(&text))
        }
    }
}

/// Reads a text that must be in internal format already.
fn read(field: &Field, text: &str) -> Result<i64, Unfit> {
    let checks_alpha = field.options.alpha && field.kind.is_text();
    if checks_alpha
        && alpha(text, field.kind.length()).is_some_and(|internal| internal != text.trim_end())
    {
        return Err(Unfit::Alpha);
    }
    field.parse(text)
}

/// The cell that equals a value of the field's type, if there is any. Adds nothing to the field.
pub fn known_cell(field: &Field, value: &Value) -> Option<i64> {
    match value {
        Value::Code(owner, code) if owner.shares_values(field) => Some(i64::from(*code)),
        _ => field.reader().recognize(value.text().as_bytes()),
    }
}

/// A formula's result in its target field, cut and rounded as a direct rule does it, and ALPHA converted.
pub fn fit(
    field: &Field,
    value: &Value,
    scalar: Scalar,
) -> Result<(i64, Option<Adjustment>), Unfit> {
    let kind = field.kind;
    let rounded = |number: Number, decimals: u8| {
        let result = number.rescale(decimals.into()).ok_or(Unfit::Overflow(kind))?;
        Ok((result, result.compare(number).is_ne().then_some(Adjustment::Rounded)))
    };
    if kind.is_key_figure() {
        let (number, how) = rounded(value.number().map_err(|_| Unfit::Number)?, kind.decimals())?;
        let fits = number.digits.abs() <= kind.limit().into();
        return if fits { Ok((number.digits as i64, how)) } else { Err(Unfit::Overflow(kind)) };
    }
    if let Some(number) = value.as_number() {
        let (number, how) = if kind.is_text() { (number, None) } else { rounded(number, 0)? };
        let text = if number.digits == 0 && !kind.is_text() {
            String::new()
        } else {
            number.with_trailing_sign()
        };
        return Ok((field.parse(&text)?, how));
    }
    if let Value::Code(owner, code) = value
        && owner.shares_values(field)
    {
        return Ok((i64::from(*code), None));
    }
    let (text, length) = (value.text(), kind.length());
    let text = text.trim_end();
    let (kept, lost) = match kind {
        Kind::Numc(_) if matches!(scalar, Scalar::Date | Scalar::Time) => {
            let cell = field.parse(&format!("{text:0<length$.length$}"))?;
            return Ok((cell, (text.len() > length).then_some(Adjustment::Cut)));
        }
        Kind::Numc(_) => {
            let digits =
                Some(text.trim()).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
            let digits = digits.ok_or(Unfit::Digits)?;
            let (surplus, kept) = digits.split_at(digits.len().saturating_sub(length));
            (kept, surplus.bytes().any(|digit| digit != b'0'))
        }
        _ if !kind.is_text() || field.is_record_mode() => (text, false),
        _ => text.char_indices().nth(length).map_or((text, false), |(end, _)| (&text[..end], true)),
    };
    Ok((field.parse(kept)?, lost.then_some(Adjustment::Cut)))
}

/// Why a field cannot hold the text of one of its rejects.
pub fn explain_reject(field: &Field, cell: i64) -> Failure {
    let text = field.format(cell);
    unfit(field, &text, read(field, &text).err())
}

pub fn unfit(field: &Field, text: &str, cause: Option<Unfit>) -> Failure {
    let label = match cause {
        Some(Unfit::Number | Unfit::Digits) => message!(FailureBadgeNotNumber),
        Some(Unfit::Date) => message!(FailureBadgeNotDate),
        Some(Unfit::Time) => message!(FailureBadgeNotTime),
        Some(Unfit::Alpha) => message!(FailureBadgeNotAlpha),
        Some(Unfit::Overflow(_)) => message!(FailureBadgeTooLarge),
        Some(Unfit::Mode | Unfit::Length(_) | Unfit::Decimals(_) | Unfit::Request) | None => {
            message!(FailureBadgeDoesNotFit)
        }
    };
    let cause = match cause {
        Some(cause) => cause.describe(text),
        None => message!(ValueWasUnreadable { value: text }),
    };
    Failure::new(label, message!(FieldCannotHoldValue { cause, field: &field.name }))
}
