//! All that a formula or routine can reach outside itself.
//!
//! The language knows nothing of stores. While it compiles, it asks a [`Catalog`] for the fields of
//! tables. While it runs, it asks a [`Host`] for their rows.

use std::rc::Rc;

use crate::data::{Field, Rows};

/// The simulated date and time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// `YYYYMMDD`.
    pub date: u32,
    /// `HHMMSS`.
    pub time: u32,
}

/// A table that `SELECT` can read. Its first `key_width` fields are its key.
#[derive(Clone, Debug)]
pub struct DatabaseTable {
    pub id: usize,
    pub fields: Vec<Rc<Field>>,
    pub key_width: usize,
}

/// The model, as the ABAP dictionary. Names arrive in upper case.
pub trait Catalog {
    fn table(&self, name: &str) -> Option<DatabaseTable>;
    /// A field by its name in the model, such as `ZFOO` or `0MATERIAL`.
    fn field(&self, name: &str) -> Option<Rc<Field>>;
}

/// The running system.
pub trait Host {
    fn clock(&self) -> Clock;
    /// The value of `REQUEST`.
    fn request(&self) -> String;
    /// The value of `DATAPACKID`.
    fn package(&self) -> usize;
    /// The whole table in key order. A routine asks once and keeps the rows.
    fn rows(&self, table: usize) -> Rows;
    /// The rows that have these full keys, in any order. No key comes twice, and some may be
    /// absent.
    fn find(&self, table: usize, keys: &Rows) -> Rows;
}
