//! Values: where they lie, and how they are calculated.

use std::rc::Rc;

use super::{Condition, Search};
use crate::language::evaluator::{Cause, Run, Scalar, Value, convert};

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
    /// With type `Integer`, every quotient is rounded and every result must fit that type.
    Arithmetic(Operator, Box<[Expression; 2]>),
    Unary(Unary, Box<Expression>),
    /// A text, an offset and perhaps a length.
    Slice(Vec<Expression>),
    Join(Vec<Expression>),
    Call(Native, Vec<Expression>),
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

    /// Calculates with integers if both operands are such, as ABAP does.
    pub fn arithmetic(operator: Operator, left: Expression, right: Expression) -> Expression {
        let whole = left.of.is_whole() && right.of.is_whole() && operator != Operator::Power;
        let mut result = Expression::new(Scalar::Integer, Node::Arithmetic(operator, Box::new([left, right])));
        if !whole {
            result.use_decimals();
        }
        result
    }

    pub fn unary(operation: Unary, operand: Expression) -> Expression {
        let of = if operand.of.is_whole() { Scalar::Integer } else { Scalar::Decimal };
        Expression::new(of, Node::Unary(operation, Box::new(operand)))
    }

    pub fn is_calculation(&self) -> bool {
        matches!(self.node, Node::Arithmetic(..) | Node::Unary(..))
    }

    /// Makes a whole calculation decimal, because one operand or its target is.
    pub fn use_decimals(&mut self) {
        match &mut self.node {
            _ if self.of != Scalar::Integer => return,
            Node::Arithmetic(_, operands) => operands.iter_mut().for_each(Expression::use_decimals),
            Node::Unary(_, operand) => operand.use_decimals(),
            _ => return,
        }
        self.of = Scalar::Decimal;
    }

    /// The value that an assignment to this type gives.
    pub fn converted(mut self, to: Scalar) -> Expression {
        if !to.is_whole() {
            self.use_decimals();
        }
        if self.of == to {
            return self;
        }
        match self.constant().map(|value| convert(value, self.of, to)) {
            Some(Ok(value)) => Expression::new(to, Node::Constant(value)),
            _ => Expression::new(to, Node::Convert(Box::new(self))),
        }
    }
}
