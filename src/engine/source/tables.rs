//! A queue's contents and its monitor as tables.

use std::ops::Range;

use crate::data::{Column, Field, Kind, Rows};
use crate::engine::tables::{layout, window};
use crate::engine::{Table, Warehouse};
use crate::model::{Object, TableKind};

impl Warehouse {
    pub(in crate::engine) fn queue_table<'a>(
        &'a self,
        source: &'a Object,
        kind: TableKind,
    ) -> Option<Table<'a>> {
        let extractor = source.extractor.as_ref()?;
        let queue = self.queue(&source.name);
        let parts: Vec<&Rows> = match kind {
            TableKind::Setup => queue.at.setup.iter().collect(),
            TableKind::Pending => queue.waiting().iter().map(|unit| &unit.rows).collect(),
            TableKind::DeltaQueue => {
                queue.units[queue.at.kept_from..].iter().map(|unit| &unit.rows).collect()
            }
            TableKind::QueueRequests => return Some(self.queue_requests(&source.name)),
            _ => return None,
        };
        let (fields, shown) = match kind == TableKind::Pending && extractor.process.reads_late() {
            true => (extractor.table.key_fields(), (0..extractor.table.key_width).collect()),
            false => (&source.fields[..], layout(source, [], true)),
        };
        let count = parts.iter().map(|rows| rows.len()).sum();
        let fetch = move |range| {
            window(
                fields.len(),
                parts.iter().map(|rows| (rows, rows.len())),
                range,
                |rows, range| rows.slice(range),
            )
        };
        Some(Table::arranged(fields, fields.len(), shown, count, fetch))
    }

    fn queue_requests<'a>(&'a self, source: &str) -> Table<'a> {
        let (queue, text) = (self.queue(source), |name| Field::plain(name, Kind::Char(60)));
        let fields = [
            text("SUBSCRIBER"),
            text("KIND"),
            text("STATUS"),
            Field::plain("ROWS", Kind::Int),
            Field::plain("REQUEST", Kind::Int),
        ];
        let mut rows = vec![0; queue.requests.len()];
        queue.fetches.iter().for_each(|fetch| rows[fetch.monitor] += fetch.rows as i64);
        let own = fields.clone();
        let fetch = move |range: Range<usize>| {
            let cells = |at: usize| {
                let request = &queue.requests[at];
                [
                    own[0].intern(&request.subscriber),
                    own[1].intern(request.kind),
                    own[2].intern(queue.status(self, at)),
                    rows[at],
                    request.request.map_or(0, i64::from),
                ]
            };
            let cells: Vec<_> = range.map(cells).collect();
            Rows::new(
                (0..5)
                    .map(|column| {
                        Column::from_values(
                            &cells.iter().map(|row| row[column]).collect::<Vec<_>>(),
                        )
                    })
                    .collect(),
                cells.len(),
            )
        };
        Table::arranged(&fields, 0, (0..5).collect(), queue.requests.len(), fetch)
    }
}
