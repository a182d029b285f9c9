//! The graph of a trace. Rows that lie together make a lot, and links lead to rows of earlier lots.
//! The latest lot is explained first, so each is explained once, for all the rows wanted from it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::history::History;
use super::postings::Postings;
use super::searches::Searches;
use crate::data::{Aggregation, Parts};
use crate::engine::store::BatchTable;
use crate::engine::{Change, Progress, RequestId, Warehouse};
use crate::lab::insight::investigation::Work;
use crate::lab::insight::rows::{fetched_units, logs_of, positions, rows_of};
use crate::lab::insight::{InquiryStatus, Insight};
use crate::lab::{Lab, Notice};
use crate::model::{Dtp, Object, Role, TableName};

/// Of lots at one ledger entry, a later place comes from an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// The images of a posting or of an API call.
    Posted,
    /// Rows that the source system hands over.
    Queue,
    /// Active rows as they were before the entry.
    Active,
    /// What a DTP run extracted.
    Read,
    Written,
    Stored,
    Stack,
}

#[derive(Clone)]
pub struct TracedRows {
    pub place: Place,
    /// Its ledger entry. Rows of the present lie past the ledger's end.
    pub at: usize,
    pub object: Rc<Object>,
    /// The column that is traced. Without one it is the whole row.
    pub column: Option<usize>,
    pub rows: Rc<Parts>,
    /// The queue's unit for each part, where they are units.
    pub units: Vec<usize>,
    pub wanted: Vec<u32>,
    /// In the order of their rows, as are the remarks.
    pub links: Vec<Link>,
    pub remarks: Vec<(u32, &'static str)>,
}

#[derive(Clone, Copy)]
pub struct Link {
    pub row: u32,
    pub lot: u32,
    pub parent: u32,
    /// What it brings to the traced column.
    pub value: i64,
    /// False for a row that left no trace in the result. It is told of, but not followed.
    pub counts: bool,
    /// The rule group that it went through, if that is known.
    pub group: Option<u8>,
}

#[derive(Default)]
pub struct Trace {
    pub(super) lots: Vec<TracedRows>,
    /// The first so many lots hold the rows that were asked about.
    pub(super) roots: usize,
    /// The table and position of the row that was asked about. A total has none.
    pub(super) asked: Option<(TableName, usize)>,
    /// The value of a total, with its unit.
    pub(super) total: Option<(i128, String)>,
    pub(super) notes: Vec<String>,
    pub(super) histories: Searches<History>,
    pub(super) postings: Searches<Postings>,
    /// For each table that is marked: its requests or units, each with the position of its first row.
    pub(super) beginnings: RefCell<BTreeMap<TableName, Vec<(usize, usize)>>>,
    open: BTreeMap<(usize, Place, Option<usize>), usize>,
}

impl TracedRows {
    pub fn links_of(&self, row: u32) -> &[Link] {
        &self.links[self.links.partition_point(|link| link.row < row)
            ..self.links.partition_point(|link| link.row <= row)]
    }

    pub fn remark(&self, row: u32) -> Option<&'static str> {
        self.remarks
            .get(self.remarks.partition_point(|own| own.0 < row))
            .filter(|own| own.0 == row)
            .map(|own| own.1)
    }

    /// The traced column in another definition of its object.
    pub fn column_in(&self, object: &Object) -> Option<usize> {
        object.column(&self.object.fields[self.column?].name)
    }

    pub fn value(&self, row: u32) -> i64 {
        self.column.map_or(0, |column| self.rows.get(row, column))
    }

    pub fn request(&self, warehouse: &Warehouse) -> Option<RequestId> {
        match warehouse.ledger().get(self.at)?.change {
            Change::Stored { request, .. } | Change::Transferred { request, .. } => Some(request),
            Change::Posted { .. } => None,
        }
    }

