//! Logical expressions, and the `WHERE` conditions of internal tables and of `SELECT`.
//!
//! `OR` binds less tightly than `AND`, and that less than `NOT`. In a `WHERE` condition the left
//! side of each comparison is a component of a row, the [`Subject`], and not a variable.

use super::compiler::Compiler;
use super::data_object::{DataObject, Subject, TableHandle, padded, slice};
use super::expressions::operator;
use super::templates::formatted;
use crate::language::evaluator::tree::{
    Base, Expression, Pattern, Predicate, RangeRules, Relation, SearchKey, TreeNode,
};
use crate::language::evaluator::{Scalar, Type};
use crate::language::expected::Expected;
use crate::language::problem::Parsed;
use crate::message;

/// The equalities that a whole `WHERE` condition implies, as far as a search by value finds the
/// same rows.
pub fn equalities(condition: &Predicate, row: &DataObject, key: &mut SearchKey) {
    match condition {
        Predicate::All(parts) => parts.iter().for_each(|part| equalities(part, row, key)),
        Predicate::Compare(Relation::EQUAL, as_numbers, operands) => {
            let [Expression { of, node: TreeNode::Read(place) }, value] = &**operands else {
                return;
            };
            let cell = place.offset - row.place.offset;
            // A value that the conversion changes equals no row, which the condition itself then
            // finds.
            let value = if *as_numbers { value.clone().converted(*of) } else { value.clone() };
            let may_fail = matches!(value.node, TreeNode::Convert(_)) && of.is_numeric();
            let has_one_spelling = !*as_numbers || of.is_numeric() || matches!(of, Scalar::Numc(_));
            if has_one_spelling && !may_fail && !key.cells.contains(&cell) {
                key.cells.push(cell);
                key.values.push(value);
            }
        }
        _ => {}
    }
}

/// The comparison of texts that a word names, and whether the word negates it.
fn pattern(word: &str, left: Scalar) -> Option<(Pattern, bool)> {
    let wildcards = Pattern::Wildcards { fixed_length: left != Scalar::String };
    Some(match word {
        "CO" | "CN" => (Pattern::Only, word == "CN"),
        "CA" | "NA" => (Pattern::Any, word == "NA"),
        "CS" | "NS" => (Pattern::Substring, word == "NS"),
        "CP" | "NP" => (wildcards, word == "NP"),
        _ => return None,
    })
}

