//! The compiler's state: the names in scope, the memory laid out so far and the block being built.
//!
//! Reading a statement *emits* instructions at the end of that block. To nest some of them, as the
//! body of a loop, take a [`Compiler::mark`] before and cut them off with
//! [`Compiler::emitted_since`]. A statement with a flaw is skipped, and reading goes on with the
//! next, so that all problems are found at once.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::data_object::{DataObject, Subject};
use super::lexer::{Token, statements};
use super::sql_syntax::SqlSyntax;
use crate::language::evaluator::tree::{
    Base, Branch, Expression, Instruction, MemoryPlace, Predicate, Statement, StatementBlock,
};
use crate::language::evaluator::{MemoryLayout, Type};
use crate::language::problem::{
    Flaw, MAX_NESTING, MAX_OPERATORS, Parsed, check_size, flaw, locate,
};
use crate::language::{Catalog, CodeProblem, Source};
use crate::message;
use crate::message::Message;

const MAX_VARIABLE_CELLS: usize = 200_000;
const MAX_NAME_LENGTH: usize = 30;

/// What a name stands for.
#[derive(Clone)]
pub enum Entity {
    Data(DataObject),
    Type(Type),
    /// A name whose declaration was refused. Its uses need no further complaint.
    Broken,
}

impl Entity {
    /// The key in a [`NameScope`] for this entity under this name.
    fn key(&self, name: &str) -> String {
        if matches!(self, Entity::Type(_)) { type_key(name) } else { name.into() }
    }
}

#[derive(Clone)]
pub struct Declared {
    pub entity: Entity,
    /// Generated for convenience or declared in the global part, so that a routine may declare it
    /// again.
    pub replaceable: bool,
}

/// A type and a variable may have the same name, so the key of a type has a blank in front.
pub type NameScope = BTreeMap<String, Declared>;

pub fn type_key(name: &str) -> String {
    format!(" {name}")
}

/// A compiled routine, with the memory that starts afresh each time it is called.
#[derive(Debug, Default)]
pub struct Body {
    pub block: StatementBlock,
    pub variables: Vec<usize>,
    pub tables: Vec<usize>,
    pub symbols: Range<usize>,
}

/// A `LOOP AT` whose body is being read.
pub struct TableLoop {
    pub table: usize,
    pub symbol: usize,
}

pub struct Compiler<'a> {
    // For all texts of a transformation.
    pub catalog: &'a dyn Catalog,
    pub layout: MemoryLayout,
    pub scope: NameScope,
    pub problems: Vec<CodeProblem>,
    pub remarks: Vec<CodeProblem>,
    /// How many cells the texts have named so far, which is limited.
    pub cells_named: usize,

    // For the current text.
    pub source: Source,
    pub text: &'a str,
    pub body: Body,
    pub flaws: Vec<Flaw>,
    pub unlocated_remarks: Vec<Flaw>,
    /// The statements still to read, last first.
    pub pending: Vec<Vec<Token>>,
    /// The words that end the open blocks.
    pub open: Vec<&'static [&'static str]>,
    /// How many loops of any kind are open.
    pub loops: usize,
    pub table_loops: Vec<TableLoop>,
    /// The ranges of variables that the routine names.
    pub mentioned: Vec<Range<usize>>,

    // For the current statement.
    pub tokens: Vec<Token>,
    /// The position of the next token.
    pub at: usize,
    /// How deep the brackets nest here.
    pub depth: usize,
    pub operators: usize,
    /// The row whose components a `WHERE` condition names.
    pub subject: Option<Subject>,
    /// The rules for the `SELECT` that is being read.
    pub sql_syntax: SqlSyntax,
}

