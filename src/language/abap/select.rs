//! Reads `SELECT`. Its clauses may come in any order, so they are found first and read in the order
//! in which they depend on each other.

use std::rc::Rc;

use super::compiler::Compiler;
use super::conditions::equalities;
use super::data_object::{DataObject, Subject, TableHandle};
use super::lexer::Token;
use super::select_targets::ResultRow;
use super::sql_syntax::SqlSyntax;
use crate::language::evaluator::tree::{Aggregate, AllEntries, Expression, SearchKey, Select};
use crate::language::evaluator::{Scalar, Structure, Type};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

const CLAUSES: [&str; 8] =
    ["FROM", "INTO", "APPENDING", "UP TO", "FOR ALL ENTRIES IN", "WHERE", "ORDER BY", "FIELDS"];
/// Parts of SQL that Stagelab does not have.
const REFUSED: [&str; 13] = [
    "JOIN",
    "GROUP BY",
    "HAVING",
    "UNION",
    "PACKAGE SIZE",
    "CLIENT SPECIFIED",
    "SELECT",
    "AVG (",
    "COUNT ( DISTINCT",
    "SUM ( DISTINCT",
    "FOR UPDATE",
    "BYPASSING BUFFER",
    "ESCAPE",
];

fn aggregate(word: &str) -> Option<Aggregate> {
    Some(match word {
        "COUNT" => Aggregate::Count,
        "SUM" => Aggregate::Sum,
        "MIN" => Aggregate::Min,
        "MAX" => Aggregate::Max,
        _ => return None,
    })
}

