//! BW formulas: one expression that fills a field or decides a branch, such as
//! `IF(QTY > 0, AMOUNT / QTY, 0)`.
//!
//! The `lexer` and the `parser` turn the text into the evaluator's tree, with the `functions` of
//! BW. A formula has no memory, so `columns` can run it for a whole package at once. `compiled` is
//! the face of all this to the engine.

mod builder;
mod columns;
mod compiled;
mod dates;
mod fiscal;
mod functions;
mod inputs;
mod lexer;
mod parser;
mod trimming;

pub use compiled::{DecisionFormula, Formula};
pub use functions::{FUNCTIONS, Function};
pub use lexer::classes;
