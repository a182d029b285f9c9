//! Blocks, branches, loops and exceptions, and the choice of what reads each statement.

use super::compiler::{Compiler, TableLoop, follow_up};
use super::cursor::SEE_MANUAL;
use super::exceptions::caught_by;
use crate::data::words::quoted;
use crate::language::Source;
use crate::language::evaluator::tree::{
    Action, Block, Branch, Condition, Expression, Flow, Node, Operator, Statement,
};
use crate::language::evaluator::{Cause, Scalar, Type};
use crate::language::problem::{Parsed, flaw};

const MAX_BLOCK_DEPTH: usize = 40;

const DECLARATIONS: [&str; 5] = ["DATA", "CLASS-DATA", "STATICS", "CONSTANTS", "TYPES"];

impl Compiler<'_> {
    fn next_word(&self) -> &str {
        self.pending
            .last()
            .filter(|next| next.get(1).is_none_or(|second| second.word() != "="))
            .map_or("", |next| next[0].word())
    }

    /// Reads statements up to one that ends this block or one around it.
    pub fn block(&mut self, ends: &'static [&'static str]) -> Block {
        if self.open.len() > MAX_BLOCK_DEPTH {
            self.flaws.push(*self.wrong(
                &format!("more than {MAX_BLOCK_DEPTH} blocks lie within each other"),
                "Flatten them.",
            ));
            self.pending.clear();
        }
        let outer = std::mem::take(&mut self.body.block);
        self.open.push(ends);
        while !self.open.iter().any(|ends| ends.contains(&self.next_word())) && self.advance() {
            self.statement();
        }
        self.open.pop();
        std::mem::replace(&mut self.body.block, outer)
    }

    /// Moves into the next statement if it begins with this word.
    fn enter(&mut self, word: &str) -> bool {
        self.next_word() == word && self.advance() && self.eat(word)
    }

    fn statement(&mut self) {
        let (opening, line, cost) = (self.tokens[0].clone(), self.line(), self.cost());
        let keyword = if self.is_assignment() { "" } else { opening.word() };
        let is_declaration = DECLARATIONS.contains(&keyword)
            || matches!(keyword, "FIELD-SYMBOLS" | "TYPE-POOLS" | "TABLES");
        if self.source == Source::Global && !is_declaration && self.flaws.is_empty() {
            let hint = "Move the statement into the start routine.";
            self.flaws.push(*flaw(opening.span.clone(), "the global part may only declare", hint));
        }
        self.at = usize::from(!keyword.is_empty());
        let (action, closing) = match keyword {
            "IF" => (self.if_block(), "ENDIF"),
            "CASE" => (self.case_block(), "ENDCASE"),
            "DO" => (self.do_block(), "ENDDO"),
            "WHILE" => (self.while_block(), "ENDWHILE"),
            "LOOP" => (self.loop_block(), "ENDLOOP"),
            "TRY" => (self.try_block(), "ENDTRY"),
            "SELECT" if self.is_select_loop() => (self.select_block(), "ENDSELECT"),
            _ => {
                let result = self.simple_statement(keyword);
                self.checked(result);
                return;
            }
        };
        if self.enter(closing) {
            self.checked(Ok(()));
        } else {
            self.flaws.push(*flaw(
                opening.span.clone(),
                &format!("{keyword} has no {closing}"),
                "Close the block.",
            ));
        }
        self.body.block.extend(action.map(|action| Statement { line, cost, action }));
    }

    fn simple_statement(&mut self, keyword: &str) -> Parsed<()> {
        match keyword {
            "" | "COMPUTE" => self.assignment(),
            _ if DECLARATIONS.contains(&keyword) => self.declaration(keyword),
            "FIELD-SYMBOLS" => self.field_symbol(),
            "MOVE" => self.move_to(),
            "MOVE-CORRESPONDING" => self.move_corresponding(),
            "ADD" => self.calculation_statement(Operator::Add, "TO"),
            "SUBTRACT" => self.calculation_statement(Operator::Subtract, "FROM"),
            "MULTIPLY" => self.calculation_statement(Operator::Multiply, "BY"),
            "DIVIDE" => self.calculation_statement(Operator::Divide, "BY"),
            "CLEAR" | "REFRESH" | "FREE" => self.clear_statement(keyword),
            "ASSIGN" => self.assign_symbol(),
            "UNASSIGN" => self.unassign_symbol(),
            "READ" => self.read_table(),
            "APPEND" => self.add_rows("TO"),
            "INSERT" => self.add_rows("INTO"),
            "COLLECT" => self.collect(),
            "MODIFY" => self.modify(),
            "DELETE" => self.delete(),
            "SORT" => self.sort(),
            "DESCRIBE" => self.describe(),
            "CONCATENATE" => self.concatenate(),
            "SPLIT" => self.split(),
            "CONDENSE" => self.condense(),
            "TRANSLATE" => self.translate(),
            "REPLACE" => self.replace(),
            "SHIFT" => self.shift(),
            "CALL" => self.call(),
            "SELECT" => self.select().map(|select| self.emit(Action::Select(select))),
            "CHECK" | "CONTINUE" | "EXIT" | "RETURN" => self.leave(keyword),
            "RAISE" => self.raise(),
            "WRITE" if self.source == Source::Program => self.write(),
            "ENDMETHOD" if !self.pending.is_empty() => {
                self.pending.clear();
                Err(self.wrong(
                    "a further method or statement after ENDMETHOD is not supported",
                    "Paste one method only.",
                ))
            }
            "METHOD" if self.tokens.iter().any(|token| token.word() == "DATABASE") => {
                self.pending.clear();
                Err(self.wrong("a routine in SQLScript is not supported", SEE_MANUAL))
            }
            "METHOD" | "ENDMETHOD" | "BREAK-POINT" | "BREAK" | "TYPE-POOLS" | "TABLES" => {
                self.check_place_of(keyword);
                self.skip_statement();
                Ok(())
            }
            _ => {
                self.at = 0;
                Err(match keyword {
                    "ENDIF" | "ELSE" | "ELSEIF" | "ENDCASE" | "WHEN" | "ENDDO" | "ENDWHILE"
                    | "ENDLOOP" | "ENDTRY" | "CATCH" | "ENDSELECT" => flaw(
                        self.tokens[0].span.clone(),
                        &format!("{keyword} belongs to no open block"),
                        "Remove it, or open the block.",
                    ),
                    "ENDAT" | "ENDFORM" | "ENDCLASS" | "ENDON" if !self.flaws.is_empty() => {
                        follow_up()
                    }
                    _ if keyword.contains('=') && !keyword.contains("=>") || self.names_data(0) => {
                        flaw(
                            self.tokens[0].span.clone(),
                            "this is not a statement",
                            "An assignment has blanks around its =.",
                        )
                    }
                    _ => self.unsupported(&format!("the statement {}", quoted(keyword))),
                })
            }
        }
    }

    fn branch(
        &mut self,
        condition: Parsed<Condition>,
        ends: &'static [&'static str],
    ) -> Option<Branch> {
        let (line, cost, condition) = (self.line(), self.cost(), self.checked(condition));
        let body = self.block(ends);
        Some(Branch { line, cost, condition: condition?, body })
    }

    fn if_block(&mut self) -> Option<Action> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.enter("ELSEIF") {
            let condition = self.condition();
            branches.push(self.branch(condition, &["ELSEIF", "ELSE", "ENDIF"]));
        }
        if self.enter("ELSE") {
            branches.push(self.branch(Ok(Condition::All(Vec::new())), &["ENDIF"]));
        }
        Some(Action::Branch(branches.into_iter().collect::<Option<_>>()?))
    }

    fn case_block(&mut self) -> Option<Action> {
        let subject = self.expression().map(|subject| self.frozen(subject));
        let subject = self.checked(subject).unwrap_or_else(|| Expression::string(""));
        if !self.block(&["WHEN", "ENDCASE"]).is_empty() {
            self.flaws
                .push(*self.wrong("a statement lies between CASE and its first WHEN", "Move it."));
        }
        let mut branches = Vec::new();
        let mut has_others = false;
        while self.enter("WHEN") {
            if has_others {
                self.remark(
                    "WHEN follows WHEN OTHERS and is never reached",
                    "Move WHEN OTHERS to the end.",
                );
            }
            let condition = if self.eat("OTHERS") {
                has_others = true;
                Ok(Condition::All(Vec::new()))
            } else {
                self.alternatives(&subject)
            };
            branches.push(self.branch(condition, &["WHEN", "ENDCASE"]));
        }
        Some(Action::Branch(branches.into_iter().collect::<Option<_>>()?))
    }

    fn loop_body(&mut self, ends: &'static [&'static str]) -> Block {
        self.loops += 1;
        let body = self.block(ends);
        self.loops -= 1;
        body
    }

    fn do_block(&mut self) -> Option<Action> {
        let times = if self.at_end() {
            Ok(None)
        } else {
            self.integer().and_then(|times| self.expect("TIMES").map(|()| Some(times)))
        };
        let (times, body) = (self.checked(times), self.loop_body(&["ENDDO"]));
        Some(Action::Do(times?, body))
    }

    fn while_block(&mut self) -> Option<Action> {
        let condition = self.condition();
        let (condition, body) = (self.checked(condition), self.loop_body(&["ENDWHILE"]));
        Some(Action::While(condition?, body))
    }

    fn loop_block(&mut self) -> Option<Action> {
        let plan = self.loop_head();
        let plan = self.checked(plan);
        let outer_loops = self.table_loops.len();
        self.table_loops
            .extend(plan.iter().map(|plan| TableLoop { table: plan.table, symbol: plan.symbol }));
        let body = self.loop_body(&["ENDLOOP"]);
        self.table_loops.truncate(outer_loops);
        let mut plan = plan?;
        plan.body.extend(body);
        Some(Action::Loop(plan))
    }

    fn select_block(&mut self) -> Option<Action> {
        let select = self.select();
        let (select, body) = (self.checked(select), self.loop_body(&["ENDSELECT"]));
        let mut select = select?;
        select.body.extend(body);
        Some(Action::Select(select))
    }

    fn try_block(&mut self) -> Option<Action> {
        self.checked(Ok(()));
        let (body, mut handlers) = (self.block(&["CATCH", "ENDTRY"]), Vec::new());
        let mut caught_earlier = Vec::new();
        while self.enter("CATCH") {
            let mut causes = Vec::new();
            while let Some(more) = caught_by(self.word(0)) {
                if caught_earlier.iter().any(|earlier: &Vec<Cause>| {
                    earlier.len() > more.len() && earlier.contains(&more[0])
                }) {
                    self.remark_at(
                        self.at,
                        "a more general class is caught before this one",
                        "Catch this one first.",
                    );
                }
                causes.extend(&more);
                caught_earlier.push(more);
                self.at += 1;
            }
            let outcome = match self.word(0) {
                "INTO" => Err(self.unsupported("CATCH with INTO")),
                "" if !causes.is_empty() => Ok(()),
                class => Err(self.unsupported(&format!("the exception class {}", quoted(class)))),
            };
            self.checked(outcome);
            handlers.push((causes, self.block(&["CATCH", "ENDTRY"])));
        }
        Some(Action::Try(body, handlers))
    }

    fn leave(&mut self, keyword: &str) -> Parsed<()> {
        let flow = match (keyword, self.loops) {
            ("CONTINUE", 0) => {
                return Err(self
                    .wrong("CONTINUE lies outside any loop", "Use RETURN to leave the routine."));
            }
            ("RETURN", _) | (_, 0) => Flow::Return,
            ("EXIT", _) => Flow::Exit,
            _ => Flow::Continue,
        };
        let condition = if keyword == "CHECK" { Some(self.condition()?) } else { None };
        let mark = self.mark();
        self.emit(Action::Leave(flow));
        if let Some(condition) = condition {
            let then = self.emitted_since(mark);
            self.emit_if(condition.negated_if(true), then);
        }
        Ok(())
    }

    fn raise(&mut self) -> Parsed<()> {
        let is_new = self.eat("EXCEPTION NEW");
        if !is_new {
            self.expect("EXCEPTION TYPE")?;
        }
        let (cause, message) = match &*self.take_word("an exception class")? {
            "CX_RSROUT_SKIP_RECORD" => (Cause::SkipRecord, "CX_RSROUT_SKIP_RECORD was raised"),
            "CX_RSROUT_SKIP_VAL" => (Cause::SkipValue, "CX_RSROUT_SKIP_VAL was raised"),
            "CX_RSROUT_ABORT" => (Cause::Abort, "CX_RSROUT_ABORT was raised"),
            "CX_RSBK_ERRORCOUNT" => (Cause::SkipAsError, "CX_RSBK_ERRORCOUNT was raised"),
            other => {
                return Err(
                    self.wrong(&format!("raising {} is not supported", quoted(other)), SEE_MANUAL)
                );
            }
        };
        let skips = matches!(cause, Cause::SkipRecord | Cause::SkipValue);
        if skips && matches!(self.source, Source::Start | Source::End | Source::Expert) {
            return Err(self.wrong(
                "only a field routine can skip",
                "Delete the row from the package, or raise CX_RSROUT_ABORT.",
            ));
        }
        if is_new {
            self.expect("( )")?;
        }
        let nowhere = self.temporary(&Type::Scalar(Scalar::Integer));
        self.store(&nowhere, Expression::new(Scalar::Integer, Node::Raise(cause, message)))
    }

    fn write(&mut self) -> Parsed<()> {
        let new_line = self.eat("/");
        let text = self.expression()?;
        self.emit(Action::Write { new_line, text });
        Ok(())
    }
}
