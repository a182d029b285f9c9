//! Searches through all that happened to an object. The first few look only for the rows that are
//! wanted. Then one is made for all rows and kept, so that many requests cost no more than their rows.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::data::Rows;
use crate::model::Object;

const SINGLE_SEARCHES: usize = 16;

/// By the address of the object's definition: how often it was searched, and the search for all rows.
pub(super) struct Searches<T>(BTreeMap<usize, (usize, Option<Rc<T>>)>);

impl<T> Default for Searches<T> {
    fn default() -> Searches<T> {
        Searches(BTreeMap::new())
    }
}

impl<T> Searches<T> {
    pub fn get(
        &mut self,
        object: &Rc<Object>,
        wanted: &Rows,
        search: &dyn Fn(Option<&Rows>) -> T,
    ) -> Rc<T> {
        let (count, kept) = self.0.entry(Rc::as_ptr(object).addr()).or_default();
        *count += 1;
        match *count <= SINGLE_SEARCHES {
            true => Rc::new(search(Some(wanted))),
            false => kept.get_or_insert_with(|| Rc::new(search(None))).clone(),
        }
    }
}
