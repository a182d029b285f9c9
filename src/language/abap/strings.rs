//! The statements on texts, and the ALPHA conversion exits.

use std::rc::Rc;

use super::assignments::Origin;
use super::compiler::Compiler;
use super::references::{Reference, padded};
use super::searches::plain_loop;
use crate::data::words::quoted;
use crate::language::evaluator::library::{
    self, after, first, length, replaced, spaces, with_case,
};
use crate::language::evaluator::tree::{
    Action, Base, By, Condition, Expression, Native, Place, Position, Purpose, Relation, Search,
};
use crate::language::evaluator::{Cause, Run, Scalar, TableType, Type, Value, stop, system};
use crate::language::problem::Parsed;

const STRING: Type = Type::Scalar(Scalar::String);

fn text(native: Native, arguments: Vec<Expression>) -> Expression {
    Expression::call(Scalar::String, native, arguments)
}

/// Digits lose their leading zeros. Other text stays.
pub fn alpha_out(arguments: &[Value]) -> Run<Value> {
    let text = arguments[0].text();
    let digits = text.trim_matches(' ');
    Ok(if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        digits.trim_start_matches('0')
    } else {
        &text
    }
    .into())
}

fn translate(arguments: &[Value]) -> Run<Value> {
    let pairs: Vec<char> = arguments[1].text().chars().take(2000).collect();
    let change = |letter| {
        pairs.chunks_exact(2).find(|pair| pair[0] == letter).map_or(letter, |pair| pair[1])
    };
    Ok(arguments[0].text().chars().map(change).collect::<String>().into())
}

/// Text, old, new, whether to replace all, and whether to ignore case.
fn replace(arguments: &[Value]) -> Run<Value> {
    let limit = if arguments[3].whole()? == 1 { usize::MAX } else { 1 };
    let (text, old, new) = (arguments[0].text(), arguments[1].text(), arguments[2].text());
    if !old.is_empty() {
        return Ok(replaced(&text, &old, &new, limit, arguments[4].whole()? == 1)?.into());
    }
    if limit > 1 {
        return Err(stop(
            Cause::EndlessReplace,
            "the text to replace is empty, as ' ' is, whereas ` ` is a blank",
        ));
    }
    // An empty text is found before the first character.
    library::check_length(new.len() + text.len())?;
    Ok([&*new, &*text].concat().into())
}

/// Text, old, and whether to ignore case: 0 if it occurs, and otherwise 4.
fn occurs(arguments: &[Value]) -> Run<Value> {
    let (text, old) = (arguments[0].text(), arguments[1].text());
    let found = if arguments[2].whole()? == 1 {
        with_case(&text, true).contains(&with_case(&old, true))
    } else {
        text.contains(&*old)
    };
    Ok(Value::integer(if found { 0 } else { 4 }))
}

fn places(value: &Value) -> Run<usize> {
    Ok(value.whole()?.max(0) as usize)
}

fn rotate(arguments: &[Value], to_the_right: bool) -> Run<Value> {
    let text = arguments[0].text();
    let whole = length(&text).max(1);
    let count = places(&arguments[1])? % whole;
    let head = if to_the_right { whole - count } else { count };
    Ok([after(&text, head), first(&text, head)].concat().into())
}

fn delete_leading(arguments: &[Value]) -> Run<Value> {
    let mask = arguments[1].text();
    Ok(arguments[0].text().trim_start_matches(|letter| first(&mask, 2000).contains(letter)).into())
}

fn delete_trailing(arguments: &[Value]) -> Run<Value> {
    let (text, mask) = (arguments[0].text(), arguments[1].text());
    let kept = text.trim_end_matches(|letter| first(&mask, 2000).contains(letter));
    Ok((spaces(length(&text) - length(kept))? + kept).into())
}

