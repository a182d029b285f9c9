//! Reads the name of a data object.
//!
//! In `rows[ 1 ]-name+2(3)` there is a variable, a table expression, a component, and an offset
//! with a length. Each step narrows the place in memory and its type.

use std::rc::Rc;

use super::compiler::{Compiler, Entity, follow_up};
use super::data_object::{DataObject, TableHandle, padded, slice, text_length};
use super::dictionary::system_field;
use super::lexer::{is_keyword, is_number};
use crate::language::evaluator::tree::{Base, Expression, MemoryPlace, TableSearch, TreeNode};
use crate::language::evaluator::{Scalar, Type};
use crate::language::expected::Expected;
use crate::language::problem::{Flaw, Parsed, suggest};
use crate::message;

/// Naming a structure can put a node for each of its cells into the tree.
const MAX_CELLS_NAMED: usize = 500_000;

impl Compiler<'_> {
    /// Whether the word so far ahead begins with the name of a variable or field symbol.
    pub fn names_data(&self, ahead: usize) -> bool {
        self.entity(self.word(ahead).split('-').next().unwrap_or_default()).is_some()
    }

    /// The cell and type of a component, given as `a-b`.
    pub fn component_at(&self, of: &Type, path: &str) -> Parsed<(usize, Type)> {
        let mut offset = 0;
        let mut of = of;
        for name in path.split('-').filter(|_| !path.is_empty()) {
            let Some(component) = of.component(name) else {
                let known: Vec<&str> = of
                    .components()
                    .iter()
                    .map(|known| known.name.trim_start_matches("/BIC/"))
                    .collect();
                let otherwise = if known.is_empty() {
                    message!(AbapNoStructureHint)
                } else {
                    message!(AbapComponentUnknownHint)
                };
                let hint = suggest(name.trim_start_matches("/BIC/"), &known, otherwise);
                return Err(self.wrong(message!(AbapComponentUnknown { name }), hint));
            };
            offset += component.offset;
            of = &component.of;
        }
        Ok((offset, of.clone()))
    }

    /// A component of a table's row, or `TABLE_LINE`.
    pub fn row_component(&mut self, row: &Type) -> Parsed<(usize, Type)> {
        let word = self.take_word(Expected::Component)?;
        self.component_at(row, if &*word == "TABLE_LINE" { "" } else { &word })
    }

    /// The cells of one or more components, up to the end or one of the given words.
    pub fn cells_of_components(&mut self, row: &Type, until: &[&str]) -> Parsed<Vec<usize>> {
        let mut cells = Vec::new();
        while cells.is_empty() || !(self.at_end() || until.contains(&self.word(0))) {
            let (offset, of) = self.row_component(row)?;
            if cells.contains(&offset) {
                return Err(
                    self.wrong(message!(AbapComponentNamedTwice), message!(AbapRemoveOneHint))
                );
            }
            cells.extend(offset..offset + of.cells().len());
        }
        Ok(cells)
    }

    pub fn reference(&mut self) -> Parsed<DataObject> {
        let word = self.take_word(Expected::Variable)?;
        let mut data = self.named(&word)?;
        while self.touching(0, "[") && self.eat("[") {
            let Type::Table(table) = data.of.clone() else {
                return Err(self
                    .wrong(message!(AbapBracketNeedsTable), message!(AbapBracketNeedsTableHint)));
            };
            if self.eat("]") {
                break;
            }
            let search =
                TableSearch { table: data.place.offset, by: self.table_expression(&table)? };
            data = DataObject::new(
                MemoryPlace { base: Base::Row(Rc::new(search)), offset: 0 },
                table.row.clone(),
            );
            if self.token(0).is_some_and(|token| token.touches && token.word().starts_with('-')) {
                let path = self.take_word(Expected::Component)?;
                let (offset, of) = self.component_at(&data.of, &path[1..])?;
                data = data.within(offset, of);
            }
        }
        data.part = self.part(&data.of)?;
        Ok(data)
    }

    /// A variable or field symbol with its components, as in `<row>-amount`.
    fn named(&mut self, word: &str) -> Parsed<DataObject> {
        let (name, path) = word.split_once('-').unwrap_or((word, ""));

        // Within SELECT, the name of the table of FOR ALL ENTRIES stands for one of its rows.
        let entry = self
            .subject
            .as_ref()
            .and_then(|subject| subject.entry(name))
            .filter(|_| !path.is_empty());
        let is_entry = entry.is_some();
        let whole = match (entry, self.entity(name)) {
            (Some(entry), _) => entry,
            (_, Some(Entity::Data(data))) => data.clone(),
            (_, Some(_)) => return Err(follow_up()),
            (_, None) => match system_field(word) {
                Some(Expression { of, node: TreeNode::Read(place) }) => {
                    return Ok(DataObject::new(place, Type::Scalar(of)));
                }
                Some(_) => {
                    return Err(self.wrong(
                        message!(AbapSystemFieldReadOnly { name: word }),
                        message!(AbapSystemFieldReadOnlyHint),
                    ));
                }
                None => return Err(self.unknown(word, name)),
            },
        };
        let (offset, of) =
            self.component_at(&whole.of, if path == "TABLE_LINE" && is_entry { "" } else { path })?;
        let data = whole.within(offset, of);

        // Note the cells that are named, so that only those are filled before a run.
        let cells = data.place.offset..data.place.offset + data.of.cells().len();
        self.cells_named += cells.len();
        if self.cells_named > MAX_CELLS_NAMED {
            self.pending.clear();
            return Err(
                self.wrong(message!(AbapRoutinesTooLarge), message!(AbapRoutinesTooLargeHint))
            );
        }
        match (&mut self.subject, &data.place.base) {
            (Some(subject), _) if is_entry => subject.entry_cells.extend(cells),
            (_, Base::Variables) => self.mentioned.push(cells),
            _ => {}
        }
        Ok(data)
    }

    /// Says why a name is not in scope.
    fn unknown(&self, word: &str, name: &str) -> Box<Flaw> {
        if word.contains("->") || word.contains("=>") {
            return self.wrong(
                message!(AbapUnsupportedObject { name: word }),
                message!(AbapUnsupportedObjectHint),
            );
        }
        if matches!(name, "SY" | "SYST") {
            return self.wrong(
                message!(AbapUnsupportedSystemField { name: word }),
                message!(AbapSeeManual),
            );
        }
        if is_keyword(word) || is_number(word) {
            return self.wrong(
                message!(CodeExpectedButFound { expected: Expected::Variable.term(), found: word }),
                message!(AbapSeeManual),
            );
        }
        let known: Vec<&str> =
            self.scope.keys().map(String::as_str).filter(|key| !key.starts_with(' ')).collect();
        let hint = if word.contains(['=', '*']) {
            message!(AbapOperatorBlanksHint)
        } else {
            suggest(name, &known, message!(AbapDeclareWithDataHint))
        };
        self.wrong(message!(AbapNotDeclared { name }), hint)
    }

    /// `+offset(length)`, or either alone, or nothing.
    pub fn part(&mut self, of: &Type) -> Parsed<Vec<Expression>> {
        let mut part = Vec::new();
        if self.touching(0, "+") && self.eat("+") {
            if !self.token(0).is_some_and(|next| next.touches) {
                return Err(
                    self.wrong(message!(AbapPlusAmbiguous), message!(AbapPlusAmbiguousHint))
                );
            }
            part.push(self.extent()?);
        }
        if self.touching(0, "(")
            && self.token(1).is_some_and(|token| token.touches)
            && self.eat("(")
        {
            part.resize(1, Expression::integer(0));
            if !self.eat("*") {
                part.push(self.extent()?);
            }
            self.expect(")")?;
        }

        // Constants are checked now. A variable counts as the least value that it may have.
        let known = |at: usize, least| {
            part.get(at).and_then(|extent| extent.constant()?.count().ok()).unwrap_or(least)
        };
        match (of, text_length(of)) {
            _ if part.is_empty() => {}
            (Type::Scalar(Scalar::String), _) => {}
            (_, Some(whole)) if known(1, 1) > 0 && known(0, 0) + known(1, 1) <= whole => {}
            (_, Some(whole)) => {
                return Err(self.wrong(
                    message!(AbapPartOutsideField { characters: whole }),
                    message!(AbapPartOutsideFieldHint),
                ));
            }
            _ => {
                return Err(
                    self.wrong(message!(AbapPartNeedsText), message!(AbapPartNeedsTextHint))
                );
            }
        }
        Ok(part)
    }

    /// An offset or a length: a number or a variable.
    fn extent(&mut self) -> Parsed<Expression> {
        let word = self.take_word(Expected::OffsetOrLength)?;
        if let Ok(number @ ..1_000_000_000) = word.parse() {
            return Ok(Expression::integer(number));
        }
        if let Some(field) = system_field(&word) {
            return Ok(field);
        }
        let data = self.named(&word)?;
        self.value_of(&data)
    }

    /// The elementary value of a reference. A structure of texts counts as one text.
    pub fn value_of(&self, data: &DataObject) -> Parsed<Expression> {
        let whole = match (&data.of, text_length(&data.of)) {
            (Type::Scalar(of), _) if data.constant => Expression::new(
                *of,
                TreeNode::Constant(self.layout.variables[data.place.offset].clone()),
            ),
            (Type::Scalar(of), _) => data.read(*of),
            (_, Some(length)) => {
                let cells =
                    (0..data.of.cells().len()).map(|cell| padded(data.cell(cell))).collect();
                Expression::join(cells).converted(Scalar::Char(length))
            }
            _ => {
                return Err(
                    self.wrong(message!(AbapNoSingleValue), message!(AbapNameComponentHint))
                );
            }
        };
        Ok(if data.part.is_empty() { whole } else { slice(whole, &data.part) })
    }

    /// Something to write to. `inline` is the type that `DATA(name)` would get.
    pub fn target(&mut self, inline: Option<&Type>) -> Parsed<DataObject> {
        self.eat("@");
        if let Some(name) = self.inline_name("DATA")? {
            let of = inline.ok_or_else(|| {
                self.wrong(
                    message!(AbapInlineDeclarationMisplaced),
                    message!(AbapDeclareWithDataHint),
                )
            })?;
            let data = self.allocate(of);
            self.declare(&name, Entity::Data(data.clone()))?;
            return Ok(data);
        }
        let data = self.reference()?;
        if data.read_only {
            return Err(self.wrong(message!(AbapReadOnly), message!(AbapReadOnlyHint)));
        }
        Ok(data)
    }

    /// The name in `DATA(name)` or `FIELD-SYMBOL(name)`.
    pub fn inline_name(&mut self, keyword: &str) -> Parsed<Option<Rc<str>>> {
        if !(self.touching(1, "(") && self.eat(keyword) && self.eat("(")) {
            return Ok(None);
        }
        let name = self.take_word(Expected::Name)?;
        self.expect(")").map(|()| Some(name))
    }

    /// The number of a field symbol. With a type, it must suit that type and may be declared on the
    /// spot.
    pub fn symbol_target(&mut self, of: Option<&Type>) -> Parsed<usize> {
        if let Some(of) = of
            && let Some(name) = self.inline_name("FIELD-SYMBOL")?
        {
            let (symbol, number) = self.symbol(of);
            return self.declare(&name, Entity::Data(symbol)).map(|()| number);
        }
        let is_whole = !self.word(0).contains('-');
        match self.reference()? {
            data if of.is_some_and(|of| of.cells() != data.of.cells()) => {
                Err(self.wrong(message!(AbapSymbolOfOtherType), message!(AbapDeclareLikeLineHint)))
            }
            DataObject { place: MemoryPlace { base: Base::Symbol(number), .. }, .. }
                if is_whole =>
            {
                if of.is_some() {
                    self.check_not_loop_symbol(number);
                }
                Ok(number)
            }
            _ => Err(self.wrong(message!(AbapNoFieldSymbol), message!(AbapNoFieldSymbolHint))),
        }
    }

    pub fn table(&mut self) -> Parsed<TableHandle> {
        let data = self.reference()?;
        self.as_table(&data)
    }

    pub fn as_table(&self, data: &DataObject) -> Parsed<TableHandle> {
        match &data.of {
            Type::Table(table) => Ok(TableHandle { number: data.place.offset, of: table.clone() }),
            _ => Err(self.wrong(message!(AbapNoInternalTable), message!(AbapNoInternalTableHint))),
        }
    }
}
