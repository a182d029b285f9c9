//! How a statement names the rows of an internal table, and the fastest way to find them.

use super::compiler::Compiler;
use super::conditions::{Subject, equalities};
use super::references::{Reference, Table};
use crate::language::evaluator::tree::{By, Expression, Key, Loop, Node, Place, Purpose};
use crate::language::evaluator::{Access, TableType, Type};
use crate::language::problem::Parsed;

pub fn plain_loop(purpose: Purpose, table: usize, symbol: usize) -> Box<Loop> {
    let (key, body) = (Key::default(), Vec::new());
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

/// Moves the start of the table's own key to the front, and says how many cells of it there are.
fn lead_with_table_key(key: &mut Key, table: &TableType) -> usize {
    for (leading, cell) in table.key.iter().enumerate() {
        let Some(at) = key.cells.iter().position(|given| given == cell) else { return leading };
        key.cells.swap(leading, at);
        key.values.swap(leading, at);
    }
    table.key.len()
}

pub fn by_key(mut key: Key, table: &TableType) -> By {
    let leading =
        if table.access == Access::Standard { 0 } else { lead_with_table_key(&mut key, table) };
    match table.access {
        Access::Sorted if leading > 0 => By::Halving(key, leading),
        Access::Hashed if leading == table.key.len() => By::Hash(key),
        _ => By::Scan(key),
    }
}

/// The row that has the table key of a work area.
pub fn by_row(row: &Place, table: &TableType) -> By {
    let value =
        |&cell: &usize| Expression::new(table.row.cells()[cell], Node::Read(row.plus(cell)));
    by_key(Key { cells: table.key.clone(), values: table.key.iter().map(value).collect() }, table)
}

impl Compiler<'_> {
    /// `component = value ...`
    pub fn key(&mut self, table: &TableType) -> Parsed<Key> {
        let mut key = Key::default();
        while key.cells.is_empty() || self.sees_named_value() {
            let (offset, of) = self.row_component(&table.row)?;
            if key.cells.contains(&offset) {
                return Err(self.wrong("the component is named twice", "Remove one."));
            }
            self.expect("=")?;
            key.cells.extend(offset..offset + of.cells().len());
            if let Type::Scalar(of) = of {
                key.values.push(self.expression_for(Some(of))?.converted_in_passing(of));
            } else {
                let data = self.composite()?.filter(|data| data.of.cells() == of.cells());
                let data = data.ok_or_else(|| {
                    self.wrong("the key needs a structure of its own type", "Name the components.")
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
            return Err(self.wrong(
                "WITH TABLE KEY needs exactly the components of the table's key",
                "Use WITH KEY for others.",
            ));
        }
        Ok(by_key(key, table))
    }

    pub fn check_indexed(&self, table: &TableType) -> Parsed<()> {
        if table.access == Access::Hashed {
            return Err(self.wrong(
                "the rows of a hashed table have no index",
                "Use the key, as in INSERT ... INTO TABLE.",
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
        (number, table): &Table,
    ) -> Parsed<(Box<Loop>, Reference)> {
        let (row, symbol) = self.symbol(&table.row);
        let mut plan = plain_loop(purpose, *number, symbol);
        (plan.from, plan.to) = self.bounds(table)?;
        if self.eat("WHERE") {
            self.subject = Some(Subject::new(row.clone(), false));
            let condition = self.condition()?;
            self.subject = None;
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
