//! Reads a formula into a typed tree. Source column `n` is the variable `system::SLOTS + n`.

use std::ops::Range;
use std::rc::Rc;

use super::functions::{FUNCTIONS, MISSING, Meaning};
use super::lexer::{Token, classes};
use super::trimming::Characters;
use crate::data::Field;
use crate::data::fiscal::FiscalVariants;
use crate::data::words::{count, quoted};
use crate::language::cells::scalar_of;
use crate::language::evaluator::tree::{Condition, Expression, Node, Operator, Relation, Unary};
use crate::language::evaluator::{Number, Scalar, library, system};
use crate::language::problem::{
    Flaw, MAX_NESTING, MAX_OPERATORS, Parsed, check_size, flaw, locate, suggest,
};
use crate::language::{Class, CodeProblem, Source};

struct Parser<'a> {
    text: &'a str,
    fields: &'a [Rc<Field>],
    variants: &'a FiscalVariants,
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    operators: usize,
    /// Flaws after which reading goes on.
    flaws: Vec<Flaw>,
    remarks: Vec<Flaw>,
}

/// What a text means with the remarks on it, or else its problems.
type Reading<T> = Result<(T, Vec<CodeProblem>), Vec<CodeProblem>>;

pub fn parse_value(
    text: &str,
    fields: &[Rc<Field>],
    variants: &FiscalVariants,
) -> Reading<Expression> {
    parse(text, fields, variants, |_, value| value)
}

pub fn parse_condition(
    text: &str,
    fields: &[Rc<Field>],
    variants: &FiscalVariants,
) -> Reading<Condition> {
    parse(text, fields, variants, |parser, value| parser.condition(value, 0..text.len()))
}

fn parse<T>(
    text: &str,
    fields: &[Rc<Field>],
    variants: &FiscalVariants,
    finish: impl Fn(&mut Parser, Expression) -> T,
) -> Reading<T> {
    let located = |flaws| locate(Source::Formula, text, flaws);
    check_size(text).map_err(|flaw| located(vec![*flaw]))?;
    let mut tokens = classes(text);
    tokens.retain(|token| token.1 != Class::Comment);
    let mut parser = Parser {
        text,
        fields,
        variants,
        tokens,
        at: 0,
        depth: 0,
        operators: 0,
        flaws: Vec::new(),
        remarks: Vec::new(),
    };
    match parser.expression(0) {
        Ok(_) if parser.at < parser.tokens.len() => {
            parser.flaws.push(*parser.expected("an operator"))
        }
        Ok(value) if parser.flaws.is_empty() => {
            return Ok((finish(&mut parser, value), located(parser.remarks)));
        }
        Ok(_) => {}
        Err(flaw) => parser.flaws.push(*flaw),
    }
    Err(located(parser.flaws))
}

fn trimmed(value: Expression) -> Expression {
    match value.constant() {
        _ if value.of != Scalar::String => value,
        Some(text) => Expression::string(text.text().trim_end_matches(' ')),
        None => Expression::call(Scalar::String, library::trim_end, vec![value]),
    }
}

fn as_text(value: Expression) -> Expression {
    if value.of.is_numeric() { Expression::join(vec![value]) } else { value }
}

/// A constant text that is a number becomes one now, and not for each row.
fn as_number(value: Expression) -> Expression {
    if value.constant().is_some() { value.converted(Scalar::Decimal) } else { value }
}

fn compare(relation: Relation, left: Expression, right: Expression) -> Condition {
    let digits_only = |one: &Expression, other: &Expression| {
        let is_digits =
            other.constant().is_some_and(|value| Some(value.text().len()) == one.of.length());
        matches!(one.of, Scalar::Date | Scalar::Time) && is_digits
    };
    let by_digits = digits_only(&left, &right) || digits_only(&right, &left);
    let as_numbers = !by_digits && Condition::compares_numbers(left.of, right.of);
    let operands = [left, right]
        .map(|operand| if as_numbers { as_number(operand) } else { trimmed(as_text(operand)) });
    Condition::Compare(relation, as_numbers, Box::new(operands))
}

