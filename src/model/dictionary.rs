//! The model as ABAP sees it: BW's generated table names, and fields as data elements.

use std::rc::Rc;

use super::{Model, Object, ObjectKind, Role, TEXTS_SUFFIX};
use crate::data::{Field, Kind};
use crate::language::{Catalog, DatabaseTable};

/// What a database table shows of its object.
#[derive(Clone, Copy, PartialEq)]
pub enum DatabaseTableKind {
    Active,
    Inbound,
    Attributes(AttributeView),
}

/// SAP's tables of a field's attributes. Each has the active and the modified version.
#[derive(Clone, Copy, PartialEq)]
pub enum AttributeView {
    /// The P table, with the attributes that do not depend on time.
    TimeIndependent,
    /// The Q table and the M view, with a row for each period.
    ByPeriod,
}

#[derive(Clone, Copy)]
pub enum TableColumn {
    /// A column of the object.
    Field(usize),
    /// `OBJVERS`
    Version,
    /// `CHANGED`
    Changed,
}

/// A table's number is made of its object's place and its place in this list.
const TABLE_KINDS: [DatabaseTableKind; 4] = [
    DatabaseTableKind::Active,
    DatabaseTableKind::Inbound,
    DatabaseTableKind::Attributes(AttributeView::TimeIndependent),
    DatabaseTableKind::Attributes(AttributeView::ByPeriod),
];

/// The prefix and suffix that make a table's name from its object's, and what the table shows.
/// `None` stands for the one table that a report would read.
pub const TABLE_NAMES: [(&str, &str, Option<DatabaseTableKind>); 8] = [
    ("A", "00", None),
    ("A", "40", Some(DatabaseTableKind::Inbound)),
    ("A", "1", Some(DatabaseTableKind::Inbound)),
    ("A", "2", Some(DatabaseTableKind::Active)),
    ("P", "", Some(DatabaseTableKind::Attributes(AttributeView::TimeIndependent))),
    ("Q", "", Some(DatabaseTableKind::Attributes(AttributeView::ByPeriod))),
    ("M", "", Some(DatabaseTableKind::Attributes(AttributeView::ByPeriod))),
    ("T", "", None),
];

/// A field whose values have the same cells each time that it is made.
fn field_of_letters(name: &str, letters: [&str; 2]) -> Rc<Field> {
    let field = Field::plain(name, Kind::Char(1));
    for letter in letters {
        field.intern(letter);
    }
    field
}

pub fn version_field() -> Rc<Field> {
    field_of_letters("0OBJVERS", ["A", "M"])
}

pub fn changed_field() -> Rc<Field> {
    field_of_letters("0CHANGED", ["D", "I"])
}

impl AttributeView {
    pub fn has_periods(self, object: &Object) -> bool {
        self == AttributeView::ByPeriod && object.is_dated()
    }

    /// The key, the version and, with periods, `DATETO`.
    pub fn key_width(self, object: &Object) -> usize {
        object.identity_width() + 1 + usize::from(self.has_periods(object))
    }

    /// In SAP's order: the key, `OBJVERS`, any dates, `CHANGED`, and the attributes.
    pub fn columns(self, object: &Object) -> Vec<TableColumn> {
        let identity = object.identity_width();
        let (dates, first_attribute) = match self.has_periods(object) {
            true => (identity..object.time_dependent.start, object.time_dependent.start),
            false => (0..0, object.time_dependent.end.max(identity)),
        };
        let mut columns: Vec<TableColumn> = (0..identity).map(TableColumn::Field).collect();
        columns.push(TableColumn::Version);
        columns.extend(dates.map(TableColumn::Field));
        columns.push(TableColumn::Changed);
        columns.extend((first_attribute..object.mode_column()).map(TableColumn::Field));
        columns
    }

    pub fn fields(self, object: &Object) -> Vec<Rc<Field>> {
        let field = |column| match column {
            TableColumn::Field(column) => object.fields[column].as_stored(),
            TableColumn::Version => version_field(),
            TableColumn::Changed => changed_field(),
        };
        self.columns(object).into_iter().map(field).collect()
    }
}

impl Model {
    /// The object behind a [`DatabaseTable`], and what the table shows of it.
    pub fn database_table(&self, id: usize) -> (&Rc<Object>, DatabaseTableKind) {
        (&self.objects[id / TABLE_KINDS.len()], TABLE_KINDS[id % TABLE_KINDS.len()])
    }

    fn table_of(&self, name: &str, kind: Option<DatabaseTableKind>) -> Option<DatabaseTable> {
        let (place, object) = self
            .objects
            .values()
            .enumerate()
            .find(|(_, object)| object.name.eq_ignore_ascii_case(name))?;
        if object.kind == ObjectKind::Cube || !object.kind.is_provider() {
            return None;
        }
        let reported = if object.role() == Role::Appending {
            DatabaseTableKind::Inbound
        } else {
            DatabaseTableKind::Active
        };
        let kind = kind.unwrap_or(reported);
        let (exists, fields, key_width) = match kind {
            DatabaseTableKind::Active => {
                (object.kind.active_table().is_some(), object.stored_fields(), object.key_width)
            }
            DatabaseTableKind::Inbound => {
                (object.kind.inbound_table().is_some(), object.stored_fields(), 0)
            }
            DatabaseTableKind::Attributes(view) => {
                (object.kind == ObjectKind::Attributes, view.fields(object), view.key_width(object))
            }
        };
        let id = place * TABLE_KINDS.len() + TABLE_KINDS.iter().position(|known| *known == kind)?;
        exists.then_some(DatabaseTable { id, fields, key_width })
    }
}

impl Catalog for Model {
    fn table(&self, name: &str) -> Option<DatabaseTable> {
        let (zero, generated) = name
            .strip_prefix("/BIC/")
            .map(|rest| ("", rest))
            .or(name.strip_prefix("/BI0/").map(|rest| ("0", rest)))
            .unzip();
        let by_pattern = |&(prefix, suffix, kind): &(&str, &str, Option<DatabaseTableKind>)| {
            let stem = generated?.strip_prefix(prefix)?.strip_suffix(suffix)?;
            let texts = if prefix == "T" { TEXTS_SUFFIX } else { "" };
            let table = self.table_of(&format!("{}{stem}{texts}", zero?), kind)?;
            ((self.database_table(table.id).0.role() == Role::Master) == (prefix != "A"))
                .then_some(table)
        };
        TABLE_NAMES.iter().find_map(by_pattern).or_else(|| self.table_of(name, None))
    }

    fn field(&self, name: &str) -> Option<Rc<Field>> {
        self.fields
            .values()
            .find(|field| field.name.eq_ignore_ascii_case(name))
            .map(Field::as_stored)
    }
}
