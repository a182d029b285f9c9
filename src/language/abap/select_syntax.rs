//! The old and the new syntax of `SELECT`, and the values that its condition hands to the database.
//!
//! A statement that uses anything of the new syntax must use it throughout: `@` before each variable,
//! and commas between columns. SAP calls that its strict mode.

use super::compiler::Compiler;
use super::lexer::{Kind, Token, is_number};
use crate::language::evaluator::Scalar;
use crate::language::evaluator::tree::{Expression, RangeRules};
use crate::language::problem::Parsed;

const MIXED: &str = "this SELECT mixes the old syntax with the new";
const MIXED_HINT: &str = "Put @ before every variable, and commas between the columns.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SqlSyntax {
    Classic,
    /// With `@` or commas: the strict mode of release 7.40 SP05.
    New,
    /// With `DATA( )`, `FIELDS`, or `INTO` at the end: that of SP08, in which no value may be cut to fit a column.
    Strict,
}

impl SqlSyntax {
    pub fn of(tokens: &[Token]) -> SqlSyntax {
        let mut syntax = SqlSyntax::Classic;
        let mut depth = 0;
        let mut is_past_source = false;
        for pair in tokens.windows(2) {
            match (pair[0].word(), pair[1].word()) {
                ("DATA", "(") => return SqlSyntax::Strict,
                (before, "FIELDS") if before != "CORRESPONDING" => return SqlSyntax::Strict,
                ("INTO" | "APPENDING", _) if is_past_source => return SqlSyntax::Strict,
                ("WHERE", _) | ("ORDER", "BY") => is_past_source = true,
                ("(", _) => depth += 1,
                (")", _) => depth -= 1,
                (",", _) if depth > 0 => {}
                ("@" | ",", _) => syntax = SqlSyntax::New,
                _ => {}
            }
        }
        syntax
    }

    pub fn range_rules(self) -> RangeRules {
        if self == SqlSyntax::Strict { RangeRules::StrictDatabase } else { RangeRules::Database }
    }
}

impl Compiler<'_> {
    /// Reads the `@` before a variable, or marks its absence in the new syntax.
    pub fn host_variable_mark(&mut self) {
        let is_variable =
            self.token(0).is_some_and(|token| token.kind == Kind::Word && !is_number(&token.text));
        if !self.eat("@") && is_variable && self.sql_syntax != SqlSyntax::Classic {
            self.remark_at(self.at, MIXED, MIXED_HINT);
        }
    }

    /// Whether a list of columns goes on. Reads the comma, or marks its absence in the new syntax.
    pub fn has_next_column(&mut self, clause_starts: &[usize]) -> bool {
        if self.eat(",") {
            return true;
        }
        let goes_on = !clause_starts.contains(&self.at);
        if goes_on && self.sql_syntax != SqlSyntax::Classic {
            self.remark_at(self.at, MIXED, MIXED_HINT);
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
            let message = format!(
                "FOR ALL ENTRIES compares a column of type {column} with a value of type {}",
                value.of
            );
            self.remark(&message, "Give the component the type of the column.");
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
