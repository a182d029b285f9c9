//! Back through an extractor: the postings that rows of a DataSource come from.

use std::rc::Rc;

use super::trace::{Trace, TracedRows};
use crate::data::{Parts, RecordMode, Rows};
use crate::engine::{Change, Warehouse};
use crate::lab::insight::rows::{Hits, Sought, rows_as};
use crate::model::{Extractor, Object};

/// The postings to an extractor's table, ready to be searched.
pub(super) struct Postings {
    /// The ledger entry of each part of `images`.
    entries: Vec<usize>,
    images: Parts,
    /// By all values and by the key, each with the DataSource's columns that it goes by.
    searches: [(Vec<usize>, Sought, Hits); 2],
}

impl Postings {
    /// Without `wanted` rows of the DataSource, any row can be searched for.
    fn of(
        warehouse: &Warehouse,
        source: &Object,
        extractor: &Extractor,
        wanted: Option<&Rows>,
    ) -> Postings {
        let (ledger, table) = (warehouse.ledger(), &*extractor.table);
        let is_posting = |at: &usize| {
            ledger[*at].object.name == table.name
                && matches!(ledger[*at].change, Change::Posted { .. })
        };
        let entries: Vec<usize> = (0..ledger.len()).filter(is_posting).collect();
        let images = Parts::new(
            entries.iter().flat_map(|&at| rows_as(warehouse, at, table).parts).collect(),
        );
        let searches = [table.mode_column(), table.key_width].map(|width| {
            let is_own =
                |&column: &usize| extractor.columns[column].is_some_and(|from| from < width);
            let own: Vec<usize> = (0..source.width()).filter(is_own).collect();
            let delivered = images
                .reshape(&own.iter().map(|&column| extractor.columns[column]).collect::<Vec<_>>());
            let sought = Sought::new(&match wanted {
                Some(wanted) => wanted.project(own.iter().copied()),
                None => Rows::concat(own.len(), &delivered.parts),
            });
            let hits = sought.find(&delivered);
            (own, sought, hits)
        });
        Postings { entries, images, searches }
    }
}

impl Trace {
    /// Links rows of a DataSource to postings with their values or, for deletions and differences, their key.
    pub(super) fn find_postings(&mut self, warehouse: &Warehouse, lot: &mut TracedRows) {
        let (source, ledger) = (lot.object.clone(), warehouse.ledger());
        let Some(extractor) = &source.extractor else { return };
        let wanted = lot.rows.gather(source.width(), &lot.wanted);
        let postings: Rc<Postings> = self
            .postings
            .get(&source, &wanted, &|wanted| Postings::of(warehouse, &source, extractor, wanted));
        let Postings { entries, images, searches } = &*postings;
        let classes = searches
            .each_ref()
            .map(|(own, sought, _)| sought.classes(&wanted.project(own.iter().copied())));
        for (at, row) in lot.wanted.clone().into_iter().enumerate() {
            let mode = lot.rows.get(row, source.mode_column());
            let search = usize::from(
                [RecordMode::Additive.code(), RecordMode::Delete.code()].contains(&mode),
            );
            // A before image is a before image's copy, and a deletion that of a reverse image.
            let kind =
                |mode: i64| (mode == RecordMode::Before.code(), RecordMode::removes_key(mode));
            let fits = |image: &&u32| {
                let posted = kind(images.get(**image, extractor.table.mode_column()));
                posted == kind(mode) || (mode == RecordMode::Additive.code() && !posted.0)
            };
            let hits = searches[search].2.of(classes[search][at]);
            let earlier =
                &hits[..hits.partition_point(|&image| entries[images.locate(image).0] < lot.at)];
            let mut candidates = earlier.iter().filter(fits).map(|&image| images.locate(image));
            let unit =
                lot.units.get(lot.rows.locate(row).0).filter(|_| !extractor.process.reads_late());
            let since = unit.map(|&unit| warehouse.queue(&source.name).units[unit].posted);
            let pushed = since.and_then(|since| {
                candidates.clone().find(|own| ledger[entries[own.0]].moment >= since)
            });
            match pushed.or_else(|| candidates.next_back()) {
                Some((posting, parent)) => {
                    let from = self.entry_lot(warehouse, entries[posting], lot);
                    self.copy(lot, row, from, parent as u32);
                }
                None => lot.remarks.push((row, "No single posting has these values.")),
            }
        }
    }
}
