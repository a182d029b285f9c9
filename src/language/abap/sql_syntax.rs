//! The old and the new syntax of `SELECT`.
//!
//! A statement that uses anything of the new syntax must use it throughout: `@` before each
//! variable, and commas between columns. SAP calls that its strict mode.

use super::lexer::Token;
use crate::language::evaluator::tree::RangeRules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SqlSyntax {
    Classic,
    /// With `@` or commas: the strict mode of release 7.40 SP05.
    New,
    /// With `DATA( )`, `FIELDS`, or `INTO` at the end: that of SP08, in which no value may be cut
    /// to fit a column.
    Strict,
}

impl SqlSyntax {
    /// The strictest syntax that anything in the statement calls for.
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
                // Within brackets, the old syntax has commas too.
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
