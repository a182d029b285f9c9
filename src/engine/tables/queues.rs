//! A delta queue's contents and its monitor (ODQMON) as tables.

use std::ops::Range;
use std::rc::Rc;

use super::table::{Table, layout, rows_of_cells, window};
use crate::data::{Field, Kind, Rows};
use crate::engine::state::{Queue, QueueRequestKind, RequestState, Status, number_field};
use crate::engine::warehouse::Warehouse;
use crate::model::Object;

/// The `shown` columns of these parts, one part after the other, as a table.
fn parts_table<'a>(fields: &[Rc<Field>], shown: Vec<usize>, parts: Vec<&'a Rows>) -> Table<'a> {
    let width = fields.len();
    let count = parts.iter().map(|rows| rows.len()).sum();
    let fetch = move |range| {
        let parts = parts.iter().map(|rows| (rows, rows.len()));
        window(width, parts, range, |rows, range| rows.slice(range))
    };
    Table::arranged(fields, width, shown, count, fetch)
}

/// A table in the format that the DataSource delivers.
fn delivered_table<'a>(source: &Object, parts: Vec<&'a Rows>) -> Table<'a> {
    parts_table(&source.fields, layout(source, [], true), parts)
}

impl Warehouse {
    pub(super) fn setup_table(&self, source: &Object) -> Table<'_> {
        delivered_table(source, self.queue(&source.name).at.setup.iter().collect())
    }

    /// The postings that have yet to reach the delta queue.
    pub(super) fn pending_table(&self, source: &Object) -> Table<'_> {
        let parts = self.queue(&source.name).waiting().iter().map(|unit| &unit.rows).collect();
        // Where rows are read only when a delta asks, just their keys wait.
        match source.extractor.as_ref().filter(|extractor| extractor.process.reads_late()) {
            Some(extractor) => {
                let key = extractor.table.key_fields();
                parts_table(key, (0..key.len()).collect(), parts)
            }
            None => delivered_table(source, parts),
        }
    }

    /// The rows of the delta queue that its clean-up has left.
    pub(super) fn delta_queue_table(&self, source: &Object) -> Table<'_> {
        let queue = self.queue(&source.name);
        let kept = &queue.units[queue.at.kept_from..];
        delivered_table(source, kept.iter().map(|unit| &unit.rows).collect())
    }

    pub(super) fn queue_requests_table(&self, source: &Object) -> Table<'_> {
        let queue = self.queue(&source.name);
        let [subscriber, kind, status] =
            ["SUBSCRIBER", "KIND", "STATUS"].map(|name| Field::plain(name, Kind::Char(60)));
        let fields = [
            subscriber.clone(),
            kind.clone(),
            status.clone(),
            number_field("ROWS"),
            number_field("REQUEST"),
        ];
        let mut rows = vec![0; queue.requests.len()];
        for fetch in &queue.fetches {
            rows[fetch.monitor] += fetch.rows as i64;
        }
        let fetch = move |range: Range<usize>| {
            rows_of_cells(range.map(|at| {
                let request = &queue.requests[at];
                [
                    subscriber.intern(&request.subscriber),
                    kind.intern(kind_cell(request.kind)),
                    status.intern(self.status_cell(queue, at)),
                    rows[at],
                    request.request.map_or(0, i64::from),
                ]
            }))
        };
        Table::arranged(&fields, 0, (0..fields.len()).collect(), queue.requests.len(), fetch)
    }

    /// The `STATUS` of a request in the monitor, which follows from its BW request.
    fn status_cell(&self, queue: &Queue, at: usize) -> &'static str {
        let entry = &queue.requests[at];
        let Some(request) = entry.request.map(|id| self.request(id)) else {
            // Without a BW request, the entry runs for as long as a streaming chain keeps it open.
            let subscription = queue.at.subscriptions.get(&entry.subscriber);
            let is_open = subscription.is_some_and(|subscription| subscription.stream == Some(at));
            return if is_open { "extraction-running" } else { "confirmed" };
        };
        if entry.repeated || request.state == RequestState::Deleted || request.broke {
            "failed"
        } else if request.status == Status::Green {
            "confirmed"
        } else {
            "extracted"
        }
    }
}

fn kind_cell(kind: QueueRequestKind) -> &'static str {
    match kind {
        QueueRequestKind::Init => "init",
        QueueRequestKind::Delta => "delta",
        QueueRequestKind::Full => "full",
        QueueRequestKind::Streaming => "streaming",
    }
}
