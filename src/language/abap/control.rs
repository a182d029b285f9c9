//! Blocks, branches, loops and exceptions, and the choice of what reads each statement.
//!
//! A block reads statements until the next one begins with a word that ends it, or that ends a
//! block around it. So a missing `ENDIF` is reported once, and does not swallow the `ENDLOOP` after
//! it.

use super::compiler::{Compiler, TableLoop, follow_up};
use super::exceptions::caught_by;
use crate::language::Source;
use crate::language::evaluator::tree::{
    Branch, Expression, Flow, Instruction, Operator, Predicate, Statement, StatementBlock, TreeNode,
};
use crate::language::evaluator::{ExceptionCause, Scalar, Type};
use crate::language::expected::Expected;
use crate::language::problem::{Flaw, Parsed, flaw};
use crate::message;

const MAX_BLOCK_DEPTH: usize = 40;

const DECLARATIONS: [&str; 5] = ["DATA", "CLASS-DATA", "STATICS", "CONSTANTS", "TYPES"];

impl Compiler<'_> {
    /// The keyword of the statement after the current one. An assignment has none.
    fn next_word(&self) -> &str {
        self.pending
            .last()
            .filter(|next| next.get(1).is_none_or(|second| second.word() != "="))
            .map_or("", |next| next[0].word())
    }

    /// Reads statements up to one that ends this block or one around it.
    pub fn block(&mut self, ends: &'static [&'static str]) -> StatementBlock {
        if self.open.len() > MAX_BLOCK_DEPTH {
            self.flaws.push(*self.wrong(
                message!(AbapBlocksTooDeep { blocks: MAX_BLOCK_DEPTH }),
                message!(AbapFlattenHint),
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
        let opening = self.tokens[0].clone();
        let line = self.line();
        let cost = self.cost();

        // ABAP reserves no words, so `loop = 1` is an assignment.
        let keyword = if self.is_assignment() { "" } else { opening.word() };
        let is_declaration = DECLARATIONS.contains(&keyword)
            || matches!(keyword, "FIELD-SYMBOLS" | "TYPE-POOLS" | "TABLES");
        if self.source == Source::Global && !is_declaration && self.flaws.is_empty() {
            self.flaws.push(*flaw(
                opening.span.clone(),
                message!(AbapGlobalPartRuns),
                message!(AbapGlobalPartRunsHint),
            ));
        }
        self.at = usize::from(!keyword.is_empty());

        // A block reads its own head and body, even where the head has a flaw.
        let (instruction, closing) = match keyword {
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
                message!(AbapBlockUnclosed { keyword, closing }),
                message!(AbapBlockUnclosedHint),
            ));
        }
        self.body.block.extend(instruction.map(|instruction| Statement {
            line,
            cost,
            instruction,
        }));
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
            "SELECT" => self.select().map(|select| self.emit(Instruction::Select(select))),
            "CHECK" | "CONTINUE" | "EXIT" | "RETURN" => self.leave(keyword),
            "RAISE" => self.raise(),
            "WRITE" if self.source == Source::Program => self.write(),
            "ENDMETHOD" if !self.pending.is_empty() => {
                self.pending.clear();
                Err(self.wrong(
                    message!(AbapUnsupportedFurtherMethod),
                    message!(AbapUnsupportedFurtherMethodHint),
                ))
            }
            "METHOD" if self.tokens.iter().any(|token| token.word() == "DATABASE") => {
                self.pending.clear();
                Err(self.wrong(message!(AbapUnsupportedSqlScript), message!(AbapSeeManual)))
            }
            "METHOD" | "ENDMETHOD" | "BREAK-POINT" | "BREAK" | "TYPE-POOLS" | "TABLES" => {
                self.check_place_of(keyword);
                self.skip_statement();
                Ok(())
            }
            _ => Err(self.refuse_statement(keyword)),
        }
    }

    /// Says why a statement that begins with this word cannot be read.
    fn refuse_statement(&mut self, keyword: &str) -> Box<Flaw> {
        self.at = 0;
        let span = self.span_at(0);
        match keyword {
            "ENDIF" | "ELSE" | "ELSEIF" | "ENDCASE" | "WHEN" | "ENDDO" | "ENDWHILE" | "ENDLOOP"
            | "ENDTRY" | "CATCH" | "ENDSELECT" => {
                flaw(span, message!(AbapBlockUnopened { keyword }), message!(AbapBlockUnopenedHint))
            }
            "ENDAT" | "ENDFORM" | "ENDCLASS" | "ENDON" if !self.flaws.is_empty() => follow_up(),
            _ if keyword.contains('=') && !keyword.contains("=>") || self.names_data(0) => {
                flaw(span, message!(AbapNoStatement), message!(AbapNoStatementHint))
            }
            _ => self.unsupported(message!(AbapUnsupportedStatement { keyword })),
        }
    }

    /// Ends the statement that has the condition, and reads the body.
    fn branch(
        &mut self,
        condition: Parsed<Predicate>,
        ends: &'static [&'static str],
    ) -> Option<Branch> {
        let line = self.line();
        let cost = self.cost();
        let condition = self.checked(condition);
        let body = self.block(ends);
        Some(Branch { line, cost, condition: condition?, body })
    }

    fn if_block(&mut self) -> Option<Instruction> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.enter("ELSEIF") {
            let condition = self.condition();
            branches.push(self.branch(condition, &["ELSEIF", "ELSE", "ENDIF"]));
        }
        if self.enter("ELSE") {
            branches.push(self.branch(Ok(Predicate::All(Vec::new())), &["ENDIF"]));
        }
        Some(Instruction::Branch(branches.into_iter().collect::<Option<_>>()?))
    }

    fn case_block(&mut self) -> Option<Instruction> {
        let subject = self.expression().map(|subject| self.frozen(subject));
        let subject = self.checked(subject).unwrap_or_else(|| Expression::string(""));
        if !self.block(&["WHEN", "ENDCASE"]).is_empty() {
            self.flaws.push(
                *self.wrong(
                    message!(AbapStatementBeforeWhen),
                    message!(AbapStatementBeforeWhenHint),
                ),
            );
        }
        let mut branches = Vec::new();
        let mut has_others = false;
        while self.enter("WHEN") {
            if has_others {
                self.remark(message!(AbapWhenAfterOthers), message!(AbapWhenAfterOthersHint));
            }
            let condition = if self.eat("OTHERS") {
                has_others = true;
                Ok(Predicate::All(Vec::new()))
            } else {
                self.alternatives(&subject)
            };
            branches.push(self.branch(condition, &["WHEN", "ENDCASE"]));
        }
        Some(Instruction::Branch(branches.into_iter().collect::<Option<_>>()?))
    }

    fn loop_body(&mut self, ends: &'static [&'static str]) -> StatementBlock {
        self.loops += 1;
        let body = self.block(ends);
        self.loops -= 1;
        body
    }

    fn do_block(&mut self) -> Option<Instruction> {
        let times = if self.at_end() {
            Ok(None)
        } else {
            self.integer().and_then(|times| self.expect("TIMES").map(|()| Some(times)))
        };
        let times = self.checked(times);
        let body = self.loop_body(&["ENDDO"]);
        Some(Instruction::Do(times?, body))
    }

    fn while_block(&mut self) -> Option<Instruction> {
        let condition = self.condition();
        let condition = self.checked(condition);
        let body = self.loop_body(&["ENDWHILE"]);
        Some(Instruction::While(condition?, body))
    }

    fn loop_block(&mut self) -> Option<Instruction> {
        let plan = self.loop_head();
        let plan = self.checked(plan);
        let outer_loops = self.table_loops.len();
        self.table_loops
            .extend(plan.iter().map(|plan| TableLoop { table: plan.table, symbol: plan.symbol }));
        let body = self.loop_body(&["ENDLOOP"]);
        self.table_loops.truncate(outer_loops);
        let mut plan = plan?;
        plan.body.extend(body);
        Some(Instruction::Loop(plan))
    }

    fn select_block(&mut self) -> Option<Instruction> {
        let select = self.select();
        let select = self.checked(select);
        let body = self.loop_body(&["ENDSELECT"]);
        let mut select = select?;
        select.body.extend(body);
        Some(Instruction::Select(select))
    }

    fn try_block(&mut self) -> Option<Instruction> {
        self.checked(Ok(()));
        let body = self.block(&["CATCH", "ENDTRY"]);
        let mut handlers = Vec::new();
        let mut caught_earlier = Vec::new();
        while self.enter("CATCH") {
            let mut causes = Vec::new();
            while let Some(more) = caught_by(self.word(0)) {
                let covers_it = |earlier: &Vec<ExceptionCause>| {
                    earlier.len() > more.len() && earlier.contains(&more[0])
                };
                if caught_earlier.iter().any(covers_it) {
                    self.remark_at(
                        self.at,
                        message!(AbapCatchUnreachable),
                        message!(AbapCatchUnreachableHint),
                    );
                }
                causes.extend(&more);
                caught_earlier.push(more);
                self.at += 1;
            }
            let outcome = match self.word(0) {
                "INTO" => Err(self.unsupported(message!(AbapUnsupportedCatchInto))),
                "" if !causes.is_empty() => Ok(()),
                class => Err(self.unsupported(message!(AbapUnsupportedExceptionClass { class }))),
            };
            self.checked(outcome);
            handlers.push((causes, self.block(&["CATCH", "ENDTRY"])));
        }
        Some(Instruction::Try(body, handlers))
    }

    /// `CHECK`, `CONTINUE`, `EXIT` or `RETURN`. Outside a loop, `CHECK` and `EXIT` leave the
    /// routine.
    fn leave(&mut self, keyword: &str) -> Parsed<()> {
        let flow = match (keyword, self.loops) {
            ("CONTINUE", 0) => {
                return Err(self.wrong(
                    message!(AbapContinueOutsideLoop),
                    message!(AbapContinueOutsideLoopHint),
                ));
            }
            ("RETURN", _) | (_, 0) => Flow::Return,
            ("EXIT", _) => Flow::Exit,
            _ => Flow::Continue,
        };
        let condition = if keyword == "CHECK" { Some(self.condition()?) } else { None };
        let mark = self.mark();
        self.emit(Instruction::Leave(flow));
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
        let class = self.take_word(Expected::ExceptionClass)?;
        let cause = match &*class {
            "CX_RSROUT_SKIP_RECORD" => ExceptionCause::SkipRecord,
            "CX_RSROUT_SKIP_VAL" => ExceptionCause::SkipValue,
            "CX_RSROUT_ABORT" => ExceptionCause::Abort,
            "CX_RSBK_ERRORCOUNT" => ExceptionCause::SkipAsError,
            other => {
                return Err(self.wrong(
                    message!(AbapUnsupportedRaise { class: other }),
                    message!(AbapSeeManual),
                ));
            }
        };
        let skips = matches!(cause, ExceptionCause::SkipRecord | ExceptionCause::SkipValue);
        if skips && matches!(self.source, Source::Start | Source::End | Source::Expert) {
            return Err(self.wrong(
                message!(AbapSkipInPackageRoutine),
                message!(AbapSkipInPackageRoutineHint),
            ));
        }
        if is_new {
            self.expect("( )")?;
        }

        // Raising is an expression in the tree, so it needs a place to be assigned to.
        let message = message!(ExceptionWasRaised { class: &class });
        let nowhere = self.temporary(&Type::Scalar(Scalar::Integer));
        self.store(&nowhere, Expression::new(Scalar::Integer, TreeNode::Raise(cause, message)))
    }

    fn write(&mut self) -> Parsed<()> {
        let new_line = self.eat("/");
        let text = self.expression()?;
        self.emit(Instruction::Write { new_line, text });
        Ok(())
    }
}
