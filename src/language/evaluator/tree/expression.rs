//! Values: where they lie, and how they are calculated.

use std::rc::Rc;

use super::{Condition, Search};
use crate::data::fiscal::FiscalVariants;
use crate::language::evaluator::convert::{convert, convert_losslessly};
use crate::language::evaluator::{Cause, Run, Scalar, Value};

/// Where a value lies: some cells past a base.
#[derive(Clone, Debug)]
pub struct Place {
    pub base: Base,
    pub offset: usize,
}

#[derive(Clone, Debug)]
pub enum Base {
    Variables,
    Symbol(usize),
    /// A table expression.
    Row(Rc<Search>),
}

impl Place {
    pub fn variable(slot: usize) -> Place {
        Place { base: Base::Variables, offset: slot }
    }

    pub fn plus(&self, cells: usize) -> Place {
        Place { base: self.base.clone(), offset: self.offset + cells }
    }
}

pub type Native = fn(&[Value]) -> Run<Value>;
pub type FiscalNative = fn(&FiscalVariants, &[Value]) -> Run<Value>;

#[derive(Clone, Debug)]
pub struct Expression {
    pub of: Scalar,
    pub node: Node,
}

#[derive(Clone, Debug)]
pub enum Node {
    Constant(Value),
    Read(Place),
    Convert(Box<Expression>),
    /// A conversion that fails if it would change the value.
    Lossless(Box<Expression>),
    /// A conversion whose failure `CATCH` cannot handle.
    Uncatchable(Box<Expression>),
    /// With type `Integer`, every quotient is rounded and every result must fit that type.
    Arithmetic(Operator, Box<[Expression; 2]>),
    Unary(Unary, Box<Expression>),
    /// A text, an offset and perhaps a length.
    Slice(Vec<Expression>),
    Join(Vec<Expression>),
    Call(Native, Vec<Expression>),
    /// A function that also gets the fiscal year variants of the system.
    FiscalCall(Box<(FiscalNative, FiscalVariants, Vec<Expression>)>),
    /// The value of the first condition that holds, or else the last.
    Choose(Vec<(Condition, Expression)>, Box<Expression>),
    /// `X` or blank.
    Truth(Box<Condition>),
    Lines(usize),
    /// `sy-fdpos`.
    FoundAt,
    Raise(Cause, &'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Power,
    Least,
    Greatest,
}

impl Operator {
    pub fn named(name: &str) -> Option<Operator> {
        Some(match name {
            "+" => Operator::Add,
            "-" => Operator::Subtract,
            "*" => Operator::Multiply,
            "/" => Operator::Divide,
            "DIV" => Operator::Quotient,
            "MOD" => Operator::Remainder,
            "**" => Operator::Power,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Absolute,
    Sign,
    Ceiling,
    Floor,
    Truncate,
    Fraction,
    SquareRoot,
}

impl Expression {
    pub fn new(of: Scalar, node: Node) -> Expression {
        Expression { of, node }
    }

    pub fn integer(value: usize) -> Expression {
        Expression::new(Scalar::Integer, Node::Constant(Value::integer(value as i64)))
    }

    pub fn string(text: &str) -> Expression {
        Expression::new(Scalar::String, Node::Constant(text.into()))
    }

    pub fn initial(of: Scalar) -> Expression {
        Expression::new(of, Node::Constant(of.initial()))
    }

    pub fn variable(of: Scalar, slot: usize) -> Expression {
        Expression::new(of, Node::Read(Place::variable(slot)))
    }

    pub fn join(parts: Vec<Expression>) -> Expression {
        Expression::new(Scalar::String, Node::Join(parts))
    }

    pub fn truth(condition: Condition) -> Expression {
        Expression::new(Scalar::Char(1), Node::Truth(Box::new(condition)))
    }

    pub fn lines(table: usize) -> Expression {
        Expression::new(Scalar::Integer, Node::Lines(table))
    }

    pub fn call(of: Scalar, function: Native, arguments: Vec<Expression>) -> Expression {
        Expression::new(of, Node::Call(function, arguments))
    }

    pub fn constant(&self) -> Option<&Value> {
        if let Node::Constant(value) = &self.node { Some(value) } else { None }
    }

    /// A calculation in the type that ABAP derives from all of its operands.
    pub fn arithmetic(
        operator: Operator,
        mut left: Expression,
        mut right: Expression,
    ) -> Expression {
        let mut of = left.of.calculation_type(right.of);
        if operator == Operator::Power {
            of = of.calculation_type(Scalar::Float);
        }
        left.calculate_with(of);
        right.calculate_with(of);
        Expression::new(of, Node::Arithmetic(operator, Box::new([left, right])))
    }

    pub fn unary(operation: Unary, mut operand: Expression) -> Expression {
        let narrowest =
            if operation == Unary::SquareRoot { Scalar::Float } else { Scalar::Integer };
        let of = operand.of.calculation_type(narrowest);
        operand.calculate_with(of);
        Expression::new(of, Node::Unary(operation, Box::new(operand)))
    }

    pub fn is_calculation(&self) -> bool {
        matches!(self.node, Node::Arithmetic(..) | Node::Unary(..))
    }

    /// Widens the type of a whole calculation for a further operand, or for its target.
    pub fn calculate_with(&mut self, other: Scalar) {
        let wider = self.of.calculation_type(other);
        match &mut self.node {
            _ if wider == self.of => return,
            Node::Arithmetic(_, operands) => {
                operands.iter_mut().for_each(|operand| operand.calculate_with(wider))
            }
            Node::Unary(_, operand) => operand.calculate_with(wider),
            _ => return,
        }
        self.of = wider;
    }

    /// The result as a plain value, to which the rules for calculations and for `&&` do not apply.
    pub fn settled(self) -> Expression {
        let is_open = self.is_calculation() || matches!(self.node, Node::Join(_));
        if is_open { Expression::new(self.of, Node::Convert(Box::new(self))) } else { self }
    }

    /// A conversion that a statement does in passing, as for a comparison or a table key.
    /// SAP answers its failure with a short dump, even within `TRY`.
    pub fn converted_in_passing(self, to: Scalar) -> Expression {
        let can_fail = to.is_numeric() && self.of != to && !self.is_calculation();
        let converted = self.converted(to);
        if can_fail && converted.constant().is_none() {
            Expression::new(to, Node::Uncatchable(Box::new(converted)))
        } else {
            converted
        }
    }

    /// A conversion that fails when it runs if it would change the value.
    pub fn converted_losslessly(self, to: Scalar) -> Expression {
        match self.constant().map(|value| convert_losslessly(value, self.of, to)) {
            Some(Ok(value)) => Expression::new(to, Node::Constant(value)),
            _ => Expression::new(to, Node::Lossless(Box::new(self))),
        }
    }

    /// The value that an assignment to this type gives.
    pub fn converted(mut self, to: Scalar) -> Expression {
        self.calculate_with(to);
        if self.of == to {
            return self;
        }
        match self.constant().map(|value| convert(value, self.of, to)) {
            Some(Ok(value)) => Expression::new(to, Node::Constant(value)),
            _ => Expression::new(to, Node::Convert(Box::new(self))),
        }
    }
}
