//! Whatever holds rows: a source table, DataSource, DSO, advanced DSO, cube or table of master data.

use std::rc::Rc;

use super::{Choices, Extractor, ObjectKind, Role};
use crate::data::words::printable;
use crate::data::{Field, Rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidTiming {
    Activation,
    Load,
    Reporting,
    /// No SID is drawn, but a query still fails on a value that could not get one.
    Never,
    /// Values are not checked at all.
    Unchecked,
}

impl SidTiming {
    pub const CHOICES: Choices<SidTiming> = &[
        ("activation", SidTiming::Activation),
        ("reporting", SidTiming::Reporting),
        ("never", SidTiming::Never),
    ];
}

#[derive(Debug)]
pub struct Object {
    pub name: String,
    pub kind: ObjectKind,
    /// The columns of its rows: the key, the other fields, and last `RECORDMODE`.
    pub fields: Vec<Rc<Field>>,
    /// For an additive store, all characteristics.
    pub key_width: usize,
    /// For a DataSource, the columns that it delivers, in the order that it lists them.
    pub listed: Vec<usize>,
    pub unique: bool,
    pub sids: SidTiming,
    pub package_size: usize,
    pub processes: usize,
    pub delta_consistency: bool,
    pub snapshot: bool,
    pub keep_inbound: bool,
    pub field_based: bool,
    /// For a DataSource that reads a table of the source system.
    pub extractor: Option<Rc<Extractor>>,
    /// The column in which a source table notes the time of each posting.
    pub timestamp: Option<usize>,
    /// The attributes that depend on time. With any, the key ends in `DATETO`, and `DATEFROM` follows it.
    pub time_dependent: std::ops::Range<usize>,
}

impl Object {
    /// An object with no fields, and the default settings of its kind.
    pub(super) fn new(name: &str, kind: ObjectKind) -> Object {
        Object {
            name: name.into(),
            kind,
            fields: Vec::new(),
            key_width: 0,
            listed: Vec::new(),
            unique: false,
            sids: match kind.role() {
                Role::Keyed => SidTiming::Activation,
                Role::Additive => SidTiming::Load,
                _ => SidTiming::Unchecked,
            },
            package_size: 20_000,
            processes: 3,
            delta_consistency: false,
            snapshot: false,
            keep_inbound: false,
            field_based: false,
            time_dependent: 0..0,
            extractor: None,
            timestamp: None,
        }
    }

    pub fn is_dated(&self) -> bool {
        !self.time_dependent.is_empty()
    }

    /// How many columns of the key say what a row is about, and not when.
    pub fn identity_width(&self) -> usize {
        self.key_width - usize::from(self.is_dated())
    }

    /// Whether a DTP can read it by delta, from the source system's queue or else from its tables.
    pub fn gives_delta(&self, from_queue: bool) -> bool {
        let extractor = self.extractor.as_ref().filter(|_| from_queue);
        self.role().has_deltas()
            && extractor.is_none_or(|extractor| extractor.process != super::DeltaProcess::Full)
    }

    pub fn role(&self) -> Role {
        self.kind.role()
    }

    pub fn width(&self) -> usize {
        self.fields.len()
    }

    pub fn mode_column(&self) -> usize {
        self.fields.len() - 1
    }

    pub fn key_fields(&self) -> &[Rc<Field>] {
        &self.fields[..self.key_width]
    }

    /// Its fields as routines and formulas see them.
    pub fn stored_fields(&self) -> Vec<Rc<Field>> {
        self.fields.iter().map(Field::as_stored).collect()
    }

    /// All fields but `RECORDMODE`.
    pub fn own_fields(&self) -> &[Rc<Field>] {
        &self.fields[..self.mode_column()]
    }

    /// The columns between the key and `RECORDMODE`.
    pub fn data_columns(&self) -> std::ops::Range<usize> {
        self.key_width..self.mode_column()
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// For each of its columns, the column of an earlier definition that holds the same values.
    pub fn columns_in(&self, earlier: &Object) -> Vec<Option<usize>> {
        self.fields
            .iter()
            .map(|field| earlier.fields.iter().position(|old| old.shares_values(field)))
            .collect()
    }

    /// One row's values in some columns, as in `ORDER 1002, ITEM 000010`.
    pub fn describe(
        &self,
        rows: &Rows,
        row: usize,
        columns: impl IntoIterator<Item = usize>,
    ) -> String {
        let cell = |column: usize| {
            let text = self.fields[column].format(rows.columns[column].get(row));
            format!(
                "{} {}",
                self.fields[column].name,
                if text.is_empty() { "(blank)".into() } else { printable(&text) }
            )
        };
        columns.into_iter().map(cell).collect::<Vec<_>>().join(", ")
    }

    pub fn describe_key(&self, rows: &Rows, row: usize) -> String {
        self.describe(rows, row, 0..self.key_width)
    }

    pub fn keys(&self, rows: &Rows) -> Rows {
        rows.project(0..self.key_width)
    }

    /// Whether its rows can carry a record mode other than blank.
    pub fn carries_mode(&self) -> bool {
        match self.role() {
            Role::Source => self.listed.contains(&self.mode_column()),
            role => matches!(role, Role::Appending | Role::Keyed),
        }
    }

    /// A write-optimized DSO that checks its semantic key as rows arrive.
    pub fn checks_key_on_load(&self) -> bool {
        self.role() == Role::Appending && self.unique && self.key_width > 0
    }
}
