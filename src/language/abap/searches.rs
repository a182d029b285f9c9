//! How a statement names the rows of an internal table, and the fastest way to find them.
//!
//! As in SAP, a hashed table is searched through its index if the whole key is given. A sorted
//! table is searched by halving if the start of its key is given. Anything else is a scan.

use super::compiler::Compiler;
use super::conditions::equalities;
use super::data_object::{DataObject, Subject, TableHandle};
use crate::language::evaluator::tree::{
    By, Expression, Loop, MemoryPlace, Purpose, SearchKey, TreeNode,
};
use crate::language::evaluator::{Access, TableType, Type};
use crate::language::problem::Parsed;
use crate::message;

/// A loop over all rows, with an empty body.
pub fn plain_loop(purpose: Purpose, table: usize, symbol: usize) -> Box<Loop> {
    let key = SearchKey::default();
    let body = Vec::new();
    Box::new(Loop {
        purpose,
        table,
        candidate: symbol,
        symbol,
        from: None,
        to: None,
        key,
        condition: None,
        body,
    })
}

/// Moves the leading cells of the table's key to the front of a search key, and says how many of
/// them the search key has.
fn lead_with_table_key(key: &mut SearchKey, table: &TableType) -> usize {
    for (leading, cell) in table.key.iter().enumerate() {
        let Some(at) = key.cells.iter().position(|given| given == cell) else { return leading };
        key.cells.swap(leading, at);
        key.values.swap(leading, at);
    }
    table.key.len()
}

pub fn by_key(mut key: SearchKey, table: &TableType) -> By {
    let leading =
        if table.access == Access::Standard { 0 } else { lead_with_table_key(&mut key, table) };
    match table.access {
        Access::Sorted if leading > 0 => By::BinarySearch(key, leading),
        Access::Hashed if leading == table.key.len() => By::Hash(key),
        _ => By::Scan(key),
    }
}

/// The row that has the table key of a work area.
pub fn by_row(row: &MemoryPlace, table: &TableType) -> By {
    let value =
        |&cell: &usize| Expression::new(table.row.cells()[cell], TreeNode::Read(row.plus(cell)));
    by_key(
        SearchKey { cells: table.key.clone(), values: table.key.iter().map(value).collect() },
        table,
    )
}

impl Compiler<'_> {
    /// `component = value ...`
    pub fn key(&mut self, table: &TableType) -> Parsed<SearchKey> {
        let mut key = SearchKey::default();
        while key.cells.is_empty() || self.sees_named_value() {
            let (offset, of) = self.row_component(&table.row)?;
            if key.cells.contains(&offset) {
                return Err(
                    self.wrong(message!(AbapComponentNamedTwice), message!(AbapRemoveOneHint))
                );
            }
            self.expect("=")?;
            key.cells.extend(offset..offset + of.cells().len());
            if let Type::Scalar(of) = of {
                key.values.push(self.expression_for(Some(of))?.converted_in_passing(of));
            } else {
                let data = self.composite()?.filter(|data| data.of.cells() == of.cells());
                let data = data.ok_or_else(|| {
                    self.wrong(message!(AbapKeyNeedsStructure), message!(AbapKeyNeedsStructureHint))
                })?;
                key.values.extend((0..of.cells().len()).map(|cell| data.cell(cell)));
            }
        }
        Ok(key)
    }

    /// After `WITH TABLE KEY`.
    pub fn table_key_values(&mut self, table: &TableType) -> Parsed<By> {
        self.eat("PRIMARY_KEY COMPONENTS");
        let key = self.key(table)?;
        if key.cells.len() != table.key.len()
            || !table.key.iter().all(|cell| key.cells.contains(cell))
        {
            return Err(
                self.wrong(message!(AbapTableKeyIncomplete), message!(AbapTableKeyIncompleteHint))
            );
        }
        Ok(by_key(key, table))
    }

    pub fn check_indexed(&self, table: &TableType) -> Parsed<()> {
        if table.access == Access::Hashed {
            return Err(self.wrong(
                message!(AbapHashedTableHasNoIndex),
                message!(AbapHashedTableHasNoIndexHint),
            ));
        }
        Ok(())
    }

    /// The row that a statement changes: `INDEX n`, or else the row of the loop.
    pub fn index_or_current(&mut self, table: &TableType) -> Parsed<By> {
        self.check_indexed(table)?;
        Ok(if self.eat("INDEX") { By::IndexToChange(self.integer()?) } else { By::Current })
    }

    /// What lies between `[` and `]`, and the closing bracket.
    pub fn table_expression(&mut self, table: &TableType) -> Parsed<By> {
        self.deeper()?;
        let by = if self.sees_named_value() {
            by_key(self.key(table)?, table)
        } else {
            self.check_indexed(table)?;
            By::Index(self.integer()?)
        };
        self.depth -= 1;
        self.expect("]").map(|()| by)
    }

    /// `FROM` and `TO`, as far as they are given.
    pub fn bounds(
        &mut self,
        table: &TableType,
    ) -> Parsed<(Option<Expression>, Option<Expression>)> {
        let bound = |is_given: bool, compiler: &mut Self| match is_given {
            true => compiler.check_indexed(table).and_then(|()| compiler.integer()).map(Some),
            false => Ok(None),
        };
        let from = bound(self.eat("FROM"), self)?;

        // In APPEND LINES OF, the last TO names the target.
        let names_target = self.tokens[0].word() == "APPEND"
            && !self.tokens[self.at..].iter().skip(1).any(|token| token.word() == "TO");
        Ok((from, bound(!names_target && self.eat("TO"), self)?))
    }

    /// A loop over the rows that `FROM`, `TO` and `WHERE` select, and the row that it is at.
    pub fn selected_rows(
        &mut self,
        purpose: Purpose,
        TableHandle { number, of: table }: &TableHandle,
    ) -> Parsed<(Box<Loop>, DataObject)> {
        let (row, symbol) = self.symbol(&table.row);
        let mut plan = plain_loop(purpose, *number, symbol);
        (plan.from, plan.to) = self.bounds(table)?;
        if self.eat("WHERE") {
            self.subject = Some(Subject::new(row.clone(), false));
            let condition = self.condition()?;
            self.subject = None;
            // Where the condition fixes the key, the loop need visit only the rows with that key.
            equalities(&condition, &row, &mut plan.key);
            let leading = match (table.access, lead_with_table_key(&mut plan.key, table)) {
                (Access::Sorted, leading) => leading,
                (Access::Hashed, leading) if leading == table.key.len() => leading,
                _ => 0,
            };
            plan.key.cells.truncate(leading);
            plan.key.values.truncate(leading);
            plan.condition = Some(condition);
        }
        Ok((plan, row))
    }
}
