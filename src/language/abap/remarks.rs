//! Remarks: what SAP would not compile, but whose meaning is clear, runs and is marked.

use super::compiler::Compiler;
use super::references::Reference;
use crate::language::Source;
use crate::language::evaluator::Type;
use crate::language::evaluator::tree::{Expression, Node};
use crate::language::problem::flaw;

impl Compiler<'_> {
    /// Marks the token at this place in the statement. A statement gets each remark only once.
    pub fn remark_at(&mut self, at: usize, message: &str, hint: &str) {
        let start = self.span_at(0).start;
        let mut in_statement =
            self.unlocated_remarks.iter().rev().take_while(|remark| remark.detail.start >= start);
        if !in_statement.any(|remark| remark.message == message.into()) {
            self.unlocated_remarks.push(*flaw(self.span_at(at), message, hint));
        }
    }

    /// Marks the token that was read last.
    pub fn remark(&mut self, message: &str, hint: &str) {
        self.remark_at(self.at.saturating_sub(1), message, hint);
    }

    /// BW generates a transformation as a class, in which obsolete forms are forbidden. Its routines
    /// are instance methods. An InfoObject's transfer routine is a subroutine outside any class.
    pub fn is_in_class(&self) -> bool {
        !matches!(self.source, Source::Transfer | Source::Program)
    }

    /// Marks a declaring keyword that does not belong where it stands.
    pub fn check_place_of(&mut self, keyword: &str) {
        let (message, hint) = match keyword {
            "STATICS" if self.is_in_class() => (
                "STATICS is not allowed in a transformation",
                "Declare the variable with DATA in the global part.",
            ),
            "CLASS-DATA" if self.source != Source::Global => (
                "CLASS-DATA is not allowed within a routine",
                "Declare the variable in the global part.",
            ),
            "TABLES" if self.is_in_class() && self.source != Source::Global => {
                ("TABLES is not allowed within a routine", "Remove it.")
            }
            _ => return,
        };
        self.remark_at(0, message, hint);
    }

    /// Marks the bracket or operator that was read last, if the next token touches it.
    pub fn check_blank_follows(&mut self) {
        if self.token(0).is_some_and(|next| next.touches) {
            self.remark(
                "a bracket or operator needs a blank after it",
                "Write it as in ( a + b ).",
            );
        }
    }

    /// Marks a number that stands where only a text may.
    pub fn check_is_text(&mut self, operand: &Expression) {
        if operand.of.is_numeric() && matches!(operand.node, Node::Read(_) | Node::Constant(_)) {
            self.remark(
                "a number stands where a text is needed",
                "Write it as a template, as in |{ number }|.",
            );
        }
    }

    /// Marks a statement that empties, replaces or sorts a table while a loop runs over it.
    pub fn check_not_looped_over(&mut self, table: usize) {
        if self.table_loops.iter().any(|running| running.table == table) {
            let message = "a table cannot be emptied, replaced or sorted within a loop over it";
            self.remark_at(0, message, "Do it after ENDLOOP.");
        }
    }

    /// Marks a field symbol that is pointed elsewhere within the loop that assigns it.
    pub fn check_not_loop_symbol(&mut self, symbol: usize) {
        if self.table_loops.iter().any(|running| running.symbol == symbol) {
            let message =
                "the field symbol of a loop cannot be assigned or unassigned within that loop";
            self.remark(message, "Use a second field symbol.");
        }
    }

    /// Marks a work area of another type, which SAP converts only for an access by index.
    pub fn check_row_type(&mut self, work_area: &Reference, row: &Type) {
        if work_area.of.cells() != row.cells() {
            self.remark(
                "the work area does not have the type of the table's rows",
                "Declare it LIKE LINE OF the table.",
            );
        }
    }
}
