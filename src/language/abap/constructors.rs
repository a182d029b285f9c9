//! The constructors of single values: `CONV`, `COND` and `SWITCH`.

use super::compiler::Compiler;
use super::expressions::{declarable, operator};
use crate::language::evaluator::tree::{Expression, Predicate, Relation, TreeNode};
use crate::language::evaluator::{Scalar, Type};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

impl Compiler<'_> {
    /// `wanted` is the type that `#` stands for. Without it, the value after the first `THEN`
    /// decides.
    pub fn constructor(&mut self, wanted: Option<Scalar>) -> Parsed<Expression> {
        self.deeper()?;
        let start = self.at;
        let keyword = self.take_word(Expected::Operator)?;
        let of = if self.eat("#") { wanted } else { Some(self.elementary_type(&keyword)?) };
        self.expect("(")?;
        if self.sees("LET") {
            return Err(self.unsupported_keyword("LET"));
        }
        let value = match (&*keyword, of) {
            ("CONV", Some(of)) => self.expression_for(Some(of))?.converted(of),
            ("CONV", None) => self.expression()?,
            ("SWITCH", _) => {
                self.shared_operand().and_then(|subject| self.choice(Some(&subject), of))?
            }
            _ => self.choice(None, of)?,
        };
        self.expect(")")?;
        let word_before = self.tokens[start.saturating_sub(1)].word();
        let is_operand = operator(word_before).or(operator(self.word(0))).is_some();
        if &*keyword == "CONV" && of.is_none() && is_operand {
            self.remark_at(start, message!(AbapConvWithoutType), message!(AbapConvWithoutTypeHint));
        }
        self.depth -= 1;
        Ok(value.settled())
    }

    fn elementary_type(&mut self, keyword: &str) -> Parsed<Scalar> {
        match self.named_type()? {
            Type::Scalar(of) => Ok(of),
            _ => Err(self.unsupported(message!(AbapUnsupportedCompositeConstructor { keyword }))),
        }
    }

    /// `WHEN ... THEN ... ELSE ...`, with conditions, or with values that a subject is compared
    /// with.
    fn choice(
        &mut self,
        subject: Option<&Expression>,
        mut of: Option<Scalar>,
    ) -> Parsed<Expression> {
        let mut result = |compiler: &mut Self| {
            if compiler.sees("THROW") {
                return Err(compiler.unsupported_keyword("THROW"));
            }
            let value = compiler.expression_for(of)?;
            let to = *of.get_or_insert(declarable(value.of));
            Ok(value.converted(to))
        };
        let mut cases = Vec::new();
        while cases.is_empty() || self.sees("WHEN") {
            self.expect("WHEN")?;
            let condition = match subject {
                Some(subject) => self.alternatives(subject)?,
                None => self.condition()?,
            };
            self.expect("THEN")?;
            cases.push((condition, result(self)?));
        }
        let to = cases[0].1.of;
        let otherwise = if self.eat("ELSE") { result(self)? } else { Expression::initial(to) };
        Ok(Expression::new(to, TreeNode::Choose(cases, Box::new(otherwise))))
    }

    /// An operand that will be copied for each `WHEN`. It has no constructor, whose own copies
    /// would multiply.
    fn shared_operand(&mut self) -> Parsed<Expression> {
        let start = self.at;
        let operand = self.expression()?;
        let read = &self.tokens[start..self.at];
        if read.len() > 30 || read.iter().any(|token| matches!(token.word(), "SWITCH" | "COND")) {
            return Err(
                self.wrong(message!(AbapSwitchTooInvolved), message!(AbapSwitchTooInvolvedHint))
            );
        }
        Ok(operand)
    }

    /// What follows `WHEN`: values joined by `OR`.
    pub fn alternatives(&mut self, subject: &Expression) -> Parsed<Predicate> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.eat("OR") {
            alternatives.push(Predicate::compare(
                Relation::EQUAL,
                subject.clone(),
                self.expression()?,
            ));
        }
        Ok(Predicate::Any(alternatives))
    }
}
