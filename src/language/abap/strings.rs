//! The statements on texts, and the ALPHA conversion exits.
//!
//! Most become an assignment of a function's result: `CONDENSE a` is `a = condense( a )`. A text of
//! fixed length is stored without its trailing blanks, so an operand is `padded` wherever ABAP lets
//! those blanks count.

use std::rc::Rc;

use super::assignments::RightSide;
use super::compiler::Compiler;
use super::data_object::{DataObject, TableHandle, padded};
use super::searches::plain_loop;
use super::text_functions::{
    delete_leading, delete_trailing, occurs, places, replace, rotate, translate,
};
use crate::language::evaluator::library::{self, after, alpha_out, spaces};
use crate::language::evaluator::tree::{
    Base, By, Expression, InsertPosition, Instruction, MemoryPlace, Native, Predicate, Purpose,
    Relation, TableSearch,
};
use crate::language::evaluator::{Scalar, TableType, Type, system};
use crate::language::problem::Parsed;
use crate::message;

const STRING: Type = Type::Scalar(Scalar::String);

fn text(native: Native, arguments: Vec<Expression>) -> Expression {
    Expression::call(Scalar::String, native, arguments)
}

impl Compiler<'_> {
    fn check_text(&self, value: Expression) -> Parsed<Expression> {
        if value.of.is_numeric() {
            return Err(
                self.wrong(message!(AbapStatementNeedsText), message!(AbapStatementNeedsTextHint))
            );
        }
        Ok(value)
    }

    fn text_operand(&mut self) -> Parsed<Expression> {
        self.expression().and_then(|value| self.check_text(value))
    }

    /// A variable that the statement changes, and its value.
    fn changed_text(&mut self) -> Parsed<(DataObject, Expression)> {
        let target = self.target(None)?;
        let value = self.check_text(self.value_of(&target)?)?;
        Ok((target, value))
    }

    /// These statements put characters into a field as they are, whatever its type.
    fn store_characters(&mut self, target: &DataObject, value: Expression) -> Parsed<()> {
        match target.of {
            Type::Scalar(of) if of.is_numeric() => Err(self
                .wrong(message!(AbapStatementWritesText), message!(AbapStatementWritesTextHint))),
            Type::Scalar(of @ (Scalar::Numc(_) | Scalar::Date | Scalar::Time)) => {
                let characters = Type::Scalar(Scalar::Char(of.length().unwrap_or(1)));
                self.store(&DataObject { of: characters, ..target.clone() }, value)
            }
            _ => self.store(target, value),
        }
    }

    /// Stores a text, and sets the variable at `slot` to `code` if it had to be cut.
    fn store_noting_cut(
        &mut self,
        target: &DataObject,
        value: Expression,
        slot: usize,
        code: usize,
    ) -> Parsed<()> {
        let value = self.frozen(value);
        if let Some(room) = self.value_of(target)?.of.length() {
            let size =
                Expression::call(Scalar::Integer, library::trimmed_length, vec![value.clone()]);
            let mark = self.mark();
            self.emit_system(slot, Expression::integer(code));
            let then = self.emitted_since(mark);
            self.emit_if(
                Predicate::compare(Relation::GREATER, size, Expression::integer(room)),
                then,
            );
        }
        self.store_characters(target, value)
    }

    pub fn concatenate(&mut self) -> Parsed<()> {
        let table = if self.eat("LINES OF") { Some(self.table()?) } else { None };
        let mut parts = Vec::new();
        while table.is_none() && (parts.len() < 2 || !self.sees("INTO")) {
            parts.push(self.operand().and_then(|part| self.check_text(part))?);
        }
        self.expect("INTO")?;
        let target = self.target(Some(&STRING))?;
        self.eat("IN CHARACTER MODE");
        let separator = if self.eat("SEPARATED BY") {
            padded(self.text_operand()?)
        } else {
            Expression::string("")
        };
        let separator = self.frozen(separator);
        let keep = if self.eat("RESPECTING BLANKS") { padded } else { std::convert::identity };
        let joined = if let Some(TableHandle { number, of: table }) = table {
            // The gap is empty before the first line, and the separator from then on.
            let total = self.temporary(&STRING);
            let gap = self.temporary(&STRING);
            self.clear(&total)?;
            self.clear(&gap)?;
            let mark = self.mark();
            let (row, symbol) = self.symbol(&table.row);
            let line = keep(self.check_text(self.value_of(&row)?)?);
            self.store(&total, Expression::join(vec![total.cell(0), gap.cell(0), line]))?;
            self.store(&gap, separator)?;
            let mut plan = plain_loop(Purpose::Copy, number, symbol);
            plan.body = self.emitted_since(mark);
            self.emit(Instruction::Loop(plan));
            total.cell(0)
        } else {
            let separated = parts.into_iter().flat_map(|part| [separator.clone(), keep(part)]);
            Expression::join(separated.skip(1).collect())
        };
        self.emit_system(system::SUBRC, Expression::integer(0));
        self.store_noting_cut(&target, joined, system::SUBRC, 4)
    }

    pub fn split(&mut self) -> Parsed<()> {
        let whole = self.text_operand()?;
        self.expect("AT")?;
        let separator = padded(self.text_operand()?);
        self.expect("INTO")?;
        let strings = TableType::standard(STRING).into_type();
        let into_table = self.eat("TABLE");
        let mut targets = Vec::new();
        while targets.is_empty() || !(into_table || self.at_end() || self.sees("IN CHARACTER MODE"))
        {
            targets.push(self.target(Some(if into_table { &strings } else { &STRING }))?);
        }
        self.eat("IN CHARACTER MODE");

        // The pieces go into a hidden table first.
        let pieces = self.temporary(&strings);
        let table = pieces.place.offset;
        self.emit(Instruction::Split {
            text: whole,
            separator,
            table,
            pieces: if into_table { usize::MAX } else { targets.len() },
        });
        self.emit_system(system::SUBRC, Expression::integer(0));
        if into_table {
            return self.take_pieces(&targets[0], pieces);
        }
        if targets.len() == 1 {
            self.remark(message!(AbapSplitNeedsTargets), message!(AbapSplitNeedsTargetsHint));
        }

        // An empty row is added for each target, so that a target without a piece is cleared.
        let blank = self.temporary(&STRING).place;
        for (at, target) in targets.iter().enumerate() {
            self.emit(Instruction::Insert {
                table,
                row: blank.clone(),
                at: InsertPosition::Bulk,
                symbol: None,
            });
            let search = TableSearch { table, by: By::Index(Expression::integer(at + 1)) };
            let piece = DataObject::new(
                MemoryPlace { base: Base::Row(Rc::new(search)), offset: 0 },
                STRING,
            );
            self.store_noting_cut(target, piece.cell(0), system::SUBRC, 4)?;
        }
        Ok(())
    }

    /// Fills the table of `SPLIT ... INTO TABLE`.
    fn take_pieces(&mut self, target: &DataObject, pieces: DataObject) -> Parsed<()> {
        let TableHandle { number: table, of } = self.as_table(target)?;
        if of.row.cells() == [Scalar::String] {
            return self.assign(target, RightSide::Data(pieces));
        }

        // The loop over the pieces restores sy-subrc, so the code waits in a variable.
        let code = self.temporary(&Type::Scalar(Scalar::Integer));
        self.clear(&code)?;
        self.clear(target)?;
        let mark = self.mark();
        let row = self.temporary(&of.row);
        let (piece, symbol) = self.symbol(&STRING);
        self.store_noting_cut(&row, piece.cell(0), code.place.offset, 4)?;
        self.emit(Instruction::Insert {
            table,
            row: row.place,
            at: InsertPosition::Bulk,
            symbol: None,
        });
        let mut plan = plain_loop(Purpose::Copy, pieces.place.offset, symbol);
        plan.body = self.emitted_since(mark);
        self.emit(Instruction::Loop(plan));
        self.emit_system(system::SUBRC, code.cell(0));
        Ok(())
    }

    pub fn condense(&mut self) -> Parsed<()> {
        let (target, value) = self.changed_text()?;
        let native = if self.eat("NO-GAPS") { library::without_gaps } else { library::condense };
        self.store_characters(&target, text(native, vec![value]))
    }

    pub fn translate(&mut self) -> Parsed<()> {
        let (target, value) = self.changed_text()?;
        let changed = if self.eat("USING") {
            text(translate, vec![padded(value), padded(self.text_operand()?)])
        } else if self.eat("TO LOWER CASE") {
            text(library::lower, vec![value])
        } else {
            self.expect("TO UPPER CASE")?;
            text(library::upper, vec![value])
        };
        self.store_characters(&target, changed)
    }

    pub fn replace(&mut self) -> Parsed<()> {
        let all = self.eat("ALL OCCURRENCES OF");
        self.eat("FIRST OCCURRENCE OF");
        if matches!(self.word(0), "REGEX" | "PCRE" | "SECTION") {
            return Err(
                self.unsupported(message!(AbapUnsupportedReplace { addition: self.word(0) }))
            );
        }
        self.eat("SUBSTRING");
        let mut old = self.text_operand()?;
        let new;
        let target;
        let value;
        let is_obsolete = self.eat("WITH");
        if is_obsolete {
            // The obsolete form keeps trailing blanks.
            old = padded(old);
            new = padded(self.text_operand()?);
            self.expect("INTO")?;
            (target, value) = self.changed_text()?;
        } else {
            self.expect("IN")?;
            if matches!(self.word(0), "TABLE" | "SECTION") && !self.names_data(0) {
                return Err(self.unsupported(message!(AbapUnsupportedReplace {
                    addition: format!("IN {}", self.word(0))
                })));
            }
            (target, value) = self.changed_text()?;
            self.expect("WITH")?;
            new = self.text_operand()?;
        }
        self.eat("IN CHARACTER MODE");
        let any_case =
            Expression::integer((!self.eat("RESPECTING CASE") && self.eat("IGNORING CASE")).into());
        let value = self.frozen(padded(value));
        let code = Expression::call(
            Scalar::Integer,
            occurs,
            vec![value.clone(), old.clone(), any_case.clone()],
        );
        self.emit_system(system::SUBRC, code);
        let changed =
            text(replace, vec![value, old, new, Expression::integer(all.into()), any_case]);
        if is_obsolete {
            return self.store_characters(&target, changed);
        }
        self.store_noting_cut(&target, changed, system::SUBRC, 2)
    }

    pub fn shift(&mut self) -> Parsed<()> {
        let (target, value) = self.changed_text()?;
        let (native, argument): (Native, _) = if self.eat("LEFT DELETING LEADING") {
            (delete_leading, padded(self.text_operand()?))
        } else if self.eat("RIGHT DELETING TRAILING") {
            (delete_trailing, padded(self.text_operand()?))
        } else {
            let mut count = Expression::integer(1);
            let mut right = false;
            let mut circular = false;
            loop {
                if self.eat("BY") {
                    count = self.integer()?;
                    self.expect("PLACES")?;
                } else if self.eat("RIGHT") {
                    right = true;
                } else if self.eat("CIRCULAR") {
                    circular = true;
                } else if !self.eat("LEFT") {
                    break;
                }
            }
            let native: Native = match (circular, right) {
                (true, true) => |all| rotate(all, true),
                (true, false) => |all| rotate(all, false),
                (false, true) => |all| Ok((spaces(places(&all[1])?)? + &all[0].text()).into()),
                (false, false) => |all| Ok(after(&all[0].text(), places(&all[1])?).into()),
            };
            (native, count)
        };
        self.eat("IN CHARACTER MODE");
        self.store_characters(&target, text(native, vec![padded(value), argument]))
    }

    /// `CALL FUNCTION`, for the two conversion exits of ALPHA.
    pub fn call(&mut self) -> Parsed<()> {
        let name = self.token(1).filter(|_| self.sees("FUNCTION")).map(|token| token.text.clone());
        let inwards = match name.as_deref() {
            Some("CONVERSION_EXIT_ALPHA_INPUT") => true,
            Some("CONVERSION_EXIT_ALPHA_OUTPUT") => false,
            Some(name) => {
                return Err(self.unsupported(message!(AbapUnsupportedFunctionModule { name })));
            }
            None => {
                return Err(
                    self.unsupported(message!(AbapUnsupportedCall { keyword: self.word(0) }))
                );
            }
        };
        self.at += 2;
        self.expect("EXPORTING INPUT =")?;
        let input = self.text_operand()?;
        self.expect("IMPORTING OUTPUT =")?;
        let (target, old) = self.changed_text()?;
        let output = match old.of.length() {
            _ if !inwards => text(alpha_out, vec![input]),
            Some(width) => text(library::alpha_in, vec![input, Expression::integer(width)]),
            None => input,
        };
        if self.eat("EXCEPTIONS OTHERS =") {
            self.operand()?;
        }
        self.store_characters(&target, output)?;
        self.emit_system(system::SUBRC, Expression::integer(0));
        Ok(())
    }
}
