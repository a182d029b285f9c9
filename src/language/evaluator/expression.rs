//! Evaluates expressions and conditions. Numbers are calculated without allocating.

use std::borrow::Cow;

use super::arithmetic::{apply, calculate};
use super::convert::{convert_losslessly, fit_number, number_of};
use super::library::{after, check_length, first, length, out_of_bounds, padded};
use super::number::small_product;
use super::patterns::matches;
use super::tree::{Base, Condition, Expression, Node, Operator, Pattern, Relation, Unary};
use super::{Cause, Machine, Number, Run, Scalar, Stop, Value, convert, stop};
use crate::data::decimal::{MAX_DIGITS, power_of_ten};

/// SAP raises an arithmetic overflow, not one of conversion, if a single packed operation outgrows its packed target.
#[cold]
fn as_overflow_of(calculation: &Expression, to: Scalar, mut stop: Box<Stop>) -> Box<Stop> {
    if let Node::Arithmetic(_, operands) = &calculation.node
        && matches!((calculation.of, to), (Scalar::Decimal, Scalar::Packed { .. }))
        && !operands.iter().any(Expression::is_calculation)
    {
        stop.cause = Cause::Overflow;
    }
    stop
}

#[cold]
fn as_short_dump(mut stop: Box<Stop>) -> Box<Stop> {
    if matches!(stop.cause, Cause::NoNumber | Cause::TooLarge) {
        stop.cause = Cause::Dump;
    }
    stop
}

#[inline]
fn align((left, right): ((i64, u8), (i64, u8))) -> Option<(i64, i64, u8)> {
    let scale = left.1.max(right.1);
    let raised = |(digits, own): (i64, u8)| match scale - own {
        0 => Some(digits),
        places @ ..=MAX_DIGITS => small_product(digits, power_of_ten(places)),
        _ => None,
    };
    Some((raised(left)?, raised(right)?, scale))
}

impl Machine {
    #[inline]
    pub fn value<'a>(&'a self, expression: &'a Expression) -> Run<Cow<'a, Value>> {
        match &expression.node {
            Node::Constant(value) => Ok(Cow::Borrowed(value)),
            Node::Read(place) => {
                let address = self.address(place)?;
                Ok(Cow::Borrowed(&self.tables[address.table].cells[address.cell]))
            }
            _ => self.compute(expression).map(Cow::Owned),
        }
    }

    pub fn owned(&self, expression: &Expression) -> Run<Value> {
        self.value(expression).map(Cow::into_owned)
    }

    fn compute(&self, expression: &Expression) -> Run<Value> {
        let to = expression.of;
        match &expression.node {
            Node::Constant(_) | Node::Read(_) => self.owned(expression),
            Node::Arithmetic(..) | Node::Unary(..) => match self.small(expression) {
                Some((digits, scale)) => Ok(Value::Number(digits, scale)),
                None => Ok(self.number(expression)?.into()),
            },
            Node::Convert(inner) if to.is_numeric() => {
                let scale = if let Scalar::Packed { decimals, .. } = to {
                    Some(decimals.into())
                } else {
                    None
                };
                let number = match self.small(inner) {
                    Some((digits, scale)) => Number { digits: digits.into(), scale: scale.into() },
                    None => self.number_to(inner, scale)?,
                };
                Ok(fit_number(number, to).map_err(|stop| as_overflow_of(inner, to, stop))?.into())
            }
            Node::Convert(inner) => self.made(convert(&*self.weighed(inner)?, inner.of, to)?),
            Node::Lossless(inner) => {
                self.made(convert_losslessly(&*self.weighed(inner)?, inner.of, to)?)
            }
            Node::Uncatchable(inner) => self.owned(inner).map_err(as_short_dump),
            Node::Slice(parts) => self.made(self.slice(parts, to)?),
            Node::Join(parts) => {
                let mut joined = String::with_capacity(32);
                for part in parts {
                    joined.push_str(&self.value(part)?.text());
                    check_length(joined.len())?;
                }
                self.made(joined.into())
            }
            Node::Call(function, arguments) => {
                self.made(self.with_values(arguments, &mut |values| {
                    self.charge(values.iter().map(Value::weight).sum::<usize>() / 2)?;
                    function(values)
                })?)
            }
            Node::FiscalCall(call) => {
                let (function, variants, arguments) = &**call;
                self.made(self.with_values(arguments, &mut |values| function(variants, values))?)
            }
            Node::Choose(cases, otherwise) => {
                for (condition, result) in cases {
                    if self.test(condition)? {
                        return self.owned(result);
                    }
                }
                self.owned(otherwise)
            }
            Node::Truth(condition) => Ok(Value::truth(self.test(condition)?)),
            Node::Lines(table) => Ok(Value::integer(self.tables[*table].len() as i64)),
            Node::FoundAt => Ok(Value::integer(self.found_at.get() as i64)),
            Node::Raise(cause, message) => Err(stop(*cause, message)),
        }
    }

    /// A value, paid for as if all of it were read.
    fn weighed<'a>(&'a self, expression: &'a Expression) -> Run<Cow<'a, Value>> {
        let value = self.value(expression)?;
        self.charge(value.weight() / 16)?;
        Ok(value)
    }

    /// Hands over the values of some expressions, without allocating if they are few.
    pub(super) fn with_values<T>(
        &self,
        all: &[Expression],
        take: &mut dyn FnMut(&[Value]) -> Run<T>,
    ) -> Run<T> {
        match all {
            [only] => take(std::slice::from_ref(&*self.value(only)?)),
            [one, two] => take(&[self.owned(one)?, self.owned(two)?]),
            _ => take(&self.values(all)?),
        }
    }

