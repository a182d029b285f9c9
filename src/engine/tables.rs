//! Every table by its name, such as `ORDERS.changelog`, as a window that reads only the rows asked for.

use std::ops::Range;
use std::rc::Rc;

use super::report::Query;
use super::store::{RequestTable, Store, StoredPackage};
use super::transfer::Entries;
use super::{Fault, Refusal, Request, RequestId, RequestState, Warehouse};
use crate::data::{Column, FAULT_FIELDS, Field, Kind, Rows, TECHNICAL_KEY, runs};
use crate::files::TextTable;
use crate::message;
use crate::message::Message;
use crate::model::{Dtp, Object, ObjectKind, PackageStage, TableKind, TableName};

pub struct Table<'a> {
    pub fields: Vec<Rc<Field>>,
    pub count: usize,
    /// Where the columns of the object that it belongs to lie in it.
    pub own_columns: Vec<Option<usize>>,
    fetch: Box<dyn Fn(Range<usize>) -> Rows + 'a>,
}

impl<'a> Table<'a> {
    pub fn of_rows(fields: Vec<Rc<Field>>, rows: Rows) -> Table<'a> {
        Table {
            fields,
            count: rows.len(),
            own_columns: Vec::new(),
            fetch: Box::new(move |range| rows.slice(range)),
        }
    }

    /// Shows the `shown` columns of rows that have `fields`, of which the first `own` are an object's.
    pub(super) fn arranged(
        fields: &[Rc<Field>],
        own: usize,
        shown: Vec<usize>,
        count: usize,
        fetch: impl Fn(Range<usize>) -> Rows + 'a,
    ) -> Table<'a> {
        Table {
            fields: shown.iter().map(|&column| fields[column].clone()).collect(),
            own_columns: (0..own)
                .map(|column| shown.iter().position(|&shown| shown == column))
                .collect(),
            count,
            fetch: Box::new(move |range| fetch(range).project(shown.iter().copied())),
        }
    }

    pub fn rows(&self, offset: usize, limit: usize) -> Rows {
        let start = offset.min(self.count);
        (self.fetch)(start..start + limit.min(self.count - start))
    }

    /// The rows at these places, in that order.
    pub fn pick(&self, positions: &[u32]) -> Rows {
        let mut rows = Rows::empty(self.fields.len());
        runs(positions).for_each(|run| rows.append(&(self.fetch)(run)));
        rows
    }

    pub fn text(&self, offset: usize, limit: usize) -> TextTable {
        TextTable::of(&self.fields, &self.rows(offset, limit))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

pub(super) struct TechnicalFields {
    key: [Rc<Field>; 3],
    pub fault: [Rc<Field>; 2],
    status: Rc<Field>,
}

fn number(name: &str) -> Rc<Field> {
    Field::plain(name, Kind::Int)
}

fn text(name: &str) -> Rc<Field> {
    Field::plain(name, Kind::Char(1333))
}

impl Default for TechnicalFields {
    fn default() -> TechnicalFields {
        TechnicalFields {
            key: TECHNICAL_KEY.map(number),
            fault: FAULT_FIELDS.map(text),
            status: text("STATUS"),
        }
    }
}

/// Some rows of a package, followed by the columns `REQUEST`, `PACKAGE` and `RECORD`.
pub(super) fn with_technical_key(
    request: RequestId,
    number: usize,
    package: &StoredPackage,
    rows: Range<usize>,
) -> Rows {
    let mut keyed = package.rows.slice(rows.clone());
    let constant = |value: i64| Column::constant(value, rows.len());
    keyed.columns.extend([
        constant(request.into()),
        constant(number as i64),
        package.record_numbers(rows.clone()),
    ]);
    keyed
}

/// Joins the pieces of `range` that fall into consecutive parts of these lengths.
pub(super) fn window<T>(
    width: usize,
    parts: impl Iterator<Item = (T, usize)>,
    range: Range<usize>,
    read: impl Fn(T, Range<usize>) -> Rows,
) -> Rows {
    let (mut rows, mut start) = (Rows::empty(width), 0);
    for (part, length) in parts {
        if start >= range.end {
            break;
        }
        if start + length > range.start {
            rows.append(&read(
                part,
                range.start.saturating_sub(start)..length.min(range.end - start),
            ));
        }
        start += length;
    }
    rows
}

/// `technical` first, then the record mode if there is one to show, then the object's own fields.
pub(super) fn layout(
    object: &Object,
    technical: impl IntoIterator<Item = usize>,
    mode: bool,
) -> Vec<usize> {
    technical
        .into_iter()
        .chain(mode.then_some(object.mode_column()))
        .chain(0..object.mode_column())
        .collect()
}

impl Warehouse {
    /// An object's fields followed by `REQUEST`, `PACKAGE` and `RECORD`.
    pub fn fields_with_technical_key(&self, object: &Object) -> Vec<Rc<Field>> {
        [&object.fields[..], &self.technical.key].concat()
    }

    pub fn table_names(&self) -> Vec<TableName> {
        const QUEUE_TABLES: [TableKind; 4] =
            [TableKind::Setup, TableKind::Pending, TableKind::DeltaQueue, TableKind::QueueRequests];
        let mut names = Vec::new();
        for object in self.model.objects.values() {
            let mut kinds: Vec<TableKind> = object.kind.tables().collect();
            kinds.push(TableKind::Requests);
            if object.kind.is_provider() {
                kinds.push(TableKind::Report);
            }
            if object.extractor.is_some() {
                kinds.extend(QUEUE_TABLES);
            }
            names.extend(kinds.into_iter().map(|kind| TableName::new(&object.name, kind)));
        }
        for provider in self.model.providers.keys() {
            names.push(TableName::new(provider, TableKind::Report));
        }
        for dtp in self.model.dtps.keys() {
            names.push(TableName::new(dtp, TableKind::ErrorStack));
            let stages = PackageStage::ALL.map(|stage| TableKind::Stage(stage, None));
            names.extend(stages.map(|kind| TableName::new(dtp, kind)));
        }
        for field in self.model.fields.values() {
            if !field.kind.is_key_figure() && !field.is_record_mode() {
                names.push(TableName::new(&field.name, TableKind::Sids));
            }
        }
        names
    }

    /// A table by its name as a user writes it.
    pub fn table(&self, written: &str) -> Result<Table<'_>, Refusal> {
        self.open_table(&TableName::parse(written).ok_or_else(|| self.no_such_table(written))?)
    }

    pub fn open_table(&self, name: &TableName) -> Result<Table<'_>, Refusal> {
        let owner = name.owner.as_str();
        let store = self.stores.get(owner);
        let dtp = self.model.dtps.get(owner);
        let found = match name.kind {
            TableKind::SourceRows
            | TableKind::Psa
            | TableKind::ActivationQueue
            | TableKind::Inbound
            | TableKind::Active
            | TableKind::ChangeLog
            | TableKind::FTable
            | TableKind::ETable
            | TableKind::Modified => store.and_then(|store| self.store_table(store, name.kind)),
            TableKind::Setup
            | TableKind::Pending
            | TableKind::DeltaQueue
            | TableKind::QueueRequests => {
                store.and_then(|store| self.queue_table(&store.object, name.kind))
            }
            TableKind::Requests => store.map(|_| self.requests_table(owner)),
            TableKind::Report => {
                self.provider_fields(owner).map(|_| self.report_table(owner)).transpose()?
            }
            TableKind::Sids => {
                let field = self.model.fields.get(owner);
                let characteristic = field.filter(|field| !field.kind.is_key_figure());
                characteristic.map(|field| self.sids_table(field))
            }
            TableKind::ErrorStack => dtp.map(|dtp| self.errors_table(dtp)),
            TableKind::Stage(stage, address) => {
                dtp.and_then(|dtp| self.stage_table(dtp, stage, address))
            }
        };
        found.ok_or_else(|| self.no_such_table(&name.to_string()))
    }

    /// Its hint lists the tables of that owner, or else suggests a name that is spelt alike.
    pub fn no_such_table(&self, written: &str) -> Refusal {
        let owner = TableName::owner_in(written);
        let names = self.table_names();
        let of_owner = names.iter().filter(|name| name.owner == owner);
        let tables: Vec<String> = of_owner.map(TableName::to_string).collect();
        let hint: Message = if tables.is_empty() {
            let known: Vec<String> = names.iter().map(TableName::to_string).collect();
            crate::model::Problems::suggest(written, known.iter().map(String::as_str)).into()
        } else {
            message!(OwnerHasTables { owner, tables })
        };
        Refusal::new(message!(NoSuchTable { name: written }), hint)
    }

    /// One of the three tables of a store, if its kind of object has a table of this kind.
    fn store_table<'a>(&'a self, store: &'a Store, kind: TableKind) -> Option<Table<'a>> {
        let object = &*store.object;
        if object.kind.inbound_table() == Some(kind) {
            Some(self.by_request(object, &store.inbound))
        } else if object.kind.active_table() == Some(kind) {
            Some(self.active_table(store))
        } else if object.kind.has_changelog() && kind == TableKind::ChangeLog {
            Some(self.by_request(object, &store.changelog))
        } else {
            None
        }
    }

    fn active_table<'a>(&'a self, store: &'a Store) -> Table<'a> {
        let object = &*store.object;
        // A cube's E table keeps the column `REQUEST`, which is 0 in all its rows.
        let request_column = (object.kind == ObjectKind::Cube).then_some(object.width());
        let shown = layout(object, request_column, false);
        let padded: Vec<_> = (0..object.width()).map(Some).chain([None]).collect();
        let fetch = move |range| store.active.in_key_order(object, range).reshape(&padded);
        let fields = self.fields_with_technical_key(object);
        Table::arranged(&fields, object.width(), shown, store.active.len(), fetch)
    }

    fn by_request<'a>(&'a self, object: &'a Object, table: &'a RequestTable) -> Table<'a> {
        let (width, cube) = (object.width(), object.kind == ObjectKind::Cube);
        let shown = layout(object, width..width + if cube { 1 } else { 3 }, !cube);
        let fetch = move |range| {
            let batches = table.iter().map(|(&id, batch)| ((id, batch), batch.length));
            window(width + 3, batches, range, |(id, batch), range| {
                let packages =
                    batch.packages.iter().zip(1..).map(|package| (package, package.0.rows.len()));
                window(width + 3, packages, range, |(package, number), range| {
                    with_technical_key(id, number, package, range)
                })
            })
        };
        Table::arranged(
            &self.fields_with_technical_key(object),
            width,
            shown,
            table.values().map(|batch| batch.length).sum(),
            fetch,
        )
    }

    fn requests_table(&self, object: &str) -> Table<'_> {
        let status = &self.technical.status;
        let requests: Vec<&Request> = self
            .requests_in(object)
            .filter(|request| request.state != RequestState::Purged)
            .collect();
        let cells = |request: &Request| {
            let counts = [request.transferred, request.added, request.packages.len()]
                .map(|count| count as i64);
            [
                request.id.into(),
                status.intern(request.status.name()),
                counts[0],
                counts[1],
                counts[2],
            ]
        };
        let column = |at: usize| {
            Column::from_values(
                &requests.iter().map(|request| cells(request)[at]).collect::<Vec<_>>(),
            )
        };
        let fields = vec![
            self.technical.key[0].clone(),
            status.clone(),
            number("TRANSFERRED"),
            number("ADDED"),
            number("PACKAGES"),
        ];
        Table::of_rows(fields, Rows::new((0..5).map(column).collect(), requests.len()))
    }

    /// The columns `REASON` and `MESSAGE`.
    pub(super) fn fault_columns<'a>(
        &self,
        faults: impl Iterator<Item = Option<&'a Rc<Fault>>> + Clone,
    ) -> [Column; 2] {
        let column = |field: &Field, text: fn(&Fault) -> &str| {
            Column::from_values(
                &faults
                    .clone()
                    .map(|fault| fault.map_or(0, |fault| field.intern(text(fault))))
                    .collect::<Vec<_>>(),
            )
        };
        [
            column(&self.technical.fault[0], |fault| fault.reason()),
            column(&self.technical.fault[1], Fault::english),
        ]
    }

    /// The source's fields followed by `REQUEST`, `REASON` and `MESSAGE`.
    fn error_fields(&self, dtp: &Dtp) -> Vec<Rc<Field>> {
        [&dtp.source.fields[..], &self.technical.key[..1], &self.technical.fault].concat()
    }

    /// A correction can also select by `RECORD`, which the table does not show.
    pub fn correction_fields(&self, dtp: &Dtp) -> Vec<Rc<Field>> {
        [&self.error_fields(dtp)[..], &self.technical.key[2..]].concat()
    }

    pub(super) fn error_rows(&self, dtp: &Dtp, entries: &Entries) -> Rows {
        let mut rows = entries.rows.project(0..=dtp.source.width());
        rows.columns.extend(self.fault_columns(entries.faults.iter().map(Some)));
        rows
    }

    fn errors_table<'a>(&'a self, dtp: &'a Dtp) -> Table<'a> {
        let (stack, width) = (&self.dtp_state(&dtp.name).stack, dtp.source.width());
        let shown = [layout(&dtp.source, [width], true), vec![width + 1, width + 2]].concat();
        Table::arranged(&self.error_fields(dtp), width, shown, stack.len(), move |range| {
            self.error_rows(dtp, &stack.entries(dtp, range))
        })
    }

    fn sids_table<'a>(&'a self, field: &Rc<Field>) -> Table<'a> {
        let (sids, occasion) = (self.sids.get(&field.name), text("DRAWN_AT"));
        let (codes, occasions) =
            sids.map_or((&[][..], &[][..]), |sids| (&sids.codes, &sids.occasions));
        let fields = vec![number("SID"), field.clone(), occasion.clone()];
        let fetch = move |range: Range<usize>| {
            let column = |cell: &dyn Fn(usize) -> i64| {
                Column::from_values(&range.clone().map(cell).collect::<Vec<_>>())
            };
            let drawn_at = |row: usize| {
                occasion
                    .intern(occasions[occasions.partition_point(|occasion| occasion.0 <= row)].1)
            };
            Rows::new(
                vec![
                    column(&|row| row as i64 + 1),
                    column(&|row| codes[row].into()),
                    column(&drawn_at),
                ],
                range.len(),
            )
        };
        Table { fields, count: codes.len(), own_columns: Vec::new(), fetch: Box::new(fetch) }
    }

    /// Sums by all characteristics. It is kept until the next change, for scrolling.
    fn report_table(&self, provider: &str) -> Result<Table<'_>, Refusal> {
        let mut last = self.last_report.borrow_mut();
        let report = match last
            .take()
            .filter(|(revision, name, _)| *revision == self.revision() && name == provider)
        {
            Some((_, _, report)) => report,
            None => {
                let columns = (0..self.model.offers[provider].own_width).collect();
                Rc::new(self.report(&Query::of(provider, columns))?)
            }
        };
        *last = Some((self.revision(), provider.into(), report.clone()));
        Ok(Table::of_rows(report.fields.clone(), report.rows.clone()))
    }
}
