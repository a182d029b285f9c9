//! `DATA`, `TYPES`, `CONSTANTS`, `STATICS` and `FIELD-SYMBOLS`, and the types that they name.

use std::rc::Rc;

use super::compiler::{Compiler, Entity, follow_up, is_name, type_key};
use super::dictionary::system_field;
use crate::data::words::quoted;
use crate::language::evaluator::{Access, Scalar, Structure, TableType, Type, Value, convert};
use crate::language::problem::{Parsed, suggest};

const MAX_LENGTH: usize = 65_535;
const MAX_DIGITS: usize = 1333;
const MAX_CELLS: usize = 2000;
const MAX_DEPTH: usize = 10;

/// A name, its type and the values that it starts with.
type Item = (Rc<str>, Type, Vec<Value>);

impl Compiler<'_> {
    pub fn declaration(&mut self, keyword: &str) -> Parsed<()> {
        self.check_place_of(keyword);
        let name = self.word(2).to_owned();
        let is_structure = self.sees("BEGIN OF");
        let (name, of, values) = self.item(keyword, 0).inspect_err(|_| {
            if is_structure {
                self.provide(
                    &if keyword == "TYPES" { type_key(&name) } else { name },
                    Entity::Broken,
                    true,
                );
            }
        })?;
        if keyword == "TYPES" {
            return self.declare(&name, Entity::Type(of));
        }
        let locals = (self.body.variables.len(), self.body.tables.len());
        let mut data = self.allocate(&of);
        if keyword != "DATA" {
            self.body.variables.truncate(locals.0);
            self.body.tables.truncate(locals.1);
        }
        self.layout
            .variables
            .iter_mut()
            .skip(data.place.offset)
            .zip(values)
            .for_each(|(slot, value)| *slot = value);
        data.constant = keyword == "CONSTANTS";
        data.read_only = data.constant;
        self.declare(&name, Entity::Data(data))
    }

    pub fn field_symbol(&mut self) -> Parsed<()> {
        let name = self.take_word("a name")?;
        if self.at_end() || self.sees("TYPE ANY") || self.sees("TYPE DATA") {
            return Err(self.unsupported("a field symbol without a full type"));
        }
        let of = self.typing(None, false)?;
        if matches!(of, Type::Table(_)) {
            return Err(self.unsupported("a field symbol for a whole table"));
        }
        let (symbol, _) = self.symbol(&of);
        self.declare(&name, Entity::Data(symbol))
    }

    fn item(&mut self, keyword: &str, depth: usize) -> Parsed<Item> {
        if self.eat("BEGIN OF") {
            return self.structure(keyword, depth);
        }
        let name = self.take_word("a name")?;
        let mut length = None;
        if self.touching(0, "(") && self.eat("(") {
            length = Some(self.size()?);
            self.expect(")")?;
        }
        let of = self.typing(length, keyword == "TYPES" && self.is_in_class())?;
        let mut values = of.initial();
        if keyword == "CONSTANTS" && !self.sees("VALUE") {
            return Err(self.expected("“VALUE”"));
        }
        if keyword != "TYPES" && self.eat("VALUE") && !self.eat("IS INITIAL") {
            let given = self.operand()?;
            let (Type::Scalar(scalar), Some(value)) = (&of, given.constant()) else {
                return Err(self.wrong(
                    "VALUE needs a literal or constant, and an elementary type",
                    "Assign the value in a statement.",
                ));
            };
            values = vec![
                convert(value, given.of, *scalar)
                    .map_err(|stop| self.wrong(&stop.message, "Change the value or the type."))?,
            ];
        }
        Ok((name, of, values))
    }

    /// From `BEGIN OF` through the statements that follow, to `END OF`.
    fn structure(&mut self, keyword: &str, depth: usize) -> Parsed<Item> {
        let name = self.take_word("a name")?;
        if depth >= MAX_DEPTH {
            return Err(self.wrong("the structures nest too deeply", "Flatten them."));
        }
        self.checked(Ok(()));
        let (mut structure, mut values, mut sound) = (Structure::default(), Vec::new(), true);
        structure.has_exact_names = true;
        loop {
            let next = self.pending.last().map_or("", |statement| statement[0].word());
            if next != keyword && next != "INCLUDE" {
                return Err(
                    self.wrong(&format!("BEGIN OF {name} has no END OF"), "Close the structure.")
                );
            }
            self.advance();
            if self.eat(keyword) && self.eat("END OF") {
                break;
            }
            let added = self.component(keyword, depth, &mut structure, &mut values);
            sound &= self.checked(added).is_some();
        }
        self.expect(&name)?;
        match structure.cells.len() {
            _ if !sound => Err(follow_up()),
            0 => Err(self.wrong(&format!("{name} has no components"), "Give it one.")),
            _ => Ok((name, structure.into_type(), values)),
        }
    }

    fn component(
        &mut self,
        keyword: &str,
        depth: usize,
        all: &mut Structure,
        values: &mut Vec<Value>,
    ) -> Parsed<()> {
        let included = if self.eat("INCLUDE TYPE") {
            Some(self.named_type()?)
        } else if self.eat("INCLUDE STRUCTURE") {
            Some(self.type_of_data()?)
        } else {
            None
        };
        if let Some(Type::Structure(structure)) = &included {
            all.has_exact_names &= structure.has_exact_names;
        }
        let items = match included {
            Some(Type::Structure(structure)) => structure
                .components
                .iter()
                .map(|part| (part.name.as_str().into(), part.of.clone(), part.of.initial()))
                .collect(),
            Some(_) => {
                return Err(
                    self.wrong("only a structure can be included", "Declare a component instead.")
                );
            }
            None => vec![self.item(keyword, depth + 1)?],
        };
        for (name, of, initial) in items {
            if matches!(of, Type::Table(_)) {
                return Err(self.unsupported("a table within a structure"));
            }
            if !is_name(&name) || all.components.iter().any(|other| *other.name == *name) {
                return Err(self.wrong(
                    &format!("{} cannot be the name of a further component", quoted(&name)),
                    "Rename it.",
                ));
            }
            if of.depth() >= MAX_DEPTH || all.cells.len() + of.cells().len() > MAX_CELLS {
                return Err(self.wrong(
                    "the structure is too large",
                    "It may have 2,000 fields on 10 levels.",
                ));
            }
            all.push(&name, of);
            values.extend(initial);
        }
        Ok(())
    }

    fn size(&mut self) -> Parsed<usize> {
        let size = self.operand()?.constant().and_then(|value| value.count().ok());
        size.ok_or_else(|| {
            self.wrong("a size must be a number or a constant", "Write it as in LENGTH 10.")
        })
    }

    /// `TYPE ...` or `LIKE ...`, with any `LENGTH` and `DECIMALS`. Within a class, `TYPES` must be explicit.
    fn typing(&mut self, mut length: Option<usize>, must_be_explicit: bool) -> Parsed<Type> {
        let is_sizable =
            !self.sees("LIKE") && (!self.sees("TYPE") || matches!(self.word(1), "C" | "N" | "P"));
        let like = self.eat("LIKE");
        let is_typed = like || self.eat("TYPE");
        let of = if is_typed { self.composed_type(like)? } else { Type::Scalar(Scalar::Char(1)) };
        if self.eat("LENGTH") {
            length = Some(self.size()?);
        }
        let decimals = if self.eat("DECIMALS") { Some(self.size()?) } else { None };
        let lacks_decimals =
            matches!(of, Type::Scalar(Scalar::Packed { .. })) && decimals.is_none();
        if must_be_explicit && is_sizable && (!is_typed || length.is_none() || lacks_decimals) {
            let hint = "Write it as in TYPE c LENGTH 1, or TYPE p LENGTH 8 DECIMALS 0.";
            self.remark("TYPES needs the type, its length and any decimals", hint);
        }
        Ok(Type::Scalar(match (&of, length, decimals) {
            (_, None, None) => return Ok(of),
            (Type::Scalar(Scalar::Char(_)), Some(length @ 1..=MAX_LENGTH), None) if is_sizable => {
                Scalar::Char(length)
            }
            (Type::Scalar(Scalar::Numc(_)), Some(length @ 1..=MAX_DIGITS), None) if is_sizable => {
                Scalar::Numc(length)
            }
            (Type::Scalar(Scalar::Packed { .. }), None | Some(1..=16), None | Some(0..=14))
                if is_sizable =>
            {
                Scalar::Packed {
                    digits: 2 * length.unwrap_or(8) as u8 - 1,
                    decimals: decimals.unwrap_or(0) as u8,
                }
            }
            _ => {
                let hint = "Type c takes a length up to 65,535, n up to 1,333, and p up to 16 with up to 14 decimals.";
                return Err(self.wrong("the type cannot have this size", hint));
            }
        }))
    }

    fn composed_type(&mut self, like: bool) -> Parsed<Type> {
        if self.sees("REF TO") {
            return Err(self.unsupported("REF TO"));
        }
        let forms = [
            "LINE OF",
            "RANGE OF",
            "TABLE OF",
            "STANDARD TABLE OF",
            "SORTED TABLE OF",
            "HASHED TABLE OF",
        ];
        let form = forms.into_iter().find(|form| self.eat(form));
        let named = if like { self.type_of_data()? } else { self.named_type()? };
        let mut table = match (form, named) {
            (None, named) => return Ok(named),
            (Some("LINE OF"), Type::Table(table)) => return Ok(table.row.clone()),
            (Some("LINE OF"), _) => {
                return Err(self.wrong("LINE OF needs a table", "Leave out LINE OF."));
            }
            (Some("RANGE OF"), Type::Scalar(of)) => {
                let row = [
                    ("SIGN", Scalar::Char(1)),
                    ("OPTION", Scalar::Char(2)),
                    ("LOW", of),
                    ("HIGH", of),
                ];
                TableType::standard(Structure::default().with(&row).into_type())
            }
            (Some("RANGE OF"), _) => {
                return Err(self.wrong("RANGE OF needs an elementary type", "Name a component."));
            }
            (_, Type::Table(_)) => return Err(self.unsupported("a table of tables")),
            (_, row) => TableType::standard(row),
        };
        table.access = match form {
            Some("SORTED TABLE OF") => Access::Sorted,
            Some("HASHED TABLE OF") => Access::Hashed,
            _ => Access::Standard,
        };
        self.table_key(&mut table)?;
        if self.eat("INITIAL SIZE") {
            self.size()?;
        }
        if self.sees("WITH") || self.sees("OCCURS") {
            return Err(self.unsupported("a header line or secondary key"));
        }
        Ok(table.into_type())
    }

    fn table_key(&mut self, table: &mut TableType) -> Parsed<()> {
        let mut stated = false;
        if self.eat("WITH EMPTY KEY") {
            table.key.clear();
        } else if !self.sees("WITH HEADER") && self.eat("WITH") {
            table.unique = self.eat("UNIQUE");
            stated = table.unique || self.eat("NON-UNIQUE");
            if !self.eat("DEFAULT KEY") {
                self.expect("KEY")?;
                self.eat("PRIMARY_KEY COMPONENTS");
                table.key = self.cells_of_components(&table.row, &["INITIAL", "WITH"])?;
            }
        }
        match table.access {
            Access::Standard if table.unique => Err(self
                .wrong("a standard table cannot have a unique key", "Make it SORTED or HASHED.")),
            Access::Sorted if !stated || table.key.is_empty() => Err(self.wrong(
                "a sorted table needs a key",
                "Add WITH UNIQUE KEY or WITH NON-UNIQUE KEY.",
            )),
            Access::Hashed if !table.unique || table.key.is_empty() => {
                Err(self.wrong("a hashed table needs a unique key", "Add WITH UNIQUE KEY."))
            }
            _ => Ok(()),
        }
    }

    /// After `LIKE`: the type of a variable, or of something in the dictionary.
    fn type_of_data(&mut self) -> Parsed<Type> {
        if self.names_data(0) {
            return Ok(self.reference()?.of);
        }
        if let Some(field) = system_field(self.word(0)) {
            self.at += 1;
            return Ok(Type::Scalar(field.of));
        }
        if self.is_in_class() {
            self.remark_at(
                self.at,
                "LIKE and INCLUDE STRUCTURE need a variable, not a type",
                "Write TYPE instead.",
            );
        }
        self.named_type()
    }

    pub fn named_type(&mut self) -> Parsed<Type> {
        let word = self.take_word("a type")?;
        if let Some(field) = system_field(&word).filter(|_| word.contains('-')) {
            return Ok(Type::Scalar(field.of));
        }
        let (name, path) = word.split_once('-').unwrap_or((&word, ""));
        let of = match self.entity(&type_key(name)) {
            Some(Entity::Type(of)) => of.clone(),
            Some(_) => return Err(follow_up()),
            None if matches!(
                name,
                "F" | "X" | "XSTRING" | "INT8" | "DECFLOAT16" | "DECFLOAT34"
            ) =>
            {
                let hint = "The types are c, n, d, t, i, p and string. For a calculation take p LENGTH 16 DECIMALS 10.";
                return Err(
                    self.wrong(&format!("type {} is not supported", name.to_lowercase()), hint)
                );
            }
            None => self.dictionary_type(name).ok_or_else(|| {
                let known: Vec<&str> =
                    self.scope.keys().filter_map(|key| key.strip_prefix(' ')).collect();
                let hint =
                    suggest(name, &known, "The data element of a field ZFOO is /BIC/OIZFOO.");
                self.wrong(&format!("there is no type {}", quoted(name)), &hint)
            })?,
        };
        Ok(self.follow(&of, path)?.1)
    }
}
