//! Conditions, and ABAP's rules for comparing values of different types.

use std::cmp::Ordering;
use std::rc::Rc;

use super::{Expression, Search};
use crate::language::evaluator::Scalar;

/// The orderings that satisfy a comparison, a bit each for less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(u8);

impl Relation {
    pub const EQUAL: Relation = Relation(0b010);
    pub const GREATER: Relation = Relation(0b100);
    pub const AT_LEAST: Relation = Relation(0b110);
    pub const AT_MOST: Relation = Relation(0b011);

    pub fn named(name: &str) -> Option<Relation> {
        Some(Relation(match name {
            "<" | "LT" => 0b001,
            "=" | "EQ" => 0b010,
            "<=" | "LE" | "=<" => 0b011,
            ">" | "GT" => 0b100,
            "<>" | "NE" | "><" => 0b101,
            ">=" | "GE" | "=>" => 0b110,
            _ => return None,
        }))
    }

    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Only,
    Any,
    Substring,
    Wildcards { fixed_length: bool },
    Like,
}

#[derive(Clone, Debug)]
pub enum Condition {
    /// As numbers if the flag is set, and otherwise as they are.
    Compare(Relation, bool, Box<[Expression; 2]>),
    Matches(Pattern, Box<[Expression; 2]>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Assigned(usize),
    Exists(Rc<Search>),
    /// A value and a ranges table.
    Within(Box<Expression>, usize),
}

impl Condition {
    /// Compares by ABAP's rules for operands of different types.
    pub fn compare(relation: Relation, mut left: Expression, mut right: Expression) -> Condition {
        if left.is_calculation() || right.is_calculation() {
            if !(left.of.is_whole() && right.of.is_whole()) {
                left.use_decimals();
                right.use_decimals();
            }
        } else {
            // A text is rounded to the decimals of the number that it is compared with.
            let beside = |text: Expression, number: Scalar| match (text.of, number) {
                (Scalar::Char(_) | Scalar::String, Scalar::Integer) => {
                    text.converted(Scalar::Packed { digits: 31, decimals: 0 })
                }
                (Scalar::Char(_) | Scalar::String, Scalar::Packed { decimals, .. }) => {
                    text.converted(Scalar::Packed { digits: 31, decimals })
                }
                _ => text,
            };
            left = beside(left, right.of);
            right = beside(right, left.of);
        }
        let as_numbers = Condition::compares_numbers(left.of, right.of);
        Condition::Compare(relation, as_numbers, Box::new([left, right]))
    }

    pub fn compares_numbers(left: Scalar, right: Scalar) -> bool {
        match (left, right) {
            _ if left.is_numeric() || right.is_numeric() => true,
            (Scalar::Date | Scalar::Time, _) | (_, Scalar::Date | Scalar::Time) => false,
            (Scalar::Numc(_), _) | (_, Scalar::Numc(_)) => left != right,
            _ => false,
        }
    }

    pub fn is_initial(value: Expression) -> Condition {
        let initial = Expression::initial(value.of);
        Condition::Compare(Relation::EQUAL, false, Box::new([value, initial]))
    }

    pub fn negated_if(self, negate: bool) -> Condition {
        if negate { Condition::Not(Box::new(self)) } else { self }
    }
}
