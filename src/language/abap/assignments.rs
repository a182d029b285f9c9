//! Assignments of values, structures and tables, with `MOVE-CORRESPONDING`, `VALUE` and `CLEAR`.

use super::compiler::{Compiler, Entity};
use super::expressions::operator;
use super::references::{Reference, Table, slice, text_length};
use super::searches::plain_loop;
use crate::language::evaluator::library::{after, first, length, out_of_bounds};
use crate::language::evaluator::tree::{Action, Base, Expression, Node, Operator, Place, Position, Purpose};
use crate::language::evaluator::{Run, Scalar, Type, Value, library};
use crate::language::problem::{Flaw, Parsed};

/// The right side of an assignment.
pub enum Origin {
    Value(Expression),
    Data(Reference),
}

/// A padded text, what to write into it, the offset and perhaps the length.
fn overwritten(arguments: &[Value]) -> Run<Value> {
    let (text, offset) = (arguments[0].text(), arguments[2].count()?);
    let count = arguments.get(3).map_or(Ok(length(&text).saturating_sub(offset)), Value::count)?;
    if count == 0 || offset + count > length(&text) {
        return Err(out_of_bounds(offset, count, length(&text)));
    }
    let new = library::padded(first(&arguments[1].text(), count), count)?;
    Ok([first(&text, offset), &new, after(&text, offset + count)].concat().trim_end_matches(' ').into())
}

