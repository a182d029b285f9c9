//! ABAP's built-in functions, such as `strlen( )` and `substring( )`.

use super::compiler::Compiler;
use super::data_object::padded;
use crate::language::evaluator::library::{self, after, first, length, out_of_bounds, replaced};
use crate::language::evaluator::tree::{Expression, Native, Operator, Unary};
use crate::language::evaluator::{AbapValue, Evaluated, ExceptionCause, Scalar, ValueText, raise};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

/// A name, parameters, the result's type and the code. A parameter may have a default after `=`.
const FUNCTIONS: &[(&str, &str, Scalar, Native)] = &[
    ("STRLEN", "VAL", Scalar::Integer, |all| Ok(AbapValue::integer(length(&all[0].text()) as i64))),
    ("NUMOFCHAR", "VAL", Scalar::Integer, library::trimmed_length),
    ("TO_UPPER", "VAL", Scalar::String, library::upper),
    ("TO_LOWER", "VAL", Scalar::String, library::lower),
    ("CONDENSE", "VAL", Scalar::String, library::condense),
    ("REVERSE", "VAL", Scalar::String, |all| {
        Ok(all[0].text().chars().rev().collect::<String>().into())
    }),
    ("REPEAT", "VAL OCC", Scalar::String, repeat),
    ("SUBSTRING", "VAL OFF=0 LEN=", Scalar::String, substring),
    ("SUBSTRING_BEFORE", "VAL SUB", Scalar::String, |all| {
        Ok(all[0].text().split_once(&*sought(&all[1])?).unwrap_or_default().0.into())
    }),
    ("SUBSTRING_AFTER", "VAL SUB", Scalar::String, |all| {
        Ok(all[0].text().split_once(&*sought(&all[1])?).unwrap_or_default().1.into())
    }),
    ("REPLACE", "VAL SUB WITH OCC=1", Scalar::String, replace),
    ("FIND", "VAL SUB", Scalar::Integer, find),
    ("ROUND", "VAL DEC", Scalar::Decfloat, library::round),
];

const EXTREME_PARAMETERS: &str = "VAL1 VAL2 VAL3= VAL4= VAL5= VAL6= VAL7= VAL8= VAL9=";

/// The argument for `sub`.
fn sought(argument: &AbapValue) -> Evaluated<ValueText<'_>> {
    let empty = || raise(ExceptionCause::TextArgument, message!(SearchTextEmpty));
    Some(argument.text()).filter(|text| !text.is_empty()).ok_or_else(empty)
}

fn repeat(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let times = usize::try_from(arguments[1].whole()?);
    let times =
        times.map_err(|_| raise(ExceptionCause::TextArgument, message!(RepeatCountNegative)))?;
    Ok(library::repeated(&arguments[0].text(), times)?.into())
}

fn substring(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let offset = arguments[1].count()?;
    let count =
        arguments.get(2).map_or(Ok(length(&text).saturating_sub(offset)), AbapValue::count)?;
    if offset + count > length(&text) {
        return Err(out_of_bounds(offset, count, length(&text)));
    }
    Ok(first(after(&text, offset), count).into())
}

/// `occ` is 0 for all occurrences, and counts from the right if it is negative.
fn replace(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let old = sought(&arguments[1])?;
    let new = arguments[2].text();
    let found = match arguments[3].whole()? {
        0 => return Ok(replaced(&text, &old, &new, usize::MAX, false)?.into()),
        occurrence @ 1.. => text.match_indices(&*old).nth(occurrence as usize - 1),
        occurrence => text.rmatch_indices(&*old).nth(occurrence.unsigned_abs() as usize - 1),
    };
    let Some((at, _)) = found else { return Ok(arguments[0].clone()) };
    library::check_length(text.len() + new.len())?;
    Ok([&text[..at], &new, &text[at + old.len()..]].concat().into())
}

fn find(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    Ok(AbapValue::integer(
        text.find(&*sought(&arguments[1])?).map_or(-1, |at| length(&text[..at]) as i64),
    ))
}

