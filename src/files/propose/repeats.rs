//! Counts the rows of a file that repeat the key of a store which the model already has.

use std::rc::Rc;

use hashbrown::HashSet;

use super::key::row_hashes;
use super::proposal::StoreKey;
use crate::data::{Field, Rows};

pub struct RepeatCount {
    pub key: StoreKey,
    /// The hashes of the keys so far.
    seen: HashSet<u64>,
}

impl RepeatCount {
    pub fn new(store: String, fields: Vec<String>) -> RepeatCount {
        RepeatCount { key: StoreKey { store, fields, repeating_rows: 0 }, seen: HashSet::new() }
    }

    pub fn restart(&mut self) {
        self.key.repeating_rows = 0;
        self.seen.clear();
    }

    /// Counts nothing if the file lacks a field of the key.
    pub fn add(&mut self, fields: &[Rc<Field>], package: &Rows) {
        let column_of =
            |name: &String| fields.iter().position(|field| field.name.eq_ignore_ascii_case(name));
        let columns: Option<Vec<usize>> = self.key.fields.iter().map(column_of).collect();
        let Some(columns) = columns else { return };
        for hash in row_hashes(package, &columns) {
            if !self.seen.insert(hash) {
                self.key.repeating_rows += 1;
            }
        }
    }
}
