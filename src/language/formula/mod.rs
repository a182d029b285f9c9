//! BW formulas: one expression that fills a field or decides a branch.

mod columns;
mod compiled;
mod dates;
mod fiscal;
mod functions;
mod inputs;
mod lexer;
mod parser;
mod trimming;

pub use compiled::{Decision, Formula};
pub use functions::{FUNCTIONS, Function};
pub use lexer::classes;
