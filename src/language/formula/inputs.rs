//! Which source columns a part of a formula reads.

use crate::language::evaluator::system;
use crate::language::evaluator::tree::{Condition, Expression, Node};

/// Adds the source columns that an expression reads.
fn inputs(expression: &Expression, columns: &mut Vec<usize>) {
    match &expression.node {
        Node::Read(place) => {
            if let Some(column) = place.offset.checked_sub(system::SLOTS)
                && let Err(at) = columns.binary_search(&column)
            {
                columns.insert(at, column);
            }
        }
        Node::Convert(inner)
        | Node::Lossless(inner)
        | Node::Uncatchable(inner)
        | Node::Unary(_, inner) => inputs(inner, columns),
        Node::Arithmetic(_, parts) => parts.iter().for_each(|part| inputs(part, columns)),
        Node::Slice(parts) | Node::Join(parts) | Node::Call(_, parts) => {
            parts.iter().for_each(|part| inputs(part, columns))
        }
        Node::FiscalCall(call) => call.2.iter().for_each(|argument| inputs(argument, columns)),
        Node::Choose(cases, otherwise) => {
            for (condition, result) in cases {
                condition_inputs(condition, columns);
                inputs(result, columns);
            }
            inputs(otherwise, columns);
        }
        Node::Truth(condition) => condition_inputs(condition, columns),
        Node::Constant(_) | Node::Lines(_) | Node::FoundAt | Node::Raise(..) => {}
    }
}

pub fn condition_inputs(condition: &Condition, columns: &mut Vec<usize>) {
    match condition {
        Condition::Compare(_, _, parts) | Condition::Matches(_, parts) => {
            parts.iter().for_each(|part| inputs(part, columns))
        }
        Condition::Not(inner) => condition_inputs(inner, columns),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().for_each(|part| condition_inputs(part, columns))
        }
        Condition::Within(value, ..) => inputs(value, columns),
        Condition::Assigned(_) | Condition::Exists(_) => {}
    }
}

/// Ascending.
pub fn columns_of(expression: &Expression) -> Vec<usize> {
    let mut columns = Vec::new();
    inputs(expression, &mut columns);
    columns
}
