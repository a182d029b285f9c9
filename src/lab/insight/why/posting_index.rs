//! The postings to an extractor's source table, ready to be searched for rows of its DataSource.

use crate::data::{Parts, Rows};
use crate::engine::{Change, Warehouse};
use crate::lab::insight::ledger::rows_as;
use crate::lab::insight::search::{HitsByClass, SoughtRows};
use crate::model::{Extractor, Object};

pub(super) struct PostingIndex {
    /// The images of all postings, with a part for each posting.
    pub images: Parts,
    /// The ledger entry of each posting.
    pub entries: Vec<usize>,
    pub by_values: PostingSearch,
    pub by_key: PostingSearch,
}

/// The images, sorted by their values in some of the DataSource's columns.
pub(super) struct PostingSearch {
    columns: Vec<usize>,
    sought: SoughtRows,
    pub images: HitsByClass,
}

impl PostingIndex {
    /// An index for the `wanted` rows of the DataSource, or else for any row.
    pub fn of(
        warehouse: &Warehouse,
        source: &Object,
        extractor: &Extractor,
        wanted: Option<&Rows>,
    ) -> PostingIndex {
        let ledger = warehouse.ledger();
        let table = &*extractor.table;
        let is_posting = |&entry: &usize| {
            ledger[entry].object.name == table.name
                && matches!(ledger[entry].change, Change::Posted { .. })
        };
        let entries: Vec<usize> = (0..ledger.len()).filter(is_posting).collect();
        let parts = entries.iter().flat_map(|&entry| rows_as(warehouse, entry, table).parts);
        let images = Parts::new(parts.collect());

        // The DataSource's columns that come from the first so many of the table.
        let columns_within = |width: usize| {
            let is_within =
                |&column: &usize| extractor.columns[column].is_some_and(|from| from < width);
            (0..source.width()).filter(is_within).collect()
        };
        let search = |width| PostingSearch::new(columns_within(width), extractor, &images, wanted);
        let by_values = search(table.mode_column());
        let by_key = search(table.key_width);
        PostingIndex { images, entries, by_values, by_key }
    }
}

impl PostingSearch {
    fn new(
        columns: Vec<usize>,
        extractor: &Extractor,
        images: &Parts,
        wanted: Option<&Rows>,
    ) -> PostingSearch {
        let in_table: Vec<_> = columns.iter().map(|&column| extractor.columns[column]).collect();
        let delivered = images.reshape(&in_table);
        let sought = SoughtRows::new(&match wanted {
            Some(wanted) => wanted.project(columns.iter().copied()),
            None => Rows::concat(columns.len(), &delivered.parts),
        });
        let images = sought.find(&delivered);
        PostingSearch { columns, sought, images }
    }

    /// The class in `images` of each of these rows of the DataSource.
    pub fn classes(&self, rows: &Rows) -> Vec<u32> {
        self.sought.classes(&rows.project(self.columns.iter().copied()))
    }
}
