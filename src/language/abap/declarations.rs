//! `DATA`, `TYPES`, `CONSTANTS`, `STATICS` and `FIELD-SYMBOLS`, and the types that they name.
//!
//! A declaration emits nothing. It takes cells in the memory's layout, and puts their first values
//! there. A structure spans several statements, from `BEGIN OF` to `END OF`.

use std::rc::Rc;

use super::compiler::{Compiler, Entity, follow_up, is_name, type_key};
use super::dictionary::system_field;
use crate::language::evaluator::{AbapValue, Access, Scalar, Structure, TableType, Type, convert};
use crate::language::expected::Expected;
use crate::language::problem::{Parsed, suggest};
use crate::message;

const MAX_LENGTH: usize = 65_535;
const MAX_DIGITS: usize = 1333;
const MAX_CELLS: usize = 2000;
const MAX_DEPTH: usize = 10;

/// A name, its type and the values that it starts with.
type DeclaredItem = (Rc<str>, Type, Vec<AbapValue>);

impl Compiler<'_> {
    pub fn declaration(&mut self, keyword: &str) -> Parsed<()> {
        self.check_place_of(keyword);
        let name = self.word(2).to_owned();
        let is_structure = self.sees("BEGIN OF");
        let (name, of, values) = self.item(keyword, 0).inspect_err(|_| {
            if is_structure {
                let key = if keyword == "TYPES" { type_key(&name) } else { name };
                self.provide(&key, Entity::Broken, true);
            }
        })?;
        if keyword == "TYPES" {
            return self.declare(&name, Entity::Type(of));
        }
        let local_variables = self.body.variables.len();
        let local_tables = self.body.tables.len();
        let mut data = self.allocate(&of);
        if keyword != "DATA" {
            // Only DATA starts afresh with each call.
            self.body.variables.truncate(local_variables);
            self.body.tables.truncate(local_tables);
        }
        for (slot, value) in self.layout.variables.iter_mut().skip(data.place.offset).zip(values) {
            *slot = value;
        }
        data.constant = keyword == "CONSTANTS";
        data.read_only = data.constant;
        self.declare(&name, Entity::Data(data))
    }

    pub fn field_symbol(&mut self) -> Parsed<()> {
        let name = self.take_word(Expected::Name)?;
        if self.at_end() || self.sees("TYPE ANY") || self.sees("TYPE DATA") {
            return Err(self.unsupported(message!(AbapUnsupportedGenericSymbol)));
        }
        let of = self.typing(None, false)?;
        if matches!(of, Type::Table(_)) {
            return Err(self.unsupported(message!(AbapUnsupportedTableSymbol)));
        }
        let (symbol, _) = self.symbol(&of);
        self.declare(&name, Entity::Data(symbol))
    }

    /// One declared name, with any length in brackets, type and `VALUE`.
    fn item(&mut self, keyword: &str, depth: usize) -> Parsed<DeclaredItem> {
        if self.eat("BEGIN OF") {
            return self.structure(keyword, depth);
        }
        let name = self.take_word(Expected::Name)?;
        let mut length = None;
        if self.touching(0, "(") && self.eat("(") {
            length = Some(self.size()?);
            self.expect(")")?;
        }
        let of = self.typing(length, keyword == "TYPES" && self.is_in_class())?;
        let mut values = of.initial();
        if keyword == "CONSTANTS" && !self.sees("VALUE") {
            return Err(self.expected(Expected::Word("VALUE")));
        }
        if keyword != "TYPES" && self.eat("VALUE") && !self.eat("IS INITIAL") {
            let given = self.operand()?;
            let (Type::Scalar(scalar), Some(value)) = (&of, given.constant()) else {
                return Err(
                    self.wrong(message!(AbapValueNotConstant), message!(AbapValueNotConstantHint))
                );
            };
            let value = convert(value, given.of, *scalar)
                .map_err(|exception| self.wrong(exception.message, message!(AbapValueUnfitHint)))?;
            values = vec![value];
        }
        Ok((name, of, values))
    }

    /// From `BEGIN OF` through the statements that follow, to `END OF`.
    fn structure(&mut self, keyword: &str, depth: usize) -> Parsed<DeclaredItem> {
        let name = self.take_word(Expected::Name)?;
        if depth >= MAX_DEPTH {
            return Err(self.wrong(message!(AbapStructuresTooDeep), message!(AbapFlattenHint)));
        }
        self.checked(Ok(()));
        let mut structure = Structure::default();
        let mut values = Vec::new();
        let mut sound = true;
        structure.has_exact_names = true;
        loop {
            let next = self.pending.last().map_or("", |statement| statement[0].word());
            if next != keyword && next != "INCLUDE" {
                return Err(self.wrong(
                    message!(AbapStructureUnclosed { name: &name }),
                    message!(AbapStructureUnclosedHint),
                ));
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
            0 => Err(self.wrong(
                message!(AbapStructureEmpty { name: &name }),
                message!(AbapStructureEmptyHint),
            )),
            _ => Ok((name, structure.into_type(), values)),
        }
    }

    /// One statement within a structure: a component, or an `INCLUDE` of many.
    fn component(
        &mut self,
        keyword: &str,
        depth: usize,
        all: &mut Structure,
        values: &mut Vec<AbapValue>,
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
                return Err(self.wrong(
                    message!(AbapIncludeNeedsStructure),
                    message!(AbapIncludeNeedsStructureHint),
                ));
            }
            None => vec![self.item(keyword, depth + 1)?],
        };
        for (name, of, initial) in items {
            if matches!(of, Type::Table(_)) {
                return Err(self.unsupported(message!(AbapUnsupportedNestedTable)));
            }
            if !is_name(&name) || all.components.iter().any(|other| *other.name == *name) {
                return Err(self.wrong(
                    message!(AbapComponentNameInvalid { name: &name }),
                    message!(AbapComponentNameInvalidHint),
                ));
            }
            if of.depth() >= MAX_DEPTH || all.cells.len() + of.cells().len() > MAX_CELLS {
                return Err(self.wrong(
                    message!(AbapStructureTooLarge),
                    message!(AbapStructureTooLargeHint { fields: MAX_CELLS, levels: MAX_DEPTH }),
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
            self.wrong(message!(AbapSizeNotConstant), message!(AbapSizeNotConstantHint))
        })
    }

    /// `TYPE ...` or `LIKE ...`, with any `LENGTH` and `DECIMALS`. Within a class, `TYPES` must be
    /// explicit.
    fn typing(&mut self, mut length: Option<usize>, must_be_explicit: bool) -> Parsed<Type> {
        // Only the built-in types c, n and p take a size. Without TYPE, the type is c.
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
            self.remark(message!(AbapTypesIncomplete), message!(AbapTypesIncompleteHint));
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
                return Err(self.wrong(message!(AbapSizeInvalid), message!(AbapSizeInvalidHint)));
            }
        }))
    }

    /// After `TYPE` or `LIKE`: a named type, or a table or row type that is made from one.
    fn composed_type(&mut self, like: bool) -> Parsed<Type> {
        if self.sees("REF TO") {
            return Err(self.unsupported_keyword("REF TO"));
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
                return Err(
                    self.wrong(message!(AbapLineOfNeedsTable), message!(AbapLineOfNeedsTableHint))
                );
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
                return Err(self
                    .wrong(message!(AbapRangeOfNeedsElementary), message!(AbapNameComponentHint)));
            }
            (_, Type::Table(_)) => {
                return Err(self.unsupported(message!(AbapUnsupportedTableOfTables)));
            }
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
            return Err(self.unsupported(message!(AbapUnsupportedHeaderLine)));
        }
        Ok(table.into_type())
    }

    /// `WITH … KEY`, and whether it suits the kind of table.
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
                .wrong(message!(AbapStandardTableUnique), message!(AbapStandardTableUniqueHint))),
            Access::Sorted if !stated || table.key.is_empty() => Err(self
                .wrong(message!(AbapSortedTableNeedsKey), message!(AbapSortedTableNeedsKeyHint))),
            Access::Hashed if !table.unique || table.key.is_empty() => Err(self
                .wrong(message!(AbapHashedTableNeedsKey), message!(AbapHashedTableNeedsKeyHint))),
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
                message!(AbapLikeNeedsVariable),
                message!(AbapLikeNeedsVariableHint),
            );
        }
        self.named_type()
    }

    /// A type by its name, or a component of one as in `row_type-amount`.
    pub fn named_type(&mut self) -> Parsed<Type> {
        let word = self.take_word(Expected::Type)?;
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
                return Err(self.wrong(
                    message!(AbapUnsupportedType { name: name.to_lowercase() }),
                    message!(AbapUnsupportedTypeHint),
                ));
            }
            None => self.dictionary_type(name).ok_or_else(|| {
                let known: Vec<&str> =
                    self.scope.keys().filter_map(|key| key.strip_prefix(' ')).collect();
                let hint = suggest(name, &known, message!(AbapTypeUnknownHint));
                self.wrong(message!(AbapTypeUnknown { name }), hint)
            })?,
        };
        Ok(self.component_at(&of, path)?.1)
    }
}