impl Compiler<'_> {
    pub fn built_in_call(&mut self) -> Parsed<Expression> {
        let name = self.word(0).to_owned();
        self.at += 2;
        let result = match name.as_str() {
            "ABS" => self.numeric_function(Unary::Absolute)?,
            "SIGN" => self.numeric_function(Unary::Sign)?,
            "CEIL" => self.numeric_function(Unary::Ceiling)?,
            "FLOOR" => self.numeric_function(Unary::Floor)?,
            "TRUNC" => self.numeric_function(Unary::Truncate)?,
            "FRAC" => self.numeric_function(Unary::Fraction)?,
            "SQRT" => self.numeric_function(Unary::SquareRoot)?,
            "NMIN" => self.extreme(Operator::Least)?,
            "NMAX" => self.extreme(Operator::Greatest)?,
            "LINES" => Expression::lines(self.table()?.number),
            "XSDBOOL" => Expression::truth(self.condition()?),
            "BOOLC" => padded(Expression::truth(self.condition()?)),
            _ => {
                let function = FUNCTIONS.iter().find(|(known, ..)| *known == name);
                let Some(&(_, parameters, of, native)) = function else {
                    self.at -= 2;
                    return Err(self.unsupported(message!(AbapUnsupportedFunction { name })));
                };
                let mut arguments = self.arguments(parameters)?;
                if name == "ROUND" {
                    let value = arguments.remove(0);
                    arguments.insert(0, value.converted(Scalar::Decfloat));
                } else {
                    self.check_is_text(&arguments[0]);
                }
                Expression::call(of, native, arguments)
            }
        };
        self.expect(")").map(|()| result)
    }

    /// On a calculation, such a function is part of it. On a single value, it keeps that value's
    /// type.
    fn numeric_function(&mut self, operation: Unary) -> Parsed<Expression> {
        let operand = self.expression()?;
        if operand.is_calculation() {
            return Ok(Expression::unary(operation, operand));
        }
        let of = operand.of;
        let result = Expression::unary(operation, operand);
        let stays_packed = matches!(of, Scalar::Packed { .. }) && operation != Unary::SquareRoot;
        Ok(if stays_packed { result.converted(of) } else { result.settled() })
    }

    /// `nmin( )` or `nmax( )`, which are part of a calculation in the same way.
    fn extreme(&mut self, operator: Operator) -> Parsed<Expression> {
        let mut arguments = self.arguments(EXTREME_PARAMETERS)?;
        self.operators += arguments.len();
        let has_calculation = arguments.iter().any(Expression::is_calculation);
        let first = arguments.remove(0);
        let result = arguments
            .into_iter()
            .fold(first, |best, next| Expression::arithmetic(operator, best, next));
        Ok(if has_calculation { result } else { result.settled() })
    }

    /// Reads `name = value …`, or one value without a name. Gives the arguments in the order of the
    /// parameters, with defaults filled in.
    fn arguments(&mut self, parameters: &str) -> Parsed<Vec<Expression>> {
        let parameters: Vec<Vec<&str>> =
            parameters.split(' ').map(|parameter| parameter.split('=').collect()).collect();
        let mut given = vec![None; parameters.len()];
        if !self.sees_named_value() {
            given[0] = Some(self.expression()?);
        }
        while self.sees_named_value() {
            let at = parameters.iter().position(|parameter| parameter[0] == self.word(0));
            let at = at.ok_or_else(|| {
                self.unsupported(message!(AbapUnsupportedParameter { name: self.word(0) }))
            })?;
            self.at += 2;
            given[at] = Some(self.expression()?);
        }
        let mut arguments = Vec::new();
        for (parameter, given) in parameters.iter().zip(given) {
            match (given, parameter.get(1)) {
                (Some(given), _) => arguments.push(given),
                (None, Some(default)) => {
                    arguments.extend(default.parse().ok().map(Expression::integer))
                }
                (None, None) => {
                    return Err(self.expected(Expected::Parameter(parameter[0])));
                }
            }
        }
        Ok(arguments)
    }
}
