//! Names of data: variables, field symbols, components, table expressions, offsets and lengths.

use std::rc::Rc;

use super::compiler::{Compiler, Entity, follow_up};
use super::cursor::SEE_MANUAL;
use super::dictionary::system_field;
use super::lexer::{is_keyword, is_number};
use crate::data::words::quoted;
use crate::language::evaluator::tree::{Base, Expression, Node, Place, Search};
use crate::language::evaluator::{Scalar, TableType, Type};
use crate::language::problem::{Flaw, Parsed, suggest};

/// Naming a structure can put a node for each of its cells into the tree.
const MAX_CELLS_NAMED: usize = 500_000;

/// Something that holds a value. For a table, the place's offset is the table's number.
#[derive(Clone)]
pub struct Reference {
    pub place: Place,
    pub of: Type,
    /// An offset and perhaps a length, or nothing.
    pub part: Vec<Expression>,
    pub read_only: bool,
    /// Its value is known now.
    pub constant: bool,
}

impl Reference {
    pub fn new(place: Place, of: Type) -> Reference {
        Reference { place, of, part: Vec::new(), read_only: false, constant: false }
    }

    pub fn read(&self, of: Scalar) -> Expression {
        Expression::new(of, Node::Read(self.place.clone()))
    }

    pub fn within(&self, offset: usize, of: Type) -> Reference {
        Reference { place: self.place.plus(offset), of, ..self.clone() }
    }

    pub fn cell(&self, cell: usize) -> Expression {
        Expression::new(self.of.cells()[cell], Node::Read(self.place.plus(cell)))
    }
}

/// An internal table: its number and its type.
pub type Table = (usize, Rc<TableType>);

/// A text of fixed length with its trailing blanks.
pub fn padded(mut text: Expression) -> Expression {
    match text.of {
        Scalar::Char(_) if matches!(text.node, Node::Slice(_)) => {
            text.of = Scalar::String;
            text
        }
        Scalar::Char(length) => match text.constant().filter(|_| length <= 255) {
            Some(value) => Expression::string(&format!("{:length$}", &*value.text())),
            None => {
                Expression::new(Scalar::String, Node::Slice(vec![text, Expression::integer(0)]))
            }
        },
        _ => text,
    }
}

/// The characters of a structure that has only texts of fixed length.
pub fn text_length(of: &Type) -> Option<usize> {
    of.cells()
        .iter()
        .map(|cell| cell.length())
        .sum::<Option<usize>>()
        .filter(|length| (1..=65_535).contains(length))
}

pub fn slice(text: Expression, part: &[Expression]) -> Expression {
    let known = |at: usize| part.get(at)?.constant()?.count().ok();
    let length = if part.len() == 1 {
        text.of.length().zip(known(0)).map(|(whole, offset)| whole.saturating_sub(offset))
    } else {
        known(1)
    };
    let of = match (text.of, length) {
        (Scalar::String, _) => Scalar::String,
        (Scalar::Char(_), Some(length)) => Scalar::Char(length),
        (_, Some(length)) => Scalar::Numc(length),
        (fixed, None) => Scalar::Char(fixed.length().unwrap_or(1)),
    };
    Expression::new(of, Node::Slice(std::iter::once(text).chain(part.iter().cloned()).collect()))
}

