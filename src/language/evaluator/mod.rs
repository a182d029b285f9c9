//! The typed evaluator that formulas and ABAP share. It runs trees whose names are slots already.

mod arithmetic;
mod convert;
mod expression;
mod float;
pub mod library;
mod machine;
mod number;
mod patterns;
mod ranges;
mod rows;
mod select;
mod statement;
mod stop;
mod table;
pub mod tree;
mod types;
mod value;

pub use convert::convert;
pub use machine::{Layout, Machine, system};
pub use number::{Number, small_product};
pub use stop::{Cause, Run, Stop, stop};
pub use types::{Access, Scalar, Structure, TableType, Type};
pub use value::{Text, Value};
