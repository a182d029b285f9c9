//! Runs statements: assignments, branches and loops.
//!
//! Each statement is charged to the machine's budget of work, which ends an endless loop. It then
//! says how the program goes on: with the next statement, or by leaving a loop or the routine. An
//! exception gets the line of the innermost statement that it leaves.

use super::library::check_length;
use super::machine::{Address, Cursor};
use super::rows::position_at;
use super::tree::{
    Expression, Flow, Instruction, Loop, MemoryPlace, Predicate, Purpose, Statement,
};
use super::{AbapValue, Access, Evaluated, Exception, ExceptionCause, Machine, system};
use crate::language::Host;

fn on_line(mut exception: Box<Exception>, line: u32) -> Box<Exception> {
    if exception.line == 0 {
        exception.line = line;
    }
    exception
}

/// When the budget of work runs out, the exception points at the running loop with the most passes,
/// which is most likely the endless one.
fn blame(mut exception: Box<Exception>, line: u32, passes: u64) -> Box<Exception> {
    if exception.cause == ExceptionCause::Work && passes > exception.passes {
        exception.line = line;
        exception.passes = passes;
    }
    exception
}

impl Machine {
    pub fn run(&mut self, block: &[Statement], host: &dyn Host) -> Evaluated<Flow> {
        for statement in block {
            match self.execute(statement, host) {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(exception) => return Err(on_line(exception, statement.line)),
            }
        }
        Ok(Flow::Next)
    }

    #[inline]
    fn execute(&mut self, statement: &Statement, host: &dyn Host) -> Evaluated<Flow> {
        self.charge(statement.cost as usize)?;
        match &statement.instruction {
            Instruction::Assign(place, expression) => {
                let value = self.value(expression)?.into_owned();
                self.store(self.address(place)?, value)?;
            }
            Instruction::Copy { to, from, cells } => self.copy(to, from, *cells)?,
            Instruction::Modify { to, from, cells } => self.modify(to, from, *cells)?,
            Instruction::Fill(place, values) => {
                let to = self.address(place)?;
                self.charge(values.len() / 2)?;
                for (cell, value) in (to.cell..).zip(values) {
                    self.store(Address { cell, ..to }, value.clone())?;
                }
            }
            Instruction::Branch(branches) => {
                for branch in branches {
                    self.charge(branch.cost as usize)?;
                    if self
                        .test(&branch.condition)
                        .map_err(|exception| on_line(exception, branch.line))?
                    {
                        return self.run(&branch.body, host);
                    }
                }
            }
            Instruction::Do(times, body) => {
                let times =
                    times.as_ref().map_or(Ok(i64::MAX), |times| self.value(times)?.whole())?;
                return self.repeat(statement, times, None, body, host);
            }
            Instruction::While(condition, body) => {
                return self.repeat(statement, i64::MAX, Some(condition), body, host);
            }
            Instruction::Loop(plan) => return self.loop_over(statement, plan, host),
            Instruction::Leave(flow) => return Ok(*flow),
            Instruction::Try(body, handlers) => {
                return self.run(body, host).or_else(|exception| {
                    let found =
                        handlers.iter().find(|(causes, _)| causes.contains(&exception.cause));
                    let Some((_, handler)) = found else { return Err(exception) };
                    self.charge(40)?;
                    self.run(handler, host)
                });
            }
            Instruction::Point(symbol, place) => {
                self.symbols[*symbol] =
                    place.as_ref().map(|place| self.address(place)).transpose()?;
            }
            Instruction::Find { search, symbol, sets_index, then } => {
                let found = self.search(search)?;
                self.set_count(system::SUBRC, found.code);
                if *sets_index {
                    self.set_count(system::TABIX, found.index);
                    self.set_count(system::TFILL, self.tables[search.table].len());
                }
                if let Some(row) = found.row {
                    self.symbols[*symbol] =
                        Some(Address { table: search.table, cell: row as usize });
                    return self.run(then, host);
                }
            }
            Instruction::Insert { table, row, at, symbol } => {
                self.insert(*table, row, at, *symbol)?
            }
            Instruction::Collect { table, row } => self.collect(*table, row)?,
            Instruction::Delete(search) => self.delete(search)?,
            Instruction::DeleteAdjacent { table, cells } => self.delete_adjacent(*table, cells)?,
            Instruction::Sort { table, by } => self.sort(*table, by)?,
            Instruction::Empty(table) => self.empty(*table),
            Instruction::Split { text, separator, table, pieces } => {
                self.split(text, separator, *table, *pieces)?
            }
            Instruction::Select(select) => return self.select(select, host),
            Instruction::Write { new_line, text } => {
                let value = self.owned(text)?;
                if *new_line && !self.output.is_empty() {
                    self.output.push('\n');
                }
                self.output.push_str(&value.text());
                check_length(self.output.len())?;
            }
        }
        Ok(Flow::Next)
    }

