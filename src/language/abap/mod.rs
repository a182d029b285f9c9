//! The ABAP of BW routines. One pass reads each statement, resolves its names and types, and
//! lowers it to the evaluator's tree.

mod assignments;
mod builtins;
mod compiler;
mod conditions;
mod constructors;
mod control;
mod cursor;
mod declarations;
mod dictionary;
mod exceptions;
mod expressions;
mod frame;
mod lexer;
mod numbering;
mod references;
mod remarks;
mod routines;
mod searches;
mod select;
mod select_syntax;
mod select_targets;
mod strings;
mod structures;
mod tables;
mod templates;

pub use frame::RoutineState;
pub use lexer::classes;
pub use routines::{RoutineTexts, Routines, TransferRoutine, run_program};