impl Compiler<'_> {
    pub fn is_assignment(&self) -> bool {
        let is_followed = ["+", "(", "["].iter().any(|mark| self.touching(1, mark));
        matches!(self.word(1), "=" | "+=" | "-=" | "*=" | "/=" | "&&=")
            || (is_followed && (self.names_data(0) || self.word(0) == "DATA"))
    }

    pub fn assignment(&mut self) -> Parsed<()> {
        if let Some(name) = self.inline_name("DATA")? {
            self.expect("=")?;
            let origin = self.origin(None)?;
            let of = match &origin {
                Origin::Data(data) => data.of.clone(),
                Origin::Value(Expression { of: Scalar::Decimal, node: Node::Call(..) }) => {
                    Type::Scalar(Scalar::Packed { digits: 31, decimals: 14 })
                }
                Origin::Value(Expression { of: Scalar::Decimal, .. }) => {
                    Type::Scalar(Scalar::Packed { digits: 15, decimals: 0 })
                }
                Origin::Value(value) => Type::Scalar(value.of),
            };
            let target = self.allocate(&of);
            self.declare(&name, Entity::Data(target.clone()))?;
            return self.assign(&target, origin);
        }
        let target = self.target(None)?;
        if self.eat("&&=") {
            let parts = vec![self.value_of(&target)?, self.expression()?];
            return self.store(&target, Expression::join(parts));
        }
        if let Some((operator, _)) = self.word(0).strip_suffix('=').and_then(operator) {
            self.at += 1;
            return self.expression().and_then(|operand| self.update(&target, operator, operand));
        }
        self.expect("=")?;
        let origin = self.origin(Some(&target.of))?;
        self.assign(&target, origin)
    }

    fn update(&mut self, target: &Reference, operator: Operator, operand: Expression) -> Parsed<()> {
        self.store(target, Expression::arithmetic(operator, self.value_of(target)?, operand))
    }

    /// `ADD a TO b` and `SUBTRACT a FROM b`, or `MULTIPLY b BY a` and `DIVIDE b BY a`.
    pub fn calculation_statement(&mut self, operator: Operator, link: &str) -> Parsed<()> {
        let operand = if link == "BY" { None } else { Some(self.operand()?) };
        if operand.is_some() {
            self.expect(link)?;
        }
        let target = self.target(None)?;
        let operand = operand.map_or_else(|| self.expect(link).and_then(|()| self.operand()), Ok)?;
        self.update(&target, operator, operand)
    }

    pub fn move_to(&mut self) -> Parsed<()> {
        let origin = self.origin(None)?;
        self.expect("TO")?;
        self.target(None).and_then(|target| self.assign(&target, origin))
    }

    pub fn move_corresponding(&mut self) -> Parsed<()> {
        let from = self.reference()?;
        self.expect("TO")?;
        self.target(None).and_then(|target| self.assign_corresponding(&target, &from))
    }

    pub fn clear(&mut self, target: &Reference) -> Parsed<()> {
        match &target.of {
            Type::Table(_) => self.emit(Action::Empty(target.place.offset)),
            _ if !target.part.is_empty() => self.store(target, Expression::string(""))?,
            of => self.emit(Action::Fill(target.place.clone(), of.initial())),
        }
        Ok(())
    }

    /// Reads a whole structure or table, if one comes next.
    pub fn composite(&mut self) -> Parsed<Option<Reference>> {
        let (name, path) = self.word(0).split_once('-').unwrap_or((self.word(0), ""));
        let Some(Entity::Data(data)) = self.entity(name) else { return Ok(None) };
        let mut of = self.follow(&data.of, path).map_or(Type::Scalar(Scalar::String), |found| found.1);
        let mut ahead = 1;
        if let Type::Table(table) = of.clone()
            && self.touching(1, "[")
            && self.word(2) != "]"
        {
            let mut depth = 0;
            ahead += 1 + self.tokens[self.at + 1..]
                .iter()
                .take_while(|token| {
                    depth += i32::from(token.word() == "[") - i32::from(token.word() == "]");
                    depth > 0
                })
                .count();
            let path = self.token(ahead).filter(|token| token.touches).and_then(|token| token.word().strip_prefix('-'));
            ahead += usize::from(path.is_some());
            of = self.follow(&table.row, path.unwrap_or("")).map_or(Type::Scalar(Scalar::String), |found| found.1);
        }
        if matches!(of, Type::Scalar(_)) || self.touching(ahead, "+") || self.touching(ahead, "(") {
            return Ok(None);
        }
        self.reference().map(Some)
    }

    /// `wanted` is the type that `#` stands for.
    pub fn origin(&mut self, wanted: Option<&Type>) -> Parsed<Origin> {
        if matches!(self.word(0), "VALUE" | "CORRESPONDING") && self.touching(2, "(") {
            let is_value = &*self.take_word("an operator")? == "VALUE";
            let unknown = || self.unsupported("# where the type is not known");
            let of = if self.sees("#") {
                wanted.cloned().ok_or_else(unknown).inspect(|_| self.at += 1)?
            } else {
                self.named_type()?
            };
            self.expect("(")?;
            let result = self.temporary(&of);
            self.clear(&result)?;
            if is_value {
                self.value_body(&result)?;
            } else {
                self.reference().and_then(|from| self.assign_corresponding(&result, &from))?;
            }
            return self.expect(")").map(|()| Origin::Data(result));
        }
        if let Some(data) = self.composite()? {
            return Ok(Origin::Data(data));
        }
        self.wanted = if let Some(Type::Scalar(of)) = wanted { Some(*of) } else { None };
        let value = self.expression()?;
        self.wanted = None;
        Ok(Origin::Value(value))
    }

    /// What lies within the brackets of `VALUE`.
    fn value_body(&mut self, result: &Reference) -> Parsed<()> {
        self.deeper()?;
        if let Type::Table(table) = &result.of {
            // Components outside the brackets of a row hold for all the rows that follow.
            let (shared, row) = (self.temporary(&table.row), self.temporary(&table.row));
            self.clear(&shared)?;
            while self.component_values(&shared).map(|()| self.eat("("))? {
                self.assign(&row, Origin::Data(shared.clone()))?;
                if self.word(1) == "=" {
                    self.component_values(&row)?;
                } else if !self.sees(")") {
                    self.origin(Some(&row.of)).and_then(|origin| self.assign(&row, origin))?;
                }
                self.expect(")")?;
                self.emit(Action::Insert {
                    table: result.place.offset,
                    row: row.place.clone(),
                    at: Position::Bulk,
                    symbol: None,
                });
            }
        } else {
            self.component_values(result)?;
        }
        self.depth -= 1;
        if self.sees(")") { Ok(()) } else { Err(self.unsupported("this form of VALUE")) }
    }

    fn component_values(&mut self, structure: &Reference) -> Parsed<()> {
        let (mark, start) = (self.mark(), self.at);
        while self.word(1) == "=" {
            let (offset, of) = self.row_component(&structure.of)?;
            self.at += 1;
            let origin = self.origin(Some(&of))?;
            self.assign(&structure.within(offset, of), origin)?;
        }
        let share = (self.at - start) / (self.mark() - mark).max(1);
        self.body.block[mark..].iter_mut().for_each(|statement| statement.cost = 1 + share as u32 / 4);
        Ok(())
    }

    /// A row for a table of this row type, at a place from which it can be copied.
    pub fn row(&mut self, of: &Type) -> Parsed<Place> {
        let origin = self.origin(Some(of))?;
        self.as_row(of, origin)
    }

    pub fn as_row(&mut self, of: &Type, origin: Origin) -> Parsed<Place> {
        match origin {
            Origin::Data(data) if data.of.cells() == of.cells() && data.part.is_empty() => Ok(data.place),
            origin => {
                let row = self.temporary(of);
                self.assign(&row, origin).map(|()| row.place)
            }
        }
    }

    pub fn assign(&mut self, target: &Reference, origin: Origin) -> Parsed<()> {
        let from = match origin {
            Origin::Value(value) => return self.store(target, value),
            Origin::Data(from) => from,
        };
        let (to_cells, from_cells) = (target.of.cells(), from.of.cells());
        match (&target.of, &from.of) {
            (Type::Table(_), _) | (_, Type::Table(_)) => self.assign_table(target, &from, false),
            (Type::Structure(_), Type::Structure(_))
                if target.part.is_empty() && to_cells.iter().zip(from_cells).all(|(to, from)| to == from) =>
            {
                let cells = to_cells.len().min(from_cells.len());
                self.emit(Action::Copy { to: target.place.clone(), from: from.place.clone(), cells });
                if cells < to_cells.len() {
                    self.emit(Action::Fill(target.place.plus(cells), target.of.initial().split_off(cells)));
                }
                Ok(())
            }
            (_, Type::Structure(_)) if text_length(&from.of).is_none() => Err(self.incompatible()),
            _ => self.store(target, self.value_of(&from)?),
        }
    }

    fn incompatible(&self) -> Box<Flaw> {
        self.wrong(
            "the two sides have types that cannot be converted",
            "Give both one type, or use MOVE-CORRESPONDING.",
        )
    }

    /// Writes an elementary value.
    pub fn store(&mut self, target: &Reference, value: Expression) -> Parsed<()> {
        let Some(whole) =
            text_length(&target.of).filter(|_| !target.part.is_empty() || !matches!(target.of, Type::Scalar(_)))
        else {
            match &target.of {
                Type::Scalar(_) if !target.part.is_empty() => {
                    return Err(
                        self.wrong("a part of a string cannot be written", "Use REPLACE, or a variable of type c.")
                    );
                }
                Type::Scalar(of) => self.emit(Action::Assign(target.place.clone(), value.converted(*of))),
                _ => return Err(self.incompatible()),
            }
            return Ok(());
        };
        let text = if target.part.is_empty() {
            value.converted(Scalar::Char(whole))
        } else {
            let old = self.value_of(&Reference { part: Vec::new(), ..target.clone() })?;
            let part = slice(old.clone(), &target.part).of;
            let is_sized = target.part.last().is_some_and(|extent| extent.constant().is_some());
            let new = value.converted(if is_sized { part } else { Scalar::String });
            let old = Expression::new(Scalar::String, Node::Slice(vec![old, Expression::integer(0)]));
            Expression::call(
                Scalar::Char(whole),
                overwritten,
                [old, new].into_iter().chain(target.part.clone()).collect(),
            )
        };
        // Each cell takes its characters as they are.
        if let Type::Scalar(of) = target.of {
            self.emit(Action::Assign(target.place.clone(), Expression { of, ..text }));
            return Ok(());
        }
        let (text, mut offset) = (self.frozen(text), 0);
        for (cell, &of) in target.of.cells().iter().enumerate() {
            let count = of.length().unwrap_or(0);
            let piece = slice(text.clone(), &[Expression::integer(offset), Expression::integer(count)]);
            self.emit(Action::Assign(target.place.plus(cell), Expression { of, ..piece }));
            offset += count;
        }
        Ok(())
    }

    pub fn assign_corresponding(&mut self, target: &Reference, from: &Reference) -> Parsed<()> {
        match (&target.of, &from.of) {
            (Type::Table(_), Type::Table(_)) => return self.assign_table(target, from, true),
            (Type::Structure(_), Type::Structure(_)) => {}
            _ => return Err(self.wrong("corresponding components need two structures or two tables", "Use = instead.")),
        }
        for to in target.of.components() {
            let is_meant =
                |name: &str| name == to.name || target.of.components().iter().all(|other| other.name != name);
            let Some(same) = from.of.component(&to.name).filter(|same| is_meant(&same.name)) else { continue };
            let (to, same) = (target.within(to.offset, to.of.clone()), from.within(same.offset, same.of.clone()));
            match (&to.of, &same.of) {
                (Type::Structure(_), Type::Structure(_)) => self.assign_corresponding(&to, &same)?,
                _ => self.assign(&to, Origin::Data(same))?,
            }
        }
        Ok(())
    }

    fn assign_table(&mut self, target: &Reference, from: &Reference, corresponding: bool) -> Parsed<()> {
        let (to, from) = (self.as_table(target)?, self.as_table(from)?);
        if to.0 != from.0 {
            self.emit(Action::Empty(to.0));
            self.copy_rows(&to, &from, (None, None), Position::Bulk, corresponding)?;
        }
        Ok(())
    }

    pub fn copy_rows(
        &mut self,
        to: &Table,
        from: &Table,
        bounds: (Option<Expression>, Option<Expression>),
        at: Position,
        corresponding: bool,
    ) -> Parsed<()> {
        let (mark, (each, symbol)) = (self.mark(), self.symbol(&from.1.row));
        let row = if corresponding {
            let row = self.temporary(&to.1.row);
            self.assign_corresponding(&row, &each).map(|()| row.place)?
        } else {
            self.as_row(&to.1.row, Origin::Data(each))?
        };
        self.emit(Action::Insert { table: to.0, row, at, symbol: None });
        let mut plan = plain_loop(Purpose::Copy, from.0, symbol);
        (plan.from, plan.to, plan.body) = (bounds.0, bounds.1, self.emitted_since(mark));
        self.emit(Action::Loop(plan));
        Ok(())
    }

    /// `ASSIGN data TO <symbol>`.
    pub fn assign_symbol(&mut self) -> Parsed<()> {
        if self.sees("(") || self.sees("COMPONENT") {
            return Err(self.unsupported("a dynamic ASSIGN"));
        }
        let data = self.target(None)?;
        if !data.part.is_empty() || matches!(data.of, Type::Table(_)) {
            return Err(self.unsupported("a field symbol for a whole table or a part of a text"));
        }
        self.expect("TO")?;
        let symbol = self.symbol_target(Some(&data.of))?;
        match data.place.base.clone() {
            Base::Row(search) => {
                let (row, found) = self.symbol(&data.of);
                let mark = self.mark();
                self.emit(Action::Point(symbol, Some(row.place.plus(data.place.offset))));
                let then = self.emitted_since(mark);
                self.emit(Action::Find { search, symbol: found, sets_index: false, then });
            }
            _ => self.emit(Action::Point(symbol, Some(data.place))),
        }
        Ok(())
    }
}