    fn copy(&mut self, to: &MemoryPlace, from: &MemoryPlace, cells: usize) -> Evaluated<()> {
        let to = self.address(to)?;
        let from = self.address(from)?;
        self.charge(cells / 2)?;
        for cell in 0..cells {
            let value = self.tables[from.table].cells[from.cell + cell].clone();
            self.store(Address { cell: to.cell + cell, ..to }, value)?;
        }
        Ok(())
    }

    /// Copies a row over a table's row, for `MODIFY`. A sorted or hashed table protects its key, so
    /// there only the cells that differ are written, and an unchanged key raises nothing.
    fn modify(&mut self, to: &MemoryPlace, from: &MemoryPlace, cells: usize) -> Evaluated<()> {
        let target = self.address(to)?;
        let source = self.address(from)?;
        if self.tables[target.table].of.access == Access::Standard {
            return self.copy(to, from, cells);
        }
        self.charge(cells)?;
        for cell in 0..cells {
            let value = &self.tables[source.table].cells[source.cell + cell];
            if !value.equals(&self.tables[target.table].cells[target.cell + cell]) {
                self.store(Address { cell: target.cell + cell, ..target }, value.clone())?;
            }
        }
        Ok(())
    }

    /// `DO` and `WHILE`. They count their passes in `sy-index`, and restore it for an outer loop.
    fn repeat(
        &mut self,
        statement: &Statement,
        times: i64,
        condition: Option<&Predicate>,
        body: &[Statement],
        host: &dyn Host,
    ) -> Evaluated<Flow> {
        let outer = self.get(system::INDEX).clone();
        let mut passes = 0;
        let mut all_passes = || {
            while passes < times {
                passes += 1;
                self.set(system::INDEX, AbapValue::integer(passes));
                self.charge(statement.cost as usize)?;
                if !condition.map_or(Ok(true), |condition| self.test(condition))? {
                    break;
                }
                match self.run(body, host)? {
                    Flow::Exit => break,
                    Flow::Return => return Ok(Flow::Return),
                    Flow::Next | Flow::Continue => {}
                }
            }
            Ok(Flow::Next)
        };
        let flow = all_passes();
        self.set(system::INDEX, outer);
        flow.map_err(|exception| blame(exception, statement.line, passes as u64))
    }

    /// The value of `FROM` or `TO`.
    #[inline]
    fn bound(&self, bound: &Option<Expression>, otherwise: usize) -> Evaluated<usize> {
        match bound {
            Some(bound) => Ok(self.value(bound)?.whole()?.max(0) as usize),
            None => Ok(otherwise),
        }
    }

