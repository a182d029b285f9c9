//! What both parsers build and the evaluator runs.

mod condition;
mod expression;
mod statement;

pub use condition::{Condition, Pattern, RangeRules, Relation};
pub use expression::{Base, Expression, FiscalNative, Native, Node, Operator, Place, Unary};
pub use statement::{
    Action, Aggregate, Block, Branch, By, Entries, Flow, Key, Loop, Position, Purpose, Search,
    Select, Statement,
};
