//! The variables and literals in a `SELECT`, which SAP calls host variables, and the marks that the
//! new syntax wants around them.

use super::compiler::Compiler;
use super::lexer::{TokenKind, is_number};
use super::sql_syntax::SqlSyntax;
use crate::language::evaluator::Scalar;
use crate::language::evaluator::tree::Expression;
use crate::language::problem::Parsed;
use crate::message;

impl Compiler<'_> {
    fn remark_mixed_syntax(&mut self) {
        self.remark_at(
            self.at,
            message!(AbapSelectMixesSyntax),
            message!(AbapSelectMixesSyntaxHint),
        );
    }

    /// Reads the `@` before a variable, or marks its absence in the new syntax.
    pub fn host_variable_mark(&mut self) {
        let is_variable = self
            .token(0)
            .is_some_and(|token| token.kind == TokenKind::Word && !is_number(&token.text));
        if !self.eat("@") && is_variable && self.sql_syntax != SqlSyntax::Classic {
            self.remark_mixed_syntax();
        }
    }

    /// Whether a list of columns goes on. Reads the comma, or marks its absence in the new syntax.
    pub fn has_next_column(&mut self, clause_starts: &[usize]) -> bool {
        if self.eat(",") {
            return true;
        }
        let goes_on = !clause_starts.contains(&self.at);
        if goes_on && self.sql_syntax != SqlSyntax::Classic {
            self.remark_mixed_syntax();
        }
        goes_on
    }

    /// A value that a column is compared with, converted to the column's type.
    pub fn value_for_column(&mut self, column: Scalar) -> Parsed<Expression> {
        let entry_cells = |compiler: &Self| {
            compiler.subject.as_ref().map_or(0, |subject| subject.entry_cells.len())
        };
        let entry_cells_before = entry_cells(self);
        let value = self.host_value()?;
        if entry_cells(self) > entry_cells_before && value.of != column {
            let message = message!(AbapAllEntriesTypesDiffer {
                column: column.to_string(),
                value: value.of.to_string()
            });
            self.remark(message, message!(AbapAllEntriesTypesDifferHint));
        }
        Ok(match (column, value.of) {
            (Scalar::Char(room), Scalar::Char(length)) if length <= room => value,
            (Scalar::Date, Scalar::Char(_))
                if value.constant().is_some_and(|text| text.text().is_empty()) =>
            {
                Expression::initial(column)
            }
            (_, of) if of != column && self.sql_syntax == SqlSyntax::Strict => {
                value.converted_losslessly(column)
            }
            _ => value.converted(column),
        })
    }
}
