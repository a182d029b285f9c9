//! ABAP's built-in functions, such as `strlen( )` and `substring( )`.

use super::compiler::Compiler;
use super::references::padded;
use crate::data::words::quoted;
use crate::language::evaluator::library::{self, after, first, length, out_of_bounds, replaced};
use crate::language::evaluator::tree::{Expression, Native, Unary};
use crate::language::evaluator::{Cause, Run, Scalar, Value, stop};
use crate::language::problem::Parsed;

/// A name, parameters, the result's type and the code. A parameter may have a default after `=`.
const FUNCTIONS: &[(&str, &str, Scalar, Native)] = &[
    ("STRLEN", "VAL", Scalar::Integer, |all| Ok(Value::integer(length(&all[0].text()) as i64))),
    ("NUMOFCHAR", "VAL", Scalar::Integer, library::trimmed_length),
    ("TO_UPPER", "VAL", Scalar::String, library::upper),
    ("TO_LOWER", "VAL", Scalar::String, library::lower),
    ("CONDENSE", "VAL", Scalar::String, library::condense),
    ("REVERSE", "VAL", Scalar::String, |all| Ok(all[0].text().chars().rev().collect::<String>().into())),
    ("REPEAT", "VAL OCC", Scalar::String, |all| Ok(library::repeated(&all[0].text(), all[1].count()?)?.into())),
    ("SUBSTRING", "VAL OFF=0 LEN=", Scalar::String, substring),
    ("SUBSTRING_BEFORE", "VAL SUB", Scalar::String, |all| {
        Ok(all[0].text().split_once(&*all[1].text()).unwrap_or_default().0.into())
    }),
    ("SUBSTRING_AFTER", "VAL SUB", Scalar::String, |all| {
        Ok(all[0].text().split_once(&*all[1].text()).unwrap_or_default().1.into())
    }),
    ("REPLACE", "VAL SUB WITH OCC=1", Scalar::String, replace),
    ("FIND", "VAL SUB", Scalar::Integer, find),
    ("SQRT", "VAL", Scalar::Decimal, library::square_root),
    ("ROUND", "VAL DEC", Scalar::Decimal, library::round),
    ("NMIN", "VAL1 VAL2", Scalar::Decimal, library::least),
    ("NMAX", "VAL1 VAL2", Scalar::Decimal, library::greatest),
];

fn substring(arguments: &[Value]) -> Run<Value> {
    let (text, offset) = (arguments[0].text(), arguments[1].count()?);
    let count = arguments.get(2).map_or(Ok(length(&text).saturating_sub(offset)), Value::count)?;
    if offset + count > length(&text) {
        return Err(out_of_bounds(offset, count, length(&text)));
    }
    Ok(first(after(&text, offset), count).into())
}

fn replace(arguments: &[Value]) -> Run<Value> {
    let limit = match arguments[3].whole()? {
        0 => usize::MAX,
        1 => 1,
        _ => return Err(stop(Cause::Argument, "replace( ) takes only 0 or 1 for occ here")),
    };
    Ok(replaced(&arguments[0].text(), &arguments[1].text(), &arguments[2].text(), limit, false)?.into())
}

fn find(arguments: &[Value]) -> Run<Value> {
    let text = arguments[0].text();
    Ok(Value::integer(text.find(&*arguments[1].text()).map_or(-1, |at| length(&text[..at]) as i64)))
}

impl Compiler<'_> {
    pub fn built_in_call(&mut self) -> Parsed<Expression> {
        let name = self.word(0).to_owned();
        let unknown = self.unsupported(&format!("the function or method {}", quoted(&name)));
        self.at += 2;
        let outer = self.wanted.take();
        let mut unary = |operation| {
            self.expression().map(|operand| {
                let packed = Some(operand.of).filter(|of| matches!(of, Scalar::Packed { .. }));
                let result = Expression::unary(operation, operand);
                let of = packed.unwrap_or(result.of);
                result.converted(of)
            })
        };
        let result = match name.as_str() {
            "ABS" => unary(Unary::Absolute)?,
            "SIGN" => unary(Unary::Sign)?,
            "CEIL" => unary(Unary::Ceiling)?,
            "FLOOR" => unary(Unary::Floor)?,
            "TRUNC" => unary(Unary::Truncate)?,
            "FRAC" => unary(Unary::Fraction)?,
            "LINES" => Expression::lines(self.table()?.0),
            "XSDBOOL" | "BOOLC" => {
                let truth = Expression::truth(self.condition()?);
                if name == "BOOLC" { padded(truth) } else { truth }
            }
            _ => {
                let &(_, parameters, of, native) =
                    FUNCTIONS.iter().find(|function| function.0 == name).ok_or(unknown)?;
                let arguments = self.arguments(parameters)?;
                let is_whole =
                    name.starts_with("NM") && arguments.iter().all(|argument| argument.of == Scalar::Integer);
                Expression::call(if is_whole { Scalar::Integer } else { of }, native, arguments)
            }
        };
        self.wanted = outer;
        self.expect(")").map(|()| result)
    }

    fn arguments(&mut self, parameters: &str) -> Parsed<Vec<Expression>> {
        let parameters: Vec<Vec<&str>> =
            parameters.split(' ').map(|parameter| parameter.split('=').collect()).collect();
        let mut given = vec![None; parameters.len()];
        if self.word(1) != "=" {
            given[0] = Some(self.expression()?);
        }
        while self.word(1) == "=" {
            let at = parameters.iter().position(|parameter| parameter[0] == self.word(0));
            let at = at.ok_or_else(|| self.unsupported(&format!("the parameter {}", quoted(self.word(0)))))?;
            self.at += 2;
            given[at] = Some(self.expression()?);
        }
        let mut arguments = Vec::new();
        for (parameter, given) in parameters.iter().zip(given) {
            match (given, parameter.get(1)) {
                (Some(given), _) => arguments.push(given),
                (None, Some(default)) => arguments.extend(default.parse().ok().map(Expression::integer)),
                (None, None) => return Err(self.expected(&format!("the parameter {}", parameter[0]))),
            }
        }
        Ok(arguments)
    }
}
