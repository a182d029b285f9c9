//! Literals, arithmetic, `&&`, and the constructors `CONV`, `COND` and `SWITCH`.

use super::compiler::Compiler;
use super::dictionary::system_field;
use super::lexer::{Kind, is_number};
use super::references::slice;
use crate::language::evaluator::tree::{Condition, Expression, Node, Operator, Relation, Unary};
use crate::language::evaluator::{Number, Scalar, Type, library};
use crate::language::problem::Parsed;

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

impl Compiler<'_> {
    pub fn expression(&mut self) -> Parsed<Expression> {
        let mut parts = vec![self.calculation(0)?];
        while self.eat("&&") || self.eat("&") {
            parts.push(self.calculation(0)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expression::join(parts) })
    }

    pub fn integer(&mut self) -> Parsed<Expression> {
        Ok(self.expression()?.converted(Scalar::Integer))
    }

    /// A calculation whose operators bind tighter than `above`.
    fn calculation(&mut self, above: u8) -> Parsed<Expression> {
        self.deeper()?;
        let mut left = if self.eat("-") {
            Expression::unary(Unary::Negate, self.calculation(2)?)
        } else {
            self.eat("+");
            self.operand()?
        };
        while let Some((operator, level)) = operator(self.word(0)).filter(|(_, level)| *level > above) {
            self.at += 1;
            self.operators += 1;
            left = Expression::arithmetic(operator, left, self.calculation(level.min(2))?);
        }
        self.depth -= 1;
        Ok(left)
    }

    pub fn operand(&mut self) -> Parsed<Expression> {
        self.eat("@");
        let Some(token) = self.token(0).cloned() else { return Err(self.expected("a value")) };
        let word = token.word();
        let is_call = self.touching(1, "(") && self.token(2).is_some_and(|next| !next.touches);
        let simple = match token.kind {
            Kind::Text => {
                let of = Scalar::Char(library::length(&token.text).clamp(1, 65_535));
                Expression::new(of, Node::Constant(token.text.trim_end_matches(' ').into()))
            }
            Kind::String => Expression::string(&token.text),
            _ if is_number(word) => {
                let number = Number::parse(word).ok_or_else(|| self.unsupported("a number of more than 31 digits"))?;
                let is_integer = i32::try_from(number.digits).is_ok();
                let digits = if number.has_at_most(15) { 15 } else { 31 };
                let of = if is_integer { Scalar::Integer } else { Scalar::Packed { digits, decimals: 0 } };
                Expression::new(of, Node::Constant(number.into()))
            }
            _ if self.eat("(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            _ if word == "|" => return self.template(),
            _ if self.names_data(0) && !is_call => return self.reference().and_then(|data| self.value_of(&data)),
            _ if is_call => return self.built_in_call(),
            _ if matches!(word, "CONV" | "COND" | "SWITCH") => return self.constructor(),
            _ if matches!(word, "VALUE" | "CORRESPONDING" | "NEW" | "REF" | "REDUCE" | "FILTER" | "EXACT" | "CAST") => {
                return Err(self.unsupported(&format!("the operator {word} at this place")));
            }
            _ => {
                let Some(field) = system_field(word) else {
                    return self.reference().and_then(|data| self.value_of(&data));
                };
                self.at += 1;
                let part = self.part(&Type::Scalar(field.of))?;
                return Ok(if part.is_empty() { field } else { slice(field, &part) });
            }
        };
        self.at += 1;
        // A text symbol, as in 'No rate'(001), stands for its text.
        if token.kind == Kind::Text && self.touching(0, "(") && self.touching(2, ")") {
            self.at += 3;
        }
        Ok(simple)
    }

    fn constructor(&mut self) -> Parsed<Expression> {
        let keyword = self.take_word("an operator")?;
        let mut of = match self.eat("#") {
            true => self.wanted,
            false => match self.named_type()? {
                Type::Scalar(of) => Some(of),
                _ => return Err(self.unsupported(&format!("{keyword} for a structure or table"))),
            },
        };
        self.expect("(")?;
        let outer = std::mem::replace(&mut self.wanted, of);
        let mut result = |compiler: &mut Compiler| {
            let value = compiler.expression()?;
            let to = *of.get_or_insert(value.of);
            Parsed::Ok(value.converted(to))
        };
        let value = if &*keyword == "CONV" {
            result(self)?
        } else {
            let subject = if &*keyword == "SWITCH" { Some(self.shared_operand()?) } else { None };
            let mut cases = Vec::new();
            while cases.is_empty() || self.sees("WHEN") {
                self.expect("WHEN")?;
                let condition = match &subject {
                    Some(subject) => self.alternatives(subject)?,
                    None => self.condition()?,
                };
                self.expect("THEN")?;
                cases.push((condition, result(self)?));
            }
            let to = cases[0].1.of;
            let otherwise = if self.eat("ELSE") { result(self)? } else { Expression::initial(to) };
            Expression::new(to, Node::Choose(cases, Box::new(otherwise)))
        };
        self.wanted = outer;
        self.expect(")")?;
        // Its type is settled: a calculation around it must not make one within it decimal.
        Ok(if value.is_calculation() { Expression::new(value.of, Node::Convert(Box::new(value))) } else { value })
    }

    /// An operand that will be copied for each `WHEN`. It has no constructor, whose own copies would multiply.
    fn shared_operand(&mut self) -> Parsed<Expression> {
        let start = self.at;
        let operand = self.expression()?;
        let read = &self.tokens[start..self.at];
        if read.len() > 30 || read.iter().any(|token| matches!(token.word(), "SWITCH" | "COND")) {
            return Err(self.wrong("the operand of SWITCH is too involved", "Assign it to a variable first."));
        }
        Ok(operand)
    }

    /// What follows `WHEN`: values joined by `OR`.
    pub fn alternatives(&mut self, subject: &Expression) -> Parsed<Condition> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.eat("OR") {
            alternatives.push(Condition::compare(Relation::EQUAL, subject.clone(), self.expression()?));
        }
        Ok(Condition::Any(alternatives))
    }
}