    pub fn dtp<'a>(&self, warehouse: &'a Warehouse) -> Option<&'a Rc<Dtp>> {
        if let Change::Transferred { dtp, .. } = &warehouse.ledger().get(self.at)?.change {
            Some(dtp)
        } else {
            None
        }
    }

    /// The package of a row and its record number, counted from 0. A deletion leaves both as they were.
    pub fn address(&self, warehouse: &Warehouse, row: u32) -> (usize, usize) {
        let (package, place) = self.rows.locate(row);
        match &warehouse.ledger()[self.at].change {
            Change::Stored { batch: Some(batch), .. } => (
                package,
                batch.packages[package]
                    .records
                    .as_ref()
                    .map_or(place, |own| own.get(place) as usize - 1),
            ),
            _ => (package, place),
        }
    }

    /// The number of a loaded row in its load, counted from 0.
    pub fn loaded_as(&self, warehouse: &Warehouse, id: RequestId, row: u32) -> usize {
        let (package, record) = self.address(warehouse, row);
        warehouse.request(id).packages.iter().take(package).map(|log| log.rows).sum::<usize>()
            + record
    }
}

/// The numbers in ascending order, without repeats.
pub fn once_each(mut numbers: Vec<u32>) -> Vec<u32> {
    let span = numbers.iter().max().map_or(0, |&highest| highest as usize + 1);
    if span / 32 > numbers.len() {
        numbers.sort_unstable();
        numbers.dedup();
        return numbers;
    }
    let mut flags = vec![false; span];
    numbers.iter().for_each(|&number| flags[number as usize] = true);
    positions(&flags)
}

/// Flags the rows that make `result`, going back from the last: all that add, and the one that set it.
pub fn deciding(
    mut result: i64,
    brought: &dyn Fn(usize) -> (i64, Option<Aggregation>),
    counts: &mut [bool],
) {
    for (row, counts) in counts.iter_mut().enumerate().rev() {
        let (value, update) = brought(row);
        if update == Some(Aggregation::Sum) {
            (*counts, result) = (true, result.wrapping_sub(value));
        } else if update.is_some() && value == result {
            *counts = true;
            return;
        }
    }
}

/// The columns that decide which rows count. None for a key, which all of its rows share.
pub fn deciding_columns(object: &Object, column: Option<usize>) -> std::ops::Range<usize> {
    match column {
        Some(column) if object.data_columns().contains(&column) => column..column + 1,
        Some(_) => 0..0,
        None => object.data_columns(),
    }
}

impl Trace {
    /// The lot of these rows, which is made when it is first asked for.
    pub(super) fn lot(
        &mut self,
        (at, place): (usize, Place),
        object: &Rc<Object>,
        column: Option<usize>,
        rows: &dyn Fn() -> Parts,
    ) -> usize {
        *self.open.entry((at, place, column)).or_insert_with(|| {
            let (object, rows) = (object.clone(), Rc::new(rows()));
            let (units, wanted, links, remarks) = Default::default();
            self.lots.push(TracedRows {
                place,
                at,
                object,
                column,
                rows,
                units,
                wanted,
                links,
                remarks,
            });
            self.lots.len() - 1
        })
    }

    /// The lot of a ledger entry's own rows, traced by the column that has the name of the child's.
    pub(super) fn entry_lot(
        &mut self,
        warehouse: &Warehouse,
        at: usize,
        child: &TracedRows,
    ) -> usize {
        let entry = &warehouse.ledger()[at];
        let place = match entry.change {
            Change::Stored { .. } => Place::Stored,
            Change::Posted { .. } => Place::Posted,
            Change::Transferred { .. } => Place::Written,
        };
        self.lot((at, place), &entry.object, child.column_in(&entry.object), &|| {
            rows_of(warehouse, at)
        })
    }

    pub(super) fn read_lot(
        &mut self,
        warehouse: &Warehouse,
        at: usize,
        dtp: &Dtp,
        column: Option<usize>,
    ) -> usize {
        let stages = || logs_of(warehouse, at).iter().flat_map(|log| &log.stages);
        self.lot((at, Place::Read), &dtp.source, column, &|| {
            Parts::new(stages().map(|own| own.extracted.clone()).collect())
        })
    }

