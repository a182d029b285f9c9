//! The ABAP of BW routines.
//!
//! One pass reads each statement, resolves its names and types, and emits the evaluator's tree.
//! There is one `Compiler`, and each module adds the methods for one part of the language.
//!
//! | Modules | Do |
//! |---|---|
//! | `lexer`, `cursor` | Cut the text into statements, and move through their tokens |
//! | `compiler`, `data_object`, `dictionary` | Keep the names in scope and lay out the memory |
//! | `references`, `expressions`, `conditions` | Read values |
//! | `builtins`, `constructors`, `templates` | Read the operands that have a syntax of their own |
//! | `control`, `declarations`, `assignments`, `structures`, `strings` | Read statements |
//! | `tables`, `searches`, `select…` | Read the statements on internal and database tables |
//! | `remarks` | Mark what runs here although SAP would not compile it |
//! | `routines`, `frame`, `numbering` | Put BW's generated frame around a routine, and run it |

mod assignments;
mod builtins;
mod compiler;
mod conditions;
mod constructors;
mod control;
mod cursor;
mod data_object;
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
mod select_targets;
mod select_values;
mod sql_syntax;
mod strings;
mod structures;
mod tables;
mod templates;
mod text_functions;

pub use frame::RoutineState;
pub use lexer::classes;
pub use routines::{RoutineTexts, Routines, TransferRoutine, run_program};
