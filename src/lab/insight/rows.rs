//! Finding rows in packages and in the ledger, and putting them into words.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::data::words::{printable, quoted};
use crate::data::{
    ABSENT, Field, Groups, KeyedTable, Parts, Rows, decimal, is_reject, places_by_number,
    positions_where,
};
use crate::engine::store::BatchTable;
use crate::engine::{Change, PackageLog, RequestId, Warehouse};
use crate::lab::Notice;
use crate::model::{Object, ObjectKind, Problems, TableKind};

/// Up to this many sought rows, a search first rules rows out a column at a time.
const FEW: usize = 1000;
const DESCRIBED_FIELDS: usize = 6;

/// Rows to look for by their values. Equal ones make a class.
pub struct Sought {
    table: KeyedTable,
    bounds: Vec<(i64, i64)>,
    pub class_of: Vec<u32>,
}

/// A class, and a row of that class.
pub type Hit = (u32, u32);

/// The rows of each class, in order.
#[derive(Default)]
pub struct Hits {
    rows: Vec<u32>,
    starts: Vec<u32>,
}

impl Hits {
    pub fn of(&self, class: u32) -> &[u32] {
        if class == ABSENT {
            return &[];
        }
        &self.rows[self.starts[class as usize] as usize..self.starts[class as usize + 1] as usize]
    }
}

impl Sought {
    pub fn new(rows: &Rows) -> Sought {
        let (groups, width) = (Groups::of(rows), rows.columns.len());
        let mut table = KeyedTable::new(width, width);
        table.insert(&rows.gather(&groups.first_rows));
        let bounded = rows.columns.iter().filter(|_| (1..=FEW).contains(&groups.len()));
        Sought {
            table,
            bounds: bounded.map(|column| column.bounds()).collect(),
            class_of: groups.of_row,
        }
    }

    /// The class of each row, or `ABSENT`.
    pub fn classes(&self, rows: &Rows) -> Vec<u32> {
        self.table.find(rows)
    }

    /// The rows whose leading columns are sought.
    pub fn find(&self, parts: &Parts) -> Hits {
        self.by_class(&self.hits(parts))
    }

    pub fn by_class(&self, hits: &[Hit]) -> Hits {
        let (places, starts) =
            places_by_number(hits.iter().map(|hit| hit.0 as usize), self.table.len());
        Hits { rows: places.into_iter().map(|place| hits[place as usize].1).collect(), starts }
    }

    /// Those rows as they lie.
    pub fn hits(&self, parts: &Parts) -> Vec<Hit> {
        let (mut hits, width) = (Vec::new(), self.table.slots().columns.len());
        for (part, start) in parts.parts.iter().zip(&parts.starts) {
            let mut left: Vec<u32> = (0..part.len() as u32).collect();
            for (column, (low, high)) in part.columns.iter().zip(&self.bounds) {
                let values = column.gather(&left).to_vec();
                let mut values = values.iter();
                left.retain(|_| values.next().is_some_and(|value| low <= value && value <= high));
            }
            let classes = self.table.find(&part.project(0..width).gather(&left));
            hits.extend(
                classes
                    .into_iter()
                    .zip(left)
                    .filter(|hit| hit.0 != ABSENT)
                    .map(|hit| (hit.0, hit.1 + start)),
            );
        }
        hits
    }
}

pub fn positions(flags: &[bool]) -> Vec<u32> {
    positions_where(flags.len(), |row| flags[row])
}

/// The ledger entries that put these requests in place, as things stood before the entry `end`.
pub fn shelved(
    warehouse: &Warehouse,
    end: usize,
    object: &str,
    on: BatchTable,
    requests: &[RequestId],
) -> Vec<usize> {
    let mut found = BTreeMap::new();
    for (at, entry) in warehouse.ledger()[..end].iter().enumerate().rev() {
        if found.len() == requests.len() {
            break;
        }
        if let Change::Stored { batch_table, request, batch: Some(_) } = entry.change
            && batch_table == on
            && entry.object.name == object
            && requests.binary_search(&request).is_ok()
        {
            found.entry(request).or_insert(at);
        }
    }
    found.into_values().collect()
}

