//! One operator on its numbers, in each calculation type.

use super::tree::{Operator, Unary};
use super::{Cause, Number, Run, Scalar, Stop, float, stop};

fn overflow() -> Box<Stop> {
    stop(Cause::Overflow, "the result of a calculation is too large")
}

/// With `scale`, a decimal quotient is rounded to so many decimals at once.
#[inline]
pub fn calculate(
    operator: Operator,
    left: Number,
    right: Number,
    of: Scalar,
    scale: Option<u32>,
) -> Run<Number> {
    let divides = matches!(operator, Operator::Divide | Operator::Quotient | Operator::Remainder);
    let result = match operator {
        // ABAP lets zero be divided by zero.
        _ if divides && right.digits == 0 && left.digits == 0 => Some(Number::whole(0)),
        _ if divides && right.digits == 0 => {
            return Err(stop(Cause::ZeroDivide, &format!("{left} is divided by zero")));
        }
        Operator::Power => return power(left, right, of),
        _ if matches!(of, Scalar::Float) => float::calculate(operator, left, right),
        Operator::Add => left.plus(right),
        Operator::Subtract => left.plus(right.negated()),
        Operator::Multiply => left.times(right),
        Operator::Divide => {
            scale.map_or_else(|| left.over(right), |scale| left.over_to(right, scale))
        }
        Operator::Quotient => left.euclid(right).map(|(quotient, _)| quotient),
        Operator::Remainder => left.euclid(right).map(|(_, remainder)| remainder),
        Operator::Least => Some(if left.compare(right).is_le() { left } else { right }),
        Operator::Greatest => Some(if left.compare(right).is_ge() { left } else { right }),
    };
    result.ok_or_else(overflow)
}

fn power(base: Number, exponent: Number, of: Scalar) -> Run<Number> {
    let is_whole = exponent.compare(exponent.truncated()).is_eq();
    if (base.digits == 0 && exponent.digits < 0) || (base.digits < 0 && !is_whole) {
        return Err(stop(
            Cause::Argument,
            &format!("{base} cannot be raised to the power of {exponent}"),
        ));
    }
    if of == Scalar::Float || !is_whole {
        return float::calculate(Operator::Power, base, exponent).ok_or_else(overflow);
    }
    let exponent = i32::try_from(exponent.truncated().digits).map_err(|_| overflow())?;
    let product = base.raised(exponent.unsigned_abs().into()).ok_or_else(overflow)?;
    if exponent < 0 {
        calculate(Operator::Divide, Number::whole(1), product, of, None)
    } else {
        Ok(product)
    }
}

pub fn apply(operation: Unary, number: Number, of: Scalar) -> Run<Number> {
    Ok(match operation {
        Unary::Negate => number.negated(),
        Unary::Absolute => Number { digits: number.digits.abs(), ..number },
        Unary::Sign => Number::whole(number.digits.signum() as i64),
        Unary::Ceiling => number.negated().floor().negated(),
        Unary::Floor => number.floor(),
        Unary::Truncate => number.truncated(),
        Unary::Fraction => calculate(Operator::Subtract, number, number.truncated(), of, None)?,
        Unary::SquareRoot => {
            let root = if of == Scalar::Float { float::square_root(number) } else { number.root() };
            root.ok_or_else(|| stop(Cause::Argument, &format!("{number} has no square root")))?
        }
    })
}
