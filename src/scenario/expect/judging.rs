//! Judges an expectation, and words the verdict for the log or for a learner.

use super::difference::compare_rows;
use super::expectation::{Assertion, Expectation};
use super::mismatch::Mismatch;
use crate::data::decimal;
use crate::engine::{Beat, Finish, Phase, Refusal, Status, Warehouse};
use crate::files::TextTable;
use crate::message;
use crate::message::Message;
use crate::model::{TableKind, TableName};

#[derive(Default)]
struct Judgement {
    /// What the table has as expected, such as "2 rows".
    held: Vec<Message>,
    mismatches: Vec<Mismatch>,
    /// The rows that differ, if rows are asserted.
    diff: Option<TextTable>,
}

/// A table as the subject of a sentence: "The active table of ORDERS".
pub fn table_words(table: &TableName) -> Message {
    let owner = &table.owner;
    match table.kind {
        TableKind::Report => message!(ExpectedReport { owner }),
        TableKind::SourceRows => Message::verbatim(owner),
        kind if kind.stages_rows() || kind == TableKind::Requests => {
            message!(ExpectedTableOfOwner { kind: kind.title(), owner })
        }
        _ => Message::verbatim(table.to_string()),
    }
}

impl Expectation {
    /// One thing that does not hold, as a sentence for a learner.
    pub fn objection(&self, warehouse: &Warehouse) -> Option<Message> {
        let judgement = match self.judge(warehouse) {
            Ok(judgement) => judgement,
            Err(refusal) => return Some(refusal.message),
        };
        let mismatch = judgement.mismatches.first()?;
        let clause = mismatch.clause(self.with_conditions(table_words(&self.table)));
        Some(message!(GoalObjection { clause }))
    }

    /// Does the `expect` step. It ends red if anything is not as expected.
    pub(in crate::scenario) fn check(&self, warehouse: &Warehouse) -> Result<Finish, Refusal> {
        let Judgement { held, mismatches, diff } = self.judge(warehouse)?;
        let table = self.with_conditions(Message::verbatim(self.table.to_string()));
        let clauses =
            mismatches.iter().map(|mismatch| mismatch.clause(message!(ExpectedTableAgain)));
        let clauses =
            clauses.reduce(|first, second| message!(ExpectationClauses { first, second }));
        let (mut sentence, status) = match clauses {
            None => (message!(ExpectationHolds { table, held }), Status::Green),
            Some(clauses) => (message!(ExpectationFails { table, clauses }), Status::Red),
        };
        if diff.is_some() {
            sentence = sentence.followed_by(message!(ExpectationDiffLegend));
        }
        let beat = Beat::new(Phase::Check, &self.table.owner, sentence);
        Ok(Finish { result: diff, ..beat.finish(status) })
    }

    fn with_conditions(&self, table: Message) -> Message {
        if self.selection.is_everything() {
            return table;
        }
        message!(ExpectedTableWhere { table, conditions: self.selection.describe() })
    }

    fn judge(&self, warehouse: &Warehouse) -> Result<Judgement, Refusal> {
        let mut judgement = Judgement::default();
        // Beside `rows`, a count is about the same rows: for a report, those summed by its columns.
        let mut compared_rows = None;
        for assertion in &self.assertions {
            let verdict = match assertion {
                Assertion::Rows(expected) => {
                    let (fields, rows) = self.actual_rows(warehouse, &expected.columns)?;
                    compared_rows = Some(rows.len());
                    match compare_rows(&fields, &rows, expected) {
                        None => Ok(message!(HeldListedRows { rows: rows.len() })),
                        Some((mismatch, diff)) => {
                            judgement.diff = Some(diff);
                            Err(mismatch)
                        }
                    }
                }
                Assertion::Count(expected) => {
                    let actual = compared_rows.map_or_else(|| self.actual_count(warehouse), Ok)?;
                    if expected.contains(&actual) {
                        Ok(message!(HeldRowCount { rows: actual }))
                    } else {
                        Err(Mismatch::Count { actual, expected: expected.clone() })
                    }
                }
                Assertion::Total { column, sum } => {
                    let actual = self.actual_totals(warehouse, *column)?;
                    match actual.as_slice() {
                        [total] if decimal::normalize(&total.value).as_ref() == Some(sum) => {
                            Ok(message!(HeldTotal { total: total.describe() }))
                        }
                        _ => Err(Mismatch::Total { actual, expected: sum.clone() }),
                    }
                }
            };
            match verdict {
                Ok(held) => judgement.held.push(held),
                Err(mismatch) => judgement.mismatches.push(mismatch),
            }
        }
        Ok(judgement)
    }
}