impl Compiler<'_> {
    pub fn condition(&mut self) -> Parsed<Predicate> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.eat("OR") {
            let mut parts = vec![self.simple_condition()?];
            while self.eat("AND") {
                parts.push(self.simple_condition()?);
            }
            alternatives.push(if parts.len() == 1 {
                parts.remove(0)
            } else {
                Predicate::All(parts)
            });
        }
        Ok(if alternatives.len() == 1 {
            alternatives.remove(0)
        } else {
            Predicate::Any(alternatives)
        })
    }

    fn simple_condition(&mut self) -> Parsed<Predicate> {
        self.deeper()?;
        let condition = if self.eat("NOT") {
            self.simple_condition()?.negated_if(true)
        } else if self.sees("(") && !self.brackets_hold_a_value() {
            if self.token(1).is_some_and(|token| token.touches) && self.word(2) == ")" {
                return Err(self.unsupported(message!(AbapUnsupportedDynamicCondition)));
            }
            self.at += 1;
            self.check_blank_follows();
            let inner = self.condition()?;
            self.expect(")").map(|()| inner)?
        } else if let Some(subject) = self.subject.take() {
            self.row_comparison(subject)?
        } else {
            self.predicate()?
        };
        self.depth -= 1;
        Ok(condition)
    }

    /// Whether an operator follows the bracket that closes the next one.
    fn brackets_hold_a_value(&self) -> bool {
        let next = self.closing_bracket(0).map_or("", |close| self.word(close + 1));
        operator(next).is_some()
            || Relation::named(next).is_some()
            || matches!(next, "BETWEEN" | "NOT" | "IN" | "IS" | "&&")
    }

    /// A condition outside `WHERE` that has no `NOT`, `AND` or `OR` at its top.
    fn predicate(&mut self) -> Parsed<Predicate> {
        if self.eat("LINE_EXISTS (") {
            let Base::Row(search) = self.reference()?.place.base else {
                return Err(self.expected(Expected::Word("[")));
            };
            return self.expect(")").map(|()| Predicate::Exists(search));
        }
        if self.word(1) == "IS"
            && (self.word(2) == "ASSIGNED" || self.word(3) == "ASSIGNED" && self.word(2) == "NOT")
        {
            let symbol = self.symbol_target(None)?;
            let negate = self.eat("IS NOT");
            self.eat("IS");
            return self
                .expect("ASSIGNED")
                .map(|()| Predicate::Assigned(symbol).negated_if(negate));
        }
        match self.composite()? {
            Some(data) => self.composite_comparison(&data),
            None => self.expression().and_then(|left| self.comparison(left, &mut Self::expression)),
        }
    }

    /// What follows a whole structure or table: `IS INITIAL`, or a comparison cell by cell.
    fn composite_comparison(&mut self, data: &DataObject) -> Parsed<Predicate> {
        let cells = 0..data.of.cells().len();
        let negate = self.eat("IS NOT INITIAL");
        if negate || self.eat("IS INITIAL") {
            let lines = Expression::lines(data.place.offset);
            let parts = if cells.is_empty() {
                vec![lines]
            } else {
                cells.map(|cell| data.cell(cell)).collect()
            };
            return Ok(Predicate::All(parts.into_iter().map(Predicate::is_initial).collect())
                .negated_if(negate));
        }
        let negate = self.eat("<>") || self.eat("NE");
        if (negate || self.eat("=") || self.eat("EQ"))
            && let Some(other) = self
                .composite()?
                .filter(|other| !cells.is_empty() && other.of.cells() == data.of.cells())
        {
            let equal = |cell| {
                Predicate::Compare(
                    Relation::EQUAL,
                    false,
                    Box::new([data.cell(cell), other.cell(cell)]),
                )
            };
            return Ok(Predicate::All(cells.map(equal).collect()).negated_if(negate));
        }
        Err(self.unsupported(message!(AbapUnsupportedCompositeComparison)))
    }

    /// A comparison in a `WHERE` condition. The subject is set aside, except for `FOR ALL ENTRIES`.
    fn row_comparison(&mut self, mut subject: Subject) -> Parsed<Predicate> {
        let (cell, of) = if subject.is_database {
            self.column(&subject.row.of)?
        } else {
            self.row_component(&subject.row.of)?
        };
        let Type::Scalar(scalar) = of else {
            return Err(self.unsupported(message!(AbapUnsupportedStructureInWhere)));
        };
        subject.cells.push(cell);
        let whole = subject.row.cell(cell);
        let part = self.part(&of)?;
        let left = if part.is_empty() { whole } else { slice(whole, &part) };
        if !subject.is_database {
            // ABAP reads the operands once, before the first row.
            let of = left.of;
            let condition = self.comparison(left, &mut |compiler| {
                let mut value = compiler.expression_for(Some(of))?;
                value.calculate_with(of);
                Ok(compiler.frozen(value))
            });
            self.subject = Some(subject);
            return condition;
        }
        self.subject = Some(subject);
        self.column_comparison(left, scalar)
    }

    /// What follows a column in the condition of `SELECT`, where SQL's operators apply.
    fn column_comparison(&mut self, column: Expression, of: Scalar) -> Parsed<Predicate> {
        let mut value = |compiler: &mut Self| {
            if compiler.sees("( SELECT") || compiler.sees("SELECT") {
                return Err(compiler.unsupported(message!(AbapUnsupportedSubquery)));
            }
            compiler.value_for_column(of)
        };
        let negate = (self.sees("NOT LIKE") || self.sees("NOT IN (")) && self.eat("NOT");
        let condition = if self.eat("LIKE") {
            Predicate::Matches(Pattern::Like, Box::new([column, self.host_value()?]))
        } else if self.eat("IN (") {
            let mut alternatives = Vec::new();
            while alternatives.is_empty() || self.eat(",") {
                alternatives.push(Predicate::compare(
                    Relation::EQUAL,
                    column.clone(),
                    value(self)?,
                ));
            }
            self.expect(")").map(|()| Predicate::Any(alternatives))?
        } else if self.eat("IS NULL") {
            // No stored value is null, so this never holds.
            Predicate::Any(Vec::new())
        } else if self.eat("IS NOT NULL") {
            Predicate::All(Vec::new())
        } else if self.sees("IN") || self.sees("NOT IN") {
            let negate = self.eat("NOT");
            self.at += 1;
            self.host_variable_mark();
            self.ranges(column, self.sql_syntax.range_rules())?.negated_if(negate)
        } else if pattern(self.word(0), of).is_some() {
            self.remark_at(
                self.at,
                message!(AbapSelectLacksOperator { operator: self.word(0) }),
                message!(AbapSelectLacksOperatorHint),
            );
            self.comparison(column, &mut Self::host_value)?
        } else {
            self.comparison(column, &mut value)?
        };
        Ok(condition.negated_if(negate))
    }

    /// A literal or variable in the condition of `SELECT`.
    pub fn host_value(&mut self) -> Parsed<Expression> {
        self.host_variable_mark();
        if self.word(0).contains('~') {
            return Err(self.unsupported(message!(AbapUnsupportedColumnComparison)));
        }
        let tested = |compiler: &Self| compiler.subject.as_ref().map(|subject| subject.cells.len());
        let before = tested(self);
        let value = self.operand()?;
        if tested(self) != before {
            return Err(self.wrong(
                message!(AbapConditionWithinSelect),
                message!(AbapConditionWithinSelectHint),
            ));
        }
        Ok(value)
    }

    /// What follows the left operand. `right` reads an operand.
    fn comparison(
        &mut self,
        left: Expression,
        right: &mut dyn FnMut(&mut Self) -> Parsed<Expression>,
    ) -> Parsed<Predicate> {
        if let Some(relation) = Relation::named(self.word(0)) {
            self.at += 1;
            if matches!(self.tokens[self.at - 1].word(), "><" | "=<" | "=>") && self.is_in_class() {
                self.remark(message!(AbapObsoleteOperator), message!(AbapObsoleteOperatorHint));
            }
            return right(self).and_then(|right| self.compared(relation, left, right));
        }
        if let Some((pattern, negate)) = pattern(self.word(0), left.of) {
            self.at += 1;
            let other = right(self)?;
            self.check_is_text(&left);
            let other =
                if matches!(pattern, Pattern::Only | Pattern::Any) { padded(other) } else { other };
            return Ok(
                Predicate::Matches(pattern, Box::new([padded(left), other])).negated_if(negate)
            );
        }
        let negate = self.eat("IS NOT INITIAL");
        if negate || self.eat("IS INITIAL") {
            return Ok(Predicate::is_initial(left).negated_if(negate));
        }
        let negate = self.eat("NOT");
        if self.eat("BETWEEN") {
            // The operand is copied, and copies of copies must not multiply.
            self.operators += if matches!(left.node, TreeNode::Read(_)) { 0 } else { 25 };
            let low =
                right(self).and_then(|low| self.compared(Relation::AT_LEAST, left.clone(), low))?;
            self.expect("AND")?;
            let high = right(self).and_then(|high| self.compared(Relation::AT_MOST, left, high))?;
            return Ok(Predicate::All(vec![low, high]).negated_if(negate));
        }
        if !self.eat("IN") {
            return Err(self.expected(Expected::Comparison));
        }
        Ok(self.ranges(left, RangeRules::Abap)?.negated_if(negate))
    }

    fn compared(
        &mut self,
        relation: Relation,
        left: Expression,
        right: Expression,
    ) -> Parsed<Predicate> {
        let operands = [&left, &right];
        if left.of.clashes_with(right.of) {
            return Err(
                self.wrong(message!(AbapDateComparedWithTime), message!(AbapCheckNamesHint))
            );
        }
        if operands.iter().any(|one| one.is_calculation())
            && operands.iter().any(|one| !one.of.is_numeric())
        {
            self.remark(
                message!(AbapCalculationComparedWithText),
                message!(AbapCalculationComparedWithTextHint),
            );
        } else if operands.iter().any(|one| matches!(one.node, TreeNode::Join(_))) {
            // Beside a template or &&, any other operand counts as the text that a template makes
            // of it.
            let [left, right] = [left, right].map(|operand| match operand.of {
                Scalar::String | Scalar::Char(_) => operand,
                _ => Expression::join(vec![formatted(operand)]),
            });
            return Ok(Predicate::compare(relation, left, right));
        }
        Ok(Predicate::compare(relation, left, right))
    }

    /// The ranges table after `IN`.
    fn ranges(&mut self, left: Expression, rules: RangeRules) -> Parsed<Predicate> {
        let TableHandle { number, of: table } = self.table()?;
        match table.row.cells() {
            [Scalar::Char(1), Scalar::Char(2), low, high] if low == high => {
                Ok(Predicate::Within(Box::new(left), number, rules))
            }
            _ => Err(self.wrong(message!(AbapInNeedsRanges), message!(AbapInNeedsRangesHint))),
        }
    }
}
