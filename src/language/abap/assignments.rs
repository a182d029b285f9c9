//! Assignments of values, structures and tables, with `VALUE` and `CLEAR`.
//!
//! The types of the two sides decide which instructions are emitted. An elementary value is
//! converted, a structure is copied cell by cell, and a table becomes a loop that inserts each row.
//!
//! A target's `part` is the offset and length of `text+2(3)`. It is empty for a whole target.

use super::compiler::{Compiler, Entity};
use super::data_object::{DataObject, TableHandle, slice, text_length};
use super::expressions::{declarable, operator};
use super::searches::plain_loop;
use super::templates::formatted;
use crate::language::evaluator::library::{after, first, length, out_of_bounds};
use crate::language::evaluator::tree::{
    Base, Expression, InsertPosition, Instruction, MemoryPlace, Operator, Purpose, TreeNode,
};
use crate::language::evaluator::{AbapValue, Evaluated, Scalar, Type, library};
use crate::language::expected::Expected;
use crate::language::problem::{Flaw, Parsed};
use crate::message;

/// The right side of an assignment.
pub enum RightSide {
    Value(Expression),
    Data(DataObject),
}

/// How the rows of one table become those of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowTransfer {
    /// By `=`.
    Assigned,
    /// By `APPEND LINES OF` or `INSERT LINES OF`.
    Added,
    /// By `MOVE-CORRESPONDING` or `CORRESPONDING`: components go to those of the same name.
    Corresponding,
}

/// Runs `text+offset(length) = new`. The arguments are the text with its trailing blanks, the new
/// characters, the offset and perhaps the length.
fn overwritten(arguments: &[AbapValue]) -> Evaluated<AbapValue> {
    let text = arguments[0].text();
    let offset = arguments[2].count()?;
    let count =
        arguments.get(3).map_or(Ok(length(&text).saturating_sub(offset)), AbapValue::count)?;
    if count == 0 || offset + count > length(&text) {
        return Err(out_of_bounds(offset, count, length(&text)));
    }
    let new = library::padded(first(&arguments[1].text(), count), count)?;
    Ok([first(&text, offset), &new, after(&text, offset + count)]
        .concat()
        .trim_end_matches(' ')
        .into())
}