impl<'a> Compiler<'a> {
    pub fn new(catalog: &'a dyn Catalog) -> Compiler<'a> {
        Compiler {
            catalog,
            layout: MemoryLayout::default(),
            scope: NameScope::new(),
            problems: Vec::new(),
            remarks: Vec::new(),
            cells_named: 0,
            source: Source::Global,
            text: "",
            body: Body::default(),
            flaws: Vec::new(),
            unlocated_remarks: Vec::new(),
            pending: Vec::new(),
            open: Vec::new(),
            loops: 0,
            table_loops: Vec::new(),
            mentioned: Vec::new(),
            tokens: Vec::new(),
            at: 0,
            depth: 0,
            operators: 0,
            subject: None,
            sql_syntax: SqlSyntax::Classic,
        }
    }

    /// Compiles one text. What was allocated since the last one is local to it.
    pub fn compile(&mut self, source: Source, text: &'a str) -> Body {
        self.source = source;
        self.text = text;
        self.mentioned.clear();
        match check_size(text) {
            Ok(()) => self.pending = statements(text, &mut self.flaws).into_iter().rev().collect(),
            Err(flaw) => self.flaws.push(*flaw),
        }
        self.body.block = self.block(&[]);
        self.problems.extend(locate(source, text, std::mem::take(&mut self.flaws)));
        self.remarks.extend(locate(source, text, std::mem::take(&mut self.unlocated_remarks)));
        self.take_body()
    }

    pub fn take_body(&mut self) -> Body {
        let symbols = self.layout.symbols;
        self.body.symbols.end = symbols;
        std::mem::replace(&mut self.body, Body { symbols: symbols..symbols, ..Body::default() })
    }

    /// Makes the next statement the current one.
    pub fn advance(&mut self) -> bool {
        let Some(tokens) = self.pending.pop() else { return false };
        self.tokens = tokens;
        self.at = 0;
        self.depth = 0;
        self.operators = 0;
        self.subject = None;
        true
    }

    /// Ends a statement. If it has a flaw or was not read to its end, that is noted and nothing is
    /// given.
    pub fn checked<T>(&mut self, parsed: Parsed<T>) -> Option<T> {
        let flaw = match parsed.and_then(|value| self.finish().map(|()| value)) {
            Ok(value) => return Some(value),
            Err(flaw) => flaw,
        };
        self.flaws.push(*flaw);
        self.declare_as_broken();
        None
    }

    /// Brings the names that a refused statement meant to declare into scope.
    fn declare_as_broken(&mut self) {
        for (at, token) in self.tokens.iter().enumerate() {
            let word = |ahead: usize| self.tokens.get(at + ahead).map_or("", Token::word);
            let name = match token.word() {
                "DATA" | "FIELD-SYMBOL" if word(1) == "(" => word(2).into(),
                "DATA" | "CLASS-DATA" | "STATICS" | "CONSTANTS" | "FIELD-SYMBOLS" if at == 0 => {
                    word(1).into()
                }
                "TYPES" if at == 0 => type_key(word(1)),
                _ => continue,
            };
            self.scope
                .entry(name)
                .or_insert(Declared { entity: Entity::Broken, replaceable: true });
        }
    }

    /// Enters one more level of nesting, within what the stack allows. The caller lowers `depth`
    /// again.
    pub fn deeper(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING || self.operators > MAX_OPERATORS {
            return Err(self.wrong(
                message!(AbapStatementTooInvolved {
                    levels: MAX_NESTING,
                    operators: MAX_OPERATORS
                }),
                message!(AbapStatementTooInvolvedHint),
            ));
        }
        Ok(())
    }

    pub fn line(&self) -> u32 {
        self.tokens.first().map_or(1, |token| token.line)
    }

    /// What one execution of the current statement takes from the work budget.
    pub fn cost(&self) -> u32 {
        1 + self.tokens.len() as u32 / 4
    }

    pub fn emit(&mut self, instruction: Instruction) {
        self.body.block.push(Statement { line: self.line(), cost: self.cost(), instruction });
    }

    /// Takes back what was emitted since the block had this length, as a block of its own.
    pub fn emitted_since(&mut self, mark: usize) -> StatementBlock {
        let mut block = self.body.block.split_off(mark);

        // The statement that they are part of pays for them.
        block.iter_mut().for_each(|statement| statement.cost = statement.cost.min(2));
        block
    }

    /// The length of the block so far.
    pub fn mark(&self) -> usize {
        self.body.block.len()
    }

    pub fn emit_if(&mut self, condition: Predicate, body: StatementBlock) {
        self.emit(Instruction::Branch(vec![Branch {
            line: self.line(),
            cost: 0,
            condition,
            body,
        }]));
    }

    /// Emits an assignment to a system field, such as `sy-subrc`.
    pub fn emit_system(&mut self, slot: usize, value: Expression) {
        self.emit(Instruction::Assign(MemoryPlace::variable(slot), value));
    }

    /// Memory for a value of this type.
    pub fn allocate(&mut self, of: &Type) -> DataObject {
        let slot = if let Type::Table(table) = of {
            self.body.tables.push(self.layout.tables.len());
            self.layout.tables.push(table.clone());
            self.layout.tables.len() - 1
        } else {
            let first = self.layout.variables.len();
            if first > MAX_VARIABLE_CELLS {
                // The program will not run, so its variables may overlap.
                self.flaws.push(*flaw(
                    0..0,
                    message!(AbapTooManyVariables),
                    message!(AbapTooManyVariablesHint),
                ));
                self.pending.clear();
                return DataObject::new(MemoryPlace::variable(0), of.clone());
            }
            self.layout.variables.extend(of.initial());
            self.body.variables.extend(first..self.layout.variables.len());
            first
        };
        DataObject::new(MemoryPlace::variable(slot), of.clone())
    }

    /// Memory that is always written before it is read, and so need not start afresh.
    pub fn temporary(&mut self, of: &Type) -> DataObject {
        let locals = self.body.variables.len();
        let reference = self.allocate(of);
        self.body.variables.truncate(locals);
        reference
    }

    /// A value that is calculated here and now, and then only read.
    pub fn frozen(&mut self, value: Expression) -> Expression {
        if value.constant().is_some() {
            return value;
        }
        let copy = self.temporary(&Type::Scalar(value.of));
        let read = copy.read(value.of);
        self.emit(Instruction::Assign(copy.place, value));
        read
    }

    /// A new field symbol, and its number.
    pub fn symbol(&mut self, of: &Type) -> (DataObject, usize) {
        let number = self.layout.symbols;
        self.layout.symbols += 1;
        (DataObject::new(MemoryPlace { base: Base::Symbol(number), offset: 0 }, of.clone()), number)
    }

    /// Brings a name into scope without any check.
    pub fn provide(&mut self, name: &str, entity: Entity, replaceable: bool) {
        self.scope.insert(entity.key(name), Declared { entity, replaceable });
    }

    /// Brings a name into scope that the routine declares.
    pub fn declare(&mut self, name: &Rc<str>, entity: Entity) -> Parsed<()> {
        let is_symbol =
            matches!(&entity, Entity::Data(data) if matches!(data.place.base, Base::Symbol(_)));
        let bare = if is_symbol {
            name.strip_prefix('<').and_then(|name| name.strip_suffix('>'))
        } else {
            Some(&**name)
        };
        if !bare.is_some_and(is_name) {
            return Err(
                self.wrong(message!(AbapNameInvalid { name }), message!(AbapNameInvalidHint))
            );
        }
        if self.scope.get(&entity.key(name)).is_some_and(|declared| !declared.replaceable) {
            return Err(
                self.wrong(message!(AbapDeclaredTwice { name }), message!(AbapDeclaredTwiceHint))
            );
        }
        if name.len() > MAX_NAME_LENGTH {
            self.remark_at(
                0,
                message!(AbapNameTooLong { name, characters: MAX_NAME_LENGTH }),
                message!(CodeShortenIt),
            );
        }
        self.provide(name, entity, false);
        Ok(())
    }

    pub fn entity(&self, name: &str) -> Option<&Entity> {
        self.scope.get(name).map(|declared| &declared.entity)
    }
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_/".contains(&byte))
}

/// The flaw of using something whose declaration was refused.
pub fn follow_up() -> Box<Flaw> {
    flaw(0..0, Message::default(), Message::default())
}