fn arithmetic(operator: Operator, left: Expression, right: Expression) -> Expression {
    let moves_date = match (left.of == Scalar::Date, right.of == Scalar::Date) {
        (true, false) => matches!(operator, Operator::Add | Operator::Subtract),
        (false, true) => operator == Operator::Add,
        _ => false,
    };
    let result = Node::Arithmetic(operator, Box::new([as_number(left), as_number(right)]));
    let result = Expression::new(Scalar::Decimal, result);
    if moves_date { result.converted(Scalar::Date) } else { result }
}

/// With constant decimals this is a conversion, which can run a column at a time.
fn round(number: Expression, decimals: Expression) -> Expression {
    match decimals.constant().and_then(|decimals| decimals.count().ok()) {
        Some(decimals @ ..=14) => {
            number.converted(Scalar::Packed { digits: 31, decimals: decimals as u8 })
        }
        _ => Expression::call(Scalar::Decimal, library::round, vec![number, decimals]),
    }
}

fn choose(test: Condition, then: Expression, otherwise: Expression) -> Expression {
    let of = match (&then, &otherwise) {
        (Expression { node: Node::Raise(..), .. }, other)
        | (other, Expression { node: Node::Raise(..), .. }) => other.of,
        _ if then.of == otherwise.of => then.of,
        _ if then.of.is_numeric() && otherwise.of.is_numeric() => Scalar::Decimal,
        (date, text) | (text, date) if date.of == Scalar::Date && text.constant().is_some() => {
            Scalar::Date
        }
        _ => Scalar::String,
    };
    let is_nothing = |value: &Expression| {
        value.constant().is_some_and(|value| matches!(value.text().trim(), "" | "0"))
    };
    let [then, otherwise] = [then, otherwise].map(|value| match of {
        Scalar::Date if is_nothing(&value) => Expression::initial(of),
        _ if of.is_numeric() => value,
        _ => as_text(value),
    });
    Expression::new(of, Node::Choose(vec![(test, then)], Box::new(otherwise)))
}

/// The higher, the tighter an operator binds.
fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "OR" => 1,
        "AND" => 2,
        "=" | "<>" | "<" | "<=" | ">" | ">=" => 4,
        "&" => 5,
        "+" | "-" => 6,
        "*" | "/" | "DIV" | "MOD" => 7,
        "**" => 9,
        _ => return None,
    })
}

const ABOVE_NOT: u8 = 3;
const ABOVE_SIGN: u8 = 8;

fn combine(operator: &str, left: Expression, right: Expression) -> Expression {
    match operator {
        "&" => {
            let mut parts = if let Node::Join(parts) = left.node { parts } else { vec![left] };
            parts.push(right);
            Expression::join(parts)
        }
        _ => match Operator::named(operator) {
            Some(operator) => arithmetic(operator, left, right),
            None => Expression::truth(compare(
                Relation::named(operator).unwrap_or(Relation::EQUAL),
                left,
                right,
            )),
        },
    }
}