/// Whether a value of one type can be built in the memory of the other.
fn is_same_type(one: &Type, other: &Type) -> bool {
    match (one, other) {
        (Type::Table(one), Type::Table(other)) => {
            one.row.cells() == other.row.cells()
                && one.access == other.access
                && one.key == other.key
        }
        _ => one.cells() == other.cells(),
    }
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
                RightSide::Data(data) => data.of.clone(),
                RightSide::Value(value) => Type::Scalar(declarable(value.of)),
            };
            let target = self.allocate(&of);
            self.declare(&name, Entity::Data(target.clone()))?;
            return self.assign(&target, origin);
        }
        let target = self.target(None)?;
        if self.eat("&&=") {
            let parts = vec![self.value_of(&target)?, formatted(self.expression()?)];
            return self.store(&target, Expression::join(parts));
        }
        if let Some((operator, _)) = self.word(0).strip_suffix('=').and_then(operator) {
            self.at += 1;
            return self.expression().and_then(|operand| self.update(&target, operator, operand));
        }
        self.expect("=")?;
        if self.sees("VALUE") && self.touching(2, "(") && target.part.is_empty() {
            return self.assign_value_constructor(target);
        }
        let origin = self.origin(Some(&target.of))?;
        self.assign(&target, origin)
    }

    /// `target = VALUE ...( )` empties the target and builds the value right there, so the right
    /// side does not see what the target held before.
    fn assign_value_constructor(&mut self, mut target: DataObject) -> Parsed<()> {
        self.at += 1;
        let of = self.constructed_type(Some(&target.of))?;
        if !is_same_type(&of, &target.of) {
            let result = self.temporary(&of);
            self.value_body(&result)?;
            return self.assign(&target, RightSide::Data(result));
        }
        if matches!(target.place.base, Base::Row(_)) {
            // The row must be found before its key is emptied.
            let (row, symbol) = self.symbol(&of);
            self.emit(Instruction::Point(symbol, Some(target.place)));
            target = row;
        }
        self.value_body(&DataObject { of, ..target })
    }

    /// The type after `VALUE` or `CORRESPONDING`, and the opening bracket. `#` stands for `wanted`.
    fn constructed_type(&mut self, wanted: Option<&Type>) -> Parsed<Type> {
        let of = match wanted {
            Some(wanted) if self.eat("#") => wanted.clone(),
            None if self.sees("#") => {
                return Err(self.unsupported(message!(AbapUnsupportedUnknownType)));
            }
            _ => self.named_type()?,
        };
        self.expect("(")?;
        if matches!(self.word(0), "BASE" | "FOR" | "LET")
            && !self.sees_named_value()
            && !self.names_data(0)
        {
            return Err(self.unsupported_keyword(self.word(0)));
        }
        Ok(of)
    }

    /// `target = target operator operand`.
    fn update(
        &mut self,
        target: &DataObject,
        operator: Operator,
        operand: Expression,
    ) -> Parsed<()> {
        self.store(target, Expression::arithmetic(operator, self.value_of(target)?, operand))
    }

    /// `ADD a TO b` and `SUBTRACT a FROM b`, or `MULTIPLY b BY a` and `DIVIDE b BY a`.
    pub fn calculation_statement(&mut self, operator: Operator, link: &str) -> Parsed<()> {
        let operand = if link == "BY" { None } else { Some(self.operand()?) };
        if operand.is_some() {
            self.expect(link)?;
        }
        let target = self.target(None)?;
        let operand =
            operand.map_or_else(|| self.expect(link).and_then(|()| self.operand()), Ok)?;
        self.update(&target, operator, operand)
    }

    pub fn move_to(&mut self) -> Parsed<()> {
        let origin = self.origin(None)?;
        if let RightSide::Value(value) = &origin
            && (value.is_calculation() || matches!(value.node, TreeNode::Join(_)))
        {
            self.remark_at(0, message!(AbapMoveCalculates), message!(AbapMoveCalculatesHint));
        }
        self.expect("TO")?;
        self.target(None).and_then(|target| self.assign(&target, origin))
    }

    pub fn move_corresponding(&mut self) -> Parsed<()> {
        let from = self.reference()?;
        self.expect("TO")?;
        self.target(None).and_then(|target| self.assign_corresponding(&target, &from))
    }

    /// `CLEAR`, `REFRESH` or `FREE`.
    pub fn clear_statement(&mut self, keyword: &str) -> Parsed<()> {
        let target = self.target(None)?;
        if keyword == "REFRESH" && !matches!(target.of, Type::Table(_)) {
            self.remark(message!(AbapRefreshNeedsTable), message!(AbapRefreshNeedsTableHint));
        }
        self.clear(&target)
    }

    pub fn clear(&mut self, target: &DataObject) -> Parsed<()> {
        match &target.of {
            Type::Table(_) => {
                self.check_not_looped_over(target.place.offset);
                self.emit(Instruction::Empty(target.place.offset));
            }
            _ if !target.part.is_empty() => self.store(target, Expression::string(""))?,
            of => self.emit(Instruction::Fill(target.place.clone(), of.initial())),
        }
        Ok(())
    }

    /// Reads a whole structure or table, if one comes next. It looks ahead for the type first, so
    /// that an elementary value is left for an expression to read.
    pub fn composite(&mut self) -> Parsed<Option<DataObject>> {
        let (name, path) = self.word(0).split_once('-').unwrap_or((self.word(0), ""));
        let Some(Entity::Data(data)) = self.entity(name) else { return Ok(None) };
        let mut of =
            self.component_at(&data.of, path).map_or(Type::Scalar(Scalar::String), |(_, of)| of);
        let mut ahead = 1;
        if let Type::Table(table) = of.clone()
            && self.touching(1, "[")
            && self.word(2) != "]"
        {
            ahead = self.closing_bracket(1).unwrap_or(1) + 1;
            let path = self
                .token(ahead)
                .filter(|token| token.touches)
                .and_then(|token| token.word().strip_prefix('-'));
            ahead += usize::from(path.is_some());
            of = self
                .component_at(&table.row, path.unwrap_or(""))
                .map_or(Type::Scalar(Scalar::String), |(_, of)| of);
        }
        if matches!(of, Type::Scalar(_)) || self.touching(ahead, "+") || self.touching(ahead, "(") {
            return Ok(None);
        }
        self.reference().map(Some)
    }

    /// Reads the right side of an assignment. `wanted` is the type that `#` stands for.
    pub fn origin(&mut self, wanted: Option<&Type>) -> Parsed<RightSide> {
        if matches!(self.word(0), "VALUE" | "CORRESPONDING") && self.touching(2, "(") {
            let is_value = &*self.take_word(Expected::Operator)? == "VALUE";
            let result = self.constructed_type(wanted).map(|of| self.temporary(&of))?;
            if is_value {
                self.value_body(&result)?;
            } else {
                self.clear(&result)?;
                self.reference().and_then(|from| self.assign_corresponding(&result, &from))?;
                if matches!(self.word(0), "MAPPING" | "EXCEPT") {
                    return Err(self.unsupported_keyword(self.word(0)));
                }
                self.expect(")")?;
            }
            return Ok(RightSide::Data(result));
        }
        if let Some(data) = self.composite()? {
            return Ok(RightSide::Data(data));
        }
        let wanted = if let Some(Type::Scalar(of)) = wanted { Some(*of) } else { None };
        self.expression_for(wanted).map(RightSide::Value)
    }

    /// Builds what lies within the brackets of `VALUE`, and reads the closing one.
    fn value_body(&mut self, result: &DataObject) -> Parsed<()> {
        self.deeper()?;
        self.clear(result)?;
        if let Type::Table(table) = &result.of {
            // Components outside the brackets of a row hold for all the rows that follow.
            let shared = self.temporary(&table.row);
            let row = self.temporary(&table.row);
            self.clear(&shared)?;
            while self.component_values(&shared).map(|()| self.eat("("))? {
                self.assign(&row, RightSide::Data(shared.clone()))?;
                if self.sees_named_value() {
                    self.component_values(&row)?;
                } else if !self.sees(")") {
                    self.origin(Some(&row.of)).and_then(|origin| self.assign(&row, origin))?;
                }
                self.expect(")")?;
                self.emit(Instruction::Insert {
                    table: result.place.offset,
                    row: row.place.clone(),
                    at: InsertPosition::Constructed,
                    symbol: None,
                });
            }
        } else {
            self.component_values(result)?;
        }
        self.depth -= 1;
        if self.eat(")") {
            Ok(())
        } else {
            Err(self.unsupported(message!(AbapUnsupportedValueForm)))
        }
    }

    /// `component = value …` within `VALUE`.
    fn component_values(&mut self, structure: &DataObject) -> Parsed<()> {
        let mark = self.mark();
        let start = self.at;
        while self.sees_named_value() {
            let (offset, of) = self.row_component(&structure.of)?;
            self.at += 1;
            let origin = self.origin(Some(&of))?;
            self.assign(&structure.within(offset, of), origin)?;
        }

        // The assignments share the cost of their tokens. Each would otherwise pay for the whole
        // statement.
        let share = (self.at - start) / (self.mark() - mark).max(1);
        for statement in &mut self.body.block[mark..] {
            statement.cost = 1 + share as u32 / 4;
        }
        Ok(())
    }

    /// Reads a row for a table whose row type is `of`, and returns a place from which it can be
    /// copied.
    pub fn row(&mut self, of: &Type) -> Parsed<MemoryPlace> {
        let origin = self.origin(Some(of))?;
        self.as_row(of, origin)
    }

    /// Like `row`, for an access by key, where SAP does not convert a structure.
    pub fn row_of_same_type(&mut self, of: &Type) -> Parsed<MemoryPlace> {
        let is_constructed = matches!(self.word(0), "VALUE" | "CORRESPONDING");
        let origin = self.origin(Some(of))?;
        if let (RightSide::Data(work_area), false) = (&origin, is_constructed) {
            self.check_row_type(work_area, of);
        }
        self.as_row(of, origin)
    }

    fn as_row(&mut self, of: &Type, origin: RightSide) -> Parsed<MemoryPlace> {
        match origin {
            RightSide::Data(data) if data.of.cells() == of.cells() && data.part.is_empty() => {
                Ok(data.place)
            }
            origin => {
                let row = self.temporary(of);
                self.assign_in_passing(&row, origin).map(|()| row.place)
            }
        }
    }

    /// An assignment to or from a table's row, whose failed conversion `CATCH` cannot handle.
    pub fn assign_in_passing(&mut self, target: &DataObject, origin: RightSide) -> Parsed<()> {
        match (&target.of, origin) {
            (Type::Scalar(of), RightSide::Value(value)) if of.is_numeric() => {
                self.store(target, value.converted_in_passing(*of))
            }
            (Type::Scalar(of), RightSide::Data(data)) if of.is_numeric() => {
                self.store(target, self.value_of(&data)?.converted_in_passing(*of))
            }
            (_, origin) => self.assign(target, origin),
        }
    }

    pub fn assign(&mut self, target: &DataObject, origin: RightSide) -> Parsed<()> {
        let from = match origin {
            RightSide::Value(value) => return self.store(target, value),
            RightSide::Data(from) => from,
        };
        match (&target.of, &from.of) {
            (Type::Table(_), _) | (_, Type::Table(_)) => {
                self.assign_table(target, &from, RowTransfer::Assigned)
            }
            (Type::Structure(_), Type::Structure(_))
                if target.part.is_empty() && from.part.is_empty() =>
            {
                self.assign_structure(target, &from)
            }
            (_, Type::Structure(_)) if text_length(&from.of).is_none() => Err(self.incompatible()),
            _ => self.store(target, self.value_of(&from)?),
        }
    }

    pub fn incompatible(&self) -> Box<Flaw> {
        self.wrong(message!(AbapTypesNotConvertible), message!(AbapTypesNotConvertibleHint))
    }

    /// Writes an elementary value.
    pub fn store(&mut self, target: &DataObject, value: Expression) -> Parsed<()> {
        if target.part.is_empty()
            && matches!(target.of, Type::Scalar(of) if of.clashes_with(value.of))
        {
            return Err(self.wrong(message!(AbapDateAssignedToTime), message!(AbapCheckNamesHint)));
        }
        let is_whole = target.part.is_empty();
        match (&target.of, text_length(&target.of)) {
            (Type::Scalar(of), _) if is_whole => {
                self.emit(Instruction::Assign(target.place.clone(), value.converted(*of)));
                Ok(())
            }
            (_, Some(length)) => self.store_in_text(target, length, value),
            (Type::Scalar(_), None) => {
                Err(self
                    .wrong(message!(AbapStringPartWritten), message!(AbapStringPartWrittenHint)))
            }
            (_, None) => Err(self.incompatible()),
        }
    }

    /// Writes into a part of a text, or into a structure that counts as one text of length `whole`.
    fn store_in_text(
        &mut self,
        target: &DataObject,
        whole: usize,
        value: Expression,
    ) -> Parsed<()> {
        let text = if target.part.is_empty() {
            value.converted(Scalar::Char(whole))
        } else {
            let old = self.value_of(&DataObject { part: Vec::new(), ..target.clone() })?;
            // The new value takes the type of the part, if the code gives its extent as a constant.
            let part = slice(old.clone(), &target.part).of;
            let is_sized = target.part.last().is_some_and(|extent| extent.constant().is_some());
            let new = value.converted(if is_sized { part } else { Scalar::String });
            // A slice from offset 0 gives the text with its trailing blanks.
            let old =
                Expression::new(Scalar::String, TreeNode::Slice(vec![old, Expression::integer(0)]));
            Expression::call(
                Scalar::Char(whole),
                overwritten,
                [old, new].into_iter().chain(target.part.clone()).collect(),
            )
        };

        // Each cell takes its characters from that text as they are, without a conversion.
        if let Type::Scalar(of) = target.of {
            self.emit(Instruction::Assign(target.place.clone(), Expression { of, ..text }));
            return Ok(());
        }
        let text = self.frozen(text);
        let mut offset = 0;
        for (cell, &of) in target.of.cells().iter().enumerate() {
            let count = of.length().unwrap_or(0);
            let piece =
                slice(text.clone(), &[Expression::integer(offset), Expression::integer(count)]);
            self.emit(Instruction::Assign(target.place.plus(cell), Expression { of, ..piece }));
            offset += count;
        }
        Ok(())
    }

    pub fn assign_table(
        &mut self,
        target: &DataObject,
        from: &DataObject,
        transfer: RowTransfer,
    ) -> Parsed<()> {
        let to = self.as_table(target)?;
        let from = self.as_table(from)?;
        if to.number != from.number {
            self.clear(target)?;
            self.copy_rows(&to, &from, (None, None), InsertPosition::Bulk, transfer)?;
        }
        Ok(())
    }

    /// Emits a loop that inserts the rows of one table, within any bounds, into another.
    pub fn copy_rows(
        &mut self,
        to: &TableHandle,
        from: &TableHandle,
        bounds: (Option<Expression>, Option<Expression>),
        at: InsertPosition,
        transfer: RowTransfer,
    ) -> Parsed<()> {
        let mark = self.mark();
        let (each, symbol) = self.symbol(&from.of.row);
        let row = if each.of.cells() == to.of.row.cells() && transfer != RowTransfer::Corresponding
        {
            each.place
        } else {
            let row = self.temporary(&to.of.row);
            match transfer {
                RowTransfer::Assigned => self.assign(&row, RightSide::Data(each))?,
                RowTransfer::Added => self.assign_in_passing(&row, RightSide::Data(each))?,
                RowTransfer::Corresponding => self.assign_corresponding(&row, &each)?,
            }
            row.place
        };
        self.emit(Instruction::Insert { table: to.number, row, at, symbol: None });
        let mut plan = plain_loop(Purpose::Copy, from.number, symbol);
        (plan.from, plan.to) = bounds;
        plan.body = self.emitted_since(mark);
        self.emit(Instruction::Loop(plan));
        Ok(())
    }

    pub fn unassign_symbol(&mut self) -> Parsed<()> {
        let symbol = self.symbol_target(None)?;
        self.check_not_loop_symbol(symbol);
        self.emit(Instruction::Point(symbol, None));
        Ok(())
    }

    /// `ASSIGN data TO <symbol>`.
    pub fn assign_symbol(&mut self) -> Parsed<()> {
        if self.sees("(") || self.sees("COMPONENT") {
            return Err(self.unsupported(message!(AbapUnsupportedDynamicAssign)));
        }
        let data = self.target(None)?;
        if !data.part.is_empty() || matches!(data.of, Type::Table(_)) {
            return Err(self.unsupported(message!(AbapUnsupportedSymbolTarget)));
        }
        self.expect("TO")?;
        let symbol = self.symbol_target(Some(&data.of))?;
        match data.place.base.clone() {
            Base::Row(search) => {
                // With a table expression, a missing row sets sy-subrc and raises nothing.
                let (row, found) = self.symbol(&data.of);
                let mark = self.mark();
                self.emit(Instruction::Point(symbol, Some(row.place.plus(data.place.offset))));
                let then = self.emitted_since(mark);
                self.emit(Instruction::Find { search, symbol: found, sets_index: true, then });
            }
            _ => self.emit(Instruction::Point(symbol, Some(data.place))),
        }
        Ok(())
    }
}
