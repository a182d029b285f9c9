//! Runs statements: assignments, branches and loops.

use super::library::check_length;
use super::machine::{Address, Cursor};
use super::rows::position_at;
use super::tree::{Action, Condition, Expression, Flow, Loop, Place, Purpose, Statement};
use super::{Access, Cause, Machine, Run, Stop, Value, system};
use crate::language::Host;

fn on_line(mut stop: Box<Stop>, line: u32) -> Box<Stop> {
    if stop.line == 0 {
        stop.line = line;
    }
    stop
}

/// Of the loops that were running when the work ran out, the one with the most passes is named.
fn blame(mut stop: Box<Stop>, line: u32, passes: u64) -> Box<Stop> {
    if stop.cause == Cause::Work && passes > stop.passes {
        (stop.line, stop.passes) = (line, passes);
    }
    stop
}

impl Machine {
    pub fn run(&mut self, block: &[Statement], host: &dyn Host) -> Run<Flow> {
        for statement in block {
            match self.execute(statement, host) {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(stop) => return Err(on_line(stop, statement.line)),
            }
        }
        Ok(Flow::Next)
    }

    #[inline]
    fn execute(&mut self, statement: &Statement, host: &dyn Host) -> Run<Flow> {
        self.charge(statement.cost as usize)?;
        match &statement.action {
            Action::Assign(place, expression) => {
                let value = self.value(expression)?.into_owned();
                self.store(self.address(place)?, value)?;
            }
            Action::Copy { to, from, cells } => self.copy(to, from, *cells)?,
            Action::Modify { to, from, cells } => self.modify(to, from, *cells)?,
            Action::Fill(place, values) => {
                let to = self.address(place)?;
                self.charge(values.len() / 2)?;
                for (cell, value) in (to.cell..).zip(values) {
                    self.store(Address { cell, ..to }, value.clone())?;
                }
            }
            Action::Branch(branches) => {
                for branch in branches {
                    self.charge(branch.cost as usize)?;
                    if self.test(&branch.condition).map_err(|stop| on_line(stop, branch.line))? {
                        return self.run(&branch.body, host);
                    }
                }
            }
            Action::Do(times, body) => {
                let times =
                    times.as_ref().map_or(Ok(i64::MAX), |times| self.value(times)?.whole())?;
                return self.repeat(statement, times, None, body, host);
            }
            Action::While(condition, body) => {
                return self.repeat(statement, i64::MAX, Some(condition), body, host);
            }
            Action::Loop(plan) => return self.visit(statement, plan, host),
            Action::Leave(flow) => return Ok(*flow),
            Action::Try(body, handlers) => {
                return self.run(body, host).or_else(|stop| {
                    match handlers.iter().find(|(causes, _)| causes.contains(&stop.cause)) {
                        Some((_, handler)) => {
                            self.charge(40).and_then(|()| self.run(handler, host))
                        }
                        None => Err(stop),
                    }
                });
            }
            Action::Point(symbol, place) => {
                self.symbols[*symbol] =
                    place.as_ref().map(|place| self.address(place)).transpose()?;
            }
            Action::Find { search, symbol, sets_index, then } => {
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
            Action::Insert { table, row, at, symbol } => self.insert(*table, row, at, *symbol)?,
            Action::Collect { table, row } => self.collect(*table, row)?,
            Action::Delete(search) => self.delete(search)?,
            Action::DeleteAdjacent { table, cells } => self.delete_adjacent(*table, cells)?,
            Action::Sort { table, by } => self.sort(*table, by)?,
            Action::Empty(table) => self.empty(*table),
            Action::Split { text, separator, table, pieces } => {
                self.split(text, separator, *table, *pieces)?
            }
            Action::Select(select) => return self.select(select, host),
            Action::Write { new_line, text } => {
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

    fn copy(&mut self, to: &Place, from: &Place, cells: usize) -> Run<()> {
        let (to, from) = (self.address(to)?, self.address(from)?);
        self.charge(cells / 2)?;
        for cell in 0..cells {
            let value = self.tables[from.table].cells[from.cell + cell].clone();
            self.store(Address { cell: to.cell + cell, ..to }, value)?;
        }
        Ok(())
    }

    fn modify(&mut self, to: &Place, from: &Place, cells: usize) -> Run<()> {
        let (target, source) = (self.address(to)?, self.address(from)?);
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

    fn repeat(
        &mut self,
        statement: &Statement,
        times: i64,
        condition: Option<&Condition>,
        body: &[Statement],
        host: &dyn Host,
    ) -> Run<Flow> {
        let outer = self.get(system::INDEX).clone();
        let mut passes = 0;
        let mut all_passes = || {
            while passes < times {
                passes += 1;
                self.set(system::INDEX, Value::integer(passes));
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
        flow.map_err(|stop| blame(stop, statement.line, passes as u64))
    }

    /// The value of `FROM` or `TO`.
    #[inline]
    fn bound(&self, bound: &Option<Expression>, otherwise: usize) -> Run<usize> {
        match bound {
            Some(bound) => Ok(self.value(bound)?.whole()?.max(0) as usize),
            None => Ok(otherwise),
        }
    }

    fn visit(&mut self, statement: &Statement, plan: &Loop, host: &dyn Host) -> Run<Flow> {
        for bound in
            [&plan.from, &plan.to].into_iter().flatten().filter(|_| plan.purpose != Purpose::Loop)
        {
            position_at(self.value(bound)?.whole()?)?;
        }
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
        let (index, code) = (self.get(system::TABIX).clone(), self.get(system::SUBRC).clone());
        self.cursors.push(Cursor { table: plan.table, next, end, has_row: false });
        let mut passes = 0;
        let flow = self.passes(statement.cost as usize, plan, &key, &mut passes, host);
        self.cursors.pop();
        self.set(system::TABIX, index);
        let found = Value::integer(if passes > 0 { 0 } else { 4 });
        self.set(system::SUBRC, if plan.purpose == Purpose::Copy { code } else { found });
        flow.map_err(|stop| blame(stop, statement.line, passes))
    }

    fn passes(
        &mut self,
        cost: usize,
        plan: &Loop,
        key: &[Value],
        passes: &mut u64,
        host: &dyn Host,
    ) -> Run<Flow> {
        let depth = self.cursors.len() - 1;
        loop {
            // LOOP reads the value of TO anew before each pass.
            let end = if plan.purpose == Purpose::Loop {
                self.bound(&plan.to, usize::MAX)?
            } else {
                self.cursors[depth].end
            };
            let (table, cursor) = (&self.tables[plan.table], &mut self.cursors[depth]);
            let position = cursor.next;
            if position >= table.len().min(end) {
                return Ok(Flow::Next);
            }
            let (row, hashed) = (table.row_at(position), table.of.access == Access::Hashed);
            if !table.has(row, &plan.key.cells, key) {
                return Ok(Flow::Next);
            }
            (cursor.next, cursor.has_row) = (position + 1, true);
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

    fn split(
        &mut self,
        text: &Expression,
        separator: &Expression,
        table: usize,
        limit: usize,
    ) -> Run<()> {
        let has_fixed_length = text.of.length().is_some();
        let (text, separator) = (self.owned(text)?, self.owned(separator)?);
        let (text, separator) = (text.text(), separator.text());
        let mut pieces: Vec<&str> = if separator.is_empty() {
            vec![&text]
        } else {
            text.splitn(limit, &*separator).collect()
        };
        pieces.pop_if(|last| last.is_empty());
        if has_fixed_length {
            pieces.iter_mut().for_each(|piece| *piece = piece.trim_end_matches(' '));
        }
        let pieces = pieces.into_iter().map(|piece| self.made(piece.into())).collect::<Run<_>>()?;
        self.empty(table);
        self.tables[table].load(pieces);
        Ok(())
    }
}