    pub(super) fn values(&self, all: &[Expression]) -> Run<Vec<Value>> {
        all.iter().map(|expression| self.owned(expression)).collect()
    }

    fn slice(&self, parts: &[Expression], to: Scalar) -> Run<Value> {
        let (value, offset) = (self.weighed(&parts[0])?, self.value(&parts[1])?.count()?);
        let text = value.text();
        let whole = parts[0].of.length().unwrap_or_else(|| length(&text));
        let count = match parts.get(2) {
            Some(count) => self.value(count)?.count()?,
            None => whole.saturating_sub(offset),
        };
        if offset + count > whole || (count == 0 && parts[0].of != Scalar::String) {
            return Err(out_of_bounds(offset, count, whole));
        }
        let part = first(after(&text, offset), count);
        Ok(if to == Scalar::String {
            padded(part, count)?.into()
        } else {
            part.trim_end_matches(' ').into()
        })
    }

    #[inline]
    pub fn number(&self, expression: &Expression) -> Run<Number> {
        self.number_to(expression, None)
    }

    /// A shortcut for sums and products that fit 64 bits, which WebAssembly calculates far faster
    /// than 128. It gives digits and scale, or nothing wherever the full way is needed.
    fn small(&self, expression: &Expression) -> Option<(i64, u8)> {
        let value = match &expression.node {
            Node::Constant(value) => value,
            Node::Read(place) if !matches!(place.base, Base::Row(_)) => {
                let address = self.address(place).ok()?;
                &self.tables[address.table].cells[address.cell]
            }
            Node::Arithmetic(
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
                operands,
            ) if !matches!(expression.of, Scalar::Float) => {
                let (left, right) = (self.small(&operands[0])?, self.small(&operands[1])?);
                let (digits, scale) = if *operator == Operator::Multiply {
                    (small_product(left.0, right.0)?, left.1 + right.1)
                } else {
                    let (left, right, scale) = align((left, right))?;
                    (
                        left.checked_add(if *operator == Operator::Add { right } else { -right })?,
                        scale,
                    )
                };
                let limit = if expression.of == Scalar::Integer {
                    i32::MAX as u64
                } else {
                    i64::MAX as u64
                };
                return (digits.unsigned_abs() <= limit && scale <= MAX_DIGITS)
                    .then_some((digits, scale));
            }
            _ => return None,
        };
        if let Value::Number(digits, scale) = value { Some((*digits, *scale)) } else { None }
    }

    /// `scale` is what the caller will round to.
    fn number_to(&self, expression: &Expression, scale: Option<u32>) -> Run<Number> {
        let whole = expression.of == Scalar::Integer;
        let result = match &expression.node {
            Node::Arithmetic(operator, operands) => {
                let (left, right) = (self.number(&operands[0])?, self.number(&operands[1])?);
                match operator {
                    _ if matches!(expression.of, Scalar::Float) => self.charge(200)?,
                    Operator::Add | Operator::Subtract | Operator::Multiply => {}
                    Operator::Power => self.charge(200)?,
                    _ => self.charge(6)?,
                }
                calculate(
                    *operator,
                    left,
                    right,
                    expression.of,
                    if whole { Some(0) } else { scale },
                )?
            }
            Node::Unary(operation, operand) => {
                if *operation == Unary::SquareRoot {
                    self.charge(100)?;
                }
                apply(*operation, self.number(operand)?, expression.of)?
            }
            _ => {
                let value = self.value(expression)?;
                if let Some(number) = value.as_number() {
                    return Ok(number);
                }
                self.charge(4 + value.weight() / 2)?;
                return number_of(&value, expression.of);
            }
        };
        if whole && i32::try_from(result.digits).is_err() {
            return Err(stop(
                Cause::Overflow,
                &format!("{result} is too large for a calculation with integers"),
            ));
        }
        Ok(result)
    }

    pub fn test(&self, condition: &Condition) -> Run<bool> {
        Ok(match condition {
            Condition::Compare(relation, true, operands) => relation.holds(
                match self.small(&operands[0]).zip(self.small(&operands[1])).and_then(align) {
                    Some((left, right, _)) => left.cmp(&right),
                    None => self.number(&operands[0])?.compare(self.number(&operands[1])?),
                },
            ),
            Condition::Compare(relation, false, operands) => {
                let (left, right) = (self.value(&operands[0])?, self.value(&operands[1])?);
                self.charge(left.weight().min(right.weight()) / 64)?;
                if *relation == Relation::EQUAL {
                    left.equals(&right)
                } else {
                    relation.holds(left.compare(&right))
                }
            }
            Condition::Matches(pattern, operands) => {
                let (text, other) = (self.value(&operands[0])?, self.value(&operands[1])?);
                let (holds, at) = self.matches(*pattern, &text.text(), &other.text())?;
                if *pattern != Pattern::Like {
                    self.found_at.set(at);
                }
                holds
            }
            Condition::Not(inner) => !self.test(inner)?,
            Condition::All(parts) | Condition::Any(parts) => {
                let decisive = matches!(condition, Condition::Any(_));
                for part in parts {
                    if self.test(part)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
            Condition::Assigned(symbol) => self.symbols[*symbol].is_some(),
            Condition::Exists(search) => self.search(search)?.row.is_some(),
            Condition::Within(value, table, rules) => {
                self.within(&*self.value(value)?, value.of, *table, *rules)?
            }
        })
    }

    pub(super) fn matches(&self, pattern: Pattern, text: &str, other: &str) -> Run<(bool, usize)> {
        let passes = if pattern == Pattern::Substring { 1 } else { 1 + other.len() as u64 / 4 };
        self.charge((8 + (text.len() + other.len()) as u64 * passes / 2).min(1 << 30) as usize)?;
        Ok(matches(pattern, text, other))
    }
}
