//! What both parsers build and the evaluator runs.
//!
//! Expressions, conditions and table searches contain each other, as they do in ABAP's grammar, so
//! those three modules import each other. Statements are built from all three.

mod condition;
mod expression;
mod search;
mod statement;

pub use super::operator::{Operator, Unary};
pub use condition::{Pattern, Predicate, RangeRules, Relation};
pub use expression::{Base, Expression, FiscalNative, MemoryPlace, Native, TreeNode};
pub use search::{By, SearchKey, TableSearch};
pub use statement::{
    Aggregate, AllEntries, Branch, Flow, InsertPosition, Instruction, Loop, Purpose, Select,
    Statement, StatementBlock,
};