    pub(super) fn link(&mut self, child: &mut TracedRows, link: Link) {
        self.lots[link.lot as usize].wanted.extend(link.counts.then_some(link.parent));
        child.links.push(link);
    }

    /// Links a row to one that it is a copy of.
    pub(super) fn copy(&mut self, child: &mut TracedRows, row: u32, lot: usize, parent: u32) {
        self.link(
            child,
            Link {
                row,
                lot: lot as u32,
                parent,
                value: child.value(row),
                counts: true,
                group: None,
            },
        );
    }

    fn explain(&mut self, warehouse: &Warehouse, lot: &mut TracedRows) {
        match lot.place {
            Place::Posted => {}
            Place::Queue => self.find_postings(warehouse, lot),
            Place::Active => self.find_history(warehouse, lot),
            Place::Read => self.find_sources(warehouse, lot),
            Place::Written => self.find_merged(warehouse, lot, lot.at),
            Place::Stack => self.find_stacked(warehouse, lot),
            Place::Stored => {
                let ledger = warehouse.ledger();
                let Change::Stored { batch_table, request: id, .. } = ledger[lot.at].change else {
                    return;
                };
                let is_run = |change: &Change| matches!(change, Change::Transferred { request, .. } if *request == id);
                if batch_table == BatchTable::Changelog || lot.object.role() == Role::Master {
                    self.find_history(warehouse, lot);
                } else if lot.object.role() != Role::Source {
                    let run = ledger[..lot.at].iter().rposition(|entry| is_run(&entry.change));
                    run.into_iter().for_each(|run| self.find_merged(warehouse, lot, run));
                } else if !warehouse.fetches_of(id).is_empty() {
                    self.find_fetched(warehouse, lot, id);
                }
            }
        }
    }

    /// The lot of the queue's units that a request fetched, unless it read the table itself.
    pub(super) fn queue_lot(
        &mut self,
        warehouse: &Warehouse,
        child: &TracedRows,
        id: RequestId,
    ) -> Option<usize> {
        let (units, queue) =
            (fetched_units(warehouse, child.at, id), warehouse.queue(&child.object.name));
        units.first()?;
        let rows =
            || Parts::new(units.iter().map(|&unit| queue.units[unit].rows.clone()).collect());
        let lot = self.lot((child.at, Place::Queue), &child.object, child.column, &rows);
        self.lots[lot].units = units;
        Some(lot)
    }

    /// An InfoPackage keeps the rows in the order of the queue.
    fn find_fetched(&mut self, warehouse: &Warehouse, lot: &mut TracedRows, id: RequestId) {
        let Some(queue) = self.queue_lot(warehouse, lot, id) else {
            return self.find_postings(warehouse, lot);
        };
        for row in lot.wanted.clone() {
            self.copy(lot, row, queue, lot.loaded_as(warehouse, id, row) as u32);
        }
    }
}

impl Work for Trace {
    /// Explains the latest open lot, and further ones while they are small.
    fn advance(&mut self, lab: &Lab) -> Result<InquiryStatus, Notice> {
        const QUICK_ROWS: usize = 20_000;
        let (warehouse, mut effort) = (lab.warehouse(), 0);
        while effort < QUICK_ROWS {
            let Some((_, index)) = self.open.pop_last() else {
                return Ok(InquiryStatus::Done(Insight::Why(self.summary(lab))));
            };
            let wanted = std::mem::take(&mut self.lots[index].wanted);
            let mut lot = TracedRows { wanted, ..self.lots[index].clone() };
            lot.wanted = once_each(lot.wanted);
            if !lot.wanted.is_empty() {
                self.explain(warehouse, &mut lot);
                effort += 100 + lot.rows.rows() as usize;
            }
            self.lots[index] = lot;
        }
        let left = self.open.last_key_value().map_or(0, |(key, _)| key.0) as f64
            / (warehouse.ledger().len() + 1) as f64;
        Ok(InquiryStatus::Working(Progress {
            label: "Tracing rows".into(),
            fraction: (1.0 - left).max(0.0),
        }))
    }
}
