//! A window on a table, with the rows that the present step read or wrote marked.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{TableId, Verdict};
use crate::data::{Field, PROVIDER_FIELD, RESERVED, Rows, is_reject, runs};
use crate::engine::{Mark, MarkKind, Marked, Refusal, Table};
use crate::files::TextTable;
use crate::lab::Lab;
use crate::message;
use crate::message::Message;
use crate::model::{Dtp, Object, TableKind, TableName};

pub const WINDOW_ROWS: usize = 100;
/// A window holds fewer rows where they would make more cells than this.
const WINDOW_CELLS: usize = 12_000;
/// The first marked row is looked for among this many.
const SEARCHED_ROWS: usize = 2000;
const GROUP_COLOURS: i64 = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableView {
    pub name: TableId,
    /// What BW calls it within a line, such as "change log", and as a heading.
    pub title: Message,
    pub heading: Message,
    pub columns: Vec<ColumnView>,
    pub count: usize,
    /// The position of the first of `rows`.
    pub offset: usize,
    pub rows: Vec<RowView>,
    /// The first marked row.
    pub focus: Option<usize>,
    /// How many rows the present step removed.
    pub gone: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnView {
    pub name: String,
    pub numeric: bool,
    pub key: bool,
    /// Part of a semantic group.
    pub grouped: bool,
    /// A record mode that is blank throughout.
    pub idle: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowView {
    pub cells: Vec<String>,
    /// Its place in the table as that lies, neither sorted nor filtered.
    pub position: usize,
    pub mark: Option<MarkKind>,
    /// The colour of its semantic group.
    pub group: Option<u8>,
    /// The columns at fault.
    pub bad: Vec<usize>,
    /// Why it is on the error stack.
    pub verdict: Option<Verdict>,
    /// On the error stack, its number among the rows that its request put there.
    pub stack_record: Option<usize>,
}

/// It follows from the group's values as text. Their codes would depend on what was loaded and undone before.
pub(super) fn group_colour(
    fields: &[Rc<Field>],
    rows: &Rows,
    row: usize,
    columns: &[usize],
) -> Option<u8> {
    let values: String = columns
        .iter()
        .map(|&column| fields[column].format(rows.columns[column].get(row)))
        .collect();
    let mixed = values.bytes().fold(0, |sum, byte| (sum * 3 + i64::from(byte)) % GROUP_COLOURS);
    (!columns.is_empty()).then_some(mixed as u8)
}

impl ColumnView {
    pub fn is_technical(&self) -> bool {
        RESERVED.contains(&self.name.as_str()) && self.name != PROVIDER_FIELD
    }
}

/// Which rows of a table a view has.
pub(super) struct Window {
    count: usize,
    offset: usize,
    pub positions: Vec<u32>,
}

impl Window {
    /// Up to `size` of a table's `rows`, or of those at the places in `order`.
    pub fn of(rows: usize, order: Option<&[u32]>, offset: usize, size: usize) -> Window {
        let count = order.map_or(rows, <[u32]>::len);
        let offset = offset.min(count.saturating_sub(size));
        let position = |at: usize| order.map_or(at as u32, |order| order[at]);
        Window {
            count,
            offset,
            positions: (offset..count.min(offset + size)).map(position).collect(),
        }
    }

    pub fn view(&self, name: TableId, text: TextTable) -> TableView {
        let mut view =
            TableView { count: self.count, offset: self.offset, ..TableView::of_text(name, text) };
        view.rows
            .iter_mut()
            .zip(&self.positions)
            .for_each(|(row, &position)| row.position = position as usize);
        view
    }
}

impl TableView {
    pub fn of_text(name: TableId, text: TextTable) -> TableView {
        let column = |(name, numeric)| ColumnView { name, numeric, ..ColumnView::default() };
        let row = |(position, cells)| RowView { cells, position, ..RowView::default() };
        TableView {
            name,
            columns: text.columns.into_iter().zip(text.numeric).map(column).collect(),
            count: text.rows.len(),
            rows: text.rows.into_iter().enumerate().map(row).collect(),
            ..TableView::default()
        }
    }

    pub(super) fn of(lab: &Lab, name: &TableName) -> Result<TableView, Refusal> {
        Ok(TableView::in_order(lab, (name, &lab.warehouse().open_table(name)?), None, None))
    }

    /// Without an `offset`, the window lies around the first marked row. `order` has the places of the rows to show.
    pub(super) fn in_order(
        lab: &Lab,
        (name, table): (&TableName, &Table),
        offset: Option<usize>,
        order: Option<&[u32]>,
    ) -> TableView {
        let warehouse = lab.warehouse();
        let owner = &name.owner;
        let model = warehouse.model();
        let (object, stack) = (
            model.objects.get(owner),
            model.dtps.get(owner).filter(|_| name.kind == TableKind::ErrorStack),
        );
        let beats = lab.played.last().map_or(&[][..], |played| &played.beats);
        let marks: Vec<&Mark> =
            beats.iter().flat_map(|beat| &beat.marks).filter(|mark| mark.table == *name).collect();
        let marked = |window: &Window, rows: &Rows| {
            mark_rows(table, object.map(|object| &**object), (&window.positions, rows), &marks)
        };
        let focus = (offset.is_none() && !marks.is_empty())
            .then(|| {
                // What a step writes by request lies at the end, so a long table is searched there too.
                [0, table.count].into_iter().find_map(|start| {
                    let window = Window::of(table.count, None, start, SEARCHED_ROWS);
                    let kinds = marked(&window, &table.pick(&window.positions));
                    Some(window.offset + kinds.iter().position(Option::is_some)?)
                })
            })
            .flatten();
        let size = (WINDOW_CELLS / table.fields.len().max(1)).clamp(WINDOW_ROWS / 2, WINDOW_ROWS);
        let offset = offset.or(focus.map(|focus| focus.saturating_sub(size / 4))).unwrap_or(0);
        let window = Window::of(table.count, order, offset, size);
        let rows = table.pick(&window.positions);

        let mut view = window.view(name.clone().into(), TextTable::of(&table.fields, &rows));
        view.title = name.kind.title();
        view.heading = heading(name.kind);
        view.focus = focus;
        view.gone = marks
            .iter()
            .map(|mark| if let Marked::Gone(rows) = mark.rows { rows } else { 0 })
            .sum();
        let at_work = beats.last().and_then(|beat| model.dtps.get(&beat.subject));
        let group = stack.or(at_work).map_or(Vec::new(), |dtp| group_columns(dtp, table));
        for (at, column) in view.columns.iter_mut().enumerate() {
            column.grouped = group.contains(&at);
            column.key = object.is_some_and(|object| {
                object.role() != crate::model::Role::Additive
                    && object.key_fields().iter().any(|key| key.name == column.name)
            });
            column.idle = table.fields[at].is_record_mode()
                && name.kind != TableKind::ChangeLog
                && rows.columns[at].bounds() == (0, 0)
                && (rows.len() == table.count
                    || object.is_some_and(|object| !object.carries_mode()));
        }
        for ((at, row), mark) in view.rows.iter_mut().enumerate().zip(marked(&window, &rows)) {
            row.mark = mark;
            row.group = group_colour(&table.fields, &rows, at, &group)
                .filter(|_| mark.is_some() || stack.is_some());
            row.bad = (0..rows.columns.len())
                .filter(|&column| is_reject(rows.columns[column].get(at)))
                .collect();
        }
        if let Some(dtp) = stack {
            let stack = &warehouse.dtp_state(owner).stack;
            let entries = runs(&window.positions).map(|run| stack.entries(dtp, run));
            let entries =
                entries.flat_map(|entries| stack.records(&entries).into_iter().zip(entries.faults));
            for (row, (record, fault)) in view.rows.iter_mut().zip(entries) {
                row.stack_record = Some(record);
                row.bad.extend(fault.field.as_ref().and_then(|field| table.column(field)));
                row.verdict = Some(Verdict::of(&fault));
            }
        }
        view
    }
}

/// Where the table has the fields of the DTP's semantic group, if it has them all.
fn group_columns(dtp: &Dtp, table: &Table) -> Vec<usize> {
    dtp.group_names()
        .iter()
        .map(|name| table.column(name))
        .collect::<Option<_>>()
        .unwrap_or_default()
}

/// A later mark wins over an earlier one.
fn mark_rows(
    table: &Table,
    object: Option<&Object>,
    (positions, rows): (&[u32], &Rows),
    marks: &[&Mark],
) -> Vec<Option<MarkKind>> {
    let (own, mut kinds) = (rows.reshape(&table.object_columns), vec![None; rows.len()]);
    for mark in marks {
        let matches = match (&mark.rows, table.column("REQUEST"), object) {
            (Marked::Requests(ids, selection), Some(request), _) => {
                let is_listed = |row: usize| {
                    ids.binary_search(&(rows.columns[request].get(row) as u32)).is_ok()
                };
                selection
                    .matches(&own)
                    .into_iter()
                    .enumerate()
                    .map(|(row, matches)| matches && is_listed(row))
                    .collect()
            }
            (Marked::Newest(newest), ..) => {
                positions.iter().map(|&row| row as usize + newest >= table.count).collect()
            }
            (Marked::Matching(selection), ..) => selection.matches(&own),
            (Marked::Keys(parts), _, Some(object)) => {
                let parts: Vec<&Rows> = parts.iter().filter(|part| !part.is_empty()).collect();
                (0..own.len()).map(|row| has_key(object, &parts, &own, row)).collect()
            }
            _ => Vec::new(),
        };
        kinds
            .iter_mut()
            .zip(matches)
            .filter(|pair| pair.1)
            .for_each(|(kind, _)| *kind = Some(mark.kind));
    }
    kinds
}

/// Whether `parts`, which are in key order, have the key of one of `rows`.
fn has_key(object: &Object, parts: &[&Rows], rows: &Rows, row: usize) -> bool {
    let compare = |part: &Rows, at: usize| part.compare(at, rows, row, object.key_fields());
    let Some(part) = parts.get(parts.partition_point(|part| compare(part, part.len() - 1).is_lt()))
    else {
        return false;
    };
    let (mut low, mut high) = (0, part.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if compare(part, middle).is_lt() { low = middle + 1 } else { high = middle }
    }
    compare(part, low).is_eq()
}

/// A table's name as it stands above its rows.
fn heading(kind: TableKind) -> Message {
    match kind {
        TableKind::SourceRows => message!(CardHeadingSourceRows),
        TableKind::Setup => message!(CardHeadingSetup),
        TableKind::DeltaQueue => message!(CardHeadingDeltaQueue),
        TableKind::Psa => message!(CardHeadingPsa),
        TableKind::ActivationQueue => message!(CardHeadingActivationQueue),
        TableKind::Inbound => message!(CardHeadingInbound),
        TableKind::Active => message!(CardHeadingActive),
        TableKind::ChangeLog => message!(CardHeadingChangeLog),
        TableKind::FTable => message!(CardHeadingFTable),
        TableKind::ETable => message!(CardHeadingETable),
        TableKind::Modified => message!(CardHeadingModified),
        // These have a heading of their own on a card, or lie on no card.
        TableKind::Pending
        | TableKind::ErrorStack
        | TableKind::QueueRequests
        | TableKind::Requests
        | TableKind::Report
        | TableKind::Sids
        | TableKind::Stage(..) => Message::default(),
    }
}
