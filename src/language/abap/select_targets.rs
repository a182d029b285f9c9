//! The `INTO` or `APPENDING` clause of `SELECT`: how a result row reaches its target.
//!
//! The target is a table, a list of variables or a work area. Columns fill it from the left, or by
//! name with `CORRESPONDING FIELDS OF`.

use super::compiler::Compiler;
use super::data_object::{DataObject, TableHandle};
use super::sql_syntax::SqlSyntax;
use super::structures::{begin_alike, corresponding, matching_fragments};
use crate::language::evaluator::tree::{Expression, InsertPosition, Instruction, Select};
use crate::language::evaluator::{AbapValue, Decimal, Evaluated, Scalar, TableType, Type};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

/// One row of what `SELECT` finds.
pub struct ResultRow {
    pub data: DataObject,
    /// The type that `DATA( )` gets. In `data` a sum has more room, and here it has its column's
    /// type.
    pub declared: Type,
    /// The list of columns is `*`.
    pub is_whole_row: bool,
}

/// A number and the decimals to keep.
fn cut_decimals(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let number = arguments[0].number()?;
    let decimals = arguments[1].count()? as u32;
    let digits =
        Decimal { scale: number.scale.saturating_sub(decimals), ..number }.truncated().digits;
    Ok(Decimal { digits, scale: number.scale.min(decimals) }.into())
}

impl Compiler<'_> {
    /// Emits what takes one result row to its target, after `INTO` or `APPENDING`.
    pub fn select_target(
        &mut self,
        result: &ResultRow,
        appends: bool,
        select: &mut Select,
    ) -> Parsed<()> {
        let by_name = self.eat("CORRESPONDING FIELDS OF");
        if self.eat("TABLE") {
            let inline =
                TableType { key: Vec::new(), ..TableType::standard(result.declared.clone()) };
            let target = self.host_target(&inline.into_type())?;
            let TableHandle { number: table, of } = self.as_table(&target)?;
            let mut row = result.data.clone();
            if by_name || of.row.cells() != row.of.cells() {
                row = self.temporary(&of.row);
                self.fill(&row, result, by_name, select)?;
            }
            self.emit(Instruction::Insert {
                table,
                row: row.place,
                at: InsertPosition::Bulk,
                symbol: None,
            });
            if !appends {
                self.check_not_looped_over(table);
                select.replaces = Some(table);
            }
            Ok(())
        } else if appends {
            Err(self.expected(Expected::Word("TABLE")))
        } else if self.eat("(") {
            for (cell, &of) in result.declared.cells().iter().enumerate() {
                if cell > 0 {
                    self.expect(",")?;
                }
                let target = self.host_target(&Type::Scalar(of))?;
                self.store_column(&target, result.data.cell(cell))?;
            }
            self.expect(")")
        } else {
            let inline = if let [only] = result.declared.cells() {
                Type::Scalar(*only)
            } else {
                result.declared.clone()
            };
            let target = self.host_target(&inline)?;
            self.fill(&target, result, by_name, select)
        }
    }

    fn host_target(&mut self, inline: &Type) -> Parsed<DataObject> {
        self.host_variable_mark();
        self.target(Some(inline))
    }

    fn fill(
        &mut self,
        target: &DataObject,
        result: &ResultRow,
        by_name: bool,
        select: &mut Select,
    ) -> Parsed<()> {
        if by_name {
            self.fill_by_name(target, result, select)
        } else {
            self.fill_from_the_left(target, result)
        }
    }

    fn fill_by_name(
        &mut self,
        target: &DataObject,
        result: &ResultRow,
        select: &mut Select,
    ) -> Parsed<()> {
        if !matches!(target.of, Type::Structure(_)) {
            return Err(self.wrong(
                message!(AbapCorrespondingNeedsStructure),
                message!(AbapBinarySearchMisplacedHint),
            ));
        }
        let pairs = corresponding(target, &result.data);
        let needs_all = self.sql_syntax != SqlSyntax::Classic
            && !result.is_whole_row
            && select.distinct.is_empty();
        if needs_all && pairs.len() < select.columns.len() {
            self.remark(message!(AbapTargetLacksColumn), message!(AbapTargetLacksColumnHint));
        }

        // SAP does not read the other columns at all, so they do not keep rows apart for FOR ALL
        // ENTRIES.
        if select.entries.is_some() && select.distinct.is_empty() {
            let first = result.data.place.offset;
            select.distinct =
                pairs.iter().map(|pair| select.columns[pair.from.place.offset - first]).collect();
        }
        pairs.iter().try_for_each(|pair| self.store_column(&pair.to, pair.from.cell(0)))
    }

    fn fill_from_the_left(&mut self, target: &DataObject, result: &ResultRow) -> Parsed<()> {
        let columns = result.data.of.cells().len();
        if target.of.cells().len() < columns {
            return Err(
                self.wrong(message!(AbapTargetTooNarrow), message!(AbapTargetTooNarrowHint))
            );
        }

        // SELECT * copies the row as it lies in memory, whatever the components of the target are.
        if result.is_whole_row && !begin_alike(&target.of, &result.data.of) {
            if let Some(pairs) = matching_fragments(target, &result.data) {
                return self.copy_fragments(&pairs);
            }
            self.remark(message!(AbapTargetOfOtherLayout), message!(AbapTargetTooNarrowHint));
        }
        for (cell, &of) in target.of.cells().iter().enumerate().take(columns) {
            self.store_column(&target.within(cell, Type::Scalar(of)), result.data.cell(cell))?;
        }
        Ok(())
    }

    /// Unlike an assignment, `SELECT` cuts off surplus decimals and does not round them.
    fn store_column(&mut self, target: &DataObject, mut value: Expression) -> Parsed<()> {
        let (to, room) = match target.of {
            Type::Scalar(to @ Scalar::Packed { decimals, .. }) => (to, decimals),
            Type::Scalar(to @ Scalar::Integer) => (to, 0),
            _ => return self.store(target, value),
        };
        if matches!(value.of, Scalar::Packed { decimals, .. } if decimals > room) {
            value = Expression::call(
                Scalar::Decimal,
                cut_decimals,
                vec![value, Expression::integer(room.into())],
            );
        }
        self.store(target, value.converted_in_passing(to))
    }
}