impl Compiler<'_> {
    /// Whether the statement opens a block that `ENDSELECT` closes.
    pub fn is_select_loop(&self) -> bool {
        let words: Vec<&str> = self.tokens.iter().map(Token::word).collect();
        let is_single = |pair: &[&str]| {
            matches!(pair, ["SELECT", "SINGLE"] | ["INTO" | "APPENDING" | "OF", "TABLE"])
                || pair[1] == "(" && (aggregate(pair[0]).is_some() || pair[0] == "AVG")
        };
        !words.windows(2).any(is_single)
    }

    /// Where each clause begins, and last the end of the statement.
    fn clause_starts(&mut self) -> Parsed<Vec<usize>> {
        let mut starts = Vec::new();
        for at in 1..self.tokens.len() {
            self.at = at;
            if let Some(refused) = REFUSED.iter().find(|refused| self.sees(refused)) {
                return Err(self.unsupported(message!(AbapUnsupportedWithinSelect {
                    addition: refused.replace(" (", "")
                })));
            }
            if CLAUSES.iter().any(|clause| self.sees(clause))
                && self.tokens[at - 1].word() != "CORRESPONDING"
            {
                if starts.iter().any(|&start: &usize| self.tokens[start].word() == self.word(0)) {
                    // The clause comes twice.
                    self.finish()?;
                }
                starts.push(at);
            }
        }
        starts.push(self.tokens.len());
        Ok(starts)
    }

    /// Moves into a clause, if the statement has it.
    fn clause(&mut self, starts: &[usize], words: &str) -> bool {
        starts.iter().any(|&start| {
            self.at = start;
            self.eat(words)
        })
    }

    fn end_clause(&mut self, starts: &[usize]) -> Parsed<()> {
        if starts.contains(&self.at) { Ok(()) } else { self.finish() }
    }

    /// A column, perhaps written `table~column`.
    pub fn column(&mut self, row: &Type) -> Parsed<(usize, Type)> {
        let word = self.take_word(Expected::Column)?;
        self.component_at(
            row,
            word.rsplit('~').next().filter(|name| !name.is_empty()).unwrap_or("~"),
        )
    }

    pub fn select(&mut self) -> Parsed<Box<Select>> {
        let starts = self.clause_starts()?;
        self.sql_syntax = SqlSyntax::of(&self.tokens);
        let (mut select, row) = self.source_clause(&starts)?;

        // What to read.
        self.at = 1;
        let is_single = self.eat("SINGLE");
        if is_single {
            select.limit = Some(Expression::integer(1));
        }
        if self.tokens.iter().any(|token| token.word() == "FIELDS") && starts.contains(&self.at) {
            self.clause(&starts, "FIELDS");
        }
        let result = self.select_list(&starts, &row.of, &mut select)?;

        // Which rows, and in what order.
        if self.clause(&starts, "UP TO") {
            self.host_variable_mark();
            let limit = self.operand()?;
            select.limit.get_or_insert(limit);
            self.expect("ROWS").and_then(|()| self.end_clause(&starts))?;
        }
        self.where_clause(&starts, &row, &mut select)?;
        self.order_clause(&starts, &row.of, &result.data.of, &mut select)?;
        if is_single
            && ["UP TO", "ORDER BY", "INTO TABLE"].iter().any(|words| self.clause(&starts, words))
        {
            self.remark(message!(AbapSingleMisplaced), message!(AbapSingleMisplacedHint));
        }

        // Where they go.
        select.result = result.data.place.offset;
        let mark = self.mark();
        let appends = self.clause(&starts, "APPENDING");
        if appends || self.clause(&starts, "INTO") {
            self.select_target(&result, appends, &mut select)?;
            self.end_clause(&starts)?;
        } else if !select.reports_count {
            return Err(self.expected(Expected::Word("INTO")));
        }
        select.body = self.emitted_since(mark);

        // FOR ALL ENTRIES drops duplicate rows, as DISTINCT does.
        if select.entries.is_some() && select.distinct.is_empty() {
            select.distinct = select.columns.clone();
        }
        self.skip_statement();
        Ok(select)
    }

    /// Reads `FROM`. Gives a `SELECT` on that table without any other clause, and the variables
    /// through which its condition sees a row.
    fn source_clause(&mut self, starts: &[usize]) -> Parsed<(Box<Select>, DataObject)> {
        if !self.clause(starts, "FROM") {
            return Err(self.expected(Expected::Word("FROM")));
        }
        let name = self.take_word(Expected::Table)?;
        let from = self.dictionary_table(&name).ok_or_else(|| {
            self.wrong(message!(AbapTableUnknown { name: &name }), message!(AbapTableUnknownHint))
        })?;
        if self.eat("AS") {
            self.take_word(Expected::Name)?;
        }
        self.end_clause(starts)?;
        let row = self.temporary(&from.row);
        let select = Box::new(Select {
            table: from.table,
            implied: from.implied,
            row: row.place.offset,
            tested: Vec::new(),
            condition: None,
            key: SearchKey::default(),
            entries: None,
            columns: Vec::new(),
            aggregates: Vec::new(),
            reports_count: false,
            distinct: Vec::new(),
            order: Vec::new(),
            limit: None,
            replaces: None,
            result: 0,
            body: Vec::new(),
        });
        Ok((select, row))
    }

    /// `*` or a list of columns, perhaps after `DISTINCT`.
    fn select_list(
        &mut self,
        starts: &[usize],
        row: &Type,
        select: &mut Select,
    ) -> Parsed<ResultRow> {
        let is_distinct = self.eat("DISTINCT");
        let result = if self.eat("*") {
            self.end_clause(starts)?;
            select.columns = (0..row.cells().len()).collect();
            ResultRow { data: self.temporary(row), declared: row.clone(), is_whole_row: true }
        } else {
            self.listed_columns(starts, row, select)?
        };
        if is_distinct {
            select.distinct = select.columns.clone();
        }
        Ok(result)
    }

    fn listed_columns(
        &mut self,
        starts: &[usize],
        row: &Type,
        select: &mut Select,
    ) -> Parsed<ResultRow> {
        let mut result = Structure::default();
        let mut declared = Structure::default();
        let mut has_alias = false;
        while select.columns.is_empty() || self.has_next_column(starts) {
            let function = aggregate(self.word(0)).filter(|_| self.word(1) == "(");
            self.at += 2 * usize::from(function.is_some());
            let (column, mut of) = match function {
                Some(Aggregate::Count) => {
                    self.expect("*").map(|()| (0, Type::Scalar(Scalar::Integer)))?
                }
                _ => self.column(row)?,
            };
            let declared_as = of.clone();
            // A sum needs more room than its column has.
            match (function, &mut of) {
                (Some(Aggregate::Sum), Type::Scalar(Scalar::Packed { digits, .. })) => *digits = 31,
                (Some(Aggregate::Sum), Type::Scalar(of @ Scalar::Integer)) => {
                    *of = Scalar::Packed { digits: 31, decimals: 0 }
                }
                (Some(Aggregate::Sum), _) => {
                    return Err(self.wrong(
                        message!(AbapSumNeedsKeyFigure),
                        message!(AbapSumNeedsKeyFigureHint),
                    ));
                }
                _ => {}
            }
            if function.is_some() {
                self.expect(")")?;
            }
            has_alias |= self.sees("AS");
            let name: Rc<str> = if self.eat("AS") {
                self.take_word(Expected::Name)?
            } else {
                row.components()[column].name.as_str().into()
            };
            result.push(&name, of);
            declared.push(&name, declared_as);
            select.columns.push(column);
            select.aggregates.extend(function);
        }
        if !select.aggregates.is_empty() && select.aggregates.len() != select.columns.len() {
            return Err(self.unsupported(message!(AbapUnsupportedColumnBesideAggregate)));
        }
        select.reports_count = select.aggregates == [Aggregate::Count] && !has_alias;
        Ok(ResultRow {
            data: self.temporary(&result.into_type()),
            declared: declared.into_type(),
            is_whole_row: false,
        })
    }

    /// `FOR ALL ENTRIES` and `WHERE`.
    fn where_clause(
        &mut self,
        starts: &[usize],
        row: &DataObject,
        select: &mut Select,
    ) -> Parsed<()> {
        let mut subject = Subject::new(row.clone(), true);
        if self.clause(starts, "FOR ALL ENTRIES IN") {
            self.host_variable_mark();
            let name = self.word(0).into();
            let TableHandle { number, of: table } = self.table()?;
            if !select.aggregates.is_empty() || self.tokens[1].word() == "SINGLE" {
                return Err(self.wrong(
                    message!(AbapAllEntriesMisplaced),
                    message!(AbapAllEntriesMisplacedHint),
                ));
            }
            self.end_clause(starts)?;
            let (entry, symbol) = self.symbol(&table.row);
            subject.entries = Some((name, entry));
            select.entries = Some(AllEntries { table: number, symbol, cells: Vec::new() });
        }
        if self.clause(starts, "WHERE") {
            self.subject = Some(subject);
            let condition = self.condition()?;
            self.end_clause(starts)?;
            // The columns that the condition fixes are looked up, in the order of the table.
            let mut key = SearchKey::default();
            equalities(&condition, row, &mut key);
            for column in 0..select.table.fields.len() {
                if let Some(at) = key.cells.iter().position(|&cell| cell == column) {
                    select.key.cells.push(column);
                    select.key.values.push(key.values[at].clone());
                }
            }
            select.condition = Some(condition);
        }
        if let Some(subject) = self.subject.take() {
            select.tested = subject.cells;
            if let Some(entries) = &mut select.entries {
                entries.cells = subject.entry_cells;
            }
        }
        if select.entries.as_ref().is_some_and(|entries| entries.cells.is_empty()) {
            return Err(
                self.wrong(message!(AbapAllEntriesUnused), message!(AbapAllEntriesUnusedHint))
            );
        }
        Ok(())
    }

    fn order_clause(
        &mut self,
        starts: &[usize],
        row: &Type,
        result: &Type,
        select: &mut Select,
    ) -> Parsed<()> {
        if !self.clause(starts, "ORDER BY") {
            return Ok(());
        }
        if self.eat("PRIMARY KEY") {
            return self.end_clause(starts);
        }
        if select.entries.is_some() {
            self.remark(message!(AbapAllEntriesOrdered), message!(AbapAllEntriesOrderedHint));
        }
        while select.order.is_empty() || self.has_next_column(starts) {
            // A name that AS has given comes before a column of the same name.
            let selected = result.components().iter().find(|other| other.name == self.word(0));
            let column = match selected {
                Some(selected) => {
                    self.at += 1;
                    select.columns[selected.offset]
                }
                None => self.column(row)?.0,
            };
            select.order.push((column, !self.eat("ASCENDING") && self.eat("DESCENDING")));
        }
        Ok(())
    }
}