impl Compiler<'_> {
    fn check_text(&self, value: Expression) -> Parsed<Expression> {
        if value.of.is_numeric() {
            return Err(self.wrong(
                "this statement takes only texts, not numbers",
                "Assign the number to a text first.",
            ));
        }
        Ok(value)
    }

    fn text_operand(&mut self) -> Parsed<Expression> {
        self.expression().and_then(|value| self.check_text(value))
    }

    /// A variable that the statement changes, and its value.
    fn changed_text(&mut self) -> Parsed<(Reference, Expression)> {
        let target = self.target(None)?;
        let value = self.check_text(self.value_of(&target)?)?;
        Ok((target, value))
    }

    /// These statements put characters into a field as they are, whatever its type.
    fn store_characters(&mut self, target: &Reference, value: Expression) -> Parsed<()> {
        match target.of {
            Type::Scalar(of) if of.is_numeric() => Err(self.wrong(
                "this statement writes only to texts",
                "Use a variable of type c or string.",
            )),
            Type::Scalar(of @ (Scalar::Numc(_) | Scalar::Date | Scalar::Time)) => {
                let characters = Type::Scalar(Scalar::Char(of.length().unwrap_or(1)));
                self.store(&Reference { of: characters, ..target.clone() }, value)
            }
            _ => self.store(target, value),
        }
    }

    /// Stores a text, and sets the variable at `slot` to `code` if it had to be cut.
    fn store_noting_cut(
        &mut self,
        target: &Reference,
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
                Condition::compare(Relation::GREATER, size, Expression::integer(room)),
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
        let joined = if let Some((number, table)) = table {
            let (total, gap) = (self.temporary(&STRING), self.temporary(&STRING));
            self.clear(&total)?;
            self.clear(&gap)?;
            let (mark, (row, symbol)) = (self.mark(), self.symbol(&table.row));
            let line = keep(self.check_text(self.value_of(&row)?)?);
            self.store(&total, Expression::join(vec![total.cell(0), gap.cell(0), line]))?;
            self.store(&gap, separator)?;
            let mut plan = plain_loop(Purpose::Copy, number, symbol);
            plan.body = self.emitted_since(mark);
            self.emit(Action::Loop(plan));
            total.cell(0)
        } else {
            Expression::join(
                parts
                    .into_iter()
                    .flat_map(|part| [separator.clone(), keep(part)])
                    .skip(1)
                    .collect(),
            )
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
        let (into_table, mut targets) = (self.eat("TABLE"), Vec::new());
        while targets.is_empty() || !(into_table || self.at_end() || self.sees("IN CHARACTER MODE"))
        {
            targets.push(self.target(Some(if into_table { &strings } else { &STRING }))?);
        }
        self.eat("IN CHARACTER MODE");
        let pieces = self.temporary(&strings);
        let table = pieces.place.offset;
        self.emit(Action::Split {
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
            self.remark(
                "SPLIT needs at least two targets",
                "Name a second one, or use INTO TABLE.",
            );
        }
        let blank = self.temporary(&STRING).place;
        for (at, target) in targets.iter().enumerate() {
            self.emit(Action::Insert {
                table,
                row: blank.clone(),
                at: Position::Bulk,
                symbol: None,
            });
            let search = Search { table, by: By::Index(Expression::integer(at + 1)) };
            let piece =
                Reference::new(Place { base: Base::Row(Rc::new(search)), offset: 0 }, STRING);
            self.store_noting_cut(target, piece.cell(0), system::SUBRC, 4)?;
        }
        Ok(())
    }

    /// Fills the table of `SPLIT ... INTO TABLE`.
    fn take_pieces(&mut self, target: &Reference, pieces: Reference) -> Parsed<()> {
        let (table, of) = self.as_table(target)?;
        if of.row.cells() == [Scalar::String] {
            return self.assign(target, Origin::Data(pieces));
        }
        // The loop over the pieces restores sy-subrc, so the code waits in a variable.
        let code = self.temporary(&Type::Scalar(Scalar::Integer));
        self.clear(&code)?;
        self.clear(target)?;
        let (mark, row) = (self.mark(), self.temporary(&of.row));
        let (piece, symbol) = self.symbol(&STRING);
        self.store_noting_cut(&row, piece.cell(0), code.place.offset, 4)?;
        self.emit(Action::Insert { table, row: row.place, at: Position::Bulk, symbol: None });
        let mut plan = plain_loop(Purpose::Copy, pieces.place.offset, symbol);
        plan.body = self.emitted_since(mark);
        self.emit(Action::Loop(plan));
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
            return Err(self.unsupported(&format!("REPLACE with {}", self.word(0))));
        }
        self.eat("SUBSTRING");
        let mut old = self.text_operand()?;
        let (new, target, value);
        let is_obsolete = self.eat("WITH");
        if is_obsolete {
            // The obsolete form keeps trailing blanks.
            (old, new) = (padded(old), padded(self.text_operand()?));
            self.expect("INTO")?;
            (target, value) = self.changed_text()?;
        } else {
            self.expect("IN")?;
            if matches!(self.word(0), "TABLE" | "SECTION") && !self.names_data(0) {
                return Err(self.unsupported(&format!("REPLACE with IN {}", self.word(0))));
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
            let (mut count, mut right, mut circular) = (Expression::integer(1), false, false);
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

    pub fn call(&mut self) -> Parsed<()> {
        let name = self.token(1).filter(|_| self.sees("FUNCTION")).map(|token| token.text.clone());
        let inwards = match name.as_deref() {
            Some("CONVERSION_EXIT_ALPHA_INPUT") => true,
            Some("CONVERSION_EXIT_ALPHA_OUTPUT") => false,
            Some(name) => return Err(self.unsupported(&format!("CALL FUNCTION {}", quoted(name)))),
            None => return Err(self.unsupported(&format!("the statement CALL {}", self.word(0)))),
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