    /// A loop over the rows of a table.
    fn loop_over(
        &mut self,
        statement: &Statement,
        plan: &Loop,
        host: &dyn Host,
    ) -> Evaluated<Flow> {
        // `LOOP AT` accepts a FROM or TO below 1. For the other statements that run as a loop, such
        // as `DELETE`, that is an error.
        if plan.purpose != Purpose::Loop {
            for bound in [&plan.from, &plan.to].into_iter().flatten() {
                position_at(self.value(bound)?.whole()?)?;
            }
        }

        // Start at FROM, or at the first row with the key that the condition fixes.
        let mut next = self.bound(&plan.from, 1)?.saturating_sub(1);
        let table = &self.tables[plan.table];

        // Without rows nothing is compared, so a value that is no number does no harm.
        let key = if table.len() == 0 { Vec::new() } else { self.values(&plan.key.values)? };
        if table.of.access == Access::Hashed && !key.is_empty() {
            next = table.look_up(&key).map_or(table.len(), |row| table.position_of(row));
            self.charge(next / 16)?;
        } else if !key.is_empty() {
            next = next.max(table.bound(&plan.key.cells, &key, false));
        }
        let end = self.bound(&plan.to, usize::MAX)?.min(table.len());
        if plan.purpose == Purpose::Loop {
            self.set_count(system::TFILL, table.len());
        }

        // The system fields of an outer loop are restored afterwards.
        let index = self.get(system::TABIX).clone();
        let code = self.get(system::SUBRC).clone();
        self.cursors.push(Cursor { table: plan.table, next, end, has_row: false });
        let mut passes = 0;
        let flow = self.run_passes(statement.cost as usize, plan, &key, &mut passes, host);
        self.cursors.pop();
        self.set(system::TABIX, index);
        let found = AbapValue::integer(if passes > 0 { 0 } else { 4 });
        self.set(system::SUBRC, if plan.purpose == Purpose::Copy { code } else { found });
        flow.map_err(|exception| blame(exception, statement.line, passes))
    }

    /// Runs the body for each row that the innermost cursor still has to visit.
    fn run_passes(
        &mut self,
        cost: usize,
        plan: &Loop,
        key: &[AbapValue],
        passes: &mut u64,
        host: &dyn Host,
    ) -> Evaluated<Flow> {
        let depth = self.cursors.len() - 1;
        loop {
            // LOOP reads the value of TO anew before each pass.
            let end = if plan.purpose == Purpose::Loop {
                self.bound(&plan.to, usize::MAX)?
            } else {
                self.cursors[depth].end
            };
            let table = &self.tables[plan.table];
            let cursor = &mut self.cursors[depth];
            let position = cursor.next;
            if position >= table.len().min(end) {
                return Ok(Flow::Next);
            }
            let row = table.row_at(position);
            let hashed = table.of.access == Access::Hashed;
            // Rows with one key lie together, so the first row with another key ends the loop.
            if !table.has(row, &plan.key.cells, key) {
                return Ok(Flow::Next);
            }
            cursor.next = position + 1;
            cursor.has_row = true;
            let address = Some(Address { table: plan.table, cell: row as usize });
            self.symbols[plan.candidate] = address;
            self.charge(cost)?;
            if !plan.condition.as_ref().map_or(Ok(true), |condition| self.test(condition))? {
                continue;
            }
            *passes += 1;
            self.symbols[plan.symbol] = address;
            if plan.purpose == Purpose::Loop {
                self.set_count(system::TABIX, if hashed { 0 } else { position + 1 });
                self.set_count(system::TFILL, self.tables[plan.table].len());
            }
            match self.run(&plan.body, host)? {
                Flow::Exit => return Ok(Flow::Next),
                Flow::Return => return Ok(Flow::Return),
                Flow::Next | Flow::Continue => {}
            }
        }
    }

    /// `SPLIT`: replaces the table's rows by at most `limit` pieces of the text.
    fn split(
        &mut self,
        text: &Expression,
        separator: &Expression,
        table: usize,
        limit: usize,
    ) -> Evaluated<()> {
        let has_fixed_length = text.of.length().is_some();
        let text = self.owned(text)?;
        let separator = self.owned(separator)?;
        let text = text.text();
        let separator = separator.text();
        let mut pieces: Vec<&str> = if separator.is_empty() {
            vec![&text]
        } else {
            text.splitn(limit, &*separator).collect()
        };
        pieces.pop_if(|last| last.is_empty());
        if has_fixed_length {
            pieces.iter_mut().for_each(|piece| *piece = piece.trim_end_matches(' '));
        }
        let pieces =
            pieces.into_iter().map(|piece| self.made(piece.into())).collect::<Evaluated<_>>()?;
        self.empty(table);
        self.tables[table].load(pieces);
        Ok(())
    }
}
