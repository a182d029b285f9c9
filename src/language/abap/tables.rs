//! The statements on internal tables: `LOOP`, `READ`, `APPEND`, `INSERT`, `COLLECT`, `MODIFY`,
//! `DELETE`, `SORT` and `DESCRIBE`.
//!
//! A row is always reached through a field symbol. Where the routine says `INTO`, the compiler
//! makes a hidden one, and emits the copy into the work area.

use std::rc::Rc;

use super::assignments::{RightSide, RowTransfer};
use super::compiler::Compiler;
use super::data_object::{DataObject, TableHandle};
use super::searches::{by_key, by_row};
use crate::language::evaluator::tree::{
    By, Expression, InsertPosition, Instruction, Loop, MemoryPlace, Purpose, TableSearch,
};
use crate::language::evaluator::{Access, Scalar, TableType, Type, system};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

/// Where `LOOP` or `READ TABLE` puts a row.
enum RowDestination {
    Into(DataObject),
    Assigning(usize),
    Nowhere,
}

impl Compiler<'_> {
    fn destination(&mut self, table: &TableType) -> Parsed<Option<RowDestination>> {
        Ok(Some(if self.eat("INTO") {
            RowDestination::Into(self.target(Some(&table.row))?)
        } else if self.eat("ASSIGNING") {
            RowDestination::Assigning(self.symbol_target(Some(&table.row))?)
        } else if self.eat("TRANSPORTING NO FIELDS") {
            RowDestination::Nowhere
        } else if self.sees("REFERENCE INTO") {
            return Err(self.unsupported_keyword("REFERENCE INTO"));
        } else {
            return Ok(None);
        }))
    }

    /// The head of `LOOP AT`. The loop's body begins with the copy for `INTO`.
    pub fn loop_head(&mut self) -> Parsed<Box<Loop>> {
        self.expect("AT")?;
        let table = self.table()?;

        // INTO or ASSIGNING may come before or after WHERE.
        let early = self.destination(&table.of)?;
        let (mut plan, row) = self.selected_rows(Purpose::Loop, &table)?;
        let mark = self.mark();
        match early.map_or_else(|| self.destination(&table.of), |early| Ok(Some(early)))? {
            Some(RowDestination::Into(target)) => {
                self.assign_in_passing(&target, RightSide::Data(row))?
            }
            Some(RowDestination::Assigning(symbol)) => plan.symbol = symbol,
            Some(RowDestination::Nowhere) if plan.condition.is_none() => {
                self.remark(message!(AbapLoopNeedsWhere), message!(AbapLoopNeedsWhereHint));
            }
            Some(RowDestination::Nowhere) => {}
            None => return Err(self.expected(Expected::OneOf(&["INTO", "ASSIGNING"]))),
        }
        plan.body = self.emitted_since(mark);
        Ok(plan)
    }

    pub fn read_table(&mut self) -> Parsed<()> {
        self.expect("TABLE")?;
        let TableHandle { number, of: table } = self.table()?;

        // The additions may come in any order.
        let mut by = None;
        let mut destination = None;
        let mut cells = None;
        let mut binary = false;
        while !self.at_end() {
            if let Some(found) = self.destination(&table)? {
                if destination.is_some() && self.is_in_class() {
                    self.remark(
                        message!(AbapReadHasTwoTargets),
                        message!(AbapReadHasTwoTargetsHint),
                    );
                }
                if !matches!(destination, Some(RowDestination::Nowhere)) {
                    destination = Some(found);
                }
            } else if self.eat("TRANSPORTING") {
                cells = self.transported(&table.row, &["WITH", "INDEX", "BINARY", "INTO"])?;
            } else if self.eat("BINARY SEARCH") {
                binary = true;
            } else if by.is_some() {
                break;
            } else if self.eat("INDEX") {
                self.check_indexed(&table)?;
                by = Some(By::Index(self.integer()?));
            } else if self.eat("WITH TABLE KEY") {
                by = Some(self.table_key_values(&table)?);
            } else if self.eat("WITH KEY") {
                by = Some(by_key(self.key(&table)?, &table));
            } else if self.eat("FROM") {
                by = Some(by_row(&self.row_of_same_type(&table.row)?, &table));
            } else {
                break;
            }
        }
        self.finish()?;
        let by = match by.ok_or_else(|| self.expected(Expected::OneOf(&["INDEX", "WITH KEY"])))? {
            By::Scan(key) if binary && table.access == Access::Standard => {
                let leading = key.cells.len();
                By::BinarySearch(key, leading)
            }
            by @ By::BinarySearch(..) => by,
            _ if binary => {
                return Err(self.wrong(
                    message!(AbapBinarySearchMisplaced),
                    message!(AbapBinarySearchMisplacedHint),
                ));
            }
            by => by,
        };
        let Some(destination) = destination else {
            let destinations = ["INTO", "ASSIGNING", "TRANSPORTING NO FIELDS"];
            return Err(self.expected(Expected::OneOf(&destinations)));
        };

        // What is emitted from here on runs only if a row is found.
        let mark = self.mark();
        let (row, mut symbol) = self.symbol(&table.row);
        match (destination, cells) {
            (RowDestination::Into(target), None) => {
                self.assign_in_passing(&target, RightSide::Data(row))?
            }
            (RowDestination::Into(target), cells) if target.of.cells() == table.row.cells() => {
                for cell in cells.unwrap_or_default() {
                    self.emit(Instruction::Copy {
                        to: target.place.plus(cell),
                        from: row.place.plus(cell),
                        cells: 1,
                    });
                }
            }
            (RowDestination::Into(_), _) => {
                return Err(self.wrong(
                    message!(AbapTransportingNeedsRowType),
                    message!(AbapDeclareLikeLineHint),
                ));
            }
            (RowDestination::Assigning(number), _) => symbol = number,
            (RowDestination::Nowhere, _) => {}
        }
        let then = self.emitted_since(mark);
        self.emit(Instruction::Find {
            search: Rc::new(TableSearch { table: number, by }),
            symbol,
            sets_index: true,
            then,
        });
        Ok(())
    }

    /// The cells after `TRANSPORTING`, or nothing for all.
    fn transported(&mut self, row: &Type, until: &[&str]) -> Parsed<Option<Vec<usize>>> {
        if self.eat("ALL FIELDS") {
            Ok(None)
        } else {
            self.cells_of_components(row, until).map(Some)
        }
    }

    /// What `MODIFY` writes into a row: the cells after `TRANSPORTING`, or all.
    fn transport(
        &mut self,
        to: &MemoryPlace,
        from: &MemoryPlace,
        table: &TableType,
        cells: Option<Vec<usize>>,
    ) {
        if table.access != Access::Standard
            && cells.iter().flatten().any(|cell| table.key.contains(cell))
        {
            self.remark_at(0, message!(AbapTransportingKey), message!(AbapTransportingKeyHint));
        }
        let runs = cells.map_or(vec![(0, table.row.cells().len())], |cells| {
            cells.iter().map(|&cell| (cell, 1)).collect()
        });
        for (first, cells) in runs {
            self.emit(Instruction::Modify { to: to.plus(first), from: from.plus(first), cells });
        }
    }

    /// Reads the table that follows the statement's last `link`, and comes back. Its row type is
    /// needed first, for `VALUE #( )`. Also gives the place after the table.
    fn table_after(&mut self, link: &str) -> Parsed<(TableHandle, usize)> {
        let start = self.at;
        let found =
            self.tokens.iter().rposition(|token| token.word() == link).filter(|&at| at >= start);
        self.at = found.unwrap_or(self.tokens.len());
        self.expect(link)?;
        self.eat("TABLE");
        let table = self.table()?;
        Ok((table, std::mem::replace(&mut self.at, start)))
    }

    /// `APPEND ... TO` or `INSERT ... INTO`.
    pub fn add_rows(&mut self, link: &str) -> Parsed<()> {
        let (table, after) = self.table_after(link)?;
        let by_key = link == "INTO"
            && self.tokens[self.at..after]
                .windows(2)
                .any(|pair| pair[0].word() == "INTO" && pair[1].word() == "TABLE");
        let mut lines = None;
        let row = if self.eat("LINES OF") {
            let from = self.table()?;
            lines = Some((self.bounds(&from.of)?, from));
            MemoryPlace::variable(0)
        } else if self.eat("INITIAL LINE") {
            self.temporary(&table.of.row).place
        } else if by_key {
            self.row_of_same_type(&table.of.row)?
        } else {
            self.row(&table.of.row)?
        };
        self.expect(link)?;
        self.at = after;
        let at = match link {
            _ if by_key => InsertPosition::Key,
            "TO" => self.check_indexed(&table.of).map(|()| InsertPosition::Append)?,
            _ => match self.index_or_current(&table.of)? {
                By::IndexToChange(index) => InsertPosition::Index(index),
                _ => InsertPosition::Current,
            },
        };
        let Some((bounds, from)) = lines else {
            let symbol = if self.eat("ASSIGNING") {
                Some(self.symbol_target(Some(&table.of.row))?)
            } else {
                None
            };
            self.emit(Instruction::Insert { table: table.number, row, at, symbol });
            return Ok(());
        };
        if matches!(at, InsertPosition::Index(_) | InsertPosition::Current) {
            return Err(self.unsupported(message!(AbapUnsupportedInsertLinesAtIndex)));
        }
        if by_key {
            self.insert_lines(&table, &from, bounds)?;
            self.emit_system(system::SUBRC, Expression::integer(0));
        } else {
            self.copy_rows(&table, &from, bounds, at, RowTransfer::Added)?;
            self.emit_system(system::TABIX, Expression::lines(table.number));
        }
        Ok(())
    }

    /// `INSERT LINES OF ... INTO TABLE`.
    fn insert_lines(
        &mut self,
        to: &TableHandle,
        from: &TableHandle,
        bounds: (Option<Expression>, Option<Expression>),
    ) -> Parsed<()> {
        if to.of.row.cells() != from.of.row.cells() {
            self.remark(message!(AbapRowTypesDiffer), message!(AbapRowTypesDifferHint));
        }
        if to.of.access != Access::Sorted || to.of.unique {
            return self.copy_rows(to, from, bounds, InsertPosition::Bulk, RowTransfer::Added);
        }

        // The new rows keep their order, and go in front of old rows with the same key. A single
        // insert goes in front of all such rows, so the last one is inserted first.
        let reversed = self.temporary(&TableType::standard(to.of.row.clone()).into_type());
        self.clear(&reversed)?;
        let reversed = self.as_table(&reversed)?;
        self.copy_rows(
            &reversed,
            from,
            bounds,
            InsertPosition::Index(Expression::integer(1)),
            RowTransfer::Added,
        )?;
        self.copy_rows(to, &reversed, (None, None), InsertPosition::Key, RowTransfer::Added)
    }

    pub fn collect(&mut self) -> Parsed<()> {
        let (TableHandle { number, of: table }, after) = self.table_after("INTO")?;
        let row = self.row_of_same_type(&table.row)?;
        self.expect("INTO")?;
        self.at = after;
        let mut cells = table.row.cells().iter().enumerate();
        if cells.any(|(cell, of)| !of.is_numeric() && !table.key.contains(&cell)) {
            return Err(self
                .wrong(message!(AbapCollectNeedsNumbers), message!(AbapCollectNeedsNumbersHint)));
        }
        self.emit(Instruction::Collect { table: number, row });
        Ok(())
    }

    pub fn modify(&mut self) -> Parsed<()> {
        let by_table_key = self.eat("TABLE");
        let table = self.table()?;
        let early = if self.sees("INDEX") { Some(self.index_or_current(&table.of)?) } else { None };
        self.expect("FROM")?;
        let is_converted = !by_table_key && table.of.access == Access::Standard;
        let from = if is_converted {
            self.row(&table.of.row)?
        } else {
            self.row_of_same_type(&table.of.row)?
        };
        let mut by =
            if self.sees("INDEX") { Some(self.index_or_current(&table.of)?) } else { early };
        let cells = if self.eat("TRANSPORTING") {
            self.transported(&table.of.row, &["WHERE", "INDEX"])?
        } else {
            None
        };
        if self.sees("WHERE") && cells.is_some() && by.is_none() && !by_table_key {
            // With WHERE, each row that meets the condition is changed.
            let (mut plan, row) = self.selected_rows(Purpose::Edit, &table)?;
            let mark = self.mark();
            self.transport(&row.place, &from, &table.of, cells);
            plan.body = self.emitted_since(mark);
            self.emit(Instruction::Loop(plan));
            return Ok(());
        }

        // Otherwise it is one row: by its key, by its index, or the current row of a loop.
        if by_table_key {
            by = Some(by_row(&from, &table.of));
        }
        let search = Rc::new(TableSearch {
            table: table.number,
            by: by.map_or_else(|| self.index_or_current(&table.of), Ok)?,
        });
        let mark = self.mark();
        let (row, symbol) = self.symbol(&table.of.row);
        self.transport(&row.place, &from, &table.of, cells);
        let then = self.emitted_since(mark);
        self.emit(Instruction::Find { search, symbol, sets_index: false, then });
        Ok(())
    }

    pub fn delete(&mut self) -> Parsed<()> {
        if self.eat("ADJACENT DUPLICATES FROM") {
            let TableHandle { number, of: table } = self.table()?;
            let all = || (0..table.row.cells().len()).collect();
            let cells = if self.eat("COMPARING") {
                self.transported(&table.row, &[])?.unwrap_or_else(all)
            } else {
                table.key.clone()
            };
            self.emit(Instruction::DeleteAdjacent { table: number, cells });
            return Ok(());
        }
        if self.sees("FROM") {
            return Err(self.unsupported(message!(AbapUnsupportedDatabaseDelete)));
        }
        let by_table_key = self.eat("TABLE");
        let table = self.table()?;
        let by = if by_table_key && self.eat("FROM") {
            by_row(&self.row_of_same_type(&table.of.row)?, &table.of)
        } else if by_table_key {
            self.expect("WITH TABLE KEY")?;
            self.table_key_values(&table.of)?
        } else if matches!(self.word(0), "WHERE" | "FROM" | "TO") {
            let (mut plan, _) = self.selected_rows(Purpose::Edit, &table)?;
            let mark = self.mark();
            self.emit(Instruction::Delete(TableSearch { table: table.number, by: By::Current }));
            plan.body = self.emitted_since(mark);
            self.emit(Instruction::Loop(plan));
            return Ok(());
        } else {
            self.index_or_current(&table.of)?
        };
        self.emit(Instruction::Delete(TableSearch { table: table.number, by }));
        Ok(())
    }

    /// Whether the order descends.
    fn direction(&mut self, otherwise: bool) -> bool {
        !self.eat("ASCENDING") && (self.eat("DESCENDING") || otherwise)
    }

    pub fn sort(&mut self) -> Parsed<()> {
        let TableHandle { number, of: table } = self.table()?;
        if table.access == Access::Sorted {
            return Err(
                self.wrong(message!(AbapSortedTableSorted), message!(AbapSortedTableSortedHint))
            );
        }
        self.check_not_looped_over(number);
        self.eat("STABLE");
        let descending = self.direction(false);
        self.eat("STABLE");
        let mut by: Vec<_> = table.key.iter().map(|&cell| (cell, descending)).collect();
        if self.eat("BY") {
            by.clear();
            while by.is_empty() || !(self.at_end() || self.sees("AS TEXT")) {
                let (offset, of) = self.row_component(&table.row)?;
                let descending = self.direction(descending);
                by.extend((offset..offset + of.cells().len()).map(|cell| (cell, descending)));
            }
        }
        self.emit(Instruction::Sort { table: number, by });
        Ok(())
    }

    pub fn describe(&mut self) -> Parsed<()> {
        self.expect("TABLE")?;
        let lines = Expression::lines(self.table()?.number);
        self.emit_system(system::TFILL, lines.clone());
        if self.eat("LINES") {
            let target = self.target(Some(&Type::Scalar(Scalar::Integer)))?;
            self.store(&target, lines)?;
        }
        Ok(())
    }
}
