//! Remarks: code that SAP would not compile, but whose meaning is clear, runs here and is marked.
//!
//! So a trainer's shortcut works, and a consultant still learns that the routine would fail SAP's
//! syntax check.

use super::compiler::Compiler;
use super::data_object::DataObject;
use crate::language::Source;
use crate::language::evaluator::Type;
use crate::language::evaluator::tree::{Expression, TreeNode};
use crate::language::problem::flaw;
use crate::message;
use crate::message::Message;

impl Compiler<'_> {
    /// Marks the token at this place in the statement. A statement gets each remark only once.
    pub fn remark_at(&mut self, at: usize, message: Message, hint: Message) {
        let start = self.span_at(0).start;
        let mut in_statement =
            self.unlocated_remarks.iter().rev().take_while(|remark| remark.detail.start >= start);
        if !in_statement.any(|remark| remark.message == message) {
            self.unlocated_remarks.push(*flaw(self.span_at(at), message, hint));
        }
    }

    /// Marks the token that was read last.
    pub fn remark(&mut self, message: Message, hint: Message) {
        self.remark_at(self.at.saturating_sub(1), message, hint);
    }

    /// BW generates a transformation as a class, in which obsolete forms are forbidden. Its
    /// routines are instance methods. An InfoObject's transfer routine is a subroutine outside any
    /// class.
    pub fn is_in_class(&self) -> bool {
        !matches!(self.source, Source::Transfer | Source::Program)
    }

    /// Marks a declaring keyword that does not belong where it stands.
    pub fn check_place_of(&mut self, keyword: &str) {
        let (message, hint) = match keyword {
            "STATICS" if self.is_in_class() => {
                (message!(AbapStaticsInClass), message!(AbapStaticsInClassHint))
            }
            "CLASS-DATA" if self.source != Source::Global => {
                (message!(AbapClassDataInRoutine), message!(AbapClassDataInRoutineHint))
            }
            "TABLES" if self.is_in_class() && self.source != Source::Global => {
                (message!(AbapTablesInRoutine), message!(AbapTablesInRoutineHint))
            }
            _ => return,
        };
        self.remark_at(0, message, hint);
    }

    /// Marks the bracket or operator that was read last, if the next token touches it.
    pub fn check_blank_follows(&mut self) {
        if self.token(0).is_some_and(|next| next.touches) {
            self.remark(message!(AbapBlankMissing), message!(AbapBlankMissingHint));
        }
    }

    /// Marks a number that stands where only a text may.
    pub fn check_is_text(&mut self, operand: &Expression) {
        if operand.of.is_numeric()
            && matches!(operand.node, TreeNode::Read(_) | TreeNode::Constant(_))
        {
            self.remark(message!(AbapNumberForText), message!(AbapNumberForTextHint));
        }
    }

    /// Marks a statement that empties, replaces or sorts a table while a loop runs over it.
    pub fn check_not_looped_over(&mut self, table: usize) {
        if self.table_loops.iter().any(|running| running.table == table) {
            self.remark_at(
                0,
                message!(AbapTableChangedInLoop),
                message!(AbapTableChangedInLoopHint),
            );
        }
    }

    /// Marks a field symbol that is pointed elsewhere within the loop that assigns it.
    pub fn check_not_loop_symbol(&mut self, symbol: usize) {
        if self.table_loops.iter().any(|running| running.symbol == symbol) {
            self.remark(message!(AbapLoopSymbolReassigned), message!(AbapLoopSymbolReassignedHint));
        }
    }

    /// Marks a work area of another type, which SAP converts only for an access by index.
    pub fn check_row_type(&mut self, work_area: &DataObject, row: &Type) {
        if work_area.of.cells() != row.cells() {
            self.remark(message!(AbapWorkAreaOfOtherType), message!(AbapDeclareLikeLineHint));
        }
    }
}