/// The rows of a ledger entry: those shelved, posted or written.
pub fn rows_of(warehouse: &Warehouse, at: usize) -> Parts {
    Parts::new(match &warehouse.ledger()[at].change {
        Change::Stored { batch, .. } => {
            batch.iter().flat_map(|batch| batch.parts()).cloned().collect()
        }
        Change::Posted { images, .. } => vec![images.clone()],
        Change::Transferred { .. } => logs_of(warehouse, at)
            .iter()
            .flat_map(|log| &log.stages)
            .map(|own| own.written().rows.clone())
            .collect(),
    })
}

/// Those rows as another definition of their object has them.
pub fn rows_as(warehouse: &Warehouse, at: usize, object: &Object) -> Parts {
    rows_of(warehouse, at).reshape(&object.columns_in(&warehouse.ledger()[at].object))
}

/// The later entries of a DTP run's request. A daemon adds many runs to one.
pub fn later_runs(warehouse: &Warehouse, at: usize, id: RequestId) -> impl Iterator<Item = usize> {
    let ended = warehouse.request(id).ended;
    let later = warehouse.ledger()[at + 1..].iter().take_while(move |entry| entry.moment <= ended);
    later.filter_map(move |entry| match entry.change {
        Change::Transferred { request, packages, .. } if request == id => Some(packages),
        _ => None,
    })
}

/// The packages of the DTP run at a ledger entry.
pub fn logs_of(warehouse: &Warehouse, at: usize) -> &[PackageLog] {
    let Change::Transferred { request, packages, .. } = warehouse.ledger()[at].change else {
        return &[];
    };
    let logs = &warehouse.request(request).packages;
    let end = logs.len().saturating_sub(later_runs(warehouse, at, request).sum());
    end.checked_sub(packages).map_or(&[], |start| &logs[start..end])
}

/// The units of the delta queue that a load or DTP run fetched. None if it read the table itself.
pub fn fetched_units(warehouse: &Warehouse, at: usize, id: RequestId) -> Vec<usize> {
    let fetches = warehouse.fetches_of(id);
    let own = fetches.iter().rev().nth(later_runs(warehouse, at, id).count());
    own.iter().flat_map(|fetch| fetch.units.clone()).flatten().collect()
}

/// A number without idle zeros.
pub fn number(field: &Field, value: i128) -> String {
    let text = decimal::format(value, field.kind.decimals());
    decimal::normalize(&text).unwrap_or(text)
}

pub fn cell(field: &Field, value: i64) -> String {
    match field.format(value) {
        _ if field.kind.is_key_figure() && !is_reject(value) => number(field, value.into()),
        text if text.is_empty() => "(blank)".into(),
        text => printable(&text),
    }
}

/// "ORDER 1, QTY 5, record mode X". A wide row is told by its first fields and the `focus`.
pub fn describe(object: &Object, rows: &Rows, row: usize, focus: Option<usize>) -> String {
    let columns = (0..object.mode_column())
        .filter(|&column| column < DESCRIBED_FIELDS || Some(column) == focus);
    let told = |column: usize| cell(&object.fields[column], rows.columns[column].get(row));
    let mut cells: Vec<String> =
        columns.map(|column| format!("{} {}", object.fields[column].name, told(column))).collect();
    if rows.columns[object.mode_column()].get(row) != 0 {
        cells.push(format!("record mode {}", told(object.mode_column())));
    }
    cells.join(", ")
}

/// "the change log of ORDERS".
pub fn place_name(object: &Object, table: Option<TableKind>) -> String {
    match object.kind {
        ObjectKind::SourceTable => format!("the source table {}", object.name),
        _ => {
            format!("the {} of {}", table.unwrap_or(TableKind::Active).title(), object.name)
        }
    }
}

pub fn find_field(fields: &[Rc<Field>], owner: &str, name: &str) -> Result<usize, Notice> {
    fields.iter().position(|field| field.name == name).ok_or_else(|| {
        let known = fields.iter().map(|field| field.name.as_str());
        Notice::new(
            format!("{owner} has no field {}.", quoted(name)),
            Problems::suggest(name, known),
        )
    })
}

/// A value as a table or a report shows it, where `#` is the initial value.
pub fn read_value(field: &Field, text: &str) -> Result<i64, Notice> {
    let unfit = |cause: crate::data::Unfit| {
        Notice::new(format!("For {}, {}.", field.name, cause.describe(text)), "Check the value.")
    };
    field
        .parse_external(if text == crate::data::NOT_ASSIGNED { "" } else { text })
        .or_else(|cause| field.find_reject(text).ok_or_else(|| unfit(cause)))
}
