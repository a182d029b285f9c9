//! Literals, arithmetic and `&&`.
//!
//! An expression is calculations joined by `&&`. A calculation is operands and operators, read by
//! precedence climbing. An operand is a literal, a data object, a call, a constructor, a template
//! or an expression in brackets.

use super::compiler::Compiler;
use super::data_object::slice;
use super::dictionary::system_field;
use super::lexer::{TokenKind, is_number};
use super::templates::formatted;
use crate::language::evaluator::tree::{Expression, Operator, TreeNode, Unary};
use crate::language::evaluator::{Decimal, Scalar, Type, library};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

/// An operator and how tightly it binds.
pub fn operator(word: &str) -> Option<(Operator, u8)> {
    let operator = Operator::named(word)?;
    let level = match operator {
        Operator::Add | Operator::Subtract => 1,
        Operator::Power => 3,
        _ => 2,
    };
    Some((operator, level))
}

/// The type that `DATA( )` or `#` takes from a value. A packed calculation gives
/// `p LENGTH 8 DECIMALS 0`.
pub fn declarable(of: Scalar) -> Scalar {
    if of == Scalar::Decimal { Scalar::Packed { digits: 15, decimals: 0 } } else { of }
}

impl Compiler<'_> {
    pub fn expression(&mut self) -> Parsed<Expression> {
        let mut parts = vec![self.calculation(0)?];
        while self.eat("&&") || self.eat_stray_literal_operator() {
            parts.push(self.calculation(0)?);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        if parts.iter().any(Expression::is_calculation) {
            self.remark(message!(AbapCalculationJoined), message!(AbapCalculationJoinedHint));
        }
        Ok(Expression::join(parts.into_iter().map(formatted).collect()))
    }

    /// An `&` that does not stand between two literals of one kind joins as `&&` does.
    fn eat_stray_literal_operator(&mut self) -> bool {
        if !self.eat("&") {
            return false;
        }
        if self.tokens[self.at - 2].word() != "|" || !self.sees("|") {
            self.remark(
                message!(AbapLiteralOperatorMisused),
                message!(AbapLiteralOperatorMisusedHint),
            );
        }
        true
    }

    /// An expression at a place that asks for a type. A constructor or template learns that type
    /// only if it is the whole expression, and not as an operand within one.
    pub fn expression_for(&mut self, wanted: Option<Scalar>) -> Parsed<Expression> {
        let is_constructor =
            matches!(self.word(0), "CONV" | "COND" | "SWITCH") && self.word(1) == "#";

        // Find the last token of the constructor or template, and see whether an operator follows.
        let last = match is_constructor {
            true => self.closing_bracket(2),
            false if self.sees("| {") => {
                self.closing_bracket(1).map(|at| at + 1).filter(|&at| self.word(at) == "|")
            }
            false => None,
        };
        match last.map(|last| self.word(last + 1)) {
            Some(next) if operator(next).is_some() || matches!(next, "&&" | "&") => {
                self.expression()
            }
            Some(_) if is_constructor => self.constructor(wanted),
            Some(_) => self.template(wanted.and_then(Scalar::length)),
            None => self.expression(),
        }
    }

    /// An expression as type `i`.
    pub fn integer(&mut self) -> Parsed<Expression> {
        Ok(self.expression_for(Some(Scalar::Integer))?.converted(Scalar::Integer))
    }

    /// A calculation whose operators bind tighter than `above`.
    fn calculation(&mut self, above: u8) -> Parsed<Expression> {
        self.deeper()?;
        let mut left = if self.eat("-") {
            Expression::unary(Unary::Negate, self.calculation(2)?)
        } else if self.eat("+") && !self.token(0).is_some_and(|next| next.touches) {
            // A plus sign makes a calculation of a single value.
            Expression::arithmetic(Operator::Multiply, Expression::integer(1), self.calculation(2)?)
        } else {
            self.operand()?
        };
        while let Some((operator, level)) =
            operator(self.word(0)).filter(|(_, level)| *level > above)
        {
            self.at += 1;
            self.operators += 1;
            if operator == Operator::Add {
                self.check_blank_follows();
            }
            left = Expression::arithmetic(operator, left, self.calculation(level.min(2))?);
        }
        self.depth -= 1;
        Ok(left)
    }

    pub fn operand(&mut self) -> Parsed<Expression> {
        self.eat("@");
        let Some(token) = self.token(0).cloned() else {
            return Err(self.expected(Expected::Value));
        };
        let word = token.word();
        let is_call = self.touching(1, "(") && self.token(2).is_some_and(|next| !next.touches);
        match token.kind {
            TokenKind::Text | TokenKind::String => Ok(self.text_literal(token.kind)),
            _ if is_number(word) => self.number_literal(),
            _ if self.eat("(") => {
                self.check_blank_follows();
                let inner = self.expression()?;
                self.expect(")").map(|()| inner)
            }
            _ if word == "|" => self.template(None),
            _ if self.names_data(0) && !is_call => {
                self.reference().and_then(|data| self.value_of(&data))
            }
            _ if is_call => self.built_in_call(),
            _ if matches!(word, "CONV" | "COND" | "SWITCH") => self.constructor(None),
            _ if matches!(
                word,
                "VALUE" | "CORRESPONDING" | "NEW" | "REF" | "REDUCE" | "FILTER" | "EXACT" | "CAST"
            ) =>
            {
                Err(self.unsupported(message!(AbapUnsupportedOperator { operator: word })))
            }
            _ => {
                let Some(field) = system_field(word) else {
                    return self.reference().and_then(|data| self.value_of(&data));
                };
                self.at += 1;
                let part = self.part(&Type::Scalar(field.of))?;
                Ok(if part.is_empty() { field } else { slice(field, &part) })
            }
        }
    }

    /// A text literal with those that `&` joins to it. Unlike `&&`, that keeps trailing blanks.
    fn text_literal(&mut self, kind: TokenKind) -> Expression {
        let mut text = String::new();
        loop {
            let part = &*self.tokens[self.at].text;
            // There is no empty text of type c: '' is one blank.
            text.push_str(if part.is_empty() && kind == TokenKind::Text { " " } else { part });
            self.at += 1;
            if !(self.token(1).is_some_and(|next| next.kind == kind) && self.eat("&")) {
                break;
            }
        }
        if kind == TokenKind::String {
            return Expression::string(&text);
        }

        // A text symbol, as in 'No rate'(001), stands for its text.
        if self.touching(0, "(") && self.touching(2, ")") {
            self.at += 3;
        }
        let of = Scalar::Char(library::length(&text).min(65_535));
        Expression::new(of, TreeNode::Constant(text.trim_end_matches(' ').into()))
    }

    fn number_literal(&mut self) -> Parsed<Expression> {
        let number = Decimal::parse(self.word(0))
            .ok_or_else(|| self.unsupported(message!(AbapUnsupportedLongNumber)))?;
        self.at += 1;
        let digits = if number.has_at_most(15) { 15 } else { 31 };
        let is_integer = i32::try_from(number.digits).is_ok();
        let of = if is_integer { Scalar::Integer } else { Scalar::Packed { digits, decimals: 0 } };
        Ok(Expression::new(of, TreeNode::Constant(number.into())))
    }
}