impl Parser<'_> {
    fn span(&self) -> Range<usize> {
        self.tokens.get(self.at).map_or(self.text.len()..self.text.len(), |token| token.0.clone())
    }

    fn peek(&self) -> String {
        self.text[self.span()].to_ascii_uppercase()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.text[self.span()].eq_ignore_ascii_case(text);
        self.at += usize::from(found);
        found
    }

    fn expected(&self, what: &str) -> Box<Flaw> {
        let found =
            if self.span().is_empty() { "the end".into() } else { quoted(&self.text[self.span()]) };
        let hint = "A formula looks like IF(QTY > 0, LEFT(4, MATNR), 'NONE').";
        flaw(self.span(), &format!("expected {what} but found {found}"), hint)
    }

    /// Notes a flaw, and gives a value with which reading can go on.
    fn tolerate(&mut self, span: Range<usize>, message: &str, hint: &str) -> Expression {
        self.flaws.push(*flaw(span, message, hint));
        Expression::string("")
    }

    /// A value as a condition, for the function or operator at `span`. True is `X`.
    fn condition(&mut self, value: Expression, span: Range<usize>) -> Condition {
        let is_flag = |value: &Expression| match value.constant() {
            Some(constant) => matches!(constant.text().trim_end(), "X" | ""),
            None => {
                matches!(value.node, Node::Choose(..) | Node::Raise(..)) && !value.of.is_numeric()
            }
        };
        match value.node {
            Node::Truth(condition) => return *condition,
            _ if value.of == Scalar::Char(1) => {
                return compare(Relation::EQUAL, value, Expression::string("X"));
            }
            _ if is_flag(&value) => {}
            _ => {
                let hint = "Compare it, as in QTY <> 0, or use IS_INITIAL.";
                self.remarks.push(*flaw(
                    span,
                    "a condition must be true or false, not a number or a text",
                    hint,
                ));
            }
        }
        Condition::is_initial(trimmed(value)).negated_if(true)
    }

    /// An expression whose operators bind tighter than `above`.
    fn expression(&mut self, above: u8) -> Parsed<Expression> {
        self.depth += 1;
        if self.depth > MAX_NESTING || self.operators > MAX_OPERATORS {
            let message = format!(
                "the formula has more than {MAX_NESTING} levels or {MAX_OPERATORS} operators"
            );
            return Err(flaw(
                self.span(),
                &message,
                "Use a routine, or read the values from master data.",
            ));
        }
        let mut left = self.operand()?;
        loop {
            let operator = self.peek();
            let Some(level) = precedence(&operator).filter(|&level| level > above) else { break };
            let span = self.span();
            self.at += 1;
            self.operators += 1;
            let right = self.expression(if operator == "**" { ABOVE_SIGN } else { level })?;
            left = if matches!(operator.as_str(), "AND" | "OR") {
                let parts = vec![self.condition(left, span.clone()), self.condition(right, span)];
                Expression::truth(if operator == "AND" {
                    Condition::All(parts)
                } else {
                    Condition::Any(parts)
                })
            } else {
                combine(&operator, left, right)
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expression> {
        let Some((span, class)) = self.tokens.get(self.at).cloned() else {
            return Err(self.expected("a value"));
        };
        let (text, name) = (&self.text[span.clone()], self.peek());
        self.at += 1;
        Ok(match (class, name.as_str()) {
            (_, "NOT") => {
                let value = self.expression(ABOVE_NOT)?;
                Expression::truth(self.condition(value, span).negated_if(true))
            }
            (_, "-") => Expression::new(
                Scalar::Decimal,
                Node::Unary(Unary::Negate, Box::new(self.expression(ABOVE_SIGN)?)),
            ),
            (_, "+") => self.expression(ABOVE_SIGN)?,
            (_, "(") => {
                let inner = self.expression(0)?;
                if self.eat(")") { inner } else { return Err(self.expected("“)”")) }
            }
            (Class::Number, _) => match Number::parse(text) {
                Some(number) => Expression::new(Scalar::Decimal, Node::Constant(number.into())),
                None => self.tolerate(
                    span,
                    &format!("{} is not a number", quoted(text)),
                    "Write up to 31 digits, as in 12.5.",
                ),
            },
            (Class::Text, _) if text.matches('\'').count() % 2 == 1 => {
                return Err(flaw(
                    span,
                    "the text has no closing quote",
                    "End it with '. A quote within it is ''.",
                ));
            }
            (Class::Text, _) => Expression::string(&text[1..text.len() - 1].replace("''", "'")),
            (Class::Name, _) => self.name(&name, span),
            (Class::Function, _) | (_, "DIV" | "MOD") if self.eat("(") => {
                let mut arguments = Vec::new();
                while !self.eat(")") {
                    if !arguments.is_empty() && !self.eat(",") {
                        return Err(self.expected("“,” or “)”"));
                    }
                    arguments.push(self.expression(0)?);
                }
                self.call(&name, span, arguments)
            }
            _ => {
                self.at -= 1;
                return Err(self.expected("a value"));
            }
        })
    }

    fn name(&mut self, name: &str, span: Range<usize>) -> Expression {
        let name = name.trim_start_matches("SOURCE_FIELDS-");
        let standard = format!("0{}", name.trim_start_matches("/BI0/"));
        let column =
            |name: &str| self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name));
        match (
            column(name).or(column(name.trim_start_matches("/BIC/"))).or(column(&standard)),
            name,
        ) {
            (Some(column), _) => {
                Expression::variable(scalar_of(self.fields[column].kind), system::SLOTS + column)
            }
            (_, "SYST-DATUM" | "SY-DATUM" | "SYST-DATLO") => {
                Expression::variable(Scalar::Date, system::DATUM)
            }
            (_, "SYST-UZEIT" | "SY-UZEIT" | "SYST-TIMLO") => {
                Expression::variable(Scalar::Time, system::UZEIT)
            }
            _ if FUNCTIONS.iter().any(|function| function.name() == name) => {
                self.call(name, span, Vec::new())
            }
            _ => {
                let known = self
                    .fields
                    .iter()
                    .map(|field| &*field.name)
                    .chain(["SYST-DATUM", "SYST-UZEIT"]);
                let hint = suggest(
                    name,
                    &known.collect::<Vec<_>>(),
                    "Name a source field, or put a text in single quotes.",
                );
                self.tolerate(span, &format!("there is no source field {}", quoted(name)), &hint)
            }
        }
    }

    fn call(
        &mut self,
        name: &str,
        span: Range<usize>,
        mut arguments: Vec<Expression>,
    ) -> Expression {
        if MISSING.contains(&name) {
            let message = format!("BW's function {name} is not supported");
            return self.tolerate(
                span,
                &message,
                "The manual lists the functions that Stagelab has.",
            );
        }
        let spelt = name.replace("QUATER", "QUARTER");
        let Some(function) = FUNCTIONS.iter().find(|function| function.name() == spelt) else {
            let known: Vec<&str> = FUNCTIONS.iter().map(|function| function.name()).collect();
            let hint = suggest(name, &known, "The manual lists the functions.");
            return self.tolerate(span, &format!("there is no function {}", quoted(name)), &hint);
        };
        let usage = format!("Write {}.", function.signature);
        if let Some(parameter) = function.forgivable_omission(arguments.len()) {
            self.remarks.push(*flaw(
                span.clone(),
                &format!("{name} needs the argument {parameter}"),
                &usage,
            ));
        } else if !function.takes(arguments.len()) {
            let given = count(arguments.len(), "argument");
            return self.tolerate(span, &format!("{name} cannot take {given}"), &usage);
        }
        let is_no_count = |first: &Expression| match first.constant() {
            Some(value) => value.number().is_err(),
            None => !first.of.is_numeric() && arguments[1].of.is_numeric(),
        };
        if function.signature.contains("(count, ") && is_no_count(&arguments[0]) {
            return self.tolerate(span, &format!("{name} takes the count first"), &usage);
        }
        if let ("LTRIM" | "RTRIM", Some(pattern)) =
            (name, arguments.get(1).and_then(Expression::constant))
            && let Err(stop) = Characters::parse(&pattern.text())
        {
            return self.tolerate(
                span,
                &stop.message,
                r"Give one character, \s, \d or a class such as [0-9 ].",
            );
        }
        arguments.reverse();
        let mut next = || arguments.pop().unwrap_or_else(|| Expression::string(""));
        match function.meaning {
            Meaning::If => choose(self.condition(next(), span), next(), next()),
            Meaning::Round => round(next(), next()),
            Meaning::IsInitial => Expression::truth(Condition::is_initial(trimmed(next()))),
            Meaning::Raise(cause, message) => {
                Expression::new(Scalar::String, Node::Raise(cause, message))
            }
            Meaning::Unary(operation) => {
                Expression::new(Scalar::Decimal, Node::Unary(operation, Box::new(next())))
            }
            Meaning::Arithmetic(operator) => arithmetic(operator, next(), next()),
            Meaning::Join => Expression::join(arguments.into_iter().rev().collect()),
            Meaning::Call(of, native) => {
                Expression::call(of, native, arguments.into_iter().rev().collect())
            }
            Meaning::FiscalCall(of, native) => {
                let call = (native, self.variants.clone(), arguments.into_iter().rev().collect());
                Expression::new(of, Node::FiscalCall(Box::new(call)))
            }
        }
    }
}