impl Compiler<'_> {
    /// Whether the word so far ahead begins with the name of a variable or field symbol.
    pub fn names_data(&self, ahead: usize) -> bool {
        self.entity(self.word(ahead).split('-').next().unwrap_or_default()).is_some()
    }

    /// The cell and type of a component, given as `a-b`.
    pub fn follow(&self, of: &Type, path: &str) -> Parsed<(usize, Type)> {
        let (mut offset, mut of) = (0, of);
        for name in path.split('-').filter(|_| !path.is_empty()) {
            let Some(component) = of.component(name) else {
                let known: Vec<&str> = of
                    .components()
                    .iter()
                    .map(|known| known.name.trim_start_matches("/BIC/"))
                    .collect();
                let otherwise = if known.is_empty() {
                    "Only a structure has components."
                } else {
                    "Check its structure."
                };
                let hint = suggest(name.trim_start_matches("/BIC/"), &known, otherwise);
                return Err(self.wrong(&format!("there is no component {}", quoted(name)), &hint));
            };
            (offset, of) = (offset + component.offset, &component.of);
        }
        Ok((offset, of.clone()))
    }

    /// A component of a table's row, or `TABLE_LINE`.
    pub fn row_component(&mut self, row: &Type) -> Parsed<(usize, Type)> {
        let word = self.take_word("a component")?;
        self.follow(row, if &*word == "TABLE_LINE" { "" } else { &word })
    }

    /// The cells of one or more components, up to the end or one of the given words.
    pub fn cells_of_components(&mut self, row: &Type, until: &[&str]) -> Parsed<Vec<usize>> {
        let mut cells = Vec::new();
        while cells.is_empty() || !(self.at_end() || until.contains(&self.word(0))) {
            let (offset, of) = self.row_component(row)?;
            if cells.contains(&offset) {
                return Err(self.wrong("the component is named twice", "Remove one."));
            }
            cells.extend(offset..offset + of.cells().len());
        }
        Ok(cells)
    }

    pub fn reference(&mut self) -> Parsed<Reference> {
        let word = self.take_word("a variable")?;
        let mut data = self.named(&word)?;
        while self.touching(0, "[") && self.eat("[") {
            let Type::Table(table) = data.of.clone() else {
                return Err(
                    self.wrong("only a table can be followed by “[”", "Remove the brackets.")
                );
            };
            if self.eat("]") {
                break;
            }
            let search = Search { table: data.place.offset, by: self.table_expression(&table)? };
            data = Reference::new(
                Place { base: Base::Row(Rc::new(search)), offset: 0 },
                table.row.clone(),
            );
            if self.token(0).is_some_and(|token| token.touches && token.word().starts_with('-')) {
                let path = self.take_word("a component")?;
                let (offset, of) = self.follow(&data.of, &path[1..])?;
                data = data.within(offset, of);
            }
        }
        data.part = self.part(&data.of)?;
        Ok(data)
    }

    fn named(&mut self, word: &str) -> Parsed<Reference> {
        let (name, path) = word.split_once('-').unwrap_or((word, ""));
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
                Some(Expression { of, node: Node::Read(place) }) => {
                    return Ok(Reference::new(place, Type::Scalar(of)));
                }
                Some(_) => {
                    return Err(self.wrong(&format!("{word} cannot be changed"), "Use a variable."));
                }
                None => return Err(self.unknown(word, name)),
            },
        };
        let (offset, of) =
            self.follow(&whole.of, if path == "TABLE_LINE" && is_entry { "" } else { path })?;
        let data = whole.within(offset, of);
        let cells = data.place.offset..data.place.offset + data.of.cells().len();
        self.cells_named += cells.len();
        if self.cells_named > MAX_CELLS_NAMED {
            self.pending.clear();
            return Err(
                self.wrong("the routines are too large", "Use fewer or smaller structures.")
            );
        }
        match (&mut self.subject, &data.place.base) {
            (Some(subject), _) if is_entry => subject.entry_cells.extend(cells),
            (_, Base::Variables) => self.mentioned.push(cells),
            _ => {}
        }
        Ok(data)
    }

    fn unknown(&self, word: &str, name: &str) -> Box<Flaw> {
        if word.contains("->") || word.contains("=>") {
            return self.wrong(
                &format!("{} is not supported", quoted(word)),
                "A routine here cannot use classes or objects.",
            );
        }
        if matches!(name, "SY" | "SYST") {
            return self
                .wrong(&format!("the system field {} is not supported", quoted(word)), SEE_MANUAL);
        }
        if is_keyword(word) || is_number(word) {
            return self
                .wrong(&format!("expected a variable but found {}", quoted(word)), SEE_MANUAL);
        }
        let known: Vec<&str> =
            self.scope.keys().map(String::as_str).filter(|key| !key.starts_with(' ')).collect();
        let hint = if word.contains(['=', '*']) {
            "Put blanks around each operator.".into()
        } else {
            suggest(name, &known, "Declare it with DATA.")
        };
        self.wrong(&format!("{} is not declared", quoted(name)), &hint)
    }

    /// `+offset(length)`, or either alone, or nothing.
    pub fn part(&mut self, of: &Type) -> Parsed<Vec<Expression>> {
        let mut part = Vec::new();
        if self.touching(0, "+") && self.eat("+") {
            if !self.token(0).is_some_and(|next| next.touches) {
                return Err(self
                    .wrong("this + is neither an offset nor an operator", "Write a+1 or a + 1."));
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
        let known = |at: usize, least| {
            part.get(at).and_then(|extent| extent.constant()?.count().ok()).unwrap_or(least)
        };
        match (of, text_length(of)) {
            _ if part.is_empty() => {}
            (Type::Scalar(Scalar::String), _) => {}
            (_, Some(whole)) if known(1, 1) > 0 && known(0, 0) + known(1, 1) <= whole => {}
            (_, Some(whole)) => {
                return Err(self.wrong(
                    &format!("the offset and length do not lie within {whole} characters"),
                    "The first offset is 0.",
                ));
            }
            _ => {
                return Err(self.wrong(
                    "only a text can have an offset or length",
                    "To calculate, put blanks around the operator.",
                ));
            }
        }
        Ok(part)
    }

    fn extent(&mut self) -> Parsed<Expression> {
        let word = self.take_word("an offset or length")?;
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
    pub fn value_of(&self, data: &Reference) -> Parsed<Expression> {
        let whole = match (&data.of, text_length(&data.of)) {
            (Type::Scalar(of), _) if data.constant => Expression::new(
                *of,
                Node::Constant(self.layout.variables[data.place.offset].clone()),
            ),
            (Type::Scalar(of), _) => data.read(*of),
            (_, Some(length)) => {
                let cells =
                    (0..data.of.cells().len()).map(|cell| padded(data.cell(cell))).collect();
                Expression::join(cells).converted(Scalar::Char(length))
            }
            _ => {
                return Err(self.wrong(
                    "a table or a structure with numbers cannot stand for a single value",
                    "Name a component.",
                ));
            }
        };
        Ok(if data.part.is_empty() { whole } else { slice(whole, &data.part) })
    }

    /// Something to write to. `inline` is the type that `DATA(name)` would get.
    pub fn target(&mut self, inline: Option<&Type>) -> Parsed<Reference> {
        self.eat("@");
        if let Some(name) = self.inline_name("DATA")? {
            let of = inline.ok_or_else(|| {
                self.wrong("a variable cannot be declared here", "Declare it with DATA.")
            })?;
            let data = self.allocate(of);
            self.declare(&name, Entity::Data(data.clone()))?;
            return Ok(data);
        }
        let data = self.reference()?;
        if data.read_only {
            return Err(self.wrong("this value cannot be changed", "Copy it to a variable first."));
        }
        Ok(data)
    }

    /// The name in `DATA(name)` or `FIELD-SYMBOL(name)`.
    pub fn inline_name(&mut self, keyword: &str) -> Parsed<Option<Rc<str>>> {
        if !(self.touching(1, "(") && self.eat(keyword) && self.eat("(")) {
            return Ok(None);
        }
        let name = self.take_word("a name")?;
        self.expect(")").map(|()| Some(name))
    }

    /// The number of a field symbol. With a type, it must suit that type and may be declared on the spot.
    pub fn symbol_target(&mut self, of: Option<&Type>) -> Parsed<usize> {
        if let Some(of) = of
            && let Some(name) = self.inline_name("FIELD-SYMBOL")?
        {
            let (symbol, number) = self.symbol(of);
            return self.declare(&name, Entity::Data(symbol)).map(|()| number);
        }
        let is_whole = !self.word(0).contains('-');
        match self.reference()? {
            data if of.is_some_and(|of| of.cells() != data.of.cells()) => Err(self.wrong(
                "the field symbol's type does not match what it is to point at",
                "Declare it LIKE LINE OF the table.",
            )),
            Reference { place: Place { base: Base::Symbol(number), .. }, .. } if is_whole => {
                if of.is_some() {
                    self.check_not_loop_symbol(number);
                }
                Ok(number)
            }
            _ => Err(self.wrong("this is not a field symbol", "Declare one with FIELD-SYMBOLS.")),
        }
    }

    pub fn table(&mut self) -> Parsed<Table> {
        let data = self.reference()?;
        self.as_table(&data)
    }

    pub fn as_table(&self, data: &Reference) -> Parsed<Table> {
        match &data.of {
            Type::Table(table) => Ok((data.place.offset, table.clone())),
            _ => Err(self.wrong(
                "this is not an internal table",
                "Declare one with TYPE STANDARD TABLE OF.",
            )),
        }
    }
}
