//! Keeps a trace from searching the same object again and again.
//!
//! A search goes through all that ever happened to an object. The first few searches look only for
//! the rows that are wanted, which is quick. After those, one search is made for all rows and is
//! kept, so that tracing many requests costs no more than their rows.

use std::collections::HashMap;
use std::rc::Rc;

use crate::data::Rows;
use crate::model::Object;

const SINGLE_SEARCHES: usize = 16;

pub(super) struct SearchCache<Search> {
    /// By the address of an object's definition, since a changed object has other columns.
    objects: HashMap<usize, SearchesOfObject<Search>>,
}

struct SearchesOfObject<Search> {
    count: usize,
    for_all_rows: Option<Rc<Search>>,
}

impl<Search> Default for SearchCache<Search> {
    fn default() -> SearchCache<Search> {
        SearchCache { objects: HashMap::new() }
    }
}

impl<Search> SearchCache<Search> {
    /// A search that covers the `wanted` rows. `search` makes one: for some rows, or else for all.
    pub fn get(
        &mut self,
        object: &Rc<Object>,
        wanted: &Rows,
        search: &dyn Fn(Option<&Rows>) -> Search,
    ) -> Rc<Search> {
        let unsearched = SearchesOfObject { count: 0, for_all_rows: None };
        let searches = self.objects.entry(Rc::as_ptr(object).addr()).or_insert(unsearched);
        searches.count += 1;
        if searches.count <= SINGLE_SEARCHES {
            return Rc::new(search(Some(wanted)));
        }
        searches.for_all_rows.get_or_insert_with(|| Rc::new(search(None))).clone()
    }
}
