//! The statements on internal tables.

use std::rc::Rc;

use super::assignments::{Origin, RowTransfer};
use super::compiler::Compiler;
use super::references::{Reference, Table};
use super::searches::{by_key, by_row};
use crate::language::evaluator::tree::{
    Action, By, Expression, Loop, Place, Position, Purpose, Search,
};
use crate::language::evaluator::{Access, Scalar, TableType, Type, system};
use crate::language::problem::Parsed;

/// Where `LOOP` or `READ TABLE` puts a row.
enum Destination {
    Into(Reference),
    Assigning(usize),
    Nowhere,
}

impl Compiler<'_> {
    fn destination(&mut self, table: &TableType) -> Parsed<Option<Destination>> {
        Ok(Some(if self.eat("INTO") {
            Destination::Into(self.target(Some(&table.row))?)
        } else if self.eat("ASSIGNING") {
            Destination::Assigning(self.symbol_target(Some(&table.row))?)
        } else if self.eat("TRANSPORTING NO FIELDS") {
            Destination::Nowhere
        } else if self.sees("REFERENCE INTO") {
            return Err(self.unsupported("REFERENCE INTO"));
        } else {
            return Ok(None);
        }))
    }

    /// The head of `LOOP AT`. The loop's body begins with the copy for `INTO`.
    pub fn loop_head(&mut self) -> Parsed<Box<Loop>> {
        self.expect("AT")?;
        let table = self.table()?;
        let early = self.destination(&table.1)?;
        let (mut plan, row) = self.selected_rows(Purpose::Loop, &table)?;
        let mark = self.mark();
        match early.map_or_else(|| self.destination(&table.1), |early| Ok(Some(early)))? {
            Some(Destination::Into(target)) => {
                self.assign_in_passing(&target, Origin::Data(row))?
            }
            Some(Destination::Assigning(symbol)) => plan.symbol = symbol,
            Some(Destination::Nowhere) if plan.condition.is_none() => {
                self.remark(
                    "LOOP with TRANSPORTING NO FIELDS needs WHERE",
                    "Count the rows with lines( ) instead.",
                );
            }
            Some(Destination::Nowhere) => {}
            None => return Err(self.expected("INTO or ASSIGNING")),
        }
        plan.body = self.emitted_since(mark);
        Ok(plan)
    }

    pub fn read_table(&mut self) -> Parsed<()> {
        self.expect("TABLE")?;
        let (number, table) = self.table()?;
        let (mut by, mut destination, mut cells, mut binary) = (None, None, None, false);
        while !self.at_end() {
            if let Some(found) = self.destination(&table)? {
                if destination.is_some() && self.is_in_class() {
                    let message =
                        "READ TABLE takes only one of INTO, ASSIGNING and TRANSPORTING NO FIELDS";
                    self.remark(message, "Remove the other.");
                }
                if !matches!(destination, Some(Destination::Nowhere)) {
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
        let by = match by.ok_or_else(|| self.expected("INDEX or WITH KEY"))? {
            By::Scan(key) if binary && table.access == Access::Standard => {
                let leading = key.cells.len();
                By::Halving(key, leading)
            }
            by @ By::Halving(..) => by,
            _ if binary => {
                return Err(self.wrong(
                    "BINARY SEARCH needs a standard table, or the key of a sorted one",
                    "Leave it out.",
                ));
            }
            by => by,
        };
        let (mark, (row, mut symbol)) = (self.mark(), self.symbol(&table.row));
        match (
            destination
                .ok_or_else(|| self.expected("INTO, ASSIGNING or TRANSPORTING NO FIELDS"))?,
            cells,
        ) {
            (Destination::Into(target), None) => {
                self.assign_in_passing(&target, Origin::Data(row))?
            }
            (Destination::Into(target), cells) if target.of.cells() == table.row.cells() => {
                for cell in cells.unwrap_or_default() {
                    self.emit(Action::Copy {
                        to: target.place.plus(cell),
                        from: row.place.plus(cell),
                        cells: 1,
                    });
                }
            }
            (Destination::Into(_), _) => {
                return Err(self.wrong(
                    "TRANSPORTING needs a work area of the row's type",
                    "Declare it LIKE LINE OF the table.",
                ));
            }
            (Destination::Assigning(number), _) => symbol = number,
            (Destination::Nowhere, _) => {}
        }
        let then = self.emitted_since(mark);
        self.emit(Action::Find {
            search: Rc::new(Search { table: number, by }),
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
        to: &Place,
        from: &Place,
        table: &TableType,
        cells: Option<Vec<usize>>,
    ) {
        if table.access != Access::Standard
            && cells.iter().flatten().any(|cell| table.key.contains(cell))
        {
            self.remark_at(
                0,
                "TRANSPORTING cannot name the key of a sorted or hashed table",
                "Leave the key out.",
            );
        }
        let runs = cells.map_or(vec![(0, table.row.cells().len())], |cells| {
            cells.iter().map(|&cell| (cell, 1)).collect()
        });
        for (first, cells) in runs {
            self.emit(Action::Modify { to: to.plus(first), from: from.plus(first), cells });
        }
    }

    /// Reads the table that follows the statement's last `link`, and comes back. Its row type is
    /// needed first, for `VALUE #( )`. Also gives the place after the table.
    fn table_after(&mut self, link: &str) -> Parsed<(Table, usize)> {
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
            lines = Some((self.bounds(&from.1)?, from));
            Place::variable(0)
        } else if self.eat("INITIAL LINE") {
            self.temporary(&table.1.row).place
        } else if by_key {
            self.row_of_same_type(&table.1.row)?
        } else {
            self.row(&table.1.row)?
        };
        self.expect(link)?;
        self.at = after;
        let at = match link {
            _ if by_key => Position::Key,
            "TO" => self.check_indexed(&table.1).map(|()| Position::Append)?,
            _ => match self.index_or_current(&table.1)? {
                By::IndexToChange(index) => Position::Index(index),
                _ => Position::Current,
            },
        };
        let Some((bounds, from)) = lines else {
            let symbol = if self.eat("ASSIGNING") {
                Some(self.symbol_target(Some(&table.1.row))?)
            } else {
                None
            };
            self.emit(Action::Insert { table: table.0, row, at, symbol });
            return Ok(());
        };
        if matches!(at, Position::Index(_) | Position::Current) {
            return Err(self.unsupported("INSERT LINES OF at an index"));
        }
        if by_key {
            self.insert_lines(&table, &from, bounds)?;
            self.emit_system(system::SUBRC, Expression::integer(0));
        } else {
            self.copy_rows(&table, &from, bounds, at, RowTransfer::Added)?;
            self.emit_system(system::TABIX, Expression::lines(table.0));
        }
        Ok(())
    }

    /// `INSERT LINES OF ... INTO TABLE`.
    fn insert_lines(
        &mut self,
        to: &Table,
        from: &Table,
        bounds: (Option<Expression>, Option<Expression>),
    ) -> Parsed<()> {
        if to.1.row.cells() != from.1.row.cells() {
            self.remark(
                "the rows of the two tables have different types",
                "Give both tables one row type.",
            );
        }
        if to.1.access != Access::Sorted || to.1.unique {
            return self.copy_rows(to, from, bounds, Position::Bulk, RowTransfer::Added);
        }
        // The new rows keep their order, and go in front of old rows with the same key. A single
        // insert goes in front of all such rows, so the last one is inserted first.
        let reversed = self.temporary(&TableType::standard(to.1.row.clone()).into_type());
        self.clear(&reversed)?;
        let reversed = self.as_table(&reversed)?;
        self.copy_rows(
            &reversed,
            from,
            bounds,
            Position::Index(Expression::integer(1)),
            RowTransfer::Added,
        )?;
        self.copy_rows(to, &reversed, (None, None), Position::Key, RowTransfer::Added)
    }

    pub fn collect(&mut self) -> Parsed<()> {
        let ((number, table), after) = self.table_after("INTO")?;
        let row = self.row_of_same_type(&table.row)?;
        self.expect("INTO")?;
        self.at = after;
        if table
            .row
            .cells()
            .iter()
            .enumerate()
            .any(|(cell, of)| !of.is_numeric() && !table.key.contains(&cell))
        {
            return Err(self.wrong(
                "COLLECT needs every component outside the key to be a number",
                "Add the others to the key.",
            ));
        }
        self.emit(Action::Collect { table: number, row });
        Ok(())
    }

    pub fn modify(&mut self) -> Parsed<()> {
        let by_table_key = self.eat("TABLE");
        let table = self.table()?;
        let early = if self.sees("INDEX") { Some(self.index_or_current(&table.1)?) } else { None };
        self.expect("FROM")?;
        let is_converted = !by_table_key && table.1.access == Access::Standard;
        let from = if is_converted {
            self.row(&table.1.row)?
        } else {
            self.row_of_same_type(&table.1.row)?
        };
        let mut by =
            if self.sees("INDEX") { Some(self.index_or_current(&table.1)?) } else { early };
        let cells = if self.eat("TRANSPORTING") {
            self.transported(&table.1.row, &["WHERE", "INDEX"])?
        } else {
            None
        };
        if self.sees("WHERE") && cells.is_some() && by.is_none() && !by_table_key {
            let (mut plan, row) = self.selected_rows(Purpose::Edit, &table)?;
            let mark = self.mark();
            self.transport(&row.place, &from, &table.1, cells);
            plan.body = self.emitted_since(mark);
            self.emit(Action::Loop(plan));
            return Ok(());
        }
        if by_table_key {
            by = Some(by_row(&from, &table.1));
        }
        let search = Rc::new(Search {
            table: table.0,
            by: by.map_or_else(|| self.index_or_current(&table.1), Ok)?,
        });
        let (mark, (row, symbol)) = (self.mark(), self.symbol(&table.1.row));
        self.transport(&row.place, &from, &table.1, cells);
        let then = self.emitted_since(mark);
        self.emit(Action::Find { search, symbol, sets_index: false, then });
        Ok(())
    }

    pub fn delete(&mut self) -> Parsed<()> {
        if self.eat("ADJACENT DUPLICATES FROM") {
            let (number, table) = self.table()?;
            let all = || (0..table.row.cells().len()).collect();
            let cells = if self.eat("COMPARING") {
                self.transported(&table.row, &[])?.unwrap_or_else(all)
            } else {
                table.key.clone()
            };
            self.emit(Action::DeleteAdjacent { table: number, cells });
            return Ok(());
        }
        if self.sees("FROM") {
            return Err(self.unsupported("DELETE on a database table"));
        }
        let by_table_key = self.eat("TABLE");
        let table = self.table()?;
        let by = if by_table_key && self.eat("FROM") {
            by_row(&self.row_of_same_type(&table.1.row)?, &table.1)
        } else if by_table_key {
            self.expect("WITH TABLE KEY")?;
            self.table_key_values(&table.1)?
        } else if matches!(self.word(0), "WHERE" | "FROM" | "TO") {
            let (mut plan, _) = self.selected_rows(Purpose::Edit, &table)?;
            let mark = self.mark();
            self.emit(Action::Delete(Search { table: table.0, by: By::Current }));
            plan.body = self.emitted_since(mark);
            self.emit(Action::Loop(plan));
            return Ok(());
        } else {
            self.index_or_current(&table.1)?
        };
        self.emit(Action::Delete(Search { table: table.0, by }));
        Ok(())
    }

    fn direction(&mut self, otherwise: bool) -> bool {
        !self.eat("ASCENDING") && (self.eat("DESCENDING") || otherwise)
    }

    pub fn sort(&mut self) -> Parsed<()> {
        let (number, table) = self.table()?;
        if table.access == Access::Sorted {
            return Err(self.wrong(
                "a sorted table cannot be sorted",
                "Remove the statement, or use a standard table.",
            ));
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
        self.emit(Action::Sort { table: number, by });
        Ok(())
    }

    pub fn describe(&mut self) -> Parsed<()> {
        self.expect("TABLE")?;
        let lines = Expression::lines(self.table()?.0);
        self.emit_system(system::TFILL, lines.clone());
        if self.eat("LINES") {
            let target = self.target(Some(&Type::Scalar(Scalar::Integer)))?;
            self.store(&target, lines)?;
        }
        Ok(())
    }
}
